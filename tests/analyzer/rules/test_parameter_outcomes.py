"""What is a finding about a parameter, what is a suspicion, and what is neither."""

from textwrap import dedent, indent

import pytest

from suite_static.analyzer.repeats import repeats_among
from support.projects import violations_in

RULES = [
    *("unknown-parameter", "ignored-parameter", "wrong-default", "wrong-type", "wrong-choice"),
    *("wrong-key", "wrong-callback", "unknown-attribute"),
]
FINDING, SUSPICION = "finding", "suspicion"


def outcomes(root, source):
    violations = violations_in(root, dedent(source), RULES)
    repeats = repeats_among(violations)
    return [(v.rule, v.contradiction.outcome) for v in violations if v not in repeats]


def function(signature, docs, body="print(locals())"):
    return f"def act({signature}):\n" + indent(f'"""Do it.\n\n{docs}\n"""\n{body}\n', "    ")


@pytest.mark.parametrize(
    ("signature", "text", "outcome"),
    [
        ("x=3", "Defaults to 2.", FINDING),
        ("x=3", "Either 2 (default) or 3.", FINDING),
        ("x=3", "Defaults to 2 on Windows.", SUSPICION),
        ("x=3", "If omitted, 2 is used.", SUSPICION),
        ("x='dialog.open'", "Defaults to 'Open File'.", SUSPICION),
        ("x='pdf'", "Defaults to EPS.", SUSPICION),
        ("x=False", "True by default (if there is room).", SUSPICION),
        ("x", "Defaults to 2.", SUSPICION),
        ("x='all'", "Default's to the kiln's own.", None),
        ("x", "Defaults to the last one.", None),
        ("x=3", "Defaults to 2 for masks, and 3 otherwise.", None),
    ],
)
def test_a_default(tmp_path, signature, text, outcome):
    found = outcomes(tmp_path, function(signature, f":param x: {text}"))
    assert found == [("wrong-default", outcome)] * bool(outcome)


@pytest.mark.parametrize(
    ("signature", "documented", "body", "outcome"),
    [
        ("x: int", "str", "print(x)", FINDING),
        ("x: str", "a list of names", "print(x)", None),
        ("x='left'", "int", "print(x)", SUSPICION),
        ("x", "list", "print(x.items())", SUSPICION),
        ("x", "float", "print([item for item in x])", SUSPICION),
        ("x", "str", "print(range(x))", SUSPICION),
        ("x", "number", "print(range(x))", None),
        ("x", "str", "x()", SUSPICION),
        ("x=None", "int", "if x is not None:\n    print(x.size)", SUSPICION),
        ("x", "int", "print(x == 'fill' or x == 'draw')", SUSPICION),
        ("x", "int", "print(x in ('all', 'All'))", None),
        ("x", "int", "try:\n    x.load()\nexcept StoreError:\n    pass", SUSPICION),
        ("x", "list or dict", "print(x.items())", SUSPICION),
        ("x, many", "list or dict", "print(x.items() if many else x)", None),
        ("x", "list", "x = dict(x)\nprint(x.items())", None),
        ("x", "list", "print(x.items() if hasattr(x, 'items') else x)", None),
        ("x", "int", "try:\n    print(len(x))\nexcept TypeError:\n    pass", None),
    ],
)
def test_a_type(tmp_path, signature, documented, body, outcome):
    found = outcomes(tmp_path, function(signature, f"Args:\n    x ({documented}): It.", body))
    assert found == [("wrong-type", outcome)] * bool(outcome)


@pytest.mark.parametrize(
    ("entry", "body", "after", "outcome"),
    [
        ("x (list): It.", "show(x)", "def show(rows): print(rows.items())", SUSPICION),
        ("x (list): It.", "show(x)", "def show(rows): print(rows.pop())", None),
        ("x (list): It.", "show(x)", "def show(r): isinstance(r, dict) and r.items()", None),
        ("x: A list of rows.", "print(x.items())", "", SUSPICION),
        ("x: A list of rows.", "print(x.shape)", "", None),
        ("x (str): It.", "print(x)", "def main(): act(b'a')", SUSPICION),
        ("x (str): It.", "print(x)", "def main(): act(b'a'), act('a')", None),
        ("x (list): It.", "print(x)", "def main(): act('')", None),
    ],
)
def test_a_type_against_other_code(tmp_path, entry, body, after, outcome):
    source = function("x", f"Args:\n    {entry}", body) + after
    assert outcomes(tmp_path, source) == [("wrong-type", outcome)] * bool(outcome)


