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

if TYPE_CHECKING:
    from suite_static.resolvers.inference.core import Inference

LITERALS = frozenset({"str", "bytes", "number", "const", "fstring"})
_CONSTANTS = {"None": "None", "True": "bool", "False": "bool", "...": "ellipsis"}
_NUMBERS = ("bool", "int", "float", "complex")
_SEQUENCES = ("str", "bytes", "list", "tuple")
_SPECIAL = {"+": "add", "-": "sub", "*": "mul", "/": "truediv", "|": "or", "&": "and"}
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
        left = tuple(each for each in operands[0] if node.text == "and" or not is_nothing(each))
        return union([left, operands[1]])
    if node.op == "compare":
        # Arrays and query builders answer a comparison with one of themselves.
        return _BOOL if all(_is_builtin(each) for side in operands for each in side) else UNKNOWN
    if node.op == "unary":
        return union(_promoted(node.text, each, each) for each in operands[0])
    if node.text == "|" and any(
        isinstance(v, ClassValue | Foreign | Deferred) for v in operands[0]
    ):
        return (Deferred(scope, node), *UNKNOWN)
    return binary(inference, node.text, *operands)


def binary(inference: Inference, symbol: str, lefts: Values, rights: Values) -> Values:
    lefts, rights = (union([tuple(map(without_literal, side))]) for side in (lefts, rights))
    return union(_combined(inference, symbol, left, right) for left in lefts for right in rights)


def _combined(inference: Inference, symbol: str, left: Value, right: Value) -> Values:
    if not isinstance(left, Instance):
        return UNKNOWN
    if isinstance(left.cls, Class):
        special = _SPECIAL.get(symbol)
        return inference.special(left, f"__{special}__") if special else UNKNOWN
    if symbol == "%" and left.cls in ("str", "bytes"):
        return (Instance(left.cls),)
    if left.cls == "pathlib.Path" and symbol == "/":
        return (left,)
    if left.cls in ("str", "bytes") and symbol == "+":
        return (Instance(left.cls),)
    if not isinstance(right, Instance):
        return UNKNOWN
    if left.cls in _SEQUENCES and symbol == "*" and right.cls == "int":
        return (Instance(left.cls, (union(left.items),) if left.items else ()),)
    if left.cls == right.cls and left.cls in ("list", "tuple", "set", "frozenset"):
        return (Instance(left.cls, (union(left.items + right.items),)),)
    return _promoted(symbol, left, right)


def _promoted(symbol: str, left: Value, right: Value) -> Values:
    kinds = [each.cls for each in (left, right) if isinstance(each, Instance)]
    ranks = [_NUMBERS.index(kind) for kind in kinds if kind in _NUMBERS]
    if len(ranks) < 2 or symbol == "**":
        return UNKNOWN
    least = 2 if symbol == "/" else 0 if symbol in ("|", "&", "^") else 1
    return (Instance(_NUMBERS[max(*ranks, least)]),)


def _is_builtin(value: Value) -> bool:
    return isinstance(value, Instance) and value.cls in (
        *_NUMBERS,
        *_SEQUENCES,
        "None",
        "dict",
        "set",
    )
