"""A module's part of the call graph, by dotted names."""

from __future__ import annotations

from typing import TYPE_CHECKING

from suite_static.analyzer.semantics.scopes import Class, Module, Scope
from suite_static.resolvers.graph.ranking import rank

if TYPE_CHECKING:
    from suite_static.resolvers.project import Project


def module_edges(project: Project, module: Module) -> dict[str, list[tuple[str, str]]]:
    """Map the module and each function in it to its callees, each with how it was found."""
    graph: dict[str, dict[str, str]] = {}
    scopes: list[Scope] = [module, *module.definitions]
    for scope in scopes:
        caller = scope
        while isinstance(caller, Class):  # A class body runs as part of the code around it.
            caller = caller.parent
        callees = graph.setdefault(caller.full_name, {})
        for edge in project.dependencies(scope).edges:
            name = edge.target.full_name
            callees[name] = min(edge.how, callees.get(name, edge.how), key=rank)
    return {caller: sorted(callees.items()) for caller, callees in graph.items()}
