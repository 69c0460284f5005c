"""Imports, re-exports and project layouts."""

import random

import pytest

from suite_static.resolvers.inference import symbols
from support.projects import graph_of, make_project

WORK = "def work(): ..."


@pytest.mark.parametrize(
    "source",
    [
        "import pkg.sub.tools\ndef f(): pkg.sub.tools.work()",
        "import pkg.sub.tools as t\ndef f(): t.work()",
        "from pkg.sub import tools\ndef f(): tools.work()",
        "from .sub.tools import work as w\ndef f(): w()",
        "from . import sub\ndef f(): sub.tools.work()",
        "from .sub.tools import *\ndef f(): work()",
        "def f():\n from pkg.sub.tools import work\n work()",
        "try:\n from .sub.tools import work\nexcept ImportError:\n work = None\ndef f(): work()",
    ],
)
def test_each_form_of_import(tmp_path, source):
    files = {"pkg/__init__.py": "", "pkg/sub/__init__.py": "", "pkg/sub/tools.py": WORK}
    graph = graph_of(tmp_path, files | {"pkg/m.py": source})
    assert graph["pkg.m.f"] == {"pkg.sub.tools.work": "index"}


@pytest.mark.parametrize(
    "exports",
    [
        {"pkg/__init__.py": "from ._impl import work"},
        {"pkg/__init__.py": "from pkg._impl import *"},
        {"pkg/__init__.py": "from .mid import *", "pkg/mid.py": "from ._impl import *"},
        {"pkg/__init__.py": "def __getattr__(n):\n from ._impl import work\n return work"},
        {"pkg/__init__.py": "_LAZY = {'work': '._impl'}\ndef __getattr__(n): ..."},
        {"pkg/__init__.py": "_LAZY = {'work': 'pkg._impl:work'}\ndef __getattr__(n): ..."},
        {"pkg/__init__.py": "__getattr__, _ = attach(__name__, {'_impl': ['work']})"},
        {"pkg/__init__.py": "__getattr__ = stub()", "pkg/__init__.pyi": "from ._impl import work"},
    ],
)
def test_a_re_export_leads_to_the_definition(tmp_path, exports):
    files = {"pkg/_impl.py": WORK, "m.py": "import pkg\ndef f(): pkg.work()", **exports}
    assert graph_of(tmp_path, files)["m.f"] == {"pkg._impl.work": "index"}


def test_a_lazy_module_needs_no_stub(tmp_path):
    files = {"lazy.py": "def __getattr__(n): ...", "m.py": "import lazy\ndef f(): lazy.work()"}
    project = make_project(tmp_path, files)
    found = project.dependencies(project.open(str(tmp_path / "m.py")).functions[0])
    assert [call.written for call in found.unresolved] == ["lazy.work"]
    assert project.unreadable == {}


def test_a_star_import_of_a_package_takes_its_submodules(tmp_path):
    files = {"pkg/__init__.py": "from .tools import *", "pkg/tools.py": f"{WORK}\nfrom os import *"}
    graph = graph_of(tmp_path, files | {"m.py": "from pkg import *\ndef f(): tools.work()"})
    assert graph["m.f"] == {"pkg.tools.work": "index"}


def test_a_star_import_takes_only_what_all_lists(tmp_path):
    files = {
        "a.py": WORK,
        "b.py": f"__all__ = ['other']\n{WORK}\ndef other(): ...",
        "m.py": "from a import *\nfrom b import *\ndef f(): work(); other()",
    }
    assert set(graph_of(tmp_path, files)["m.f"]) == {"a.work", "b.other"}


@pytest.mark.parametrize("seed", range(20))
def test_listing_what_stars_give_finds_what_walking_them_does(tmp_path, monkeypatch, seed):
    rng, names = random.Random(seed), ["a", "b", "c", "_d", "absent"]
    lines = [f"def {name}(): ..." for name in names[:-1]]
    lines += [f"from m{number} import *" for number in range(6)] * 2
    lines += ["__all__ = ['a', '_d']", "globals()[k] = 1", "from compiled import *"]
    lines += ["def __getattr__(n):\n from m5 import c", "def init():\n global b\n b = 1"]
    files = {f"m{number}.py": "\n".join(rng.sample(lines, 3)) for number in range(6)}
    files["top.py"] = "\n".join(f"from m{number} import *" for number in rng.sample(range(6), 4))

    def found(most_stars):
        monkeypatch.setattr(symbols, "_MOST_STARS_TO_WALK", most_stars)
        project = make_project(tmp_path, files)
        top = project.open(str(tmp_path / "top.py"))
        return [repr(project.lookup(top, name)) for name in names]

    assert found(-1) == found(100)


def test_an_import_cycle_ends(tmp_path):
    files = {"a.py": "from b import *\nfrom b import x\ndef f(): x()", "b.py": "from a import x"}
    assert graph_of(tmp_path, files)["a.f"] == {}


@pytest.mark.parametrize(
    ("others", "home", "module"),
    [
        (["src/pkg/__init__.py"], "src/pkg/tools.py", "pkg.tools"),
        ([], "src/space/part/tools.py", "space.part.tools"),
        (["space/part/__init__.py"], "space/part/tools.py", "space.part.tools"),
        (["libs/a/pyproject.toml", "libs/a/src/a/__init__.py"], "libs/a/src/a/tools.py", "a.tools"),
        (["libs/my-lib/b/__init__.py"], "libs/my-lib/b/tools.py", "b.tools"),
    ],
)
def test_layouts(tmp_path, others, home, module):
    caller = f"from {module} import work\ndef f(): work()"
    files = dict.fromkeys(others, "") | {home: WORK, "m.py": caller}
    assert graph_of(tmp_path, files)["m.f"] == {f"{module}.work": "index"}


def test_a_namespace_package_spans_roots(tmp_path):
    files = {
        "one/src/space/a.py": "from space.b import work\nfrom .b import work as w\n"
        "def f(): work()\ndef g(): w()",
        "two/src/space/b.py": WORK,
    }
    graph = graph_of(tmp_path, files)
    assert graph["space.a.f"] == graph["space.a.g"] == {"space.b.work": "index"}


def test_a_script_imports_its_neighbour(tmp_path):
    files = {"scripts/run.py": "import tools\ndef f(): tools.work()", "scripts/tools.py": WORK}
    assert graph_of(tmp_path, files)["scripts.run.f"] == {"scripts.tools.work": "index"}


def test_the_order_of_files_changes_nothing(tmp_path):
    files = {
        "a.py": "import b\nclass A:\n def go(self): ...\ndef f(c): return b.g(c) if c else A()",
        "b.py": "import a\nclass B:\n def go(self): ...\ndef g(c): return a.f(c) if c else B()",
        "c.py": "import a, b\ndef x(): a.f(1).go()\ndef y(): b.g(1).go()",
    }
    graph = graph_of(tmp_path, files)
    assert graph == graph_of(tmp_path, dict(reversed(files.items())))
    assert {"a.A.go", "b.B.go"} <= graph["c.x"].keys() & graph["c.y"].keys()
