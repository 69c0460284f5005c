import subprocess
import sys

import pytest

from suite_static.analyzer.results import BaselineEntry, Shard, Spending, UnusedSuppression
from suite_static.output import render
from support.sample_reports import finding, function, report_of, varied_report

EXPECTED = """\
src/cards.py:40: Deck.deal
  wrong-default: `count` defaults to 7, not 5.
    docstring 44 | count: How many. Defaults to 5.
    code      40 | def deal(self, count=7):
    wrong side: unclear

src/cards.py:58: Deck.take
  model-raises (model): It raises `KeyError`.
    docstring 62 | ValueError: If there is no such card.
    code       9 | raise KeyError(name)
    in src/piles.py:9
    via Deck.take -> piles.find -> piles.lookup
    wrong side: unclear
  votes: 2 fail, 1 pass

error: key rejected
  src/game.py:9: score

uncertain: votes split
  src/game.py:3: play

src/old.py:3: not checked: syntax error

Checked 6 documented functions in 2 files: 2 failed (2 findings), 1 passed, 1 uncertain, \
1 got no verdict.
1 file could not be checked.
1 function had static checks only and no model's verdict.
Spent on openai/small: 5 requests, 4,000 tokens in and 300 out, $0.0123.
"""


def test_whole_report():
    assert render(varied_report()) == EXPECTED


@pytest.mark.parametrize("format", ["text", "github", "sarif"])
def test_a_likely_bug_in_the_code_comes_first(format):
    report = varied_report()
    stale, bug = report.failed
    blamed = bug.findings[0].model_copy(update={"wrong_side": "code"})
    functions = [stale, bug.model_copy(update={"findings": [blamed]})]
    text = render(report.model_copy(update={"functions": functions}), format)
    assert text.index("wrong side: code") < text.index("wrong side: unclear")


def test_a_scan_without_a_model_says_how_to_name_one():
    assert render(report_of(function("unjudged"))) == (
        "Checked 1 documented function in 1 file: no findings.\n"
        "1 function had static checks only and no model's verdict. "
        "Your coding agent can judge with no key (suite-static setup AGENT), "
        "or name a model (--model PROVIDER/NAME).\n"
    )


def test_what_an_agent_has_not_judged_is_an_open_question():
    text = render(report_of(function("unjudged"), model="agent", spending=Spending()))
    assert text.endswith(
        "Open questions on 1 function. For the next ones: suite-static questions\n"
    )


def test_a_shared_reason_is_given_once():
    functions = [function("error", line=n, reason="key rejected") for n in range(1, 301)]
    text = render(report_of(*functions))
    assert text.count("key rejected") == 1
    assert "and 290 more" in text
    assert "300 got no verdict" in text


def test_suggestions_are_shown_on_request():
    assert "Deck.cut: worth a unit test\n  - An empty deck." in render(
        varied_report(), suggestions=True
    )


def test_warnings_and_split_votes_of_passing_functions_are_shown():
    passed = function("pass", warnings=["The prompt was cut."], votes={"pass": 2, "fail": 1})
    text = render(report_of(passed))
    assert "warning: The prompt was cut." in text
    assert "Deck.deal (votes: 2 pass, 1 fail)" in text


def test_a_verdict_without_lines_says_so():
    bare = finding(source="model", verified=False, doc_line=None, code_line=None)
    text = render(report_of(function(findings=[bare], selected_by="cards.cut changed")))
    assert "(model, no lines quoted)" in text
    assert "checked because: cards.cut changed" in text
    assert " | " not in text


def test_the_summary_tells_what_was_hidden_fixed_and_saved():
    gone = BaselineEntry(path="a.py", qualname="f", rule="r", fingerprint="1", message="m")
    report = report_of(
        function(findings=[finding(fix="safe"), finding(fix="unsafe")]),
        shard=Shard(index=2, count=3, scan="x"),
        baselined=4,
        suppressed=1,
        hidden_by_settings=2,
        excluded_files=3,
        fixed=6,
        baseline_fixed=[gone],
        unused_suppressions=[UnusedSuppression(path="a.py", line=2, rule="r", reason="no finding")],
        spending=Spending(reused=7, saved_usd=1.5),
    )
    text = render(report)
    for phrase in (
        "Shard 2/3.",
        "4 findings in the baseline; 1 finding suppressed by comments; 2 findings turned off",
        "3 files excluded",
        "6 findings fixed; 1 finding can be fixed with --fix; 1 finding can be fixed with --fix --",
        "Fixed since the baseline (--write-baseline drops them):\n  a.py: f: r",
        "a.py:2: unused suppression of r: no finding",
        "Reused 7 stored verdicts, which saved $1.50.",
    ):
        assert phrase in text


def test_a_huge_line_is_shortened():
    assert len(render(report_of(function(findings=[finding(code_text="x" * 10**6)])))) < 1000


def test_text_loads_no_heavy_library():
    script = (
        "import sys; from suite_static.output import render;"
        "from suite_static.analyzer.results import Report; render(Report());"
        "print({'jinja2', 'rich', 'libcst', 'jedi', 'openai', 'anthropic'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
