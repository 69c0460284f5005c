"""What a change of words must leave as it is: tables, titles, link labels and placeholders."""

import re
from collections.abc import Iterator, Sequence

from suite_static.analyzer.syntax.changes import LineChange

# +-----+-----+
_GRID_BORDER = re.compile(r"\s*\+(?:[-=:]+\+)+\s*")
# =====  =====
_SIMPLE_BORDER = re.compile(r"\s*=+(?: +=+)+\s*")
# The quotes of a docstring or the fence of a block, which no table crosses.
_TEXT_EDGE = re.compile(r"\"{3}|'{3}|`{3}")
_UNDERLINE = re.compile(r"""\s*([-=~^"'`#*+:._])\1{3,}\s*""")
# [the tutorial]: https://example.org
_LINK_DEFINITION = re.compile(r"(?m)^[ \t>]*\[([^\[\]\n]+)\]:")
_LABEL = re.compile(r"\[([^\[\]]+)\]")
_TALLEST_TABLE = 500
# For `%`, `str.format` and `string.Template`: a placeholder, and all that is special to it.
_FORMATS = (
    (re.compile(r"%(?:\(\w+\)|[%sdr])"), re.compile(r"%(?:\(\w*\))?.?")),
    (re.compile(r"\{[\w.]*(?:[!:][^{}\s]*)?\}|\{\{"), re.compile(r"\{[^{}]*\}|[{}]")),
    (re.compile(r"\$\{\w+\}"), re.compile(r"\$\{?\w*")),
)


class UnsafeRepair(Exception):
    """Why a repair is not offered."""


def fitted(lines: Sequence[str], change: LineChange) -> LineChange:
    """Pad a change to the table that it is in, if any.

    Raises:
        UnsafeRepair: The table, a title or a link would not survive it.
    """
    old, new = ("\n".join(part) for part in (change.old, change.new))
    if _defined_labels(old, lines) != _defined_labels(new, lines):
        raise UnsafeRepair("it would change a link's label")
    below = "".join(lines[change.lines.stop - 1 : change.lines.stop]).rstrip()
    is_title = _UNDERLINE.fullmatch(below) and len(below) >= len(change.old[-1].rstrip())
    if is_title and change.new and len(new.rstrip()) > len(below):
        raise UnsafeRepair("the title would outgrow its underline")
    edges = [edge for line in change.lines for edge in _column_edges(lines, line)]
    is_row = bool(edges) or old.lstrip().startswith("|")
    if is_row and (len(change.old) != len(change.new) or old.count("|") != new.count("|")):
        raise UnsafeRepair("it would change a table's shape")
    if not edges:
        return change
    rows = zip(change.old, change.new, strict=True)
    return LineChange(change.line, change.old, [_padded(was, now, edges) for was, now in rows])


def _defined_labels(text: str, lines: Sequence[str]) -> list[str]:
    used = [label.casefold() for label in _LABEL.findall(text)]
    defined = _LINK_DEFINITION.findall("\n".join(lines).casefold()) if used else ()
    return [label for label in used if label in defined]


def _column_edges(lines: Sequence[str], line: int) -> Iterator[int]:
    """Yield the offsets at which the cells of a reStructuredText table's row must end."""
    row, above = lines[line - 1], lines[max(line - _TALLEST_TABLE, 0) : line - 1][::-1]
    if row.lstrip().startswith(("|", "+")):
        border = next((text for text in above if not text.lstrip().startswith("|")), "")
        if border.lstrip().startswith("+") and any(map(_GRID_BORDER.fullmatch, above)):
            yield from (bar.start() for bar in re.finditer(r"\||(?<= )\+(?=-)", row))
            return
    for place, border in enumerate(above):
        if _TEXT_EDGE.search(border):
            return
        if _SIMPLE_BORDER.fullmatch(border):
            # A blank line follows the last border only. The last column may be of any width.
            if (above[place - 1] if place else row).strip():
                yield from [column.end() for column in re.finditer("=+", border)][:-1]
            return


def _padded(old: str, new: str, edges: Sequence[int]) -> str:
    """Give or take spaces in the cell that changed, so that the cells after it stay in place."""
    start = next((at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), len(old))
    edge = min((edge for edge in edges if edge >= start), default=None)
    if edge is None or old == new:
        return new
    rest = old[edge:]
    cell = new.removesuffix(rest).rstrip()
    # How wide other characters are depends on the reader.
    is_known = [c for c in old if not c.isascii()] == [c for c in new if not c.isascii()]
    if len(cell) > edge or not new.endswith(rest) or not is_known:
        raise UnsafeRepair("it does not fit its table's column")
    return cell.ljust(edge) + rest if rest else cell


def check_placeholders(before: str, after: str, may_be_formatted: bool) -> None:
    """Refuse a new text that formatting would treat otherwise, as `%` would `%Y-%m`.

    A text is taken to be formatted if the caller says so, or if it shows a placeholder.

    Raises:
        UnsafeRepair: Formatting the new text could fail.
    """
    for placeholder, special in _FORMATS:
        is_formatted = may_be_formatted or placeholder.search(before)
        if is_formatted and special.findall(before) != special.findall(after):
            raise UnsafeRepair("the text may be formatted, and it would change the placeholders")
