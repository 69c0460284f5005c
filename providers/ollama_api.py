"""The endpoints that Ollama serves beside its imitations of OpenAI's and Anthropic's."""

import httpx2

from suite_static.providers.bodies import Json, count, dig
from suite_static.providers.keys import Credentials
from suite_static.providers.models import Model
from suite_static.providers.transport import CONNECT_ERRORS

_LOOK_UP_SECONDS = 5.0


class OllamaApi:
    """Calls `/api/...` at the model's address, where there may be no Ollama at all."""

    def __init__(self, model: Model, credentials: Credentials, http: httpx2.AsyncClient) -> None:
        self._names = (model.name.lower(), f"{model.name.lower()}:latest")
        self._root = f"{model.base_url.removesuffix('/v1')}/api"
        self._query = dict(model.query)
        self._headers = {"Authorization": f"Bearer {credentials.key}"}
        self._http = http
        self._absent: set[str] = set()

    async def chat(self, body: Json) -> httpx2.Response:
        """Post a chat request."""
        url = f"{self._root}/chat"
        return await self._http.post(url, json=body, params=self._query, headers=self._headers)

    async def look_up(self, name: str, body: Json | None = None) -> object:
        """Give an endpoint's JSON, or None. Only a failure to connect is raised."""
        if name in self._absent:
            return None
        try:
            response = await self._http.request(
                "POST" if body else "GET",
                f"{self._root}/{name}",
                json=body,
                params=self._query,
                headers=self._headers,
                timeout=_LOOK_UP_SECONDS,
            )
            if response.status_code in (404, 405, 501):
                self._absent.add(name)
            return response.json()
        except CONNECT_ERRORS:
            raise
        except (httpx2.HTTPError, ValueError, RecursionError):
            return None

    async def loaded_window(self) -> int:
        """Give the context length that the model is loaded with; zero if the server names none."""
        loaded = dig(await self.look_up("ps"), "models")
        entries = loaded if isinstance(loaded, list) else []
        ours = (entry for entry in entries if str(dig(entry, "name")).lower() in self._names)
        return next((count(entry, "context_length") for entry in ours), 0)
