"""Whether code reaches into the namespace of its caller."""

from collections.abc import Iterable
from itertools import islice

from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Function, Scope
from suite_static.analyzer.syntax.nodes import Node

LOCALS = ("f_locals", "getargvalues")
GLOBALS = ("f_globals",)
_MOST_CALLEES = 60


def uses_names(scope: Scope, names: Iterable[str]) -> bool:
    """Tell whether a body reads one of some names, bare or as an attribute."""
    flow = scope.flow
    return not {*flow.reads, *(node.text for node in flow.attributes)}.isdisjoint(names)


def opens_frames(
    program: Program, scope: Scope, calls: Iterable[Node], ways: tuple[str, ...]
) -> bool:
    """Tell whether the callees, or theirs in turn, get at a frame's `LOCALS` or `GLOBALS`."""
    if not any(program.occurs(way, "code") for way in ways):
        return False

    def callees(caller: Scope, nodes: Iterable[Node]) -> dict[Function, None]:
        found = (program.callees(caller, node).functions for node in nodes)
        return dict.fromkeys(callee.function for callees in found for callee in callees)

    # `reachable` also looks for all that may run, which in a large project is most of it.
    reached = [*callees(scope, calls)]
    for function in islice(reached, _MOST_CALLEES):
        if uses_names(function, ways):
            return True
        inner = callees(function, (site.node for site in function.flow.calls))
        reached += [callee for callee in inner if callee not in reached]
    return False
