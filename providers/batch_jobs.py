"""Submit batches, watch them and collect their results, through the SDKs."""

import json
from collections.abc import Awaitable, Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from suite_static.providers.bodies import Json, not_a_reply
from suite_static.providers.connecting import connect
from suite_static.providers.errors import InvalidBatch, NotFound, RequestError
from suite_static.providers.interface import BatchStatus
from suite_static.providers.models import Model
from suite_static.providers.retries import RetryPolicy
from suite_static.providers.running import run_sync

if TYPE_CHECKING:
    from suite_static.providers.sdk_provider import SdkProvider

T = TypeVar("T")


class BatchLimit(NamedTuple):
    requests: int
    size: int


LIMITS = {"openai": BatchLimit(50_000, 200_000_000), "anthropic": BatchLimit(100_000, 256_000_000)}
_TIMEOUT_SECONDS = 600.0
_ENVELOPE_BYTES = 100


def split(model: Model, lines: Iterable[Json]) -> list[list[Json]]:
    """Share the request lines among as few batches as the provider's limits allow.

    Raises:
        InvalidBatch: There are none, or they are in another provider's format.
    """
    limit = _limit(model)
    body_key = "params" if model.provider == "anthropic" else "body"
    batches: list[list[Json]] = []
    room = 0
    for line in lines:
        if body_key not in line:
            raise InvalidBatch(f"the requests are not in {model.provider}'s batch format")
        size = len(json.dumps(line)) + 1
        if size > room or len(batches[-1]) == limit.requests:
            batches.append([])
            room = limit.size - _ENVELOPE_BYTES
        batches[-1].append(line)
        room -= size
    if not batches:
        raise InvalidBatch("there are no requests to submit")
    return batches


def submit(model: Model, lines: list[Json]) -> str:
    """Start one of the batches from `split` and return its id.

    It is tried once only: a second attempt could start, and bill, a second batch.
    """
    once = RetryPolicy(max_retries=0)
    return _call(model, "batch service", lambda provider: provider.submit_batch(lines), once)


def status(model: Model, batch_id: str) -> BatchStatus:
    """Ask how far a batch has come."""
    subject = f"batch {batch_id!r}"
    return _call(model, subject, lambda provider: provider.batch_status(batch_id), RetryPolicy())


def collect(model: Model, batch_id: str) -> list[Json]:
    """Download a finished batch's result lines, those of failed requests included."""

    async def download(provider: "SdkProvider") -> list[Json]:
        text = provider.credentials.redact(await provider.batch_results(batch_id))
        return [json.loads(line) for line in text.split("\n") if line.strip()]

    return _call(model, f"batch {batch_id!r}", download, RetryPolicy())


def _limit(model: Model) -> BatchLimit:
    if model.provider not in LIMITS:
        raise InvalidBatch(f"{model.provider} has no batch service: use openai/ or anthropic/")
    return LIMITS[model.provider]


def _call(
    model: Model, subject: str, action: "Callable[[SdkProvider], Awaitable[T]]", policy: RetryPolicy
) -> T:
    async def attempt(retries: int) -> T:
        provider = connect(model, _TIMEOUT_SECONDS)
        try:
            with provider.translating_errors():
                return await action(provider)
        except (AttributeError, TypeError):  # The SDKs hand on a body of any shape.
            raise not_a_reply() from None
        finally:
            await provider.close()

    _limit(model)
    try:
        return run_sync(policy.run(attempt))
    except NotFound as error:
        raise RequestError(f"{model.endpoint} has no {subject} ({error.reason})") from None
