"""Evaluate expressions and names to the values that they can have.

This is the package's one dispatcher. Expressions nest, so a call's value needs an attribute's, and
that one may need a call's. Each kind has a module, which gets the `Inference` as an argument and
asks it about the parts. That is the only way back here, and it holds the memo and the budget.
"""

from __future__ import annotations

import builtins
from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING

from suite_static.analyzer.semantics.flow import Binding
from suite_static.analyzer.semantics.scopes import Class, Function, Module, Scope
from suite_static.analyzer.semantics.values import (
    COROUTINE,
    UNKNOWN,
    Deferred,
    Foreign,
    Unknown,
    Value,
    Values,
    bounded,
    union,
)
from suite_static.analyzer.syntax.nodes import Node
from suite_static.resolvers.inference import annotations as annotated
from suite_static.resolvers.inference import (
    attributes,
    bindings,
    calling,
    containers,
    foreign_calls,
    operators,
)

if TYPE_CHECKING:
    from suite_static.analyzer.semantics.signatures import Call
    from suite_static.resolvers.inference.hierarchy import Hierarchy
    from suite_static.resolvers.inference.symbols import Symbol, Symbols

_DEEPEST = 300
_STEPS_PER_QUESTION = 4000
_LONG_TABLE = 8
_OUT_OF_BUDGET = "a value was too hard to follow, and counts as unknown"
_BUILTINS = frozenset(vars(builtins)) - {"_", "__doc__", "__name__", "__package__", "__spec__"}


def _undocumented(function: Function, parameter: str) -> Values:
    return ()


