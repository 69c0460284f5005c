"""Run the rules on a function."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct

from suite_static.analyzer.rules import all_rules
from suite_static.analyzer.rules.rule import Contradiction, Subject

if TYPE_CHECKING:
    from collections.abc import Iterable

    from suite_static.analyzer.semantics.program import Program
    from suite_static.analyzer.semantics.scopes import Function


class Proof(Struct, frozen=True):
    """A contradiction with its rule and the two lines that disagree."""

    rule: str
    contradiction: Contradiction
    doc_text: str
    code_text: str


def check_function(program: Program, function: Function, rules: Iterable[str]) -> list[Proof]:
    """Apply the named rules to each of the function's docstrings."""
    # Imported here so that a run answered from the cache can load `Proof` without the parsers.
    from suite_static.analyzer.docstrings import read_claims

    program.start_afresh()
    subjects = [
        Subject(function, read_claims(docstring), program, docstring != function.facts.docstring)
        for docstring in function.docstrings
    ]
    proofs = {
        (found.doc_line, name, found.subject): _quoted(program, function, name, found)
        for name in sorted(rules)
        for subject in subjects
        for found in all_rules()[name].check(subject)
    }
    return [proofs[key] for key in sorted(proofs)]


def _quoted(program: Program, function: Function, rule: str, found: Contradiction) -> Proof:
    home = function.module
    holder = (program.module_at(found.code_path) if found.code_path else None) or home
    doc_text, code_text = home.lines[found.doc_line - 1], holder.lines[found.code_line - 1]
    return Proof(rule, found, doc_text.strip(), code_text.strip())
