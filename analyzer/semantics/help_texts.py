"""The calls that declare an option, an argument or a field together with its help."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from suite_static.analyzer.claims.words import split_words
from suite_static.analyzer.semantics.constants import constant
from suite_static.analyzer.semantics.declarations import Declaration, literal_choices
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Function, Module, Scope
from suite_static.analyzer.semantics.signatures import Call
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.syntax.nodes import EMPTY, Node, entries, walk

ADDING_METHODS = ("add_argument", "add_option", "addoption", "make_option")
_HELP_KEYWORDS = {
    **dict.fromkeys(ADDING_METHODS, "help"),
    **dict.fromkeys(("option", "argument", "Option", "Argument", "field"), "help"),
    **dict.fromkeys(("Field", "Query", "Path", "Body", "Header", "Cookie", "Form"), "description"),
    **dict.fromkeys(("ArgumentParser", "add_parser", "command", "group", "Typer"), "epilog"),
}
"""By the name that the libraries give the call. They need not be installed."""
_PLAIN_ACTIONS = ("", "store", "store_true", "append", "extend", "count", "BooleanOptionalAction")
_PLAIN_TYPES = ("", "int", "float", "str", "string")
_NEGATIONS = frozenset({"no", "not", "dont", "disable", "skip", "without"})


class Option(Struct, frozen=True):
    call: Call
    help: Node
    name: str
    """That of its parameter or field, or else its longest flag."""
    annotation: Node | None = None
    value: Node | None = None
    """What its parameter or field is set to: the call itself, unless that is in the annotation."""

    @property
    def declaration(self) -> Declaration:
        line = (self.value or self.help).line
        default = self.call.keyword("default") or self.value
        if self.is_implicit or not (default or self.annotation):
            default = Node("const", line, "False" if self.is_implicit else "None")
        return Declaration(self.name, self.call.scope, line, self.annotation, default)

    @property
    def is_implicit(self) -> bool:
        """It is a switch, which is False unless a default is written."""
        is_switch = self._given("action") == "store_true" or self._given("is_flag") == "True"
        return is_switch and not (self.call.keyword("default") or self.value)

    @property
    def converts(self) -> bool:
        """Its `type` is code that may turn a default into quite another value."""
        return self._given("type") not in _PLAIN_TYPES

    @property
    def stores_other(self) -> bool:
        """What the program gets may not be the default that the call shows."""
        action = self._given("action")
        is_special = any(map(self.call.keyword, ("const", "flag_value", "callback", "epilog")))
        if is_special or action not in _PLAIN_ACTIONS:
            return True
        # The help of `--no-cache` may give the default of what it turns off.
        default = self.declaration.default or EMPTY
        is_switch = any(node.text in ("True", "False") for node in (default, *default.arguments))
        if is_switch and _NEGATIONS.intersection(split_words(self.name.partition("/")[0])[:1]):
            return True
        key = self._given("dest") or self.name.lstrip("-").replace("-", "_")
        for node in (site.node for site in self.call.scope.flow.calls):
            given = {argument.text: argument.value.text for argument in node.arguments}
            if node.callee.text == "set_defaults" and given.keys() & {key, "**"}:
                return True
            if (
                self.is_implicit
                and given.get("dest") == key
                and node.arguments != self.call.arguments
            ):
                return True
        return False

    def choices(self, program: Program) -> tuple[list[str], Evidence]:
        """List what `choices=`, a `Choice` type or a `Literal` allows."""
        written, converter = self.call.keyword("choices"), self.call.keyword("type") or EMPTY
        if converter.callee.text == "Choice" and converter.arguments:
            written = converter.arguments[0]
        elif converter.text not in ("", "str", "choice", "lower", "upper") or converter.arguments:
            return [], self.declaration.evidence  # The choices are for the converted value.
        if written is None:
            return literal_choices(program, self.declaration), self.declaration.evidence
        values = constant(program, self.call.scope, written)
        listed = [*values] if isinstance(values, list | tuple) else []
        are_strings = all(isinstance(value, str) for value in listed)
        return listed if are_strings else [], Evidence(self.call.scope, written.line)

    def _given(self, keyword: str) -> str:
        node = self.call.keyword(keyword)
        return "" if node is None else node.callee.text or node.op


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
