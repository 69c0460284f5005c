"""The walk takes what `git ls-files` lists."""

import os
import random
import shutil

import pytest

from suite_static.engine.discovery import discover
from support.command import faulty

FOLDERS = ("", "foo/", "foo/bar/", "foo/bar/foo/", "bar/", "a b/", "foo.py/", "Doc/x/")
NAMES = ("keep.py", "a.py", "ab1.py", "#h.py", "!n.py", "[x].py", " s.py", "a-b.py", "é.py")
FILES = dict.fromkeys((folder + name for folder in FOLDERS for name in NAMES), "")
PIECES = (
    *("*", "*", "**", "**", "***", "foo", "foo", "bar", "*.py", "keep.py", "a*", "*a*b*", "f?o"),
    *("[a-k]*", "[!a]*", "[^f]oo", "*[[:digit:]].py", "[[:upper:]]*", "[[:no:]]*", "a[-]b.py"),
    *("[z-a]*", "[]x]*", "[", "\\[x].py", "\\#h.py", "#h.py", "\\!n.py", " s.py", "a\\ b", "a b"),
    *("doc", "é.py", "a.py\\", "."),
)


def walked(*paths, **options):
    return {file.display for file in discover(paths or ["."], **options).files}


def listed(project, *paths):
    words = ("ls-files", "-z", "--cached", "--others", "--exclude-standard", *paths)
    return {name for name in project.git(*words).split("\0") if name[-3:] == ".py"}


def random_line(rng):
    body = "/".join(rng.choices(PIECES, k=rng.choice((1, 1, 1, 2, 2, 3, 4))))
    start, end = rng.choice(("", "", "", "/")), rng.choice(("", "", "", "/", "  ", "\r"))
    return rng.choice(("", "", "!")) + start + body + end


@pytest.mark.parametrize(
    "lines", ["*\n!*/\n!*.py", "foo/**\n!foo/keep.py", "foo/\n!foo/keep.py", "/*\n!/foo\n/foo/*"]
)
def test_known_hard_ignore_files_agree_even_without_a_repository(project, lines):
    project.write(FILES | {".gitignore": lines})
    project.git("init")
    expected = listed(project)
    assert walked() == expected
    shutil.rmtree(".git")
    assert walked() == expected


def test_random_ignore_files_agree(project):
    project.write(FILES)
    project.git("init")
    project.git("add", "foo/bar/a.py", "bar/keep.py")
    rng = random.Random(0)
    outcomes = set()
    for _ in range(120):
        places = (".gitignore", "foo/.gitignore", ".git/info/exclude")
        texts = {at: "\n".join(random_line(rng) for _ in range(rng.randrange(5))) for at in places}
        project.write(texts)
        assert walked() == listed(project), texts
        outcomes.add(frozenset(walked()))
    assert len(outcomes) > 40


def test_an_allow_list_holds_from_a_subfolder(project):
    project.write(FILES | {".gitignore": "*\n!*/\n!keep.py"})
    project.git("init")
    assert walked("foo") == listed(project, "foo") != set()


def test_the_users_ignore_file_and_a_worktrees_excludes_apply(project, tmp_path):
    project.commit({"a.py": ""})
    project.write({".git/info/exclude": "b.py", "../mine": "c.py"})
    project.git("config", "core.excludesFile", tmp_path / "mine")
    project.git("worktree", "add", "../other")
    project.write({f"../other/{name}.py": "" for name in "bcd"})
    os.chdir("../other")
    assert walked() == {"a.py", "d.py"}


def test_a_nested_repository_has_its_own_tracked_files(project):
    project.commit({".gitignore": "b.py"})
    project.write(
        {"sub/.gitignore": "gen/", "sub/b.py": "", "sub/gen/a.py": "", "sub/gen/c.py": ""}
    )
    project.git("-C", "sub", "init")
    project.git("-C", "sub", "add", "--force", "gen/a.py")
    assert walked() == {"sub/b.py", "sub/gen/a.py"}


def test_untrusted_scans_all_that_is_tracked_and_names_the_rest(project):
    hiding_places = ("build", "app", "node_modules", "x/__pycache__")
    project.commit({f"{at}/m.py": faulty() for at in hiding_places} | {"app/pyvenv.cfg": ""})
    project.write({"build/lib/m.py": "", ".venv/lib/site-packages/m.py": "", "dist/a.whl": ""})
    done = project.scan("--untrusted")
    assert (done.summary["files"], done.summary["statuses"]["fail"]) == (4, 4)
    assert done.summary["passed_over"] == [".venv", "build/lib"]
    assert ": .venv, build/lib." in project.run("scan", ".", "--untrusted").out

    trusted = project.scan().summary
    assert (trusted["files"], trusted["excluded_files"], trusted["passed_over"]) == (1, 3, [])


def test_without_git_what_may_be_tracked_is_named(project, monkeypatch):
    project.commit({"build/m.py": faulty(), "a.py": ""})
    monkeypatch.setenv("PATH", "")
    assert project.scan().summary["passed_over"] == ["build"]
