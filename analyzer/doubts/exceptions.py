"""Doubts about a documented exception."""

from suite_static.analyzer.doubts import Doubt

MATCHED_BY_WORDS = Doubt(
    "matched-by-words",
    "only its wording ties this line to the condition, and other code may raise the class",
    '''
def resize(image, width):
    """Resize it. Raises ValueError if the width is below the margin."""
    if width < 8:
        raise RuntimeError("too narrow")
    return image.resize(width)
''',
)
OTHER_CONDITION = Doubt(
    "other-condition",
    "the class is raised here, but it seems for another condition than the documented one",
    '''
def resize(image, width):
    """Resize it. Raises ValueError if the width is negative."""
    if image is None:
        raise ValueError
''',
)
UNSEEN_RAISE = Doubt(
    "unseen-raise",
    "code that could not be read may raise the class",
    '''
def load(store, name):
    """Load it. Raises OSError if the disk fails."""
    return store.fetch(name)
''',
)
