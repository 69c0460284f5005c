"""The two places where the rules are explained: docs/rules.md and `suite-static rules`."""

import runpy
from pathlib import Path

import pytest

from suite_static.analyzer.model_rules import MODEL_RULES
from suite_static.analyzer.rules import all_rules
from suite_static.cli.parser import build_parser
from suite_static.errors import UsageError

DOCS = Path(__file__).parents[3] / "docs"


def printed(capsys, *words):
    arguments = build_parser(["rules"]).parse_args(["rules", *words])
    assert arguments.run(arguments) == 0
    return capsys.readouterr().out


def test_the_page_is_current():
    page = runpy.run_path(str(DOCS / "generate_rules.py"))["page"]()
    stored = (DOCS / "rules.md").read_text(encoding="utf-8")
    assert stored == page, "run `python docs/generate_rules.py`"


def test_every_rule_is_listed_and_can_be_explained(capsys):
    listing = printed(capsys).split()
    for name in (*all_rules(), *MODEL_RULES):
        assert name in listing
        assert printed(capsys, name).startswith(f"{name}: ")


def test_an_explanation_shows_the_examples(capsys):
    assert '"""Multiplies x by y."""' in printed(capsys, "broken-promise")


def test_an_unknown_rule_gets_the_nearest_spelling(capsys):
    with pytest.raises(UsageError, match="Did you mean broken-example"):
        printed(capsys, "broken-exmaple")
