"""Divide Python into tokens with no parser, so that it is safe in any process and on any text.

Python's own tokenizer stops at the first fault, and before 3.12 it does not look into f-strings.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

_TOKEN = re.compile(
    r"""\#(?P<comment>[^\r\n]*)|(?P<prefix>(?i:[rbfut]{0,2}))(?P<quote>'{3}|"{3}|['"])"""
    r"|(?P<word>\w+)|\\\r?\n|(?P<sign>[=!<>]=|\S|\n)"
)
_FORMAT_SPEC = re.compile(r"[^{}\n]*")


class Token(NamedTuple):
    """A string is the text between its quotes or fields. A field opens with the sign `f{`."""

    kind: Literal["string", "comment", "word", "sign"]
    text: str
    start: int


class _Literal(NamedTuple):
    quote: str
    is_raw: bool
    has_fields: bool


def tokens_of(source: str) -> Iterator[Token]:
    """Yield the tokens. A string that is never closed ends with its line, or with the source."""
    # What the place is inside of: a literal, a bracket, a field ("f{") or its format (":").
    inside: list[_Literal | str] = [""]
    at = 0
    while at < len(source):
        top = inside[-1]
        if isinstance(top, _Literal) or top == ":":
            end = _end_of_text(source, at, top)
            if isinstance(top, _Literal):
                yield Token("string", source[at:end], at)
            if source.startswith("{", end):
                inside.append("f{")
                yield Token("sign", "f{", end)
                at = end + 1
            else:
                inside.pop()
                closing = top.quote if isinstance(top, _Literal) else ""
                at = end + len(closing) * source.startswith(closing, end)
            continue
        if not (found := _TOKEN.search(source, at)):
            return
        at, sign = found.end(), found["sign"]
        if found["quote"]:
            prefix = set(found["prefix"].lower())
            inside.append(_Literal(found["quote"], "r" in prefix, not prefix.isdisjoint("ft")))
        elif found["word"]:
            yield Token("word", found["word"], found.start())
        elif found["comment"] is not None:
            yield Token("comment", found["comment"], found.start("comment"))
        elif sign:
            if sign in "([{" or (sign == ":" and top == "f{"):
                inside.append(sign)
            elif sign in ")]}" and top:
                inside.pop()
            yield Token("sign", sign, found.start())


def _end_of_text(source: str, start: int, inside: _Literal | str) -> int:
    pattern = _text_of(inside) if isinstance(inside, _Literal) else _FORMAT_SPEC
    found = pattern.match(source, start)
    return found.end() if found else start


@cache
def _text_of(literal: _Literal) -> re.Pattern[str]:
    mark, is_long = literal.quote[0], len(literal.quote) == 3
    stops = mark + "{" * literal.has_fields + "\n" * (not is_long)
    pieces = [rf"[^\\{stops}]+", r"\\\r\n", *[f"{mark}(?!{mark * 2})"] * is_long]
    if literal.has_fields:
        pieces += [r"\\N\{[^}\n]*\}"] * (not literal.is_raw) + [r"\{\{", r"\\[^{]?"]
    return re.compile(rf"(?:{'|'.join(pieces)}|\\.?)*+", re.DOTALL)
