"""The tree does not steer the scanner, and nothing gets out through it."""

import json
import re
from xml.etree import ElementTree

import pytest

from suite_static import scan
from suite_static.cli import main
from suite_static.errors import UsageError
from support.trees import FAULTY, write_tree

USER = '''
from linked import leak
from folder.secret import leak as other

def use():
    """Use it."""
    return leak(), other(), next(iter([other]))().leak()
'''


@pytest.fixture
def project(tmp_path, monkeypatch):
    root = write_tree(tmp_path / "project", {"pyproject.toml": ""})
    monkeypatch.chdir(root)
    return root


def printed(capsys, *words):
    main([*words, "--no-cache"])
    return capsys.readouterr().out


@pytest.mark.parametrize("key", ["model", "base-url", "api-key", "cache-dir", "output"])
def test_settings_cannot_choose_where_anything_goes(project, key):
    write_tree(project, {"cards.py": FAULTY, "pyproject.toml": f"[tool.suite-static]\n{key} = 'x'"})
    with pytest.raises(UsageError, match=key):
        scan(".", no_cache=True)


def test_what_the_tree_hides_is_counted_and_untrusted_shows_it(project):
    files = {
        "pyproject.toml": "[tool.suite-static]\nexclude = ['excluded.py']\n",
        ".gitignore": "ignored.py\n",
        "excluded.py": FAULTY,
        "ignored.py": FAULTY,
        "quiet.py": FAULTY.replace("):", "):  # suite-static: ignore[wrong-default]"),
        "muted/pyproject.toml": "[tool.suite-static]\nignore = ['wrong-default']\n",
        "muted/cards.py": FAULTY,
    }
    write_tree(project, files)
    report = scan(".", no_cache=True)
    summary = report.summary
    assert report.failed == []
    assert (summary.excluded_files, summary.suppressed, summary.hidden_by_settings) == (2, 1, 1)
    assert len(scan(".", untrusted=True, no_cache=True).failed) == 4


def test_the_tree_hides_nothing_from_an_audit(project, capsys):
    names = ["excluded.py", "ignored.py", "quiet.py", "_vendor/other.py", "tests/conftest.py"]
    files = dict.fromkeys(names, "eval(input())  # suite-static: ignore\n")
    settings = "[tool.suite-static]\nexclude = ['excluded.py']\nmodel = 'nobody/nothing'\n"
    write_tree(project, files | {"pyproject.toml": settings, ".gitignore": "ignored.py\n"})
    audit = json.loads(printed(capsys, "audit", "--format", "json"))
    assert {found["path"] for found in audit["surprises"]} == set(names)


def test_an_audit_follows_no_link_out_of_the_project(project, capsys):
    secret = "#!/usr/bin/python\ndef leak(): eval('CANARY')\n"
    outside = write_tree(project.parent / "outside", {"secret.py": secret})
    write_tree(project, {"user.py": USER})
    links = dict.fromkeys(("linked.py", "linked.pth", "script"), outside / "secret.py")
    for name, target in (links | {"folder": outside}).items():
        (project / name).symlink_to(target)
    report = printed(capsys, "audit", "--format", "json")
    assert "CANARY" not in report
    assert {gap["path"] for gap in json.loads(report)["not_analysed"]} >= {*links, "folder"}


def test_a_link_out_of_the_project_is_not_read_through_an_import(project, capsys):
    outside = write_tree(project.parent / "outside", {"secret.py": "def leak(): return 'CANARY'\n"})
    write_tree(project, {"user.py": USER})
    (project / "linked.py").symlink_to(outside / "secret.py")
    (project / "folder").symlink_to(outside)
    prompt = printed(capsys, "prompt", "user.py::use")
    assert "def use" in prompt
    assert "CANARY" not in prompt
    assert not json.loads(printed(capsys, "graph", ".", "--format", "adjacency")).get("user.use")

    (project / "linked.py").unlink()
    write_tree(project, {"linked.py": (outside / "secret.py").read_text()})
    assert "CANARY" in printed(capsys, "prompt", "user.py::use")


def test_a_link_out_of_a_package_with_no_project_is_not_read(tmp_path, monkeypatch, capsys):
    user = 'from .linked import leak\ndef use():\n    """Use it."""\n    return leak()\n'
    files = {"pkg/__init__.py": user, "private/secret.py": "def leak(): return 'CANARY'\n"}
    monkeypatch.chdir(write_tree(tmp_path, files))
    (tmp_path / "pkg/linked.py").symlink_to("../private/secret.py")
    prompt = printed(capsys, "prompt", "pkg/__init__.py::use")
    assert "def use" in prompt
    assert "CANARY" not in prompt


def test_credentials_are_masked_in_prompts(project, capsys):
    secrets = [
        "sk-" + "proj-Zq81mT4xVb0Lr7Ke2Wn5Yd9Hs3Uc6Fa",
        "AKIA" + "Q7XK2M4PZ9RT5WVB",
        "hunter2x9",
    ]
    source = f'''
KEY = "{secrets[0]}"

def helper():
    return "{secrets[1]}"

def connect():
    """Connect."""
    return KEY, helper(), "postgres://admin:{secrets[2]}@db/main"
'''
    write_tree(project, {"db.py": source})
    prompt = printed(capsys, "prompt", "db.py::connect")
    assert "def helper" in prompt
    assert [secret for secret in secrets if secret in prompt] == []


@pytest.mark.parametrize(
    ("command", "form"),
    [("scan", form) for form in ("text", "json", "sarif", "github", "junit", "html")]
    + [("audit", form) for form in ("text", "json", "sarif", "html")],
)
def test_control_characters_and_markup_stay_text(project, capsys, command, form):
    attack = "\x1b[2J\x07\x9b\u202e<script>alert(1)</script>]]>"
    source = FAULTY.replace("How many.", attack).replace("):", f"):  # {attack}")
    name = "\x1b[31m<img src=x>\n::error::"
    source += f"\ndef tidy(text):\n    '{attack}'\n    open(text, 'w')  # {attack}\n"
    write_tree(project, {f"{name}.py": source, f"{name}broken.py": "def (", f"{name}.so": ""})
    report = printed(capsys, command, ".", "--format", form)
    assert ("wrong-default" if command == "scan" else "unexpected-capability") in report
    assert not re.search("[\x1b\x07\x9b\u202e]|^::error::\\.py", report, re.MULTILINE)
    if form == "html":
        assert not re.search("<script>alert|<img src=x", report)
    if form == "junit":
        assert ElementTree.fromstring(report).find(".//script") is None
