"""Notice a local server that cut the prompt to its window and answered as if it had not."""

import httpx2

from suite_static.providers.bodies import count, dig
from suite_static.providers.errors import PromptTruncated
from suite_static.providers.interface import Reply, Request
from suite_static.providers.keys import Credentials
from suite_static.providers.models import Model
from suite_static.providers.tokens import estimate_tokens

_SMALLEST_WINDOW = 256
_ESTIMATE_SLACK = 1.25
_LOOK_UP_SECONDS = 5.0
_NOT_TOLD = 0


class TruncationWatch:
    """Compares the tokens that a server read with its window, which Ollama tells on request."""

    def __init__(self, model: Model, credentials: Credentials, http: httpx2.AsyncClient) -> None:
        self._model = model
        self._credentials = credentials
        self._http = http
        self._window: int | None = None

    async def check(self, request: Request, reply: Reply, from_ollama: bool) -> None:
        """Accept a reply only if the whole prompt was read.

        Raises:
            PromptTruncated: The prompt filled the window.
        """
        if reply.usage is None or self._model.hosted:
            return
        read = reply.usage.input_tokens
        is_large = read >= _SMALLEST_WINDOW
        is_round = is_large and read.bit_count() == 1
        is_low = (
            is_large and estimate_tokens(request.system + request.user) > read * _ESTIMATE_SLACK
        )
        if self._window is None and (from_ollama or is_round or is_low):
            self._window = await self._ask_for_window()
        # A low count alone proves nothing: some servers leave out the tokens that they had cached.
        truncated = read >= self._window if self._window else is_round and is_low
        if truncated:
            raise PromptTruncated(
                f"the server truncated the prompt to its context window of {read} tokens: raise "
                "the window (for Ollama, OLLAMA_CONTEXT_LENGTH) or send a shorter prompt"
            )

    async def _ask_for_window(self) -> int | None:
        """Find the loaded model's context length; None means that asking again may help."""
        try:
            response = await self._http.get(
                f"{self._model.base_url.removesuffix('/v1')}/api/ps",
                headers={"Authorization": f"Bearer {self._credentials.key}"},
                timeout=_LOOK_UP_SECONDS,
            )
            loaded = dig(response.json(), "models")
        except (ValueError, RecursionError):
            return _NOT_TOLD
        except httpx2.HTTPError:
            return None
        if not isinstance(loaded, list):
            return _NOT_TOLD
        names = (self._model.name.lower(), f"{self._model.name.lower()}:latest")
        ours = (entry for entry in loaded if str(dig(entry, "name")).lower() in names)
        return next((count(entry, "context_length") for entry in ours), None)
