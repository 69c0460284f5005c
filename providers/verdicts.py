"""Read a reply as a verdict, accepting harmless wrapping and nothing ambiguous."""

import json
import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from suite_static.providers.bodies import EMPTY, Json, encodable
from suite_static.providers.errors import UnreadableReply
from suite_static.providers.interface import Reply, Request

T = TypeVar("T")

# Anthropic may refuse a request that asks for a field named `reasoning`, `thinking` or `trace`.
PLAIN_SCHEMA: Json = {
    "type": "object",
    "properties": {"explanation": {"type": "string"}, "passed": {"type": "boolean"}},
    "required": ["explanation", "passed"],
    "additionalProperties": False,
}

_THINKING = re.compile(r"<(think|thinking|reasoning)>.*?</\1>", re.S | re.I)
_FENCE = re.compile(
    r"(`{3,5}|~{3,5})(?:(?!(?i:FAIL))[\w+-]*[ \t]*\r?\n|json(?=\s*\{))?(.+)\1", re.S
)
_MARKS = ("**", "__", "*", "_", "`")
_PASS = re.compile(r"[*_`]{0,3}PASS[*_`]{0,3}[.!]?[*_`]{0,3}", re.I)
_FAIL = re.compile(r"([*_`]{0,3})FAIL(?:\1 ?:|:\1|:)(.*)", re.S | re.I)
_EXCERPT_LENGTH = 120
_REASON_FIELDS = ("explanation", "summary", "reasoning")


@dataclass(frozen=True)
class Decision:
    """What one reply says: pass or fail, and the reason, which is empty for a bare `PASS`."""

    passed: bool
    reasoning: str


def parse_pass_fail(text: str) -> Decision:
    """Read `PASS` or `FAIL: <reason>`.

    Raises:
        UnreadableReply: The text is anything else, such as `PASS, but...` or both verdicts.
    """
    bare = unwrapped(text)
    if _PASS.fullmatch(bare):
        return Decision(True, "")
    failure = _FAIL.fullmatch(bare)
    reason = failure[2].strip() if failure else ""
    if not reason or any(_PASS.fullmatch(line.strip()) for line in reason.splitlines()):
        raise UnreadableReply(f"the reply is not PASS or FAIL: <reason>: {_excerpt(bare)}")
    return Decision(False, reason)


def parse_json_object(text: str) -> Json:
    """Read one JSON object.

    Prose around it is refused: the object might be a quotation from the text under test.

    Raises:
        UnreadableReply: The text is anything else, or gives a key twice.
    """
    bare = unwrapped(text)
    try:
        value = json.loads(bare, object_pairs_hook=_checked_object, strict=False)
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise UnreadableReply(f"the reply is not one JSON object: {_excerpt(bare)}")
    return value


def plain_verdict(answer: Mapping[str, Any]) -> Decision:
    """Read `passed`, and the reason from `explanation`, `summary` or `reasoning`.

    Raises:
        UnreadableReply: `passed` is not true or false, or the reason is not text.
    """
    field = next((name for name in _REASON_FIELDS if answer.get(name)), "explanation")
    passed, reason = answer.get("passed"), answer.get(field, "")
    if not isinstance(passed, bool):
        raise UnreadableReply('the reply has no "passed" that is true or false')
    if not isinstance(reason, str):
        raise UnreadableReply(f'the "{field}" of the reply is not text')
    return Decision(passed, reason.strip())


def read_reply(reply: Reply, parse: Callable[[str], T]) -> T:
    """Parse a reply, unless it has a defect.

    Raises:
        UnreadableReply: The reply was empty, refused or cut off, or `parse` raised this.
    """
    if reply.defect:
        raise UnreadableReply(reply.defect)
    return parse(reply.text)


async def ask_until_readable(
    ask: Callable[[Request], Awaitable[Reply]], request: Request, parse: Callable[[str], T]
) -> T:
    """Ask and parse, and do both once more if the reply is unreadable, with room to finish.

    Raises:
        UnreadableReply: The second reply is unreadable too, or the first is a refusal, which
            would only be billed again.
    """
    first = await ask(request)
    try:
        return read_reply(first, parse)
    except UnreadableReply:
        if first.refused:
            raise
    return read_reply(await ask(replace(request, more_room=first.cut_off)), parse)


def unwrapped(text: str) -> str:
    """Take off a leading think block, a code fence and emphasis.

    Raises:
        UnreadableReply: Nothing is left.
    """
    text = text.strip().removeprefix("\ufeff").strip()
    if thinking := _THINKING.match(text):
        text = text[thinking.end() :].strip()
    if fenced := _FENCE.fullmatch(text):
        text = fenced[2].strip()
    for mark in _MARKS:
        if text.startswith(mark) and text.endswith(mark) and text.count(mark) == 2:
            text = text[len(mark) : -len(mark)].strip()
    if not text:
        raise UnreadableReply(EMPTY)
    return text


def _checked_object(pairs: list[tuple[str, Any]]) -> Json:
    found = {key: _encodable(value) for key, value in pairs}
    if len(found) < len(pairs):
        raise UnreadableReply("the reply gives the same key twice")
    return found


def _encodable(value: object) -> object:
    if isinstance(value, list):
        return [_encodable(item) for item in value]
    return encodable(value) if isinstance(value, str) else value


def _excerpt(text: str) -> str:
    return repr(text[:_EXCERPT_LENGTH]) + ("..." if len(text) > _EXCERPT_LENGTH else "")
