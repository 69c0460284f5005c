"""The sentences with which a docstring says what a function, an argument or a result is."""

import re
from collections.abc import Iterator
from typing import Self

from msgspec import Struct

from suite_static.analyzer.claims import Claim
from suite_static.analyzer.claims.sentences import first_sentence
from suite_static.analyzer.docstrings.parsed import NamedEntry, ParsedText, ResultEntry

# "Create a Reader instance", "Constructor for Reader"
_CONSTRUCTS = re.compile(
    r"(?:(?:creat|initiali[sz]|instantiat)es?|(?:construct|init|build)s?|"
    r"(?:constructor|initiali[sz]er) (?:for|of))"
    r"(?: (?:an?|the|new|(?:instance|object) of))* (?:\w+\.)*(\w+)(?: (?:instance|object|class))?",
    re.IGNORECASE,
)


class Description(Struct, frozen=True):
    """The first sentence of an entry."""

    name: str
    line: int
    sentence: str
    sentence_line: int
    is_shared: bool = False
    """The entry names other parameters too."""


def _described(entry: NamedEntry | ResultEntry, is_shared: bool = False) -> Description:
    text = entry.description
    return Description(entry.name, entry.line, first_sentence(text), text.line, is_shared)


class WordingClaim(Claim, frozen=True, kw_only=True):
    """These sentences are about this very function. `line` is the summary's, if there is one."""

    summary: str
    constructs: str
    """The class that the summary says is being set up."""
    parameters: tuple[Description, ...]
    results: tuple[Description, ...]
    docstring: str

    @classmethod
    def read(cls, text: ParsedText) -> Iterator[Self]:
        parameters = tuple(_described(entry, entry.shared) for entry in text.parameters)
        results = tuple(map(_described, text.returns))
        summary = first_sentence(text.summary)
        match = _CONSTRUCTS.fullmatch(summary)
        if line := text.summary.line or next((d.line for d in (*parameters, *results)), 0):
            yield cls(
                line=line,
                summary=summary,
                constructs=match[1] if match and match[1][0].isupper() else "",
                parameters=parameters,
                results=results,
                docstring=text.text,
            )

    def describe(self) -> str:
        return f"summary: {self.summary or '(none)'}"
