import json
from pathlib import Path

import pytest

from suite_static.errors import UsageError
from suite_static.workflow.baseline import (
    Baseline,
    KnownFinding,
    read_baseline,
    words,
    write_baseline,
)
from support.command import clean, faulty
from support.model_server import ModelServer

ENTRY = KnownFinding("café.py", "deal", "wrong-default", "seed", "f1", "a message")


def from_model(quote, code="", rule="model-returns"):
    return KnownFinding("a.py", "deal", rule, words(quote), "f1", "a message", words(code))


def test_only_what_is_new_fails_and_fixed_entries_are_named(project, monkeypatch):
    project.write({"pkg/a.py": faulty("a") + faulty("mended"), "gone.py": faulty("gone")})
    before = project.scan().functions["a"]["findings"]
    done = project.scan("--write-baseline", "known.json")
    assert (done.code, done.summary["baselined"]) == (0, 6)

    moved = faulty("a").replace("(count, seed=3)", "(\n    count,\n    seed = 3,\n)")
    mended = faulty("mended").replace("cuont", "count")
    project.write({"pkg/a.py": "import os\n\n" + faulty("new") + mended + moved})
    Path("gone.py").unlink()
    done = project.scan("--baseline", "known.json")
    assert (done.code, list(done.rules), done.summary["baselined"]) == (1, ["new"], 3)
    fixed = [(each["qualname"], each["rule"]) for each in done.summary["baseline_fixed"]]
    assert fixed == [
        ("gone", "unknown-parameter"),
        ("gone", "wrong-default"),
        ("mended", "unknown-parameter"),
    ]

    monkeypatch.chdir("pkg")
    done = project.scan("--baseline", "../known.json", "--only", "a", path="a.py")
    assert (done.code, done.summary["baselined"], done.summary["baseline_fixed"]) == (0, 2, [])
    after = project.scan(path="a.py").functions["a"]["findings"]
    assert [each["fingerprint"] for each in after] == [each["fingerprint"] for each in before]


def test_writing_keeps_the_entries_that_the_scan_did_not_look_for(project):
    project.write({"a.py": faulty("a"), "b.py": faulty("b")})
    project.scan("--write-baseline", "known.json")
    project.write({"a.py": ""})
    project.scan("--write-baseline", "known.json", path="a.py")
    assert {each.qualname for each in read_baseline(Path("known.json"))} == {"b"}


def test_a_model_may_reword_and_recategorise_but_a_new_fault_fails(project):
    source = (
        'def f(a):\n    """Return the sum.\n\n    Never log.\n    """\n    log(a)\n    return a\n'
    )
    project.write({"a.py": source})

    def scan(quote, code, category, *words):
        claim = {"docstring_quote": quote, "code_quote": code, "category": category}
        parsed = [claim | {"explanation": f"It is about {category}."}]
        with ModelServer({"reasoning": "r", "disagreements": parsed, "passed": False}) as server:
            return project.scan("--model", "ollama/m", "--base-url", server.url, *words)

    assert scan("the sum", "return a", "returns", "--write-baseline", "known.json").code == 0
    again = scan("Return the sum.", "def f(a)", "behavior", "--baseline", "known.json")
    assert (again.functions["f"]["status"], again.summary["baselined"]) == ("pass", 1)
    other = scan("Never log.", "log(a)", "behavior", "--baseline", "known.json")
    assert other.rules == {"f": ["model-behavior"]}
    assert project.scan("--baseline", "known.json").summary["baseline_fixed"] == []


@pytest.mark.parametrize(
    ("known", "found", "is_covered"),
    [
        (from_model("Return the sum of all the"), from_model("of all the cards held."), True),
        (from_model("Return the sum."), from_model("", rule="model-verdict"), True),
        (from_model("Add them.", "x - 'a'"), from_model("The sum.", 'x-"a"'), True),
        (from_model("x: The x value.", "f(x)"), from_model("y: The y value.", "g(y)"), False),
        (from_model("seed"), KnownFinding("a.py", "deal", "wrong-default", "seed", "", ""), False),
    ],
)
def test_which_model_findings_are_the_same(known, found, is_covered):
    assert Baseline([known]).covers(found) is is_covered


