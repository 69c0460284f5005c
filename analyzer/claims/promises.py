"""Read the plain promises of a sentence: an operation, an effect ruled out, None on a miss."""

import re
from collections.abc import Iterator
from typing import Literal, Self

from suite_static.analyzer.claims import Claim, Reading
from suite_static.analyzer.claims.conditions import terms_of
from suite_static.analyzer.claims.sentences import is_hedged, own_sentences, sentences
from suite_static.analyzer.claims.words import stems
from suite_static.analyzer.docstrings.parsed import ParsedText

_HIGH, _LOW = "(?:largest|biggest|greatest|highest)", "(?:smallest|lowest)"
OPERATIONS = (
    {
        "sum": "adds?|sums?|addition|plus|total",
        "difference": "subtracts?|difference|minus",
        "product": "multipl(?:y|ies|ied|ication)|product|times",
        "quotient": "divide[sd]?|quotient|ratio",
        "remainder": "remainder",
    },
    {"largest": f"{_HIGH}|larger|maximum", "smallest": f"{_LOW}|smaller|minimum"},
    {
        "ascending": f"ascending|increasing|{_LOW} (?:first|to {_HIGH})",
        "descending": f"descending|decreasing|{_HIGH} (?:first|to {_LOW})",
    },
)
"""Groups of operations of which a result can be only one, with the words for each."""

_OPERATION = re.compile(
    r"\b(?:{})\b".format(
        "|".join(f"(?P<{name}>{words})" for ops in OPERATIONS[::-1] for name, words in ops.items())
    )
)
_FILLER = stems(
    "a an the this their its it them two both of by to from in and is are between together up "
    "given input number integer value argument item element list sequence string text result "
    "return compute calculate get find give take function sort order perform"
)
_NO = (
    r"(?:^|\b(?:and|it|function|method|call|this|so|but) |[,;:] )"
    r"(?:never|(?:does|do|will) not|doesn't|won't)"
)
_MAKES_NO = rf"(?:(?:^|\b(?:makes|performs|needs|requires|does|has) )no|{_NO} \w+(?: an?| any)?)"
_DISK = r"(?:disk|file ?system|any files?|files)"
_CHANGES = r"(?:modif|mutat|chang|alter)\w+"
# "Makes no network calls", "It never writes to disk", "Read-only"
_RULED_OUT = {
    "network": rf"{_MAKES_NO} (?:network|http|internet) (?:calls?|requests?|access|i/o|traffic)"
    rf"|(?:{_NO}|without) (?:touch|access|us|hit)\w* the (?:network|internet)",
    "files": rf"(?:{_NO}|without) (?:writ\w+|{_CHANGES})(?: anything)?(?: to| on)?(?: the)? {_DISK}"
    rf"|nothing (?:on disk is changed|is written to (?:the )?{_DISK})"
    r"|^(?:(?:this|it)(?: function| method| operation)? is )?(?:strictly )?read-only"
    r"(?:$|[,:;]| and )",
    "processes": rf"{_MAKES_NO} (?:sub|child |external )(?:process|command)\w*",
}
_CLAUSE_END = r"(?=$|[,;:]| (?:and|but|so|nor)\b)"
# "It is pure and has no side effects"
_PURE = re.compile(
    rf"\b(?:(?:is (?:an? )?|^)pure(?: function)?|(?:no|without|free (?:of|from)) side.effects"
    rf"|side.effect.free){_CLAUSE_END}"
)
# "Does not modify the input", "The original list is left unchanged"
_UNTOUCHED = re.compile(
    rf"(?:(?:without|{_NO}) {_CHANGES} (?:the |its )?(?P<after>\w+)(?: list| dict\w*)?"
    r"|\b(?P<before>\w+)(?: list| dict\w*)? (?:is (?:not|never) (?:modified|mutated|changed)"
    rf"|(?:is left |is |remains )?(?:unchanged|unmodified|untouched))){_CLAUSE_END}"
)
_THE_INPUT = ("it", "original", "input", "argument", "list", "dict", "dictionary")
# "Return a sorted copy of", "Make a new list"
_COPY = re.compile(
    r"(?:(?:return|create|make|get)s?(?: and returns?)? )?an? "
    r"(?:(?:\w+ )?copy(?: of\b|$)|new (?:\w+ )?(?:list|dict|dictionary|set)\b)"
)
# "Returns None if it is missing"
_NONE_ON_MISS = re.compile(r"(?:\bor|returns?) none (?:if|when) (?P<condition>.+)")
# Most sentences have none of these words, and need no closer look.
_CUE = re.compile(r"(?i)\b(?:no|not|never|without|nothing|read-only|pure|free|none|un\w+ed)\b|'t")


class PromiseClaim(Claim, frozen=True, kw_only=True):
    """A sentence names an operation, rules out an effect, or promises None for a miss."""

    reading: Reading = "prose"
    kind: Literal["operation", "no effect", "unchanged", "copy", "none on miss"]
    what: str = ""
    """The operation, the kind of effect, or the parameter: "" for the first, "*" for all."""
    other_words: frozenset[str] = frozenset()
    """The stems around an operation, which must all be the names of parameters."""

    @classmethod
    def read(cls, text: ParsedText) -> Iterator[Self]:
        results = [found for entry in text.returns[:1] for found in sentences(entry.description)]
        for sentence in (*sentences(text.summary)[:1], *results[:1]):
            said, line = sentence.text.lower(), sentence.line
            named = {match.lastgroup or "" for match in _OPERATION.finditer(said)}
            if len(said) < 100 and len(named) == 1:
                rest = frozenset(stems(_OPERATION.sub("", said)) - _FILLER)
                yield cls(line=line, kind="operation", what=min(named), other_words=rest)
            if sentence.passage == text.summary and _COPY.match(said) and not is_hedged(said):
                yield cls(line=line, kind="copy")
        for sentence in (*own_sentences(text), *results):
            if _CUE.search(sentence.text):
                yield from cls._ruled_out(sentence.text.lower(), sentence.line)

    @classmethod
    def _ruled_out(cls, said: str, line: int) -> Iterator[Self]:
        miss = _NONE_ON_MISS.search(said)
        if miss and "absent" in terms_of(miss["condition"]).situations:
            yield cls(line=line, kind="none on miss")
        if is_hedged(said.replace("read-only", "")):
            return
        is_pure = _PURE.search(said)
        for effect, pattern in _RULED_OUT.items():
            if is_pure or re.search(pattern, said):
                yield cls(line=line, kind="no effect", what=effect)
        if is_pure:
            yield cls(line=line, kind="unchanged", what="*")
        # "An empty list leaves the image unchanged" tells of one case.
        elif (match := _UNTOUCHED.search(said)) and not re.match(r"an? .{1,60} leaves ", said):
            name = match["after"] or match["before"]
            yield cls(line=line, kind="unchanged", what="" if name in _THE_INPUT else name)

    def describe(self) -> str:
        return f"promises {self.kind}" + (f": {self.what}" if self.what else "")
