"""What the code does where a docstring promises an exception. Both rules read this one answer."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Literal

from msgspec import Struct

from suite_static.analyzer.docstrings.prose.exceptions import (
    ExceptionClaim,
    exception_claims,
    gist,
    is_mentioned,
)
from suite_static.analyzer.docstrings.prose.roles import invites_overriding
from suite_static.analyzer.docstrings.prose.words import is_misspelling
from suite_static.analyzer.rules.raises._likeness import likeness, reason_for, situations, words_of
from suite_static.analyzer.rules.rule import Subject
from suite_static.analyzer.semantics.calls import Frame, companions
from suite_static.analyzer.semantics.decorators import wrapping_of
from suite_static.analyzer.semantics.exceptions import UNNAMED, ExpectedException, short_name
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.raises import (
    Raise,
    Source,
    gives_up,
    may_be_translated,
    own_raises,
    raises_of,
    sources_of,
    stopping_handler,
)
from suite_static.analyzer.semantics.roles import is_stub
from suite_static.analyzer.semantics.summaries import Evidence, summary

# These can come from anywhere, or speak for other implementations.
_EVERYWHERE = (
    *("Exception", "BaseException", "KeyboardInterrupt", "MemoryError", "RecursionError"),
    *("NotImplementedError", "SystemExit", "CancelledError"),
)
_NO_ANSWER = (UNNAMED, "NotImplementedError", "StopIteration")
_FOR_OWN_CHECKS = ("ValueError", "TypeError", "RuntimeError")
_NEARBY = 2
"""In calls."""
_LIKELY, _PLAIN, _MARGIN = 0.3, 0.45, 0.8
"""Shares of a condition's gist: with no true source, with one, and that one's against it."""


class Diagnosis(Struct, frozen=True):
    kind: Literal["other class", "never raised", "no finding"]
    text: str
    """What the code does instead, or why nothing is reported."""
    evidence: Evidence | None = None


@summary(in_cycle=Diagnosis("no finding", ""), unknown=Diagnosis("no finding", ""))
def diagnose(program: Program, subject: Subject, claim: ExceptionClaim) -> Diagnosis:
    if claim.short_name in _EVERYWHERE:
        return Diagnosis("no finding", "it can come from anywhere")
    if is_stub(subject.function):
        return Diagnosis("no finding", "a stub promises for its implementations")
    return _Comparison(subject, claim).diagnosis()


@dataclass
class _Comparison:
    subject: Subject
    claim: ExceptionClaim

    def diagnosis(self) -> Diagnosis:
        function = self.subject.function
        own = [r for r in own_raises(self.program, Frame(function)) if self._is_expected(r)]
        if any(self._may_be_meant(raised) for raised in own):
            return Diagnosis("no finding", f"line {own[0].site.node.line} raises it")
        rival = max(self._rivals(), key=self._likeness, default=None)
        if rival and self._takes_its_place(rival):
            return Diagnosis("other class", short_name(rival.classes[0]), rival.evidence)
        if self.expected.is_missing():
            lines = (site.node.line for site in function.flow.raises)
            evidence = Evidence(function, next(lines, function.line))
            return Diagnosis("never raised", "the project has no such class", evidence)
        if self.subject.from_class or (function.owner and invites_overriding(self.subject.claims)):
            return Diagnosis("no finding", "the text speaks for other code too")
        return self._fallback() or self._absence()

    @property
    def program(self) -> Program:
        return self.subject.program

    @cached_property
    def expected(self) -> ExpectedException:
        return ExpectedException(self.program, self.subject.author, self.claim.name)

    @cached_property
    def said(self) -> set[str]:
        return gist(self.claim.condition)

    def _sources(self) -> Iterator[Source]:
        """Follow all that the text may speak for: a property's setter, or a whole class."""
        subject, function = self.subject, self.subject.function
        siblings = (f for f in function.module.functions if f.parent is function.parent)
        covered = [f for f in siblings if subject.from_class or f.name == function.name]
        first = [function, *covered, *self.program.overrides(function)]
        return sources_of(self.expected, (f for f in first if not f.is_overload))

    @cached_property
    def first_source(self) -> Source | None:
        return next(self._sources(), None)

    @cached_property
    def statements(self) -> list[Raise]:
        """List the nearby statements that can raise it, or else the first one further away."""
        found: list[Raise] = []
        for source in self._sources():
            if found and len(source.frame.calls) > _NEARBY:
                break
            found += [source.statement] if source.statement else []
        return found

    def _has_likelier_call(self, score: float) -> bool:
        """Tell whether the condition is rather about a call into code that we cannot see."""
        function = self.subject.function
        own = takewhile(lambda source: source.frame.function is function, self._sources())
        calls = (source.node for source in own if source.node.op == "call")
        return any(likeness(self.said, words_of(call)) > score for call in calls)

    def _is_expected(self, raised: Raise) -> bool:
        return any(map(self.expected.includes, raised.classes))

    def _may_be_meant(self, raised: Raise) -> bool:
        """Only a statement that is plainly for another situation is not the documented one."""
        said, actual = (
            situations(self.said),
            situations(reason_for(self.subject.function, raised.site)),
        )
        is_only_one = len(self.subject.function.flow.raises) == 1
        return is_only_one or not said or not actual or bool(said & actual)

    def _likeness(self, raised: Raise) -> float:
        return likeness(self.said, reason_for(raised.frame.function, raised.site))

    def _is_best_fit(self, reason: set[str]) -> bool:
        """Tell whether the condition describes a reason better than any true source's."""
        score, shared = likeness(self.said, reason), len(self.said & reason)
        if self._has_likelier_call(score):
            return False
        if not self.statements:
            return score >= _LIKELY and (shared > 1 or score == 1)
        # A decorator is there for its check, whatever the words of its message.
        wrappers = wrapping_of(self.program, self.subject.function).wrappers
        if (
            score < _PLAIN
            or shared < 2
            or any(s.frame.function in wrappers for s in self.statements)
        ):
            return False
        return all(self._likeness(statement) < score * _MARGIN for statement in self.statements)

    def _rivals(self) -> Iterator[Raise]:
        """Yield the nearby statements that raise a class which the docstring does not know."""
        subject, program, function = self.subject, self.program, self.subject.function
        documented = [
            ExpectedException(program, subject.author, claim.name)
            for claim in exception_claims(subject.claims)
        ]
        inner = (f for f in companions(program, function) if f.parent is function)
        nearby = raises_of(program, function, deepest=1)
        for raised in (*nearby, *(r for f in inner for r in raises_of(program, f, deepest=0))):
            cls, *others = raised.classes
            if others or cls in _NO_ANSWER or not raised.is_exact or self.expected.may_include(cls):
                continue
            is_documented = any(known.includes(cls) for known in documented)
            if not is_documented and not is_mentioned(subject.claims, short_name(cls)):
                yield raised

    def _takes_its_place(self, rival: Raise) -> bool:
        if may_be_translated(self.program, rival):
            return False
        reason = reason_for(rival.frame.function, rival.site)
        score = likeness(self.said, reason)
        if (
            rival.classes == ("TypeError",)
            and "<class>" in reason
            and not self.said & {"<class>", "type"}
        ):
            return False  # A check of the argument's class, which few docstrings mention.
        if rival.frame.calls:
            is_alike = score >= _PLAIN and len(self.said & reason) > 1 and not self.statements
            return is_alike or (score > 0 and not self.first_source)
        if score > 0 and self._is_best_fit(reason):
            return True
        if self.expected.origin == "unknown" or self.expected.is_missing():
            name, actual = self.expected.name, short_name(rival.classes[0])
            return score >= _LIKELY or (name[0] == actual[0] and is_misspelling(name, actual))
        # With no other statement to mean, a faint likeness is enough.
        is_only_one = len(self.subject.function.flow.raises) == 1
        words = (self.said & reason) - situations(reason)
        if is_only_one and score and words and self.expected.name in _FOR_OWN_CHECKS:
            return not self.statements and not self._has_likelier_call(score)
        return (is_only_one or score > 0) and not self.first_source

    def _fallback(self) -> Diagnosis | None:
        """Find the `return` that answers the documented condition with nothing, or a default."""
        function = self.subject.function
        says_none = is_mentioned(self.subject.claims, "None", in_results=True)
        for site in function.flow.returns:
            if gives_up(function, site) and not (says_none and site.node.value.op != "name"):
                reason = reason_for(function, site)
                if likeness(self.said, reason) and self._is_best_fit(reason):
                    evidence = Evidence(function, site.node.line)
                    return Diagnosis("never raised", "in that case it returns", evidence)
        return None

    def _absence(self) -> Diagnosis:
        function = self.subject.function
        if source := self.first_source:
            verb = "raises" if source.kind == "raise" else "may raise"
            return Diagnosis("no finding", f"{source.what} {verb} it, at {source.evidence}")
        tries = (statement for statement in function.body.children if statement.op == "try")
        if handler := stopping_handler(self.program, function, tries, self.expected.cls):
            return Diagnosis("never raised", "it is caught here", Evidence(function, handler.line))
        evidence = Evidence(function, function.body.children[-1].line)
        return Diagnosis("never raised", "nothing that it runs can raise that", evidence)
