"""What goes to a model, what comes back, and the one method that a provider implements."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from suite_static.providers.bodies import CUT_OFF, REFUSED


@dataclass(frozen=True)
class Request:
    """One question. `system` is the constant part, which providers may cache.

    A `schema` must list every key as required and close each object, as strict modes demand.
    `more_room` raises the cap on output, for a question whose first reply was cut off.
    """

    system: str
    user: str
    schema: Mapping[str, Any] | None = None
    more_room: bool = False


@dataclass(frozen=True)
class Usage:
    """Billed tokens. `input_tokens` includes those read from and written to the prompt cache."""

    input_tokens: int = 0
    output_tokens: int = 0
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
            self.cache_read_tokens + other.cache_read_tokens,
            self.cache_write_tokens + other.cache_write_tokens,
        )


@dataclass(frozen=True)
class Reply:
    """One answer.

    `usage` is None when the server reported none. `defect` says why the text must not be read as
    a verdict: the reply was empty, refused or cut off.
    """

    text: str
    usage: Usage | None = None
    defect: str | None = None

    @property
    def cut_off(self) -> bool:
        """Whether the reply ended at the cap on output."""
        return self.defect == CUT_OFF

    @property
    def refused(self) -> bool:
        """Whether the model, or a filter in front of it, declined to answer."""
        return (self.defect or "").startswith(REFUSED)


class Provider(ABC):
    """One server's protocol. Retries and limits belong to `Client`."""

    @abstractmethod
    async def send(self, request: Request) -> Reply:
        """Make exactly one attempt, and raise only subclasses of `ProviderError`."""

    @abstractmethod
    async def close(self) -> None:
        """Release the connections."""

    def ignored_settings(self) -> dict[str, str]:
        """Map each chosen setting that could not be sent to what was done instead."""
        return {}


class Meter(Protocol):
    """Sees every attempt, retries included, so that it can hold a spending limit."""

    async def reserve(self, request: Request) -> None:
        """Run just before an attempt; may wait, or raise to prevent it."""

    def settle(self, request: Request, usage: Usage | None) -> None:
        """Run once after each reserved attempt, however it ended.

        `usage` is zero when the server turned the attempt down, and None when the bill is
        unknown (a time-out, a lost connection, a cancellation, a reply with no usage).
        """


@dataclass(frozen=True)
class BatchStatus:
    """How far a batch has come. `state` is the provider's own word, with any reason it gave."""

    state: str
    finished: bool
    succeeded: int
    failed: int
    total: int

    def __add__(self, other: "BatchStatus") -> "BatchStatus":
        return BatchStatus(
            self.state if other.state in self.state else f"{self.state}, {other.state}",
            self.finished and other.finished,
            self.succeeded + other.succeeded,
            self.failed + other.failed,
            self.total + other.total,
        )

    def __str__(self) -> str:
        return f"{self.state}: {self.succeeded} answered and {self.failed} failed, of {self.total}"
