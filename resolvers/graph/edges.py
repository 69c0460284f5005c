"""The call graph's edges out of one scope."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

from msgspec import Struct

from suite_static.analyzer.semantics.scopes import Class, Function, Scope
from suite_static.analyzer.semantics.values import (
    ClassValue,
    Foreign,
    FunctionValue,
    Instance,
    ModuleValue,
    Unknown,
    Value,
    Values,
    union,
)
from suite_static.analyzer.syntax.nodes import Node, dotted, walk
from suite_static.resolvers.graph import dispatch
from suite_static.resolvers.graph.callers import with_arguments
from suite_static.resolvers.graph.guessing import Guesser
from suite_static.resolvers.graph.ranking import How, rank
from suite_static.resolvers.inference import attributes
from suite_static.resolvers.inference.core import Inference
from suite_static.resolvers.inference.foreign_calls import PARTIAL
from suite_static.resolvers.inference.targets import targets

AskJedi = Callable[[Inference, Scope, Node], Values]
_KEEPS_WITHOUT_CALLING = re.compile(
    r"(typing|inspect|dict|set)\..*|functools\.(?!reduce|cmp_to_key).*|list\.(?!sort).*"
    r"|\(identity\)|dict|property|(static|class)method|isinstance|callable|print|repr|str|id|type"
    r"|(get|has|set)attr"
).fullmatch


class Edge(Struct, frozen=True):
    target: Function
    line: int
    written: str
    """The callee as the caller spells it: "random.shuffle"."""
    how: How


class Unresolved(Struct, frozen=True):
    written: str
    line: int


class Dependencies(Struct, frozen=True):
    edges: tuple[Edge, ...]
    """One for each function, in the order of first use."""
    unresolved: tuple[Unresolved, ...]
    """Calls that may run code which no edge proves. Builtins and compiled code are not listed."""


def find_dependencies(
    inference: Inference,
    guesser: Guesser,
    ask_jedi: AskJedi,
    scope: Scope,
    wanted: Callable[[Node], bool] = lambda node: True,
) -> Dependencies:
    """Link the calls, attributes, decorators and context managers that are `wanted`."""
    finder = _Finder(inference, guesser, ask_jedi, scope)
    flow = scope.flow
    for call in filter(wanted, (site.node for site in flow.calls)):
        finder.call(call.children[0], call.children[1:])
    for node in filter(wanted, flow.attributes):
        finder.access(node, "getter")
    for node, _ in flow.stores:
        if node.op == "attr" and wanted(node):
            finder.access(node, "setter")
    for node in walk(scope.body):
        if node.op in ("def", "class"):
            for decorator in filter(wanted, scope.module.definitions[node.offset].facts.decorators):
                finder.call(decorator, (), quiet=True)
        elif node.op == "with":
            for item in filter(wanted, node.children[:-1]):
                finder.manage(item.children[0], "__a" if node.text else "__")
    edges = sorted(finder.edges.values(), key=lambda edge: edge.line)
    return Dependencies(tuple(edges), tuple(finder.unresolved.values()))


class _Finder:
    def __init__(
        self, inference: Inference, guesser: Guesser, ask_jedi: AskJedi, scope: Scope
    ) -> None:
        self.ask_jedi = ask_jedi
        self.inference = inference
        self.guesser = guesser
        self.scope = scope
        self.edges: dict[Function, Edge] = {}
        self.unresolved: dict[str, Unresolved] = {}

    def call(self, callee: Node, arguments: Iterable[Node], quiet: bool = False) -> None:
        inference = self.inference
        values = inference.expression(self.scope, callee)
        found = targets(inference, with_arguments(inference, values))
        is_known = bool(found) and not any(isinstance(value, Unknown) for value in found)
        linked = self._link(callee, found)
        if all(isinstance(target, Unknown) for target in found):
            found = targets(inference, self.ask_jedi(inference, self.scope, callee)) or found
            is_known = bool(found) and not any(isinstance(target, Unknown) for target in found)
            linked = self._link(callee, found, "jedi")
        if callee.op == "attr" and not is_known:
            linked = self._on_unknown_object(callee, "method", linked) or linked
        elif callee.op == "name" and not is_known:  # As in `add = graph.add_edge`.
            for node in _aliased_attributes(self.scope, callee):
                linked = self._on_unknown_object(node, "method", False) or linked
        if not is_known and not quiet:
            written = callee_text(callee)
            self.unresolved.setdefault(written, Unresolved(written, callee.line))
        outside = [value for value in found if isinstance(value, Foreign)]
        only_keeps = any(_KEEPS_WITHOUT_CALLING(value.name) for value in outside)
        if (outside or not linked) and not only_keeps:
            self._callbacks(arguments)

    def access(self, node: Node, accessor: str) -> None:
        """Link the property, if it is one, that an `attr` node reads or sets."""
        inference = self.inference
        if not inference.symbols.modules.workspace.has_property(node.text):
            return
        members = inference.members(self.scope, node)
        linked = self._link(node, attributes.accessors(members, accessor))
        is_other = any(isinstance(value, FunctionValue | ClassValue | Foreign) for value in members)
        if not linked and not is_other:
            self._on_unknown_object(node, accessor, linked)

    def manage(self, manager: Node, prefix: str) -> None:
        for value in self.inference.expression(self.scope, manager):
            if isinstance(value, Instance) and isinstance(value.cls, Class):
                for name in (f"{prefix}enter__", f"{prefix}exit__"):
                    self._link(manager, attributes.member(self.inference, value, name))

    def _callbacks(self, arguments: Iterable[Node]) -> None:
        """Link the functions handed to code that we cannot see, which will call them for us."""
        for argument in arguments:
            node = argument.children[0] if argument.op == "keyword" else argument
            if node.op in ("name", "attr", "call"):
                given = tuple(
                    value
                    for value in self.inference.expression(self.scope, node)
                    if isinstance(value, FunctionValue)
                    or (isinstance(value, Instance) and value.cls == PARTIAL)
                )
                self._link(node, targets(self.inference, given))

    def _on_unknown_object(self, node: Node, part: str, linked: bool) -> bool:
        """Look further for an attribute: in what callers pass, in subclasses, then by its name."""
        inference, name = self.inference, node.text
        if not inference.symbols.modules.workspace.definers(name):
            return False
        declared = inference.expression(self.scope, node.children[0])
        owners = with_arguments(inference, declared)
        members = union(attributes.member(inference, value, name) for value in owners)
        if part == "method":
            values = union(attributes.resolved(inference, value) for value in members)
            linked = self._link(node, targets(inference, values)) or linked
        else:
            linked = self._link(node, attributes.accessors(members, part)) or linked
        for owner in owners:
            below = _of_part(dispatch.in_subclasses(inference.hierarchy, owner, name), part)
            linked = self._add(node, below, "override") or linked
        is_open = not members or any(isinstance(value, Unknown) for value in declared)
        is_module = any(isinstance(value, ModuleValue | Foreign) for value in declared)
        if linked or is_module or not is_open:
            return linked
        outside = any(isinstance(value, Foreign) for value in members)
        guessed = self.guesser.guess(self.scope, node, needs_evidence=outside or part != "method")
        return self._add(node, _of_part(guessed, part), "guess")

    def _link(self, node: Node, found: Iterable[Value], how: How = "index") -> bool:
        """Add edges to what was found, and tell whether any of it is the project's own."""
        inference, linked = self.inference, False
        for target in found:
            if isinstance(target, Foreign):
                loaded = targets(inference, inference.load(target))
                functions = [value.function for value in loaded if isinstance(value, FunctionValue)]
                self._add(node, functions, how)
            elif isinstance(target, FunctionValue):
                function = target.function
                linked = self._add(node, [function], how)
                self._add(node, dispatch.overrides(inference, self.scope, node, target), "override")
                self._add(node, dispatch.implementations(inference.hierarchy, function), "guess")
        return linked

    def _add(self, node: Node, functions: Iterable[Function], how: How) -> bool:
        added = False
        for function in functions:
            added, known = True, self.edges.get(function)
            if known is None or rank(how) < rank(known.how):
                self.edges[function] = Edge(function, node.line, callee_text(node), how)
        return added


def _aliased_attributes(scope: Scope, name: Node) -> list[Node]:
    values = [
        binding.node
        for binding in scope.flow.reaching(name)
        if binding.kind == "assign" and not binding.path
    ]
    options = (
        child
        for node in values
        for child in (node.children[1:] if node.op == "ternary" else [node])
    )
    return [node for node in options if node.op == "attr"]


def _of_part(functions: Iterable[Function], part: str) -> list[Function]:
    return [function for function in functions if (function.accessor or "method") == part]


def callee_text(node: Node) -> str:
    if node.op == "attr":
        owner = node.children[0]
        is_super = owner.op == "call" and owner.children[0].text == "super"
        return dotted(node) or f"{'super()' if is_super else '(...)'}.{node.text}"
    if node.op in ("call", "index"):
        return (dotted(node.children[0]) or "(...)") + ("(...)" if node.op == "call" else "[...]")
    return node.text if node.op == "name" else "(...)"