def test_an_entry_covers_one_static_finding():
    baseline = Baseline([ENTRY])
    assert [baseline.covers(ENTRY), baseline.covers(ENTRY)] == [True, False]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_the_file_is_sorted_and_survives_editors(tmp_path, encoding, newline):
    path = tmp_path / "known.json"
    write_baseline(path, [ENTRY, from_model("a")])
    path.write_bytes(path.read_text("utf-8").replace("\n", newline).encode(encoding))
    assert read_baseline(path) == [from_model("a"), ENTRY]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ({"version": 2}, "version 2"),
        ({"version": True}, "version True"),
        ({"format": None}, "not a baseline"),
        ({"findings": [{"path": 1}]}, r"damaged.*findings\[0\]"),
        ("<<<<<<< HEAD", "not valid JSON.*line 1"),
        ("", "not valid JSON"),
        (None, "--write-baseline"),
    ],
)
def test_a_bad_file_is_refused(tmp_path, content, message):
    path = tmp_path / "known.json"
    if isinstance(content, dict):
        content = json.dumps({"format": "suite-static baseline", "version": 1} | content)
    if content is not None:
        path.write_text(content)
    with pytest.raises(UsageError, match=message):
        read_baseline(path)


@pytest.mark.parametrize(
    "content",
    ['{"format": "suite-static baseline", "version": 2}', "<<<<<<< HEAD\n{}", '{"schema": 1}'],
)
def test_a_file_that_cannot_be_read_is_not_replaced_and_nothing_is_paid_for(project, content):
    project.write({"a.py": faulty(), "b.py": clean("f"), "known.json": content})
    with ModelServer() as server:
        model = ("--model", "ollama/m", "--base-url", server.url)
        done = project.scan("--write-baseline", "known.json", *model)
    assert (done.code, server.requests, "known.json" in done.err) == (2, [], True)
    assert (project.root / "known.json").read_text() == content


def test_an_empty_file_is_replaced(project):
    project.write({"a.py": faulty(), "known.json": ""})
    assert project.scan("--write-baseline", "known.json").code == 0
    assert len(read_baseline(project.root / "known.json")) == 2


def test_each_projects_setting_names_its_baseline(project):
    table = '[tool.suite-static]\nbaseline = "known.json"\n'
    project.commit({f"{at}/pyproject.toml": table for at in "ab"} | {"a/m.py": faulty("a")})
    assert "--write-baseline" in project.scan().err
    project.write({"b/m.py": faulty("b")})
    for at in "ab":
        assert project.scan("--write-baseline", f"{at}/known.json", path=at).code == 0
    assert (project.scan().code, project.scan().summary["baselined"]) == (0, 4)
    assert list(project.scan("--baseline", "a/known.json").rules) == ["b"]
    assert list(project.scan("--untrusted").rules) == ["a", "b"]
    assert project.scan("--output", "a/known.json").code == 2


@pytest.mark.parametrize("value", ['"../known.json"', '"link.json"', '"/dev/zero"', '"."', "1"])
def test_the_setting_cannot_leave_the_project(project, value):
    write_baseline(project.root.parent / "known.json", [])
    (project.root / "link.json").symlink_to("../known.json")
    project.write({"a.py": "", "pyproject.toml": f"[tool.suite-static]\nbaseline = {value}"})
    done = project.scan()
    assert (done.code, "pyproject.toml: baseline" in done.err) == (2, True)


@pytest.mark.parametrize(("subject", "is_covered"), [("KeyError", True), ("OSError", False)])
def test_a_stale_exception_stays_hidden_under_the_other_rule(subject, is_covered):
    known = KnownFinding("a.py", "deal", "never-raised", "KeyError", "", "")
    found = KnownFinding("a.py", "deal", "wrong-exception", subject, "", "")
    assert Baseline([known]).covers(found) is is_covered
