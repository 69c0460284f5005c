"""Where the pytest plugin sets the model, and records or replays verdicts, for a whole run."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from suite_static.testing.recording import Recording


@dataclass(frozen=True)
class RunSettings:
    model: str | None = None
    base_url: str | None = None
    recording: Recording | None = None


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
