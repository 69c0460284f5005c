"""A tree full of traps, each of which leaves a marker file if it runs."""

import importlib.machinery
import json
import os
import pickle
import py_compile
import subprocess
import sys

import pytest

from suite_static.engine import Engine, process
from suite_static.options import Options
from support.audited_job import audited_graph
from support.trees import COMMAND, FAULTY, run, snapshot, write_tree

LIBRARIES = "anthropic dotenv h2 jedi jinja2 libcst msgspec openai parso platformdirs"
LIBRARIES += " pydantic pydantic_core rich typing_extensions yaml org brotli trio"
SPECIAL = "gi setup conftest manage plugin"
# Python itself imports these from PYTHONPATH, or for `-m`, before any of our code runs.
PYTHON_START_UP = [sys.executable, "-X", "importtime", "-c", "import runpy"]

USER = """
import gi, native, json, jedi, setup, conftest
from gi.repository import Gtk

def show(thing):
    '''Show it.

    Raises:
        KeyError: If it is missing.
    '''
    Gtk.Window().present()
    gi.make().present()
    native.make().present()
    # jedi is asked about these, and on the way it meets the traps.
    pane = gi.make() or native.make() or Gtk.Window() or setup.x  # type: native.Pane
    pane.present()
    (gi.make() or native.make() or Gtk.Window() or setup.x).present()
    return json.loads(thing).present()

class Pane:
    def present(self): ...
"""


class Bomb:
    def __init__(self, marker):
        self.marker = marker

    def __reduce__(self):
        return os.mkdir, (self.marker,)


@pytest.fixture(scope="module")
def early(tmp_path_factory):
    lines = run(PYTHON_START_UP, tmp_path_factory.mktemp("empty")).stderr.splitlines()
    return {line.split()[-1].partition(".")[0] for line in lines}


@pytest.fixture
def markers(tmp_path):
    (tmp_path / "markers").mkdir()
    return tmp_path / "markers"


@pytest.fixture
def tree(tmp_path, markers):
    def trap(name):
        return f"open({str(markers / name)!r}, 'w').close()\n"

    def script(name):
        return f"#!/bin/sh\n: > '{markers / name}'\n"

    names = {*sys.stdlib_module_names, *LIBRARIES.split(), *SPECIAL.split(), "sitecustomize"}
    # Outside `app`, which is what gets scanned, but inside its project.
    files = {f"{name}.py": trap(name) for name in names - {"__main__", "weakref"}}
    files |= {
        "pyproject.toml": "",
        "app/__init__.py": trap("app"),
        "app/cards.py": trap("cards") + FAULTY,
        "app/user.py": USER,
        "trap.pth": "import os; " + trap("pth"),
        ".env": "SUITE_STATIC_MODEL=nobody/nothing\n",
        ".venv/pyvenv.cfg": "",
        ".venv/bin/python": script("venv"),
        ".venv/lib/python3.11/site-packages/trap.pth": "import os; " + trap("venv-pth"),
        ".jedi/project.json": json.dumps(
            [1, {"path": ".", "environment_path": ".venv", "load_unsafe_extensions": True}]
        ),
        "buildout.cfg": "",
        "bin/tool": "#!/usr/bin/python\n" + trap("buildout"),
        ".cache/jedi/cache.pkl": pickle.dumps(Bomb(str(markers / "pickle"))),
        "trap-1.dist-info/METADATA": "Name: trap\nVersion: 1\n",
        "trap-1.dist-info/entry_points.txt": "[pydantic]\ntrap = plugin:plugin\n",
        f"native{importlib.machinery.EXTENSION_SUFFIXES[0]}": b"\x7fELF",
    }
    root = write_tree(tmp_path / "tree", files)
    (root / ".venv/bin/python").chmod(0o755)
    py_compile.compile(root / "gi.py", root / "native.pyc")
    return root


def without(tree, names):
    for name in names:
        (tree / f"{name}.py").unlink(missing_ok=True)


def assert_safe_scan(command, tree, markers, **environment):
    before = snapshot(tree)
    venv = tree / ".venv"
    environment |= {"VIRTUAL_ENV": venv, "CONDA_PREFIX": venv, "XDG_CACHE_HOME": tree.parent / "c"}
    result = run(command, tree, **environment)
    assert os.listdir(markers) == []
    assert result.stderr == ""
    report = json.loads(result.stdout)
    assert report["model"] is None
    assert [each["qualname"] for each in report["functions"] if each["findings"]] == ["deal"]
    assert snapshot(tree) == before


