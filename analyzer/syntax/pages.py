"""A Markdown or reStructuredText page as facts: no code, and all its text as the docstring."""

import codecs
import io

from suite_static.analyzer.syntax.facts import Docstring, ModuleFacts, UnreadableFile
from suite_static.analyzer.syntax.nodes import Node
from suite_static.analyzer.syntax.packing import pack

_LONGEST_PAGE = 2_000_000


def decode_page(data: bytes) -> str:
    """Decode leniently: a page names no encoding, and a stray byte in its prose harms nothing."""
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return io.TextIOWrapper(
        io.BytesIO(data), "utf-16" if is_wide else "utf-8-sig", "replace"
    ).read()


def page_facts(text: str) -> ModuleFacts:
    if "\0" in text:
        raise UnreadableFile("holds NUL bytes: it is binary data")
    if len(text) > _LONGEST_PAGE:
        raise UnreadableFile(f"is longer than {_LONGEST_PAGE:,} characters")
    count = text.count("\n") + 1
    docstring = Docstring(text, tuple(range(1, count + 1)), 1, count)
    return ModuleFacts(pack(Node("block", 0), 1), (), (), docstring)
