"""A limit on requests in flight that shrinks when the server throttles, and grows back."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

_GROWTH_PER_SUCCESS = 0.25


class Limiter:
    """Halves on each burst of throttling; at one request, it makes everyone wait.

    A new limit counts only the requests that start under it, so that a few stalled connections
    from before cannot hold up all the rest. The first limit always holds for the total.
    """

    def __init__(self, most: int) -> None:
        self.limit = float(most)
        self._most = most
        self._in_flight = 0
        self._since_shrink = 0
        self._queue = asyncio.Lock()  # Only its holder waits for room, so waking is cheap.
        self._room = asyncio.Event()
        self._shrinks = 0
        self._paused_until = 0.0

    @asynccontextmanager
    async def slot(self) -> AsyncIterator[int]:
        """Wait for room, first come first served. Yields the ticket that `throttled` takes."""
        async with self._queue:
            while self._in_flight >= self._most or self._since_shrink >= int(self.limit):
                self._room.clear()
                await self._room.wait()
            while (pause := self._paused_until - time.monotonic()) > 0:
                await asyncio.sleep(pause)
            self._in_flight += 1
            self._since_shrink += 1
        ticket = self._shrinks
        try:
            yield ticket
        finally:
            self._in_flight -= 1
            self._since_shrink -= ticket == self._shrinks
            self._room.set()

    def succeeded(self) -> None:
        """Grow a little, up to the first limit."""
        self.limit = min(self.limit + _GROWTH_PER_SUCCESS, self._most)

    def throttled(self, ticket: int, seconds: float) -> None:
        """Back off, once for all the requests that were in flight together."""
        if ticket != self._shrinks:
            return
        self._shrinks += 1
        self._since_shrink = 0
        if self.limit < 2:
            self._paused_until = time.monotonic() + seconds
        self.limit = max(self.limit / 2, 1.0)
