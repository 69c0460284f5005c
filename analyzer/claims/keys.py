"""The keys that a text lists for a mapping that is passed in."""

import re
from collections.abc import Iterator
from typing import Self

from suite_static.analyzer.claims import Claim
from suite_static.analyzer.claims.entries import described
from suite_static.analyzer.docstrings.parsed import ParsedText, Passage

_KEYS = re.compile(r"\b[Kk]eys\b")
# '- "street": The street.', "- street (str): The street."
_ITEM = re.compile(r"""(?:[-*+] )?[`*'"]{0,3}([a-z_][\w-]{0,80})[`*'"]{0,3} ?(?:[:(]|--? |$)""")
# "the keys ``width``, ``height`` and ``length``"
_MARKED = re.compile(r"""(?::|,| and| or|, and| are)? [`'"]{1,3}(\w[\w-]{0,80})[`'"]{1,3}""")


class KeysClaim(Claim, frozen=True, kw_only=True):
    """A parameter is a mapping with these keys."""

    name: str
    keys: dict[str, int]
    """Each with its line."""
    text: str
    """The whole docstring, which may name more of them."""

    @classmethod
    def read(cls, text: ParsedText) -> Iterator[Self]:
        for role, entry in described(text):
            said = entry.description
            if role == "parameter" and (match := _KEYS.search(said.text)):
                keys = dict(_in_sentence(said, match.end())) or dict(_in_list(said, match.end()))
                if keys:
                    line = min(keys.values())
                    yield cls(
                        line=line, reading="prose", name=entry.name, keys=keys, text=text.text
                    )

    def describe(self) -> str:
        return f"`{self.name}` has the keys {', '.join(self.keys)}"


def _in_sentence(passage: Passage, at: int) -> Iterator[tuple[str, int]]:
    while key := _MARKED.match(passage.text, at):
        yield key[1], passage.line_at(key.start(1))
        at = key.end()


def _in_list(passage: Passage, at: int) -> Iterator[tuple[str, int]]:
    for part, line in zip(passage.parts, passage.lines, strict=True):
        if line > passage.line_at(at - 1) and (item := _ITEM.match(part)):
            yield item[1], line
