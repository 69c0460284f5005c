"""What the loopback model server can be told to answer, and how each protocol spells it."""

import random
import threading
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Received:
    """One request for a reply, as the server saw it. Header names are in lower case."""

    path: str
    headers: dict
    body: dict

    @property
    def anthropic(self):
        return "/messages" in self.path

    @property
    def system(self):
        return _text(self.body.get("system", "")) + self._said_by("system")

    @property
    def user(self):
        return self._said_by("user")

    def _said_by(self, role):
        return "".join(_text(m["content"]) for m in self.body["messages"] if m["role"] == role)


@dataclass(frozen=True)
class Completion:
    """A reply with status 200. `finish` is "stop", "length" or "refusal"."""

    text: str
    finish: str = "stop"
    input_tokens: int | None = None
    output_tokens: int | None = None
    cached_tokens: int = 0
    delay: float = 0.0


@dataclass(frozen=True)
class HttpError:
    status: int
    message: str = "It went wrong."
    code: str | None = None
    headers: dict = field(default_factory=dict)


@dataclass(frozen=True)
class Raw:
    """These very bytes, as the body."""

    data: bytes
    status: int = 200
    content_type: str = "application/json"


@dataclass(frozen=True)
class Drop:
    """Reset the connection after a silence, which ends early when the server stops."""

    seconds: float = 0.0


RATE_LIMIT = HttpError(429, "Slow down.", "rate_limit_exceeded", {"retry-after-ms": "10"})
SERVER_ERROR = HttpError(500, headers={"retry-after-ms": "1"})
BAD_KEY = HttpError(401, "Incorrect API key provided.", "invalid_api_key")
NO_MODEL = HttpError(404, "The model does not exist.", "model_not_found")
NO_QUOTA = HttpError(429, "You exceeded your quota.", "insufficient_quota")
TOO_LONG = HttpError(400, "prompt is too long", "context_length_exceeded")
RESET = Drop()
STALL = Drop(60)  # Set SUITE_STATIC_TIMEOUT, or the client's time-out, to see it end.
GARBAGE = Raw(b"<html>\xff PASS")
EMPTY = Completion("")
REFUSAL = Completion("I cannot help with that.", "refusal")


def cut_off(text):
    return Completion(text, "length")


def flaky(answer, rate=0.3, seed=0, faults=(RATE_LIMIT, SERVER_ERROR, RESET, Drop(0.2), GARBAGE)):
    """Give one of the faults to that share of requests, and the answer to the rest."""
    dice, lock = random.Random(seed), threading.Lock()

    def choose(received):
        with lock:
            return dice.choice(faults) if dice.random() < rate else answer

    return choose


def completion_body(received, reply):
    read = reply.input_tokens or len(received.system + received.user) // 4 + 1
    written = reply.output_tokens or len(reply.text) // 4 + 1
    if received.path.endswith("/api/chat"):
        message = {"role": "assistant", "content": reply.text}
        counts = {"prompt_eval_count": read, "eval_count": written}
        return {"message": message, "done": True, "done_reason": reply.finish, **counts}
    write = _anthropic_message if received.anthropic else _openai_completion
    return {"id": "reply-1", "model": received.body["model"], **write(reply, read, written)}


def error_body(anthropic, error):
    if not anthropic:
        return {"error": {"message": error.message, "type": error.code, "code": error.code}}
    code = {"insufficient_quota": "enforced_spend_limit_reached"}.get(error.code, error.code)
    detail = {"type": "api_error", "message": error.message, "details": {"error_code": code}}
    return {"type": "error", "error": detail}


def _openai_completion(reply, read, written):
    refused = reply.finish == "refusal"
    message = {"role": "assistant", "content": None, "refusal": None}
    message["refusal" if refused else "content"] = reply.text
    finish = "stop" if refused else reply.finish
    return {
        "object": "chat.completion",
        "created": 0,
        "choices": [{"index": 0, "message": message, "finish_reason": finish}],
        "usage": {
            "prompt_tokens": read,
            "completion_tokens": written,
            "total_tokens": read + written,
            "prompt_tokens_details": {"cached_tokens": reply.cached_tokens},
        },
    }


def _anthropic_message(reply, read, written):
    return {
        "type": "message",
        "role": "assistant",
        "content": [{"type": "text", "text": reply.text}] if reply.text else [],
        "stop_reason": {"stop": "end_turn", "length": "max_tokens"}.get(reply.finish, reply.finish),
        "usage": {
            "input_tokens": read - reply.cached_tokens,
            "cache_read_input_tokens": reply.cached_tokens,
            "output_tokens": written,
        },
    }


def _text(content):
    return content if isinstance(content, str) else "".join(block["text"] for block in content)
