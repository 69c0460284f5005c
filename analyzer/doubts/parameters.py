"""Doubts about parameters, attributes, options and what an override inherits."""

from suite_static.analyzer.doubts import Doubt

UNSEEN_CONSTRUCTOR = Doubt(
    "unseen-constructor",
    "its constructor is made by code that could not be followed",
    '''
from elsewhere import Model

class Tyre(Model):
    """:param brand: Who made it."""
''',
    silences=True,
)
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
PART_OF_ARGUMENT = Doubt(
    "part-of-argument",
    "the entry may be for a key or a part of an argument",
    '''
def find(table):
    """:param table: Where.
    :param row: Which of its keys.
    """
    return table["row"]
''',
    silences=True,
)
FOR_ANOTHER_MEMBER = Doubt(
    "for-another-member",
    "the entry may be for an attribute, a parameter or another function",
    '''
class Scorer:
    """:param answer: What the pupil wrote."""
    def __init__(self): ...
    def __call__(self, answer): ...
''',
    silences=True,
)
SEPARATE_LIST = Doubt(
    "separate-list",
    "no entry of that section names a parameter, so it may list something else",
    '''
def watch(handler):
    """Watch the folder.

    Args:
        handler: What to tell.

    Other Parameters:
        path: The file that changed.
    """
    return start(handler)
''',
)
NO_PARAMETER_MEANT = Doubt(
    "no-parameter-meant",
    "the text may not mean a parameter of today",
    '''
def connect():
    """:param timeout: Removed in 2.0."""
    return open_socket()
''',
    silences=True,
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
MAY_BE_IDLE = Doubt(
    "may-be-idle",
    "the text may be saying that it has no effect",
    '''
def fit(rows, weights=None):
    """:param weights: Usually not needed."""
    return sum(rows)
''',
    silences=True,
)
ONLY_DESCRIBED = Doubt(
    "only-described",
    "the text says what it is, not what is done with it",
    '''
def count(rows, parent):
    """:param parent: The enclosing table."""
    return len(rows)
''',
    silences=True,
)
LEFT_OUT_ON_PURPOSE = Doubt(
    "left-out-on-purpose",
    "the call may leave it out on purpose",
    '''
def on_save(item, force=False):
    """:param force: Whether to overwrite."""
    item.save(force=True)
''',
)
DROPS_KEYWORDS = Doubt(
    "drops-keywords",
    "the function drops any other keyword too, so it may only keep a common signature",
    '''
def render(rows, width=80, **options):
    """:param width: The longest line."""
    return "".join(rows)
''',
)
NO_ONE_DEFAULT = Doubt(
    "no-one-default",
    "no one constant takes the place of a missing value",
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
    "the documented default may be one that a caller or other code supplies",
    '''
def wait(timeout):
    """:param timeout: Defaults to 30."""
    return sleep(timeout)
''',
)
SPECIAL_VALUE = Doubt(
    "special-value",
    "the body treats that default specially, and may use the documented one in its place",
    '''
def work(jobs=-1):
    """:param jobs: Defaults to 4."""
    if jobs == -1:
        jobs = count_cores()
    return jobs
''',
)
SET_BY_CLASS = Doubt(
    "set-by-class",
    "the class gives it another value",
    '''
from dataclasses import dataclass

@dataclass
class Tyre:
    """:param width: Defaults to 195."""
    width: int = 0
    def __post_init__(self):
        self.width = self.width or 195
''',
    silences=True,
)
STORES_OTHER = Doubt(
    "stores-other",
    "the option may convert its default, or store another value",
    """
parser.add_argument("--wait", default="2m", type=seconds, help="Seconds (default: 120).")
""",
    silences=True,
)
IMPLICIT_DEFAULT = Doubt(
    "implicit-default",
    "no default is written here, so other code may set one",
    """
parser.add_argument("--colour", action="store_true", help="In colour (default: True).")
""",
)
SPECIAL_DEFAULT = Doubt(
    "special-default",
    "the default may be a special value that the type leaves out",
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
FOR_THE_BASE = Doubt(
    "for-the-base",
    "the sentence may describe only the base's own body",
    '''
class Store:
    def find(self, key, limit=10):
        """Look it up. `limit` defaults to 10.

        :param key: What to find.
        """
        return search(key, limit)

class Cache(Store):
    def find(self, key, limit=5):
        return search(key, limit)
''',
    silences=True,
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
BASE_BREAKS_IT = Doubt(
    "base-breaks-it",
    "the base breaks it too, and is reported",
    '''
class Store:
    def find(self, limit=5):
        """:param limit: Defaults to 10."""
        return search(limit)

class Cache(Store):
    def find(self, limit=5):
        return search(limit)
''',
    silences=True,
)
