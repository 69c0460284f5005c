"""Examples that could not work, and ones that only look so."""

from textwrap import indent

import pytest

from suite_static.analyzer.semantics.api_uses import check_source
from support.projects import make_project, violations_in, violations_of

FUNCTION = '''
def shorten(text, width=70, *, suffix=""):
    """Cut the text short.

{}
    """
    if width < 0:
        raise ValueError("the width is negative")
    return text[:width] + suffix
'''
METHOD = '''
class Deck:
    def __init__(self, size=52):
        self.size = size

    def count(self):
        return self.size

    def deal(self, hands):
        """Deal the cards.

{}
        """
        return [[]] * hands
'''
TRACEBACK = "Traceback (most recent call last):\n    ...\n"


def messages(tmp_path, template, example):
    source = template.format(indent(example, " " * (8 if template is METHOD else 4)))
    return [
        each.contradiction.message for each in violations_in(tmp_path, source, ["broken-example"])
    ]


@pytest.mark.parametrize(
    ("template", "example", "expected"),
    [
        (FUNCTION, ">>> shorten('a', 1, '!')", "too many positional"),
        (FUNCTION, ">>> shorten(width=1)", "required argument `text`"),
        (FUNCTION, ">>> shorten('a', text='b')", "two values for `text`"),
        (FUNCTION, "Use::\n\n    x = shorten('a', size=1)", "keyword `size`"),
        (FUNCTION, "```python\nprint(shorten('a', size=1))\n```", "keyword `size`"),
        (FUNCTION, "Example:\n    shorten('a', size=1)", "keyword `size`"),
        (FUNCTION, ">>> import sample as s\n>>> s.shorten('a', size=1)", "keyword `size`"),
        (FUNCTION, ">>> shortne('a')", "`shortne`, which is not defined"),
        (FUNCTION, ">>> shorten_text('a')", "`shorten_text`, which is not defined"),
        (FUNCTION, ">>> sample.trim('a')", "`trim`, which `sample` does not have"),
        (FUNCTION, ">>> from sample import trim", "import of `trim`"),
        (FUNCTION, ">>> result = shorten('a')\n>>> reslt\n'a'", "reads `reslt`"),
        (FUNCTION, ">>> short = shorten('a')\n>>> result\n'a'", "reads `result`"),
        (FUNCTION, f">>> shorten('a', -1)\n{TRACEBACK}TypeError: no", "expects TypeError"),
        (FUNCTION, f">>> shorten('a', width=-1)\n{TRACEBACK}ValueError: bad", "another message"),
        (FUNCTION, ">>> shorten('ab', -1)\n'a'", "with a result"),
        (METHOD, ">>> deck = Deck()\n>>> deck.deal(2, 5)", "too many positional"),
        (METHOD, ">>> deck.deal(players=2)", "keyword `players`"),
        (METHOD, ">>> deck.deal_out_all(hands)", "never `deal`"),
        (METHOD, ">>> Deck(cards=3).deal(1)", "keyword `cards`"),
        (METHOD, ">>> deck = Deck()\n>>> deck.hand_out(2)", "`Deck` does not have"),
        (METHOD, ">>> deck = Deck()\n>>> print(deck.count)\n52", "it is a method"),
        (METHOD, "Use::\n\n    for hand in deck.deal(2):\n        print(cards)", "reads `cards`"),
    ],
)
def test_a_broken_example_is_reported(tmp_path, template, example, expected):
    (message,) = messages(tmp_path, template, example)
    assert expected in message


@pytest.mark.parametrize(
    ("template", "example"),
    [
        (FUNCTION, ">>> shorten(story, suffix=DOTS)"),
        (FUNCTION, ">>> shorten(...)"),
        (FUNCTION, ">>> shorten(*pair, **options)"),
        (FUNCTION, ">>> shorten(<text>, <a>, <b>)"),
        (FUNCTION, ">>> shorten(1, 2, 3)  # wrong"),
        (FUNCTION, ">>> with pytest.raises(TypeError):\n...     shorten()"),
        (FUNCTION, "This no longer works::\n\n    shorten('a', size=1)"),
        (FUNCTION, "Instead of::\n\n    shorten('a', size=1)"),
        (FUNCTION, "```js\nshorten(1, 2, 3)\n```"),
        (FUNCTION, ">>> from textwrap import shorten\n>>> shorten('a', 1, placeholder='')"),
        (FUNCTION, ">>> import textwrap\n>>> textwrap.shorten('a', 1, placeholder='')"),
        (FUNCTION, ">>> shorten(load_story())"),
        (FUNCTION, f">>> shorten('a', -1)\n{TRACEBACK}ValueError: the width is ..."),
        (FUNCTION, f">>> shorten(None)\n{TRACEBACK}TypeError: not subscriptable"),
        (FUNCTION, ">>> " + "(" * 3000),
        (FUNCTION, ">>> shorten('a')" + ".a" * 150),
        (FUNCTION, ">>> shorten('a', -{[]})\n''"),
        (METHOD, ">>> Deck.deal(deck, 2)"),
        (METHOD, ">>> dealer.deal(2, 5)"),
        (METHOD, ">>> Deck().count\n<bound method Deck.count of ...>"),
        (METHOD, ">>> deck = Deck()\n>>> deck.log = print\n>>> deck.log(1)"),
        (METHOD, "Use::\n\n    for hand in deck.deal(2):\n        table.wait()"),
    ],
    ids=lambda text: text[:40],
)
def test_an_example_that_may_be_sound_is_left_alone(tmp_path, template, example):
    assert messages(tmp_path, template, example) == []


