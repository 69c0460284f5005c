"""Submit a batch, watch it and collect its results, through the SDKs."""

import json
from collections.abc import Awaitable, Callable, Iterable
from typing import TYPE_CHECKING, TypeVar

from suite_static.providers.bodies import Json, not_a_reply
from suite_static.providers.connecting import connect
from suite_static.providers.errors import InvalidBatch, RequestError, TemporaryError, UnknownModel
from suite_static.providers.interface import BatchStatus
from suite_static.providers.models import Model
from suite_static.providers.running import run_sync

if TYPE_CHECKING:
    from suite_static.providers.sdk_provider import SdkProvider

T = TypeVar("T")

_TIMEOUT_SECONDS = 600.0
_MOST_REQUESTS = {"openai": 50_000, "anthropic": 100_000}


def submit(model: Model, lines: Iterable[Json]) -> str:
    """Start a batch of request lines and return its id.

    It is tried once only: a second attempt could start, and bill, a second batch.
    """
    requests = list(lines)
    most = _most_requests(model)
    if not 0 < len(requests) <= most:
        raise InvalidBatch(f"a batch holds 1 to {most:,} requests, not {len(requests):,}")
    body_key = "params" if model.provider == "anthropic" else "body"
    if not all(isinstance(line, dict) and body_key in line for line in requests):
        raise InvalidBatch(f"the requests are not in {model.provider}'s batch format")
    return _call(model, "batch service", lambda provider: provider.submit_batch(requests))


def status(model: Model, batch_id: str) -> BatchStatus:
    """Ask how far a batch has come."""
    return _call(model, f"batch {batch_id!r}", lambda provider: provider.batch_status(batch_id))


def collect(model: Model, batch_id: str) -> list[Json]:
    """Download a finished batch's result lines, those of failed requests included."""

    async def download(provider: "SdkProvider") -> list[Json]:
        progress = await provider.batch_status(batch_id)
        if not progress.finished:
            raise RequestError(f"batch {batch_id} has not finished: it is {progress.state}")
        text = provider.credentials.redact(await provider.batch_results(batch_id))
        return [json.loads(line) for line in text.split("\n") if line.strip()]

    return _call(model, f"batch {batch_id!r}", download)


def _most_requests(model: Model) -> int:
    if model.provider not in _MOST_REQUESTS:
        raise InvalidBatch(f"{model.provider} has no batch service: use openai/ or anthropic/")
    return _MOST_REQUESTS[model.provider]


def _call(model: Model, subject: str, action: "Callable[[SdkProvider], Awaitable[T]]") -> T:
    async def call() -> T:
        provider = connect(model, _TIMEOUT_SECONDS)
        try:
            with provider.translating_errors():
                return await action(provider)
        except (AttributeError, TypeError):  # The SDKs hand on a body of any shape.
            raise not_a_reply() from None
        finally:
            await provider.close()

    _most_requests(model)
    try:
        return run_sync(call())
    except UnknownModel:
        raise RequestError(f"{model.endpoint} has no {subject}") from None
    except TemporaryError as error:
        raise RequestError(f"{model.endpoint} failed: {error}") from None
