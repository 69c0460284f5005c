"""Where the pytest plugin records and replays the verdicts of text assertions."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import astuple, dataclass
from typing import Protocol

from suite_static.providers.verdicts import Verdict


@dataclass(frozen=True)
class Case:
    """Everything that one verdict depends on. `custom_prompts` is None for the default ones."""

    model: str
    actual: str
    expected_behavior: str
    requirement: str | None
    vote: int
    custom_prompts: tuple[str, str] | None

    @property
    def key(self) -> str:
        """A digest that is the same on every machine."""
        return hashlib.sha256(json.dumps(astuple(self)).encode()).hexdigest()[:32]


class VerdictStore(Protocol):
    """Called from a thread other than the test's. Its exceptions reach the test unchanged."""

    def lookup(self, case: Case) -> Verdict | None:
        """Return the verdict to replay, or None to have the model asked."""

    def record(self, case: Case, verdict: Verdict) -> None:
        """Take a verdict that the model has just given."""


_stores: list[VerdictStore | None] = []


@contextmanager
def using_store(store: VerdictStore | None) -> Iterator[None]:
    """Send every text assertion in the process through the store, or through none."""
    _stores.append(store)
    try:
        yield
    finally:
        _stores.pop()


def active_store() -> VerdictStore | None:
    """Give the innermost store in use."""
    return _stores[-1] if _stores else None
