"""Digests of code that docstrings, comments and layout do not alter."""

import hashlib
from collections.abc import Container

from suite_static.analyzer.semantics.scopes import Class, Function, Module, Scope
from suite_static.analyzer.syntax.nodes import EMPTY, Node, walk


def code_digest(scope: Scope, prose: Container[Node] = ()) -> str:
    """Digest a scope and all that is defined in it, leaving out docstrings, comments and layout.

    Of the strings in `prose`, only the place counts.
    """
    header = None if isinstance(scope, Module) else header_of(scope, prose)
    nested = (node.offset for node in walk(scope.body) if node.op in ("def", "class"))
    inner = [code_digest(scope.module.definitions[place], prose) for place in nested]
    return digest_of((header, shape_of(scope.body, prose), inner))


def header_of(scope: Class | Function, prose: Container[Node] = ()) -> list[object]:
    facts = scope.facts
    header: list[object] = [facts.kind, facts.name, len(facts.decorators)]
    for parameter in facts.parameters:
        header += (
            parameter.name,
            parameter.kind,
            shape_of(parameter.annotation, prose),
            shape_of(parameter.default, prose),
        )
    parts = (*facts.decorators, *facts.bases, facts.returns)
    return [*header, *(shape_of(part, prose) for part in parts)]


def shape_of(root: Node | None, prose: Container[Node] = ()) -> list[object]:
    return [
        (node.op, "" if node in prose else node.text, len(node.children))
        for node in walk(root or EMPTY)
    ]


def digest_of(content: object) -> str:
    return hashlib.blake2b(ascii(content).encode(), digest_size=10).hexdigest()
