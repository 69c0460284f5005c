"""Which statements about a result bind a function's own body."""

from suite_static.analyzer.claims.roles import invites_overriding
from suite_static.analyzer.docstrings.prose.results import (
    PromisedResult,
    mentions_none,
    mentions_other_results,
    promised_results,
)
from suite_static.analyzer.rules.returns._comparing import is_shown_to_keep_result
from suite_static.analyzer.rules.rule import Contradiction, Silence, Subject
from suite_static.analyzer.semantics.decorators import wrapping_of
from suite_static.analyzer.semantics.roles import is_trivial, speaks_for_overrides

ABOUT = "return"
"""The baseline subject of every finding about a result."""

Verdict = Contradiction | str
"""A finding, or the reason for making none."""


def describes_result(subject: Subject) -> bool:
    # A constructor's "Returns" is about the class, and a setter repeats its getter's docstring.
    function = subject.function
    is_about_another = function.name == "__init__" or function.accessor in ("setter", "deleter")
    return not is_about_another and not function.is_overload


def promises(subject: Subject) -> tuple[PromisedResult, ...]:
    function = subject.function
    found = promised_results(subject.parsed) if describes_result(subject) else ()
    # Some describe what calling a coroutine function gives, not what awaiting it does.
    return () if function.is_async and any(promise.is_deferred for promise in found) else found


def reported(subject: Subject, verdict: Verdict) -> Contradiction | Silence:
    """Let a finding about the body stand only if callers get what the body gives."""
    if isinstance(verdict, str):
        return Silence(ABOUT, verdict)
    wrapping = wrapping_of(subject.program, subject.function)
    if wrapping.keeps_result or (wrapping.is_opaque and is_shown_to_keep_result(subject)):
        return verdict
    return Silence(ABOUT, "a decorator may change the result")


def is_placeholder(subject: Subject) -> bool:
    """Tell whether the body only stands in for those of subclasses."""
    function = subject.function
    is_invited = function.owner and is_trivial(function) and invites_overriding(subject.parsed)
    return bool(is_invited) or speaks_for_overrides(subject.program, function)


def why_none_is_allowed(subject: Subject) -> str | None:
    """Find a hint that some paths may give None."""
    made, parsed = promises(subject), subject.parsed
    if any(promise.allows_none for promise in made) or mentions_none(parsed):
        return "the docstring mentions None"
    if not any(promise.promises_value for promise in made):
        return "no value is promised"
    if any(promise.is_conditional for promise in made) or mentions_other_results(parsed):
        return "the result is promised only for some cases"
    if subject.function.owner and invites_overriding(parsed):
        return "the docstring speaks for subclasses"
    return None
