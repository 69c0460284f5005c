"""Every kind of callable leads to its source, and none of them runs."""

import linecache
import runpy
from textwrap import dedent

import pytest

from suite_static import FunctionInfo, UsageError, suite

SAMPLE = '''
import contextlib, dataclasses, functools, random

RAN = []

def loud(f):
    @functools.wraps(f)
    def wrapper(*arguments):
        RAN.append("loud")
    return wrapper

def silent(f):
    def wrapper(*arguments):
        return f(*arguments)
    return wrapper

def described(on_error):
    """Log."""
    def decorate(f):
        def wrapper(*arguments):
            """Call it."""
            return on_error(f(*arguments))
        return wrapper
    return decorate

def terse(f):
    return lambda: f()

class Keeper:
    def __init__(self, f):
        self.f = f
    def __call__(self):
        """Call what is kept."""
        RAN.append("call")

class Nosy(type):
    def __getattribute__(cls, name):
        RAN.append(name)
        return super().__getattribute__(name)

class Trap(metaclass=Nosy):
    """Notice every look."""
    def __getattribute__(self, name):
        RAN.append(name)
    def __repr__(self):
        RAN.append("repr")
    def __bool__(self):
        RAN.append("bool")
    @property
    def __wrapped__(self):
        RAN.append("wrapped")
    def __call__(self):
        """Spring."""
        RAN.append("call")

def plain(a=1):
    """Plain."""
    RAN.append("plain")

@loud
@functools.cache
def wrapped():
    """Wrapped."""

@silent
@silent
def hidden():
    """Hidden."""

@described(plain)
def logged():
    """Logged."""

@terse
def short():
    """Short."""

@Keeper
def kept():
    """Kept."""

@contextlib.contextmanager
def managed():
    """Managed."""
    yield

async def waited():
    """Waited."""

def twice():
    """First."""
first = twice
def twice():
    """Second."""

def bare():
    return plain()

def outer():
    def helper():
        """Helper."""
    def inner():
        return helper()
    return inner

@dataclasses.dataclass
class Point:
    """A point."""
    x: int

class Deck:
    """A deck."""
    def deal(self):
        """Deal."""
        self.shuffle()
        return self.size
    def shuffle(self):
        """Shuffle."""
        random.shuffle([])
        return self.deal()
    @property
    def size(self):
        """Size."""
        RAN.append("size")
    @size.setter
    def size(self, value):
        """Resize."""
    @functools.cached_property
    def top(self):
        """Top."""
    @classmethod
    def fresh(cls):
        """Fresh."""
    @staticmethod
    def suits():
        """Suits."""
    again = functools.partialmethod(deal)

def deal_cards():
    """Deal cards."""
    return Deck().deal()
'''


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    path = tmp_path_factory.mktemp("sample") / "sample.py"
    path.write_text(SAMPLE)
    return runpy.run_path(str(path))


def run_cells(*cells):
    """Run code as IPython does: with no file, and its text in `linecache`."""
    namespace = {"__name__": "__main__"}
    for cell in map(dedent, cells):
        name = f"<ipython-input-{len(linecache.cache)}-{hash(cell):x}>"
        linecache.cache[name] = (len(cell), None, cell.splitlines(keepends=True), name)
        exec(compile(cell, name, "exec"), namespace)
    return namespace


def tree(info):
    return {each.name: tree(each) for each in info.dependencies}


@pytest.mark.parametrize(
    ("expression", "docstring"),
    [
        ("plain", "Plain."),
        ("wrapped", "Wrapped."),
        ("hidden", "Hidden."),
        ("silent(plain)", "Plain."),
        ("logged", "Logged."),
        ("short", "Short."),
        ("kept", "Kept."),
        ("Keeper(plain)", "Call what is kept."),
        ("managed", "Managed."),
        ("waited", "Waited."),
        ("first", "First."),
        ("twice", "Second."),
        ("outer()", None),
        ("functools.partial(functools.partial(wrapped), 1)", "Wrapped."),
        ("Deck", "A deck."),
        ("Deck.deal", "Deal."),
        ("Deck().deal", "Deal."),
        ("Deck.size", "Size."),
        ("Deck.size.fset", "Resize."),
        ("Deck.top", "Top."),
        ("Deck.fresh", "Fresh."),
        ("vars(Deck)['suits']", "Suits."),
        ("vars(Deck)['again']", "Deal."),
        ("Trap()", "Spring."),
        ("Trap", "Notice every look."),
    ],
)
def test_a_callable_only_says_where_its_source_is(sample, expression, docstring):
    target = eval(expression, sample)
    sample["RAN"].clear()
    info = FunctionInfo.from_func(target, max_depth=0)
    assert (info.docstring, info.source_file) == (docstring, sample["__file__"])
    assert sample["RAN"] == []


