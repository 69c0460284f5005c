"""OpenAI, or a server that the user named in its place, through its SDK."""

import json

import httpx2
import openai

from suite_static.providers import openai_format
from suite_static.providers.bodies import Json
from suite_static.providers.interface import BatchStatus, Reply, Request
from suite_static.providers.keys import Credentials
from suite_static.providers.models import Model
from suite_static.providers.sdk_provider import SdkProvider, with_schema_in_words

_OTHER_NAME = {"max_tokens": "max_completion_tokens", "max_completion_tokens": "max_tokens"}
_CACHE_PARAMETERS = ("prompt_cache_options", "prompt_cache_breakpoint")
_FINISHED = ("completed", "failed", "expired", "cancelled")


class OpenAIProvider(SdkProvider):
    """Chat completions and batches."""

    sdk_error = openai.OpenAIError
    optional_parameters: tuple[str, ...] = (
        *("temperature", "reasoning_effort", "response_format", *_CACHE_PARAMETERS, *_OTHER_NAME),
    )

    def __init__(self, model: Model, credentials: Credentials, timeout: float) -> None:
        super().__init__(model, credentials, timeout)
        self.sdk = openai.AsyncOpenAI(
            api_key=credentials.key,
            admin_api_key="",
            base_url=model.base_url,
            default_headers=self.headers(),
            default_query=dict(model.query),
            http_client=self.http,
            max_retries=0,
            timeout=self.http.timeout,
        )

    def headers(self) -> Json:
        """Override the headers that the SDK takes from the environment."""
        # Azure's versioned endpoints take the key under a name of their own.
        return {"api-key": self.credentials.key} if "api-version" in dict(self.model.query) else {}

    def body(self, request: Request) -> Json:
        if "response_format" in self.refused:
            request = with_schema_in_words(request)
        cache_options = self.refused.isdisjoint(_CACHE_PARAMETERS)
        body = openai_format.request_body(self.model, request, cache_options)
        for name in self.refused & body.keys():
            value = body.pop(name)
            if name in _OTHER_NAME:
                body[_OTHER_NAME[name]] = value
        return body

    def sent_parameters(self, body: Json) -> set[str]:
        sent = {*body, *(_CACHE_PARAMETERS if "prompt_cache_options" in body else ())}
        # The cap on output bounds the cost, so one of its two names must stay.
        return {name for name in sent if _OTHER_NAME.get(name) not in self.refused}

    async def post(self, body: Json) -> httpx2.Response:
        raw = await self.sdk.chat.completions.with_raw_response.create(**body)
        return raw.http_response

    def read(self, answer: object) -> Reply:
        return openai_format.read_body(answer)

    async def submit_batch(self, lines: list[Json]) -> str:
        data = "".join(json.dumps(line) + "\n" for line in lines).encode()
        upload = await self.sdk.files.create(file=("requests.jsonl", data), purpose="batch")
        batch = await self.sdk.batches.create(
            input_file_id=upload.id, endpoint="/v1/chat/completions", completion_window="24h"
        )
        return batch.id

    async def batch_status(self, batch_id: str) -> BatchStatus:
        batch = await self.sdk.batches.retrieve(batch_id)
        state: str = batch.status
        if batch.errors and batch.errors.data:
            state += f" ({self.credentials.quote(batch.errors.data[0].message or '')})"
        counts = batch.request_counts
        numbers = (counts.completed, counts.failed, counts.total) if counts else (0, 0, 0)
        return BatchStatus(state, batch.status in _FINISHED, *numbers)

    async def batch_results(self, batch_id: str) -> str:
        batch = await self.sdk.batches.retrieve(batch_id)
        files = filter(None, (batch.output_file_id, batch.error_file_id))
        return "\n".join([(await self.sdk.files.content(file)).text for file in files])
