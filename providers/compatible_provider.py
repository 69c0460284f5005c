"""Ollama, OpenRouter and any other server that speaks OpenAI's protocol."""

import httpx2
import openai

from suite_static.providers.bodies import Json, count, dig
from suite_static.providers.interface import Reply, Request
from suite_static.providers.keys import custom_headers
from suite_static.providers.openai_provider import OpenAIProvider
from suite_static.providers.truncation import check_prompt_was_read

_LOOK_UP_SECONDS = 5.0


class CompatibleProvider(OpenAIProvider):
    """Keeps OpenAI's account details from other services, and notices a truncated prompt."""

    _window: int | None = None

    def headers(self) -> Json:
        if self.model.provider == "openai":  # A gateway that the user named for this account.
            return {}
        private = ("OpenAI-Organization", "OpenAI-Project", *custom_headers("openai"))
        omitted = {name: openai.omit for name in private if name.lower() != "authorization"}
        return {**omitted, "Authorization": f"Bearer {self.credentials.key}"}

    async def read(self, request: Request, answer: object) -> Reply:
        reply = await super().read(request, answer)
        is_ollama = "fp_ollama" in str(dig(answer, "system_fingerprint"))
        if self._window is None and (is_ollama or self.model.provider == "ollama"):
            self._window = await self._ollama_window()
        if not self.model.hosted:
            check_prompt_was_read(request, reply, self._window)
        return reply

    async def _ollama_window(self) -> int | None:
        """Ask for the loaded model's context length: 0 if it is not told, None to ask again."""
        try:
            response = await self.http.get(
                f"{self.model.base_url.removesuffix('/v1')}/api/ps",
                headers={"Authorization": f"Bearer {self.credentials.key}"},
                timeout=_LOOK_UP_SECONDS,
            )
        except httpx2.HTTPError:
            return None
        try:
            loaded = dig(response.json(), "models")
        except (ValueError, RecursionError):
            return 0
        if not isinstance(loaded, list):
            return 0
        names = (self.model.name.lower(), f"{self.model.name.lower()}:latest")
        ours = (entry for entry in loaded if str(dig(entry, "name")).lower() in names)
        return next((count(entry, "context_length") for entry in ours), None)
