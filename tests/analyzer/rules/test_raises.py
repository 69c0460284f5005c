"""The rules about what a function raises."""

from textwrap import indent

import pytest

from suite_static.analyzer.explaining import explain_name
from support.projects import make_project, violations_in, violations_of

RULES = ("never-raised", "wrong-exception")
STYLES = {
    "google": "Work it out.\n\nRaises:\n    {}: If {}.",
    "numpy": "Work it out.\n\nRaises\n------\n{}\n    If {}.",
    "sphinx": "Work it out.\n\n:raises {}: If {}.",
    "active": "Work it out. Raises ``{}`` if {}.",
    "passive": "Work it out.\n\nA :exc:`{}` is raised when {}.",
    "condition first": "Work it out.\n\nIf {1}, this function raises {0}.",
}
IMPORTED = "Missing, Refused, StoreError, double, guarded, require, translate"
HELPERS = """
import functools

class StoreError(Exception):
    @classmethod
    def about(cls, key):
        return cls(key)

class Missing(StoreError):
    pass

class Refused(Exception):
    pass

def translate(key):
    return Missing(key)

def require(rows, key):
    if key not in rows:
        raise Missing(f"unknown key {key}")

def double(size):
    return size * 2

def guarded(function):
    @functools.wraps(function)
    def wrapper(*args):
        try:
            return function(*args)
        except TypeError as error:
            raise ValueError(error)
    return wrapper
"""


def function(doc, body, before=""):
    inside = indent(f'"""{doc}\n"""\n{body}', "    ")
    return f"from store import {IMPORTED}\n{before}\ndef work(rows, key, size):\n{inside}\n"


def found(root, source):
    return [
        violation.rule for violation in violations_in(root, source, RULES, {"store.py": HELPERS})
    ]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    ("name", "condition", "body"),
    [
        (
            "ZeroDivisionError",
            "size is zero",
            "if size == 0:\n    raise ValueError\nreturn 1 / size",
        ),
        ("ValueError", "size is negative", "if size < 0:\n    raise TypeError(size)\nrows.go()"),
        ("ValueError", "there are no rows", "if not rows:\n    raise IndexError\nrows.go()"),
        ("TypeError", "size is invalid", "if size > 9:\n    raise ValueError('too big')\nreturn 1"),
        ("ValueError", "the input is bad", "if size > 9:\n    raise Exception('no')"),
        ("KeyError", "the key is not found", "require(rows, key)\nreturn rows[key]"),
        ("KeyError", "it is absent", "try:\n    rows[key]\nexcept KeyError:\n    raise Refused"),
        ("KeyError", "the key is missing", "if key not in rows:\n    raise translate(key)"),
        ("StoreError", "size is negative", "if size < 0:\n    raise Refused(size)\nrows.go()"),
        (
            "KeyError",
            "the key is missing, or the disk has run into trouble during a long backup",
            "if key not in rows:\n    raise RuntimeError\nreturn rows[key]",
        ),
        (
            "TypeError",
            "size is negative",
            "if not isinstance(size, int):\n    raise TypeError(size)\n"
            "if size < 0:\n    raise ValueError(size)",
        ),
    ],
)
def test_another_exception_is_found_in_each_style(tmp_path, style, name, condition, body):
    source = function(STYLES[style].format(name, condition), body)
    assert found(tmp_path, source) == ["wrong-exception"]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("ValueError", "return double(size) + len(rows)"),
        ("ValueError", "if size < 0:\n    return None\nreturn str(key).strip().lower()"),
        ("ValueError", "import logging\nlogging.warning(key)"),
        ("StoreError", "known = {'a': 1}\nreturn known[key]"),
        ("KeyError", "known = {'a': 1}\nreturn known.get(key)"),
        ("StoreError", "try:\n    require(rows, key)\nexcept StoreError:\n    return None"),
        ("ValueError", "try:\n    return rows.parse()\nexcept Exception:\n    return 0"),
    ],
)
def test_an_exception_without_a_source_is_found_in_each_style(tmp_path, style, name, body):
    source = function(STYLES[style].format(name, "it goes wrong"), body)
    assert found(tmp_path, source) == ["never-raised"]


