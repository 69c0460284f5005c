"""What the code does where a docstring promises an exception. Both rules read this one answer.

It is a finding if the class does not exist, if nothing in reach can raise it, or if the one `raise`
for its very condition has another class. A line that only shares words with it is a suspicion.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from suite_static.analyzer.claims.conditions import Terms, cases_of, content_words, terms_of
from suite_static.analyzer.claims.exceptions import ExceptionClaim
from suite_static.analyzer.claims.roles import OverrideClaim
from suite_static.analyzer.claims.words import lookalikes, split_words
from suite_static.analyzer.doubts import Doubt
from suite_static.analyzer.doubts import exceptions as doubts
from suite_static.analyzer.rules.rule import Agreement, Answer, Side, Subject, Unsettled
from suite_static.analyzer.semantics.calls import Frame, companions, deferred
from suite_static.analyzer.semantics.decorators import may_hide_checks, wrapping_of
from suite_static.analyzer.semantics.exceptions import UNNAMED, ExpectedException, short_name
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.raises import (
    PossibleRaise,
    Raise,
    calls_unknown_objects,
    catching_line,
    own_raises,
    possible_raises,
    uses_libraries,
)
from suite_static.analyzer.semantics.reasons import (
    SITUATION_OF_CLASS,
    ErrorExit,
    early_returns,
    nearby_raises,
    reason_for,
    terms_at,
)
from suite_static.analyzer.semantics.returns import has_results
from suite_static.analyzer.semantics.roles import is_stub
from suite_static.analyzer.semantics.summaries import Evidence, summary

_FROM_ANYWHERE = (
    *("Exception", "BaseException", "KeyboardInterrupt", "MemoryError", "RecursionError"),
    *("NotImplementedError", "SystemExit", "CancelledError"),
)
_FOR_OWN_CHECKS = ("ValueError", "TypeError", "RuntimeError")
"""These are mostly documented for a function's own checks, and seldom for a callee's."""
_NO_ERROR_REPORT = (UNNAMED, "NotImplementedError", "StopIteration", "AssertionError")


@summary(in_cycle=None, unknown=None)
def diagnose(program: Program, subject: Subject, claim: ExceptionClaim) -> tuple[str, Answer]:
    """Give the answer, with the name of the rule that reports it."""
    check = _Check(subject, claim)
    if settled := check.settle_quickly():
        return "never-raised", settled
    if other := check.other_class():
        return "wrong-exception", other
    return "never-raised", check.absence()


@dataclass
class _Check:
    subject: Subject
    claim: ExceptionClaim

    def __post_init__(self) -> None:
        self.program, self.function = self.subject.program, self.subject.function
        self.name = self.claim.short_name
        self.expected = ExpectedException(self.program, self.subject.author, self.claim.name)

    def settle_quickly(self) -> Answer | None:
        """Deal with the usual cases without following any call."""
        if self.name in _FROM_ANYWHERE:
            return Agreement(self.name, "any code can raise it")
        if is_stub(self.function):
            return Agreement(self.name, "a stub promises for its implementations")
        meant = next(filter(self._is_for_condition, self.own), None)
        return Agreement(self.name, f"{meant.evidence} raises it") if meant else None

    def other_class(self) -> Answer | None:
        exits = [*filter(self._is_unexplained, nearby_raises(self.program, self.function))]
        alike = (exit for exit in exits if self.is_missing and self._is_named_alike(exit))
        renamed = max(alike, key=self._fit, default=None)
        if not (exit := renamed or self._answering(exits)):
            return None
        instead = f"the code raises {short_name(exit.raised)}"
        is_sure = renamed or self._repeats_condition(exit)
        return self._report(instead, exit.evidence, *(() if is_sure else self._open_world()))

    def absence(self) -> Answer:
        claim, function, subject = self.claim, self.function, self.subject
        heading = subject.heading(claim.line)
        # A library's class may be documented without being imported.
        if self.is_missing and (not self._open_world() or self.program.names_like(self.name)):
            return self._report("there is no such class", heading, *self._open_world())
        for_others = subject.from_class or (function.owner and subject.claims(OverrideClaim))
        found = [doubts.FOR_OTHER_CODE] if for_others else []
        told = (claim.mentioned - {"None"}) | (claim.results if has_results(function) else set())
        if exit := self._answering([e for e in early_returns(function) if e.returned not in told]):
            instead = f"in that case it returns {exit.returned}"
            return self._report(instead, exit.evidence, *found, *self._open_world())
        if self.own:
            return Unsettled(self.name, doubts.OTHER_CONDITION)
        if (place := self.first_place) and place.kind in ("raise", "builtin"):
            verb = "raises" if place.kind == "raise" else "can raise"
            return Agreement(self.name, f"{place.what} {verb} it, at {place.evidence}")
        if place:
            return Unsettled(self.name, doubts.UNSEEN_RAISE)
        found += self._open_world()
        if line := catching_line(self.expected, function):
            return self._report("it is caught here", Evidence(function, line), *found)
        return self._report("nothing that it runs can raise that", heading, *found)

    def _answering(self, exits: list[ErrorExit]) -> ErrorExit | None:
        """Find the line that deals with the documented condition, by the terms that they share."""
        own = [exit for exit in exits if not exit.evidence.via]
        answering = (exit for exit in exits if self._answers(exit, is_only=own == [exit]))
        return max(answering, key=self._fit, default=None)

    def _answers(self, exit: ErrorExit, is_only: bool) -> bool:
        said, found, fit = self.cases[0], exit.reason.whole, self._fit(exit)
        is_vague = len(said) < 2  # "If the input is invalid" fits any line.
        if exit.raised and not exit.evidence.via and exit.reason.caught == self.name:
            return True
        # Few docstrings mention the checks of an argument's class, or that it was given.
        if "class" in found.situations - said.situations and (
            exit.raised == "TypeError" or not (fit or is_vague)
        ):
            return False
        if self.is_missing or not self.first_place:
            is_alone = is_only and (is_vague or len(self.function.flow.raises) <= 1)
            return is_alone or fit > len(exit.evidence.via)
        names = content_words(parameter.name for parameter in self.function.parameters)
        is_about_more = is_vague or Terms(said.words - names, said.situations) & found
        return bool(is_about_more or not exit.reason.is_missing_argument) and self._outdoes_others(
            exit, is_only, is_vague
        )

    def _outdoes_others(self, exit: ErrorExit, is_only: bool, is_vague: bool) -> bool:
        """Tell whether a line fits better than the places that can raise the documented class."""
        fit, origin = self._fit(exit), self.expected.origin
        raises = [place for place in self.places if place.kind == "raise"]
        wrappers = wrapping_of(self.program, self.function).wrappers
        if any(place.frame.function in wrappers for place in raises):
            return False  # A decorator is there for its check, whatever its message says.
        is_best = all(self._overlap(terms_at(place)) < fit for place in raises if place.is_near)
        has_half = any(max(2, len(c) / 2) <= len(c & exit.reason.whole) for c in self.cases)
        if exit.evidence.via:
            return has_half and is_best and all(place.kind != "unknown" for place in self.places)
        if origin != "project" and self.name not in _FOR_OWN_CHECKS:
            # Python and libraries raise these themselves, so the test must be for that very case.
            shared = (self.cases[0] | self.implied).situations & exit.reason.test.situations
            return is_best and bool(shared - {"failure"}) and (is_only or fit > 1)
        if has_half:
            return True
        if not exit.raised:
            # In a function that returns nothing anyway, leaving early is usual.
            is_odd = is_only and has_results(self.function) and bool(fit or not raises)
            return is_best and (is_odd or fit > 1)
        if origin == "project":
            is_free = not raises and bool(fit or is_vague)
            return is_only and (is_free or (is_best and self._is_named_alike(exit)))
        return is_best and (fit > 2 or (is_only and bool(fit or not raises)))

    def _repeats_condition(self, exit: ErrorExit) -> bool:
        """Tell whether a line has every term of the condition, and no other can be meant."""
        said = self.cases[0]
        is_whole = said.words and len(said) > 1 and said & exit.reason.whole == said
        return bool(is_whole) and all(p.kind in ("builtin", "library") for p in self.places)

    def _is_named_alike(self, exit: ErrorExit) -> bool:
        return bool(lookalikes(self.name, [short_name(exit.raised)]))

    def _fit(self, exit: ErrorExit) -> int:
        return self._overlap(exit.reason.whole)

    def _overlap(self, terms: Terms) -> int:
        return max(len((case | self.implied) & terms) for case in self.cases)

    def _report(self, instead: str, evidence: Evidence, *found: Doubt) -> Answer:
        function = self.function
        if self.claim.is_in_parameter and (function.nested or function.name == "__init__"):
            found += (doubts.FOR_OTHER_CODE,)
        if self.expected.origin == "project" and may_hide_checks(self.program, function):
            found += (doubts.CHECKING_DECORATOR,)
        side: Side = "docs" if self.is_missing else "unclear"
        message = f"says that it raises {self.name}, but {instead}"
        return self.subject.contradiction(
            message, self.name, self.claim, evidence, wrong_side=side, doubts=found
        )

    def _open_world(self) -> list[Doubt]:
        """List the reasons why the class may be raised after all."""
        program, function = self.program, self.function
        if self.is_missing:
            is_foreign = "." not in self.claim.name and uses_libraries(program, function.module)
            return [doubts.LIBRARY_CLASS] * is_foreign
        if self.first_place:
            return [doubts.MATCHED_BY_WORDS]
        return [doubts.UNKNOWN_OBJECT] * calls_unknown_objects(program, function)

    @cached_property
    def is_missing(self) -> bool:
        return self.expected.is_missing()

    @cached_property
    def own(self) -> list[Raise]:
        """The function's own statements that raise the class."""
        return [
            raised
            for raised in own_raises(self.program, Frame(self.function))
            if raised.written == self.name or any(map(self.expected.includes, raised.classes))
        ]

    def _is_for_condition(self, raised: Raise) -> bool:
        """A `raise` of the documented class is, unless it is plainly for another situation."""
        said = self.cases[0].situations
        found = reason_for(self.function, raised.site).whole if said else Terms()
        is_only = len(self.function.flow.raises) == 1
        actual = found.situations - {"failure"}
        return not actual or bool(said & actual) or (is_only and bool(self.cases[0] & found))

    def _is_unexplained(self, exit: ErrorExit) -> bool:
        """Tell whether the docstring lacks a raised class, or has it only for another condition."""
        cls = exit.raised
        if cls in _NO_ERROR_REPORT or self.expected.includes(cls) or self.expected.may_include(cls):
            return False
        checks = (_Check(self.subject, claim) for claim in self.subject.claims(ExceptionClaim))
        fits = [check._fit(exit) for check in checks if check.expected.includes(cls)]
        if fits:
            return self._fit(exit) > max(fits) + 1
        return short_name(cls) not in self.claim.mentioned

    def _places(self) -> Iterator[PossibleRaise]:
        # The text may also speak for a setter, a whole class, an override or a result's use.
        program, function = self.program, self.function
        siblings = (f for f in function.module.functions if f.parent is function.parent)
        covered = [f for f in siblings if self.subject.from_class or f.name == function.name]
        first = [function, *covered, *program.overrides(function), *deferred(program, function)]
        return possible_raises(self.expected, [f for f in first if not f.is_overload])

    @cached_property
    def first_place(self) -> PossibleRaise | None:
        return next(self._places(), None)

    @cached_property
    def places(self) -> list[PossibleRaise]:
        """All but those of overrides, which do not excuse this body. Slow."""
        own = (self.function, *companions(self.program, self.function))
        return [place for place in self._places() if place.start in own]

    @cached_property
    def implied(self) -> Terms:
        """What the class says by its name alone."""
        if situation := SITUATION_OF_CLASS.get(self.name):
            return Terms(situations=frozenset([situation]))
        is_builtin = self.expected.origin == "builtin"
        return Terms() if is_builtin else terms_of(" ".join(split_words(self.name)))

    @cached_property
    def cases(self) -> list[Terms]:
        """The whole condition and each of its cases, less the name of the method's class."""
        owner = content_words([self.function.owner.name] if self.function.owner else [])
        return [Terms(c.words - owner, c.situations) for c in cases_of(self.claim.condition)]
