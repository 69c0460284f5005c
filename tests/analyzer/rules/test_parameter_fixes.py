"""What the fixes of the rules about parameters make of a file."""

from textwrap import indent

import pytest

from suite_static.analyzer.documents import documents_in
from suite_static.analyzer.rules.rule import Fix
from suite_static.analyzer.syntax.changes import changed
from suite_static.workflow.repairs import repair
from support.projects import make_project, violations_of

NUMPY = "Parameters\n----------\n"


def source(signature, docs):
    return f"def act({signature}):\n" + indent(f'"""Do it.{docs}\n"""\nprint(locals())\n', "    ")


@pytest.mark.parametrize(
    ("signature", "before", "after", "is_safe"),
    [
        ("color", ":param colour: The colour.", ":param color: The colour.", True),
        ("size", ":param szie: It.\n:type szie: int", ":param size: It.\n:type size: int", True),
        ("height", ":param weight: How heavy.", ":param height: How heavy.", False),
        ("n=1", ":param n: 2 shades. Default 2.", ":param n: 2 shades. Default 1.", False),
        (
            "a",
            ":param b: Gone,\n    long ago.\n:param a: It.\n:type b: int",
            ":param a: It.",
            False,
        ),
        ("a", "Args:\n    a: It.\n    b: Gone.\n\n        Long ago.", "Args:\n    a: It.", False),
        ("", "Args:\n    b: Gone.\n\nNote:\n    Kept.", "Note:\n    Kept.", False),
        ("", NUMPY + "b : int\n    Gone.\n\nNotes\n-----\nKept.", "Notes\n-----\nKept.", False),
        ("a", NUMPY + "b : int\n    Gone.\na : int\n    It.", NUMPY + "a : int\n    It.", False),
    ],
)
def test_a_fix_changes_only_what_is_wrong(tmp_path, signature, before, after, is_safe):
    project = make_project(tmp_path, {"a.py": source(signature, f"\n\n{before}")})
    module = project.open(str(tmp_path / "a.py"))
    (violation,) = violations_of(
        project, module.functions[0], ["unknown-parameter", "wrong-default"]
    )
    line, fix = violation.contradiction.doc_line, violation.contradiction.fix
    changes = repair(module, documents_in(module)[0].texts[0], line, fix)
    repaired = "\n".join(changed(module.lines, changes))
    assert (repaired, fix.safe) == (source(signature, f"\n\n{after}"), is_safe)


def test_an_entry_on_the_line_of_the_closing_quotes_stays(tmp_path):
    project = make_project(
        tmp_path, {"a.py": 'def act():\n    """Do it.\n\n    :param b: Gone."""\n'}
    )
    module = project.open(str(tmp_path / "a.py"))
    assert repair(module, documents_in(module)[0].texts[0], 4, Fix("b", None, safe=False)) == []
