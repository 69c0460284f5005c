"""Ask one model many questions: limits, retries, and a stop that takes effect at once."""

import asyncio
import random
import time
from typing import Self, TypeVar

from suite_static.providers.connecting import connect
from suite_static.providers.errors import (
    FatalError,
    ParameterRefused,
    ProviderError,
    QuotaSpent,
    RetriesUsedUp,
    TemporaryError,
    Unreachable,
)
from suite_static.providers.interface import Meter, Provider, Reply, Request, Usage
from suite_static.providers.limiter import Limiter
from suite_static.providers.models import Model
from suite_static.providers.timeouts import Patience

T = TypeVar("T")

DEFAULT_RETRIES = 7
FIRST_BACKOFF_SECONDS = 0.25
_LONGEST_BACKOFF_SECONDS = 4.0
_LONGEST_RETRY_AFTER_SECONDS = 120.0
_RETRIES_WHILE_UNREACHED = 2
_jitter = random.SystemRandom()  # Leaves the caller's seeded generator alone.


class Client:
    """Use as `async with Client(model) as client`, within one event loop.

    Any number of tasks may ask at once. No key is needed and no SDK is imported until one does.
    """

    def __init__(
        self,
        model: Model,
        *,
        concurrency: int = 8,
        meter: Meter | None = None,
        api_key: str | None = None,
        timeout: float | None = None,
        max_retries: int = DEFAULT_RETRIES,
    ) -> None:
        self.model = model
        self.limiter = Limiter(max(concurrency, 1))
        self._meter = meter
        self._api_key = api_key
        self._timeout = timeout
        self._max_retries = max_retries
        self._provider: Provider | None = None
        self._patience: Patience | None = None
        self._asking: set[asyncio.Task[Reply]] = set()
        self._stopped: FatalError | None = None
        self._ever_reached = False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        self.abort(FatalError("The run has ended."))
        await asyncio.gather(*self._asking, return_exceptions=True)
        if self._provider is not None:
            await self._provider.close()

    @property
    def notices(self) -> list[str]:
        """Name each of the model's settings that the server would not take."""
        ignored = self._provider.ignored_settings() if self._provider else []
        return [f"{self.model} does not take --{name}, so it was left out" for name in ignored]

    async def ask(self, request: Request) -> Reply:
        """Get one reply, which may have a defect, retrying temporary failures.

        Raises:
            FatalError: This request or an earlier one showed that none can succeed.
            RequestError: This request failed for good.
        """
        if self._stopped is None:
            task = asyncio.create_task(self._ask_with_retries(request))
            self._asking.add(task)
            task.add_done_callback(self._asking.discard)
            try:
                return await task
            except asyncio.CancelledError:
                caller = asyncio.current_task()
                if self._stopped is None or (caller and caller.cancelling()):
                    raise
        raise self._stopped.with_traceback(None) from None

    def abort(self, reason: FatalError) -> None:
        """Make every waiting, running and later `ask` raise the first reason given."""
        if self._stopped is None:
            self._stopped = reason
            for task in self._asking - {asyncio.current_task()}:
                task.cancel()

    async def _ask_with_retries(self, request: Request) -> Reply:
        retries = 0
        while True:
            async with self.limiter.slot() as ticket:
                try:
                    reply = await self._attempt(request, retries)
                except ParameterRefused:
                    continue
                except TemporaryError as error:
                    pause = _pause(error, retries)
                    self._give_up_if_hopeless(error, retries, pause)
                    if error.throttled:
                        self.limiter.throttled(ticket, pause)
                else:
                    self.limiter.succeeded()
                    return reply
            retries += 1
            await asyncio.sleep(pause)

    def _prepared(self) -> tuple[Provider, Patience]:
        try:
            self._patience = self._patience or Patience(self.model, self._timeout)
            if self._provider is None:
                self._provider = connect(self.model, self._patience.longest, self._api_key)
        except FatalError as error:
            self.abort(error)
            raise
        return self._provider, self._patience

    async def _attempt(self, request: Request, retries: int) -> Reply:
        provider, patience = self._prepared()
        if self._meter:
            await self._meter.reserve(request)
        usage, timeout, started = None, patience.seconds(retries), time.monotonic()
        try:
            # The SDKs time each read, which a server that drips bytes never exceeds.
            async with asyncio.timeout(timeout):
                reply = await provider.send(request)
            patience.observe(time.monotonic() - started)
            self._ever_reached, usage = True, reply.usage
            return reply
        except TimeoutError:
            raise TemporaryError(f"the request timed out after {timeout:.3g} s") from None
        except ProviderError as error:
            usage = None if error.maybe_billed else Usage()
            if isinstance(error, FatalError):
                self.abort(error)
            raise
        finally:
            if self._meter:
                self._meter.settle(request, usage)

    def _give_up_if_hopeless(self, error: TemporaryError, retries: int, pause: float) -> None:
        self._ever_reached |= error.connected
        too_long = pause > _LONGEST_RETRY_AFTER_SECONDS
        fatal: FatalError | None = None
        if not self._ever_reached and retries >= min(_RETRIES_WHILE_UNREACHED, self._max_retries):
            fatal = Unreachable(
                f"{self.model.endpoint} cannot be reached ({error}): "
                "check the address, the network and that the server is running."
            )
        elif too_long and error.throttled:
            fatal = QuotaSpent(
                f"The rate limit of {self.model} is spent for the next {pause:.0f} s: "
                "run again after that."
            )
        if fatal:
            self.abort(fatal)
            raise fatal from None
        if too_long or retries >= self._max_retries:
            attempts = f"{retries + 1} attempts" if retries else "1 attempt"
            raise RetriesUsedUp(f"no reply from {self.model} in {attempts}: {error}") from None


def _pause(error: TemporaryError, retries: int) -> float:
    if error.retry_after is not None:
        return error.retry_after
    backoff = min(FIRST_BACKOFF_SECONDS * 2.0 ** min(retries, 16), _LONGEST_BACKOFF_SECONDS)
    return backoff * _jitter.uniform(0.5, 1.0)
