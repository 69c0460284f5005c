"""Ollama through its own API, or whatever other server stands at an `ollama/` model's address."""

import asyncio
import math

import httpx2

from suite_static.providers import ollama_format
from suite_static.providers.bodies import Json, dig
from suite_static.providers.compatible_provider import CompatibleProvider
from suite_static.providers.errors import PromptTooLong, PromptTruncated
from suite_static.providers.interface import Reply, Request
from suite_static.providers.keys import Credentials
from suite_static.providers.models import Model
from suite_static.providers.sdk_provider import with_schema_in_words
from suite_static.providers.tokens import likely_most_input_tokens, most_input_tokens

_WINDOW_STEP = 4096


class OllamaProvider(CompatibleProvider):
    """Asks for a window that holds the prompt and the reply.

    The window only grows, and in large steps, because each change makes Ollama reload the model.
    """

    optional_parameters = (*CompatibleProvider.optional_parameters, "think", "format")

    def __init__(self, model: Model, credentials: Credentials, timeout: float) -> None:
        super().__init__(model, credentials, timeout)
        self._native: bool | None = None
        self._detecting = asyncio.Lock()
        self._window = 0

    async def send(self, request: Request) -> Reply:
        await self._detect()
        window = self._make_room(request, likely_most_input_tokens(request))
        try:
            return await super().send(request)
        except PromptTooLong as error:
            if not self._native or isinstance(error, PromptTruncated):
                raise
            # Our count may have been too low.
            if self._make_room(request, most_input_tokens(request)) == window:
                raise
        return await super().send(request)

    def body(self, request: Request) -> Json:
        if not self._native:
            return super().body(request)
        if "format" in self.refused:
            request = with_schema_in_words(request)
        body = ollama_format.request_body(self.model, request, self._window)
        return {name: value for name, value in body.items() if name not in self.refused}

    async def post(self, body: Json) -> httpx2.Response:
        if not self._native:
            return await super().post(body)
        return (await self.ollama.chat(body)).raise_for_status()

    def read(self, answer: object) -> Reply:
        return ollama_format.read_body(answer) if self._native else super().read(answer)

    async def _detect(self) -> None:
        async with self._detecting:
            if self._native is None:
                with self.translating_errors():
                    self._native = isinstance(dig(await self.ollama.get("version"), "version"), str)
                    self._window = await self.ollama.loaded_window() if self._native else 0

    def _make_room(self, request: Request, prompt_tokens: int) -> int:
        needed = prompt_tokens + self.model.output_cap(request)
        if needed > self._window:
            self._window = math.ceil(needed / _WINDOW_STEP) * _WINDOW_STEP
        return self._window
