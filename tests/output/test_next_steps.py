"""Each step is taken as a user would take it, and must then do what it says."""

import json
import shlex
import subprocess
from textwrap import indent

import pytest

from suite_static.analyzer.results import Report
from suite_static.analyzer.rules import all_rules
from suite_static.output import render
from suite_static.output.next_steps import next_steps
from suite_static.output.order import findings_in_order
from suite_static.output.text import render_findings
from support.command import faulty, project
from support.model_server import ModelServer
from support.sample_reports import awkward_texts, function, repairable, report_of
from support.trees import FAULTY

__all__ = ["project"]

LIBRARY = "def deal(count):\n    return count\n"
CALL = "from cards import deal\n{0}deal(number=1)"
TREES = {
    "decorated.py": f"import functools\n\n@functools.cache\n{FAULTY}",
    "attribute.py": "class Deck:\n    #: See :func:`cards.gone`.\n    size = 1\n",
    "module.py": '#!/usr/bin/env python\n"""See :func:`cards.gone`."""\n',
    "help.py": (
        "import argparse\nparser = argparse.ArgumentParser()\n"
        "parser.add_argument(\n    '-n', default=2, help='how many (default: 3)')\n"
    ),
    "fence.md": f"# Cards\n\nFirst.\n\nDeal:\n\n```python\n\n{CALL.format(chr(10))}\n```\n",
    "tight.md": f"---\ntitle: Cards\n---\n\n# Cards\nDeal:\n```python\n{CALL.format('')}\n```\n",
    "list.md": f"# Cards\n\n- One.\n\n  ```python\n  {CALL.format('  ')}\n  ```\n",
    "admonition.md": f"# Cards\n\n!!! note\n\n    ```python\n    {CALL.format('    ')}\n    ```\n",
    "literal.rst": f"Cards\n=====\n\nFirst.\n\nDeal::\n\n    {CALL.format(chr(10) + '    ')}\n",
    "directive.rst": f"Cards\n=====\n\n.. code-block:: python\n\n   {CALL.format('   ')}\n",
    "note.rst": "Cards\n=====\n\n.. note::\n\n   One.\n\n   See\n   :func:`cards.gone`.\n",
    "auto.rst": "Cards\n=====\n\nFirst.\n\n.. autofunction:: cards.gone\n",
}


def steps_of(project, *words):
    report = Report.model_validate(project.scan(*words).json)
    return [
        (result, found, {step.kind: step for step in next_steps(result, found)})
        for result, found in findings_in_order(report)
    ]


def pasted(text, finding, steps):
    lines = text.splitlines(keepends=True)
    lines.insert(finding.ignore_comment.line - 1, steps["ignore"].text)
    return "".join(lines)


def test_a_pasted_comment_dismisses_its_finding_in_any_kind_of_text(project):
    samples = dict(TREES)
    for name, rule in all_rules().items():
        samples[f"{name.replace('-', '_')}.py"] = rule.should_fail[0]
    project.write({"cards.py": LIBRARY, **samples})
    firsts = {result.path: (found, steps) for result, found, steps in steps_of(project)}
    assert firsts.keys() >= TREES.keys()
    project.write({path: pasted(samples[path], *first) for path, first in firsts.items()})
    left = {found.fingerprint for _, found, _ in steps_of(project)}
    assert not left & {found.fingerprint for found, _ in firsts.values()}
    summary = project.scan("--show-unused-suppressions").summary
    assert (summary["unused_suppressions"], summary["errors"]) == ([], 0)
    assert summary["suppressed"] >= len(firsts)


def test_a_comment_in_a_page_leaves_the_next_fault_in_sight(project):
    page = TREES["fence.md"] + f"\nAgain:\n\n```python\n{CALL.format('')}\n```\n"
    project.write({"cards.py": LIBRARY, "guide.md": page})
    first, _ = steps_of(project)
    project.write({"guide.md": pasted(page, *first[1:])})
    assert len(steps_of(project)) == 1


