"""Annotations written as strings."""

import ast
import warnings
from functools import lru_cache

from suite_static.analyzer.syntax.nodes import EMPTY, Node

_LONGEST = 500


@lru_cache(maxsize=4096)
def parse_type_string(text: str) -> Node:
    """Parse a type expression into nodes on line 0. What is no type becomes `empty`."""
    if len(text) > _LONGEST:
        return EMPTY
    try:
        with warnings.catch_warnings(action="ignore"):
            return _node(ast.parse(f"({text})", mode="eval").body)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return EMPTY


def _node(tree: ast.expr) -> Node:
    match tree:
        case ast.Name(name):
            return Node("name", 0, name)
        case ast.Attribute(owner, name):
            return Node("attr", 0, name, (_node(owner),))
        case ast.Subscript(owner, key):
            return Node("index", 0, "", (_node(owner), _node(key)))
        case ast.Tuple(items) | ast.List(items):
            children = tuple(map(_node, items))
            return Node("tuple" if isinstance(tree, ast.Tuple) else "list", 0, "", children)
        case ast.BinOp(left, ast.BitOr(), right):
            return Node("binary", 0, "|", (_node(left), _node(right)))
        case ast.Constant(str(text)):
            return Node("str", 0, text)
        case ast.Constant(None | bool() as value):
            return Node("const", 0, str(value))
        case ast.Constant(int(number)):
            return Node("number", 0, str(number))
        case ast.Constant(value) if value is ...:
            return Node("const", 0, "...")
    return EMPTY
