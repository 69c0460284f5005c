"""The rules about parameters, in every style and spelling."""

from textwrap import indent

import pytest

from support.projects import violations_in

RULES = ["unknown-parameter", "ignored-parameter", "wrong-default", "wrong-type", "wrong-choice"]
STYLES = {
    "google": "Args:\n    {name} ({type}): {text}",
    "numpy": "Parameters\n----------\n{name} : {type}\n    {text}",
    "sphinx": ":param {type} {name}: {text}",
    "sphinx fields": ":param {name}: {text}\n:type {name}: {type}",
}


def source(signature, docs, body="return [x]", before=""):
    inside = indent(f'"""Do it.\n\n{docs}\n"""\n{body}\n', "    ")
    return f"{before}\ndef act({signature}):\n{inside}"


def found(tmp_path, *parts, **more):
    return [violation.rule for violation in violations_in(tmp_path, source(*parts, **more), RULES)]


CHOOSES = "if x not in ('a', 'b'):\n    raise ValueError(x)"


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    ("rule", "signature", "body", "wrong", "right"),
    [
        ("unknown-parameter", "x", "print(x)", ("y", "int", "It."), ("x", "int", "It.")),
        ("ignored-parameter", "y, x=1", "print(y)", ("x", "int", "Size."), ("x", "int", "Unused.")),
        (
            "wrong-default",
            "x=1",
            "print(x)",
            ("x", "int", "Default 2."),
            ("x", "int", "Default 1."),
        ),
        ("wrong-type", "x: int", "print(x)", ("x", "str", "It."), ("x", "integer", "It.")),
        ("wrong-choice", "x", CHOOSES, ("x", "str", "'a' or 'c'."), ("x", "str", "'a' or 'b'.")),
    ],
)
def test_the_plain_fault_in_each_style(tmp_path, style, rule, signature, body, wrong, right):
    for (name, type_, text), expected in ((wrong, [rule]), (right, [])):
        docs = STYLES[style].format(name=name, type=type_, text=text)
        assert found(tmp_path, signature, docs, body) == expected


@pytest.mark.parametrize(
    "spelling",
    [
        "Size. Defaults to {}.",
        "Size, defaults to {}",
        "Size (default {})",
        "Size (default: ``{}``).",
        "Size [default={}]",
        "Size. The default is {}.",
        "Size. The default value is `{}`.",
        "Size. Default value: {}",
        "Size, by default {}",
        "Size; {} by default.",
        "Size, which defaults to {} seconds.",
        "Size. Defaults to {} if not given.",
        "Size. If omitted, defaults to {}.",
        "Size. Default is **{}**.",
        "The size of it defaults to {}.",
        "Size. If not given, {} is used.",
        "Size. If {} (the default), nothing grows.",
    ],
)
def test_spellings_of_a_default(tmp_path, spelling):
    assert found(tmp_path, "x=5", ":param x: " + spelling.format(7)) == ["wrong-default"]
    assert found(tmp_path, "x=5", ":param x: " + spelling.format(5.0)) == []


@pytest.mark.parametrize(
    "sentence",
    [
        "`x` defaults to 7.",
        "The default value of *x* is 7.",
        "By default, x is 7.",
        "Grows by `x` (default 7).",
        "If `x` is not given, it defaults to 7.",
    ],
)
def test_a_default_in_prose(tmp_path, sentence):
    assert found(tmp_path, "x=5", sentence) == ["wrong-default"]
    assert found(tmp_path, "x=7", sentence) == []


@pytest.mark.parametrize(
    ("default", "text"),
    [
        ("'\\n'", 'Defaults to "\\\\\\\\n".'),
        ("'utf8'", "Defaults to 'UTF-8'."),
        ("5000", "Defaults to 5 seconds."),
        ("10_000", "Defaults to 10,000."),
        ("1 / 3", "Defaults to 0.33."),
        ("(1, 1)", "Defaults to 1."),
        ("'k'", "Defaults to 'black'."),
        ("False", "Defaults to 'no'."),
        ("None", "Defaults to 5."),
        ("3", "Defaults to 2 * n."),
        ("3", "Defaults to 2 on Windows, and 3 elsewhere."),
        ("3", "Defaults to the width."),
        ("3", "Each item's weight defaults to 1."),
        ("3", "Size. The default changed from 2. Default is 2."),
        ("['a', 'b']", "Defaults to 'a', 'b'."),
    ],
)
def test_defaults_that_can_agree(tmp_path, default, text):
    assert found(tmp_path, f"x={default}", f":param x: {text}") == []


