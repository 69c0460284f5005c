"""What jedi is asked, which answers count, and that giving up leaves a note."""

import jedi
import pytest

from suite_static.analyzer.semantics.values import UNKNOWN
from suite_static.resolvers.external import jedi_tier
from suite_static.resolvers.inference import core
from suite_static.resolvers.workspace.reads import notes_in
from support.projects import graph_of, make_project
from support.trees import write_tree

JOBS = "class Job:\n    def run(self): ...\nclass Other:\n    def run(self): ...\n"
COMMENTED = JOBS + "def f(x):\n    job = x.take()  # type: Job\n    job.run()\n"


def last_call(tmp_path, source):
    program = make_project(tmp_path, {"m.py": source})
    function = program.open(str(tmp_path / "m.py")).functions[-1]
    return program, function, function.flow.calls[-1].node


def test_a_rule_can_ask_about_one_unresolved_call(tmp_path):
    program, function, call = last_call(tmp_path, COMMENTED)
    assert program.callees(function, call).unresolved
    found = program.callees_with_jedi(function, call)
    assert [callee.function.qualname for callee in found.functions] == ["Job.run"]
    assert not found.unresolved


def test_a_rule_can_ask_for_the_result_of_one(tmp_path):
    program, function, call = last_call(tmp_path, COMMENTED.replace(": ...", ": return 1.5", 1))
    assert program.infer(function, call) == UNKNOWN
    assert [value.cls for value in program.infer_with_jedi(function, call)] == ["float"]


def test_a_choice_among_doubtful_overloads_proves_nothing(tmp_path):
    program, function, call = last_call(tmp_path, "import os\ndef f(x): os.fspath(x).lower()")
    assert program.callees_with_jedi(function, call).unresolved


def test_a_stub_beside_the_module_backs_an_edge(tmp_path):
    files = {
        "jobs.py": JOBS + "def take(x): return x.pop()\n",
        "jobs.pyi": JOBS + "def take(x: object) -> Job: ...\n",
        "m.py": "import jobs\ndef f(x): jobs.take(x).run()\n",
    }
    assert graph_of(tmp_path, files)["m.f"] == {"jobs.take": "index", "jobs.Job.run": "jedi"}


def test_an_edge_can_leave_the_project(tmp_path):
    source = "import logging\ndef f(x):\n    log = x.log  # type: logging.Logger\n    log.info(1)\n"
    assert graph_of(tmp_path, {"m.py": source})["m.f"] == {"logging.Logger.info": "jedi"}


@pytest.mark.parametrize("uses", [1, 2])
def test_a_failure_of_jedi_leaves_a_note_on_every_use(tmp_path, monkeypatch, uses):
    monkeypatch.setattr(jedi.Script, "infer", lambda *_, **__: 1 / 0)
    program, function, call = last_call(tmp_path, COMMENTED)
    for _ in range(uses):
        program.workspace.take_reads()
        assert program.callees_with_jedi(function, call).unresolved
    [note] = notes_in(program.workspace.take_reads())
    assert note == "jedi failed on `run` in line 7: ZeroDivisionError"


def test_an_exhausted_budget_leaves_a_note(tmp_path, monkeypatch):
    monkeypatch.setattr(core, "_DEEPEST", 2)
    program, function, call = last_call(tmp_path, "def f():\n    a = ''; b = a; c = b; c.strip()")
    assert program.callees(function, call).unresolved
    assert len(notes_in(program.workspace.take_reads())) == 1


@pytest.mark.parametrize(
    "source",
    [
        "def f(x):\n    if x:\n        x = str(x)\n    x.render()\n",
        "class Mixin:\n    def f(self):\n        super().render()\n",
    ],
)
def test_jedi_is_not_asked_about_classes_that_the_index_has_read(tmp_path, monkeypatch, source):
    asked = []
    monkeypatch.setattr(jedi_tier, "find_definitions", lambda *question: asked.append(1) or ())
    program, function, _ = last_call(tmp_path, source)
    [call] = [site.node for site in function.flow.calls if site.node.callee.text == "render"]
    assert program.callees_with_jedi(function, call).unresolved
    assert not asked


def test_a_rule_does_not_ask_jedi_to_read_the_same_annotations_again(tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr(jedi_tier, "find_definitions", lambda *question: asked.append(1) or ())
    program, function, call = last_call(tmp_path, "def f(jobs: list): jobs[0].run()")
    assert program.callees_with_jedi(function, call).unresolved
    assert not asked
    program.dependencies(function)
    assert asked


def test_a_rule_asks_jedi_about_the_annotations_of_an_installed_package(tmp_path):
    write_tree(tmp_path / "site", {"queues.py": JOBS + "def take() -> Job: ...\n"})
    files = {"m.py": "import queues\ndef f(): queues.take().run()"}
    program = make_project(tmp_path / "project", files, [tmp_path / "site"])
    [function] = program.open(str(tmp_path / "project" / "m.py")).functions
    found = program.callees_with_jedi(function, function.flow.calls[-1].node)
    assert [callee.function.qualname for callee in found.functions] == ["Job.run"]


def test_no_one_of_several_names_given_to_getattr_is_picked(tmp_path):
    source = """
        class Door:
            def open(self): ...
            def shut(self): ...

        def f(door: Door, word: str):
            act = getattr(door, {"in": "open", "out": "shut"}[word])
            act()
    """
    program, function, call = last_call(tmp_path, source)
    assert len(program.callees_with_jedi(function, call).functions) != 1
