"""Settle a body's tests for given arguments, without running anything."""

import builtins
import operator
from collections.abc import Callable, Mapping
from typing import Any

from suite_static.analyzer.semantics.constants import NOT_CONSTANT, literal
from suite_static.analyzer.syntax.nodes import Node, dotted

Known = Callable[[Node], object]
"""Gives the value of an expression that the caller knows, and `NOT_CONSTANT` for the rest."""

_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
    "==": operator.eq, "!=": operator.ne, "is": operator.is_, "is not": operator.is_not,
    "in": lambda item, holder: item in holder, "not in": lambda item, holder: item not in holder,
}  # fmt: skip
_TEXT_METHODS = {"lower": [], "upper": [], "strip": [], "startswith": [str], "endswith": [str]}
"""With the classes of their arguments."""


def by_name(arguments: Mapping[str, object]) -> Known:
    return lambda node: arguments.get(node.text if node.op == "name" else "", NOT_CONSTANT)


def first_statement(block: Node, arguments: Mapping[str, object]) -> Node | None:
    """Follow the tests that the arguments settle, to the first statement of any other kind."""
    for statement in block.children:
        holds = truth(statement.test, by_name(arguments)) if statement.op == "if" else None
        if holds is None:
            return statement
        if reached := first_statement(statement.body if holds else statement.orelse, arguments):
            return reached
    return None


def truth(test: Node, known: Known) -> bool | None:
    """Tell whether a test holds. None if what is known does not settle it."""
    if test.op == "bool":
        sides, settling = [truth(child, known) for child in test.children], test.text == "or"
        return settling if settling in sides else None if None in sides else not settling
    if test.op == "unary" and test.text == "not":
        holds = truth(test.value, known)
        return None if holds is None else not holds
    value = evaluate(test, known)
    return None if value is NOT_CONSTANT else bool(value)


def evaluate(node: Node, known: Known) -> object:
    if (value := known(node)) is not NOT_CONSTANT:
        return value
    if node.op == "call":
        return _call(node, known)
    if node.op != "compare":
        return literal(node)
    operands = [evaluate(child, known) for child in node.children]
    if any(operand is NOT_CONSTANT for operand in operands):
        return NOT_CONSTANT
    try:
        steps = zip(node.text.split(","), operands, operands[1:], strict=False)
        return all(_COMPARISONS[sign](left, right) for sign, left, right in steps)
    except (TypeError, KeyError, ValueError):
        return NOT_CONSTANT


def _call(call: Node, known: Known) -> object:
    name, values = dotted(call.callee), [evaluate(argument, known) for argument in call.arguments]
    if call.callee.op == "attr" and call.callee.text in _TEXT_METHODS:
        text = evaluate(call.callee.value, known)
        if isinstance(text, str) and [*map(type, values)] == _TEXT_METHODS[call.callee.text]:
            return getattr(text, call.callee.text)(*values)
    if not values or values[0] is NOT_CONSTANT:
        return NOT_CONSTANT
    if name == "len" and isinstance(values[0], str | bytes | list | tuple | dict):
        return len(values[0])
    if name == "isinstance" and len(values) == 2:
        tested = call.arguments[1]
        listed = tested.children if tested.op == "tuple" else (tested,)
        classes = [getattr(builtins, dotted(node) or "", None) for node in listed]
        if all(isinstance(cls, type) for cls in classes):
            return any(cls in type(values[0]).__mro__ for cls in classes)
    return NOT_CONSTANT
