"""Sound docstrings with examples, of kinds that real packages have."""

import pytest

from suite_static.analyzer.rules import all_rules
from support.projects import make_project, violations_in, violations_of

SOUND = {
    "an example may reach a registered implementation": '''
        from functools import singledispatch
        @singledispatch
        def size(thing):
            """Measure.

            >>> size([1])
            1
            """
            raise TypeError("unknown kind")
    ''',
    "an example letters its variables": '''
        def copy(thing):
            """Copy.

            >>> thing_a = copy(thing_x)
            >>> thing_b = copy(thing_y)
            """
            return thing
    ''',
    "an example writes the class for an instance": '''
        class Corpus:
            def get(self, matches):
                """Find documents.

                >>> Corpus.get(len)
                """
                return [doc for doc in self.docs if matches(doc)]
    ''',
    "a line that does not parse imports a name": '''
        def settings():
            """Collect.

            >>> from sample import settings as setting()
            >>> setting()
            """
            return {}
    ''',
    "an implementation takes less than its protocol's method": '''
        from typing import Protocol
        class Source(Protocol):
            def rows(self, start, end): ...
        def connect() -> Source:
            """Connect.

            >>> connect().rows()
            """
            return find()
    ''',
    "a doctest goes on after a backslash": '''
        def cut(text, rule):
            r"""Cut. For example::

                >>> cut("abc", \\
            rule="b")
            """
            return text.split(rule)
    ''',
    "an example's variable has the name of a global": '''
        class Stack:
            def push(self, item): ...
        class App:
            def route(self, path):
                """Add a route::

                    app.route("/hello")
                """
        app = Stack()
    ''',
    "a copied class names the library that it is from": '''
        class Local:
            """Works like a toolbelt local.

            >>> from toolbelt.local import Local
            """
    ''',
    "a function adds members to the class that it is given": '''
        def add_aliases(cls):
            for name in ("first_row",):
                setattr(cls, name.replace("_", ""), getattr(cls, name))
        class Table:
            def first_row(self):
                """Look.

                >>> Table().firstrow()
                """
        add_aliases(Table)
    ''',
    "a call fills the globals of its caller": '''
        import sys
        def _export(thing):
            sys._getframe(2).f_globals["plan"] = thing
        class Plan:
            """A plan.

            >>> from sample import plan
            """
            def __init__(self):
                _export(self)
        Plan()
    ''',
    "a base from a factory replaces a stub": '''
        class Shape:
            def draw(self):
                raise NotImplementedError
        def drawing() -> type[Shape]:
            return make_mixin()
        class Box(drawing()):
            """A box.

            >>> Box().draw()
            '[]'
            """
    ''',
    "a function is made a class's method by a call": '''
        def _from_text(cls, text):
            """Read.

            >>> Graph.parse("a - b")
            """
            return cls(text)
        def _join(left, right):
            """Join.

            >>> Graph().join("a", "b")
            """
            return left + right
        class Graph:
            parse = classmethod(_from_text)
            join = staticmethod(_join)
    ''',
    "an equation defines the function": '''
        def derive(kind, seed):
            """Derive a key::

                derive(seed) == truncate(digest(seed))
            """
            return kind.key(seed)
    ''',
    "a function is stored in a class afterwards": '''
        class Context: ...
        def plot(context, curve):
            """Draw a curve::

                plot(sine)
            """
            return context.draw(curve)
        Context.plot = plot
    ''',
    "a class with a known base makes up its attributes": '''
        from collections import defaultdict
        class Options(defaultdict):
            """Options.

            >>> Options(str).REMOTE
            """
            def __getattr__(self, name):
                return self[name]
    ''',
    "a method of another class sets members by name": '''
        class Table:
            """A table.

            >>> Table().markdown
            """
        class Formats:
            def register(self, key, writer):
                setattr(Table, key, property(writer))
    ''',
    "a text shows what there would be": '''
        def helper():
            """Help.

            It is named so because there would be a clash like this one::

                from sample import writers
            """
    ''',
    "a later block that is not Python has the name of the reader's object": '''
        class Client:
            """Search so:

            .. code:: python

                sample.search("tea")

            That asks for::

                /search?query=sample+tea
            """
            def search(self, query): ...
    ''',
    "a template's slot parses as a set in a set": '''
        """The requirements:

        ```
        sample=={{ sample.version }}
        ```
        """
    ''',
}


@pytest.mark.parametrize("source", SOUND.values(), ids=SOUND)
def test_no_rule_fires(tmp_path, source):
    assert violations_in(tmp_path, source, all_rules()) == []


