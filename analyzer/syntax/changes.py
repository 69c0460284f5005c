"""Changes to whole lines, and a file's bytes once they are made."""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct

from suite_static.analyzer.syntax.extraction.decoding import decode_source, source_encoding
from suite_static.analyzer.syntax.facts import UnreadableFile
from suite_static.analyzer.syntax.formats import is_page
from suite_static.analyzer.syntax.pages import decode_page


class LineChange(Struct, array_like=True, frozen=True):
    """From `line` on, the lines `old` become `new`. Neither has line ends."""

    line: int
    old: list[str]
    new: list[str]

    @property
    def lines(self) -> range:
        return range(self.line, self.line + len(self.old))


def changed(lines: Sequence[str], changes: Iterable[LineChange], first_line: int = 1) -> list[str]:
    """Make changes that do not overlap."""
    result = list(lines)
    for change in sorted(changes, key=lambda change: -change.line):
        start = change.line - first_line
        result[start : start + len(change.old)] = change.new
    return result


def splice(path: str, data: bytes, changes: Sequence[LineChange]) -> bytes | None:
    """Change a module or a page and keep every other byte. None if its encoding forbids it."""
    decode = decode_page if is_page(path) else decode_source
    lines = data.splitlines(keepends=True)
    try:
        text = decode(data)
        # A page names no encoding. If it is not in UTF-8, only ASCII is sure to suit it.
        encoding = source_encoding(data) if not is_page(path) else _page_encoding(text)
        for change in sorted(changes, key=lambda change: -change.line):
            place = slice(change.line - 1, change.lines.stop - 1)
            codec = encoding.removesuffix("-sig")
            lines[place] = _respelled(lines[place], change, codec)
        spliced = b"".join(lines)
        is_right = decode(spliced).split("\n") == changed(text.split("\n"), changes)
    except (UnicodeError, UnreadableFile):
        return None
    return spliced if is_right else None


def _page_encoding(text: str) -> str:
    return "ascii" if "\ufffd" in text else "utf-8"


def _respelled(written: list[bytes], change: LineChange, codec: str) -> list[bytes]:
    """Encode the new lines, with the byte order mark and the line ends of the old ones."""
    if not (written and change.new):
        return []
    mark = written[0][:3] if written[0].startswith(b"\xef\xbb\xbf") and change.line == 1 else b""
    first, last = (re.sub(rb"[^\r\n]", b"", line) for line in (written[0], written[-1]))
    return [mark + (first or b"\n").join(line.encode(codec) for line in change.new) + last]
