import os
from pathlib import Path

import pytest

from suite_static.engine import display_path, project_root
from suite_static.engine.discovery import discover, project_files
from support.trees import write_tree


@pytest.fixture
def tree(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def build(*names):
        files = {}
        for name in names:
            files.update(name if isinstance(name, dict) else {name: ""})
        return write_tree(tmp_path, files)

    return build


def shown(*paths, **options):
    return [file.display for file in discover(paths, **options).files]


@pytest.mark.parametrize(
    ("files", "named", "root"),
    [
        (["p/pyproject.toml", "p/src/a/__init__.py", "p/src/a/m.py"], "p/src/a/m.py", "p"),
        (["p/pyproject.toml", "p/src/ns/a/m.py"], "p/src/ns/a", "p"),
        (["p/.git/HEAD", "p/tests/m.py"], "p/tests", "p"),
        (["p/a/__init__.py", "p/a/b/__init__.py", "p/a/b/m.py"], "p/a/b/m.py", "p"),
        (["p/a/__init__.py", "p/a/gap/m.py"], "p/a/gap", "p"),
        (["p/a/__init__.py", "p/a/setup.py"], "p/a", "p"),
        (["p/m.py"], "p/m.py", "p"),
        (["p/.git/HEAD", "p/samples/one/m.py"], "p/samples/one", "p/samples/one"),
        (["p/.git/HEAD", "p/a.py", {"p/t/unit/m.py": "import a"}], "p/t/unit", "p"),
        (
            ["p/.git/HEAD", "p/e/site-packages/a/__init__.py"],
            "p/e/site-packages/a",
            "p/e/site-packages",
        ),
        (["p/.git/HEAD", "p/libs/a/pyproject.toml", "p/libs/a/m.py"], "p/libs/a/m.py", "p/libs/a"),
        (
            [
                "p/.git/HEAD",
                "p/libs/a/pyproject.toml",
                {"p/libs/a/m.py": "from sibling import f"},
                "p/libs/b/pyproject.toml",
                "p/libs/b/src/sibling/__init__.py",
            ],
            "p/libs/a/m.py",
            "p",
        ),
    ],
)
def test_project_root(tree, files, named, root):
    base = tree(*files)
    assert project_root(named) == str(base / root)


def test_generated_folders_are_skipped_but_packages_of_those_names_are_not(tree):
    tree("build/lib/a.py", "dist/a.py", "node_modules/a.py", "env/pyvenv.cfg", "env/a.py")
    tree("pkg/__init__.py", "pkg/build/a.py", "src/build/__init__.py", "venv/__init__.py")
    kept = ["pkg/__init__.py", "pkg/build/a.py", "src/build/__init__.py", "venv/__init__.py"]
    assert shown(".") == kept
    assert shown("build", "env/a.py") == ["build/lib/a.py", "env/a.py"]


def test_nested_ignore_files_apply_and_are_counted(tree):
    tree(
        ".git/HEAD", {".gitignore": "\ufeffgen/\r\n*_pb.py\r\n!\r\n"}, {"a/.gitignore": "!ok_pb.py"}
    )
    tree("gen/x.py", "gen/deep/y.py", "a/ok_pb.py", "a/no_pb.py", "a/m.py")
    assert shown(".") == shown("a") == ["a/m.py", "a/ok_pb.py"]
    assert discover(["."]).excluded_files == 3
    assert discover([".", "gen/x.py"]).excluded_files == 2
    assert shown("gen") == ["gen/deep/y.py", "gen/x.py"]
    assert len(shown(".", untrusted=True)) == 5


def test_a_pattern_built_to_backtrack_is_quick(tree):
    tree({".gitignore": "*a" * 30 + "*b"}, "a" * 200 + ".py")
    assert len(shown(".")) == 1


@pytest.mark.parametrize("pattern", ["old", "old/", "p/old", "./p/old", "old/*.py", "{}/p/old"])
def test_excludes_are_read_as_users_write_them(tree, pattern):
    base = tree("p/old/a.py", "p/new/a.py")
    found = discover(["p"], exclude=[pattern.format(base)])
    assert [file.display for file in found.files] == ["p/new/a.py"]
    assert found.excluded_files == 0


def test_the_trees_excludes_are_counted_and_spare_what_is_named(tree):
    base = tree("old/a.py", "new/a.py")
    settings = {"tree_excludes": lambda named: (str(base), ["old"])}
    assert shown(".", **settings) == ["new/a.py"]
    assert discover(["."], **settings).excluded_files == 1
    assert shown("old", **settings) == ["old/a.py"]
    assert len(shown(".", untrusted=True, **settings)) == 2


def test_links_and_special_files(tree):
    base = tree("p/pyproject.toml", "p/real.py", "outside/secret.py")
    links = {"twin.py": "real.py", "out.py": "../outside/secret.py", "gone.py": "nothing"}
    for name, target in {**links, "loop.py": "loop.py", "up": "..", "self": "."}.items():
        (base / "p" / name).symlink_to(target)
    os.mkfifo(base / "p/pipe.py")
    os.mkfifo(base / "p/.gitignore")
    found = discover(["p"])
    assert [file.display for file in found.files] == ["p/real.py"]
    assert {error.path: error.message.partition(": ")[2] for error in found.errors} == {
        "p/gone.py": "a dangling link",
        "p/loop.py": "a looping link",
        "p/out.py": "it is a link that leaves the project",
        "p/pipe.py": "not a regular file",
    }
    assert shown("p/out.py") == ["p/out.py"]


def test_a_link_out_of_an_unmarked_package_is_not_read(tree):
    base = tree("pkg/__init__.py", "secret.py")
    (base / "pkg/out.py").symlink_to("../secret.py")
    assert shown("pkg") == ["pkg/__init__.py"]


def test_a_name_that_is_not_unicode_costs_only_that_file(tree):
    base = tree("good.py")
    try:
        (base / os.fsdecode(b"caf\xe9.py")).touch()
    except OSError:
        pytest.skip("this file system takes only Unicode names")
    found = discover(["."])
    assert [error.path for error in found.errors] == ["caf\\xe9.py"]
    assert len(found.files) == 1


def test_a_file_is_listed_once_and_a_missing_path_raises(tree):
    base = tree("a/m.py", "a/script")
    assert shown("a", "a/../a/m.py", base / "a", "a/script") == ["a/m.py", "a/script"]
    with pytest.raises(FileNotFoundError, match="absent"):
        discover(["absent"])


def test_an_unmarked_root_is_not_searched_as_a_whole(tree):
    base = tree("pkg/__init__.py", "pkg/a.py", "loose.py", "Downloads/b.py")
    named = {str(base / "pkg/a.py")}
    listed = project_files(str(base), named, named, untrusted=False)
    assert [Path(path).name for path in listed] == ["loose.py", "__init__.py", "a.py"]


def test_paths_outside_the_working_directory_are_shown_in_full(tree):
    base = tree()
    assert display_path(base / "a" / "b.py") == "a/b.py"
    assert display_path(f"{base}-other/b.py") == f"{base}-other/b.py"
