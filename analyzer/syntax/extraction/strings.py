"""The values of string literals, and the file line of each line of a docstring."""

import ast
import re
import warnings

from suite_static.analyzer.syntax.facts import Docstring

_LINE_PIECE = re.compile(r"[^\n]*\n|[^\n]+")


def split_literal(literal: str) -> tuple[str, str, str]:
    """Split a string literal into its lower-case prefix, its quote and its content."""
    start = literal.index(literal[-1])
    width = 3 if literal.startswith(literal[-1] * 3, start) else 1
    return literal[:start].lower(), literal[-1] * width, literal[start + width : -width]


def string_value(literal: str) -> str:
    """Evaluate a literal's escapes. Bytes come back as Latin-1."""
    return _unescaped(*split_literal(literal))


def _unescaped(prefix: str, quote: str, content: str) -> str:
    if "r" in prefix or "\\" not in content:
        return content
    try:
        with warnings.catch_warnings(action="ignore"):
            value = ast.literal_eval(f"{prefix}{quote}{content}.{quote}")[:-1]
    except (SyntaxError, ValueError):
        return content
    if isinstance(value, bytes):
        return value.decode("latin-1")
    # A lone surrogate could not be stored or printed.
    return str(value.encode("utf-8", "backslashreplace").decode())


def make_docstring(literals: list[tuple[str, int]]) -> Docstring:
    """Join adjacent literals, each given with its first line, into a docstring."""
    (first, start), (last, last_start) = literals[0], literals[-1]
    end = last_start + last.count("\n")
    prefix, _, content = split_literal(first)
    if len(literals) == 1 and ("r" in prefix or "\\" not in content):
        return Docstring(content.expandtabs(), tuple(range(start, end + 1)), start, end)
    rows, lines = [""], [start]
    for literal, first_line in literals:
        prefix, quote, content = split_literal(literal)
        for line, piece in enumerate(_LINE_PIECE.findall(content), first_line):
            head, *rest = _unescaped(prefix, quote, piece).split("\n")
            if not rows[-1].strip():
                lines[-1] = line
            rows[-1] += head
            rows += rest
            lines += [line] * len(rest)
    return Docstring("\n".join(rows).expandtabs(), tuple(lines), start, end)
