import json
from xml.etree import ElementTree

import pytest

from suite_static.analyzer.doubts.general import LOOSE_PROSE
from suite_static.output import FORMATS, render
from suite_static.output.text import render_findings
from support.command import project
from support.sample_reports import finding, function, report_of, suspicion

__all__ = ["project"]

DOUBTED = function("unjudged", qualname="sort", line=3, suspicions=[suspicion()])
REPORT = report_of(DOUBTED, function())


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_gives_the_doubt(format):
    assert "this is loose prose" in render(REPORT, format)


def test_text_lists_them_after_the_findings_and_counts_them():
    text = render(report_of(DOUBTED, function(suspicions=[suspicion()]), function(line=90)))
    assert text.rindex("wrong-default: ") < text.index("broken-promise (suspected): ")
    assert "2 failed (2 findings)" in text
    assert "2 suspicions: not proved, and no failure unless --fail-on suspected." in text


def test_they_fail_nothing():
    results = json.loads(render(REPORT, "sarif"))["runs"][0]["results"]
    assert [result["level"] for result in results] == ["error", "note"]
    commands = render(REPORT, "github").splitlines()[:2]
    assert [command.split()[0] for command in commands] == ["::error", "::notice"]
    assert ElementTree.fromstring(render(REPORT, "junit")).get("failures") == "1"
    assert render(REPORT, "concise").splitlines()[1] == (
        "src/cards.py:44:1: broken-promise [suspected] It may sort in place. "
        "[not proved: this is loose prose]"
    )


def test_one_that_is_made_to_fail_still_gives_its_doubt(project):
    project.write({"rows.py": LOOSE_PROSE.example})
    text = project.run("scan", "--fail-on=suspected", "--format=github").out
    assert text.startswith("::error") and f"not proved: {LOOSE_PROSE.words}" in text


def test_one_result_is_rendered_as_in_the_report():
    assert render(REPORT).startswith(f"{render_findings(function())}\n{render_findings(DOUBTED)}")
    assert render_findings(DOUBTED, suspicions=False) == ""


@pytest.mark.parametrize("format", ["text", "concise", "github", "sarif", "html"])
def test_the_most_useful_come_first(format):
    ranked = [
        ("Deck.__init__", finding(wrong_side="code")),
        ("deal", finding()),
        ("deal", finding(rule="copied-docstring")),
        ("_Pile.take", finding(wrong_side="code")),
        ("deal", suspicion(wrong_side="code")),
    ]
    results = []
    for rank, (name, found) in reversed(list(enumerate(ranked))):
        listed = [found.model_copy(update={"message": f"rank {rank}"})]
        fields = {"status": "unjudged", "suspicions": listed} if rank == 4 else {"findings": listed}
        results.append(function(qualname=name, line=10 - rank, **fields))
    text = render(report_of(*results), format)
    places = [text.rindex(f"rank {rank}") for rank in range(len(ranked))]
    assert places == sorted(places)
