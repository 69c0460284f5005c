"""Anthropic's requests and replies as plain JSON, for live calls and batch files alike."""

from suite_static.providers import bodies
from suite_static.providers.bodies import Json, count, dig, encodable, text_of
from suite_static.providers.interface import Reply, Request, Usage
from suite_static.providers.models import Model

_DEFECTS = {
    "max_tokens": bodies.CUT_OFF,
    "model_context_window_exceeded": "the reply was cut off at the end of the context window",
    "pause_turn": "the reply was cut off before its end",
    "schema_enforcement_failed": "the reply could not be made to fit the schema",
}


def request_body(model: Model, request: Request) -> Json:
    """Write a request, its system text marked for the cache. The API takes no temperature."""
    body: Json = {
        "model": model.name,
        "max_tokens": model.output_cap(request),
        "messages": [{"role": "user", "content": encodable(request.user)}],
    }
    if request.system:
        block = {"type": "text", "text": encodable(request.system)}
        body["system"] = [{**block, "cache_control": {"type": "ephemeral"}}]
    if request.schema is not None:
        body["output_config"] = {"format": {"type": "json_schema", "schema": dict(request.schema)}}
    if model.settings.effort:
        body.setdefault("output_config", {})["effort"] = model.settings.effort
    return body


def read_body(body: object) -> Reply:
    """Read a message.

    Raises:
        TemporaryError: The body is not a message.
    """
    usage = _usage(dig(body, "usage"))
    if dig(body, "stop_reason") == "refusal":
        details = (text_of(dig(body, "stop_details", key)) for key in ("category", "explanation"))
        return Reply("", usage, ": ".join(filter(None, (bodies.REFUSED, *details))))
    if not isinstance(body, dict) or "content" not in body:
        raise bodies.not_a_reply()
    text = text_of(body["content"])
    defect = _DEFECTS.get(str(body.get("stop_reason")), None if text.strip() else bodies.EMPTY)
    return Reply(text, usage, defect)


def _usage(usage: object) -> Usage | None:
    read = count(usage, "cache_read_input_tokens")
    written = count(usage, "cache_creation_input_tokens")
    total = count(usage, "input_tokens") + read + written  # Anthropic counts the three apart.
    return Usage(total, count(usage, "output_tokens"), read, written) if total else None
