"""What the code does where a docstring promises an exception. Both rules read this one answer."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from suite_static.analyzer.docstrings.prose.exceptions import (
    ExceptionClaim,
    cases_of,
    exception_claims,
    is_given_as_result,
    is_mentioned,
)
from suite_static.analyzer.docstrings.prose.roles import invites_overriding
from suite_static.analyzer.docstrings.prose.words import is_misspelling
from suite_static.analyzer.rules.raises._expectation import CLOSE, LIKELY, Expectation
from suite_static.analyzer.rules.raises._likeness import (
    in_common,
    likeness,
    reason_for,
    situations,
)
from suite_static.analyzer.rules.rule import Subject
from suite_static.analyzer.semantics.calls import Frame, companions
from suite_static.analyzer.semantics.decorators import may_hide_checks
from suite_static.analyzer.semantics.exceptions import (
    UNNAMED,
    ExpectedException,
    short_name,
)
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.raises import (
    Raise,
    gives_up,
    is_in_context_manager,
    own_raises,
    raises_of,
    stopping_handler,
)
from suite_static.analyzer.semantics.returns import exits_of
from suite_static.analyzer.semantics.roles import is_stub
from suite_static.analyzer.semantics.summaries import Evidence, summary

# These can come from anywhere, or speak for other implementations.
_EVERYWHERE = (
    *("Exception", "BaseException", "KeyboardInterrupt", "MemoryError", "RecursionError"),
    *("NotImplementedError", "SystemExit", "CancelledError"),
)
_NO_ANSWER = (UNNAMED, "NotImplementedError", "StopIteration")


class Diagnosis(Struct, frozen=True):
    kind: Literal["other class", "never raised", "no finding"]
    text: str
    """What the code does instead, or why nothing is reported."""
    evidence: Evidence | None = None


@summary(in_cycle=None, unknown=None)
def diagnose(program: Program, subject: Subject, claim: ExceptionClaim) -> Diagnosis:
    function, expected = subject.function, Expectation(subject, claim)
    if claim.short_name in _EVERYWHERE:
        return Diagnosis("no finding", "it can come from anywhere")
    if is_stub(function):
        return Diagnosis("no finding", "a stub promises for its implementations")
    if claim.short_name == "AssertionError" and expected.has_implicit_source:
        return _absence(expected)
    for raised in own_raises(program, Frame(function)):
        if _may_be_meant(expected, raised):
            return Diagnosis("no finding", f"agrees: {raised.evidence} raises it")
    if claim.is_in_entry and (function.nested or function.name == "__init__"):
        return Diagnosis("no finding", "the option may take effect in what the function makes")
    if expected.exception.origin == "project" and may_hide_checks(program, function):
        return Diagnosis("no finding", "a decorator that could not be followed may raise it")
    readings = [expected, *(Expectation(subject, case) for case in cases_of(claim))]
    rivals = list(_rivals(expected))
    for reading in readings if rivals else ():
        if _takes_its_place(reading, rival := max(rivals, key=reading.likeness)):
            return Diagnosis("other class", short_name(rival.classes[0]), rival.evidence)
    if expected.exception.is_missing():
        line = next((site.node.line for site in function.flow.raises), function.line)
        return Diagnosis("never raised", "the project has no such class", Evidence(function, line))
    if subject.from_class or (function.owner and invites_overriding(subject.claims)):
        return Diagnosis("no finding", "the text speaks for other code too")
    return next(filter(None, map(_fallback, readings)), None) or _absence(expected)


def _may_be_meant(expected: Expectation, raised: Raise) -> bool:
    """A statement of the documented class is, unless it is plainly for another situation."""
    function, said = raised.frame.function, situations(expected.said)
    if not any(map(expected.exception.includes, raised.classes)):
        return False
    is_open = len(function.flow.raises) == 1 or not said
    actual = set() if is_open else situations(reason_for(function, raised.site))
    return not actual or bool(said & actual)


def _rivals(expected: Expectation) -> Iterator[Raise]:
    """Yield the nearby statements that raise a class which the docstring does not know."""
    subject = expected.subject
    program, function, claims = subject.program, subject.function, subject.claims
    documented = [
        ExpectedException(program, subject.author, claim.name) for claim in exception_claims(claims)
    ]
    returned = {site.node.value.text for site in function.flow.returns}
    inner = (found for found in companions(program, function) if found.name in returned)
    nearby = raises_of(program, function, deepest=1)
    for raised in (*nearby, *(r for found in inner for r in raises_of(program, found, deepest=0))):
        cls, *others = raised.classes
        is_certain = raised.is_exact and not others
        if not is_certain or cls in _NO_ANSWER or expected.exception.may_include(cls):
            continue
        is_documented = any(known.includes(cls) for known in documented)
        if not is_documented and not is_mentioned(claims, short_name(cls)):
            yield raised


def _takes_its_place(expected: Expectation, rival: Raise) -> bool:
    said, reason = expected.said, reason_for(rival.frame.function, rival.site)
    score, exception = likeness(said, reason), expected.exception
    is_class_check = rival.classes == ("TypeError",) and "<class>" in reason
    if is_class_check and said.isdisjoint(("<class>", "type")):
        return False  # Few docstrings mention such a check.
    if rival.classes == ("AssertionError",) and expected.first_source:
        return False  # It stands for a broken invariant, not for a documented case.
    if is_in_context_manager(expected.subject.program, rival):
        return False
    if rival.frame.calls:
        shared = in_common(said, reason)
        is_close = score >= CLOSE and len(shared) > 1 and bool(situations(shared))
        return (is_close and not expected.statements) or (score > 0 and not expected.first_source)
    if expected.is_about(rival.site):
        return True
    if exception.origin == "unknown" or exception.is_missing():
        name, actual = exception.name, short_name(rival.classes[0])
        return score >= LIKELY or (name[0] == actual[0] and is_misspelling(name, actual))
    is_only_one = len(expected.subject.function.flow.raises) == 1
    return (is_only_one or score > 0) and not expected.first_source


def _fallback(expected: Expectation) -> Diagnosis | None:
    """Find the `return` that answers the documented condition with nothing, or a default."""
    function, claims = expected.subject.function, expected.subject.claims
    has_results = not all(exit.is_empty for exit in exits_of(function))
    for site in function.flow.returns:
        result = site.node.value.text or "None"
        is_documented = any(entry.name == result for entry in claims.parameters) or (
            has_results and is_given_as_result(claims, result)
        )
        if gives_up(function, site) and not is_documented and expected.is_about(site):
            evidence = Evidence(function, site.node.line)
            return Diagnosis("never raised", "in that case it returns", evidence)
    return None


def _absence(expected: Expectation) -> Diagnosis:
    program, function = expected.subject.program, expected.subject.function
    if source := expected.first_source:
        verb = "raises" if source.kind == "raise" else "may raise"
        return Diagnosis("no finding", f"{source.what} {verb} it, at {source.evidence}")
    tries = (statement for statement in function.body.children if statement.op == "try")
    if handler := stopping_handler(program, function, tries, expected.exception.cls):
        return Diagnosis("never raised", "it is caught here", Evidence(function, handler.line))
    evidence = Evidence(function, function.body.children[-1].line)
    return Diagnosis("never raised", "nothing that it runs can raise that", evidence)