@pytest.mark.parametrize(
    ("name", "body"),
    [
        pytest.param("KeyError", "import pandas\nreturn pandas.concat(rows)", id="library"),
        pytest.param("Missing", "raise translate(key)", id="factory"),
        pytest.param("StoreError", "raise StoreError.about(key)", id="classmethod"),
        pytest.param("OSError", "try:\n    rows.go()\nexcept OSError:\n    raise", id="re-raise"),
        pytest.param(
            "Missing",
            "try:\n    require(rows, key)\nexcept StoreError as error:\n    raise error",
            id="re-raise by name",
        ),
        pytest.param("StoreError", "require(rows, key)", id="subclass in a callee"),
        pytest.param("IOError", "raise FileNotFoundError(key)", id="alias"),
        pytest.param("LookupError", "return rows[key]", id="subscript"),
        pytest.param("ArithmeticError", "return 1 / size", id="operator"),
        pytest.param("ValueError", "first, second = rows", id="unpacking"),
        pytest.param("ValueError", "return int(key)", id="builtin"),
        pytest.param("AssertionError", "assert key", id="assert"),
        pytest.param("ValueError", "return key(size)", id="callback"),
        pytest.param("ValueError", "raise NotImplementedError", id="stub"),
        pytest.param(
            "ValueError", "def inner():\n    raise KeyError(key)\nrows.go(inner)", id="inner"
        ),
    ],
)
def test_an_exception_with_a_source_is_left_alone(tmp_path, name, body):
    source = function(STYLES["google"].format(name, "the key is missing"), body)
    assert found(tmp_path, source) == []


def test_an_undocumented_exception_is_no_contradiction(tmp_path):
    assert found(tmp_path, function("Work it out.", "raise ValueError(key)")) == []


@pytest.mark.parametrize(
    "doc",
    [
        "Work it out. Never raises ValueError.",
        "Work it out instead of raising ValueError.",
        "Work it out. The callback should raise ValueError if it fails.",
        "Work it out. If the callback raises ValueError, nothing happens.",
        "Return a checker that raises ValueError if it fails.",
    ],
)
def test_a_mention_is_not_a_promise(tmp_path, doc):
    assert found(tmp_path, function(doc, "return size + 1")) == []


def test_array_arithmetic_may_raise_anything(tmp_path):
    doc = STYLES["numpy"].format("ValueError", "the shapes differ")
    assert found(tmp_path, function(doc, "return rows + size", "import numpy")) == []


def test_a_context_manager_may_translate(tmp_path):
    doc = STYLES["google"].format("ValueError", "size is negative")
    body = "with {}:\n    if size < 0:\n        raise TypeError"
    assert found(tmp_path, function(doc, body.format("rows.translating()"))) == []
    assert found(tmp_path, function(doc, body.format("rows.lock"))) == ["wrong-exception"]


@pytest.mark.parametrize(
    ("name", "expected"),
    [("errors.Gone", ["never-raised"]), ("errors.Missing", []), ("plugin.errors.Gone", [])],
)
def test_a_class_that_the_project_lacks_cannot_be_raised(tmp_path, name, expected):
    source = function(STYLES["google"].format(f"shop.{name}", "it fails"), "rows()")
    files = {"shop/__init__.py": "", "shop/errors.py": HELPERS, "shop/work.py": source}
    project = make_project(tmp_path, files)
    [work] = project.open(str(tmp_path / "shop/work.py")).documented
    assert [violation.rule for violation in violations_of(project, work, RULES)] == expected


def test_a_decorator_may_translate(tmp_path):
    doc = STYLES["google"].format("ValueError", "size is negative")
    assert found(tmp_path, function(doc, "if size < 0:\n    raise TypeError", "@guarded")) == []


