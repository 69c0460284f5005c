"""What the adapters share: the connection, error translation and redaction."""

import json
import re
from abc import abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import httpx2
from socksio import SOCKSError

from suite_static.providers.bodies import Json, count, dig, not_a_reply
from suite_static.providers.errors import ParameterRefused, ProviderError, TemporaryError
from suite_static.providers.failures import blamed_parameter, error_words, http_failure
from suite_static.providers.interface import BatchStatus, Provider, Reply, Request, Usage
from suite_static.providers.keys import Credentials
from suite_static.providers.models import Model
from suite_static.providers.ollama_api import OllamaApi
from suite_static.providers.transport import CONNECT_ERRORS, http_client
from suite_static.providers.truncation import check_whole

_SMALL_WINDOW = 2048
_SETTING_OF = {
    "temperature": "temperature",
    **dict.fromkeys(("reasoning_effort", "effort", "think"), "effort"),
}
_UNSUPPORTED = re.compile(
    r"unsupported|not support|unrecogni[sz]ed|unknown|not permitted|unavailable|must be", re.I
)
_EFFORT_WORDS = re.compile(r"effort|\bthink|reasoning.level|valid levels", re.I)


class SdkProvider(Provider):
    """A provider that speaks through an official SDK.

    Replies are read from the raw body: the SDKs do not validate what a server sends, and batch
    results arrive as plain JSON anyway.
    """

    sdk_error: type[Exception]
    optional_parameters: tuple[str, ...]

    def __init__(self, model: Model, credentials: Credentials, timeout: float) -> None:
        self.model = model
        self.credentials = credentials
        self.refused: set[str] = set()
        self.http = http_client(model, timeout)
        self.ollama = OllamaApi(model, credentials, self.http)

    @abstractmethod
    def body(self, request: Request) -> Json:
        """Write the request without the parameters that this server has refused."""

    @abstractmethod
    async def post(self, body: Json) -> httpx2.Response:
        """Send the body through the SDK."""

    @abstractmethod
    def read(self, answer: object) -> Reply:
        """Turn the body of a successful response into a reply."""

    @abstractmethod
    async def submit_batch(self, lines: list[Json]) -> str:
        """Start a batch and return its id."""

    @abstractmethod
    async def batch_status(self, batch_id: str) -> BatchStatus:
        """Ask how far a batch has come."""

    @abstractmethod
    async def batch_results(self, batch_id: str) -> str:
        """Download a finished batch's results, failures included, as JSON lines."""

    async def send(self, request: Request) -> Reply:
        body = self.body(request)
        with self.translating_errors(body):
            response = await self.post(body)
        answer = _decoded(response)
        if dig(answer, "error"):  # OpenRouter reports upstream failures with status 200.
            raise self._failure(count(answer, "error", "code") or 502, response, body)
        reply = self.read(answer)
        if reply.usage and not reply.refused:
            is_ollama = self._may_be_ollama(answer, reply.usage)
            await check_whole(self.model, request, reply.usage, self.ollama, is_ollama)
        defect = reply.defect and self.credentials.quote(reply.defect)
        return replace(reply, text=self.credentials.redact(reply.text), defect=defect)

    async def close(self) -> None:
        await self.http.aclose()

    def ignored_settings(self) -> dict[str, str]:
        return self.left_out(_SETTING_OF[name] for name in self.refused & _SETTING_OF.keys())

    def left_out(self, settings: Iterable[str]) -> dict[str, str]:
        """Say of each of these settings, if the user chose it, that it was not sent."""
        chosen = (name for name in settings if getattr(self.model.settings, name) is not None)
        return dict.fromkeys(sorted(chosen), "it was left out")

    @contextmanager
    def translating_errors(self, sent: Json | None = None) -> Iterator[None]:
        """Turn the SDK's errors into ours, unchained because their text may echo the key."""
        try:
            yield
        except ProviderError:
            raise
        except (self.sdk_error, httpx2.HTTPError, SOCKSError) as error:
            raise self._translated(error, sent or {}) from None
        except (ValueError, RecursionError):  # The SDK choked on the body.
            raise not_a_reply() from None

    def _may_be_ollama(self, answer: object, usage: Usage) -> bool:
        if self.model.provider == "ollama" or dig(answer, "system_fingerprint") == "fp_ollama":
            return True
        # Its imitation of Anthropic is unsigned, so ask whenever its window could have filled.
        return self.model.local and usage.input_tokens + usage.output_tokens > _SMALL_WINDOW

    def _translated(self, error: Exception, sent: Json) -> ProviderError:
        response: Any = getattr(error, "response", None)
        if response is not None and response.status_code >= 300:
            return self._failure(response.status_code, response, sent)
        cause = (error.__cause__ or error) if isinstance(error, self.sdk_error) else error
        if isinstance(cause, CONNECT_ERRORS):
            reason = self.credentials.quote(str(cause)) or "timed out"
            return TemporaryError(f"could not connect: {reason}", connected=False)
        if isinstance(cause, httpx2.TimeoutException):
            return TemporaryError("the request timed out", maybe_billed=True)
        return TemporaryError(f"the connection failed ({type(cause).__name__})", maybe_billed=True)

    def _failure(self, status: int, response: httpx2.Response, sent: Json) -> ProviderError:
        answer = _decoded(response)
        for name in self.optional_parameters if status in (400, 422) else ():
            if name in self.sent_parameters(sent) and self._refuses(answer, name):
                self.refused.add(name)
                return ParameterRefused(f"the server does not take {name}")
        return http_failure(self.model, self.credentials, status, answer, response.headers)

    def _refuses(self, error: object, parameter: str) -> bool:
        """Tell whether an error is about this parameter.

        Any complaint about a setting is a refusal of it. The cap and the schema are also named in
        errors that leaving them out would not mend, such as a prompt that is too long.
        """
        words = f"{blamed_parameter(error)} {error_words(error)[1]}"
        is_unsupported = bool(_UNSUPPORTED.search(words))
        if _SETTING_OF.get(parameter) == "effort":
            level = re.search(rf"""['"`]{self.model.settings.effort}\\?['"`]""", words)
            return bool(_EFFORT_WORDS.search(words) or (level and is_unsupported))
        return parameter in words and (is_unsupported or parameter in _SETTING_OF)

    def sent_parameters(self, body: Json) -> set[str]:
        """Name the parameters in a body that the next one could do without."""
        return set(body)


def with_schema_in_words(request: Request) -> Request:
    """Move the schema into the prompt, for a server that cannot enforce one."""
    if request.schema is None:
        return request
    demand = f"Reply with one JSON object that fits this schema:\n{json.dumps(request.schema)}"
    return replace(request, system=f"{request.system}\n\n{demand}", schema=None)


def _decoded(response: httpx2.Response) -> object:
    try:
        return json.loads(response.content)
    except (ValueError, RecursionError):
        return response.text
