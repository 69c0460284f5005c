"""A documented exception, the cases that its condition tells of, and its true sources."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from suite_static.analyzer.claims.words import split_words
from suite_static.analyzer.docstrings.prose.conditions import Gist, cases_of, gist, telling_words
from suite_static.analyzer.docstrings.prose.exceptions import ExceptionClaim
from suite_static.analyzer.rules.raises._reasons import SITUATION_OF_CLASS
from suite_static.analyzer.rules.rule import Subject
from suite_static.analyzer.semantics.calls import deferred
from suite_static.analyzer.semantics.exceptions import ExpectedException
from suite_static.analyzer.semantics.raises import Source, sources_of


@dataclass
class Expectation:
    subject: Subject
    claim: ExceptionClaim

    @cached_property
    def exception(self) -> ExpectedException:
        return ExpectedException(self.subject.program, self.subject.author, self.claim.name)

    @cached_property
    def cases(self) -> list[Gist]:
        return [*map(self._particular, cases_of(self.claim.condition))]

    def _particular(self, case: Gist) -> Gist:
        """Drop the name of the method's class, and words that only spell the exception's."""
        owner = self.subject.function.owner
        words = case.words - telling_words([owner.name] if owner else [])
        return Gist(frozenset() if words == self.implied.words else words, case.situations)

    @cached_property
    def implied(self) -> Gist:
        """What the class says by its name alone."""
        name = self.claim.short_name
        if situation := SITUATION_OF_CLASS.get(name):
            return Gist(situations=frozenset([situation]))
        return Gist() if self.exception.origin == "builtin" else gist(" ".join(split_words(name)))

    @cached_property
    def first_source(self) -> Source | None:
        return next(self._find_sources(), None)

    @cached_property
    def sources(self) -> list[Source]:
        """All of them, the nearest first. Slow, since every call in reach is resolved."""
        return [*self._find_sources()]

    def _find_sources(self) -> Iterator[Source]:
        # The text may also speak for a setter, a whole class, an override or a result's use.
        subject, program, function = self.subject, self.subject.program, self.subject.function
        siblings = (f for f in function.module.functions if f.parent is function.parent)
        covered = [f for f in siblings if subject.from_class or f.name == function.name]
        first = [function, *covered, *program.overrides(function), *deferred(program, function)]
        return sources_of(self.exception, [f for f in first if not f.is_overload])