def test_the_raise_in_another_module_is_quoted(tmp_path):
    source = function("Raise KeyError if the key is unknown.", "require(rows, key)")
    [violation] = violations_in(tmp_path, source, RULES, {"store.py": HELPERS})
    assert violation.code_text.startswith("raise Missing")
    assert violation.contradiction.code_path == str(tmp_path / "store.py")
    assert violation.contradiction.via == ("store.require",)


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("    size = 1", ["never-raised"]),
        ("    @property\n    def size(self):\n        return 1", ["never-raised"]),
        ("    @property\n    def size(self):\n        raise ValueError", []),
        ("    size = 1\nclass Odd(Box):\n    def area(self):\n        raise ValueError", []),
    ],
)
def test_properties_and_overrides_are_followed(tmp_path, rest, expected):
    source = (
        'class Box:\n    def area(self):\n        """Raises ValueError if it is flat."""\n'
        f"        return self.size * 2\n{rest}\n"
    )
    assert found(tmp_path, source) == expected


@pytest.mark.parametrize(
    ("name", "condition", "body"),
    [
        (
            "ValueError",
            "the table path cannot be loaded",
            "if not isinstance(key, str):\n    raise TypeError('load a table path')\nrows.go()",
        ),
        (
            "KeyError",
            "the row is not found",
            "try:\n    row = rows.fetch()\nexcept OSError:\n    raise KeyError(key)\n"
            "if row.kind not in size:\n    raise Refused('unknown row kind')",
        ),
    ],
)
def test_a_few_shared_words_prove_nothing(tmp_path, name, condition, body):
    assert found(tmp_path, function(STYLES["google"].format(name, condition), body)) == []


def test_a_check_is_matched_with_its_closing_raise(tmp_path):
    doc = STYLES["google"].format("ValueError", "the rows hold keys that nobody wants")
    body = "extra = rows.extra()\nif extra:\n    raise TypeError('the rows hold stray keys')"
    assert found(tmp_path, function(doc, body)) == ["wrong-exception"]


def test_a_message_need_not_say_that_arguments_are_set(tmp_path):
    doc = STYLES["google"].format("ValueError", "both key and size are set")
    body = "if key and size:\n    raise TypeError('give key or size, not both')\nrows.go()"
    assert found(tmp_path, function(doc, body)) == ["wrong-exception"]


@pytest.mark.parametrize(
    ("name", "before", "expected"),
    [
        ("RuntmeError", "", ["wrong-exception"]),
        ("RunitmeError", "", ["wrong-exception"]),
        ("RuntimesError", "from engine import RuntimesError", []),
        ("QRuntimeError", "import engine\nengine.QRuntimeError", []),
    ],
)
def test_a_misspelled_exception(tmp_path, name, before, expected):
    doc = STYLES["google"].format(name, "it goes badly")
    body = "if key:\n    raise RuntimeError(key)\nrows.go()"
    assert found(tmp_path, function(doc, body, before)) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        pytest.param("import time\nreturn time.time()", ["never-raised"], id="library"),
        pytest.param("return rows.execute(key)", ["never-raised"], id="method of a library"),
        pytest.param("return sorted(rows, key=require)", [], id="callback of a library"),
        pytest.param("return Shelf()[key]", [], id="subscript"),
        pytest.param("return rows.lookup(key)", [], id="namesake of an unknown method"),
        pytest.param("return odd(size)", ["never-raised"], id="cycle"),
    ],
)
def test_only_the_project_can_raise_its_own_class(tmp_path, body, expected):
    before = """
class Shelf:
    def __getitem__(self, key):
        raise Missing(key)
    def lookup(self, key):
        return self[key]
def odd(n):
    return n and even(n - 1)
def even(n):
    return not n or odd(n - 1)
"""
    source = function(STYLES["google"].format("Missing", "it goes wrong"), body, before)
    assert found(tmp_path, source) == expected


@pytest.mark.parametrize(
    ("doc", "expected"),
    [("", ["never-raised"]), ("\n\nReturns:\n    The total, or None if there is none.", [])],
)
def test_a_return_in_place_of_the_raise_is_found_unless_it_is_documented(tmp_path, doc, expected):
    doc = STYLES["google"].format("ValueError", "size is negative") + doc
    body = "if size < 0:\n    return None\nreturn rows.total(size)"
    assert found(tmp_path, function(doc, body)) == expected


