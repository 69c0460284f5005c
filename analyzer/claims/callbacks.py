"""How many arguments a text says that a callback is given."""

import re
from collections.abc import Iterator
from typing import Self

from suite_static.analyzer.claims import Claim
from suite_static.analyzer.claims.entries import described
from suite_static.analyzer.docstrings.markup import closing_bracket, plain
from suite_static.analyzer.docstrings.parsed import NamedEntry, ParsedText
from suite_static.analyzer.docstrings.types import split_outside_brackets

_NUMBERS = {"no": 0, "zero": 0, "a single": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
# "Callable[[str, int], bool]"
_IN_TYPE = re.compile(r"(?:typing\.|Optional\[)?Callable\[ ?(?=\[)")
# "A function that takes two arguments", "Called with no parameters"
_COUNTED = re.compile(
    r"\b(?:tak(?:es?|ing)|accept(?:s|ing)?|receiv(?:es?|ing)|called with|function of) "
    rf"(?:exactly )?(?P<count>{'|'.join(_NUMBERS)}|\d) "
    r"(?:positional )?(?:arg(?:ument)?|parameter)s?\b",
    re.IGNORECASE,
)
# Most entries have neither word, and need no closer look.
_COUNTS = re.compile(r" (?:arg|parameter)")
# "Has the signature ``f(row, place)``", "Called as ``f(row, place)``"
_SHOWN = re.compile(r"\b(?:signature(?: is)?|[Cc]alled as|of the form):? `{0,2}[\w.]{0,80}(?=\()")
# What makes the number open: "(row, *rest)", "(row[, place])", "(row, place=0)"
_OPEN = re.compile(r"\*|\.\.\.|\[ ?,|=")


class CallbackClaim(Claim, frozen=True, kw_only=True):
    """A parameter is called with this many arguments."""

    name: str
    count: int

    @classmethod
    def read(cls, text: ParsedText) -> Iterator[Self]:
        for role, entry in described(text):
            if role == "parameter":
                yield from cls._in(entry)

    @classmethod
    def _in(cls, entry: NamedEntry) -> Iterator[Self]:
        name, written, said = entry.name, plain(entry.type.text), entry.description
        match = _IN_TYPE.match(written)
        if match and (count := _count(written[match.end() :])) is not None:
            yield cls(line=entry.type.line, words=entry.type.text, name=name, count=count)
        for match in _COUNTED.finditer(said.text) if _COUNTS.search(said.text.lower()) else ():
            count = int(_NUMBERS.get(match["count"].lower(), match["count"]))
            line = said.line_at(match.start("count"))
            yield cls(line=line, words=match["count"], reading="prose", name=name, count=count)
        for match in _SHOWN.finditer(said.text) if "(" in said.text else ():
            if (count := _count(said.text[match.end() :])) is not None:
                yield cls(line=said.line_at(match.end()), reading="prose", name=name, count=count)

    def describe(self) -> str:
        return f"`{self.name}` is called with {arguments(self.count)}"


def arguments(count: int) -> str:
    return f"{count} argument" + "s" * (count != 1)


def _count(text: str) -> int | None:
    """Count the items between the brackets with which a text opens."""
    end = closing_bracket(text)
    if end < 0 or _OPEN.search(inside := text[1:end]):
        return None
    return 0 if inside == "None" else len(split_outside_brackets(inside, commas_only=True))
