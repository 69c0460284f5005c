"""`suite-static explain`, and a rule that crashes."""

from dataclasses import replace

from suite_static.analyzer import checking
from suite_static.analyzer.documents import function_document
from suite_static.analyzer.rules import all_rules
from support.command import faulty
from support.projects import make_project

SOURCE = '''\
"""Lockers."""


class Busy(Exception):
    """Someone else has it."""


def _require_idle(door):
    if door.is_moving:
        raise RuntimeError("the door is moving")


def shut(door, on_done, force=True):
    """Shut the door.

    Args:
        force: Whether to push. Defaults to False.

    Raises:
        Busy: If the listener \x1b[31mrefuses.
    """
    _require_idle(door)
    on_done(force)
    return [door]
'''


def test_claims_facts_findings_and_silences_are_shown(project):
    project.write({"lockers.py": SOURCE})
    done = project.run("explain", "lockers.py::shut")
    assert done.code == 0
    for line in (
        "line 17: `force` default: False",
        "raises RuntimeError, at line 10 of lockers._require_idle",
        "returns list",
        "FINDING on line 17: documents the default of `force` as False, but it is True",
        "Busy: not settled, as code that could not be read may raise the class",
    ):
        assert line in done.out
    assert "\x1b" not in done.out


def test_a_class_and_a_module_are_explained(project):
    project.write({"lockers.py": SOURCE})
    assert project.run("explain", "lockers.py::Busy").out.startswith("lockers.py:4 class Busy\n")
    assert project.run("explain", "lockers.py").out.startswith("lockers.py:1 module\n")


def test_a_wrong_name_or_file_is_a_usage_error(project):
    project.write({"lockers.py": SOURCE})
    done = project.run("explain", "lockers.py::shot")
    assert done.code == 2 and "shut" in done.err
    assert project.run("explain", "doors.py::shut").code == 2


def test_a_crash_costs_one_rule_on_one_function(tmp_path, monkeypatch):
    def crash(subject):
        if subject.function.name == "deal":
            raise KeyError("lost")
        return original.check(subject)

    original = all_rules()["wrong-default"]
    rules = all_rules() | {"wrong-default": replace(original, check=crash)}
    monkeypatch.setattr(checking, "all_rules", lambda: rules)
    monkeypatch.setattr(checking, "_rules_for", checking._rules_for.__wrapped__)
    program = make_project(tmp_path, {"cards.py": faulty("deal") + faulty("draw")})
    deal, draw = (
        checking.check_document(program, function_document(function), rules)
        for function in program.open(str(tmp_path / "cards.py")).documented
    )
    assert deal.crashes == ["the rule wrong-default crashed: KeyError: 'lost'"]
    assert [violation.rule for violation in deal.violations] == ["unknown-parameter"]
    assert (len(draw.violations), draw.crashes) == (2, [])
