"""The make targets that a text runs."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Self

from suite_static.analyzer.claims import Claim
from suite_static.analyzer.claims.usage.context import Context
from suite_static.analyzer.claims.usage.shell import commands_in
from suite_static.analyzer.docstrings.parsed import ParsedText

_TARGET = re.compile(r"[a-z][\w.-]*")


class TargetClaim(Claim, frozen=True, kw_only=True):
    context: Context
    has_moved: bool
    """It is run in some other folder."""

    @classmethod
    def read(cls, text: ParsedText) -> Iterator[Self]:
        for command in (
            command for command in commands_in(text) if command.words[0].text == "make"
        ):
            texts = [word.text for word in command.words]
            has_moved = command.has_moved or any(t.startswith(("-C", "-f", "--")) for t in texts)
            for before, word in pairwise(command.words):
                if _TARGET.fullmatch(word.text) and not before.text.startswith("-"):
                    yield cls(
                        line=word.line,
                        words=word.text,
                        reading=command.reading,
                        context=command.context,
                        has_moved=has_moved,
                    )

    def describe(self) -> str:
        return f"runs `make {self.words}`"
