"""Read which exceptions a docstring promises, and on what condition."""

import re
from collections.abc import Iterator

from msgspec import Struct

from suite_static.analyzer.claims.sentences import Sentence, own_sentences, sentences
from suite_static.analyzer.claims.words import has_word
from suite_static.analyzer.docstrings.markup import plain
from suite_static.analyzer.docstrings.parsed import ParsedText
from suite_static.analyzer.docstrings.prose.conditions import LONGEST

_NAME = r"(?P<name>(?:\w{1,40}\.){0,5}[A-Z]\w{0,60}(?:Error|Exception)|StopIteration)"
_NAMED = rf"(?:an? |the )?{_NAME}(?: (?:exception|error))?"
_CONDITION = r"(?:(?:If|When) (?P<before>[^;:]{3,200}?),? (?:then )?|Otherwise,? )"
_WE = r"(?:(?:[Tt]his|[Tt]he) (?:function|method)|[Tt]his|[Ii]t|[Ww]e) (?:will |also )?"
_AFTER = r"(?:,? (?P<after>(?:if|when|unless|on|for|in case|otherwise)\b.*)|$)"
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


class ExceptionClaim(Struct, frozen=True):
    name: str
    """Dotted as written."""
    line: int
    condition: str
    """When it is said to be raised, without markup."""
    is_in_entry: bool = False
    """It stands in a parameter's entry, and may tell what that option brings about later."""

    @property
    def short_name(self) -> str:
        return self.name.rpartition(".")[2]

    def __str__(self) -> str:
        return f"raises {self.name}" + (f": {self.condition}" if self.condition else "")


def exception_claims(parsed: ParsedText) -> list[ExceptionClaim]:
    """List the entries of the Raises section, and the sentences that promise other classes."""
    found = [
        ExceptionClaim(entry.name, entry.line, plain(entry.description.text[:LONGEST]))
        for entry in parsed.raises
    ]
    listed = {claim.short_name for claim in found}
    if "ais" in parsed.text or "hrow" in parsed.text:
        in_entries = (s for entry in parsed.parameters for s in sentences(entry.description))
        said = [claim for s in own_sentences(parsed) for claim in _promised(s, False)]
        said += [claim for s in in_entries for claim in _promised(s, True)]
        found += [claim for claim in said if claim.short_name not in listed]
    return [claim for claim in found if not claim.name.endswith("Warning")]


def _promised(sentence: Sentence, is_in_entry: bool) -> Iterator[ExceptionClaim]:
    if "ais" in sentence.text or "hrow" in sentence.text:
        for match in filter(None, (pattern.match(sentence.text) for pattern in _SENTENCES)):
            condition = " ".join(filter(None, (match.groupdict().get("before"), match["after"])))
            line = sentence.line_of(match["name"].rpartition(".")[2])
            yield ExceptionClaim(match["name"], line, condition, is_in_entry)
            return


def is_mentioned(parsed: ParsedText, name: str) -> bool:
    """Tell whether the text names something outside its examples."""
    return any(has_word(passage.text, name) for passage in (parsed.summary, *parsed.details()))


def is_given_as_result(parsed: ParsedText, name: str) -> bool:
    """Tell whether the text names something where it tells what is returned."""
    results = (part.text for entry in parsed.returns for part in (entry.type, entry.description))
    described = (s for entry in parsed.parameters for s in sentences(entry.description))
    texts = (sentence.text for sentence in (*own_sentences(parsed), *described))
    telling = (text for text in texts if re.search(r"[Rr]eturn|\bor\b", text))
    return any(has_word(text, name) for text in (*results, *telling))