def test_a_decorator_that_cannot_be_followed_hides_no_plain_swap(tmp_path):
    doc = STYLES["google"].format("ValueError", "size is negative")
    source = function(doc, "if size < 0:\n    raise KeyError", "import trace_it\n@trace_it.all")
    assert found(tmp_path, source) == ["wrong-exception"]


@pytest.mark.parametrize(
    ("name", "condition", "test"),
    [
        ("ValueError", "the shapes do not agree", "rows.shape != key.shape"),
        ("ValueError", "the key is already taken", "key in rows"),
        ("ValueError", "the input is invalid", "size % 2"),
        ("TypeError", "no keys are given", "not key"),
        ("ValueError", "the rows are not in the expected format", "rows.format_version != 1"),
        ("TypeError", "it is no instance of Shelf", "not isinstance(rows, Shelf)"),
    ],
)
@pytest.mark.parametrize(
    ("statement", "rule"), [("raise Refused", "wrong-exception"), ("return", "never-raised")]
)
def test_a_line_is_matched_while_a_library_may_still_raise_the_class(
    tmp_path, name, condition, test, statement, rule
):
    body = f"if {test}:\n    {statement}\nreturn rows.go()"
    source = function(STYLES["google"].format(name, condition), body)
    assert found(tmp_path, source) == [rule]


def test_an_override_that_still_raises_does_not_excuse_its_base(tmp_path):
    source = """
class File:
    def write(self, contents):
        \"""Write. Raises TypeError if contents is not bytes.\"""
        if not isinstance(contents, bytes):
            raise RuntimeError("contents must be bytes")
        self.handle.write(contents)

class Remote(File):
    def write(self, contents):
        if not isinstance(contents, bytes):
            raise TypeError("contents must be bytes")
"""
    assert found(tmp_path, source) == ["wrong-exception"]


def test_a_vague_condition_belongs_to_a_callee_that_raises_the_class(tmp_path):
    doc = STYLES["google"].format("ValueError", "the input is invalid")
    body, check = "if size > 9:\n    raise Refused\n{}", "def check(key):\n    raise ValueError"
    assert found(tmp_path, function(doc, body.format("rows.go()"))) == ["wrong-exception"]
    assert found(tmp_path, function(doc, body.format("check(key)"), check)) == []


@pytest.mark.parametrize("statement", ["return None", "raise RuntimeError"])
@pytest.mark.parametrize(
    ("name", "condition", "test", "result"),
    [
        ("ValueError", "key is not valid JSON", "not key", "json.loads(key)"),
        ("ValueError", "key cannot be parsed", "key is None", "json.loads(key)"),
        ("ValueError", "size is not a number", "size is None", "float(size)"),
        ("ValueError", "key is a malformed date", "not key", "rows.strptime(key)"),
        ("KeyError", "key is not in rows", "key is None", "rows[key]"),
        ("IndexError", "size is out of range", "size is None", "rows[size]"),
        ("OSError", "the file at key cannot be read", "not key", "open(key).read()"),
        ("FileNotFoundError", "key does not exist", "key is None", "open(key).read()"),
        ("Missing", "key is unknown", "key is None", "require(rows, key)"),
    ],
)
def test_a_test_that_an_argument_was_given_is_another_case(
    tmp_path, name, condition, test, result, statement
):
    body = f"if {test}:\n    {statement}\nreturn {result}"
    source = function(STYLES["google"].format(name, condition), body, "import json")
    assert found(tmp_path, source) == []


def test_a_check_of_the_class_is_not_blamed_for_a_lost_exception(tmp_path):
    doc = STYLES["google"].format("Missing", "a cycle is met while expanding")
    body = "if not isinstance(key, str):\n    raise ValueError(key)\nreturn len(key)"
    assert found(tmp_path, function(doc, body)) == ["never-raised"]


