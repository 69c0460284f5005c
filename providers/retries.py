"""The one loop that tries again after a temporary failure."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

from suite_static.providers.errors import RetriesUsedUp, TemporaryError

T = TypeVar("T")

DEFAULT_RETRIES = 7
FIRST_BACKOFF_SECONDS = 0.25
LONGEST_PAUSE_SECONDS = 120.0
_jitter = random.SystemRandom()  # Leaves the caller's seeded generator alone.


@dataclass(frozen=True)
class RetryPolicy:
    """Pauses for as long as the server asks, or else for a time that doubles."""

    max_retries: int = DEFAULT_RETRIES
    first_backoff: float | None = None
    longest_backoff: float = 4.0

    async def run(self, attempt: Callable[[int], Awaitable[T]]) -> T:
        """Call `attempt` with the number of retries so far, while it raises `TemporaryError`.

        Raises:
            RetriesUsedUp: It failed each time, or the server asked for too long a pause.
        """
        retries = 0
        while True:
            try:
                return await attempt(retries)
            except TemporaryError as error:
                pause = self.pause(error, retries)
                if retries >= self.max_retries or pause > LONGEST_PAUSE_SECONDS:
                    attempts = f"{retries + 1} attempts" if retries else "1 attempt"
                    raise RetriesUsedUp(f"no reply in {attempts}: {error}") from error
            retries += 1
            await asyncio.sleep(pause)

    def pause(self, error: TemporaryError, retries: int) -> float:
        """Give the seconds to wait after this failure."""
        if error.retry_after is not None:
            return error.retry_after
        first = FIRST_BACKOFF_SECONDS if self.first_backoff is None else self.first_backoff
        return min(first * 2.0 ** min(retries, 16), self.longest_backoff) * _jitter.uniform(0.5, 1)
