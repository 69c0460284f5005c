"""How paths are taken from the command line, and how each format spells them."""

import json
import os
import re

import pytest

from suite_static.cli import entry
from support.command import faulty


def annotated(text):
    return set(re.findall(r"^::\w+ file=([^,]+)", text, re.MULTILINE))


def uris(text):
    return set(re.findall(r'"uri": "([^"]+)"', text))


@pytest.mark.parametrize(("format", "paths_in"), [("github", annotated), ("sarif", uris)])
def test_ci_formats_name_files_from_the_top_of_the_repository(
    project, monkeypatch, tmp_path, format, paths_in
):
    project.commit({"api/src/a.py": faulty(), "api/src/bad.py": "def (", "web/b.py": faulty()})
    expected = {"api/src/a.py", "api/src/bad.py", "web/b.py"}
    for folder, paths in (("project/api", ("src", "../web")), (".", ("project",))):
        monkeypatch.chdir(tmp_path / folder)
        assert paths_in(project.run("scan", *paths, "--format", format).out) == expected

    monkeypatch.chdir(project.root / "api")
    project.scan("--output", tmp_path / "report.json")
    monkeypatch.chdir(tmp_path)
    merged = project.run("merge", "report.json", "--format", format)
    assert paths_in(merged.out) == expected - {"web/b.py"}


def test_a_bare_scan_in_the_concise_format(project):
    project.write({"a.py": faulty(), "bad.py": "\ndef ("})
    done = project.run("scan", "--format", "concise")
    starts = [" ".join(line.split()[:2]) for line in done.out.splitlines()]
    assert done.code == 1
    assert starts[0] == "a.py:5:9: unknown-parameter"
    assert re.fullmatch(r"a.py:6:\d+: wrong-default", starts[1])
    assert starts[2:] == ["bad.py:2:1: not-checked"]


def test_another_spelling_of_the_working_directory_keeps_paths_relative(project, monkeypatch):
    project.write({"a.py": faulty(), "old/b.py": faulty("old")})
    (alias := project.root.with_name("PROJECT")).symlink_to(project.root)
    monkeypatch.setattr(os, "getcwd", lambda: str(alias))
    functions = json.loads(project.scan("--exclude", "/old", path=project.root).out)["functions"]
    assert [function["path"] for function in functions] == ["a.py"]


def test_wildcards_are_expanded_on_windows(project, monkeypatch):
    project.write({"p/a.py": "", "p/b.py": "", "p/[a].py": "", "p/c.txt": ""})
    entry._parse(["scan"])  # Its imports must see the real platform.
    monkeypatch.setattr("sys.platform", "win32")
    paths = entry._parse(["scan", "p/?.py", "p/[a].py", "none*.py"]).paths
    assert paths == ["p/a.py", "p/b.py", "p/[a].py", "none*.py"]
