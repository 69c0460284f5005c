"""Every doubt's own example, and what doubts make of a contradiction."""

from importlib import import_module
from pkgutil import iter_modules

import pytest

from suite_static.analyzer import doubts
from suite_static.analyzer.checking import check_document
from suite_static.analyzer.documents import documents_in
from suite_static.analyzer.doubts import Doubt, outcome_of
from suite_static.analyzer.rules import rule_names
from support.projects import make_project

DECLARED = list(
    dict.fromkeys(
        value
        for module in iter_modules(doubts.__path__, f"{doubts.__name__}.")
        for value in vars(import_module(module.name)).values()
        if isinstance(value, Doubt)
    )
)


@pytest.mark.parametrize("doubt", DECLARED, ids=lambda doubt: doubt.name)
def test_a_doubt_arises_in_its_example(tmp_path, doubt):
    files = {"sample.py": doubt.example, **dict(doubt.beside)}
    project = make_project(tmp_path, files)
    texts = [name for name in files if name == "sample.py" or name.endswith((".md", ".rst"))]
    answers = [
        answer
        for name in texts
        for document in documents_in(project.open(str(tmp_path / name)), project)
        for _, answer in check_document(project, document, rule_names()).answers
    ]
    assert doubt in [
        found
        for answer in answers
        for found in (*getattr(answer, "doubts", ()), getattr(answer, "doubt", None))
    ]


def test_no_two_doubts_share_a_name():
    assert len({doubt.name for doubt in DECLARED}) == len(DECLARED)


def test_the_gravest_doubt_decides():
    mild, grave = Doubt("a", "", ""), Doubt("b", "", "", silences=True)
    assert outcome_of([]) == "finding"
    assert outcome_of([mild]) == "suspicion"
    assert outcome_of([mild, grave]) == "silence"
