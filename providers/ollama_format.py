"""Requests and replies of Ollama's own chat API, the only one that can set the context window."""

from suite_static.providers import bodies
from suite_static.providers.bodies import Json, chat_messages, count, dig, text_of
from suite_static.providers.interface import Reply, Request, Usage
from suite_static.providers.models import Model


def request_body(model: Model, request: Request, window: int, think: str | bool | None) -> Json:
    """Write a request that fails rather than lose any of the prompt, before or during the reply."""
    options = {
        "num_ctx": window,
        "num_predict": model.output_cap(request),
        "temperature": model.temperature,
    }
    body: Json = {"model": model.name, "messages": chat_messages(request.system, request.user)}
    body |= {"options": options, "stream": False, "truncate": False, "shift": False}
    if request.schema is not None:
        body["format"] = dict(request.schema)
    if think is not None:
        body["think"] = think
    return body


def read_body(body: object) -> Reply:
    """Read a chat response.

    Raises:
        TemporaryError: The body is not a finished one.
    """
    if not isinstance(dig(body, "message"), dict) or dig(body, "done") is not True:
        raise bodies.not_a_reply()
    text, read = text_of(dig(body, "message", "content")), count(body, "prompt_eval_count")
    usage = Usage(read, count(body, "eval_count")) if read else None
    if dig(body, "done_reason") == "length":
        return Reply(text, usage, bodies.CUT_OFF)
    return Reply(text, usage, None if text.strip() else bodies.EMPTY)
