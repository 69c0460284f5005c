"""What commit a3d457e wrote or read keeps its meaning. Never write these fixtures again."""

import json
import shutil
from pathlib import Path

import pytest

from suite_static import merge, render, scan
from suite_static.workflow.baseline import read_baseline
from support.model_server import ModelServer

RELEASED = Path(__file__).parents[2] / "fixtures" / "released"
KNOWN = read_baseline(RELEASED / "examples" / "baseline.json")


def example_of(rule, path):
    """Each file is one of a rule's documented examples, and is named after that rule."""
    return Path(path).stem.rpartition("_")[0] == rule.replace("-", "_")


def holds(new, old):
    """Tell whether JSON has all of an older document, since objects may only gain keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    # A copy, because a baseline names files from the top of the repository that they are in.
    folder = shutil.copytree(RELEASED / "examples", tmp_path_factory.mktemp("released") / "copy")
    return scan(folder, baseline=folder / "baseline.json")


@pytest.mark.parametrize("rule", sorted({entry.rule for entry in KNOWN}))
def test_a_baseline_still_meets_and_hides_each_rules_examples(examples, rule):
    assert any(example_of(rule, entry.path) for entry in KNOWN)
    shown = [
        (Path(function.path).name, finding.message)
        for function in examples.failed
        for finding in function.findings
        if finding.rule == rule and example_of(rule, function.path)
    ]
    unmet = [
        (entry.path, entry.message)
        for entry in examples.summary.baseline_fixed
        if entry.rule == rule and example_of(rule, entry.path)
    ]
    assert (shown, unmet) == ([], [])


def test_a_baseline_still_hides_a_models_findings(project):
    shutil.copytree(RELEASED / "judged", project.root, dirs_exist_ok=True)
    quotes = {"docstring_quote": "Add the tax", "code_quote": "price * 0.8"}
    fault = quotes | {"category": "behavior", "explanation": "It is a discount."}
    with ModelServer({"reasoning": "r", "disagreements": [fault], "passed": False}) as server:
        model = ("--model", "ollama/m", "--base-url", server.url)
        done = project.scan(*model, "--baseline", "baseline.json")
    assert (done.code, done.summary["baselined"], done.summary["baseline_fixed"]) == (0, 9, [])


def test_settings_choose_what_they_chose(project):
    shutil.copytree(RELEASED / "settings", project.root, dirs_exist_ok=True)

    def choices(report):
        findings = [
            (function["path"], [(f["rule"], f["fingerprint"]) for f in function["findings"]])
            for function in report["functions"]
        ]
        hidden = ("excluded_files", "hidden_by_settings", "suppressed")
        return findings, [report["summary"][key] for key in hidden]

    assert choices(project.scan().json) == choices(json.loads(Path("report.json").read_bytes()))


@pytest.mark.parametrize("folder", ["examples", "judged", "settings"])
def test_a_report_opens_whole_and_converts(folder):
    path = RELEASED / folder / "report.json"
    report = merge(path)
    assert holds(json.loads(render(report, "json")), json.loads(path.read_bytes()))
    for format in ("text", "sarif", "github", "junit", "html"):
        assert report.failed[0].qualname in render(report, format)


def test_shards_still_merge():
    folder = RELEASED / "examples"
    assert merge(*folder.glob("shard-*.json")) == merge(folder / "report.json")
