"""Follow an expression back to those that can have made its value.

Inference says what class a value has. The inventory must tell one parser from another, and needs
the very strings that a helper is called with.
"""

import re
from collections.abc import Container, Iterator
from itertools import islice, product
from typing import NamedTuple

from suite_static.analyzer.inventory import ANY, scopes_matching
from suite_static.analyzer.semantics.attributes import assignments
from suite_static.analyzer.semantics.flow import Binding
from suite_static.analyzer.semantics.members import holder_of
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Class, Function, Module, Scope
from suite_static.analyzer.semantics.signatures import bind, signature_of
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.syntax.nodes import EMPTY, Node, entries

_DEEPEST = 24
_MOST_VALUES = 400
_MOST_CALLER_FILES = 40
# "%s", "%(name)s", "{}" and "{name}"
_FIELD = re.compile(r"%(?:\(\w+\))?[sdr]|\{[^{}]*\}")
_COPIES = ("list", "tuple", "set", "frozenset", "sorted", "reversed")


class Origin(NamedTuple):
    """A literal, a display, a call of outside code or a `def`. `EMPTY` is what was lost."""

    scope: Scope
    node: Node

    @property
    def definition(self) -> Class | Function | None:
        is_defined = self.node.op in ("def", "class")
        return self.scope.module.definitions[self.node.offset] if is_defined else None

    @property
    def evidence(self) -> Evidence:
        return Evidence(self.scope, self.node.line)


