"""Promises about what is computed: the operation, its direction and its operands."""

import re
from collections.abc import Iterator

from suite_static.analyzer.rules._deeds import (
    Deed,
    called,
    deeds,
    is_value,
    keyword,
    sort_direction,
    unwrapped,
)
from suite_static.analyzer.rules._parameters import passed_parameters
from suite_static.analyzer.rules._promises import FILLER, PHRASES, Promise, sole_promise
from suite_static.analyzer.rules._results import Result, result_of
from suite_static.analyzer.rules._words import split_words, stem, stems, stems_in_code
from suite_static.analyzer.semantics.constants import literal
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.syntax.nodes import Node, dotted, walk

Breach = tuple[str, Result]
"""What is wrong, and where."""

_DEEPEST_CALL = 2
_LONGEST_PROMISE = 3
_HEDGE = re.compile(
    r"\b(?:not|no|non|never|unless|except|without|instead|but|only (?:if|when)|"
    r"false (?:if|when|for)|"
    r"inverse|opposite|negat(?:ed|ion)|reciprocal|log\w*|exponents?|depending|optionally)\b|n't"
)
_CONDITION = re.compile(r"\b(?:if|when|whether|where|which|while|until|or)\b")
_TESTS = ("parity", "sign", "emptiness", "comparison", "affix", "quantity")
_ASIDE = re.compile(
    r"\bnon-?empty |,? \(?(?:or|and|raising|returning) (?:raises? |returns? )?(?:an? )?"
    r"(?:none|0|zero|\w*error) (?:if|when|for|on) .*"
    r"| to (?:get|give|obtain|find|compute|calculate) the .*|(?<=^return )the \w+: "
)
"""What a sentence says about bad input or the purpose, which leaves the promise as it is."""
_FORMULA = re.compile(r"((?:return|compute|calculate)s? \w+) ?([-+*/]) (\w+)")
_SPELLED = {"+": "plus", "-": "minus", "*": "times", "/": "divided by"}
_BASIC = ("sum", "difference", "product", "quotient")
_INVERTED = stems("rank priority age ago negative neg log")
_IN_ORDER = {
    "difference": (r"subtract\w* (?P<b>.+?) from (?P<a>.+)", r"(?P<a>.+) minus (?P<b>.+)"),
    "quotient": (
        r"(?P<a>.+) divided by (?P<b>.+)",
        r"divid\w+ (?P<a>.+?) by (?P<b>.+)",
        r"ratio of (?P<a>.+?) to (?P<b>.+)",
    ),
    "power": (r"(?P<a>.+) to the power(?P<b>.+)",),
}
_AMOUNT = re.compile(r"\b(?:by|adds?|subtracts?|plus|minus) (\d{1,9}|one|two|three|ten)(?![\w.,%])")
_NUMBERS = {"one": 1, "two": 2, "three": 3, "ten": 10}
_COUNTED = re.compile(r"(?:adds?|subtracts?) (?:one|two|three|ten|\d+) (?!to |from )")


def broken_calculation(program: Program, function: Function, sentence: str) -> Breach | None:
    sentence = _ASIDE.sub("", sentence)
    if formula := _FORMULA.fullmatch(sentence):
        sentence = f"{formula[1]} {_SPELLED[formula[2]]} {formula[3]}"
    if _HEDGE.search(sentence):
        return None
    for deed, result in _what_it_does(program, function, _may_follow_calls(function, sentence)):
        promise, rest = sole_promise(sentence, deed.kind)
        if promise is None or not _is_plain(function, deed, promise, rest):
            continue
        if problem := _problem(function, deed, promise, sentence):
            return problem, Result(deed.node, result.function, result.via)
    return None


def _may_follow_calls(function: Function, sentence: str) -> bool:
    """Open a callee's file only for a promise that speaks of nothing but the parameters."""
    named = stems(" ".join(each.name for each in function.parameters))
    if len(stems(sentence) - FILLER - named) > _LONGEST_PROMISE:
        return False
    found = (sole_promise(sentence, kind) for kind in ("operation", "order", "case", "parity"))
    return any(promise and not stems(rest) - FILLER - named for promise, rest in found)


def _what_it_does(
    program: Program, function: Function, follow_calls: bool
) -> Iterator[tuple[Deed, Result]]:
    result = result_of(program, function, _DEEPEST_CALL if follow_calls else 0)
    for deed in deeds(result.node) if result else ():
        if result and not _is_shadowed(result.function, deed.node):
            yield deed, result
    here = Result(function.body, function)
    if order := _order(function, result.node if result else None):
        yield order, result or here
    if step := _step(function):
        yield step, here
        yield Deed("operation", step.labels, step.node, step.operands), here


def _is_shadowed(function: Function, node: Node) -> bool:
    """Tell whether what looks like a builtin is the module's own function."""
    is_bare = node.op == "call" and node.children[0].op == "name"
    return is_bare and any(each.qualname == called(node) for each in function.module.functions)


def _order(function: Function, returned: Node | None) -> Deed | None:
    """Read the direction of a body's one sort, if nothing else there can reorder the items."""
    calls = [site.node for site in function.flow.calls]
    value = unwrapped(returned) if returned else None
    if value and value.op == "index" and value.children[1].op == "slice":
        value = value.children[0] if value.children[1].children[2].op == "empty" else None
    if value and called(value) == "sorted":
        sort = value
    else:
        *_, sort = [function.body, *(s for s in function.body.children if s.op != "return")]
        given = [dotted(child) for site in function.flow.returns for child in site.node.children]
        if called(sort) != "sort" or not sort.children[0].children:
            return None
        if {*given} - {dotted(sort.children[0].children[0]), "self"} or sum(
            called(each) in ("sort", "sorted") for each in calls
        ) != 1:
            return None
    negates = any(node.op == "unary" and node.text == "-" for node in walk(function.body))
    direction = None if negates else sort_direction(sort)
    return Deed("order", (direction,), sort) if direction else None


