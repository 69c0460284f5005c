"""What `explain` shows: a text's claims, what is known of its code, and each rule's answer."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import Struct

from suite_static.analyzer.checking import check_document, subjects_of
from suite_static.analyzer.claims import Claim
from suite_static.analyzer.documents import Document, documents_in
from suite_static.analyzer.rules import all_rules
from suite_static.analyzer.rules.rule import Answer, Contradiction, Unsettled
from suite_static.analyzer.semantics.calls import steps_of
from suite_static.analyzer.semantics.decorators import wrapping_of
from suite_static.analyzer.semantics.effects import changed_arguments, outside_effects
from suite_static.analyzer.semantics.exceptions import UNNAMED
from suite_static.analyzer.semantics.members import members
from suite_static.analyzer.semantics.parameters import uses_of
from suite_static.analyzer.semantics.raises import raises_of
from suite_static.analyzer.semantics.returns import returns_of
from suite_static.analyzer.semantics.roles import is_stub
from suite_static.analyzer.semantics.scopes import Class, Function, Module
from suite_static.analyzer.semantics.signatures import passed_parameters
from suite_static.analyzer.semantics.types import class_name, describe
from suite_static.analyzer.semantics.values import is_certain
from suite_static.analyzer.syntax.nodes import dotted

if TYPE_CHECKING:
    from suite_static.analyzer.semantics.program import Program


class Explanation(Struct, frozen=True):
    kind: str
    qualname: str
    line: int
    claims: list[tuple[int, str]]
    facts: list[str]
    answers: dict[str, list[str]]
    """What was said by each rule that takes this kind of text."""


def explain_name(program: Program, module: Module, qualname: str) -> list[Explanation]:
    """Explain each text of that name."""
    found = [text for text in documents_in(module, program) if text.qualname == qualname]
    return [_explained(program, document) for document in found]


def documented_names(program: Program, module: Module, request: None) -> list[str]:
    return [document.qualname for document in documents_in(module, program)]


def _explained(program: Program, document: Document) -> Explanation:
    rules = [name for name, rule in all_rules().items() if document.subject_kind in rule.kinds]
    checked = check_document(program, document, rules)
    subjects = subjects_of(program, document)
    claims = [
        (claim.line, claim.describe() + " (read from prose)" * (claim.reading == "prose"))
        for subject in subjects
        for kind in Claim.__subclasses__()
        for claim in subject.claims(kind)
    ]
    answers = {
        rule: [_in_words(answer) for name, answer in checked.answers if name == rule]
        + [crash for crash in checked.crashes if f" {rule} " in crash]
        for rule in rules
    }
    facts: list[str] = []
    if document.kind == "function" and isinstance(document.owner, Function):
        facts = list(dict.fromkeys(_facts(program, document.owner)))
    elif document.kind == "class" and isinstance(document.owner, Class):
        public = (name for name in members(program, document.owner) if not name.startswith("_"))
        facts = [f"has the members {', '.join(sorted(public)) or '(none)'}"]
    return Explanation(
        document.kind, document.qualname, document.line, sorted(claims), facts, answers
    )


def _in_words(answer: Answer) -> str:
    if isinstance(answer, Contradiction):
        doubts = "".join(f"; but {doubt.words} [{doubt.name}]" for doubt in answer.doubts)
        label = "not reported," if answer.outcome == "silence" else answer.outcome.upper()
        return f"{label} on line {answer.doc_line}: {answer.message}{doubts}"
    if isinstance(answer, Unsettled):
        return f"{answer.subject}: not settled, as {answer.doubt.words} [{answer.doubt.name}]"
    return f"{answer.subject}: agrees: {answer.evidence}"


def _facts(program: Program, function: Function) -> Iterator[str]:
    if is_stub(function):
        yield "is a stub, which speaks for its implementations"
    wrapping = wrapping_of(program, function)
    if wrapping.is_opaque:
        yield "has a decorator that could not be followed"
    yield from (f"runs inside the wrapper {wrapper.full_name}" for wrapper in wrapping.wrappers)
    for parameter in passed_parameters(function):
        uses = uses_of(program, function, parameter.name)
        kinds = ", ".join(dict.fromkeys(use.kind for use in uses)) or "never read"
        yield f"`{parameter.name}` is {kinds}"
    for exit, result in returns_of(program.as_documented(), function):
        verb = "yields" if exit.kind == "yield" else "returns"
        what = describe(result.values) if is_certain(result.values) else "something unknown"
        yield f"{verb} {what}, at {result.evidence}" + ", on a condition" * bool(exit.conditions)
    listed = set()
    for raised in raises_of(program, function):
        if not raised.frame.calls or raised.classes not in listed:
            listed.add(raised.classes)
            names = ("something unknown" if c == UNNAMED else class_name(c) for c in raised.classes)
            yield f"raises {' or '.join(names)}, at {raised.evidence}"
    for effect in changed_arguments(program, function):
        yield f"changes `{effect.what}`, at {effect.evidence}"
    for effect in outside_effects(program, function):
        yield f"has an effect ({effect.kind}) through {effect.what}, at {effect.evidence}"
    for step in steps_of(program, function):
        node = step.operation.node
        is_lost = step.is_open or any(name.startswith(".") for name in step.outside)
        if is_lost and node.op == "call":
            name = dotted(node.callee) or f"….{node.callee.text}"
            yield f"calls `{name}`, which could not be resolved, at line {node.line}"
