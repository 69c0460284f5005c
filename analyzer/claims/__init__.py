"""What a text claims, as data. Each module has a kind of claim, and the reader that finds it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, Self

from msgspec import Struct

if TYPE_CHECKING:
    from suite_static.analyzer.docstrings.parsed import ParsedText

Reading = Literal["structured", "prose"]
"""`structured` is a field, markup, code or a set phrase that has one meaning, such as "Defaults
to 2". `prose` is a sentence that we interpret, so a contradiction of it is only a suspicion."""


class Claim(Struct, frozen=True, kw_only=True):
    """One statement of a text that can be held against the code."""

    line: int
    words: str = ""
    """The words on `line` that make the claim."""
    reading: Reading = "structured"

    @classmethod
    def read(cls, text: ParsedText) -> Iterable[Self]:
        """Find the claims of this kind in a text."""
        raise NotImplementedError

    def describe(self) -> str:
        """Put the claim in words, for `explain`."""
        raise NotImplementedError
