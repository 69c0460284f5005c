"""The attributes and methods that a text lists."""

import re
from collections.abc import Iterator
from typing import Self

from suite_static.analyzer.claims import Claim
from suite_static.analyzer.claims.parameters import is_label
from suite_static.analyzer.docstrings.parsed import ParsedText

# "Removed in 2.0.", "For subclasses to set."
_MAY_BE_ABSENT = re.compile(r"\b(?:deprecated|removed|no longer|subclass(?:es)?)\b", re.I)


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
                    absent = bool(_MAY_BE_ABSENT.search(entry.description.text))
                    yield cls(
                        line=entry.line, name=entry.name, is_method=is_method, may_be_absent=absent
                    )

    def describe(self) -> str:
        return f"{'method' if self.is_method else 'attribute'} `{self.name}`"