@pytest.mark.parametrize(("more", "outcome"), [("pass", SUSPICION), ("self.rows = {}", None)])
def test_a_type_against_what_methods_do_with_it(tmp_path, more, outcome):
    source = f'''
class Table:
    def __init__(self, rows):
        """:param list rows: The rows."""
        self.rows = rows

    def show(self):
        print(self.rows.items())
        {more}
'''
    assert outcomes(tmp_path, source) == [("wrong-type", outcome)] * bool(outcome)


def test_a_message_has_the_docstrings_own_words_for_a_type(tmp_path):
    source = function("x: int", ":param x: It.\n:type x: list of strings, optional")
    (violation,) = violations_in(tmp_path, source, RULES)
    assert "as list of strings, but" in violation.contradiction.message


@pytest.mark.parametrize(
    ("signature", "docs", "outcome"),
    [
        ("size", "Keyword Args (optional):\n    depth: It.", FINDING),
        ("size", "Parameters (advanced)\n---------------------\ndepth : int\n    It.", FINDING),
        ("size", "Args (for the callback):\n    depth: It.\n    width: It.", None),
        ("file_path", "@param file_name is where to write", FINDING),
        ("max_size", ":param int max-size: It.", SUSPICION),
        ("color, **rest", ":param colour: It.", SUSPICION),
        ("path", "Reads what is at `file_path`.", SUSPICION),
        ("path", "Reads `path`, which is also known as `file_path`.", None),
        ("path", "Reads it, and sets `last_error`.", None),
    ],
)
def test_a_name(tmp_path, signature, docs, outcome):
    body = "send(locals(), **rest)" if "**" in signature else "print(locals())"
    found = outcomes(tmp_path, function(signature, docs, body))
    assert found == [("unknown-parameter", outcome)] * bool(outcome)


@pytest.mark.parametrize(
    "constructor", ["", "def __init__(self): ...", "def __init__(self, strict): print(strict)"]
)
@pytest.mark.parametrize(("name", "count"), [("row", 0), ("cell", 1)])
def test_a_class_may_describe_its_abstract_method(tmp_path, constructor, name, count):
    source = f'''
        class Made:
            def __init__(self): ...
        class Filter(Made):
            """:param {name}: What to judge."""
            {constructor}
            def keep(self, row):
                raise NotImplementedError
    '''
    assert outcomes(tmp_path, source) == [("unknown-parameter", FINDING)] * count


@pytest.mark.parametrize(
    "docs",
    [
        ':param x: With the keys "left" and "right".',
        "Args:\n    x: Its keys are:\n\n        - left (int): One.\n        - right (int): Two.",
    ],
)
@pytest.mark.parametrize(
    ("body", "count"),
    [
        ("print(x['left'], x['top'])", 1),
        ("print(x['left'], x['right'], x['top'])", 0),
        ("print(x['left'], x.get('top'))", 0),
        ("x['top'] = 1\nprint(x['left'], x['top'])", 0),
    ],
)
def test_the_keys_of_an_argument(tmp_path, docs, body, count):
    assert outcomes(tmp_path, function("x", docs, body)) == [("wrong-key", SUSPICION)] * count


@pytest.mark.parametrize(
    ("entry", "outcome"),
    [
        ("on (Callable[[str, int], None]): It.", FINDING),
        ("on: A function that takes two arguments.", SUSPICION),
        ("on: Has the signature ``f(row, place)``.", SUSPICION),
        ("on: Has the signature ``f(row, place=0)``.", None),
        ("on: Takes one argument, or else takes two arguments.", None),
        ("on (Callable[[dict[str, int]], None]): It.", None),
    ],
)
@pytest.mark.parametrize("body", ["on(1)", "relay(on)", "self.kept = on"])
def test_the_arguments_of_a_callback(tmp_path, entry, outcome, body):
    source = f'''
        def relay(call):
            call(1)
        class Bell:
            def __init__(self, on):
                """Args:
                    {entry}
                """
                {body}
            def ring(self):
                self.kept(1)
    '''
    assert outcomes(tmp_path, source) == [("wrong-callback", outcome)] * bool(outcome)


