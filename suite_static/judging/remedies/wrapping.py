"""Wrap a docstring's changed lines as its other lines are wrapped."""

import re
import textwrap
from collections.abc import Sequence

from suite_static.judging.prompt.excerpts import indent_of

_USUAL_WIDTH = 79
_NARROWEST = 50
_BULLET = r"(?:[-*+]|\d+[.)]) +"
_ENTRY = re.compile(rf"\s*(?:(?P<bullet>{_BULLET})|[:@]\w[^:]*: +|\*{{0,2}}\w+(?: \(.*?\))?: +)\S")
_NOT_PROSE = re.compile(
    r"""\s*(?:$|>>>|\.\.|[-=~]{3}|```|'''$|\"\"\"$|[\w*, ]+ : |[\w ]+:$)|.*\\$"""
)


def rewrapped(before: list[str], after: list[str]) -> list[str]:
    """Take a docstring's lines before and after an edit, and wrap what has grown too long."""
    width = max(map(len, before))
    is_wrapped = any(map(continues, before, before[1:])) and width >= _NARROWEST
    width = width if is_wrapped else max(width, _USUAL_WIDTH)
    rows, place = list(after), shared_start(before, after)
    while place < len(rows):
        if len(rows[place]) > width and _is_prose(rows, place):
            end = place + 1
            while end < len(rows) and continues(rows[end - 1], rows[end]):
                end += 1
            rows[place:end] = textwrap.wrap(
                " ".join(row.strip() for row in rows[place:end]),
                width,
                initial_indent=indent_of(rows[place]),
                subsequent_indent=indent_of(rows[place + 1])
                if end > place + 1
                else _hang(rows[place]),
                break_long_words=False,
                break_on_hyphens=False,
            )
        place += 1
    return rows


def continues(row: str, following: str) -> bool:
    """Say whether a line carries on the paragraph or the entry of the line before it."""
    if _NOT_PROSE.match(row) or _NOT_PROSE.match(following):
        return False
    if len(indent_of(following)) > len(indent_of(row)):
        return bool(_ENTRY.match(row))
    return indent_of(following) == indent_of(row) and not _ENTRY.match(following)


def shared_start(old: Sequence[str], new: Sequence[str]) -> int:
    """Count the items with which both start."""
    pairs = enumerate(zip(old, new, strict=False))
    return next((place for place, (a, b) in pairs if a != b), min(len(old), len(new)))


def _is_prose(rows: list[str], place: int) -> bool:
    paragraph = re.split(r"\n\s*\n", "\n".join(rows[: place + 1]))[-1]
    return not (_NOT_PROSE.match(rows[place]) or ">>>" in paragraph)


def _hang(row: str) -> str:
    entry = _ENTRY.match(row)
    return indent_of(row) + " " * (len(entry["bullet"] or "    ") if entry else 0)
