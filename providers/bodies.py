"""Forgiving access to the JSON that servers send, which may have any shape."""

from typing import Any

from suite_static.providers.errors import TemporaryError

Json = dict[str, Any]

EMPTY = "the reply was empty"
CUT_OFF = "the reply was cut off at the limit on output tokens"
REFUSED = "the model refused to answer"


def dig(value: object, *keys: str) -> Any:
    """Follow the keys through nested objects; None if any step is missing."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def count(value: object, *keys: str) -> int:
    """Read a count at the keys; zero if there is none."""
    found = dig(value, *keys)
    return found if type(found) is int and found > 0 else 0


def encodable(text: str) -> str:
    """Spell out lone surrogates, which Python strings may hold and UTF-8 cannot."""
    return text.encode("utf-8", "backslashreplace").decode("utf-8")


def chat_messages(system: str, user: str) -> list[Json]:
    """Write the messages of a chat request, leaving out an empty system text."""
    messages = [{"role": "system", "content": encodable(system)}] if system else []
    return [*messages, {"role": "user", "content": encodable(user)}]


def text_of(content: object) -> str:
    """Join a message's text, whether it is a string or a list of blocks."""
    if isinstance(content, list):
        parts = (dig(block, "text") if dig(block, "type") == "text" else block for block in content)
        content = "".join(part for part in parts if isinstance(part, str))
    return encodable(content) if isinstance(content, str) else ""


def not_a_reply() -> TemporaryError:
    """Make the error for a successful status whose body is something else."""
    return TemporaryError("the server sent something that is not a reply", maybe_billed=True)
