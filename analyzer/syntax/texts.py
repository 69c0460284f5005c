"""Treat a string in the code as a docstring, whose every line has its place in the file."""

import re
from collections.abc import Sequence

from suite_static.analyzer.syntax.facts import Docstring
from suite_static.analyzer.syntax.nodes import Node, walk

COMPUTED = "{}"
"""Stands for each part of an f-string that is no literal."""
_WORD = re.compile(r"\w+")
_LINES_AHEAD = 4


def text_of(string: Node, lines: Sequence[str]) -> Docstring:
    """Break a `str` or `fstring` where the source does, as between adjacent literals."""
    parts = string.children if string.op == "fstring" else (string,)
    whole = "".join(part.text if part.op == "str" else COMPUTED for part in parts).expandtabs()
    rows, numbers = [], []
    line, column = string.line, 0
    for row in whole.split("\n"):
        start, row_line = 0, None
        for word in _WORD.finditer(row):
            line, column = _find(word[0], lines, line, column)
            if row_line is not None and line != row_line:
                cut = max(row.rfind(" ", start, word.start()), 0)
                if cut <= start:
                    continue
                rows.append(row[start:cut])
                numbers.append(row_line)
                start = cut + 1
            row_line = line
        rows.append(row[start:])
        numbers.append(row_line or line)
    is_closed_below = not rows[-1].strip() and lines[line : line + 1] and len(rows) > 1
    return Docstring("\n".join(rows), tuple(numbers), string.line, line + bool(is_closed_below))


def _find(word: str, lines: Sequence[str], line: int, column: int) -> tuple[int, int]:
    """Give the place after the word's next occurrence. An escape can hide it: then stay put."""
    for number, text in enumerate(lines[line - 1 : line + _LINES_AHEAD], line):
        at = text.find(word, column if number == line else 0)
        if at >= 0:
            return number, at + len(word)
    return line, column


def last_line(node: Node) -> int:
    """Give the last line on which a part of the node starts."""
    return max(part.line for part in walk(node))