class Inference:
    """One round of questions. Cycles and limits make answers depend on the order of asking, so
    each function gets a round of its own.

    A `thorough` round serves the call graph: it reads installed packages, and looks behind vague
    annotations for the functions that really flow there. Only an `outermost` round starts others to
    read decorators and tables in, so that those which use each other come to an end.
    """

    def __init__(
        self,
        symbols: Symbols,
        hierarchy: Hierarchy,
        thorough: bool = False,
        outermost: bool = False,
    ) -> None:
        self.symbols = symbols
        self.hierarchy = hierarchy
        self.stdlib = hierarchy.stdlib
        self.canonical = self.stdlib.canonical
        self.thorough = thorough
        self.outermost = outermost
        self.calls_deep = 0
        self.documented: Callable[[Function, str], Values] = _undocumented
        """Gives the type that a docstring states for a parameter, where that is to be trusted."""
        self._answers: dict[Hashable, Values] = {}
        self._depth = 0
        self._steps = 0

    def once(self, key: Hashable, compute: Callable[[], Values]) -> Values:
        """Memoise an answer. A question that leads back to itself adds nothing."""
        if (known := self._answers.get(key)) is not None:
            return known
        self._steps = self._steps + 1 if self._depth else 0
        if self._depth > _DEEPEST or self._steps > _STEPS_PER_QUESTION:
            self.symbols.modules.workspace.note(_OUT_OF_BUDGET)
            return UNKNOWN
        self._answers[key] = ()
        self._depth += 1
        try:
            answer = bounded(compute())
        finally:
            self._depth -= 1
            del self._answers[key]
        # An empty answer is usually the inside of a cycle, which a later question can complete.
        if answer:
            self._answers[key] = answer
        return answer

    def expression(self, scope: Scope, node: Node) -> Values:
        if node.op in operators.LITERALS:
            return (operators.literal(node),)
        return self.once(node, lambda: self._evaluate(scope, node))

    def _evaluate(self, scope: Scope, node: Node) -> Values:
        match node.op:
            case "name":
                if found := scope.flow.in_force.get(node):
                    values = union(self.binding(scope, binding) for binding in found)
                    if values or any(binding.kind == "narrowed" for binding in found):
                        return values
                return self.name(scope, node.text) or (() if found else UNKNOWN)
            case "attr":
                if found := scope.flow.in_force.get(node):
                    return union(self.binding(scope, binding) for binding in found)
                return self.read(scope, node)
            case "call":
                return calling.evaluate_call(self, scope, node)
            case "walrus":
                return self.expression(scope, node.children[1])
            case "ternary":
                return union(self.expression(scope, child) for child in node.children[1:])
            case "lambda":
                return (Deferred(scope, node),)
            case "await":
                return union(map(self._awaited, self.expression(scope, node.children[0])))
            case "list" | "set" | "tuple" | "dict" | "comprehension":
                return (self._display(scope, node),)
            case "index":
                return containers.subscript(self, scope, node)
            case "binary" | "bool" | "unary" | "compare":
                return operators.evaluate(self, scope, node)
        return UNKNOWN

    def _display(self, scope: Scope, node: Node) -> Value:
        """A long table, as of handlers, is evaluated once for all the functions that use it."""
        is_shared = self.outermost and not self.thorough and self.documented is _undocumented
        if not is_shared or len(node.children) < _LONG_TABLE:
            return containers.display(self, scope, node)
        return self.symbols.modules.workspace.remember(
            ("display", scope, node),
            lambda: containers.display(Inference(self.symbols, self.hierarchy), scope, node),
        )

    def read(self, scope: Scope, node: Node) -> Values:
        """Evaluate an `attr` node, whatever tests have narrowed it."""
        owners = self.expression(scope, node.children[0])
        found = union(attributes.resolved(self, value) for value in self.members(scope, node))
        return found or (UNKNOWN if owners else ())

    def members(self, scope: Scope, node: Node) -> Values:
        """Look an `attr` node up, leaving properties unread."""
        owners = self.expression(scope, node.children[0])
        return union(attributes.member(self, owner, node.text) for owner in owners)

    def binding(self, scope: Scope, binding: Binding) -> Values:
        return self.once(binding, lambda: bindings.evaluate(self, scope, binding))

    def name(self, scope: Scope, name: str) -> Values:
        """Evaluate a name wherever in `scope` it is read. Empty if nothing binds it."""
        current = scope
        while not isinstance(current, Module):
            flow, visible = current.flow, current is scope or not isinstance(current, Class)
            if visible and name in flow.bindings and name not in flow.outer_names:
                found = union(self.binding(current, binding) for binding in flow.bindings[name])
                if found or isinstance(current, Function):
                    return found
            current = current.parent
        symbols = self.symbols.in_module(current, name)
        if not symbols and current.host and current.sees_host:
            return self.name(current.host, name)
        if name == "__builtins__" and not symbols:
            return (Foreign("builtins"),)
        if name in _BUILTINS and all(isinstance(symbol, Unknown) for symbol in symbols):
            return (Foreign(name),)
        return self.of_symbols(symbols)

    def of_symbols(self, symbols: Sequence[Symbol]) -> Values:
        return union(self.binding(*s) if isinstance(s, tuple) else (s,) for s in symbols)

    def attribute(self, owner: Value, name: str) -> Values:
        return union(attributes.resolved(self, m) for m in attributes.member(self, owner, name))

    def annotation(self, scope: Scope, node: Node) -> Values:
        return self.once(("type", scope, node), lambda: annotated.evaluate(self, scope, node))

    def result(self, callee: Value, call: Call | None = None) -> Values:
        return calling.result(self, callee, call)

    def special(self, owner: Value, *names: str) -> Values:
        """Call the first of the special methods that an object has, such as `__enter__`."""
        for name in names:
            if methods := self.special_methods(owner, name):
                return union(self.result(method) for method in methods)
        return UNKNOWN

    def special_methods(self, owner: Value, name: str) -> Values:
        """Look up a special method, leaving out one that a class of the stubs does not have."""

        def is_there(method: Value) -> bool:
            if not isinstance(method, Foreign):
                return True
            holder = method.name.rpartition(".")[0]
            return not self.stdlib.stub_class(holder) or bool(self.stdlib.members(holder, name))

        return tuple(filter(is_there, attributes.member(self, owner, name)))

    def operate(self, owner: Value, name: str, *operands: Values) -> Values:
        """Call a special method. Empty if there is none that takes these operands."""

        def call(method: Value) -> Values:
            if not isinstance(method, Foreign):
                return self.result(method)
            found = foreign_calls.stub_result(self, method, foreign_calls.operands(*operands))
            return UNKNOWN if found is None else found

        return union(map(call, self.special_methods(owner, name)))

    def objects(self, values: Values) -> Values:
        """Put its declared type in the place of a variable such as `os.environ`."""
        if not any(type(value) is Foreign for value in values):
            return values
        return union(
            (isinstance(value, Foreign) and self.stdlib.variable(value.name)) or (value,)
            for value in values
        )

    def elements(self, values: Values) -> Values:
        return union(containers.elements(self, value) for value in self.objects(values))

    def load(self, foreign: Foreign) -> Values:
        """Find the source behind a name from outside the project."""
        return self.once(("load", foreign), lambda: self._load(foreign))

    def _load(self, foreign: Foreign) -> Values:
        top, *parts = foreign.name.split(".")
        module = self.symbols.modules.installed(top) if parts else None
        values: Values = (module,) if module else ()
        for part in parts:
            found = union(attributes.member(self, value, part) for value in values)
            values = union(self.load(v) if isinstance(v, Foreign) else (v,) for v in found)
        return values

    def _awaited(self, value: Value) -> Values:
        view = containers.viewed_as(self, value, COROUTINE)
        return view.items[0] if view and view.items else UNKNOWN
