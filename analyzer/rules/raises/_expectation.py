"""A documented exception, its true sources, and whether its condition is about another line."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from suite_static.analyzer.docstrings.prose.exceptions import (
    ExceptionClaim,
    gist,
    telling_words,
)
from suite_static.analyzer.docstrings.prose.words import split_words
from suite_static.analyzer.rules.raises._likeness import (
    in_common,
    likeness,
    reason_for,
    situations,
    words_of,
)
from suite_static.analyzer.rules.rule import Subject
from suite_static.analyzer.semantics.calls import deferred
from suite_static.analyzer.semantics.decorators import wrapping_of
from suite_static.analyzer.semantics.exceptions import (
    ExpectedException,
    exception_classes,
)
from suite_static.analyzer.semantics.flow import Site
from suite_static.analyzer.semantics.raises import (
    Raise,
    Source,
    sources_of,
)
from suite_static.analyzer.semantics.scopes import Function

_NEARBY = 2
"""In calls."""
LIKELY, PLAIN, CLOSE = 0.3, 0.45, 0.65
"""Shares of a condition's gist that a line can have."""


@dataclass
class Expectation:
    subject: Subject
    claim: ExceptionClaim

    @cached_property
    def exception(self) -> ExpectedException:
        return ExpectedException(self.subject.program, self.subject.author, self.claim.name)

    @cached_property
    def said(self) -> set[str]:
        """The gist of the condition, or else of the class's name."""
        return gist(self.claim.condition) or gist(" ".join(split_words(self.claim.short_name)))

    @property
    def is_common(self) -> bool:
        """The class is raised all over a project, mostly by functions for their own checks."""
        return self.exception.name in ("ValueError", "TypeError", "RuntimeError")

    @cached_property
    def first_source(self) -> Source | None:
        return next(self._sources(), None)

    @property
    def has_implicit_source(self) -> bool:
        """The function's own subscripts, operators and the like can raise it."""
        return self._has_own_source("builtin")

    def _has_own_source(self, *kinds: str) -> bool:
        source = self.first_source
        return source is not None and source.kind in kinds and not source.frame.calls

    @cached_property
    def statements(self) -> list[Raise]:
        """List the statements that the text may mean: those nearby, or the first further away."""
        found: list[Raise] = []
        for source in self._sources():
            depth, statement = len(source.frame.calls), source.statement
            if depth > _NEARBY and (found or self.is_common):
                break
            is_close = depth == 0 or (depth == 1 and source.frame.is_certain)
            if statement and (not self.is_common or is_close or self.likeness(statement)):
                found.append(statement)
        return found

    def likeness(self, raised: Raise) -> float:
        return likeness(self.said, reason_for(raised.frame.function, raised.site))

    def _likeness_with_path(self, raised: Raise) -> float:
        """Count the first call on the way too: `merge()` fails "if the merge fails"."""
        called = (step.operation.node.callee.text for _, step in raised.frame.calls[:1])
        words = telling_words(" ".join(called)) - telling_words(self.subject.function.name)
        return max(self.likeness(raised), likeness(self.said, words))

    def is_about(self, site: Site) -> bool:
        """Tell whether the condition describes a line of the function rather than a true source."""
        function = self.subject.function
        reason = reason_for(function, site)
        score, shared = likeness(self.said, reason), in_common(self.said, reason)
        if self._is_in_its_handler(site) and not self.statements:
            return score > 0 or not self._has_own_source("builtin", "library")
        # Any line of a function may repeat its name, or its class's.
        telling = shared - telling_words(function.qualname)
        if not score or not (telling or score >= CLOSE) or self._has_likelier_call(score):
            return False
        is_plain = score >= PLAIN and len(shared) > 1
        # Who documents such a class hardly means a library's, so that one word can be enough.
        if self.is_common or self.exception.origin == "project":
            is_likely = score >= PLAIN or bool(shared - situations(shared))
        else:
            is_likely = len(shared) > 1 and (len(telling) > 1 or not self.statements)
            is_specific = is_plain and (situations(shared) or not situations(self.said))
            is_likely = is_likely and bool(is_specific or not self.has_implicit_source)
        if not is_likely or (self.subject.from_class and not is_plain):
            return False
        if not self.is_common and self.first_source and not self._is_same_case(site, shared, score):
            return False
        return all(self._comes_before(site, score, is_plain, other) for other in self.statements)

    def _is_same_case(self, site: Site, shared: set[str], score: float) -> bool:
        """Ask for more than a shared topic, which every line of a function has with its text."""
        marks = situations(shared)
        if site.node.op == "return":
            return bool(marks) or (score > 0.5 and len(shared) > 1)
        return self.exception.origin != "builtin" or bool(marks and shared - marks)

    def _comes_before(self, site: Site, score: float, is_plain: bool, statement: Raise) -> bool:
        """Tell whether a line is a better answer to the condition than a true source is."""
        frame, rival_score = statement.frame, self._likeness_with_path(statement)
        if frame.function in wrapping_of(self.subject.program, self.subject.function).wrappers:
            return False  # A decorator is there for its check, whatever its message says.
        if is_plain and frame.calls:
            is_met_first = site.node.line < frame.calls[0][1].operation.node.line
            return rival_score <= score if is_met_first else rival_score < score
        return rival_score <= score / 2 and (score >= LIKELY or not rival_score)

    def _sources(self) -> Iterator[Source]:
        return sources_of(self.exception, self._spoken_for)

    @cached_property
    def _spoken_for(self) -> list[Function]:
        """List all that the text may speak for: a setter, a whole class, or a result's use."""
        subject, program, function = self.subject, self.subject.program, self.subject.function
        siblings = (f for f in function.module.functions if f.parent is function.parent)
        covered = [f for f in siblings if subject.from_class or f.name == function.name]
        first = [function, *covered, *program.overrides(function), *deferred(program, function)]
        return [f for f in first if not f.is_overload]

    def _has_likelier_call(self, score: float) -> bool:
        """Tell whether the condition is rather about a call into code that we cannot see."""
        function = self.subject.function
        own = takewhile(lambda source: source.frame.function is function, self._sources())
        return any(
            likeness(self.said, words_of(call)) > score
            and self.said & telling_words(call.callee.text)
            for call in (source.node for source in own if source.node.op == "call")
        )

    def _is_in_its_handler(self, site: Site) -> bool:
        program, function = self.subject.program, self.subject.function
        handlers = (around.node for around in site.enclosures() if around.kind == "handler")
        caught = (exception_classes(program, function, handler.test) for handler in handlers)
        return any(self.exception.includes(cls) for classes in caught for cls in classes)
