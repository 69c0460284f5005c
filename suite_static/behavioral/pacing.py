"""The optional rate limiter and extra retries of text assertions."""

import asyncio
import functools
import threading
import time
from dataclasses import dataclass

from suite_static.behavioral.errors import RateLimiterConfigurationError, RetryConfigurationError
from suite_static.behavioral.settings import Settings, checked_count, checked_number
from suite_static.providers.interface import Request, Usage
from suite_static.providers.retries import RetryPolicy

_LONGEST_WAIT_SECONDS = 30.0


@dataclass(eq=False)
class RateLimiter:
    """A token bucket that threads and event loops can share. As a meter, it paces retries too.

    Its public names are those of LangChain's limiter. It computes each wait, so it never polls.
    """

    requests_per_second: float
    max_bucket_size: float
    check_every_n_seconds: float = 0.1

    def __post_init__(self) -> None:
        self._tokens = 1.0
        self._counted_at = time.monotonic()
        self._lock = threading.Lock()

    def take(self, now: float) -> float:
        """Take a token, on credit if need be, and return the seconds until it is due."""
        with self._lock:
            earned = max(now - self._counted_at, 0) * self.requests_per_second
            self._tokens = min(self._tokens + earned, max(self.max_bucket_size, 1)) - 1
            self._counted_at = now
            return max(-self._tokens / self.requests_per_second, 0)

    def acquire(self) -> bool:
        """Wait for a token."""
        time.sleep(self.take(time.monotonic()))
        return True

    async def aacquire(self) -> bool:
        """Wait for a token without blocking the event loop."""
        await asyncio.sleep(self.take(time.monotonic()))
        return True

    async def reserve(self, request: Request) -> None:
        """Wait for a token before an attempt."""
        await self.aacquire()

    def settle(self, request: Request, usage: Usage | None) -> None:
        """Do nothing: a token is spent however the attempt ends."""


# Each test makes its own asserter, so a bucket for each would limit nothing.
_shared_limiter = functools.cache(RateLimiter)


def rate_limiter(
    settings: Settings, per_second: float | None, check_every: float | None, burst: float | None
) -> RateLimiter:
    """Find the process's limiter for these settings."""

    def read(name: str, given: float | None, default: float, zero_is_fine: bool = True) -> float:
        return checked_number(
            name,
            settings.get(f"RATE_LIMITER_{name.upper()}", given, default),
            "a valid non-negative float" + ("" if zero_is_fine else " other than 0"),
            lambda number: number > 0 or (zero_is_fine and number == 0),
            RateLimiterConfigurationError,
        )

    interval = read("check_every_n_seconds", check_every, 0.1)
    rate = read("requests_per_second", per_second, 1.0, zero_is_fine=False)
    return _shared_limiter(rate, read("max_bucket_size", burst, 1.0), interval)


@dataclass(frozen=True)
class RetryConfig:
    """What `langchain_with_retry` turns on."""

    retry_if_exception_type: tuple[type[BaseException], ...]
    wait_exponential_jitter: bool
    stop_after_attempt: int

    @property
    def policy(self) -> RetryPolicy:
        """The same attempts and pauses, for the providers' retry loop."""
        first_backoff = 1.0 if self.wait_exponential_jitter else 0.0
        return RetryPolicy(self.stop_after_attempt - 1, first_backoff, _LONGEST_WAIT_SECONDS)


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
