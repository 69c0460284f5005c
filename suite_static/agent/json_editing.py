"""Edit JSON that may have comments and trailing commas, and keep every other character."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

Key = str | int

_STRING = r'"(?:[^"\\]|\\.)*"'
_COMMENT = re.compile(rf"({_STRING})|//[^\r\n]*|/\*.*?\*/", re.DOTALL)
_TRAILING_COMMA = re.compile(rf"({_STRING})|,(?=\s*[\]}}])")
_SEPARATORS = re.compile(r"[\s,:]*")
_decode = json.JSONDecoder().raw_decode


class _Member(NamedTuple):
    key: Key
    start: int
    """That of its value."""
    end: int


def read(text: str) -> Any:
    """Parse the text.

    Raises:
        ValueError: It is not JSON.
    """
    return json.loads(_strict(text))


def put(text: str, keys: Sequence[Key], value: object) -> str:
    """Set a value in text that `read` accepts. What is missing on the way to it is added.

    A list's key is an index, and one past its end appends.
    """
    strict = _strict(text)
    start, end = len(strict) - len(strict.lstrip()), len(strict.rstrip())
    for depth, key in enumerate(keys):
        members = list(_members(strict, start))
        if not (found := [member for member in members if member.key == key]):
            for inner in reversed(keys[depth + 1 :]):
                value = [value] if isinstance(inner, int) else {inner: value}
            last = members[-1].end if members else None
            return _inserted(text, start, last, end - 1, key, value)
        _, start, end = found[-1]  # Of two equal keys, the last counts.
    return text[:start] + json.dumps(value, ensure_ascii=False) + text[end:]


def _inserted(text: str, start: int, last: int | None, close: int, key: Key, value: object) -> str:
    """Add a member after the last one and its comments, indented as the file is."""
    step = next(iter(re.findall(r'(?m)^([ \t]+)"', text)), "  ")
    margin: str = re.findall(r"[ \t]*", text[text.rfind("\n", 0, start) + 1 :])[0]
    newline = ("\r\n" if "\r\n" in text else "\n") + margin
    name = "" if isinstance(key, int) else f"{json.dumps(key)}: "
    member = f"\n{name}{json.dumps(value, indent=step, ensure_ascii=False)}"
    head = text[:close].rstrip()
    if last is not None and "," not in _blanked(_COMMENT, text[last:close]):
        head = f"{head[:last]},{head[last:]}"
    return head + member.replace("\n", newline + step) + newline + text[close:]


def _members(strict: str, start: int) -> Iterator[_Member]:
    at, index = _skip(strict, start + 1), 0
    while strict[at] not in "]}":
        key: Key = index
        if strict[start] == "{":
            key, at = _decode(strict, at)
            at = _skip(strict, at)
        _, end = _decode(strict, at)
        yield _Member(key, at, end)
        at, index = _skip(strict, end), index + 1


def _skip(strict: str, at: int) -> int:
    return _SEPARATORS.match(strict, at).end()  # type: ignore[union-attr]


def _strict(text: str) -> str:
    """Put spaces in place of what JSON does not allow, so that all else keeps its position."""
    return _blanked(_TRAILING_COMMA, _blanked(_COMMENT, re.sub(r"\A\ufeff", " ", text)))


def _blanked(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda found: found[1] or re.sub(r".", " ", found[0]), text)
