"""The calls that declare an option, an argument or a field together with its help."""

from __future__ import annotations

from collections.abc import Iterator

from suite_static.analyzer.semantics.scopes import Function, Module, Scope
from suite_static.analyzer.syntax.nodes import EMPTY, Node, walk

_HELP_KEYWORDS = {
    **dict.fromkeys(("add_argument", "add_option", "addoption", "make_option"), "help"),
    **dict.fromkeys(("option", "argument", "Option", "Argument"), "help"),
    **dict.fromkeys(("Field", "Query", "Path", "Body", "Header", "Cookie", "Form"), "description"),
}
"""By the name that the libraries give the call. They need not be installed."""


def help_calls(scope: Scope) -> Iterator[Node]:
    """Find them in a scope's decorators, signature and body."""
    roots: list[Node | None] = [] if isinstance(scope, Module) else [*scope.facts.decorators]
    if isinstance(scope, Function):
        roots += (part for given in scope.parameters for part in (given.annotation, given.default))
    for root in filter(None, (*roots, scope.body)):
        yield from (node for node in walk(root) if help_string(node) is not EMPTY)


def help_string(call: Node) -> Node:
    """Give the literal help of a call, or `EMPTY`."""
    if call.op != "call" or call.callee.text not in _HELP_KEYWORDS:
        return EMPTY
    text = keyword(call, _HELP_KEYWORDS[call.callee.text]) or EMPTY
    # `_("...")`, `dedent("...")`, `"..." % values` and `"...".format(values)`
    while text.op in ("call", "attr") or (text.op == "binary" and text.text == "%"):
        is_wrapped = len(text.arguments) == 1 and text.callee.value.op not in ("str", "fstring")
        text = text.arguments[0] if is_wrapped else text.value
    return text if text.op == "fstring" or (text.op == "str" and text.text.strip()) else EMPTY


def keyword(call: Node, name: str) -> Node | None:
    """Give the value that a call passes by this name."""
    passed = (given for given in call.arguments if given.op == "keyword" and given.text == name)
    return next((given.value for given in passed), None)