def test_a_called_property_is_reported_on_its_line(tmp_path):
    source = '''
    class Box:
        @property
        def area(self):
            """The area.

            >>> box = Box()
            >>> box.area()
            6
            """
            return self.width * self.height
    '''
    (violation,) = violations_in(tmp_path, source, ["broken-example"])
    assert (violation.doc_text, violation.code_text) == (">>> box.area()", "def area(self):")


LIBRARY = {
    "pkg/__init__.py": "from pkg.stories import Page, Story, story",
    "pkg/stories.py": """
    from abc import ABC
    from dataclasses import dataclass

    class Story:
        def __init__(self, title):
            self.title = title

        def read(self, aloud=False): ...

    class Saga(Story):
        def recite(self): ...

    @dataclass
    class Page:
        number: int
        _text: str = field(default="", alias="words")

    class Shelf(ABC): ...

    def lines():
        yield 1, "Once"

    async def news():
        yield "Today"

    def count():
        return 3

    def shelf() -> Shelf: ...

    def story(length=1) -> Story: ...
    """,
    "tests/test_it.py": "import pkg as pk",
}


def messages_in_package(tmp_path, example):
    source = FUNCTION.format(indent(example, "    "))
    project = make_project(tmp_path, {**LIBRARY, "pkg/text.py": source})
    (function,) = project.open(str(tmp_path / "pkg/text.py")).documented
    return [p.contradiction.message for p in violations_of(project, function, ["broken-example"])]


@pytest.mark.parametrize(
    ("example", "expected"),
    [
        (">>> import pkg.tales", "import of `tales`"),
        (">>> from pkg.storie import story", "did you mean `stories`"),
        (">>> from pkg import shorten", "did you mean `pkg.text.shorten`"),
        (">>> pkg.story(lenght=2)", "did you mean `length`"),
        (">>> pk.story().read(loud=True)", "keyword `loud`"),
        (">>> tale = pkg.story()\n>>> tale.titel", "did you mean `title`"),
        (">>> def main():\n...     pkg.Story()", "required argument `title`"),
        (">>> pkg.Story('a',\n       pages=2)", "keyword `pages`"),
        (">>> for n in range(2):\n>>>     pkg.story(n, n)", "too many"),
        (">>> for a, b, c in pkg.stories.lines(): ...", "3 names, but each has 2"),
        (">>> [item for item in pkg.stories.news()]", "`for` on a call of `news`"),
        (">>> await pkg.stories.news()", "which is an async generator"),
        (">>> async for line in pkg.stories.lines(): ...", "which is a plain generator"),
        (">>> await pkg.stories.count()", "which is no `async def`"),
        (">>> pkg.Page(numbr=1)", "did you mean `number`"),
        (">>> shorten(('a')\n'a'", "'(' was never closed"),
        (">>> shorten(width=1, 'a')", "follows keyword"),
    ],
)
def test_an_example_is_checked_against_the_whole_project(tmp_path, example, expected):
    (message,) = messages_in_package(tmp_path, example)
    assert expected in message


@pytest.mark.parametrize(
    "example",
    [
        ">>> pkg.story().recite()",
        ">>> pkg.Page(1, text='a'), pkg.Page(words='a')",
        ">>> pkg.stories.shelf().recite()",
        ">>> for number, text in pkg.stories.lines(): ...",
        ">>> async for item in pkg.stories.news(): ...",
        ">>> await pkg.story()",
        ">>> from myapp import shorten",
        ">>> from elsewhere import Thing",
        ">>> tale = pkg.story()\n>>> tale = <your own>\n>>> tale.titel",
        ">>> shorten('a',\n        3)\n'a'",
        ">>> shorten('a', ...",
        ">>> print 'a'",
        ">>> class Long(pkg.Story):\n...     def read(self): return self.pages",
        ">>> pkg = object()\n>>> pkg.anything",
    ],
)
def test_what_may_fit_the_project_is_left_alone(tmp_path, example):
    assert messages_in_package(tmp_path, example) == []


def test_any_source_can_be_checked_against_the_project(tmp_path):
    project = make_project(tmp_path, LIBRARY)
    host = project.open(str(tmp_path / "pkg/stories.py"))
    source = "from pkg import story, tale\ndef test_it():\n    story(pages=2)\n    story(2)\n"
    assert [(m.line, m.name) for m in check_source(project, host, source)] == [
        (1, "tale"),
        (3, "story"),
    ]
    (broken,) = check_source(project, host, "def test_it(:\n")
    assert "does not parse" in broken.message


@pytest.mark.parametrize(("wrapper_takes", "count"), [("", 1), ("size=None, ", 0)])
def test_a_decorator_may_add_a_keyword(tmp_path, wrapper_takes, count):
    tools = f"""
    def logged(function):
        def wrapper(*args, {wrapper_takes}**kwargs):
            return function(*args, **kwargs)
        return wrapper
    """
    source = "from tools import logged\n@logged" + FUNCTION.format("    >>> shorten('a', size=1)")
    assert len(violations_in(tmp_path, source, ["broken-example"], {"tools.py": tools})) == count


@pytest.mark.parametrize(
    ("filling", "count"), [("", 1), ("locals().update(load())", 0), ("globals()[key] = 1", 0)]
)
@pytest.mark.parametrize("source", ["pkg.table", ".table"])
def test_a_module_may_make_its_names_as_it_runs(tmp_path, source, filling, count):
    files = {
        "pkg/__init__.py": f"from {source} import *",
        "pkg/table.py": filling,
        "pkg/text.py": FUNCTION.format("    >>> from pkg import Helium"),
    }
    project = make_project(tmp_path, files)
    (function,) = project.open(str(tmp_path / "pkg/text.py")).documented
    assert len(violations_of(project, function, ["broken-example"])) == count
