"""The calls that declare an option, an argument or a field together with its help."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from suite_static.analyzer.semantics.scopes import Function, Module, Scope
from suite_static.analyzer.semantics.signatures import Call
from suite_static.analyzer.syntax.nodes import EMPTY, Node, entries, walk

_HELP_KEYWORDS = {
    **dict.fromkeys(("add_argument", "add_option", "addoption", "make_option"), "help"),
    **dict.fromkeys(("option", "argument", "Option", "Argument", "field"), "help"),
    **dict.fromkeys(("Field", "Query", "Path", "Body", "Header", "Cookie", "Form"), "description"),
}
"""By the name that the libraries give the call. They need not be installed."""


class Option(Struct, frozen=True):
    call: Call
    help: Node
    name: str
    """That of its parameter or field, or else its longest flag."""
    annotation: Node | None = None
    value: Node | None = None
    """What its parameter or field is set to: the call itself, unless that is in the annotation."""


@lru_cache(maxsize=8)
def options_in(scope: Scope) -> dict[Node, Option]:
    """Find the calls in a scope's decorators, signature and body."""
    found = {}
    for home, name, annotation, value, root in _places(scope):
        for node in walk(root):
            if (text := _help_string(node)) and node not in found:
                call = Call(home, node.arguments)
                flags = [given.text for given in call.positional if given.op == "str"]
                if name and (node is value or root is annotation):
                    found[node] = Option(call, text, name, annotation, value)
                elif not name:
                    found[node] = Option(call, text, max(flags, key=len, default=node.callee.text))
    return found


def _places(scope: Scope) -> Iterator[tuple[Scope, str, Node | None, Node | None, Node]]:
    """Yield the expressions to search, each with its scope and any variable that it belongs to."""
    if not isinstance(scope, Module):
        yield from ((scope.parent, "", None, None, node) for node in scope.facts.decorators)
    if isinstance(scope, Function):
        for parameter in scope.parameters:
            parts = parameter.annotation, parameter.default
            yield from ((scope.parent, parameter.name, *parts, root) for root in parts if root)
    for statement in scope.body.children:
        if statement.op == "annotated":
            target, annotation, value = (*statement.children, None)[:3]
            if target and not isinstance(scope, Function):
                parts = annotation, value
                yield from ((scope, target.text, *parts, root) for root in parts if root)
        yield scope, "", None, None, statement


def _help_string(node: Node) -> Node | None:
    if node.op != "call" or node.callee.text not in _HELP_KEYWORDS:
        return None
    given = entries(node)
    text = (entries(given.get("metadata", EMPTY)) | given).get(
        _HELP_KEYWORDS[node.callee.text], EMPTY
    )
    # `_("...")`, `dedent("...")`, `"..." % values` and `"...".format(values)`
    while text.op in ("call", "attr") or (text.op == "binary" and text.text == "%"):
        is_wrapped = len(text.arguments) == 1 and text.callee.value.op not in ("str", "fstring")
        text = text.arguments[0] if is_wrapped else text.value
    return text if text.op == "fstring" or (text.op == "str" and text.text.strip()) else None