class Origins:
    def __init__(self, program: Program, stop_at: Container[Node] = ()) -> None:
        """`stop_at` are calls of the project's own functions that count as making a value."""
        self.program = program
        self._stop_at = stop_at
        self._known: dict[Node, list[Origin]] = {}
        self._depth = 0

    def of(self, scope: Scope, node: Node) -> list[Origin]:
        if node.op not in ("name", "attr", "call", "ternary", "bool") or node in self._stop_at:
            return [Origin(scope, node)]
        if node not in self._known and self._depth < _DEEPEST:
            self._known[node] = [Origin(scope, EMPTY)]  # What a cycle gets.
            self._depth += 1
            found = [*dict.fromkeys(self._follow(scope, node))]
            self._depth -= 1
            if 0 < len(found) <= _MOST_VALUES:
                self._known[node] = found
        return self._known.get(node) or [Origin(scope, EMPTY)]

    def member(self, holder: Module | Class, name: str) -> Iterator[Origin]:
        """Follow a module's variable or a class's attribute."""
        if isinstance(holder, Class):
            family = self.program.own_ancestors(holder)
            places = [place for cls in family for place in assignments(cls, name)]
        else:
            places = [(holder, binding) for binding in holder.flow.bindings.get(name, ())]
        if not places or self._depth >= _DEEPEST:
            yield Origin(holder, EMPTY)
            return
        self._depth += 1
        found = [origin for place in places for origin in self._bound(*place)]
        self._depth -= 1
        yield from found

    def items(self, scope: Scope, iterable: Node) -> Iterator[Origin]:
        """Follow what a loop over a value would get. A dict's items are its `pair` nodes."""
        if iterable.callee.text in _COPIES and iterable.arguments:
            yield from self.items(scope, iterable.arguments[0])
            return
        is_view = iterable.callee.text in ("items", "keys", "values") and iterable.op == "call"
        view = iterable.callee.text if is_view else "keys"
        for home, display in self.of(scope, iterable.callee.value if is_view else iterable):
            # An empty one is filled later.
            is_listed = display.op in ("list", "tuple", "set", "dict") and display.children
            for item in display.children if is_listed else (EMPTY,):
                is_split = item.op == "pair" and view != "items"
                yield from self.of(home, item.children[view == "values"] if is_split else item)

    def strings(self, scope: Scope, node: Node, depth: int = 0) -> list[str]:
        """List what a string can be, with `ANY` for each part that is not known."""
        origins = self.items(scope, node.value) if node.op == "star" else self.of(scope, node)
        texts = (text for origin in origins for text in self._texts(*origin, depth + 1))
        found = [*dict.fromkeys(islice(texts, _MOST_VALUES + 1))]
        return found if len(found) <= _MOST_VALUES else [ANY]

    def keywords(self, scope: Scope, node: Node) -> dict[str, Origin]:
        """Give a call's keywords or a dict's entries. `ANY` is among them if some were lost."""
        found = {name: Origin(scope, value) for name, value in entries(node).items()}
        for star in (child for child in node.children if child.text == "**" and child.op == "star"):
            for home, display in self.of(scope, star.value):
                found |= {name: Origin(home, value) for name, value in entries(display).items()}
                found |= {} if entries(display) else {ANY: Origin(scope, star)}
        return found

    def _texts(self, scope: Scope, node: Node, depth: int) -> list[str]:
        method = node.callee.text if node.op == "call" and node.callee.op == "attr" else ""
        if node.op == "str":
            return [node.text]
        if node.op == "const":
            return []
        if depth > 3:
            return [ANY]
        if node.op == "fstring" or (node.op, node.text) == ("binary", "+"):
            # An empty name is a base class's, which its subclasses fill in.
            parts = [
                [t or ANY for t in self.strings(scope, part, depth) or [""]]
                for part in node.children
            ]
            return ["".join(chosen) for chosen in islice(product(*parts), _MOST_VALUES + 1)]
        if method == "format" or (node.op, node.text) == ("binary", "%"):
            return [_FIELD.sub(ANY, text) for text in self.strings(scope, node.callee.value, depth)]
        given = [argument.text for argument in node.arguments if argument.op == "str"]
        if (method, len(given)) in (("upper", 0), ("lower", 0), ("replace", 2)):
            texts = self.strings(scope, node.callee.value, depth)
            return [getattr(text, method)(*given) for text in texts]
        return [ANY]

    def _follow(self, scope: Scope, node: Node) -> Iterator[Origin]:
        if node.op == "name":
            home, bindings = scope, scope.flow.reaching(node)
            while not bindings and not isinstance(home, Module):
                home = home.parent
                bindings = [] if isinstance(home, Class) else home.flow.bindings.get(node.text, [])
            for binding in bindings:
                yield from self._bound(home, binding)
        elif node.op == "attr":
            for value in self.program.infer(scope, node.value):
                holder = holder_of(self.program, value)
                yield from self.member(holder, node.text) if holder else [Origin(scope, EMPTY)]
        elif node.op != "call":
            for branch in node.children[-2:]:
                yield from self.of(scope, branch)
        else:
            callees = [origin.definition for origin in self.of(scope, node.callee)]
            if not all(isinstance(callee, Function) for callee in callees):
                yield Origin(scope, node)
            for callee in (callee for callee in callees if isinstance(callee, Function)):
                for site in callee.flow.returns:
                    yield from self.of(callee, site.node.value)

    def _bound(self, scope: Scope, binding: Binding) -> list[Origin]:
        found = []
        if binding.kind == "def":
            found = [Origin(scope, binding.node)]
        elif binding.kind == "assign":
            found = self.of(scope, binding.node)
        elif binding.kind == "each":
            found = [*self.items(scope, binding.node)]
        elif binding.kind == "parameter" and isinstance(scope, Function):
            found = [*self._passed(scope, binding.name)]
        elif binding.kind == "from":
            for value in self.program.imported_module(scope.module, binding.node.text):
                holder = holder_of(self.program, value)
                found += self.member(holder, binding.imported) if holder else []
        for place in binding.path:
            found = [
                origin for whole in found for origin in self.of(whole[0], _part(whole[1], place))
            ]
        return found or [Origin(scope, EMPTY)]

    def _passed(self, function: Function, name: str) -> Iterator[Origin]:
        """Follow what is passed for a parameter, in every call of a function of this name."""
        signature = signature_of(function)
        parameter = next((p for p in signature.parameters if p.name == name), None)
        if parameter is None or parameter.kind == "kwargs":
            return
        if parameter.default:
            yield from self.of(function.parent, parameter.default)
        for scope, call in uses_of(self.program, function) or [Origin(function, EMPTY)]:
            bound = bind(call.arguments, signature)
            if parameter.kind == "args" and call.op == "call":
                yield Origin(scope, Node("tuple", call.line, "", bound.collected or (EMPTY,)))
            elif name in bound.arguments:
                yield from self.of(scope, bound.arguments[name])
            elif bound.is_open or call.op != "call":
                yield Origin(scope, EMPTY)


def _part(display: Node, place: int) -> Node:
    is_there = display.op in ("tuple", "list", "pair") and 0 <= place < len(display.children)
    return display.children[place] if is_there else EMPTY


def uses_of(program: Program, function: Function) -> list[Origin]:
    """List the calls of a function's name, and the places that hand it on to be called."""
    owner = function.owner if function.name == "__init__" else None
    return program.remember(_uses, (owner or function).name)


def _uses(program: Program, name: str) -> list[Origin]:
    found, pattern = list[Origin](), rf"{name}\b(?<!\w{name})"
    is_common = len(program.workspace.matching(pattern, "product")) > _MOST_CALLER_FILES
    for scope in () if is_common else scopes_matching(program, pattern):
        calls = {site.node.callee: site.node for site in scope.flow.calls}
        reads = [*scope.flow.reads.get(name, ()), *scope.flow.attributes]
        found += [Origin(scope, calls.get(read, read)) for read in reads if read.text == name]
    return found
