"""What the code does where a docstring promises an exception. Both rules read this one answer."""

from __future__ import annotations

from operator import itemgetter
from typing import Literal

from msgspec import Struct

from suite_static.analyzer.claims.roles import invites_overriding
from suite_static.analyzer.claims.words import is_misspelling
from suite_static.analyzer.docstrings.prose.exceptions import (
    ExceptionClaim,
    exception_claims,
    is_given_as_result,
    is_mentioned,
)
from suite_static.analyzer.rules.raises._expectation import Expectation
from suite_static.analyzer.rules.raises._reasons import reason_for
from suite_static.analyzer.rules.raises._weighing import ENOUGH, Suspect, weigh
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
from suite_static.analyzer.semantics.returns import has_results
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
    if claim.short_name == "AssertionError" and _has_own_assert(expected):
        return _absence(expected)
    for raised in own_raises(program, Frame(function)):
        if _may_be_meant(expected, raised):
            return Diagnosis("no finding", f"agrees: {raised.evidence} raises it")
    if claim.is_in_entry and (function.nested or function.name == "__init__"):
        return Diagnosis("no finding", "the option may take effect in what the function makes")
    if expected.exception.origin == "project" and may_hide_checks(program, function):
        return Diagnosis("no finding", "a decorator that could not be followed may raise it")
    rivals = _rivals(expected)
    if rival := _likeliest(expected, rivals) or _misspelled(expected, rivals):
        return Diagnosis("other class", rival.raised, rival.frame.evidence(rival.site.node.line))
    if expected.exception.is_missing():
        line = next((site.node.line for site in function.flow.raises), function.line)
        return Diagnosis("never raised", "the project has no such class", Evidence(function, line))
    if subject.from_class or (function.owner and invites_overriding(subject.parsed)):
        return Diagnosis("no finding", "the text speaks for other code too")
    if fallback := _likeliest(expected, _fallbacks(subject)):
        evidence = Evidence(function, fallback.site.node.line)
        return Diagnosis("never raised", "in that case it returns", evidence)
    return _absence(expected)


def _has_own_assert(expected: Expectation) -> bool:
    source = expected.first_source
    return source is not None and source.kind == "builtin" and not source.frame.calls


def _may_be_meant(expected: Expectation, raised: Raise) -> bool:
    """A statement of the documented class is, unless it is plainly for another situation."""
    function, said = raised.frame.function, expected.cases[0].situations
    is_alias = raised.site.node.value.callee.text == expected.claim.short_name
    if not is_alias and not any(map(expected.exception.includes, raised.classes)):
        return False
    if len(function.flow.raises) == 1 or not said:
        return True
    actual = reason_for(function, raised.site).whole.situations - {"failure"}
    return not actual or bool(said & actual)


def _likeliest(expected: Expectation, suspects: list[Suspect]) -> Suspect | None:
    weighed = [(weigh(expected, suspect), suspect) for suspect in suspects]
    points, best = max(weighed, key=itemgetter(0), default=(0, None))
    return best if points >= ENOUGH else None


def _misspelled(expected: Expectation, rivals: list[Suspect]) -> Suspect | None:
    exception, name = expected.exception, expected.claim.short_name
    alike = (r for r in rivals if r.raised[0] == name[0] and is_misspelling(name, r.raised))
    rival = next(alike, None)
    return rival if rival and (exception.origin == "unknown" or exception.is_missing()) else None


def _rivals(expected: Expectation) -> list[Suspect]:
    """List the nearby statements that raise a class which the docstring does not know."""
    subject = expected.subject
    program, function, parsed = subject.program, subject.function, subject.parsed
    documented = [
        ExpectedException(program, subject.author, claim.name) for claim in exception_claims(parsed)
    ]

    def is_rival(raised: Raise) -> bool:
        cls, *others = raised.classes
        if others or not raised.is_exact or cls in _NO_ANSWER:
            return False
        is_known = expected.exception.may_include(cls) or any(e.includes(cls) for e in documented)
        return not is_known and not is_mentioned(parsed, short_name(cls))

    returned = {site.node.value.text for site in function.flow.returns}
    inner = (found for found in companions(program, function) if found.name in returned)
    nearby = raises_of(program, function, deepest=1)
    nearby += [raised for found in inner for raised in raises_of(program, found, deepest=0)]
    rivals = [*filter(is_rival, nearby)]
    own = [rival for rival in rivals if not rival.frame.calls]
    return [
        Suspect(rival.frame, rival.site, short_name(rival.classes[0]), own == [rival])
        for rival in rivals
        if not is_in_context_manager(program, rival)
    ]


def _fallbacks(subject: Subject) -> list[Suspect]:
    """List each `return` of nothing, or of a default, that the docstring does not tell of."""
    function, parsed = subject.function, subject.parsed

    def is_documented(result: str) -> bool:
        is_parameter = any(entry.name == result for entry in parsed.parameters)
        return is_parameter or (has_results(function) and is_given_as_result(parsed, result))

    sites = [
        site
        for site in function.flow.returns
        if gives_up(function, site) and not is_documented(site.node.value.text or "None")
    ]
    return [Suspect(Frame(function), site, "", len(sites) == 1) for site in sites]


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
