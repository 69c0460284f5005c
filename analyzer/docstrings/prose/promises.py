"""Read the plain promises of a sentence: an operation, an effect ruled out, None on a miss."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from suite_static.analyzer.claims.sentences import is_hedged, own_sentences, sentences
from suite_static.analyzer.claims.words import stems
from suite_static.analyzer.docstrings.parsed import ParsedText
from suite_static.analyzer.docstrings.prose.conditions import gist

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
    {"upper": "upper[ -]?case", "lower": "lower[ -]?case"},
    {"first": "first", "last": "last|final"},
    {"all": "true if (?:all|every)", "any": "true if any"},
    {"even": "even", "odd": "odd"},
)
"""Groups of operations of which a result can be only one, with the words for each."""

_OPERATION = re.compile(
    "|".join(
        rf"\b(?P<{name}>{words})\b" for group in OPERATIONS[::-1] for name, words in group.items()
    )
)
_OPERANDS = (
    re.compile(r"subtracts? (?P<right>\w+) from (?P<left>\w+)"),
    re.compile(r"(?P<left>\w+) (?:minus|divided by) (?P<right>\w+)"),
    re.compile(r"(?:divides?|ratio of) (?P<left>\w+) (?:by|to) (?P<right>\w+)"),
)
_FILLER = stems(
    "a an the this their its it them two both of by to from in and is are between together up "
    "given input number integer value argument item element list sequence string text result "
    "return true compute calculate get find give take function sort order convert perform one "
    "if whether check otherwise false"
)
_NO = (
    r"(?:^|\b(?:and|it|function|method|call|this|so|but) |[,;:] )"
    r"(?:never|(?:does|do|will) not|doesn't|won't)"
)
_MAKES_NO = rf"(?:(?:^|\b(?:makes|performs|needs|requires|does|has) )no|{_NO} \w+(?: an?| any)?)"
_DISK = r"(?:disk|file ?system|any files?|files)"
_CHANGES = r"(?:modif|mutat|chang|alter)\w+"
_RULED_OUT = {
    "network": rf"{_MAKES_NO} (?:network|http|internet) (?:calls?|requests?|access|i/o|traffic)"
    rf"|(?:{_NO}|without) (?:touch|access|us|hit)\w* the (?:network|internet)",
    "files": rf"(?:{_NO}|without) (?:writ\w+|{_CHANGES})(?: anything)?(?: to| on)?(?: the)? {_DISK}"
    rf"|nothing (?:on disk is changed|is written to (?:the )?{_DISK})"
    r"|^(?:(?:this|it)(?: function| method| operation)? is )?(?:strictly )?read-only(?:$|[,:;])",
    "processes": rf"{_MAKES_NO} (?:sub|child |external )(?:process|command)\w*",
}
_PURE = re.compile(r"^(?:(?:this|it)(?: function| method)? )?(?:has no side.effects|is pure)$")
_UNTOUCHED = re.compile(
    rf"(?:without|{_NO}) {_CHANGES} (?:the |its )?(?P<after>\w+)(?: list| dict\w*)?$"
    r"|\b(?P<before>\w+)(?: list| dict\w*)? (?:is (?:not|never) (?:modified|mutated|changed)"
    r"|(?:is left |is |remains )?(?:unchanged|unmodified|untouched))$"
)
_THE_INPUT = ("it", "original", "input", "argument", "list", "dict", "dictionary")
_COPY = re.compile(
    r"(?:(?:return|create|make|get)s?(?: and returns?)? )?an? "
    r"(?:(?:\w+ )?copy(?: of\b|$)|new (?:\w+ )?(?:list|dict|dictionary|set)\b)"
)
_IN_PLACE = re.compile(r"(?:sort|reverse|shuffle|remove)s? (?:\w+ ){0,3}in[- ]?place")
_NONE_ON_MISS = re.compile(r"(?:\bor|returns?) none (?:if|when) (?P<condition>.+)")
_CUE = re.compile(
    r"(?i)\b(?:no|not|never|without|nothing|read-only|pure|copy|new|none|un\w+ed)\b|'t"
)


class Promise(Struct, frozen=True):
    kind: Literal["operation", "no effect", "unchanged", "copy", "in place", "none on miss"]
    what: str
    """The operation, the kind of effect, or the parameter; empty for "the input"."""
    line: int
    other_words: frozenset[str] = frozenset()
    """The stems around an operation, which must all be the names of parameters."""
    operands: tuple[str, ...] = ()
    """The left and the right one, where the sentence names them."""

    def __str__(self) -> str:
        return f"promises {self.kind}" + (f": {self.what}" if self.what else "")


def promises(parsed: ParsedText) -> Iterator[Promise]:
    results = [
        sentence for entry in parsed.returns[:1] for sentence in sentences(entry.description)
    ]
    for sentence in (*sentences(parsed.summary)[:1], *results[:1]):
        text = sentence.text.lower()
        if len(text) < 100 and len(named := {m.lastgroup for m in _OPERATION.finditer(text)}) == 1:
            rest = frozenset(stems(_OPERATION.sub("", text)) - _FILLER)
            orders = filter(None, (pattern.search(text) for pattern in _OPERANDS))
            operands = next(((order["left"], order["right"]) for order in orders), ())
            yield Promise("operation", named.pop() or "", sentence.line, rest, operands)
        if sentence.passage == parsed.summary and _COPY.match(text) and not is_hedged(text):
            yield Promise("copy", "", sentence.line)
        if _IN_PLACE.fullmatch(text):
            yield Promise("in place", "", sentence.line)
    for sentence in (*own_sentences(parsed), *results):
        if _CUE.search(sentence.text):
            yield from _ruled_out(sentence.text.lower(), sentence.line)


def _ruled_out(text: str, line: int) -> Iterator[Promise]:
    miss = _NONE_ON_MISS.search(text)
    if miss and "absent" in gist(miss["condition"]).situations:
        yield Promise("none on miss", "", line)
    if is_hedged(text.replace("read-only", "")):
        return
    for kind, pattern in _RULED_OUT.items():
        if _PURE.match(text) or re.search(pattern, text):
            yield Promise("no effect", kind, line)
    # "An empty list leaves the image unchanged" tells of one case.
    if (match := _UNTOUCHED.search(text)) and not re.match(r"an? .{1,60} (?:leaves|keeps) ", text):
        name = match["after"] or match["before"]
        yield Promise("unchanged", "" if name in _THE_INPUT else name, line)
