"""Digests of code that docstrings, comments and layout do not alter."""

import hashlib

from suite_static.analyzer.semantics.scopes import Class, Function, Module, Scope
from suite_static.analyzer.syntax.nodes import EMPTY, Node, walk


def code_digest(scope: Scope) -> str:
    """Digest a scope and all that is defined in it, leaving out docstrings, comments and layout."""
    header = None if isinstance(scope, Module) else header_of(scope)
    nested = (node.offset for node in walk(scope.body) if node.op in ("def", "class"))
    inner = [code_digest(scope.module.definitions[place]) for place in nested]
    return digest_of((header, shape_of(scope.body), inner))


def header_of(scope: Class | Function) -> list[object]:
    facts = scope.facts
    header: list[object] = [facts.kind, facts.name, len(facts.decorators)]
    for parameter in facts.parameters:
        header += (
            parameter.name,
            parameter.kind,
            shape_of(parameter.annotation),
            shape_of(parameter.default),
        )
    return [*header, *map(shape_of, (*facts.decorators, *facts.bases, facts.returns))]


def shape_of(root: Node | None) -> list[object]:
    return [(node.op, node.text, len(node.children)) for node in walk(root or EMPTY)]


def digest_of(content: object) -> str:
    return hashlib.blake2b(ascii(content).encode(), digest_size=10).hexdigest()