def test_the_usual_nickname_of_a_package_outranks_a_global(tmp_path):
    core = '''
        class tk:
            Size = int
        def build():
            """Build.

            >>> tk.build()
            >>> tk.biuld()
            """
    '''
    project = make_project(
        tmp_path,
        {
            "toolkit/__init__.py": "from toolkit.core import build",
            "toolkit/core.py": core,
            "toolkit/demo.py": "import toolkit as tk",
        },
    )
    function = project.open(str(tmp_path / "toolkit/core.py")).functions[0]
    (violation,) = violations_of(project, function, all_rules())
    assert "`biuld`, which `toolkit` does not have" in violation.contradiction.message


def test_a_line_that_looks_right_in_the_source_is_told_of_its_lost_backslash(tmp_path):
    source = r'''
        def unquote(text):
            """Unquote.

            >>> unquote('\\')
            """
    '''
    (violation,) = violations_in(tmp_path, source, ["broken-example"])
    assert violation.contradiction.message.endswith("unless the docstring is raw")


@pytest.mark.parametrize(("between", "count"), [("", 1), ("```\n\nRoutes:\n\n```python\n", 0)])
def test_another_block_may_mean_an_object_as_it_was_before_it_was_wrapped(tmp_path, between, count):
    code = f"app = Api()\napp = Cached(app)\n{between}app.get('/logo')"
    source = f'''"""Caching.\n\n```python\n{code}\n```\n"""
class Cached:
    def __init__(self, app): ...
'''
    assert len(violations_in(tmp_path, source, ["broken-example"])) == count


@pytest.mark.parametrize(("prompt", "count"), [("", 0), (">>> ", 1)])
def test_only_a_doctest_surely_means_the_module_that_its_file_imports(tmp_path, prompt, count):
    files = {"shop/__init__.py": "", "shop/database.py": ""}
    text = f"Cache it:\n\n```python\n{prompt}rows = database.query(1)\n```\n"
    source = f'"""{text}"""\nimport shop.database as database'
    assert len(violations_in(tmp_path, source, ["broken-example"], files)) == count


SESSIONS = """
class Blocking: ...
class Streaming:
    def watch(self): ...
class Client:
    def __enter__(self): return Blocking()
    async def __aenter__(self): return Streaming()
"""
ROW = """
class Row{base}: ...
def fetch(columns) -> Row: return {made}()
"""
TYPED = ROW.format(base="(Any)", made="Row")
PLAIN = ROW.format(base="", made="Row")
MADE = ROW.format(base="", made="registry.made") + "registry.made = type('R', (Row,), columns)"
FILLED = PLAIN + "def load(cells):\n row = Row(); vars(row).update(cells); return row"
HEIR = "class Sum(Row):\n...     def total(self): ...\n>>> "
LONG = "sizes = [\n" + ">>>     1,\n" * 80
PAIRS = {
    "async with enters by its own method": (
        ("async with Client() as session: session.watch()", SESSIONS),
        ("with Client() as session: session.watch()", SESSIONS),
    ),
    "a base of Any allows every attribute": (
        ("Row().price", "from typing import Any" + TYPED),
        ("Row().price", PLAIN),
    ),
    "type() makes a subclass": (("fetch([]).price", MADE), ("fetch([]).price", PLAIN)),
    "an import that is never named may patch": (
        ("import sample, sample_sql\n>>> Row.from_sql()", PLAIN),
        ("import sample, sqldriver\n>>> Row.from_sql()", PLAIN),
    ),
    "a long statement has a prompt on each line": ((LONG + ">>> ]", ""), (LONG, "")),
    "the example's subclass has the method": (
        (HEIR + "fetch([]).total()", PLAIN),
        (HEIR + "fetch([]).average()", PLAIN),
    ),
    "what makes the object fills it": (("load({}).price", FILLED), ("Row().price", FILLED)),
    "the example asks first": (
        ("row = Row(); hasattr(row, 'price') and row.price", PLAIN),
        ("row = Row(); hasattr(row, 'cost') and row.price", PLAIN),
    ),
    "another one is the reader's own": (("Row().other_row", PLAIN), ("Row().next_row", PLAIN)),
}


@pytest.mark.parametrize(("sound", "broken"), PAIRS.values(), ids=PAIRS)
def test_a_sound_example_is_told_from_a_broken_one_like_it(tmp_path, sound, broken):
    sources = [f'"""Rows.\n\n>>> {example}\n"""\n{code}' for example, code in (sound, broken)]
    found = [violations_in(tmp_path, source, ["broken-example"]) for source in sources]
    assert [len(violations) for violations in found] == [0, 1]
