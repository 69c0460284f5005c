"""A documented exception: its class, the terms of its condition, and what can raise it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from suite_static.analyzer.claims.conditions import Terms, cases_of, content_words, terms_of
from suite_static.analyzer.claims.exceptions import ExceptionClaim
from suite_static.analyzer.claims.words import split_words
from suite_static.analyzer.rules.rule import Subject
from suite_static.analyzer.semantics.calls import Frame, companions, deferred
from suite_static.analyzer.semantics.exceptions import ExpectedException
from suite_static.analyzer.semantics.raises import (
    PossibleRaise,
    Raise,
    own_raises,
    possible_raises,
)
from suite_static.analyzer.semantics.reasons import (
    SITUATION_OF_CLASS,
    ErrorExit,
)


@dataclass
class Expectation:
    subject: Subject
    claim: ExceptionClaim

    def __post_init__(self) -> None:
        self.program, self.function = self.subject.program, self.subject.function
        self.name = self.claim.short_name
        self.expected = ExpectedException(self.program, self.subject.author, self.claim.name)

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

    @cached_property
    def first_place(self) -> PossibleRaise | None:
        return next(self._places(), None)

    def places(self, deepest: int | None = None) -> Iterator[PossibleRaise]:
        """Yield all but those of overrides, which do not excuse this body. Slow to exhaust."""
        own = (self.function, *companions(self.program, self.function))
        return (place for place in self._places(deepest) if place.start in own)

    def _places(self, deepest: int | None = None) -> Iterator[PossibleRaise]:
        # The text may also speak for a setter, a whole class, an override or a result's use.
        program, function = self.program, self.function
        siblings = (f for f in function.module.functions if f.parent is function.parent)
        covered = [f for f in siblings if self.subject.from_class or f.name == function.name]
        first = [function, *covered, *program.overrides(function), *deferred(program, function)]
        return possible_raises(self.expected, [f for f in first if not f.is_overload], deepest)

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

    def fit(self, exit: ErrorExit) -> int:
        """Count the terms that a line shares with the likeliest case of the condition."""
        return self.overlap(exit.reason.whole)

    def overlap(self, terms: Terms) -> int:
        return max(len((case | self.implied) & terms) for case in self.cases)
