"""The job that lists a file's calls."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from suite_static.resolvers.graph.module_graph import module_edges
from suite_static.resolvers.graph.ranking import rank

if TYPE_CHECKING:
    from suite_static.analyzer.semantics.scopes import Module
    from suite_static.resolvers.project import Project

Graph = dict[str, dict[str, str]]
"""For each caller, its callees and how each was found."""


def file_graph(project: Project, module: Module, argument: None) -> Graph:
    graph: Graph = {}
    for caller, edges in module_edges(project, module).items():
        add_edges(graph, caller, edges)
    return graph


def add_edges(graph: Graph, caller: str, edges: Iterable[tuple[str, str]]) -> None:
    """Record a caller's edges. One that is found twice keeps its surer tier."""
    callees = graph.setdefault(caller, {})
    for callee, how in edges:
        callees[callee] = min(how, callees.get(callee, how), key=rank)


def reachable(graph: Graph, starts: Iterable[str], max_depth: int | None) -> Graph:
    """Keep the edges that lie at most `max_depth` calls from the starts."""
    depths = dict.fromkeys(starts, 0)
    queue = list(depths)
    kept: Graph = {caller: {} for caller in queue}
    for caller in queue:
        if caller in graph and depths[caller] != max_depth:
            kept[caller] = graph[caller]
            fresh = [callee for callee in graph[caller] if callee not in depths]
            depths |= dict.fromkeys(fresh, depths[caller] + 1)
            queue += fresh
    return kept
