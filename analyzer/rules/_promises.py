"""The table of plain promises: how people word each, and how a report says it."""

import re
from dataclasses import dataclass

from suite_static.analyzer.rules._words import stems

_GIVES = (
    "(?:return|comput|calculat|get|find|giv|determin|retriev|obtain|pick|select|produc|perform|"
    "keep|extract)"
)
_HEAD = (
    rf"(?:^|\b{_GIVES}(?:e|s|es)? (?:back |and returns? )?)(?:only |all )?"
    r"(?:(?:the|an?|their|its) )?"
    r"(?:(?:index|position|key|value|length) (?:of|with) the |\w+ with the )?"
    r"(?:(?:absolute|arithmetic|total|overall|numeric|integer|[nk]|top) )?"
)
_VERB = r"(?:^|\b(?:function|method|that|to|will|and|of|by) |, )"
_TRUTH = (
    r"(?:\b(?:true|checks?|tests?|determines?|tells?|see) (?:if|when)|\btrue for|\bwhether|^is|"
    r"^does)\b.*?"
)


@dataclass(frozen=True)
class Promise:
    kind: str
    label: str
    phrase: str
    pattern: str
    """Left uncompiled, as a run needs few of them."""


def _noun(words: str) -> str:
    return rf"{_HEAD}(?P<noun>{words})\b"


def _verb(words: str) -> str:
    return rf"{_VERB}(?P<verb>{words})(?:e|s|es|ing)?\b"


def _test(words: str) -> str:
    return rf"{_TRUTH}\b(?P<test>{words})\b"


def _anywhere(words: str) -> str:
    return rf"(?<![\w-])(?P<words>{words})(?![\w-])"


def _case(words: str) -> str:
    lead = rf"(?:{_HEAD}|\b(?:to|into|in|as|it|makes? (?:\w+ ){{1,2}}?) ?(?:all |an? )?)"
    return rf"{lead}(?P<words>{words})(?![\w-])(?! (?:letters|characters) .)"


def _direction(words: str) -> str:
    return _anywhere(rf"(?:{words})(?= order|$|[),]| by\b)")


_HIGH = "largest|biggest|greatest|highest|longest|high|newest|latest|most recent"
_LOW = "smallest|lowest|least|shortest|low|oldest|earliest"

