"""The code that stands inside a text's sentences, headings and tables."""

import re
from collections.abc import Iterator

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


def code_spans(parsed: ParsedText) -> Iterator[CodeSpan]:
    """Find what a docstring or a page puts in backticks."""
    for passage in (parsed.summary, *parsed.details()) if "`" in parsed.text else ():
        for span in _SPAN.finditer(passage.text) if "`" in passage.text else ():
            if not span["link"]:
                role = span["role"] or span["myst"] or ""
                yield CodeSpan(span["code"].strip(), role, passage, span.start("code"))