@pytest.mark.parametrize(
    ("kind", "source", "line"),
    [
        ("code", f"%time 1\n{FAULTY}", 2),
        ("markdown", TREES["fence.md"], 1),
    ],
    ids=["magic", "markdown"],
)
def test_in_a_notebook_the_line_counts_in_the_cell(project, kind, source, line):
    def write(source):
        cells = [
            {"cell_type": "code", "source": "x = 1\ny = 2"},
            {"cell_type": kind, "source": source},
        ]
        project.write({"cards.py": LIBRARY, "tour.ipynb": json.dumps({"cells": cells})})

    write(source)
    [(_, found, steps)] = steps_of(project)
    assert steps["ignore"].label == f"to dismiss, put above cell 2, line {line}"
    write(pasted(source, found, steps))
    done = project.scan()
    assert (done.code, done.summary["suppressed"]) == (0, 1)


def test_no_comment_is_offered_where_none_would_be_obeyed(project):
    project.write({"cards.py": FAULTY})
    assert "ignore" not in steps_of(project, "--untrusted")[0][2]


def test_no_comment_is_offered_that_would_break_its_cell(project):
    cells = [{"cell_type": "code", "source": indent(FAULTY, "  ")}]
    project.write({"tour.ipynb": json.dumps({"cells": cells})})
    assert "ignore" not in steps_of(project)[0][2]


@pytest.mark.parametrize("name", ["cards.py", "-it's $(my) `deck`.py"])
def test_the_command_and_the_copied_diff_each_make_just_that_repair(project, name):
    project.write({name: faulty()})
    steps = next(steps for _, found, steps in steps_of(project) if found.rule == "wrong-default")
    repaired = faulty().replace("to 4", "to 3")
    project.run(*shlex.split(steps["command"].text)[1:])
    assert (project.root / name).read_text() == repaired
    project.write({name: faulty()})
    patch = steps["repair"].text
    subprocess.run(["git", "apply", "--unidiff-zero"], input=patch, text=True, check=True)
    assert (project.root / name).read_text() == repaired


def test_a_models_repair_is_applied_by_the_same_scan(project, monkeypatch):
    source = 'def size():\n    """Give three."""\n    return 2\n'
    claim = {"docstring_quote": "Give three.", "code_quote": "return 2", "category": "returns"}
    claim |= {"explanation": "It is two.", "wrong_side": "docs", "repair": "Give two."}
    project.write({"cards.py": source})
    with ModelServer({"reasoning": "r", "disagreements": [claim], "passed": False}) as server:
        monkeypatch.setenv("OPENAI_API_KEY", "test-key")
        model = "--model=openai/gpt-6-luna", "--base-url", server.url
        [(_, _, steps)] = steps_of(project, *model)
        project.scan(*model, *shlex.split(steps["command"].text))
    assert (project.root / "cards.py").read_text() == source.replace("three", "two")


def test_a_name_that_some_shell_would_obey_gets_no_command():
    for path in (*awkward_texts(), "a&b.py", "a;b *.py"):
        for step in next_steps(function(path=path), repairable()):
            if step.kind == "command":
                assert shlex.split(step.text)[2] == path
                assert step.text.isprintable() and not {*"&|<>^"} & {*step.text}


@pytest.mark.parametrize("format", ["text", "github", "sarif", "junit", "html"])
def test_each_format_gives_the_same_steps(format):
    text = render(report_of(function(findings=[repairable(test="assert deal()")])), format)
    for words in (
        "+ count: How many. Defaults to 7.",
        "apply it: suite-static scan src/cards.py --fix-only 0123abcd",
        "| assert deal()",
        "to dismiss, put above line 40: # suite-static: ignore[wrong-default]",
    ):
        assert words in text


def test_an_agent_is_shown_the_repair_and_no_way_to_dismiss():
    text = render_findings(function(findings=[repairable()]))
    assert ("Defaults to 7" in text, "ignore[" in text) == (True, False)
