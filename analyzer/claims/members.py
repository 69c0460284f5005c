"""The attributes and methods that a text lists."""

from collections.abc import Iterator
from typing import Self

from suite_static.analyzer.claims import Claim
from suite_static.analyzer.claims.history import is_withdrawn
from suite_static.analyzer.claims.parameters import is_label
from suite_static.analyzer.docstrings.parsed import ParsedText


class MemberClaim(Claim, frozen=True, kw_only=True):
    """The class or module has a member of this name."""

    name: str
    is_method: bool
    may_be_absent: bool
    """The entry says that it is gone, or is for subclasses to set."""

    @classmethod
    def read(cls, text: ParsedText) -> Iterator[Self]:
        for entries, is_method in ((text.attributes, False), (text.methods, True)):
            for entry in entries:
                if entry.name and not entry.stars and not is_label(entry):
                    said = entry.description.text
                    absent = is_withdrawn(said) or "subclass" in said.lower()
                    yield cls(
                        line=entry.line, name=entry.name, is_method=is_method, may_be_absent=absent
                    )

    def describe(self) -> str:
        return f"{'method' if self.is_method else 'attribute'} `{self.name}`"
