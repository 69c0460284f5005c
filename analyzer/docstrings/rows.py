"""A docstring's lines, with their indentation and their place in the file."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from suite_static.analyzer.docstrings.parsed import Passage
from suite_static.analyzer.syntax.facts import Docstring

_ENTRY = re.compile(r"(?:[-*] )?[a-z_]\w{0,80}(?: \([^()]{1,80}\))?(?: ?:| --) ")
NOTHING = Passage()
_ODD_SPACE = re.compile(r"[^\S\n ]")


class Row(Struct, gc=False):
    text: str
    """Stripped, and so empty for a blank line."""
    indent: int
    line: int

    def saying(self, text: str) -> "Row":
        return Row(text.strip(), self.indent, self.line)


def with_plain_spaces(text: str) -> str:
    return text if text.isascii() else _ODD_SPACE.sub(" ", text)


def split_rows(docstring: Docstring) -> list[Row]:
    rows = []
    whole = with_plain_spaces(docstring.text)
    for written, line in zip(whole.split("\n"), docstring.lines, strict=False):
        text = written.lstrip()
        rows.append(Row(text.rstrip(), len(written) - len(text), line))
    if len(rows) > 1:
        # The first line follows the quotes, so its indentation has to be inferred.
        indents = [row.indent for row in rows[1:] if row.text]
        rows[0].indent = min([*indents, rows[-1].indent] if rows[-1].indent else indents, default=0)
    return rows


def passage(rows: Iterable[Row], section: str = "") -> Passage:
    filled = [row for row in rows if row.text]
    if not filled:
        return NOTHING
    parts = tuple([row.text for row in filled])
    return Passage(" ".join(parts), parts, tuple([row.line for row in filled]), section)


def end_of_block(rows: Sequence[Row], start: int, indent: int) -> int:
    """Find the first row from `start` on that has text and is indented by at most `indent`."""
    while start < len(rows) and (not rows[start].text or rows[start].indent > indent):
        start += 1
    return start


def next_filled(rows: Sequence[Row], start: int) -> int:
    while start < len(rows) and not rows[start].text:
        start += 1
    return start


def indented_groups(rows: Sequence[Row]) -> Iterator[tuple[Row, Sequence[Row]]]:
    """Pair each outermost row with the rows that are indented under it."""
    at = next_filled(rows, 0)
    while at < len(rows):
        indent = rows[at].indent
        # Beside deeper descriptions, one stray space does not make an entry part of the last.
        slack = at + 1 < len(rows) and rows[at + 1].indent > indent + 2 and bool(rows[at + 1].text)
        end = end_of_block(rows, at + 1, indent + slack)
        yield rows[at], [row for row in rows[at + 1 : end] if row.text]
        at = end


def opens_entry(text: str) -> bool:
    """Tell whether a line starts as `name: ...`, `name (type): ...` or `name -- ...` does."""
    return bool(_ENTRY.match(text))
