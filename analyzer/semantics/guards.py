"""Which of a function's opening checks refuses a call whose arguments are all constants."""

import builtins
import operator
from collections.abc import Callable, Mapping
from typing import Any

from suite_static.analyzer.semantics.constants import NOT_CONSTANT, literal
from suite_static.analyzer.syntax.nodes import Node, dotted

_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
    "==": operator.eq, "!=": operator.ne, "is": operator.is_, "is not": operator.is_not,
    "in": lambda item, holder: item in holder, "not in": lambda item, holder: item not in holder,
}  # fmt: skip


def first_statement(block: Node, arguments: Mapping[str, object]) -> Node | None:
    """Follow the tests that the arguments settle, to the first statement of any other kind."""
    for statement in block.children:
        truth = evaluate(statement.test, arguments) if statement.op == "if" else NOT_CONSTANT
        if truth is NOT_CONSTANT:
            return statement
        if reached := first_statement(statement.body if truth else statement.orelse, arguments):
            return reached
    return None


def evaluate(node: Node, arguments: Mapping[str, object]) -> object:
    """Evaluate a test for constant arguments; `NOT_CONSTANT` if they do not settle it."""
    if node.op == "name":
        return arguments.get(node.text, NOT_CONSTANT)
    if node.op == "call":
        return _builtin_call(node, arguments)
    if node.op == "bool":
        left = evaluate(node.children[0], arguments)
        is_settled = left is NOT_CONSTANT or bool(left) == (node.text == "or")
        return left if is_settled else evaluate(node.children[1], arguments)
    if node.op != "compare" and (node.op, node.text) != ("unary", "not"):
        return literal(node)
    operands = [evaluate(child, arguments) for child in node.children]
    if any(operand is NOT_CONSTANT for operand in operands):
        return NOT_CONSTANT
    if node.op == "unary":
        return not operands[0]
    try:
        steps = zip(node.text.split(","), operands, operands[1:], strict=False)
        return all(_COMPARISONS[sign](left, right) for sign, left, right in steps)
    except (TypeError, KeyError, ValueError):
        return NOT_CONSTANT


def _builtin_call(call: Node, arguments: Mapping[str, object]) -> object:
    name = dotted(call.callee)
    value = evaluate(call.arguments[0], arguments) if call.arguments else NOT_CONSTANT
    if name == "len" and isinstance(value, str | bytes | list | tuple | dict):
        return len(value)
    if name == "isinstance" and len(call.arguments) == 2 and value is not NOT_CONSTANT:
        tested = call.arguments[1]
        listed = tested.children if tested.op == "tuple" else (tested,)
        classes = [getattr(builtins, dotted(node) or "", None) for node in listed]
        if all(isinstance(cls, type) for cls in classes):
            return any(cls in type(value).__mro__ for cls in classes)
    return NOT_CONSTANT
