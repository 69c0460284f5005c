"""What the code does where a docstring promises an exception. Both rules read this one answer.

It is a finding if the class does not exist, if nothing in reach can raise it, or if the one `raise`
for its very condition has another class. A line that only shares words with it is a suspicion.
"""

from __future__ import annotations

from collections.abc import Iterator

from suite_static.analyzer.claims.exceptions import ExceptionClaim
from suite_static.analyzer.claims.roles import OverrideClaim
from suite_static.analyzer.claims.words import closest
from suite_static.analyzer.doubts import Doubt
from suite_static.analyzer.doubts.exceptions import MATCHED_BY_WORDS, OTHER_CONDITION, UNSEEN_RAISE
from suite_static.analyzer.doubts.general import DECORATED, FOR_OTHER_CODE, LIBRARY_CLASS
from suite_static.analyzer.rules.raises._expectation import Expectation
from suite_static.analyzer.rules.raises._matching import (
    answering,
    is_for_condition,
    is_for_other_argument,
    is_named_alike,
    is_unexplained,
    repeats_condition,
)
from suite_static.analyzer.rules.rule import Agreement, Answer, Side, Subject, Unsettled
from suite_static.analyzer.semantics.decorators import may_hide_checks
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.raises import (
    calls_unknown_objects,
    catching_line,
    raises_of,
    uses_libraries,
)
from suite_static.analyzer.semantics.reasons import early_returns, nearby_raises
from suite_static.analyzer.semantics.returns import has_results
from suite_static.analyzer.semantics.roles import is_stub
from suite_static.analyzer.semantics.summaries import Evidence, summary
from suite_static.analyzer.semantics.types import class_name

_FROM_ANYWHERE = (
    *("Exception", "BaseException", "KeyboardInterrupt", "MemoryError", "RecursionError"),
    *("NotImplementedError", "SystemExit", "CancelledError"),
)


def answers_of(rule: str, subject: Subject) -> Iterator[Answer]:
    found = (_diagnose(subject.program, subject, claim) for claim in subject.claims(ExceptionClaim))
    return (answer for name, answer in found if name == rule)


@summary(in_cycle=None, unknown=None)
def _diagnose(program: Program, subject: Subject, claim: ExceptionClaim) -> tuple[str, Answer]:
    """Give the answer, with the name of the rule that reports it."""
    promise = Expectation(subject, claim)
    if settled := _settle_quickly(promise):
        return "never-raised", settled
    if other := _misspelt(promise) or _other_class(promise):
        return "wrong-exception", other
    return "never-raised", _absence(promise)


def _settle_quickly(promise: Expectation) -> Answer | None:
    """Deal with the usual cases without following any call."""
    if promise.name in _FROM_ANYWHERE:
        return Agreement(promise.name, "any code can raise it")
    if is_stub(promise.function):
        return Agreement(promise.name, "a stub promises for its implementations")
    meant = [raised for raised in promise.own if is_for_condition(promise, raised)]
    for raised in meant:
        if not is_for_other_argument(promise, raised):
            return Agreement(promise.name, f"{raised.evidence} raises it")
    return Unsettled(promise.name, OTHER_CONDITION) if meant else None


def _misspelt(promise: Expectation) -> Answer | None:
    """Find a `raise`, however deep, of the class that a missing one is a slip for."""
    for raised in raises_of(promise.program, promise.function) if promise.is_missing else ():
        if meant := closest(promise.name, map(class_name, raised.classes)):
            return _report(promise, f"the code raises {meant}", raised.evidence)
    return None


def _other_class(promise: Expectation) -> Answer | None:
    exits = [
        e for e in nearby_raises(promise.program, promise.function) if is_unexplained(promise, e)
    ]
    # A callee's class may be named alike by chance, so its line has to fit as well.
    near = (exit for exit in exits if not exit.evidence.via or promise.fit(exit) > 1)
    alike = (exit for exit in near if promise.is_missing and is_named_alike(promise, exit))
    renamed = max(alike, key=promise.fit, default=None)
    if not (exit := renamed or answering(promise, exits)):
        return None
    instead = f"the code raises {class_name(exit.raised)}"
    is_sure = renamed or repeats_condition(promise, exit)
    return _report(promise, instead, exit.evidence, *(() if is_sure else _open_world(promise)))


def _absence(promise: Expectation) -> Answer:
    claim, function, subject = promise.claim, promise.function, promise.subject
    heading = subject.heading(claim.line)
    alike = promise.program.names_like(promise.name) if promise.is_missing else []
    if meant := closest(promise.name, alike):
        return _report(promise, f"there is no such class; did you mean `{meant}`?", heading)
    # A library's class may be documented without being imported.
    if promise.is_missing and (alike or not _open_world(promise)):
        return _report(promise, "there is no such class", heading, *_open_world(promise))
    for_others = subject.from_class or (function.owner and subject.claims(OverrideClaim))
    found = [FOR_OTHER_CODE] if for_others else []
    told = (claim.mentioned - {"None"}) | (claim.results if has_results(function) else set())
    # Where a handler swallows the class, a `return` outside it is for something else.
    caught = None if promise.first_place else catching_line(promise.expected, function)
    returns = [e for e in early_returns(function) if e.returned not in told]
    returns = [e for e in returns if e.reason.caught or not caught]
    if not claim.is_inverted and (exit := answering(promise, returns)):
        instead = f"in that case it returns {exit.returned}"
        return _report(promise, instead, exit.evidence, *found, *_open_world(promise))
    if promise.own:
        return Unsettled(promise.name, OTHER_CONDITION)
    if (place := promise.first_place) and place.kind in ("raise", "builtin"):
        verb = "raises" if place.kind == "raise" else "can raise"
        return Agreement(promise.name, f"{place.what} {verb} it, at {place.evidence}")
    if place:
        return Unsettled(promise.name, UNSEEN_RAISE)
    found += _open_world(promise)
    if caught:
        return _report(promise, "it is caught here", Evidence(function, caught), *found)
    return _report(promise, "nothing that it runs can raise that", heading, *found)


def _report(promise: Expectation, instead: str, evidence: Evidence, *found: Doubt) -> Answer:
    function = promise.function
    if promise.claim.is_in_parameter and (function.nested or function.name == "__init__"):
        found += (FOR_OTHER_CODE,)
    if promise.expected.origin == "project" and may_hide_checks(promise.program, function):
        found += (DECORATED,)
    side: Side = "docs" if promise.is_missing else "unclear"
    message = f"says that it raises {promise.name}, but {instead}"
    return promise.subject.contradiction(
        message, promise.name, promise.claim, evidence, wrong_side=side, doubts=found
    )


def _open_world(promise: Expectation) -> list[Doubt]:
    """List the reasons why the class may be raised after all."""
    program, function = promise.program, promise.function
    if promise.is_missing:
        is_foreign = "." not in promise.claim.name and uses_libraries(program, function.module)
        return [LIBRARY_CLASS] * is_foreign
    if promise.first_place:
        return [MATCHED_BY_WORDS]
    return [UNSEEN_RAISE] * calls_unknown_objects(program, function)
