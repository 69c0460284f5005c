"""Promises about what happens when a look-up finds nothing."""

import re

from suite_static.analyzer.rules._calculations import Breach
from suite_static.analyzer.rules._deeds import called
from suite_static.analyzer.rules._parameters import passed_parameters
from suite_static.analyzer.rules._results import Result
from suite_static.analyzer.semantics.constants import NOT_CONSTANT, literal
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.semantics.values import Instance, Unknown
from suite_static.analyzer.syntax.nodes import Node, dotted, walk

_MISS = (
    r"(?:if|when) (?:[\w']+ ){0,5}?(?:not (?:be )?(?:found|present|exist|in\b|there)|missing|"
    r"absent|unknown|no (?:such|match)|no \w+ (?:is |was )?(?:found|match|exist)|there is none|"
    r"\w+n't (?:exist|found|present|there|one|any))"
)
_HIT = r"if (?:[\w']+ ){0,3}?(?<!not )(?<!n't )(?:present|found|exists)"
_OUTCOME = (
    r"(?<![\w-])(?P<value>none|-1)\b|\brais(?:es?|ing) (?:an? )?(?P<error>\w*(?:error|exception))"
)
_PROMISES = (
    re.compile(rf"(?:{_OUTCOME})(?: is returned)?,? {_MISS}"),
    re.compile(rf"{_MISS}[\w ]{{0,30}}?,? (?:it |then )?(?:returns? |(?=rais))(?:{_OUTCOME})"),
    re.compile(rf"{_HIT}[,;]? (?:otherwise|else|or) (?:returns? )?(?:{_OUTCOME})(?: otherwise)?$"),
)
_HEDGE = re.compile(r"\b(?:unless|default|and|strict|optionally|instead|rather|depend\w*)\b")
RAISES = "raises"


def broken_miss(program: Program, function: Function, sentence: str) -> Breach | None:
    if "none" not in sentence and "-1" not in sentence and "rais" not in sentence:
        return None
    matches = [match for pattern in _PROMISES if (match := pattern.search(sentence))]
    if len(matches) != 1 or _HEDGE.search(sentence, matches[0].start()):
        return None
    promised = {"none": "returns None", "-1": "returns -1"}.get(matches[0]["value"], RAISES)
    actual, node = _on_a_miss(program, function) or (promised, function.body)
    if actual == promised or _may_also(function, promised):
        return None
    calls = (program.callees(function, site.node) for site in function.flow.calls)
    if promised == RAISES and not any(each.unresolved for each in calls):
        return None  # With every call known, this is a case for `never-raised`.
    problem = f"says that it {promised} when nothing is found, but the code {actual}"
    return problem, Result(node, function)


def _may_also(function: Function, outcome: str) -> bool:
    """Tell whether some other path could be the miss that is meant."""
    flow = function.flow
    if any(node.op in ("try", "with") for node in walk(function.body)):
        return True
    if outcome == RAISES:
        harmless = ("get", "enumerate", "len", "range", "items", "find", "lower")
        calls = any(called(site.node) not in harmless for site in flow.calls)
        return bool(flow.raises) or calls or any(n.op == "index" for n in walk(function.body))
    given = [_returning(site.node) for site in flow.returns]
    return outcome in given or (flow.falls_off_end and outcome == "returns None")


def _returning(statement: Node) -> str | None:
    value = literal(statement.children[0]) if statement.children else None
    return None if value is NOT_CONSTANT else f"returns {value!r}"


def _leaving(statement: Node) -> tuple[str, Node] | None:
    if statement.op == "raise":
        return RAISES, statement
    outcome = _returning(statement) if statement.op == "return" else None
    return (outcome, statement) if outcome else None


def _on_a_miss(program: Program, function: Function) -> tuple[str, Node] | None:
    statements = function.body.children
    if not statements:
        return None
    first, last = statements[0], statements[-1]
    if len(statements) == 1 and last.op == "return" and last.children:
        return _look_up(program, function, last.children[0])
    if len(statements) <= 2 and first.op == "if" and first.children[0].op == "compare":
        found, missed = first.children[1].children, first.children[2].children or statements[1:]
        if first.children[0].text == "not in":
            found, missed = missed, found
        is_look_up = first.children[0].text in ("in", "not in") and len(found) == len(missed) == 1
        if is_look_up and found[0].op == "return" and "index" in {k.op for k in found[0].children}:
            return _leaving(missed[0])
    if _is_search(last):
        return "returns None", last
    return _leaving(last) if len(statements) > 1 and _is_search(statements[-2]) else None


def _is_search(loop: Node) -> bool:
    """Tell whether a statement is a loop that returns the item which passes a test."""
    if loop.op != "for" or loop.children[3].children or len(loop.children[2].children) != 1:
        return False
    test = loop.children[2].children[0]
    hit = (
        test.children[1].children[-1] if test.op == "if" and not test.children[2].children else test
    )
    names = {each.text for each in walk(loop.children[0])}
    return hit is not test and hit.op == "return" and any(dotted(k) in names for k in hit.children)


def _look_up(program: Program, function: Function, node: Node) -> tuple[str, Node] | None:
    given = {each.name for each in passed_parameters(function)}
    if len(node.children) != 2 or dotted(node.children[1]) not in given:
        return None
    classes: tuple[str, ...]
    if node.op == "index":
        holder, outcome, classes = node.children[0], RAISES, ("dict",)
    elif called(node) == "get" and node.children[0].children:
        holder, outcome, classes = node.children[0].children[0], "returns None", ("dict",)
    elif called(node) in ("index", "find") and node.children[0].children:
        outcome = RAISES if called(node) == "index" else "returns -1"
        holder, classes = node.children[0].children[0], ("list", "str", "tuple")
    else:
        return None
    is_argument = dotted(holder) in given and called(node) != "find"
    is_ordinary = all(
        (isinstance(each, Instance) and each.cls in classes)
        or (isinstance(each, Unknown) and is_argument)
        for each in program.infer(function, holder)
    )
    has_fallback = re.search(r"defaultdict|__missing__", function.module.source)
    return (outcome, node) if is_ordinary and not has_fallback else None
