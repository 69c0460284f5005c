"""Anthropic, through its SDK."""

from dataclasses import replace
from typing import Any

import anthropic
import httpx2

from suite_static.providers import anthropic_format
from suite_static.providers.bodies import Json
from suite_static.providers.interface import BatchStatus, Reply, Request
from suite_static.providers.keys import Credentials
from suite_static.providers.models import Model
from suite_static.providers.sdk_provider import SdkProvider, with_schema_in_words


class AnthropicProvider(SdkProvider):
    """Messages and message batches."""

    sdk_error = anthropic.AnthropicError
    optional_parameters = ("effort", "output_config")

    def __init__(self, model: Model, credentials: Credentials, timeout: float) -> None:
        super().__init__(model, credentials, timeout)
        self.sdk = anthropic.AsyncAnthropic(
            api_key=credentials.key,
            base_url=model.base_url,
            default_query=dict(model.query),
            http_client=self.http,
            max_retries=0,
            timeout=self.http.timeout,
            open_telemetry=False,  # Traces can carry prompts to a collector that was not named.
        )

    def body(self, request: Request) -> Json:
        if "output_config" in self.refused:
            request = with_schema_in_words(request)
        model = self.model
        if self.refused:  # The effort is a part of `output_config`.
            model = replace(model, settings=replace(model.settings, effort=None))
        return anthropic_format.request_body(model, request)

    def sent_parameters(self, body: Json) -> set[str]:
        return {*body, *body.get("output_config", ())}

    def ignored_settings(self) -> dict[str, str]:
        return self.left_out(["effort", "temperature"] if self.refused else ["temperature"])

    async def post(self, body: Json) -> httpx2.Response:
        # Without its own time-out, the SDK refuses a large cap on output.
        raw = await self.sdk.messages.with_raw_response.create(**body, timeout=self.http.timeout)
        await raw.http_response.aread()
        return raw.http_response

    def read(self, answer: object) -> Reply:
        return anthropic_format.read_body(answer)

    async def submit_batch(self, lines: list[Any]) -> str:
        return (await self.sdk.messages.batches.create(requests=lines)).id

    async def batch_status(self, batch_id: str) -> BatchStatus:
        batch = await self.sdk.messages.batches.retrieve(batch_id)
        counts, state = batch.request_counts, batch.processing_status
        failed = counts.errored + counts.expired + counts.canceled
        total = counts.succeeded + failed + counts.processing
        return BatchStatus(state, state == "ended", counts.succeeded, failed, total)

    async def batch_results(self, batch_id: str) -> str:
        results = await self.sdk.messages.batches.results(batch_id)
        return "\n".join([result.to_json(indent=None, warnings=False) async for result in results])