def test_a_callee_that_shares_only_a_situation_is_not_blamed(tmp_path):
    doc = STYLES["google"].format("Refused", "the folder does not exist")
    assert found(tmp_path, function(doc, "require(rows, key)")) == ["never-raised"]


def test_a_list_of_classes_may_start_with_none(tmp_path):
    doc = STYLES["google"].format("ValueError", "size is not None, int or Sequence")
    body = "if not isinstance(size, int):\n    raise TypeError(size)\nreturn int(size)"
    assert found(tmp_path, function(doc, body)) == ["wrong-exception"]


def reported(root, doc, body, before=""):
    source = function(doc, body, before)
    [violation] = violations_in(root, source, RULES, {"store.py": HELPERS})
    return violation


@pytest.mark.parametrize(
    ("name", "rest", "before", "doubts"),
    [
        ("Refused", "return size", "", []),
        ("Refused", "return rows.go()", "", ["unseen-raise"]),
        ("TypeError", "return rows.go()", "", ["matched-by-words"]),
        ("SizeError", "return rows.go()", "", []),
        ("SizeError", "return rows.go()", "import engine", ["library-class"]),
    ],
)
def test_code_that_may_raise_the_class_gives_a_doubt(tmp_path, name, rest, before, doubts):
    doc = STYLES["google"].format(name, "size is negative or odd")
    found = reported(tmp_path, doc, f"if size < 0:\n    raise KeyError(size)\n{rest}", before)
    assert [doubt.name for doubt in found.contradiction.doubts] == doubts


@pytest.mark.parametrize(("rest", "outcome"), [("rows.go()", "finding"), ("rows()", "suspicion")])
def test_a_line_for_the_very_condition_is_sure_unless_anything_may_run(tmp_path, rest, outcome):
    doc = STYLES["google"].format("TypeError", "size is negative")
    found = reported(tmp_path, doc, f"if size < 0:\n    raise KeyError(size)\n{rest}")
    assert found.contradiction.outcome == outcome


def test_a_misspelling_is_sure_beside_a_library(tmp_path):
    found = reported(
        tmp_path, STYLES["sphinx"].format("StoreErrot", "it fails"), "rows.go()", "import x"
    )
    assert found.contradiction.message.endswith("did you mean `StoreError`?")
    assert found.contradiction.outcome == "finding"


def test_a_class_that_exists_nowhere_is_the_docstrings_fault(tmp_path):
    found = reported(tmp_path, STYLES["sphinx"].format("TakenError", "it fails"), "rows.go()")
    assert (found.contradiction.outcome, found.contradiction.wrong_side) == ("finding", "docs")


@pytest.mark.parametrize("other", ["", "\n    ValueError: If the text is blank."])
def test_the_line_for_the_documented_condition_is_quoted(tmp_path, other):
    doc = STYLES["google"].format("Refused", "a row is too long") + other
    body = "if key == size:\n    raise TypeError('alike')\nif len(rows) > 9:\n    raise ValueError"
    assert reported(tmp_path, doc, body).code_text == "raise ValueError"


@pytest.mark.parametrize("test", ["default is not None", "default is not UNSET", "default"])
def test_a_default_that_was_given_is_no_lost_exception(tmp_path, test):
    doc = STYLES["google"].format("KeyError", "the key is not in the rows")
    body = f"if key not in rows and {test}:\n    return default\nreturn rows[key]"
    assert found(tmp_path, function(doc, body).replace("size)", "default=None)")) == []


@pytest.mark.parametrize("test", ["key is None", "key < 0", "key.mode != 'RGB'"])
def test_a_raise_for_another_condition_does_not_agree(tmp_path, test):
    doc = STYLES["google"].format("ValueError", "size is negative")
    source = function(doc, f"if {test}:\n    raise ValueError\nreturn size")
    project = make_project(tmp_path, {"sample.py": source, "store.py": HELPERS})
    [explained] = explain_name(project, project.open(str(tmp_path / "sample.py")), "work")
    assert "[other-condition]" in explained.answers["never-raised"][0]
