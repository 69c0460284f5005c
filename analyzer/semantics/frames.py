"""Whether code reaches into the namespace of its caller."""

from collections.abc import Iterable
from itertools import islice

from suite_static.analyzer.semantics.calls import reachable
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Scope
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
    first = (callee.function for call in calls for callee in program.callees(scope, call).functions)
    reached = islice(reachable(program, first, certain_only=True), _MOST_CALLEES)
    return any(uses_names(found.function, ways) for found in reached)
