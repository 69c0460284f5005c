"""Which exceptions a docstring promises, and on what condition."""

import re
from collections.abc import Iterable, Iterator
from typing import Self

from suite_static.analyzer.claims import Claim, Reading
from suite_static.analyzer.claims.conditions import LONGEST
from suite_static.analyzer.claims.sentences import Sentence, own_sentences, sentences
from suite_static.analyzer.docstrings.markup import plain
from suite_static.analyzer.docstrings.parsed import ParsedText

_NAME = r"(?P<name>(?:\w{1,40}\.){0,5}[A-Z]\w{0,60}(?:Error|Exception)|StopIteration)"
_NAMED = rf"(?:an? |the )?{_NAME}(?: (?:exception|error))?"
_CONDITION = r"(?:(?:If|When) (?P<before>[^;:]{3,200}?),? (?:then )?|Otherwise,? )"
_WE = r"(?:(?:[Tt]his|[Tt]he) (?:function|method)|[Tt]his|[Ii]t|[Ww]e) (?:will |also )?"
_AFTER = r"(?:,? (?P<after>(?:if|when|unless|on|for|in case|otherwise)\b.*)|$)"
_RAISES = r"(?:[Rr]aise|[Tt]hrow)s?"
# "Raises KeyError if the name is unknown"
_SET_PHRASE = re.compile(rf"(?:{_WE}|Will )?{_RAISES} {_NAMED}{_AFTER}")
_SENTENCES = (
    _SET_PHRASE,
    # "If the name is unknown, this method raises KeyError"
    re.compile(rf"{_CONDITION}(?:{_WE}|(?<=, )|(?<=then )){_RAISES} {_NAMED}{_AFTER}"),
    # "A KeyError is raised if the name is unknown"
    re.compile(rf"{_CONDITION}?(?:An? )?{_NAMED} (?:is|will be) (?:raised|thrown){_AFTER}"),
    # "Return the price, or raise KeyError if the name is unknown"
    re.compile(
        r"(?:Return|Get|Check|Remove|Validate)s? "
        r"(?P<before>(?:(?! that | which )[^.;:]){3,200}?)"
        rf"(?:[,;] (?:or |and )?| or | and )(?:raises?|raising) {_NAMED}{_AFTER}"
    ),
)
# "Returns None for an empty file", "the price, or None"
_TELLS_OF_RESULT = re.compile(r"[Rr]eturn|\bor\b")


class ExceptionClaim(Claim, frozen=True, kw_only=True):
    """An entry of the Raises section, or a sentence that promises another class."""

    name: str
    """Dotted as written."""
    condition: str
    """When it is said to be raised, without markup."""
    is_in_parameter: bool = False
    """It stands in a parameter's entry, and may tell what that option brings about later."""
    mentioned: frozenset[str] = frozenset()
    """Every word of the docstring, outside its examples."""
    results: frozenset[str] = frozenset()
    """The words of those parts of the docstring that tell what is returned."""

    @property
    def short_name(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def is_inverted(self) -> bool:
        """The condition tells when all is well: "Raises KeyError unless the name is known"."""
        return self.condition.lower().startswith("unless ")

    @classmethod
    def read(cls, text: ParsedText) -> Iterator[Self]:
        found: list[tuple[str, int, str, Reading, bool]] = [
            (entry.name, entry.line, plain(entry.description.text[:LONGEST]), "structured", False)
            for entry in text.raises
        ]
        if not found and "ais" not in text.text and "hrow" not in text.text:
            return
        listed = {name.rpartition(".")[2] for name, *_ in found}
        in_parameters = [s for entry in text.parameters for s in sentences(entry.description)]
        prose = [*own_sentences(text), *in_parameters]
        for sentence in prose:
            match = _promise_in(sentence)
            if match and (short := match["name"].rpartition(".")[2]) not in listed:
                when = " ".join(filter(None, (match.groupdict().get("before"), match["after"])))
                is_inner = sentence in in_parameters
                is_set = match.re is _SET_PHRASE and not is_inner
                reading: Reading = "structured" if is_set else "prose"
                found.append((match["name"], sentence.line_of(short), when, reading, is_inner))
        mentioned = _words(passage.text for passage in (text.summary, *text.details()))
        results = _words(f"{entry.type.text} {entry.description.text}" for entry in text.returns)
        results |= _words(s.text for s in prose if _TELLS_OF_RESULT.search(s.text))
        for name, line, condition, reading, is_in_parameter in found:
            if not name.endswith("Warning"):
                yield cls(
                    line=line,
                    reading=reading,
                    name=name,
                    condition=condition,
                    is_in_parameter=is_in_parameter,
                    mentioned=mentioned,
                    results=results,
                )

    def describe(self) -> str:
        return f"raises {self.name}" + (f": {self.condition}" if self.condition else "")


def _promise_in(sentence: Sentence) -> re.Match[str] | None:
    return next(filter(None, (pattern.match(sentence.text) for pattern in _SENTENCES)), None)


def _words(texts: Iterable[str]) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", " ".join(texts)))
