"""Find the string values that a parameter is said to accept."""

import re
from collections.abc import Iterator

from msgspec import Struct

from suite_static.analyzer.docstrings.markup import NAMED
from suite_static.analyzer.docstrings.parsed import NamedEntry, ParsedText, Passage
from suite_static.analyzer.docstrings.prose.types import read_type

_QUOTED = r"""`{0,2}['"]([\w .+/-]{1,40})['"]`{0,2}"""
_CHOICE = re.compile(rf"{_QUOTED}|`{{1,2}}([\w.+-]{{1,40}})`{{1,2}}")
_NEXT = re.compile(r"(?: \([^()]{0,80}\))?(?:,? (?:or|and) |, ?| ?[|/] ?)")
_OFFER = (
    r"(?:(?:(?:can|may|must|should) be|is)(?: either| one of(?: the following)?)?|either"
    r"|one of(?: the following)?|choose from"
    r"|(?:(?:valid|possible|allowed|supported|accepted|available) \w{1,12}|options|choices)"
    r"(?: are| include)?):? [{\[(]?"
)
_OFFERS = re.compile(rf"(?:^|(?<=[.,;:] )|(?<=\()|(?<=it )|(?<=this )){_OFFER}", re.I)
_OPENING = re.compile(r"(?:[^.:`'\"]{1,120}: )?")
_PATTERN = re.compile(r"[^\w .+/-]|\.\.\.|[a-z_-][NXK]$")
_IN_PROSE = re.compile(rf"{NAMED},? (?:which )?{_OFFER}")
_BULLET = re.compile(rf"[-*] {_QUOTED}(?: ?:| --?| \(| for |,|$)|{_QUOTED} ?:(?: |$)")
_WITHDRAWN = re.compile(r"deprecated|removed|no longer|not ?(?:yet|supported|implemented)", re.I)
_LONGEST_DESCRIPTION = 4000


class StatedChoice(Struct, frozen=True, gc=False):
    value: str
    line: int
    quoted: bool = True
    """False for a word that is only set off as code, which may be a name instead."""

    def __str__(self) -> str:
        return f"offers {self.value!r}"


def stated_choices(claim: NamedEntry) -> list[StatedChoice]:
    """List the values offered in the entry's type, in a sentence or as bullets."""
    described = claim.description
    found = list(_in_type(claim.type))
    # What is quoted for a dict are its keys.
    if _has_quotes(described.text) and read_type(claim.type.text).kinds != {"dict"}:
        # Under a list of choices, sentences explain them, and what they quote is something else.
        found = [*found, *_in_bullets(described)] or _in_sentence(described)
    if found and _WITHDRAWN.search(described.text):
        return []
    return [choice for choice in found if not is_pattern(choice.value)]


def is_pattern(choice: str) -> bool:
    """Tell whether a choice may stand for many values, as "top<n>" does."""
    return bool(_PATTERN.search(choice))


def _in_sentence(passage: Passage) -> list[StatedChoice]:
    """Read the first list that opens the description or is offered in so many words."""
    offers = _OFFERS.finditer(passage.text, 0, _LONGEST_DESCRIPTION)
    starts = [offer.end() for offer in (_OPENING.match(passage.text), *offers) if offer]
    return next(filter(None, (_listed(passage, at) for at in starts)), [])


def choices_in_prose(parsed: ParsedText) -> dict[str, list[StatedChoice]]:
    """Find sentences outside the entries that name something and offer values for it, by name."""
    found: dict[str, list[StatedChoice]] = {}
    for passage in (parsed.summary, *parsed.prose):
        if (
            not passage.section
            and _has_quotes(passage.text)
            and not _WITHDRAWN.search(passage.text)
        ):
            for offer in _IN_PROSE.finditer(passage.text, 0, _LONGEST_DESCRIPTION):
                found.setdefault(offer[1], []).extend(_listed(passage, offer.end()))
    return found


def _has_quotes(text: str) -> bool:
    return text.count("'") > 3 or text.count('"') > 3 or text.count("`") > 3


def _in_type(written: Passage) -> Iterator[StatedChoice]:
    if "'" in written.text or '"' in written.text:
        for choice in read_type(written.text).choices:
            if choice[0] in "'\"" and "\\" not in choice:
                yield StatedChoice(choice[1:-1], written.line_at(written.text.find(choice)))


def _listed(passage: Passage, at: int) -> list[StatedChoice]:
    listed = []
    while choice := _CHOICE.match(passage.text, at, _LONGEST_DESCRIPTION):
        line = passage.line_at(choice.start())
        listed.append(StatedChoice(choice[1] or choice[2], line, bool(choice[1])))
        if not (separator := _NEXT.match(passage.text, choice.end())):
            break
        at = separator.end()
    return listed if len(listed) > 1 else []


def _in_bullets(passage: Passage) -> list[StatedChoice]:
    bullets = [
        StatedChoice(match[1] or match[2], line)
        for part, line in zip(passage.parts, passage.lines, strict=True)
        if (match := _BULLET.match(part))
    ]
    return bullets if len(bullets) > 1 else []
