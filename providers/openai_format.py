"""Chat-completions requests and replies as plain JSON, for live calls and batch files alike."""

from suite_static.providers import bodies
from suite_static.providers.bodies import Json, count, dig, encodable, text_of
from suite_static.providers.interface import Reply, Request, Usage
from suite_static.providers.models import Model

ENDPOINT = "/v1/chat/completions"


def request_body(model: Model, request: Request) -> Json:
    """Write a request. The system text comes first, which is all that OpenAI's cache needs."""
    messages = [{"role": "system", "content": encodable(request.system)}] if request.system else []
    messages.append({"role": "user", "content": encodable(request.user)})
    # OpenAI refuses the older name; Ollama silently ignores the newer one.
    cap = "max_completion_tokens" if model.made_by_openai else "max_tokens"
    body: Json = {"model": model.name, "messages": messages, cap: model.output_cap(request)}
    if request.schema is not None:
        schema = {"name": "verdict", "strict": True, "schema": dict(request.schema)}
        body["response_format"] = {"type": "json_schema", "json_schema": schema}
    if model.settings.temperature is not None:
        body["temperature"] = model.settings.temperature
    if model.settings.effort:
        body["reasoning_effort"] = model.settings.effort
    return body


def read_body(body: object) -> Reply:
    """Read a completion.

    Raises:
        TemporaryError: The body is not a completion.
    """
    choices = dig(body, "choices")
    choice = choices[0] if isinstance(choices, list) and choices else None
    message, finish = dig(choice, "message"), dig(choice, "finish_reason")
    if not isinstance(message, dict) or finish == "error":
        raise bodies.not_a_reply()
    text = text_of(message.get("content"))
    return Reply(text, _usage(dig(body, "usage")), _defect(text, message.get("refusal"), finish))


def _defect(text: str, refusal: object, finish: object) -> str | None:
    if refusal:
        return f"{bodies.REFUSED}: {text_of(refusal)}"
    if finish == "content_filter":
        return f"{bodies.REFUSED} (content filter)"
    if finish == "length":
        return bodies.CUT_OFF
    return None if text.strip() else bodies.EMPTY


def _usage(usage: object) -> Usage | None:
    total = count(usage, "prompt_tokens")
    if not total:
        return None
    read = min(count(usage, "prompt_tokens_details", "cached_tokens"), total)
    written = min(count(usage, "prompt_tokens_details", "cache_write_tokens"), total - read)
    return Usage(total, count(usage, "completion_tokens"), read, written)
