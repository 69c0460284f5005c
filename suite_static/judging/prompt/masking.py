"""Hide credentials. In code only the contents of literals change, and every line break stays."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from suite_static.analyzer.syntax.facts import UnreadableFile
from suite_static.judging.prompt.secrets import Span, find_secrets, may_hold_secret

if TYPE_CHECKING:
    from suite_static.analyzer.semantics.scopes import Module
    from suite_static.analyzer.syntax.extraction.literals import TextSpan

MASK = "<masked>"

# Half of one of these, left behind, would change where a literal ends or what it holds.
_ESCAPE = re.compile(r"\\(?:N\{[^}\n]*\}|x\w\w|u\w{4}|U\w{8}|.)|\{\{|\}\}", re.DOTALL)
_WITHIN_A_LINE = re.compile(r"(?:\\[^\r\n]|[^\\\r\n])+")
_SHORTEST_DISTINCTIVE = 6


class Masker:
    """Remembers the secrets that it has met, and hides them where nothing gives them away."""

    def __init__(self) -> None:
        self.secrets: set[str] = set()

    def text(self, text: str, *, prose: bool = False) -> str:
        """Mask text that is not code."""
        return _hidden(text, self._spans(text, (), prose))

    def lines(self, module: Module, first: int, last: int) -> list[str]:
        """Give a module's lines from `first` to `last`, with their comments as they are."""
        code = "\n".join(module.lines[first - 1 : last])
        start = sum(map(len, module.lines[: first - 1])) + first - 1
        return self._code(module.source, start, start + len(code), comments=False).split("\n")

    def definition(self, source: str) -> str:
        """Mask a `def` or a `class` at any indentation, comments included."""
        opening = "if True:\n" if source[:1] in (" ", "\t") else ""
        try:
            return self._code(opening + source, len(opening), len(opening + source), comments=True)
        except UnreadableFile:
            return self.text(source)

    def leaks_in(self, text: str) -> bool:
        return any(secret in text for secret in self.secrets)

    def _code(self, source: str, start: int, end: int, *, comments: bool) -> str:
        code = source[start:end]
        if not (may_hold_secret(code) or self.leaks_in(code)):
            return code
        spans = []
        for part in _text_in(source):
            if part.start < end and part.end > start and (comments or part.kind != "comment"):
                text = source[part.start : part.end]
                for low, high in self._spans(text, part.names, part.kind != "value"):
                    spans.append((max(part.start + low - start, 0), part.start + high - start))
        return _hidden(code, spans)

    def _spans(self, text: str, names: Iterable[str], prose: bool) -> Iterator[Span]:
        spans = list(find_secrets(text, names, prose=prose))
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


@lru_cache(maxsize=16)
def _text_in(source: str) -> list[TextSpan]:
    from suite_static.analyzer.syntax.extraction.literals import find_text  # libcst loads slowly

    return find_text(source)


def _hidden(text: str, spans: Iterable[Span]) -> str:
    parts, done = [], 0
    for start, end in sorted(spans):
        if done <= start < min(end, len(text)):
            parts += [text[done:start], MASK]
        done = max(done, end)
    return "".join(parts) + text[done:]
