"""The code that stands inside a text's sentences, headings and tables."""

import re
from functools import lru_cache

from msgspec import Struct

from suite_static.analyzer.docstrings.parsed import ParsedText, Passage

# `code`, ``code``, :envvar:`HOME`, {file}`setup.py`, or the link `title <address>`_
_SPAN = re.compile(
    r"(?::(?P<role>[a-z][\w:+-]{0,30}):|\{(?P<myst>[a-z][\w:+-]{0,30})\})?"
    r"(?P<ticks>`++)(?P<code>.{1,300}?)(?<!`)(?P=ticks)(?!`)(?P<link>__?(?!\w))?"
)


class CodeSpan(Struct, frozen=True, gc=False):
    text: str
    """Without its backticks."""
    role: str
    """The Sphinx or MyST role in front of it, such as "envvar". Empty for plain code."""
    passage: Passage
    start: int
    """Where `text` stands in `passage.text`."""

    @property
    def line(self) -> int:
        return self.passage.line_at(self.start)


@lru_cache(maxsize=2)
def code_spans(parsed: ParsedText) -> list[CodeSpan]:
    """Find what a docstring or a page puts in backticks."""
    passages = (parsed.summary, *parsed.details()) if "`" in parsed.text else ()
    return [
        CodeSpan(
            span["code"].strip(), span["role"] or span["myst"] or "", where, span.start("code")
        )
        for where in passages
        if "`" in where.text
        for span in _SPAN.finditer(where.text)
        if not span["link"]
    ]
