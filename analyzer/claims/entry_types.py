"""The type that a text gives a parameter or an attribute."""

import re
from collections.abc import Iterator
from typing import Self

from suite_static.analyzer.claims import Claim
from suite_static.analyzer.claims.entries import Role, described, named, whole_text
from suite_static.analyzer.claims.result_phrases import described_type
from suite_static.analyzer.claims.sentences import first_sentence
from suite_static.analyzer.claims.words import has_word
from suite_static.analyzer.docstrings.parsed import NamedEntry, ParsedText, Passage
from suite_static.analyzer.docstrings.types import DocType, read_type

MAPPING = read_type("mapping")
JSON_TYPES = {
    "string": read_type("str"), "integer": read_type("int"), "number": read_type("float"),
    "boolean": read_type("bool"), "array": read_type("list"), "object": read_type("dict"),
}  # fmt: skip

# "An instance of :class:`Forum`.", "Can be a Query or a string."
_IN_WORDS = re.compile(
    r"(?:An?|The) instance of (?:an? )?(?P<one>(?::[a-z:]{1,20})?`[^`]{1,80}`)(?! or|,|'s)"
    r"|(?:(?:This|It) )?(?:[Cc]an|[Mm]ay|[Mm]ust) be (?:either )?"
    r"(?P<many>[^.:;]{1,120} or [^.:;]{1,60})(?:\.|$)"
)
# "Text is not supported."
_REFUSES = re.compile(r"\b(?:not (?:yet )?|no longer |un)(?:supported|implemented)|TypeError", re.I)


class TypeClaim(Claim, frozen=True, kw_only=True):
    """A parameter or an attribute is of this type."""

    role: Role
    name: str
    type: DocType
    entry: NamedEntry

    @classmethod
    def read(cls, text: ParsedText) -> Iterator[Self]:
        for role, entry in described(text):
            line, documented = entry.type.line, read_type(entry.type.text)
            if not entry.type:
                line, documented = entry.description.line, _in_words(entry.description)
            words = entry.type.text or documented.written
            # "A list of names" is plain English, and no promise of a `list`.
            if words and not entry.stars and not (entry.type and documented.is_english):
                yield cls(
                    line=line,
                    words=words,
                    reading="structured" if entry.type else "prose",
                    role=role,
                    name=entry.name,
                    type=documented,
                    entry=entry,
                )

    def describe(self) -> str:
        return f"{named(self.name)}type: {self.type.written or self.words}"

    @property
    def admits_refusal(self) -> bool:
        """The entry itself says that some of what it lists is refused."""
        return bool(_REFUSES.search(whole_text(self.entry)))

    def speaks_of(self, value: object) -> bool:
        return has_word(whole_text(self.entry).lower(), str(value).lower())


def _in_words(description: Passage) -> DocType:
    if match := _IN_WORDS.match(description.text):
        return read_type(match["one"] or match["many"])
    # "int: the row" opens the first of several parts. "Whether" and "number of" may be plural.
    said = described_type(first_sentence(description))
    is_label = description.text.lower().startswith(f"{said.written.lower()}:")
    is_factory = "generator for " in description.text[:20].lower()
    return (
        DocType()
        if is_label or is_factory or said.kinds & {"bool", "number", "set", "array"}
        else said
    )
