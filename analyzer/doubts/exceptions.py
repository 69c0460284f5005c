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
LIBRARY_CLASS = Doubt(
    "library-class",
    "the class may be a library's, which the project need not import",
    '''
import payments

class CardDeclinedError(Exception): ...

def charge(card):
    """Charge it. Raises CardRefusedError if the bank says no."""
    return payments.charge(card)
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
CHECKING_DECORATOR = Doubt(
    "checking-decorator",
    "one of the project's own decorators could not be followed, and may raise the class",
    '''
from elsewhere import wrap

class DirectedError(Exception): ...

def undirected(function):
    return wrap(function)

@undirected
def size(graph):
    """Count. Raises DirectedError if the graph is directed."""
    if graph.directed:
        raise LookupError("a directed graph")
''',
    silences=True,
)
