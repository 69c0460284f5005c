"""Run the rules on what is documented."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from suite_static.analyzer.claims.words import find_word
from suite_static.analyzer.documents import Document, parsed_text
from suite_static.analyzer.rules import all_rules
from suite_static.analyzer.rules.rule import (
    Answer,
    Contradiction,
    Earlier,
    Rule,
    Subject,
    SubjectKind,
)
from suite_static.analyzer.syntax.changes import LineChange

if TYPE_CHECKING:
    from collections.abc import Iterable

    from suite_static.analyzer.semantics.program import Program


class Violation(Struct, frozen=True):
    """A finding or a suspicion, with its rule and the two lines that disagree."""

    rule: str
    contradiction: Contradiction
    doc_text: str
    code_text: str
    doc_columns: tuple[int, int]
    """From 1, in characters. The second is one past the last character."""
    doc_path: str | None
    """The absolute path of the file of the text, when that is not the owner's."""
    changes: list[LineChange] = []
    """What its fix comes to, once that has been vetted."""


class Checked(Struct, frozen=True):
    violations: list[Violation]
    answers: list[tuple[str, Answer]]
    """All that the rules said, reported or not, each with its rule's name."""
    crashes: list[str]
    """One sentence for each rule that broke down."""


def subjects_of(
    program: Program, document: Document, earlier: Earlier | None = None
) -> list[Subject]:
    """Make one subject for each text of a document."""
    kind, owner = document.subject_kind, document.owner
    return [
        Subject(kind, owner, parsed_text(text), program, text.author, text.node, earlier or {})
        for text in document.texts
    ]


def check_document(
    program: Program, document: Document, rules: Iterable[str], earlier: Earlier | None = None
) -> Checked:
    """Apply the named rules to the texts of one owner. A crash costs one rule on one text."""
    program.start_afresh()
    fitting = _rules_for(document.subject_kind, tuple(rules))
    subjects = subjects_of(program, document, earlier) if fitting else []
    violations: dict[tuple[int, str, str], Violation] = {}
    answers, crashes = [], []
    for rule in fitting:
        for subject in subjects:
            try:
                for found in list(rule.check(subject)):
                    answers.append((rule.name, found))
                    if isinstance(found, Contradiction) and found.outcome != "silence":
                        key = (found.doc_line, rule.name, found.subject)
                        if not (found.doubts and key in violations):
                            violations[key] = _quoted(subject, rule.name, found)
            except MemoryError:
                raise
            except Exception as error:
                crashes.append(f"the rule {rule.name} crashed: {type(error).__name__}: {error}")
    return Checked([violations[key] for key in sorted(violations)], answers, crashes)


@cache
def _rules_for(kind: SubjectKind, names: tuple[str, ...]) -> list[Rule]:
    rules = (all_rules()[name] for name in sorted(names))
    return [rule for rule in rules if kind in rule.kinds]


def _quoted(subject: Subject, rule: str, found: Contradiction) -> Violation:
    home = subject.owner.module
    holder = (subject.program.module_at(found.code_path) if found.code_path else None) or home
    found, columns = _located(subject.source.written_lines, found)
    doc_text = subject.source.written_lines[found.doc_line - 1]
    code_text = holder.written_lines[found.code_line - 1]
    doc_path = None if subject.source is home else subject.source.path
    return Violation(rule, found, doc_text.strip(), code_text.strip(), columns, doc_path)


def _located(lines: list[str], found: Contradiction) -> tuple[Contradiction, tuple[int, int]]:
    """Find the wrong words on their line, or on one that a backslash joins to it."""
    first = last = found.doc_line
    while last < len(lines) and lines[last - 1].endswith("\\"):
        last += 1
    text, words = "\n".join(lines[first - 1 : last]), found.words or found.subject
    start = find_word(text, words, found.fix.after if found.fix else "") if words else -1
    if start < 0:
        line = lines[first - 1]
        return found, (len(line) - len(line.lstrip()) + 1, len(line.rstrip()) + 1)
    column = start - text.rfind("\n", 0, start)
    return replace(found, doc_line=first + text.count("\n", 0, start)), (
        column,
        column + len(words),
    )
