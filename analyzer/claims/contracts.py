"""The part of a method's docstring that binds its overrides."""

from collections.abc import Iterator
from typing import Self

from suite_static.analyzer.claims import Claim
from suite_static.analyzer.docstrings.parsed import ParsedText


class ContractClaim(Claim, frozen=True, kw_only=True):
    """The entries hold for every implementation. Sentences may describe only this body."""

    lines: frozenset[int]

    @classmethod
    def read(cls, text: ParsedText) -> Iterator[Self]:
        lines = frozenset(
            line
            for entries in (text.parameters, text.returns, text.yields)
            for entry in entries
            for line in (entry.line, *entry.type.lines, *entry.description.lines)
        )
        if lines:
            yield cls(line=min(lines), lines=lines)

    def describe(self) -> str:
        return "its entries bind any override that has no docstring"
