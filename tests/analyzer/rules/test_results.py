"""The rules about what a function returns or yields."""

from textwrap import indent

import pytest

from support.projects import violations_in

RULES = (
    "missing-return",
    "no-return-value",
    "not-awaitable",
    "wrong-return-tuple",
    "wrong-return-type",
)
STYLES = {
    "google": "Work it out.\n\nReturns:\n    {}: The outcome.",
    "numpy": "Work it out.\n\nReturns\n-------\n{}\n    The outcome.",
    "sphinx": "Work it out.\n\n:returns: The outcome.\n:rtype: {}",
}


def function(doc, body, head="def work(rows, text: str)", before=""):
    inside = indent(f'"""{doc}\n"""\n{body}', "    ")
    return f"{before}\n{head}:\n{inside}\n"


def found(root, source, others=None):
    return [violation.rule for violation in violations_in(root, source, RULES, others)]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    ("documented", "body", "rule"),
    [
        ("int", "rows.append(text)", "no-return-value"),
        ("list", "kept = list(rows)\nreturn kept.sort()", "no-return-value"),
        ("str", "if rows:\n    return text", "missing-return"),
        ("str", "for row in rows:\n    if row:\n        return row", "missing-return"),
        ("int", "try:\n    return int(text)\nexcept ValueError:\n    pass", "missing-return"),
        ("bool", "if rows:\n    return True", "missing-return"),
        ("list", "return map(str, rows)", "wrong-return-type"),
        ("list", "yield from rows", "wrong-return-type"),
        ("list of str", "for row in rows:\n    yield row", "wrong-return-type"),
        ("iterator", "return sorted(rows)", "wrong-return-type"),
        ("dict", "return ((row, 1) for row in rows)", "wrong-return-type"),
        ("str", "return text.encode()", "wrong-return-type"),
        ("bytes", "return ', '.join(rows)", "wrong-return-type"),
        ("int", "return sum(rows) / len(rows)", "wrong-return-type"),
        ("int", "return f'{len(rows)}'", "wrong-return-type"),
        ("bool", "return text", "wrong-return-type"),
        ("None", "return len(rows)", "wrong-return-type"),
        ("list[int]", "return text.split()", "wrong-return-type"),
        ("list[str]", "kept = []\nkept.append(len(rows))\nreturn kept", "wrong-return-type"),
        ("dict[str, int]", "return {len(row): text for row in rows}", "wrong-return-type"),
        ("tuple[int, int]", "return 1, 2, 3", "wrong-return-type"),
        ("tuple[int, str]", "return text, len(rows)", "wrong-return-type"),
        ("list", "if rows:\n    return list(rows)\nreturn 'nothing'", "wrong-return-type"),
    ],
)
def test_each_fault_is_found_in_each_style(tmp_path, style, documented, body, rule):
    assert found(tmp_path, function(STYLES[style].format(documented), body)) == [rule]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    ("documented", "body"),
    [
        ("None", "rows.append(text)"),
        ("Optional[str]", "if rows:\n    return text"),
        ("str", "if rows:\n    return text\nfail(text)"),
        ("str", "while True:\n    if rows.pop():\n        return text"),
        ("float", "return len(rows)"),
        ("int", "return len(rows) if rows else float('inf')"),
        ("iterable", "return sorted(rows)"),
        ("list", "return rows.names()"),
        ("list", "return list(rows) if rows else ()"),
        ("str", "for row in rows:\n    yield text"),
        ("str, int", "return text, len(rows)"),
        ("tuple[int, ...]", "return 1, 2, 3"),
        ("strings", "return text.split()"),
        ("array-like", "return [1]"),
        ("int", "raise NotImplementedError('for subclasses')"),
        ("int", "..."),
    ],
)
def test_sound_code_is_left_alone(tmp_path, style, documented, body):
    assert found(tmp_path, function(STYLES[style].format(documented), body)) == []


