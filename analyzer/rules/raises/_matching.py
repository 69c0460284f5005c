"""Tell which line deals with a documented condition, by the words and situations they share."""

from __future__ import annotations

from suite_static.analyzer.claims.conditions import Terms, content_words
from suite_static.analyzer.claims.exceptions import ExceptionClaim
from suite_static.analyzer.claims.words import lookalikes
from suite_static.analyzer.rules.raises._expectation import Expectation
from suite_static.analyzer.semantics.decorators import wrapping_of
from suite_static.analyzer.semantics.exceptions import UNNAMED
from suite_static.analyzer.semantics.raises import Raise
from suite_static.analyzer.semantics.reasons import ErrorExit, reason_for, terms_at
from suite_static.analyzer.semantics.returns import declared_result, has_results
from suite_static.analyzer.semantics.types import class_name
from suite_static.analyzer.semantics.values import is_nothing

_FOR_OWN_CHECKS = ("ValueError", "TypeError", "RuntimeError", "AssertionError")
"""These are mostly documented for a function's own checks, and seldom for a callee's."""
_NO_ERROR_REPORT = (UNNAMED, "NotImplementedError", "StopIteration", "AssertionError")


def answering(promise: Expectation, exits: list[ErrorExit]) -> ErrorExit | None:
    """Find the line that deals with the documented condition, by the terms that they share."""
    own = [*promise.own, *(exit for exit in exits if not exit.evidence.via)]
    answering = (exit for exit in exits if _answers(promise, exit, is_only=own == [exit]))
    return max(answering, key=promise.fit, default=None)


def _answers(promise: Expectation, exit: ErrorExit, is_only: bool) -> bool:
    said, found, fit = promise.cases[0], exit.reason.whole, promise.fit(exit)
    is_vague = len(said) < 2  # "If the input is invalid" fits any line.
    if exit.raised and not exit.evidence.via and exit.reason.caught == promise.name:
        return True
    # Few docstrings mention the checks of an argument's class, or that it was given.
    if "class" in found.situations - said.situations and (
        exit.raised == "TypeError" or not (fit or is_vague)
    ):
        return False
    if promise.is_missing or not promise.first_place:
        fits_anything = is_vague or not exit.reason.test
        return (is_only and fits_anything) or fit > len(exit.evidence.via)
    names = content_words(parameter.name for parameter in promise.function.parameters)
    is_about_more = is_vague or Terms(said.words - names, said.situations) & found
    if exit.reason.is_missing_argument and not is_about_more:
        return False
    return _outdoes_others(promise, exit, is_only, is_vague) and not _is_raised_by_decorator(
        promise
    )


def _outdoes_others(promise: Expectation, exit: ErrorExit, is_only: bool, is_vague: bool) -> bool:
    """Tell whether a line fits better than the places that can raise the documented class."""
    # The places cost a walk of all that the function can run, so each test asks for them last.
    fit, origin = promise.fit(exit), promise.expected.origin
    has_half = any(max(2, len(c) / 2) <= len(c & exit.reason.whole) for c in promise.cases)
    if not (has_half or (not exit.evidence.via and (is_only or fit > 1))):
        return False

    def is_raised() -> bool:
        return any(place.kind == "raise" for place in promise.places())

    def is_best() -> bool:
        near = (p for p in promise.places(deepest=1) if p.kind == "raise" and p.is_near)
        # Any callee may raise ValueError for its own arguments, so our one check wins a tie.
        wins_tie = is_only and fit > 0 and promise.name in _FOR_OWN_CHECKS
        return all(promise.overlap(terms_at(place)) < fit + wins_tie for place in near)

    if exit.evidence.via:
        is_read = is_best() and all(place.kind != "unknown" for place in promise.places())
        return is_read and not (origin == "project" and is_raised())
    if origin != "project" and promise.name not in _FOR_OWN_CHECKS:
        # Python and libraries raise these themselves, so the test must be for that very case.
        shared = (promise.cases[0] | promise.implied).situations & exit.reason.test.situations
        return bool(shared - {"failure"}) and (is_only or fit > 1) and is_best()
    if has_half and (origin != "project" or not is_raised() or is_best()):
        return True
    if not exit.raised:
        # Leaving early is usual where nothing is returned anyway, or None is declared.
        if origin == "project" and not has_results(promise.function) and is_raised():
            return False
        is_declared = any(map(is_nothing, declared_result(promise.program, promise.function)))
        is_odd = is_only and has_results(promise.function) and not is_declared
        return (fit > 1 or (is_odd and bool(fit or not is_raised()))) and is_best()
    if origin == "project":
        return is_only and (
            (is_named_alike(promise, exit) and is_best())
            or (bool(fit or is_vague) and not is_raised())
        )
    return (fit > 2 or (is_only and bool(fit or not is_raised()))) and is_best()


def _is_raised_by_decorator(promise: Expectation) -> bool:
    """A decorator is there for its check, whatever its message says."""
    wrappers = wrapping_of(promise.program, promise.function).wrappers
    raises = (place for place in promise.places() if place.kind == "raise")
    return bool(wrappers) and any(place.frame.function in wrappers for place in raises)


def repeats_condition(promise: Expectation, exit: ErrorExit) -> bool:
    """Tell whether a line has every term of the condition, and no other can be meant."""
    said = promise.cases[0]
    is_whole = said.words and len(said) > 1 and said & exit.reason.whole == said
    return bool(is_whole) and all(p.kind in ("builtin", "library") for p in promise.places())


def is_named_alike(promise: Expectation, exit: ErrorExit) -> bool:
    return bool(lookalikes(promise.name, [class_name(exit.raised)]))


def is_for_condition(promise: Expectation, raised: Raise) -> bool:
    """A `raise` of the documented class is, unless it is plainly for another situation."""
    said = promise.cases[0].situations
    found = reason_for(promise.function, raised.site).whole if said else Terms()
    is_only = len(promise.function.flow.raises) == 1
    actual = found.situations - {"failure"}
    return not actual or bool(said & actual) or (is_only and bool(promise.cases[0] & found))


def is_for_other_argument(promise: Expectation, raised: Raise) -> bool:
    """Tell whether the condition names arguments, and a `raise` is only about others."""
    names = content_words(parameter.name for parameter in promise.function.parameters)
    said = names & promise.cases[0].words
    found = names & reason_for(promise.function, raised.site).whole.words if said else said
    return bool(found) and found.isdisjoint(said)


def is_unexplained(promise: Expectation, exit: ErrorExit) -> bool:
    """Tell whether the docstring lacks a raised class, or has it only for another condition."""
    cls = exit.raised
    if (
        cls in _NO_ERROR_REPORT
        or promise.expected.includes(cls)
        or promise.expected.may_include(cls)
    ):
        return False
    others = (
        Expectation(promise.subject, claim) for claim in promise.subject.claims(ExceptionClaim)
    )
    fits = [other.fit(exit) for other in others if other.expected.includes(cls)]
    if fits:
        return promise.fit(exit) > max(fits) + 1
    return class_name(cls) not in promise.claim.mentioned
