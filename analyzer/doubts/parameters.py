"""Doubts about parameters, attributes, options and what an override inherits."""

from suite_static.analyzer.doubts import Doubt

TAKEN_BY_STARS = Doubt(
    "taken-by-stars",
    "`*args` or `**kwargs` may take it",
    '''
def fetch(**options):
    """:param timeout: How long to wait."""
    return send(**options)
''',
    silences=True,
)
OPEN_SIGNATURE = Doubt(
    "open-signature",
    "`*args`, `**kwargs`, a decorator or the class may give the name a meaning",
    '''
def paint(color, **options):
    """:param colour: Which ink."""
    return draw(color, **options)
''',
)
KEEPS_INTERFACE = Doubt(
    "keeps-interface",
    "the parameter may be there only to match a base class, a caller or other functions",
    '''
def on_click(event, double=False):
    """:param double: Whether it was pressed twice."""
    print(event)
''',
    silences=True,
)
NO_EFFECT_PROMISED = Doubt(
    "no-effect-promised",
    "the text only says what it is, or may be saying that it has no effect",
    '''
def count(rows, parent):
    """:param parent: The enclosing table."""
    return len(rows)
''',
    silences=True,
)
LEFT_OUT_ON_PURPOSE = Doubt(
    "left-out-on-purpose",
    "the body may leave it out on purpose, and only keep a common signature",
    '''
def on_save(item, force=False):
    """:param force: Whether to overwrite."""
    item.save(force=True)
''',
)
NO_ONE_DEFAULT = Doubt(
    "no-one-default",
    "no one constant takes the place of a missing value, or other code may change it",
    '''
def wait(timeout=None):
    """:param timeout: Defaults to 30."""
    return sleep(timeout)
''',
    silences=True,
)
DEFAULT_IN_WORDS = Doubt(
    "default-in-words",
    "the documented default is a name or a description",
    '''
def wait(timeout=30):
    """:param timeout: Defaults to unlimited."""
    return sleep(timeout)
''',
    silences=True,
)
NAMES_THE_VALUE = Doubt(
    "names-the-value",
    "the text goes on to explain the real value",
    '''
def resize(order=1):
    """:param order: The default is 0 for masks and 1 otherwise."""
    return order
''',
    silences=True,
)
REQUIRED = Doubt(
    "required",
    "no default is written here, so a caller or other code may supply the documented one",
    '''
def wait(timeout):
    """:param timeout: Defaults to 30."""
    return sleep(timeout)
''',
)
SPECIAL_DEFAULT = Doubt(
    "special-default",
    "the real default may be a special value, which the text leaves out",
    '''
def pad(fill=0):
    """:param str fill: What goes in the gaps."""
    return [fill]
''',
)
NOT_REFUSED = Doubt(
    "not-refused",
    "the documented value is not refused, and may be meant for the other branch",
    '''
def sort(order):
    """:param order: Either "up" or "descend"."""
    print(order == "descending")
''',
)
STANDS_IN = Doubt(
    "stands-in",
    "the one may be converted to the other, or stand in for it",
    '''
class URL: ...

def fetch(url: str):
    """:param URL url: The address."""
    return get(url)
''',
)
LOOSE_TYPE = Doubt(
    "loose-type",
    "the type may be meant loosely",
    '''
def show(filters):
    """:param list filters: What to hide."""
    print(filters.items())
''',
)
OWN_VARIANT = Doubt(
    "own-variant",
    "the text was written for the base's own body, and the override may differ on purpose",
    '''
class Store:
    def find(self, limit=10):
        """:param limit: Defaults to 10."""
        return search(limit)

class Cache(Store):
    def find(self, limit=5):
        return search(limit)
''',
)