@pytest.mark.parametrize(
    ("doc", "body", "rule"),
    [
        ("Return the longest row.", "print(max(rows))", "no-return-value"),
        ("Sort and return the rows.", "rows.sort()", "no-return-value"),
        ("Yield each row.", "print(rows)", "no-return-value"),
        ("Return a list of the rows.", "return iter(rows)", "wrong-return-type"),
        ("Return a list of the rows.", "return set(rows)", "wrong-return-type"),
        ("Return a sorted list of the rows.", "return ' '.join(rows)", "wrong-return-type"),
        ("Return an iterator over the rows.", "return list(rows)", "wrong-return-type"),
        ("Return a list of integers.", "return text.split()", "wrong-return-type"),
        ("Return the text as bytes.", "return text.strip()", "wrong-return-type"),
        ("Return the text (as a `str`) in full.", "return text.encode()", "wrong-return-type"),
        ("Return the number of rows.", "return list(rows)", "wrong-return-type"),
        ("Return True if there are rows.", "return list(rows)", "wrong-return-type"),
        ("Return a tuple (low, high).", "return 1, 2, 3", "wrong-return-type"),
        ("Return a (low, high) pair.", "return 1, 2, 3", "wrong-return-type"),
        ("Count them. Returns a dict of counts.", "return [1]", "wrong-return-type"),
        ("Count them.\n\nReturns a dict of counts.", "return [1]", "wrong-return-type"),
        ("Count them.\n\nReturns:\n    A dict of counts.", "return [1]", "wrong-return-type"),
        ("Count them.\n\n:return: a string", "return len(rows)", "wrong-return-type"),
        ("Walk.\n\nYields:\n    int: Each size.", "yield text", "wrong-return-type"),
        ("Walk.\n\nYields:\n    int: Each size.", "return [1]", "wrong-return-type"),
        ("Yield each of the rows.", "return list(rows)", "wrong-return-type"),
        ("Walk.\n\nReturns:\n    A pair (a, b) of sizes.", "return 1, 2, 3", "wrong-return-type"),
        ("Walk.\n\nReturns:\n    tuple: (low, high)", "return 1, 2, 3", "wrong-return-type"),
        (
            "Walk.\n\nReturns\n-------\nsize : int\nname : int",
            "return len(rows), text",
            "wrong-return-tuple",
        ),
        ("Return a tuple of the least and the most.", "return [1, 2]", "wrong-return-type"),
        ("Return a tuple of two sizes.", "return 1, 2, 3", "wrong-return-type"),
        ("Send it. This function is a coroutine.", "return len(rows)", "not-awaitable"),
        ("Return the rows as a list.", "if rows:\n    return [1]", "missing-return"),
        (
            "Return the rows, or an empty list if none.",
            "return [1] if rows else None",
            "missing-return",
        ),
    ],
)
def test_a_promise_in_words_is_checked(tmp_path, doc, body, rule):
    assert found(tmp_path, function(doc, body)) == [rule]


@pytest.mark.parametrize(
    ("doc", "body"),
    [
        ("Return a borrowed row to the pool.", "rows.append(text)"),
        ("Return the set of rows.", "return sorted(rows)"),
        ("Return a list of rows, or a string if there is one.", "return text"),
        ("Return whether it is 'left' or 'right'.", "return text"),
        ("Return a comma-separated list of rows.", "return ','.join(rows)"),
        ("Return the first row, if any.", "for row in rows:\n    if row:\n        return row"),
        ("Call `rows`. It returns a list of names.", "print(rows())"),
    ],
)
def test_loose_english_is_left_alone(tmp_path, doc, body):
    assert found(tmp_path, function(doc, body)) == []


