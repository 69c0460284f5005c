"""The lines of OpenAI's and Anthropic's batch files. No key and no SDK is needed."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from suite_static.providers import anthropic_format, openai_format
from suite_static.providers.bodies import Json, dig, encodable
from suite_static.providers.errors import InvalidBatch, TemporaryError
from suite_static.providers.failures import error_words
from suite_static.providers.interface import Reply, Request
from suite_static.providers.keys import known_secrets
from suite_static.providers.models import Model

_CUSTOM_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")


@dataclass(frozen=True)
class BatchResult:
    """What became of one request: either a reply, or the reason that there is none."""

    custom_id: str
    reply: Reply | None = None
    error: str | None = None


def request_line(model: Model, custom_id: str, request: Request) -> Json:
    """Write one line of the model's batch file.

    Raises:
        InvalidBatch: A provider would refuse the id.
    """
    if not _CUSTOM_ID.fullmatch(custom_id):
        raise InvalidBatch(f"{custom_id!r} is not 1 to 64 letters, digits, '_' or '-'")
    if model.provider == "anthropic":
        return {"custom_id": custom_id, "params": anthropic_format.request_body(model, request)}
    body = openai_format.request_body(model, request)
    return {"custom_id": custom_id, "method": "POST", "url": openai_format.ENDPOINT, "body": body}


def read_result(line: object) -> BatchResult:
    """Read one decoded line of a results file, in either provider's format.

    Raises:
        InvalidBatch: The line is in neither.
    """
    if not isinstance(line, dict) or not isinstance(line.get("custom_id"), str):
        raise InvalidBatch("it is not an object with a custom_id")
    custom_id = encodable(line["custom_id"])
    if "result" in line:
        return _anthropic_result(custom_id, line["result"])
    if "response" in line or "error" in line:
        return _openai_result(custom_id, line)
    if "body" in line or "params" in line:
        raise InvalidBatch("it is a request, not a result")
    raise InvalidBatch('it has neither "response" nor "result"')


def _openai_result(custom_id: str, line: Json) -> BatchResult:
    if line.get("error"):
        return _failed(custom_id, "the request failed", line)
    status, body = dig(line, "response", "status_code"), dig(line, "response", "body")
    if status not in (200, None) or dig(body, "error"):
        return _failed(custom_id, f"HTTP {status}", body)
    return _answered(custom_id, openai_format.read_body, body)


def _anthropic_result(custom_id: str, result: object) -> BatchResult:
    outcome = dig(result, "type")
    if outcome == "succeeded":
        return _answered(custom_id, anthropic_format.read_body, dig(result, "message"))
    return _failed(custom_id, f"the request ended as {outcome}", dig(result, "error"))


def _answered(custom_id: str, read_body: Callable[[object], Reply], body: object) -> BatchResult:
    try:
        reply = read_body(body)
    except TemporaryError:
        return BatchResult(custom_id, error="the result holds no reply")
    secrets = known_secrets()
    defect = reply.defect and secrets.quote(reply.defect)
    return BatchResult(custom_id, replace(reply, text=secrets.redact(reply.text), defect=defect))


def _failed(custom_id: str, what: str, body: object) -> BatchResult:
    words = ": ".join(filter(None, (what, *error_words(body))))
    return BatchResult(custom_id, error=known_secrets().quote(words))