@pytest.mark.parametrize(
    ("arguments", "outcome"),
    [
        ('default="5", type=int, help="Default: 3"', FINDING),
        ('default="2m", type=seconds, help="Default: 120"', None),
        ('default="2m", type=seconds, help="Default: \'5m\'"', FINDING),
        ('action="store_true", help="Default: True"', SUSPICION),
        ('action="store_true", help="Default: False"', None),
        ('action="store_false", help="Default: False"', None),
        ('is_flag=True, help="Default: True"', SUSPICION),
    ],
)
def test_the_default_of_an_option(tmp_path, arguments, outcome):
    found = outcomes(tmp_path, f'parser.add_argument("--wait", {arguments})\n')
    assert found == [("wrong-default", outcome)] * bool(outcome)


@pytest.mark.parametrize(("given", "count"), [("", 1), ("..., ", 1), ("default_factory=f, ", 0)])
def test_a_required_field_has_no_default(tmp_path, given, count):
    source = f"""
        from pydantic import Field
        class Till:
            drawers: int = Field({given}description="Defaults to 4.")
    """
    assert outcomes(tmp_path, source) == [("wrong-default", SUSPICION)] * count


@pytest.mark.parametrize(
    ("code", "rule"),
    [
        ("MOST = 3", "unknown-attribute"),
        ("LIMIT = 'high'", "wrong-type"),
        ("LIMIT = 3", None),
        ("globals().update(read())", None),
        ("class Till:\n    LIMIT = 3", None),
    ],
)
def test_the_attributes_of_a_module(tmp_path, code, rule):
    source = f'"""Limits.\n\nAttributes:\n    LIMIT (int): The most.\n"""\n{code}\n'
    assert outcomes(tmp_path, source) == [(rule, FINDING)] * bool(rule)


@pytest.mark.parametrize("base", ['namedtuple("P", "x, y")', 'namedtuple("P", ["x", "y"])', "_P"])
@pytest.mark.parametrize(
    ("field", "rule"),
    [(":ivar z:", "unknown-attribute"), (":param z:", "unknown-parameter"), (":ivar y:", None)],
)
def test_the_fields_of_a_namedtuple_base(tmp_path, base, field, rule):
    source = f'''
        from collections import namedtuple
        _P = namedtuple("_P", "x y")
        class P({base}):
            """{field} It."""
    '''
    assert outcomes(tmp_path, source) == [(rule, FINDING)] * bool(rule)


CHANGED_DEFAULT = function("x='c'", "Parameters\n----------\nx : int\n    Defaults to 2.")


def test_two_mistakes_about_one_parameter_stay_two(tmp_path):
    found = outcomes(tmp_path, function("y, x=3", ":param x: Defaults to 2.", "print(y)"))
    assert found == [("ignored-parameter", FINDING), ("wrong-default", FINDING)]


def test_one_mistake_is_one_finding(tmp_path):
    assert len(violations_in(tmp_path, CHANGED_DEFAULT, RULES)) == 2
    assert outcomes(tmp_path, CHANGED_DEFAULT) == [("wrong-default", FINDING)]


def test_a_keyword_is_short_for_the_parameter_that_has_it(tmp_path):
    source = function("rows, in_place=False", "@param in: Whether the rows are changed.")
    [violation] = violations_in(tmp_path, source, RULES)
    assert violation.contradiction.message.endswith("did you mean `in_place`?")


@pytest.mark.parametrize(
    ("signature", "more", "outcome"),
    [("", "", None), ("widths", "", FINDING), ("ink", ":param ink: Which.", FINDING)],
)
def test_entries_may_be_those_of_a_returned_function(tmp_path, signature, more, outcome):
    source = function(signature, f":param width: How wide.\n{more}", "return find(locals())")
    source = source.replace("Do it.", "Return a function that draws a line.")
    assert outcomes(tmp_path, source) == [("unknown-parameter", outcome)] * bool(outcome)


@pytest.mark.parametrize(
    ("annotation", "text", "outcome"),
    [
        ("Pots", "List of pots to fire.", None),
        ("Pot", "List of pots to fire.", SUSPICION),
        ("Callable[[], Pot]", "Generator for a pot.", None),
        ("Callable[[], Pot]", "Generator of pots.", SUSPICION),
    ],
)
def test_plain_english_is_no_type(tmp_path, annotation, text, outcome):
    classes = "from collections.abc import Callable\nclass Pot: ...\nclass Pots: ...\n"
    found = outcomes(tmp_path, classes + function(f"x: {annotation}", f":param x: {text}"))
    assert found == [("wrong-type", outcome)] * bool(outcome)