def test_the_line_in_another_module_is_quoted(tmp_path):
    helpers = """
        def _count(rows, counts=None):
            if counts is None:
                counts = {}
            return counts

        def count(rows):
            return _count(rows)
    """
    source = function(
        "Return a list of counts.", "return count(rows)", before="from h import count"
    )
    [violation] = violations_in(tmp_path, source, RULES, {"h.py": helpers})
    assert violation.code_text == "return counts"
    assert violation.contradiction.code_path == str(tmp_path / "h.py")
    assert violation.contradiction.via == ("h.count", "h._count")


@pytest.mark.parametrize(
    ("documented", "annotation", "expected"),
    [
        ("str", "bytes", ["wrong-return-type"]),
        ("list[int]", "list[str]", ["wrong-return-type"]),
        ("tuple[int, int]", "tuple[int, int, int]", ["wrong-return-type"]),
        ("int", "None", ["no-return-value"]),
        ("list of str", "list[str] | None", []),
    ],
)
def test_an_annotation_is_compared(tmp_path, documented, annotation, expected):
    doc, head = STYLES["google"].format(documented), f"def work(rows) -> {annotation}"
    assert found(tmp_path, function(doc, "return rows.work()", head)) == expected


def test_an_override_may_give_what_is_documented(tmp_path):
    source = '''
        class Reader:
            def _read(self):
                return b"-" * 2

            def read(self):
                """Return a str."""
                return self._read()
    '''
    heir = """
        from sample import Reader

        class TextReader(Reader):
            def _read(self):
                return "--"
    """
    assert found(tmp_path / "alone", source) == ["wrong-return-type"]
    assert found(tmp_path / "extended", source, {"heir.py": heir}) == []


def test_a_decorator_may_change_the_result(tmp_path):
    source = function("Return a list of rows.", "yield from rows", before="from x import l\n@l")
    assert found(tmp_path, source) == []


@pytest.mark.parametrize(
    ("given", "expected"),
    [("function(*args)", ["wrong-return-type"]), ("list(function(*args))", [])],
)
def test_a_decorator_of_the_project_is_read(tmp_path, given, expected):
    before = (
        f"def checked(function):\n    def wrapper(*args):\n        return {given}\n"
        "    return wrapper\n@checked"
    )
    source = function("Return a list of rows.", "yield from rows", before=before)
    assert found(tmp_path, source) == expected


def test_a_coroutine_may_be_described_as_called(tmp_path):
    source = function("Return a future that fires when done.", "await rows", "async def work(rows)")
    assert found(tmp_path, source) == []


def test_an_inner_generator_is_not_charged_to_the_outer_function(tmp_path):
    body = "def each():\n    yield from rows\nreturn list(each())"
    assert found(tmp_path, function(STYLES["google"].format("list"), body)) == []


def test_the_word_yield_promises_nothing(tmp_path):
    source = function("Print the yield of each field.", "crop_yield = sum(rows)\nprint(crop_yield)")
    assert found(tmp_path, source) == []


def test_a_fixture_need_not_document_its_bare_yield(tmp_path):
    before = "import pytest\n@pytest.fixture"
    source = function("Set up, then tidy up.", "rows.clear()\nyield\nrows.clear()", before=before)
    assert found(tmp_path, source) == []


def numpy(entries):
    return f"Work it out.\n\nReturns\n-------\n{entries}"


@pytest.mark.parametrize(
    ("doc", "body"),
    [
        (numpy("raise ValueError if there are no rows."), "rows.check()"),
        (numpy("This function fills in the log."), "rows.log()"),
        ("Draw.\n\n:return: The chart is shown on the screen.", "rows.draw()"),
        (numpy("a: int\n    One.\nb, c,\nd: int\n    More.\ne: int"), "return 1, 2, 3, 4, 5"),
        (numpy("False : all is well.\nTrue : it failed."), "return bool(rows)"),
        (numpy("ndarray\n    The factors.\nfloat\n    The error."), "return rows.u, rows.v, 0.5"),
        (numpy("pairs : (n, 2)\n    Neighbours."), "return list(rows)"),
        (numpy("path : (n,)\n    The steps."), "return list(rows)"),
        ("Find.\n\nReturns:\n    names (str[], None): Those found.", "return set(rows)"),
        (numpy("int\n    A count."), "done = rows.go()\nif done:\n    return done.count"),
        ("Return whether it failed along with the reason.", "return False, text"),
        ("Return the number of rows.", "return len(rows), text"),
        ("Return the number of cells of all the rows.", "return [len(row) for row in rows]"),
        ("Return the list of rows as a string.", "return ','.join(rows)"),
        ("Return the place of a row if the text is read as a list of rows.", "return len(rows)"),
    ],
)
def test_a_loose_or_partial_description_is_left_alone(tmp_path, doc, body):
    assert found(tmp_path, function(doc, body)) == []


