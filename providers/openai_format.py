"""Chat-completions requests and replies as plain JSON, for live calls and batch files alike."""

import re

from suite_static.providers import bodies
from suite_static.providers.bodies import Json, chat_messages, count, dig, text_of
from suite_static.providers.interface import Reply, Request, Usage
from suite_static.providers.models import Model
from suite_static.providers.tokens import estimate_tokens

ENDPOINT = "/v1/chat/completions"

# From gpt-5.6 on, a write to the prompt cache costs more than plain input.
_BILLS_CACHE_WRITES = re.compile(r"(ft:)?gpt-(5\.([6-9]|\d\d)|[6-9])")
_SHORTEST_CACHED_PREFIX = 1024
_CACHED_COUNTS = (
    ("prompt_tokens_details", "cached_tokens"),
    *(("cached_tokens",), ("cache_read_input_tokens",), ("prompt_cache_hit_tokens",)),
)


def request_body(model: Model, request: Request, cache_options: bool = True) -> Json:
    """Write a request. The system text comes first, where a prompt cache can find it."""
    messages = chat_messages(request.system, request.user)
    # OpenAI refuses the older name; Ollama silently ignores the newer one.
    cap = "max_completion_tokens" if model.made_by_openai else "max_tokens"
    body: Json = {"model": model.name, "messages": messages, cap: model.output_cap(request)}
    if request.schema is not None:
        schema = {"name": "verdict", "strict": True, "schema": dict(request.schema)}
        body["response_format"] = {"type": "json_schema", "json_schema": schema}
    if model.temperature is not None:
        body["temperature"] = model.temperature
    if model.settings.effort:
        body["reasoning_effort"] = model.settings.effort
    if cache_options and model.made_by_openai and _BILLS_CACHE_WRITES.match(model.name):
        # Left alone, OpenAI would write each whole prompt, which no other request reads.
        body["prompt_cache_options"] = {"mode": "explicit"}
        if estimate_tokens(request.system) >= _SHORTEST_CACHED_PREFIX:
            block = {"type": "text", "text": messages[0]["content"]}
            messages[0]["content"] = [{**block, "prompt_cache_breakpoint": {"mode": "explicit"}}]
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
    read = max(count(usage, *keys) for keys in _CACHED_COUNTS)
    if read > total:  # This server counts the two apart.
        total += read
    if not total:
        return None
    written = min(count(usage, "prompt_tokens_details", "cache_write_tokens"), total - read)
    # Some services count reasoning, which is billed as output, only in the total.
    output = max(count(usage, "completion_tokens"), count(usage, "total_tokens") - total)
    return Usage(total, output, read, written)