def test_a_class_with_no_methods_is_found_through_its_module():
    class Empty:
        """Holds nothing."""

    assert FunctionInfo.from_func(Empty).docstring == "Holds nothing."


def test_dependencies_nest_with_bare_names_and_cycles_end(sample):
    deal_cards = sample["deal_cards"]
    assert tree(FunctionInfo.from_func(deal_cards, max_depth=1)) == {"deal": {}}
    assert tree(FunctionInfo.from_func(deal_cards)) == {"deal": {"shuffle": {}, "size": {}}}
    deep = tree(FunctionInfo.from_func(deal_cards, max_depth=50))
    assert deep == {"deal": {"shuffle": {"shuffle": {}, "deal": {}}, "size": {}}}
    assert tree(FunctionInfo.from_func(deal_cards, 2, 0, {"deal"})) == {"deal": {}}
    assert tree(FunctionInfo.from_func(deal_cards, 2, 1)) == {"deal": {}}


def test_a_name_needs_no_import(tmp_path):
    (tmp_path / "cards.py").write_bytes(
        b'\xef\xbb\xbfraise SystemExit\r\nclass Deck:\r\n def deal(self):\r\n  """Deal."""\r\n'
    )
    for name in ("cards.py::Deck.deal", "cards.py::Deck::deal"):
        assert FunctionInfo.from_func(name).source == ' def deal(self):\n  """Deal."""\n'


def test_a_notebooks_function_is_seen_with_what_other_cells_now_define():
    namespace = run_cells(
        "import random as dice",
        'def pick(cards):\n    """Old."""\n',
        'def pick(cards):\n    """New."""\n    return dice.choice(cards)\n',
        'class Hand:\n    """Hand."""\n    def show(self):\n        """Show."""\n',
        '''
        def draw(cards, count=1):
            """Draw.

            Args:
                count: Defaults to 2.
            """
            Hand().show()
            return [pick(cards)] * count
        ''',
    )
    info = FunctionInfo.from_func(namespace["draw"])
    assert tree(info) == {"show": {}, "pick": {"choice": {}}}
    assert {each.docstring for each in info.dependencies} == {"Show.", "New."}
    assert info.source_file.startswith("<ipython-input-")
    assert FunctionInfo.from_func(namespace["Hand"]).docstring == "Hand."
    [finding] = suite()(namespace["draw"]).findings
    assert (finding.rule, finding.doc_line, finding.code_line) == ("wrong-default", 6, 2)


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("len", "no source for len"),
        ("[].append", "no source for"),
        ("dict", "no source for dict"),
        ("lambda: 1", "no source for <lambda>"),
        ("terse(1)", "lambda at .*sample.py:.* has no docstring"),
        ("Point.__init__", "no source for"),
        ("bare", "sample.py::bare has no docstring"),
        ("outer()", "outer.inner has no docstring"),
        ("42", "expected a function.* not int"),
        ("'sample.py'", "write FILE::QUALNAME"),
        ("'absent.py::f'", "no such file: absent.py"),
        ("__file__ + '::deal'", "Did you mean Deck.deal"),
        ("'broken.py::f'", "broken.py:1: syntax error"),
    ],
)
def test_what_cannot_be_checked_says_why(sample, tmp_path, expression, message):
    (tmp_path / "broken.py").write_text("def f(:")
    with pytest.raises(UsageError, match=message):
        suite()(eval(expression, sample))