@pytest.mark.parametrize(
    ("doc", "body", "head"),
    [
        (numpy("Figure\n    It."), "if not axes:\n    return rows.f", "def work(rows, axes=None)"),
        ("Return the front page.", "page.write('hello')", "def on_get(page)"),
        (
            "Wait.\n\nReturns:\n    True if it is gone.",
            "return rows.f",
            "def gone(rows) -> Callable",
        ),
        (numpy("Row\n    The row."), "return LazyRow()", "def work()"),
    ],
)
def test_a_customary_shortcut_is_left_alone(tmp_path, doc, body, head):
    before = "from collections.abc import Callable\nclass Row: ...\nclass LazyRow: ..."
    assert found(tmp_path, function(doc, body, head, before)) == []


def test_most_paths_outvote_an_unknown_one(tmp_path):
    body = "if not rows:\n    return []\nif text:\n    return [text]\nreturn rows.rest()"
    [violation] = violations_in(tmp_path, function(numpy("bool\n    Whether."), body), RULES)
    assert violation.code_text == "return [text]"


def test_the_last_step_is_quoted_for_a_missing_result(tmp_path):
    source = function("Return the total.", "for row in rows:\n    total = row")
    assert [each.code_text for each in violations_in(tmp_path, source, RULES)] == ["total = row"]


def google(entry):
    return f"Work it out.\n\nReturns:\n    {entry}"


@pytest.mark.parametrize(
    ("doc", "body", "message"),
    [
        ("List of the rows.", "return dict(rows)", "returns list, but it returns dict"),
        ("True if there are rows.", "return text", "returns True or False, but it returns str"),
        (
            google("A JSON string."),
            "return dict(rows)",
            "returns a JSON string, but it returns dict",
        ),
        (
            google("dict: Dictionary of rows."),
            "return text, rows",
            "dict, but it returns tuple[str, Any]",
        ),
        (google("(int) The count."), "return text", "returns int, but it returns str"),
        (google("list: A list of strings."), "return [len(rows)]", "it returns list[int]"),
        (google("A new :class:`Row`."), "return [Row()]", "returns Row, but it returns list[Row]"),
        ("Return a list of Row objects.", "return [Cell()]", "but it returns list[Cell]"),
        (google("np.ndarray: Sizes."), "return set(rows)", "but it returns set"),
        (google("list: Sizes."), "return np.zeros(3).reshape(3, 1)[:2] * 2", "returns ndarray"),
        (numpy("dict keyed by name"), "return list(rows)", "returns dict, but it returns list"),
        (google("dict: With keys 'a' and 'b'."), "return dict(a=1, c=2)", "the key `b`"),
        (
            google("dict: These keys:\n\n        - a: One.\n        - b: Two."),
            "made = {'a': 1}\nmade['c'] = 2\nreturn made",
            "the key `b`, but the result has no such key; it has `c`",
        ),
        (
            google("tuple: containing\n\n    - low (int): Least.\n    - high (int): Most."),
            "return 1, 2, 3",
            "documents 2 results, but the code gives 3",
        ),
        ("Return a (low, high) pair.", "low, high = rows\nreturn high, low", "gives (high, low)"),
        (
            "Return True if there are rows, False otherwise.",
            "if not text:\n    return\nreturn bool(rows)",
            "rules out None",
        ),
        (
            "Split.\n\nArgs:\n    rows (str): Names.\n\nReturns:\n    set: Each of them.",
            "return rows.split()",
            "it returns list[str]",
        ),
        (
            google("dict: Rows."),
            "if rows:\n    return dict(rows)\nreturn text",
            "this path returns",
        ),
        (google("str: A name."), "return pack(text, True)", "but it returns bytes"),
        (google("dict: With keys 'a' and 'b'."), "return {'a': 1}", "has no such key"),
        (google("str: A name, or None if empty."), "text.strip()", "only ever returns None"),
    ],
)
def test_the_message_names_what_differs(tmp_path, doc, body, message):
    [violation] = violations_in(tmp_path, function(doc, body, before=NEIGHBOURS), RULES)
    assert message in violation.contradiction.message