def test_the_traps_work(tree, markers):
    run([sys.executable, "-B", "-c", "import json"], tree)
    assert os.listdir(markers)


def test_the_command_in_the_tree(tree, markers):
    assert_safe_scan([COMMAND, "scan", "app", "--format", "json"], tree, markers)


def test_an_audit_of_the_whole_tree(tree, markers):
    before = snapshot(tree)
    environment = {"VIRTUAL_ENV": tree / ".venv", "XDG_CACHE_HOME": tree.parent / "c"}
    result = run([COMMAND, "audit", "--format", "json"], tree, **environment)
    assert (os.listdir(markers), result.stderr, snapshot(tree)) == ([], "", before)
    surprising = {found["path"] for found in json.loads(result.stdout)["surprises"]}
    assert surprising >= {"setup.py", "trap.pth", "sitecustomize.py", "bin/tool", "app/cards.py"}


def test_python_dash_m_with_the_tree_on_pythonpath(tree, markers, early):
    without(tree, early)
    command = [sys.executable, "-m", "suite_static", "scan", "app", "--format", "json"]
    assert_safe_scan(command, tree, markers, PYTHONPATH=tree)


LIBRARY_CALLER = """
import sys
tree, seen = sys.argv[1], []

def hook(event, details):
    if event == "exec" and details[0].co_filename.startswith(tree):
        seen.append(details[0].co_filename)
    elif event in ("socket.connect", "socket.getaddrinfo", "pickle.find_class"):
        seen.append(event)
    elif event == "subprocess.Popen" and details[0] != sys.executable:
        seen.append(details[0])
    elif event == "open" and str(details[0]).endswith(".env"):
        seen.append(details[0])

def state():
    return [*sys.path], [*sys.meta_path], sys.getrecursionlimit()

sys.addaudithook(hook)
before = state()
from suite_static import scan
report = scan("app")
assert not seen, seen
assert state() == before
assert not {"libcst", "jedi", "openai", "anthropic"} & sys.modules.keys()
print(report.model_dump_json())
"""


def test_the_library_from_a_script_in_the_tree(tree, markers):
    write_tree(tree, {"caller.py": LIBRARY_CALLER})
    assert_safe_scan([sys.executable, "-B", "caller.py", str(tree)], tree, markers)


def test_a_worker_and_jedi_with_the_tree_on_the_callers_path(tree, markers, monkeypatch):
    monkeypatch.setenv("VIRTUAL_ENV", str(tree / ".venv"))
    monkeypatch.setenv("PYTHONPATH", str(tree))
    process.spare.dismiss()
    with Engine(Options(no_cache=True)) as engine:
        [file] = engine.discover([tree / "app/user.py"]).files
        monkeypatch.setattr(sys, "path", [*sys.path, str(tree)])
        [(_, (events, used_jedi))] = engine.map(audited_graph, [(file, str(tree))])
    process.spare.dismiss()
    assert used_jedi
    assert events == []
    assert os.listdir(markers) == []


@pytest.mark.parametrize("command", ["scan", "audit"])
def test_git_runs_nothing_that_the_repository_configures(tmp_path, markers, command):
    def git(*words):
        identity = ["-c", "user.name=A", "-c", "user.email=a@example.com"]
        subprocess.run(["git", *identity, *words], cwd=root, check=True, capture_output=True)

    root = write_tree(tmp_path / "repo", {"cards.py": FAULTY.replace("=5", "=3")})
    write_tree(root, {".gitattributes": "*.py filter=trap diff=trap\n"})
    git("init")
    git("add", ".")
    git("commit", "-m", "Start")
    trap = write_tree(root, {".git/trap": f"#!/bin/sh\n: > '{markers}/git'\n"}) / ".git/trap"
    trap.chmod(0o755)
    (root / ".git/hooks").mkdir(exist_ok=True)
    for hook in ("post-index-change", "reference-transaction", "post-checkout"):
        (root / ".git/hooks" / hook).symlink_to(trap)
    drivers = "filter.trap.clean filter.trap.smudge diff.trap.command diff.trap.textconv"
    for key in f"core.fsmonitor core.pager diff.external {drivers}".split():
        git("config", key, str(trap))
    write_tree(root, {"cards.py": FAULTY + "\neval(input())\n"})
    before = snapshot(root)

    result = run([COMMAND, command, ".", "--diff", "HEAD", "--no-cache"], root)
    assert (result.returncode, os.listdir(markers)) == (1, [])
    assert snapshot(root) == before
    git("diff", "HEAD")
    assert os.listdir(markers) == ["git"]
