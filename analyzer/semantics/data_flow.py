"""Which expressions a value is made from."""

from collections.abc import Iterator

from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Module, Scope
from suite_static.analyzer.semantics.values import Instance
from suite_static.analyzer.syntax.nodes import Node, walk

_MOST_EXPRESSIONS = 40


def contributors(program: Program, scope: Scope, node: Node) -> Iterator[tuple[Scope, Node]]:
    """Yield an expression's parts, and those of the assignments and results that it uses."""
    pending = [(scope, node)]
    for scope, whole in pending:
        for part in walk(whole):
            yield scope, part
            if len(pending) < _MOST_EXPRESSIONS:
                pending += [
                    found for found in _behind(program, scope, part) if found not in pending
                ]


def _behind(program: Program, scope: Scope, node: Node) -> Iterator[tuple[Scope, Node]]:
    if node.op == "call":
        for callee in (value.function for value in program.callees(scope, node).functions):
            yield from ((callee, site.node) for site in callee.flow.returns)
    elif node.op in ("name", "attr"):
        values = program.infer(scope, node)
        literals = (v.literal for v in values if isinstance(v, Instance) and v.literal)
        yield from ((scope, literal) for literal in literals if literal.op == "str")
    if node.op == "name":
        while not (bindings := scope.flow.reaching(node)) and not isinstance(scope, Module):
            scope = scope.parent
        for binding in bindings:
            if binding.kind in ("assign", "augmented", "each", "with"):
                yield scope, binding.node