def _step(function: Function) -> Deed | None:
    """Read a body whose only effect is `self.total += amount`."""
    effects = [each for each in function.body.children if each.op not in ("return", "assert")]
    effects = [
        each for each in effects if each.op != "if" or each.children[1].children[0].op != "raise"
    ]
    if len(effects) != 1 or effects[0].op != "augmented" or effects[0].text not in ("+", "-"):
        return None
    step = effects[0]
    if not all(map(is_value, step.children)):
        return None
    return Deed("step", ("sum" if step.text == "+" else "difference",), step, step.children)


def _is_plain(function: Function, deed: Deed, promise: Promise, rest: str) -> bool:
    """Tell whether the rest of the sentence only names what the code works on."""
    code = stems_in_code([deed.node])
    if code & _INVERTED or (deed.kind not in _TESTS and _CONDITION.search(rest)):
        return False
    if deed.kind == "order":
        key = keyword(deed.node, "key")
        return key is None or _is_key_named(key, rest)
    if deed.kind == "case":
        return not re.search(r"\b(?:from|first|rest|insensitive|upper|lower)", rest)
    parameters = {each.name for each in passed_parameters(function)}
    names = [dotted(unwrapped(each)) for each in deed.operands if each.op != "number"]
    named = code | stems_in_code(deed.operands) | stems(" ".join(parameters))
    spoken = {
        word.removesuffix("er") if word not in FILLER | named else word for word in stems(rest)
    }
    strange = {word for word in spoken - FILLER - named if not word.isdigit()}
    if deed.kind in ("operation", "time") and len(deed.operands) == 1:
        # "The highest *score*" may well call the items by a name of its own.
        noun = re.search(r"@ (\w+)(?<!ed)(?<!ble)\b(?: (?:in|of|from)\b|$)", rest)
        excused = stems(noun[1]) if noun and names and names[0] in parameters else set()
        return strange <= {word.removesuffix("er") for word in excused}
    if promise.label in ("largest", "smallest") and len(names) < len(deed.operands):
        return False
    # With no word of the operands, "the maximum" or "the average" can be any formula.
    is_bare = promise.label in ("largest", "smallest", "average", "median") and "@ of" not in rest
    if is_bare and deed.node.op in ("binary", "augmented"):
        return False
    # Stored values may be anything, unless the sentence names them.
    stored = [name for name in names if name and name not in parameters]
    return not strange and all(stems(name.rpartition(".")[2]) & spoken for name in stored)


def _is_key_named(key: Node, rest: str) -> bool:
    """Tell whether the order is by what the sentence speaks of."""
    words = stems_in_code([key])
    is_by_place = any(node.op == "number" for node in walk(key))
    is_plain = is_by_place or dotted(key) == "len" or words & stems("get date time created lower")
    return bool(is_plain or words & (stems(rest) - FILLER))


def _problem(function: Function, deed: Deed, promise: Promise, sentence: str) -> str | None:
    actual = PHRASES[deed.kind, deed.labels[0]]
    if deed.kind == "comparison":
        is_straight = _stand_in_order(function, deed, *sentence.partition(" than ")[::2])
        if is_straight is None or is_straight == (promise.label in deed.labels):
            return None
        return f"promises {promise.phrase}, but the code compares the other way round"
    if promise.label not in deed.labels:
        return f"promises {promise.phrase}, but the code gives {actual}"
    if deed.node.op not in ("binary", "augmented") or promise.label not in (*_BASIC, "power"):
        return None
    for pattern in _IN_ORDER.get(promise.label, ()):
        match = re.search(pattern, sentence)
        if match and _stand_in_order(function, deed, match["a"], match["b"]) is False:
            return f"promises {promise.phrase}, but the code has the operands the other way round"
    return _wrong_amount(deed, promise, sentence)


def _stand_in_order(function: Function, deed: Deed, before: str, after: str) -> bool | None:
    """Tell whether two parts of a sentence name the left and the right operand, or the reverse."""
    if len(deed.operands) != 2:
        return None
    names = [dotted(each) or each.text for each in deed.operands]
    places = [each.name for each in passed_parameters(function)]
    ordinals = dict(zip(places, ("first", "second"), strict=False))

    def is_named(name: str, text: str) -> bool:
        own = [stem(word) for word in split_words(name.rpartition(".")[2])]
        words = [stem(word) for word in split_words(text)]
        if stem(ordinals.get(name, "?")) in words:
            return True
        if own == ["a"]:
            return bool(re.search(r"\ba(?: is\b| (?:greater|less|raised)\b| ?$)", text))
        return bool(own) and {*own} <= {*words}

    straight = is_named(names[0], before) and is_named(names[1], after)
    crossed = is_named(names[1], before) and is_named(names[0], after)
    return straight if straight != crossed else None


def _wrong_amount(deed: Deed, promise: Promise, sentence: str) -> str | None:
    amount = _AMOUNT.search(sentence)
    numbers = [literal(each) for each in deed.operands if each.op == "number"]
    sign = {"sum": "+", "difference": "-", "product": "*", "quotient": "/"}.get(promise.label)
    if not amount or len(numbers) != 1 or deed.node.text != sign or _COUNTED.search(sentence):
        return None
    stated = _NUMBERS.get(amount[1]) or int(amount[1])
    return None if stated == numbers[0] else f"says {amount[1]}, but the code uses {numbers[0]}"
