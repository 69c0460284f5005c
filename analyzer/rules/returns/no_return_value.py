"""A documented result from a function that never gives one."""

import re
from collections.abc import Iterator

from suite_static.analyzer.rules._result_claims import Promise, promises
from suite_static.analyzer.rules._returned import (
    Evidence,
    alternatives,
    gives_nothing,
    may_be_replaced,
    result_of,
)
from suite_static.analyzer.rules._stubs import invites_overriding, is_stub
from suite_static.analyzer.rules._types import builtin_word
from suite_static.analyzer.rules._wrappers import keeps_result
from suite_static.analyzer.rules.rule import Contradiction, Rule, Subject
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.syntax.nodes import Node, is_none

_AN_EFFECT = re.compile(
    r"\b(?:rais|throw)\w+|(?:Error|Exception)\b|\b(?:print|display)(?:s|ed)\b"
    r"|\b(?:saved|written|stored|added) (?:to|in|as|at|on)\b"
    r"|^(?!Returns|Yields)(?:This|It|\w+s (?:an?|the|all|to|self))\b"
    r"|^(?:(?!that|which|if|whether)\S+ ){1,5}(?:is|are|will be) "
    r"(?!returned)(?:\w+ed|set|written|shown|drawn|sent)\b",
    re.I,
)
_HANDLER = re.compile(r"(?:on_|do_)?(?:get|post|put|patch|delete|head)|test_.*", re.I)


def check(subject: Subject) -> Iterator[Contradiction]:
    function, program = subject.function, subject.program
    made = promises(subject)
    if not made or any(each.may_be_nothing for each in made) or function.flow.yields:
        return
    if _describes_an_effect(made[0]) or (made[0].in_prose and _is_a_handler(function)):
        return
    evidence = _body_without_value(subject) or _annotated_as_none(subject, made[0])
    if evidence and keeps_result(program, function):
        verb = "yields values" if made[0].form == "yields" else "returns a value"
        message = f"says that it {verb}, but it only ever returns None"
        yield evidence.against(function, made[0].line, "return", message)


def _describes_an_effect(promise: Promise) -> bool:
    """Tell whether a Returns section says what happens, in place of what comes back."""
    is_typed = not promise.type.vague and any(map(builtin_word, promise.type.terms))
    return not (promise.in_prose or is_typed) and bool(_AN_EFFECT.search(promise.text))


def _is_a_handler(function: Function) -> bool:
    """Tell whether "Return the page" may speak of a web response, or of what a test expects."""
    return bool(_HANDLER.fullmatch(function.name) and function.flow.calls)


def _last_step(block: Node) -> Node:
    """Find the last simple statement, where the `return` would have been."""
    last = block.children[-1]
    blocks = [each for each in last.children if each.op == "block" and each.children]
    inner = _last_step(blocks[-1]) if blocks else last
    return last if inner.op == "raise" else inner


def _annotated_as_none(subject: Subject, promise: Promise) -> Evidence | None:
    """A stub's body proves nothing, but its annotation binds the overrides too."""
    function, annotation = subject.function, subject.function.facts.returns
    if annotation and is_none(annotation) and not promise.in_prose:
        is_for_others = function.is_overload or "should" in promise.text
        return None if is_for_others else Evidence(function, annotation.line)
    return None


def _body_without_value(subject: Subject) -> Evidence | None:
    function, program, flow = subject.function, subject.program, subject.function.flow
    nodes = [each for site in flow.returns for each in alternatives(site.node)]
    if not (nodes or flow.falls_off_end) or is_stub(function):
        return None
    if nodes and function.facts.returns and not is_none(function.facts.returns):
        return None
    if not gives_nothing(program, function):
        return None
    evidence = Evidence(function, _last_step(function.body).line)
    for node in nodes:
        shown = result_of(program, function, node).evidence
        evidence = shown if shown.via or not flow.falls_off_end else evidence
    if invites_overriding(subject) or _may_only_raise(subject):
        return None
    if any(may_be_replaced(program, function, node) for node in nodes):
        return None
    is_a_default = any(each.flow.returns for each in program.overrides(function))
    return None if is_a_default else evidence


def _may_only_raise(subject: Subject) -> bool:
    """Tell whether the body ends in a call that is there to refuse the operation."""
    function, last = subject.function, subject.function.body.children[-1]
    if last.op != "call":
        return False
    callees = subject.program.callees(function, last).functions
    return any(not (c.function.flow.returns or c.function.flow.falls_off_end) for c in callees)


RULE = Rule(
    name="no-return-value",
    summary="A result is documented, but the function never returns one.",
    explanation=(
        'The promise may be a Returns or Yields section, or a summary such as "Return the '
        'total". Calls in a `return` are followed. Stubs, abstract methods and methods that '
        "subclasses override to give a value are left alone, as is any mention of `None`."
    ),
    check=check,
    should_fail=(
        '''
def total(prices):
    """Add up the prices.

    Returns:
        float: The sum.
    """
    result = sum(prices)
    print(result)
''',
        '''
def ranked(scores: list[int]):
    """Return the scores in order."""
    return scores.sort()
''',
        '''
def store(rows, row):
    rows.append(row)

def add(rows, row):
    """Add a row.

    :returns: The number of rows.
    :rtype: int
    """
    return store(rows, row)
''',
    ),
    should_pass=(
        '''
class Shape:
    def area(self):
        """Measure the shape.

        Returns
        -------
        float
            The area.
        """
        raise NotImplementedError
''',
        '''
def clear(rows):
    """Remove every row.

    Returns:
        None
    """
    rows.clear()
''',
    ),
)