@pytest.mark.parametrize(
    ("signature", "body"),
    [
        ("x=None", "x = x or 5\nprint(x)"),
        ("x=None", "x = 5 if x is None else x\nprint(x)"),
        ("x=None", "if x is None:\n    x = FIVE\nprint(x)"),
        ("x=FIVE", "print(x)"),
        ("x=-5", "print(x)"),
        ("**kwargs", "print(kwargs.get('x', 5))"),
    ],
)
def test_where_a_default_comes_from(tmp_path, signature, body):
    docs = ":param x: Defaults to 7."
    assert found(tmp_path, signature, docs, body, "FIVE = 5") == ["wrong-default"]


@pytest.mark.parametrize(
    ("documented", "annotation", "agrees"),
    [
        ("list of str", "list[int]", False),
        ("dict", "list[str]", False),
        ("list", "str", False),
        ("bool", "str | None", False),
        ("int", "Shape", False),
        ("Shape", "int", False),
        ("str", "bytes", False),
        ("float", "str", False),
        ("list", "int", False),
        ("str", "list[str]", False),
        ("tuple", "list[int]", True),
        ("int", "float", True),
        ("list[int]", "list[float]", True),
        ("(bool, optional)", "bool", True),
        ("array-like", "int", True),
        ("int or str", "str", True),
        ("str", "'Missing'", True),
    ],
)
def test_types_against_annotations(tmp_path, documented, annotation, agrees):
    docs = f"Args:\n    x ({documented}): It."
    rules = found(tmp_path, f"x: {annotation}", docs, before="class Shape: pass")
    assert rules == ([] if agrees else ["wrong-type"])


def test_a_number_that_is_indexed(tmp_path):
    docs = ":param bool x: Prefixes."
    assert found(tmp_path, "x", docs, "return x[0] + x[1]") == ["wrong-type"]
    assert found(tmp_path, "x", docs, "return x[0] if isinstance(x, list) else x") == []


@pytest.mark.parametrize(
    "body",
    [
        "assert x in KNOWN",
        "if not x.startswith('a') and x.lower() != 'b':\n    raise ValueError(x)",
        "return {'a': 1, 'b': 2}[x]",
        "x = x.lower()\nif x == 'a':\n    return 1\nif x == 'b':\n    return 2\nraise KeyError(x)",
        "match x:\n    case 'a' | 'b':\n        return 1\n    case _:\n        raise KeyError(x)",
    ],
)
def test_ways_to_refuse_a_choice(tmp_path, body):
    docs = "Args:\n    x: How to go about it:\n\n        - 'a': slowly\n        - '{}': fast"
    assert found(tmp_path, "x", docs.format("c"), body, "KNOWN = ('a', 'b')") == ["wrong-choice"]
    assert found(tmp_path, "x", docs.format("b"), body, "KNOWN = ('a', 'b')") == []


def test_a_misspelled_parameter_in_prose(tmp_path):
    docs, body = "The `colour` argument paints it.", "print(color)"
    assert found(tmp_path, "color", docs, body) == ["unknown-parameter"]


def test_a_section_without_a_blank_line_before_it_is_not_a_parameter(tmp_path):
    docs = "Args:\n    x (int): It.\nReturns:\n    list: It, in a list."
    assert found(tmp_path, "x", docs) == []


def test_no_fix_when_two_names_are_likely(tmp_path):
    text = source("size_x, size_y", ":param size: It.", "print(size_x, size_y)")
    (violation,) = violations_in(tmp_path, text, RULES)
    assert violation.contradiction.fix is None


@pytest.mark.parametrize(
    "piece", ["default ", "Default: (", "'a', ", "one of `", "1", "x ", "not "]
)
def test_a_huge_entry_costs_no_other_finding(tmp_path, piece):
    docs = f":param x: {piece * 10_000}\n:param y: It.\n\n{piece * 5_000}"
    assert "unknown-parameter" in found(tmp_path, "x=5, z=0", docs, "print(z)")


def test_the_default_of_a_key_is_not_the_parameters(tmp_path):
    docs = "Args:\n    x: Options, with these keys:\n        depth (int): Defaults to 7."
    assert found(tmp_path, "x=5", docs) == []


def test_a_default_after_a_continued_line_is_reported_on_its_own_line(tmp_path):
    docs = "Parameters\n----------\nx : {'a', 'b'}, \\\n        default='a'\n    It."
    (violation,) = violations_in(tmp_path, source("x='b'", docs), RULES)
    assert violation.doc_text == "default='a'"


def test_no_fix_for_an_entry_about_something_else(tmp_path):
    text = source("speed", ":param task: A Task object.", "print(speed)")
    (violation,) = violations_in(tmp_path, text, RULES)
    assert violation.contradiction.fix is None
