"""What is worked out once for a project still tells each user what it read."""

from suite_static.resolvers.inference import containers
from support.projects import make_project


def test_a_long_table_is_evaluated_once_for_all_its_users(tmp_path, monkeypatch):
    entries = ", ".join(f"{key}: jobs.run" for key in range(20))
    files = {
        "jobs.py": "def run(): ...\n",
        "m.py": f"import jobs\nTABLE = {{{entries}}}\ndef f(): TABLE[1]()\ndef g(): TABLE[2]()\n",
    }
    evaluated, display = [], containers.display
    monkeypatch.setattr(containers, "display", lambda *a: evaluated.append(1) or display(*a))
    program = make_project(tmp_path, files)
    for function in program.open(str(tmp_path / "m.py")).functions:
        program.start_afresh()
        program.workspace.take_reads()
        [callee] = program.callees(function, function.flow.calls[0].node).functions
        assert callee.function.full_name == "jobs.run"
        assert program.workspace.read_among([str(tmp_path / "jobs.py")])
    assert len(evaluated) == 1
