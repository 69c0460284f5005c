"""The value of a constant expression, worked out without running anything."""

import operator
from collections.abc import Callable
from typing import Any

from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Module, Scope
from suite_static.analyzer.semantics.values import Foreign, Instance, Unknown
from suite_static.analyzer.syntax.literals import NOT_CONSTANT, parse_literal
from suite_static.analyzer.syntax.nodes import Node, dotted

__all__ = ["NOT_CONSTANT", "constant", "literal", "parse_literal", "written_as"]

_KEYWORDS = {"None": None, "True": True, "False": False}
_DISPLAYS = {"tuple": tuple, "list": list, "set": list}
_COPIES = [(Foreign(name),) for name in ("tuple", "list", "set", "frozenset", "sorted")]
_ARITHMETIC: dict[str, Callable[[Any, Any], object]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "**": lambda base, power: base**power if max(abs(base), abs(power)) <= 1024 else NOT_CONSTANT,
    "<<": lambda number, places: number << places if places <= 64 else NOT_CONSTANT,
}
_DEEPEST = 8


def literal(node: Node) -> object:
    """Evaluate an expression made of literals alone. A set is given as a list."""
    return _folded(node, lambda part: part, _DEEPEST)


def constant(program: Program, scope: Scope, node: Node) -> object:
    """Evaluate an expression made of literals and of names for them."""
    return _folded(node, lambda part: written_as(program, scope, part), _DEEPEST)


def written_as(program: Program, scope: Scope, node: Node) -> Node:
    """Follow a name to the one literal or display that it always holds, if there is one."""
    if len(node.arguments) == 1 and program.infer(scope, node.callee) in _COPIES:
        return written_as(program, scope, node.arguments[0])
    # After a test of its class, all that is known of a parameter may be its default.
    if dotted(node) is None or any(binding.parameter for binding in scope.flow.reaching(node)):
        return node
    values = program.infer(scope, node)
    if node.op == "attr" and node.text.isupper():
        # Inference allows for a subclass that sets its own, but the text speaks of this class.
        values = tuple(value for value in values if not isinstance(value, Unknown))
    if len(values) != 1 or not isinstance(values[0], Instance) or not values[0].literal:
        return node
    found = values[0].literal
    is_mutable = found.op in ("list", "set", "dict")
    return node if is_mutable and _is_changed(scope.module, node.text) else found


def _is_changed(module: Module, name: str) -> bool:
    lines = [number for number, _ in module.lines_with(name)]
    using = (scope for scope in module.definitions if any(map(scope.spans, lines)))
    flows = (module.flow, *(scope.flow for scope in using))
    return any(node.text == name for flow in flows for node in flow.changed_in_place())


def _folded(node: Node, follow: Callable[[Node], Node], depth: int) -> object:
    written, node = node, follow(node)
    if node.op == "str":
        return node.text
    if node.op == "bytes":
        return node.text.encode("latin-1", "replace")
    if node.op == "const":
        return _KEYWORDS.get(node.text, NOT_CONSTANT)
    if node.op == "number":
        return parse_literal(node.text)
    if node.op == "dict" and not node.children:
        return {}
    if not depth or node.op not in ("unary", "binary", *_DISPLAYS):
        return NOT_CONSTANT
    # The names in a display that was reached through a name belong to another scope.
    parts = [
        _folded(child, follow, depth - 1) if node is written else literal(child)
        for child in node.children
    ]
    if any(part is NOT_CONSTANT for part in parts):
        return NOT_CONSTANT
    if node.op in _DISPLAYS:
        return _DISPLAYS[node.op](parts)
    if node.text not in _ARITHMETIC or not all(isinstance(part, int | float) for part in parts):
        return NOT_CONSTANT
    try:
        return _ARITHMETIC[node.text](*([0, *parts][-2:]))
    except (ArithmeticError, TypeError, ValueError):
        return NOT_CONSTANT
