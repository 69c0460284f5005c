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
    "only code that could not be read may raise the class",
    '''
def load(store, name):
    """Load it. Raises OSError if the disk fails."""
    return store.fetch(name)
''',
)
UNKNOWN_OBJECT = Doubt(
    "unknown-object",
    "it calls a method of an object whose class is not known",
    '''
class VacantError(Exception): ...

def tenant(database, flat):
    """Say who lives in a flat. Raises VacantError if nobody does."""
    return database.fetch(flat)
''',
)
FOR_OTHER_CODE = Doubt(
    "for-other-code",
    "the text also speaks for subclasses, for the rest of the class or for what is made here",
    '''
class Scale:
    def weigh(self, load):
        """Weigh it. Raises ValueError if it is too heavy. Subclasses set the limit."""
        return load * 2
''',
    silences=True,
)
