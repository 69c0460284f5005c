"""The help of options and fields, and the schemas of tools."""

import pytest

from support.projects import violations_in

RULES = ["unknown-parameter", "wrong-default", "wrong-type", "wrong-choice"]
IMPORTS = """\
import click, typer
from typing import Annotated, Literal
from fastapi import Query
from pydantic import Field
PORT = 9000
"""


def found(root, source):
    return [violation.rule for violation in violations_in(root, f"{IMPORTS}{source}\n", RULES)]


@pytest.mark.parametrize(
    "source",
    [
        'parser.add_argument("-p", default=PORT, help="Port [default: {}]")',
        'parser.add_option("-p", default=9000, help=_("Port. Defaults to {}."))',
        '@click.option("--port", default=9000, help="Port (default {}).")\ndef f(port): pass',
        'def f(port: int = typer.Option(9000, "--port", help="Defaults to {}.")): pass',
        'def f(port: Annotated[int, typer.Option(help="Defaults to {}.")] = 9000): pass',
        'def f(port: int = Query(9000, description="Defaults to {}.")): pass',
        'class A:\n    port: int = field(default=9000, metadata={{"help": "Default: {}"}})',
        'class A:\n    port: int = Field(default=9000, description="Default: {}")',
        'class A:\n    port: Annotated[int, Field(description="Default: {}")] = 9000',
    ],
)
def test_a_stated_default_is_compared(tmp_path, source):
    assert found(tmp_path, source.format(8000)) == ["wrong-default"]
    assert found(tmp_path, source.format(9000)) == []


@pytest.mark.parametrize(
    "source",
    [
        'p.add_argument("-p", default=1, help="Port (default: %(default)s)")',
        'p.add_argument("-p", default=1, help=f"Port (default: {PORT})")',
        """p.add_argument("-p", default="a", help="Default: '{}'".format(A))""",
        """p.add_argument("-p", default="a", help="Default: '%(default)s'")""",
        'p.add_argument("-p", help="Port (default: 80)")',
        'p.add_argument("--host", default="", help="Defaults to \'*\'")',
        'p.add_argument("--no-cache", action="store_true", default=False, help="Default: true")',
        'p.add_argument("--port", default=1, help="Default: 2")\np.set_defaults(port=2)',
        'p.add_argument("--to", choices=["a", "b"], help="Affects build, test and run.")',
        'p.add_argument("--to", type=expand, choices=["a", "b"], help="One of a, b or all.")',
        'class A:\n    ports: list = Field(default_factory=make, description="Default: 80")',
    ],
)
def test_help_that_may_be_right_is_left_alone(tmp_path, source):
    assert found(tmp_path, source) == []


@pytest.mark.parametrize(
    "source",
    [
        'p.add_argument("--to", choices=["json", "yaml"], help="Format (json|yaml|{})")',
        'p.add_argument("--to", choices=("json", "yaml"), help="One of \'json\', \'{}\'.")',
        'class A:\n    to: Literal["json", "yaml"] = Field(description="Either json or {}.")',
    ],
)
def test_an_offered_choice_is_compared(tmp_path, source):
    assert found(tmp_path, source.format("toml")) == ["wrong-choice"]
    assert found(tmp_path, source.format("yaml")) == []


def test_the_finding_has_the_line_of_the_words_among_joined_strings(tmp_path):
    source = """p.add_argument(
        "-p",
        default=1,
        help="The port on which "
        "to listen, 2 "
        "by choice. Default: 2",
    )\n"""
    [violation] = violations_in(tmp_path, source, RULES)
    assert (violation.contradiction.doc_line, violation.contradiction.code_line) == (6, 3)


TOOL = """
def book(party: int = 2, area: Literal["in", "out"] = "in"): pass
TOOL = {"type": "function", "function": {"name": "book", "parameters": {"properties": {%s}}}}
"""


@pytest.mark.parametrize(
    ("properties", "rules"),
    [
        ('"party": {"type": "integer", "default": 2}, "area": {"enum": ["in"]}', []),
        ('"guests": {}', ["unknown-parameter"]),
        ('"party": {"type": "string"}', ["wrong-type"]),
        ('"party": {"default": 4}', ["wrong-default"]),
        ('"party": {"description": "Defaults to 4."}', ["wrong-default"]),
        ('"area": {"enum": ["in", "roof"]}', ["wrong-choice"]),
    ],
)
def test_a_schema_is_compared_with_its_function(tmp_path, properties, rules):
    assert found(tmp_path, TOOL % properties) == rules


@pytest.mark.parametrize("adapter", ["book(*given.values())", "party = given.pop('guests')"])
def test_a_schema_whose_arguments_are_translated_is_left_alone(tmp_path, adapter):
    assert found(tmp_path, TOOL % '"guests": {}' + f"def run(given):\n    {adapter}") == []
