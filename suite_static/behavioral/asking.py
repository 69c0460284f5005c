"""One way to ask, whether the model is one of ours or an object that the caller brought."""

import asyncio
import inspect
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from suite_static.behavioral.chat_model import ChatModel
from suite_static.behavioral.errors import LLMAppTestError, LLMConnectionError
from suite_static.behavioral.pacing import RateLimiter, RetryConfig
from suite_static.behavioral.prompts import DEFAULT_PROMPTS, AsserterPrompts
from suite_static.providers.bodies import CUT_OFF, REFUSED, dig, text_of
from suite_static.providers.errors import ProviderError, RequestError, TemporaryError
from suite_static.providers.interface import Reply, Request
from suite_static.providers.keys import known_secrets

Ask = Callable[[str, str], Awaitable[Reply]]

_DEFECTS = {"length": CUT_OFF, "max_tokens": CUT_OFF, "refusal": REFUSED, "content_filter": REFUSED}


@dataclass(frozen=True)
class Judge:
    """A model with its prompts and pacing.

    `blocking` calls a foreign model's `invoke` directly, one call at a time, as a sync caller
    expects; otherwise its `ainvoke` or a thread keeps the caller's event loop free.
    """

    llm: Any
    prompts: AsserterPrompts = DEFAULT_PROMPTS
    limiter: RateLimiter | None = None
    retry: RetryConfig | None = None
    blocking: bool = True

    @property
    def name(self) -> str:
        """`PROVIDER/NAME`, or the class and model of a foreign object."""
        if isinstance(self.llm, ChatModel):
            return str(self.llm.target)
        names = (getattr(self.llm, attribute, None) for attribute in ("model_name", "model"))
        named = [name for name in names if isinstance(name, str)]
        return ":".join([type(self.llm).__name__, *named[:1]])

    @asynccontextmanager
    async def connected(self, concurrency: int = 8) -> AsyncIterator[Ask]:
        """Yield a function from system and user text to a reply; it raises LLMConnectionError."""
        if not isinstance(self.llm, ChatModel):
            yield self._ask_foreign
            return
        rounds = self.retry.stop_after_attempt if self.retry else 1
        async with self.llm.client(concurrency, self.limiter, rounds) as client:

            async def ask(system: str, user: str) -> Reply:
                try:
                    return await client.ask(Request(system, user))
                except ProviderError as error:
                    raise self._no_reply(str(error)) from error

            yield ask

    async def _ask_foreign(self, system: str, user: str) -> Reply:
        retry = self.retry or RetryConfig((), False, 1)
        failures: list[Exception] = []

        async def attempt(retries: int) -> Reply:
            if self.limiter:
                await self.limiter.aacquire()
            try:
                return _as_reply(await self._invoke([("system", system), ("human", user)]))
            except LLMAppTestError:
                raise
            except Exception as error:
                failures.append(error)
                may_retry = isinstance(error, retry.retry_if_exception_type)
                raise (TemporaryError if may_retry else RequestError)(str(error)) from error

        try:
            return await retry.policy.run(attempt)
        except RequestError:
            last = failures[-1]
            raise self._no_reply(known_secrets().quote(str(last) or type(last).__name__)) from last

    async def _invoke(self, messages: list[tuple[str, str]]) -> object:
        if not self.blocking and inspect.iscoroutinefunction(getattr(self.llm, "ainvoke", None)):
            return await self.llm.ainvoke(messages)
        if self.blocking:
            answer = self.llm.invoke(messages)
        else:
            answer = await asyncio.to_thread(self.llm.invoke, messages)
        return await answer if inspect.isawaitable(answer) else answer

    def _no_reply(self, reason: str) -> LLMConnectionError:
        return LLMConnectionError(f"no reply from {self.name}", reason=reason)


def _as_reply(answer: object) -> Reply:
    content = getattr(answer, "content", answer)
    if not isinstance(content, str | list):
        return Reply("", defect=f"the reply is not text but {type(content).__name__}")
    metadata = getattr(answer, "response_metadata", None)
    ending = dig(metadata, "finish_reason") or dig(metadata, "stop_reason")
    return Reply(text_of(content), defect=_DEFECTS.get(str(ending)))
