"""Where the pytest plugin sets the model, and records or replays verdicts, for a whole run."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from suite_static.judging.verdicts.store import VerdictStore


@dataclass(frozen=True)
class Asked:
    """One question, named so that any machine would name it alike."""

    id: str
    model: str
    function: str
    test: str | None = None
    """The test that it belongs to, if that is not the one now running."""


class Recorder(Protocol):
    def around(self, store: VerdictStore, questions: Mapping[str, list[Asked]]) -> VerdictStore:
        """Give the store to use instead. `questions` says what each of its keys stands for."""


@dataclass(frozen=True)
class RunSettings:
    model: str | None = None
    base_url: str | None = None
    recorder: Recorder | None = None


_stack = [RunSettings()]


@contextmanager
def using(settings: RunSettings) -> Iterator[None]:
    _stack.append(settings)
    try:
        yield
    finally:
        _stack.pop()


def current() -> RunSettings:
    return _stack[-1]
