"""Read which exceptions a docstring promises, in a section or in a sentence."""

import re
from collections.abc import Iterator

from msgspec import Struct

from suite_static.analyzer.docstrings import Claims, Passage, plain

_NAME = r"(?P<name>(?:\w{1,40}\.){0,5}[A-Z]\w{0,60}(?:Error|Exception)|StopIteration)"
_NAMED = rf"(?:an? |the )?{_NAME}(?: (?:exception|error))?"
_CONDITION = r"(?:(?:If|When) (?P<before>[^.;:]{3,200}?),? (?:then )?|Otherwise,? )"
_WE = r"(?:(?:[Tt]his|[Tt]he) (?:function|method)|[Tt]his|[Ii]t|[Ww]e) (?:will |also )?"
_AFTER = r"(?:,? (?P<after>(?:if|when|unless|on|for|in case|otherwise)\b.*)|\.?$)"
_RAISES = r"(?:[Rr]aise|[Tt]hrow)s?"
_SENTENCES = (
    re.compile(rf"(?:{_WE}|Will )?{_RAISES} {_NAMED}{_AFTER}"),
    re.compile(rf"{_CONDITION}(?:{_WE}|(?<=, )|(?<=then )){_RAISES} {_NAMED}{_AFTER}"),
    re.compile(rf"{_CONDITION}?(?:An? )?{_NAMED} (?:is|will be) (?:raised|thrown){_AFTER}"),
    re.compile(
        r"(?:Return|Get|Check|Remove|Validate)s? "
        r"(?P<before>(?:(?! that | which )[^.;:]){3,200}?)"
        rf"(?:[,;] (?:or |and )?| or | and )(?:raises?|raising) {_NAMED}{_AFTER}"
    ),
)
_SENTENCE_END = re.compile(r"(?<=[^.]{2}\.) (?=[A-Z`:])")
_LONGEST = 3000


class Promised(Struct, frozen=True):
    name: str
    """Dotted as written."""
    line: int
    condition: str
    """When it is said to be raised, without markup."""
    in_prose: bool = False

    @property
    def short_name(self) -> str:
        return self.name.rpartition(".")[2]


def promised_exceptions(claims: Claims) -> list[Promised]:
    found = [
        Promised(each.name, each.line, plain(each.description.text[:_LONGEST]))
        for each in claims.raises
    ]
    listed = {each.short_name for each in found}
    for passage in (claims.summary, *claims.prose):
        if passage.section in ("", "note", "notes") and re.search("ais|hrow", passage.text):
            found += [each for each in _in_prose(passage) if each.short_name not in listed]
    return [each for each in found if not each.name.endswith("Warning")]


def _in_prose(passage: Passage) -> Iterator[Promised]:
    start = 0
    for written in _SENTENCE_END.split(passage.text[:_LONGEST]):
        sentence = plain(written)
        for match in filter(None, (pattern.match(sentence) for pattern in _SENTENCES)):
            parts = match.groupdict()
            condition = " ".join(filter(None, (parts.get("before"), parts["after"])))
            at = start + max(written.find(match["name"].rpartition(".")[2]), 0)
            yield Promised(match["name"], passage.line_at(at), condition, in_prose=True)
            break
        start += len(written) + 1
