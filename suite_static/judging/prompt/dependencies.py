"""One level of the dependency tree, which both a prompt and a `FunctionInfo` are grown from."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from suite_static.analyzer.semantics.scopes import Class, Function, Module, Scope
    from suite_static.resolvers.graph.edges import Dependencies, Edge

    FindDependencies = Callable[[Scope], Dependencies]


def calls_from(
    definition: Function | Class, dependencies: FindDependencies
) -> tuple[list[Edge], list[str]]:
    """Give the edges that leave a definition and those nested in it, and the unresolved calls."""
    found = [dependencies(scope) for scope in (definition, *nested_in(definition))]
    edges = (edge for part in found for edge in part.edges)
    return (
        [edge for edge in edges if not holds(definition, edge.target.module, edge.target.line)],
        [call.written for part in found for call in part.unresolved],
    )


def imports_read(definition: Function | Class) -> set[tuple[str, str, str]]:
    """Give each of the module's imported names that a definition reads, and what it stands for."""
    bindings = definition.module.flow.bindings
    return {
        (name, binding.node.text if binding.kind == "from" else "", binding.imported)
        for scope in (definition, *nested_in(definition))
        for name in scope.flow.reads
        for binding in bindings.get(name, ())
        if binding.imported
    }


def nested_in(outer: Function | Class) -> list[Function | Class]:
    definitions = outer.module.definitions
    start = bisect_left(definitions, outer.line + 1, key=lambda inner: inner.line)
    end = bisect_left(definitions, outer.facts.end_line + 1, key=lambda inner: inner.line)
    return definitions[start:end]


def holds(definition: Function | Class, module: Module, line: int) -> bool:
    facts = definition.facts
    return definition.module.path == module.path and facts.start_line <= line <= facts.end_line


def place_of(definition: Function | Class) -> tuple[str, int]:
    return definition.module.path, definition.line
