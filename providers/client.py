"""Ask one model many questions: limits, retries, and a stop that takes effect at once."""

import asyncio
import time
from functools import partial
from typing import Self

from suite_static.providers.connecting import connect
from suite_static.providers.errors import (
    FatalError,
    ParameterRefused,
    ProviderError,
    QuotaSpent,
    TemporaryError,
    Unreachable,
)
from suite_static.providers.interface import Meter, Provider, Reply, Request, Usage
from suite_static.providers.limiter import Limiter
from suite_static.providers.models import Model
from suite_static.providers.retries import DEFAULT_RETRIES, LONGEST_PAUSE_SECONDS, RetryPolicy
from suite_static.providers.timeouts import AdaptiveTimeout

_RETRIES_WHILE_UNREACHED = 2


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
        self._chosen_timeout = timeout
        self._retries = RetryPolicy(max_retries)
        self._provider: Provider | None = None
        self._timeouts: AdaptiveTimeout | None = None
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
        ignored = self._provider.ignored_settings() if self._provider else {}
        return [
            f"{self.model} does not take --{name} {getattr(self.model.settings, name)}, so {done}"
            for name, done in ignored.items()
        ]

    async def ask(self, request: Request) -> Reply:
        """Get one reply, which may have a defect, retrying temporary failures.

        Raises:
            FatalError: This request or an earlier one showed that none can succeed.
            RequestError: This request failed for good.
        """
        if self._stopped is None:
            task = asyncio.create_task(self._retries.run(partial(self._ask_in_turn, request)))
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

    async def _ask_in_turn(self, request: Request, retries: int) -> Reply:
        async with self.limiter.slot() as ticket:
            while True:
                try:
                    reply = await self._attempt(request, retries)
                except ParameterRefused:
                    continue
                except TemporaryError as error:
                    pause = self._retries.pause(error, retries)
                    self._stop_if_hopeless(error, retries, pause)
                    if error.throttled:
                        self.limiter.throttled(ticket, pause)
                    raise
                self.limiter.succeeded()
                return reply

    def _prepared(self) -> tuple[Provider, AdaptiveTimeout]:
        try:
            self._timeouts = self._timeouts or AdaptiveTimeout(self.model, self._chosen_timeout)
            if self._provider is None:
                self._provider = connect(self.model, self._timeouts.longest, self._api_key)
        except FatalError as error:
            self.abort(error)
            raise
        return self._provider, self._timeouts

    async def _attempt(self, request: Request, retries: int) -> Reply:
        provider, timeouts = self._prepared()
        if self._meter:
            await self._meter.reserve(request)
        usage, timeout, started = None, timeouts.seconds(retries), time.monotonic()
        try:
            # The SDKs time each read, which a server that drips bytes never exceeds.
            async with asyncio.timeout(timeout):
                reply = await provider.send(request)
            timeouts.observe(time.monotonic() - started)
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

    def _stop_if_hopeless(self, error: TemporaryError, retries: int, pause: float) -> None:
        self._ever_reached |= error.connected
        tried_enough = retries >= min(_RETRIES_WHILE_UNREACHED, self._retries.max_retries)
        fatal: FatalError | None = None
        if tried_enough and not self._ever_reached:
            fatal = Unreachable(
                f"{self.model.endpoint} cannot be reached ({error}): "
                "check the address, the network and that the server is running."
            )
        elif error.throttled and pause > LONGEST_PAUSE_SECONDS:
            fatal = QuotaSpent(
                f"The rate limit of {self.model} is spent for the next {pause:.0f} s ({error}): "
                "run again after that."
            )
        if fatal:
            self.abort(fatal)
            raise fatal from None