LAZY = "class Lazy:\n    def __getattr__(self, name): return getattr(self, '_' + name)"
NEIGHBOURS = """
import asyncio, itertools, re, sys
import numpy as np
class Row: ...
class Cell: ...
def pack(text, binary=False):
    if binary:
        return bytes(text, "ascii")
    return str(text)
def give_up():
    sys.exit(1)
"""


@pytest.mark.parametrize(
    ("doc", "body"),
    [
        ("List of the rows.", "print(rows)"),
        ("Get a list of the rows.", "return text"),
        ("Get the list of rows.", "return set(rows)"),
        ("Whether the rows fit.", "return Row()"),
        ("Return all rows as a dict.", "return (dict(row) for row in rows)"),
        (numpy("Nothing : A window opens with the plot"), "rows.draw()"),
        ("Check them, return False if one is bad.", "if rows:\n    return False"),
        ("Return a Row object.", "for row in rows:\n    if row == text:\n        return row"),
        ("True if it is a name.", "return re.match('a', text)"),
        ("Yields a name for the rows.", "return text"),
        ("Return the parsed query string.", "return dict(rows)"),
        ("Return all the rows.", "rows.send(text)"),
        ("Return a list of rows for each name.\n\n:rtype: dict", "return dict(rows)"),
        (google("iterator: Rows."), "return itertools.chain(rows, rows)"),
        (google("str: A name."), "return pack(text)"),
        (google("str: A name."), "give_up()"),
        (google("str: A name, or a list if there are several."), "return list(rows)"),
        (google("bool: Whether it came."), "return asyncio.Future()"),
        (google("Row: The next one."), "return (Row() for row in rows)"),
        (google("list[list[Row]]: A grid."), "grid = [[[]]]\ngrid[0][0] = Row()\nreturn grid"),
        (google("dict: With keys 'a' and 'b'."), "made = {'c': 1}\nrows.fill(made)\nreturn made"),
        (numpy("table : dict\n    Rows.\nrow count: int\n    Size."), "return dict(rows), 1"),
        (
            google("dict: These keys:\n\n        - a: A dict of\n            - b: Two."),
            "return {'a': rows}",
        ),
        ("Get a list of the rows.", "rows.names = list(rows)"),
        (
            "Return True if it is long, False otherwise.\n\nReturn None if there is no text.",
            "if not text:\n    return None\nreturn len(text) > 9",
        ),
        (
            google("str: A row."),
            "if any(rows):\n    for row in rows:\n        if row:\n            return row\n"
            "else:\n    return text",
        ),
        (google("Any: Whatever it gives."), "rows.clear()"),
        (numpy("a : int\nb : int\nc : int"), "return 1, (2, 3)"),
    ],
)
def test_what_the_text_can_mean_is_left_alone(tmp_path, doc, body):
    assert found(tmp_path, function(doc, body, before=NEIGHBOURS)) == []


