"""Inline markup: reStructuredText roles, Markdown, epytext."""

import re
from functools import lru_cache

LONGEST_HEAD = 600
"""No name with its type is longer. Patterns for them never see more than this."""

NAMED = r"""(?<![\w.])[`*'"]{0,2}+(\w{1,80}+)[`*'"]{0,2}+(?: argument| parameter)?"""
"""A pattern for a parameter's name in a sentence."""

_ROLE = r":(?:[a-z]{1,12}:){1,3}"
_MARKED = re.compile(
    rf"(?:{_ROLE})?`{{1,2}}([^`]{{1,300}})`{{1,2}}(?:__?(?!\w))?|\b[CLIB]\{{([^{{}}]{{1,300}})\}}"
)
_EMPHASIS = re.compile(r"(?<![\w*\\])(\*\*?)(\w(?:[^*,]{0,80}[^\s*\\,])?)\1(?![\w*])")
_STRUCTURE = re.compile(rf"(?:{_ROLE})?`{{1,2}}[^`]{{1,300}}`{{1,2}}|://|[(\[{{)\]}}:]")
_BULLET = re.compile(r"[-*+•] +")


@lru_cache(maxsize=1024)
def plain(text: str) -> str:
    """Drop inline markup and keep what it marks. A link gives its target if that is a name."""
    if "`" in text or "{" in text:
        text = _MARKED.sub(_marked_text, text)
    if "*" in text:
        text = _EMPHASIS.sub(r"\2", text).replace("\\*", "*")
    return text.replace("\\_", "_")


def _marked_text(match: re.Match[str]) -> str:
    text = match[1] or match[2]
    if text.endswith(">") and text.find("<") > 0:
        label, _, target = text[:-1].rpartition("<")
        text = target if target.replace(".", "").lstrip("~").isidentifier() else label.strip()
    bare = text.lstrip("~!.")
    return bare if bare[:1].isidentifier() else text


def split_at_colon(text: str) -> tuple[str, str] | None:
    """Split at the first colon that is not part of a role, an address or something in brackets."""
    depth = 0
    for token in _STRUCTURE.finditer(text, 0, LONGEST_HEAD):
        mark = token[0]
        if mark == ":" and depth <= 0:
            return text[: token.start()], text[token.end() :]
        depth += (mark in "([{") - (mark in ")]}")
    return None


def open_brackets(text: str) -> int:
    return sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))


def closing_bracket(text: str) -> int:
    """Find the bracket that closes the one with which `text` starts, or give -1."""
    depth = 0
    for token in _STRUCTURE.finditer(text, 0, LONGEST_HEAD):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if depth == 0:
            return token.start()
    return -1


def without_bullet(text: str) -> str:
    bullet = _BULLET.match(text)
    return text[bullet.end() :] if bullet else text
