"""The messages with which a function or a class warns that it is deprecated."""

from collections.abc import Iterator

from suite_static.analyzer.semantics.scopes import Module, Scope
from suite_static.analyzer.syntax.facts import Docstring
from suite_static.analyzer.syntax.nodes import walk


def deprecation_messages(scope: Scope) -> Iterator[Docstring]:
    """Find the strings given to `@deprecated(...)`, and to a `warn(...)` about a deprecation."""
    if isinstance(scope, Module):
        return
    lines = scope.module.lines[scope.facts.start_line - 1 : scope.facts.end_line]
    if "eprecat" not in "".join(lines):
        return
    warnings = (site.node for site in scope.flow.calls if "warn" in site.node.callee.text)
    for call in (*scope.facts.decorators, *warnings):
        if any("eprecat" in node.text for node in walk(call)):
            yield from (scope.module.text_of(n) for n in call.passed if n.op in ("str", "fstring"))