@pytest.mark.parametrize(
    ("doc", "body", "before", "doubts"),
    [
        (google("list: Rows."), "return set(rows)", "", []),
        ("list: The rows.", "return set(rows)", "", []),
        (":class:`int`: The size.", "return text", "", []),
        (google("Rovs: Them."), "return Rows()", "class Rows: ...", []),
        (google("list: Rows."), "rows.clear()", "", []),
        (google("A tuple of two: low and high."), "low, high = rows\nreturn high, low", "", []),
        (
            google("(tuple):\n        low (int): Least.\n        high (int): Most."),
            "return 1, 2, 3",
            "",
            [],
        ),
        ("Return the low and the high.", "low, high = rows\nreturn high, low", "", ["loose-prose"]),
        ("Return a list of rows.", "return set(rows)", "", ["loose-prose"]),
        (numpy("rows : a list"), "return set(rows)", "", ["loose-prose"]),
        (numpy("rows\n    A list of rows."), "return set(rows)", "", ["loose-prose"]),
        ("Read the rows and return a list.", "return set(rows)", "", ["loose-prose"]),
        (google("Rovs: Them."), "return rows.load()", "class Rows: ...", ["library-class"]),
        (google("list: Rows."), "return rows.keys()", "", ["estimated-type"]),
        (google("Row: It."), "return Lazy()", f"class Row: ...\n{LAZY}", []),
        ("Walk.\n\n:return: (reset time, rows left)", "return not rows", "", ["loose-prose"]),
        (google("list: Rows."), "return set(rows)", "import t\n@t.trace", ["unread-decorator"]),
    ],
)
def test_only_a_written_type_and_sure_facts_give_a_finding(tmp_path, doc, body, before, doubts):
    [violation] = violations_in(tmp_path, function(doc, body, before=before), RULES)
    assert [doubt.name for doubt in violation.contradiction.doubts] == doubts


@pytest.mark.parametrize(
    ("annotation", "expected"),
    [
        ("Iterator[str]", ["wrong-return-type"]),
        ("Generator[dict, None, int]", ["wrong-return-type"]),
        ("Iterable[int]", []),
        ("Iterator", []),
    ],
)
def test_what_is_yielded_is_compared_with_the_annotation(tmp_path, annotation, expected):
    doc, head = "Walk.\n\nYields:\n    int: Each size.", f"def work(rows) -> {annotation}"
    before = "from collections.abc import Generator, Iterable, Iterator"
    assert found(tmp_path, function(doc, "yield from rows.sizes()", head, before)) == expected


def test_an_override_may_give_another_collection(tmp_path):
    source = '''
        class Base:
            def find(self, name):
                """:rtype: list"""
                raise NotImplementedError

        class Heir(Base):
            def find(self, name):
                return {}
    '''
    assert found(tmp_path / "tuple", source.format("(name,)")) == []
    assert found(tmp_path / "text", source.format("'none'")) == ["wrong-return-type"]


def test_a_stub_is_taken_at_its_documented_word(tmp_path):
    source = '''
        class Store:
            def _keys(self):
                """:rtype: set"""
                raise NotImplementedError

            def keys(self):
                """:rtype: list"""
                return self._keys()
    '''
    [violation] = violations_in(tmp_path, source, RULES)
    assert (violation.code_text, violation.contradiction.via) == (
        '""":rtype: set"""',
        ("sample.Store._keys",),
    )


def test_functions_that_call_each_other_are_summarised(tmp_path):
    before = "def other(rows):\n    return work(rows, '') if rows else [1]"
    source = function(google("list: Rows."), "return other(rows)", before=before)
    assert found(tmp_path, source) == []


def test_listed_results_are_counted_against_the_annotation(tmp_path):
    head = "def work(rows) -> tuple[int, int, int]"
    source = function(numpy("low : int\nhigh : int"), "return rows.work()", head)
    assert found(tmp_path, source) == ["wrong-return-tuple"]
