"""Summaries: one answer for each question about a function, through callees and cycles."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Protocol, TypeVar, TypeVarTuple

from msgspec import Struct

from suite_static.analyzer.semantics.scopes import Function, Scope

_Answer = TypeVar("_Answer")
_Question = TypeVarTuple("_Question")

_MOST_ANSWERS = 400
_DEEPEST = 16


class Evidence(Struct, frozen=True):
    """A line of code, and the callees that lead to it, by dotted name."""

    scope: Scope
    line: int
    via: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"line {self.line}" + (f" of {' -> '.join(self.via)}" if self.via else "")

    def through(self, callee: Function) -> Evidence:
        """Give the same line as a caller of `callee` sees it."""
        return Evidence(self.scope, self.line, (callee.full_name, *self.via))


class Memo:
    """The answers so far. Each documented thing gets a new one, so that order changes nothing."""

    def __init__(self) -> None:
        self._answers: dict[Hashable, tuple[Any, frozenset[Hashable]]] = {}
        self._open: dict[Hashable, set[Hashable]] = {}
        """The questions being answered, each with the open ones that its answer assumes."""
        self._computed = 0

    def answer(
        self, key: Hashable, compute: Callable[[], _Answer], in_cycle: _Answer, unknown: _Answer
    ) -> _Answer:
        answer: _Answer
        assumed: frozenset[Hashable]
        if key in self._open:
            answer, assumed = in_cycle, frozenset([key])
        elif key in self._answers and self._answers[key][1] <= self._open.keys():
            answer, assumed = self._answers[key]
        elif self._open and (self._computed >= _MOST_ANSWERS or len(self._open) >= _DEEPEST):
            return unknown
        else:
            self._computed = self._computed + 1 if self._open else 0
            self._open[key] = set()
            try:
                answer = compute()
            finally:
                assumed = frozenset(self._open.pop(key) - {key})
            self._answers[key] = answer, assumed
        if self._open:
            next(reversed(self._open.values())).update(assumed)
        return answer


class _HasMemo(Protocol):
    memo: Memo


_Asked = TypeVar("_Asked", bound=_HasMemo)


def summary(
    *, in_cycle: Any, unknown: Any
) -> Callable[[Callable[[_Asked, *_Question], _Answer]], Callable[[_Asked, *_Question], _Answer]]:
    """Memoise a question that may ask itself about callees.

    A recursive call gets `in_cycle`, which should add nothing to its caller's answer. Past the
    budget of one question, a callee gets `unknown`, which must prove nothing.
    """

    def memoised(
        compute: Callable[[_Asked, *_Question], _Answer],
    ) -> Callable[[_Asked, *_Question], _Answer]:
        @wraps(compute)
        def ask(program: _Asked, /, *question: *_Question) -> _Answer:
            answer: _Answer = program.memo.answer(
                (compute, *question), lambda: compute(program, *question), in_cycle, unknown
            )
            return answer

        return ask

    return memoised
