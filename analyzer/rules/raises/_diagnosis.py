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
    is_given_as_result,
    is_mentioned,
    telling_words,
)
from suite_static.analyzer.docstrings.prose.roles import invites_overriding
from suite_static.analyzer.docstrings.prose.words import is_misspelling, split_words
from suite_static.analyzer.rules.raises._likeness import (
    in_common,
    likeness,
    reason_for,
    situations,
    words_of,
)
from suite_static.analyzer.rules.rule import Subject
from suite_static.analyzer.semantics.calls import Frame, companions
from suite_static.analyzer.semantics.decorators import wrapping_of
from suite_static.analyzer.semantics.exceptions import (
    UNNAMED,
    ExpectedException,
    exception_classes,
    short_name,
)
from suite_static.analyzer.semantics.flow import Site
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.raises import (
    Raise,
    Source,
    gives_up,
    is_in_context_manager,
    own_raises,
    raises_of,
    sources_of,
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
_NEARBY = 2
"""In calls."""
# The share of a condition's gist that a line must have: where the code shows no `raise` of the
# documented class, where it shows one elsewhere, and where the line is a callee's.
_LIKELY, _PLAIN, _CLOSE = 0.3, 0.45, 0.65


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
        if self.expected.name == "AssertionError" and self._has_implicit_source():
            return self._absence()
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
        return gist(self.claim.condition) or gist(" ".join(split_words(self.claim.short_name)))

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
        """List the statements that the text may mean: those nearby, or the first further away."""
        found: list[Raise] = []
        for source in self._sources():
            depth, statement = len(source.frame.calls), source.statement
            if depth > _NEARBY and (found or self.is_common):
                break
            is_close = depth == 0 or (depth == 1 and source.frame.is_certain)
            if statement and (not self.is_common or is_close or self._likeness(statement)):
                found.append(statement)
        return found

    @property
    def is_common(self) -> bool:
        """The class is raised all over a project, mostly by functions for their own checks."""
        return self.expected.name in ("ValueError", "TypeError", "RuntimeError")

    def _has_likelier_call(self, reason: set[str]) -> bool:
        """Tell whether the condition is rather about a call into code that we cannot see."""
        function, score = self.subject.function, likeness(self.said, reason)
        own = takewhile(lambda source: source.frame.function is function, self._sources())
        calls = (source.node for source in own if source.node.op == "call")
        return any(
            likeness(self.said, words_of(call)) > score
            and (not score or self.said & telling_words(call.callee.text))
            for call in calls
        )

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

    def _is_best_fit(self, site: Site) -> bool:
        """Tell whether the condition describes a line of the function rather than a true source."""
        function = self.subject.function
        reason = reason_for(function, site)
        score, shared = likeness(self.said, reason), in_common(self.said, reason)
        if not self.statements and self._is_in_its_handler(site):
            return score > 0 or not self._has_implicit_source()
        # Any line of a function may repeat the function's name.
        is_telling = score >= _CLOSE or bool(shared - telling_words(function.name))
        if not score or not is_telling or self._has_likelier_call(reason):
            return False
        is_plain = score >= _PLAIN and len(shared) > 1
        # Who documents such a class hardly means a library's, so that one word can be enough.
        if self.is_common or self.expected.origin == "project":
            is_likely = score >= _PLAIN or bool(shared - situations(shared))
        else:
            is_likely = len(shared) > 1 and not self._has_implicit_source()
        if not is_plain and (self.subject.from_class or not is_likely):
            return False
        return not self.statements or self._beats_statements(site, score, is_plain)

    def _beats_statements(self, site: Site, score: float, is_plain: bool) -> bool:
        # A decorator is there for its check, whatever the words of its message.
        wrappers = wrapping_of(self.program, self.subject.function).wrappers
        if any(statement.frame.function in wrappers for statement in self.statements):
            return False
        best = max(map(self._likeness, self.statements))
        paths = (statement.frame.calls for statement in self.statements)
        if is_plain and all(p and p[0][1].operation.node.line > site.node.line for p in paths):
            return best <= score  # The function's own test is met before a callee's.
        return score >= _LIKELY and best < score / 2

    def _is_in_its_handler(self, site: Site) -> bool:
        handlers = (around.node for around in site.enclosures() if around.kind == "handler")
        caught = (exception_classes(self.program, self.subject.function, h.test) for h in handlers)
        return any(self.expected.includes(cls) for classes in caught for cls in classes)

    def _has_implicit_source(self) -> bool:
        """Tell whether the function's own subscripts, operators and the like can raise it."""
        source = self.first_source
        return source is not None and source.kind == "builtin" and not source.frame.calls

    def _rivals(self) -> Iterator[Raise]:
        """Yield the nearby statements that raise a class which the docstring does not know."""
        subject, program, function = self.subject, self.program, self.subject.function
        documented = [
            ExpectedException(program, subject.author, claim.name)
            for claim in exception_claims(subject.claims)
        ]
        returned = {site.node.value.text for site in function.flow.returns}
        inner = (f for f in companions(program, function) if f.name in returned)
        nearby = raises_of(program, function, deepest=1)
        for raised in (*nearby, *(r for f in inner for r in raises_of(program, f, deepest=0))):
            cls, *others = raised.classes
            if others or cls in _NO_ANSWER or not raised.is_exact or self.expected.may_include(cls):
                continue
            is_documented = any(known.includes(cls) for known in documented)
            if not is_documented and not is_mentioned(subject.claims, short_name(cls)):
                yield raised

    def _takes_its_place(self, rival: Raise) -> bool:
        reason = reason_for(rival.frame.function, rival.site)
        score, shared = likeness(self.said, reason), in_common(self.said, reason)
        is_class_check = rival.classes == ("TypeError",) and "<class>" in reason
        if is_class_check and self.said.isdisjoint(("<class>", "type")):
            return False  # Few docstrings mention such a check.
        if is_in_context_manager(self.program, rival):
            return False
        if rival.frame.calls:
            is_alike = score >= _CLOSE and len(shared) > 1
            return (is_alike and not self.statements) or (score > 0 and not self.first_source)
        if self._is_best_fit(rival.site):
            return True
        if self.expected.origin == "unknown" or self.expected.is_missing():
            name, actual = self.expected.name, short_name(rival.classes[0])
            return score >= _LIKELY or (name[0] == actual[0] and is_misspelling(name, actual))
        is_only_one = len(self.subject.function.flow.raises) == 1
        return (is_only_one or score > 0) and not self.first_source

    def _fallback(self) -> Diagnosis | None:
        """Find the `return` that answers the documented condition with nothing, or a default."""
        function, claims = self.subject.function, self.subject.claims
        has_results = not all(exit.is_empty for exit in exits_of(function))
        for site in function.flow.returns:
            result = site.node.value.text or "None"
            is_documented = any(entry.name == result for entry in claims.parameters) or (
                has_results and is_given_as_result(claims, result)
            )
            if gives_up(function, site) and not is_documented and self._is_best_fit(site):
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
