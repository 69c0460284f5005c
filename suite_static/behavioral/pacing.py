"""The optional rate limiter and extra retries of text assertions."""

import asyncio
import functools
import threading
import time
from dataclasses import dataclass

from suite_static.behavioral.errors import RateLimiterConfigurationError, RetryConfigurationError
from suite_static.behavioral.settings import Settings, checked_count, checked_number
from suite_static.providers.interface import Request, Usage


class RateLimiter:
    """A token bucket that threads and event loops can share. As a meter, it paces retries too."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second = per_second
        self._burst = burst
        self._tokens = 1.0
        self._counted_at = time.monotonic()
        self._lock = threading.Lock()

    def take(self, now: float) -> float:
        """Take a token, on credit if need be, and return the seconds until it is due."""
        with self._lock:
            earned = max(now - self._counted_at, 0) * self._per_second
            self._tokens = min(self._tokens + earned, self._burst) - 1
            self._counted_at = now
            return max(-self._tokens / self._per_second, 0)

    async def reserve(self, request: Request) -> None:
        """Wait for a token."""
        await asyncio.sleep(self.take(time.monotonic()))

    def settle(self, request: Request, usage: Usage | None) -> None:
        """Do nothing: a token is spent however the attempt ends."""


# Each test makes its own asserter, so a bucket for each would limit nothing.
_shared_limiter = functools.cache(RateLimiter)


def rate_limiter(
    settings: Settings, per_second: float | None, check_every: float | None, burst: float | None
) -> RateLimiter:
    """Find the process's limiter for these settings. It computes each wait, so it never polls."""

    def read(name: str, given: float | None, default: float, zero_is_fine: bool = True) -> float:
        return checked_number(
            name,
            settings.get(f"RATE_LIMITER_{name.upper()}", given, default),
            "a valid non-negative float" + ("" if zero_is_fine else " other than 0"),
            lambda number: number > 0 or (zero_is_fine and number == 0),
            RateLimiterConfigurationError,
        )

    read("check_every_n_seconds", check_every, 0.1)
    rate = read("requests_per_second", per_second, 1.0, zero_is_fine=False)
    return _shared_limiter(rate, max(read("max_bucket_size", burst, 1.0), 1.0))


@dataclass(frozen=True)
class RetryConfig:
    """What `langchain_with_retry` turns on."""

    retry_if_exception_type: tuple[type[BaseException], ...]
    wait_exponential_jitter: bool
    stop_after_attempt: int


def retry_config(
    settings: Settings,
    exception_types: tuple[type[BaseException], ...] | None,
    wait: bool | None,
    attempts: int | None,
) -> RetryConfig:
    """Check the retry settings and fill in their defaults."""
    types = (Exception,) if exception_types is None else exception_types
    if not isinstance(types, tuple) or not all(map(_is_exception_type, types)):
        raise RetryConfigurationError(
            "retry_if_exception_type must be a tuple of exception types", reason=f"got {types!r}"
        )
    waits = str(settings.get("ASSERTER_WAIT_EXPONENTIAL_JITTER", wait, True)).lower()
    if waits not in ("true", "false"):
        raise RetryConfigurationError(
            "wait_exponential_jitter must be true or false", reason=f"got {waits!r}"
        )
    stated = settings.get("ASSERTER_STOP_AFTER_ATTEMPT", attempts, 3)
    limit = checked_count("stop_after_attempt", stated, error=RetryConfigurationError)
    return RetryConfig(types, waits == "true", limit)


def _is_exception_type(value: object) -> bool:
    return isinstance(value, type) and issubclass(value, BaseException)
