"""The strings that a parameter or an option is said to accept."""

import re
from collections.abc import Iterator
from typing import Self

from suite_static.analyzer.claims import Claim, Reading
from suite_static.analyzer.claims.entries import described
from suite_static.analyzer.docstrings.markup import NAMED
from suite_static.analyzer.docstrings.parsed import NamedEntry, ParsedText, Passage
from suite_static.analyzer.docstrings.types import read_type

_QUOTED = r"""`{0,2}['"]([\w .+/-]{1,40})['"]`{0,2}"""
# 'mean', or `mean`
_CHOICE = re.compile(rf"{_QUOTED}|`{{1,2}}([\w.+-]{{1,40}})`{{1,2}}")
# What stands between two choices: " (the default) or "
_NEXT = re.compile(r"(?: \([^()]{0,80}\))?(?:,? (?:or|and) |, ?| ?[|/] ?)")
_OFFER = (
    r"(?:(?:(?:can|may|must|should) be|is)(?: either| one of(?: the following)?)?|either"
    r"|one of(?: the following)?|choose from"
    r"|(?:(?:valid|possible|allowed|supported|accepted|available) \w{1,12}|options|choices)"
    r"(?: are| include)?):? [{\[(]?"
)
# "One of", "Can be either", "Valid values are"
_OFFERS = re.compile(rf"(?:^|(?<=[.,;:] )|(?<=\()|(?<=it )|(?<=this )){_OFFER}", re.I)
# "How to round: "
_OPENING = re.compile(r"(?:[^.:`'\"]{1,120}: )?")
# "top<n>" and "level_N" stand for many values.
_PATTERN = re.compile(r"[^\w .+/-]|\.\.\.|[a-z_-][NXK]$")
# "`side` can be 'start' or 'end'."
_IN_PROSE = re.compile(rf"{NAMED},? (?:which )?{_OFFER}")
# "- 'mean': the average"
_BULLET = re.compile(rf"[-*] {_QUOTED}(?: ?:| --?| \(| for |,|$)|{_QUOTED} ?:(?: |$)")
# "'fast' is no longer supported."
_WITHDRAWN = re.compile(r"deprecated|removed|no longer|not ?(?:yet|supported|implemented)", re.I)
_ITEM = r"""[`'"]{0,2}[\w.+-]*\w[`'"]{0,2}"""
# "Format: json, yaml or toml.", "(json|yaml)"
_WORD_LIST = re.compile(
    rf"(?:^|(?<=[(\[{{<])|(?<=[:.;] )|(?<=\bof )|(?<=\bare )|(?<=\bbe )|(?<=ither )|(?<=\bfrom ))"
    rf"{_ITEM}(?:(?: \(default\))?(?:,? or |,? and |, ?| ?\| ?){_ITEM})++(?=$|[.;)\]}}>]| [(\[])"
)
_WORD = re.compile(r"\(default\)|\b(?:or|and|etc)\b|([\w.+-]*\w)")
_LONGEST_DESCRIPTION = 4000

_Offer = tuple[str, int, bool]
"""A value, its line, and whether it has quotation marks."""


class ChoiceClaim(Claim, frozen=True, kw_only=True):
    """One of the strings, in `words`, that a parameter or an option is said to accept.

    A word without quotation marks may be a name instead, so it is read as prose.
    """

    name: str

    @classmethod
    def read(cls, text: ParsedText) -> Iterator[Self]:
        for role, entry in described(text):
            for value, line, is_quoted in _in_entry(entry) if role == "parameter" else ():
                reading: Reading = "structured" if is_quoted else "prose"
                yield cls(line=line, words=value, reading=reading, name=entry.name)
        listed = {entry.name for entry in text.parameters}
        for name, (value, line, _) in _in_prose(text):
            if name not in listed:
                yield cls(line=line, words=value, reading="prose", name=name)

    def describe(self) -> str:
        return f"`{self.name}` may be {self.words!r}"


class WordListClaim(Claim, frozen=True, kw_only=True):
    """A list of words in an option's help. Only the real choices show whether it offers them."""

    choices: tuple[ChoiceClaim, ...]

    @classmethod
    def read(cls, text: ParsedText) -> Iterator[Self]:
        for passage in (entry.description for entry in text.attributes if not entry.name):
            for found in _WORD_LIST.finditer(passage.text, 0, _LONGEST_DESCRIPTION):
                choices = tuple(
                    ChoiceClaim(line=passage.line_at(word.start()), words=word[1], name="")
                    for word in _WORD.finditer(passage.text, found.start(), found.end())
                    if word[1]
                )
                yield cls(line=passage.line_at(found.start()), choices=choices)

    def describe(self) -> str:
        return f"lists {', '.join(choice.words for choice in self.choices)}"


def _in_entry(entry: NamedEntry) -> list[_Offer]:
    """List the values offered in the entry's type, in a sentence or as bullets."""
    said = entry.description
    found = list(_in_type(entry.type))
    # What is quoted for a dict are its keys.
    if _has_quotes(said.text) and read_type(entry.type.text).kinds != {"dict"}:
        # Under a list of choices, sentences explain them, and what they quote is something else.
        found = [*found, *_in_bullets(said)] or _in_sentence(said)
    if found and _WITHDRAWN.search(said.text):
        return []
    return [offer for offer in found if not _PATTERN.search(offer[0])]


def _in_sentence(passage: Passage) -> list[_Offer]:
    """Read the first list that opens the description or is offered in so many words."""
    offers = _OFFERS.finditer(passage.text, 0, _LONGEST_DESCRIPTION)
    starts = [offer.end() for offer in (_OPENING.match(passage.text), *offers) if offer]
    return next(filter(None, (_listed(passage, at) for at in starts)), [])


def _in_prose(text: ParsedText) -> Iterator[tuple[str, _Offer]]:
    for passage in (text.summary, *text.prose):
        said = passage.text
        if not passage.section and _has_quotes(said) and not _WITHDRAWN.search(said):
            for offer in _IN_PROSE.finditer(said, 0, _LONGEST_DESCRIPTION):
                yield from ((offer[1], found) for found in _listed(passage, offer.end()))


def _has_quotes(text: str) -> bool:
    return text.count("'") > 3 or text.count('"') > 3 or text.count("`") > 3


def _in_type(written: Passage) -> Iterator[_Offer]:
    if "'" in written.text or '"' in written.text:
        for choice in read_type(written.text).choices:
            if choice[0] in "'\"" and "\\" not in choice:
                yield choice[1:-1], written.line_at(written.text.find(choice)), True


def _listed(passage: Passage, at: int) -> list[_Offer]:
    listed = []
    while choice := _CHOICE.match(passage.text, at, _LONGEST_DESCRIPTION):
        line = passage.line_at(choice.start())
        listed.append((choice[1] or choice[2], line, bool(choice[1])))
        if not (separator := _NEXT.match(passage.text, choice.end())):
            break
        at = separator.end()
    return listed if len(listed) > 1 else []


def _in_bullets(passage: Passage) -> list[_Offer]:
    bullets = [
        (match[1] or match[2], line, True)
        for part, line in zip(passage.parts, passage.lines, strict=True)
        if (match := _BULLET.match(part))
    ]
    return bullets if len(bullets) > 1 else []
