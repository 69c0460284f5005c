"""The table of plain promises: how people word each, and how a report says it."""

import re
from dataclasses import dataclass

from suite_static.analyzer.rules._words import stems

_GIVES = r"(?:return|comput|calculat|get|find|giv|determin|retriev|obtain|pick|select|produc)"
_HEAD = (
    rf"(?:^|\b{_GIVES}(?:e|s|es)? (?:back |and returns? )?)(?:(?:the|an?|their|its) )?"
    r"(?:(?:index|position|key|value|length) (?:of|with) the |(?:item|element|one) with the )?"
    r"(?:(?:arithmetic|total|overall|numeric|integer|[nk]|top) )?"
)
_VERB = r"(?:^|\b(?:function|method|that|to|will|and|of|by) |, )"
_TRUTH = (
    r"(?:\b(?:true|checks?|tests?|determines?|tells?|see) (?:if|when)|\bwhether|^is|^does)\b.*?"
)


@dataclass(frozen=True)
class Promise:
    kind: str
    label: str
    phrase: str
    pattern: re.Pattern[str]


def _noun(words: str) -> str:
    return rf"{_HEAD}(?P<noun>{words})\b"


def _verb(words: str) -> str:
    return rf"{_VERB}(?P<verb>{words})(?:e|s|es|ing)?\b"


def _test(words: str) -> str:
    return rf"{_TRUTH}\b(?P<test>{words})\b"


def _anywhere(words: str) -> str:
    return rf"(?<![\w-])(?P<words>{words})(?![\w-])"


_HIGH = "largest|biggest|greatest|highest|longest|high|newest|latest|most recent"
_LOW = "smallest|lowest|least|shortest|low|oldest|earliest"

# fmt: off
_TABLE = (
    ("operation", "sum", "a sum", _noun("sum|addition"), _verb("add|sum"), _anywhere("plus")),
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
    ("operation", "largest", "the largest",
     _noun("largest|larger|biggest|bigger|greatest|greater|highest|higher|longest|longer|maximum|max")),
    ("operation", "smallest", "the smallest",
     _noun("smallest|smaller|lesser|lowest|lower(?= of)|shortest|shorter|cheapest|minimum|min")),
    ("step", "sum", "an increase", _verb("increment|increas")),
    ("step", "difference", "a decrease", _verb("decrement|decreas")),
    ("order", "ascending", "ascending order",
     _anywhere(f"ascending|increasing order|a to z|a-z|(?:{_LOW}) (?:first|to (?:the )?(?:{_HIGH}))")),
    ("order", "descending", "descending order",
     _anywhere(f"descending|decreasing order|z to a|z-a|(?:{_HIGH}) (?:first|to (?:the )?(?:{_LOW}))"),
     _anywhere("reverse (?:alphabetical |sorted |numerical |chronological )order")),
    ("case", "upper", "upper case", _anywhere("upper[ -]?case[ds]?|capital letters|all caps")),
    ("case", "lower", "lower case", _anywhere("lower[ -]?case[ds]?")),
    ("place", "first", "the first item", _noun("first")),
    ("place", "second", "the second item", _noun("second")),
    ("place", "last", "the last item", _noun("last|final")),
    ("parity", "even", "a test for even", _test("even")),
    ("parity", "odd", "a test for odd", _test("odd")),
    ("sign", "positive", "a test for positive", _test("positive")),
    ("sign", "negative", "a test for negative", _test("negative")),
    ("emptiness", "empty", "a test for empty", _test("empty")),
    ("emptiness", "filled", "a test for non-empty"),
    ("comparison", "greater", "a test for greater", _test("(?:greater|larger|bigger) than|exceeds")),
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
    Promise(kind, label, phrase, re.compile(pattern))
    for kind, label, phrase, *patterns in _TABLE
    for pattern in patterns
]

FILLER = stems(
    "a an the this these that their its it them each one two three both all of by to from in into "
    "with and is are be between together up given provided supplied specified passed input first "
    "second another other number integer int float numeric value argument parameter operand item "
    "element entry list sequence array iterable collection tuple set dict dictionary mapping string "
    "text word character result return compute calculate get find give back determine take accept "
    "function method will simple simply helper perform as among amongst contained found true false "
    "if whether when check test otherwise else or equal zero than current total stored arithmetic "
    "index position integer whitespace space remove strip nearest whole round itself raise s"
)
"""Words that leave a promise as plain as it was."""


def promises_in(sentence: str, kinds: set[str]) -> list[tuple[Promise, re.Match[str]]]:
    """Find the promises of some kinds in a lower-case sentence."""
    wanted = (each for each in _PROMISES if each.kind in kinds)
    return [(each, match) for each in wanted if (match := each.pattern.search(sentence))]
