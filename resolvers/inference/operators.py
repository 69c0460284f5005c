"""The values of literals and operators."""

from __future__ import annotations

from typing import TYPE_CHECKING

from suite_static.analyzer.semantics.scopes import Class, Scope
from suite_static.analyzer.semantics.values import (
    UNKNOWN,
    ClassValue,
    Deferred,
    Foreign,
    Instance,
    Value,
    Values,
    is_nothing,
    union,
    without_literal,
)
from suite_static.analyzer.syntax.nodes import Node
from suite_static.resolvers.inference.arrays import NDARRAY, is_array_operation

if TYPE_CHECKING:
    from suite_static.resolvers.inference.core import Inference

LITERALS = frozenset({"str", "bytes", "number", "const", "fstring"})
_ARITHMETIC = {
    "+": "add", "-": "sub", "*": "mul", "/": "truediv", "//": "floordiv", "%": "mod", "**": "pow",
    "@": "matmul", "|": "or", "&": "and", "^": "xor", "<<": "lshift", ">>": "rshift",
}  # fmt: skip
_COMPARISONS = {
    "==": ("eq", "eq"), "!=": ("ne", "ne"), "<": ("lt", "gt"), ">": ("gt", "lt"),
    "<=": ("le", "ge"), ">=": ("ge", "le"),
}  # fmt: skip
BINARY_METHODS = {
    **{symbol: (f"__{name}__", f"__r{name}__") for symbol, name in _ARITHMETIC.items()},
    **{symbol: (f"__{own}__", f"__{other}__") for symbol, (own, other) in _COMPARISONS.items()},
}
"""For each operator, the left operand's special method and the right one's."""
UNARY_METHODS = {"-": "__neg__", "+": "__pos__", "~": "__invert__", "not": "__bool__"}
_CONSTANTS = {"None": "None", "True": "bool", "False": "bool", "...": "ellipsis"}
_NOT_IMPLEMENTED = Foreign("NotImplemented")
_BOOL: Values = (Instance("bool"),)


def literal(node: Node) -> Instance:
    if node.op == "fstring":
        return Instance("str" if node.text == "f" else "string.templatelib.Template")
    if node.op == "number":
        text = node.text.lower()
        is_float = not text.startswith("0x") and ("." in text or "e" in text)
        kind = "complex" if text.endswith("j") else "float" if is_float else "int"
        return Instance(kind, literal=node)
    return Instance(_CONSTANTS[node.text] if node.op == "const" else node.op, literal=node)


def evaluate(inference: Inference, scope: Scope, node: Node) -> Values:
    if node.text in ("not", "is", "is not", "in", "not in"):
        return _BOOL
    operands = [inference.expression(scope, child) for child in node.children]
    if node.op == "bool":
        left = tuple(value for value in operands[0] if node.text == "and" or not is_nothing(value))
        return union([left, operands[1]])
    operands = [inference.objects(side) for side in operands]
    if node.op == "unary":
        return union(inference.special(value, UNARY_METHODS[node.text]) for value in operands[0])
    if node.op == "compare":
        # Arrays and query builders answer a comparison with one of themselves.
        if all(_is_standard(inference, value) for side in operands for value in side):
            return _BOOL
        if node.text not in BINARY_METHODS:
            return UNKNOWN
    if node.text == "|" and any(
        isinstance(value, ClassValue | Foreign | Deferred) for value in operands[0]
    ):
        return (Deferred(scope, node), *UNKNOWN)
    return binary(inference, node.text, *operands)


def binary(inference: Inference, symbol: str, lefts: Values, rights: Values) -> Values:
    lefts, rights = (union([tuple(map(without_literal, side))]) for side in (lefts, rights))
    return union(_combined(inference, symbol, left, right) for left in lefts for right in rights)


def in_place_method(symbol: str) -> str:
    return f"__i{_ARITHMETIC[symbol]}__"


def _combined(inference: Inference, symbol: str, left: Value, right: Value) -> Values:
    if not isinstance(left, Instance):
        return UNKNOWN
    if left.cls in ("str", "bytes") and symbol in ("+", "%"):
        return (Instance(left.cls),)
    if is_array_operation(left, right):
        return (NDARRAY,)
    is_builtin = isinstance(left.cls, str) and "." not in left.cls
    is_known = _is_standard(inference, right) or isinstance(getattr(right, "cls", None), Class)
    if not is_known and (is_builtin or symbol in _COMPARISONS):
        return UNKNOWN  # It may be an array, to which a number or a list gives way.
    own, reflected = BINARY_METHODS[symbol]
    found = inference.operate(left, own, (right,))
    if not found or (_NOT_IMPLEMENTED in found and is_known):
        found = union([found, inference.operate(right, reflected, (left,))])
    return tuple(value for value in found if value != _NOT_IMPLEMENTED) or UNKNOWN


def _is_standard(inference: Inference, value: Value) -> bool:
    return (
        isinstance(value, Instance)
        and isinstance(value.cls, str)
        and inference.stdlib.stub_class(value.cls) is not None
    )
