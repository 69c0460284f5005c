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
_LOW_LEVELS = ("minimal", "low", "medium")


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
        self._think: str | bool | None = None
        self._instead: dict[str, str] = {}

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
        body = ollama_format.request_body(self.model, request, self._window, self._think)
        return {name: value for name, value in body.items() if name not in self.refused}

    async def post(self, body: Json) -> httpx2.Response:
        if not self._native:
            return await super().post(body)
        return (await self.ollama.chat(body)).raise_for_status()

    def read(self, answer: object) -> Reply:
        if self._think is False and dig(answer, "message", "thinking"):
            self._instead["effort"] = "it reasoned all the same"
        return ollama_format.read_body(answer) if self._native else super().read(answer)

    def ignored_settings(self) -> dict[str, str]:
        return self._instead | super().ignored_settings()

    async def _detect(self) -> None:
        async with self._detecting:
            if self._native is None:
                with self.translating_errors():
                    native = isinstance(dig(await self.ollama.look_up("version"), "version"), str)
                    self._window = await self.ollama.loaded_window() if native else 0
                    if native and self.model.settings.effort:
                        await self._choose_thinking(self.model.settings.effort)
                    self._native = native

    async def _choose_thinking(self, effort: str) -> None:
        """Hold the effort against the model's levels: Ollama swaps any other for the default."""
        shown = await self.ollama.look_up("show", {"model": self.model.name})
        levels = dig(shown, "thinking", "values")
        self._think = False if effort == "none" else effort
        if not isinstance(levels, list) or self._think in levels:
            return
        stand_ins = ("none", *_LOW_LEVELS) if effort == "none" else (True,)
        self._think = next((level for level in stand_ins if level in levels), None)
        if self._think is None:
            self.refused.add("think")
        elif self._think != effort:
            done = "thinking was turned on" if self._think is True else f"{self._think} was sent"
            self._instead["effort"] = done

    def _make_room(self, request: Request, prompt_tokens: int) -> int:
        needed = prompt_tokens + self.model.output_cap(request)
        if needed > self._window:
            self._window = math.ceil(needed / _WINDOW_STEP) * _WINDOW_STEP
        return self._window