# fmt: off
_TABLE = (
    ("operation", "sum", "a sum", _noun("sum|addition|total(?= of)"), _verb("add|sum"),
     _anywhere("plus")),
    ("operation", "difference", "a difference", _noun("difference"), _verb("subtract"),
     _anywhere("minus")),
    ("operation", "product", "a product", _noun("product(?= of|$)|multiplication"),
     _verb("multipl[yi]"), _anywhere("multiplied by|times")),
    ("operation", "quotient", "a quotient", _noun("quotient|ratio|division"), _verb("divid"),
     _anywhere("divided by")),
    ("operation", "remainder", "a remainder", _noun("remainder")),
    ("operation", "power", "a power", _anywhere("to the power")),
    ("operation", "square", "a square", _noun("square(?! root)"), _verb("squar(?!e root)"),
     _anywhere("squared$")),
    ("operation", "cube", "a cube", _noun("cube(?! root)"), _verb("cub(?!e root)"),
     _anywhere("cubed$")),
    ("operation", "root", "a square root", _noun("square root")),
    ("operation", "double", "double the value", _noun("twice|double"), _verb("doubl"),
     _anywhere("doubled$")),
    ("operation", "triple", "triple the value", _noun("triple"), _verb("tripl")),
    ("operation", "half", "half the value", _noun("half"), _verb("halv")),
    ("operation", "average", "an average", _noun("average|mean"), _verb("averag")),
    ("operation", "median", "a median", _noun("median")),
    ("operation", "largest", "the largest", _noun("(?:larg|bigg|great|high|long)(?:er|est)"),
     _noun("maximum|max|most expensive")),
    ("operation", "smallest", "the smallest", _noun("(?:small|short|cheap)(?:er|est)|lesser"),
     _noun("lowest|lower(?= of)|minimum|min")),
    ("time", "latest", "the latest", _noun("latest|newest|most recent")),
    ("time", "earliest", "the earliest", _noun("earliest|oldest")),
    ("step", "sum", "an increase", _verb("increment|increas")),
    ("step", "difference", "a decrease", _verb("decrement|decreas")),
    ("order", "ascending", "ascending order", _direction("ascending|increasing|a to z|a-z"),
     _anywhere(f"(?:{_LOW}) (?:first|to (?:the )?(?:{_HIGH}))"),
     r"^(?!.*revers).*?\b(?P<words>alphabetical order|alphabetically)$"),
    ("order", "descending", "descending order", _direction("descending|decreasing|z to a|z-a"),
     _anywhere(f"(?:{_HIGH}) (?:first|to (?:the )?(?:{_LOW}))"),
     _anywhere("reverse (?:alphabetical |sorted |numerical |chronological )order"),
     _anywhere("sorted in reverse(?: order)?")),
    ("case", "upper", "upper case", _case("upper[ -]?case[ds]?|capital letters|all caps")),
    ("case", "lower", "lower case", _case("lower[ -]?case[ds]?")),
    ("selection", "even", "the even ones", _noun("even")),
    ("selection", "odd", "the odd ones", _noun("odd")),
    ("selection", "positive", "the positive ones", _noun("positive")),
    ("selection", "negative", "the negative ones", _noun("negative")),
    ("place", "first", "the first item", _noun("first")),
    ("place", "second", "the second item", _noun("second")),
    ("place", "last", "the last item", _noun("last|final")),
    ("parity", "even", "a test for even", _test("even")),
    ("parity", "odd", "a test for odd", _test("odd")),
    ("sign", "positive", "a test for positive", _test("positive")),
    ("sign", "negative", "a test for negative", _test("negative")),
    ("emptiness", "empty", "a test for empty", _test("empty")),
    ("emptiness", "filled", "a test for non-empty"),
    ("comparison", "greater", "a test for greater", _test("(?:greater|larger|bigger) than")),
    ("comparison", "less", "a test for less", _test("(?:less|smaller|lower) than")),
    ("affix", "prefix", "a test of the start", _test("(?:starts?|begins?) with")),
    ("affix", "suffix", "a test of the end", _test("ends? with")),
    ("quantity", "all", "a test of all", _test("all|every")),
    ("quantity", "any", "a test of any", _test("any|at least one")),
    ("rounding", "up", "rounding up", _noun("ceiling"), r"\bround\w* (?:\w+ ){0,3}(?P<words>up)\b"),
    ("rounding", "down", "rounding down", _noun("floor"),
     r"\bround\w* (?:\w+ ){0,3}(?P<words>down)\b"),
    ("trimming", "leading", "trimming the start", _anywhere("leading")),
    ("trimming", "trailing", "trimming the end", _anywhere("trailing")),
    ("view", "keys", "the keys", _noun("(?:list of |all )?(?:the )?keys")),
    ("view", "values", "the values", _noun("(?:list of |all )?(?:the )?values")),
    ("sets", "union", "a union", _noun("union")),
    ("sets", "intersection", "an intersection", _noun("intersection")),
)
# fmt: on

PHRASES = {(kind, label): phrase for kind, label, phrase, *_ in _TABLE}
_PROMISES = [
    Promise(kind, label, phrase, pattern)
    for kind, label, phrase, *patterns in _TABLE
    for pattern in patterns
]

FILLER = stems(
    "a an the this these their its it them each one two three both all of by to from in into "
    "with and is are be between together up given provided supplied specified passed input first "
    "second another other number integer int float numeric value argument parameter operand item "
    "element entry list sequence array iterable collection tuple set dict dictionary string "
    "text word character result return compute calculate get find give back determine take accept "
    "function method will simple simply helper perform as among amongst contained found true false "
    "if whether when check test otherwise else or equal zero than current total stored arithmetic "
    "absolute perform only for keep extract sort order convert using floating point real "
    "index position whitespace space remove strip nearest whole round itself raise s"
)
"""Words that leave a promise as plain as it was."""


def sole_promise(sentence: str, kind: str) -> tuple[Promise | None, str]:
    """Find a lower-case sentence's one promise of a kind, and put "@" in place of its words."""
    found = [each for each in _PROMISES if each.kind == kind and re.search(each.pattern, sentence)]
    labels = {each.label for each in found}
    if len(labels) != 1 and labels != {"remainder", "quotient"}:
        return None, sentence
    for promise in found:
        if match := re.search(promise.pattern, sentence):
            sentence = f"{sentence[: match.start(match.lastindex or 0)]}@{sentence[match.end() :]}"
    return next((each for each in found if each.label == "remainder"), found[0]), sentence
