"""Work out the value of a constant expression, without running anything."""

import ast
import operator
import re
import warnings
from collections.abc import Callable
from typing import Any, Final

from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Scope
from suite_static.analyzer.semantics.values import Instance
from suite_static.analyzer.syntax.nodes import Node, dotted

NOT_CONSTANT: Final = object()

_KEYWORDS = {"None": None, "True": True, "False": False}
_DISPLAYS = {"tuple": tuple, "list": list, "set": list}
_ARITHMETIC: dict[str, Callable[[Any, Any], object]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}
_LONGEST = 200


def parse_literal(text: str) -> object:
    if len(text) > _LONGEST:
        return NOT_CONSTANT
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, OverflowError, RecursionError, MemoryError):
        return NOT_CONSTANT


def literal(node: Node, depth: int = 0) -> object:
    """Evaluate an expression made of literals alone. A set is given as a list."""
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
    if depth > 8 or node.op not in ("unary", "binary", *_DISPLAYS):
        return NOT_CONSTANT
    parts = [literal(child, depth + 1) for child in node.children]
    if any(part is NOT_CONSTANT for part in parts):
        return NOT_CONSTANT
    if node.op in _DISPLAYS:
        return _DISPLAYS[node.op](parts)
    if node.text not in _ARITHMETIC or not all(isinstance(part, int | float) for part in parts):
        return NOT_CONSTANT
    try:
        return _ARITHMETIC[node.text](*([0, *parts][-2:]))
    except ArithmeticError:
        return NOT_CONSTANT


def written_as(program: Program, scope: Scope, node: Node) -> Node:
    """Follow a name to the one literal or display that it always holds, if there is one."""
    name = dotted(node)
    if name is None:
        return node
    values = program.infer(scope, node)
    if len(values) != 1 or not isinstance(values[0], Instance) or not values[0].literal:
        return node
    found = values[0].literal
    if found.op in ("list", "set", "dict"):
        last = re.escape(name.rpartition(".")[2])
        grown = rf"\b{last}(?:\.(?:append|extend|insert|add|update|setdefault)\(|\[.{{0,80}}\] = )"
        if re.search(grown, scope.module.source):
            return node
    return found


def constant(program: Program, scope: Scope, node: Node) -> object:
    """Evaluate a literal, or a name for one."""
    return literal(written_as(program, scope, node))
