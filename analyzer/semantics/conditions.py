"""Under what condition a line runs."""

from collections.abc import Iterator

from msgspec import Struct

from suite_static.analyzer.semantics.flow import Site
from suite_static.analyzer.syntax.nodes import Node


class Condition(Struct, frozen=True):
    """A test that is `holds` at some place."""

    test: Node
    holds: bool


def conditions_at(site: Site) -> list[Condition]:
    """List the tests that are all settled when a site is reached, innermost first."""
    return [
        Condition(test, holds)
        for around in site.enclosures()
        if around.kind in ("if", "after")
        for test, holds in conjuncts(around.node, around.holds)
    ]


def conjuncts(test: Node, holds: bool) -> Iterator[tuple[Node, bool]]:
    """Split what it means that `test` is `holds` at each `not`, true `and` and false `or`."""
    pending = [(test, holds)]
    while pending:
        test, holds = pending.pop()
        if test.op == "unary" and test.text == "not":
            pending.append((test.children[0], not holds))
        elif test.op == "bool" and (test.text == "and") == holds:
            pending += [(test.children[1], holds), (test.children[0], holds)]
        else:
            yield test, holds
