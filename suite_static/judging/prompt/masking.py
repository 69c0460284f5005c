"""Hide credentials. In code only the contents of literals change, and every line break stays."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from suite_static.analyzer.syntax.extraction.literals import find_text
from suite_static.judging.prompt.masks.formats import Span
from suite_static.judging.prompt.masks.secrets import (
    TextKind,
    find_secrets,
    may_hold_secret,
    secret_given_to,
)

if TYPE_CHECKING:
    from suite_static.analyzer.semantics.scopes import Module

MASK = "<masked>"

# Half of one of these, left behind, would change where a literal ends or what it holds.
_ESCAPE = re.compile(r"\\(?:N\{[^}\n]*\}|x\w\w|u\w{4}|U\w{8}|.)|\{\{|\}\}", re.DOTALL)
_WITHIN_A_LINE = re.compile(r"(?:\\[^\r\n]|[^\\\r\n])+")
_PROMPT = re.compile(r"(?m)^[ \t]*(?:>>>|\.\.\.)")
_SHORTEST_DISTINCTIVE = 6

_text_in = lru_cache(maxsize=16)(find_text)


class Masker:
    """Remembers the secrets that it has met, and hides them where nothing gives them away."""

    def __init__(self) -> None:
        self.secrets: set[str] = set()

    def text(self, text: str, kind: TextKind = "value") -> str:
        """Mask text that is not code, though it may hold examples."""
        return _hidden(text, self._spans(text, (), kind))

    def lines(self, module: Module, first: int, last: int) -> list[str]:
        """Give a module's lines from `first` to `last`, with their comments as they are."""
        code = "\n".join(module.lines[first - 1 : last])
        start = sum(map(len, module.lines[: first - 1])) + first - 1
        return self._code(module.source, start, start + len(code), comments=False).split("\n")

    def definition(self, source: str) -> str:
        """Mask Python at any indentation, comments included. It need not be valid."""
        return self._code(source, 0, len(source), comments=True)

    def leaks_in(self, text: str) -> bool:
        return any(secret in text for secret in self.secrets)

    def _code(self, source: str, start: int, end: int, *, comments: bool) -> str:
        code = source[start:end]
        if not (may_hold_secret(code) or self.leaks_in(code)):
            return code
        spans = []
        for part in _text_in(source):
            if part.start < end and part.end > start and (comments or part.kind != "comment"):
                kind: TextKind = "value" if part.kind == "value" else "docstring"
                for low, high in self._spans(source[part.start : part.end], part.names, kind):
                    spans.append((max(part.start + low - start, 0), part.start + high - start))
        return _hidden(code, spans)

    def _spans(self, text: str, names: Iterable[str], kind: TextKind) -> Iterator[Span]:
        spans = [*find_secrets(text, names, kind), *_in_examples(text)]
        for secret in (text[start:end] for start, end in spans):
            if len(secret) >= _SHORTEST_DISTINCTIVE and not re.fullmatch(r"[a-z_]+", secret):
                self.secrets.add(secret)
        for secret in filter(text.__contains__, self.secrets):
            spans += (found.span() for found in re.finditer(re.escape(secret), text))
        escapes = [found.span() for found in _ESCAPE.finditer(text)] if spans else []
        for start, end in spans:
            start = next((low for low, high in escapes if low < start < high), start)
            end = next((high for low, high in escapes if low < end < high), end)
            yield from (found.span() for found in _WITHIN_A_LINE.finditer(text, start, end))


def mask_text(text: str) -> str:
    return Masker().text(text)


def mask_source(source: str) -> str:
    """Give Python as a prompt may show it: masked, with no comments, and with as many lines.

    It need not be valid, but must not start inside a string. So mask first, and then take a diff.
    """
    masker, code = Masker(), without_comments(source)
    masker.definition(code)  # Meets every secret, so that each is hidden wherever it stands.
    return masker.definition(code)


def without_comments(source: str) -> str:
    parts, done = [], 0
    for comment in (part for part in find_text(source) if part.kind == "comment"):
        parts.append(source[done : comment.start - 1].rstrip(" \t"))
        done = comment.end
    return "".join(parts) + source[done:]


def _in_examples(text: str) -> Iterator[Span]:
    """Find what only code gives away, as `auth=("admin", "SECRET")` does, in a text's examples."""
    if ('"' in text or "'" in text) and may_hold_secret(text):
        for part in find_text(_PROMPT.sub(lambda prompt: " " * len(prompt[0]), text)):
            is_apostrophe = re.fullmatch(r"\w\w'", text[part.start - 3 : part.start])
            if not is_apostrophe and text.startswith(("'", '"'), part.end):
                spans = secret_given_to(part.names, text[part.start : part.end])
                yield from ((part.start + start, part.start + end) for start, end in spans)


def _hidden(text: str, spans: Iterable[Span]) -> str:
    parts, done = [], 0
    for start, end in sorted(spans):
        if done <= start < min(end, len(text)):
            parts += [text[done:start], MASK]
        done = max(done, end)
    return "".join(parts) + text[done:]
