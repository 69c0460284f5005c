"""Decide whether an exception can come out of a function. In doubt, it can."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from dataclasses import dataclass, field

from suite_static.analyzer.rules._exceptions import Wanted, is_swallowed, may_raise_it, swallows
from suite_static.analyzer.rules._stubs import is_stub
from suite_static.analyzer.rules._usual_errors import OF_SYNTAX, errors_of_call, errors_of_operator
from suite_static.analyzer.rules._wrappers import own_decorators
from suite_static.analyzer.semantics.scopes import Class, Function
from suite_static.analyzer.semantics.values import (
    ClassValue,
    Deferred,
    FunctionValue,
    Instance,
    Unknown,
    Value,
)
from suite_static.analyzer.syntax.nodes import Node, walk

_MOST_FUNCTIONS = 25
_HAND_OVER_CONTROL = ("await", "yield_from", "item")
_PROTOCOLS = ("index", "binary", "augmented", "compare", "unary")


@dataclass
class Search:
    """A walk over all that a function can run. It stops at the first possible source."""

    wanted: Wanted
    counts_syntax: bool = True
    """Whether operators, subscripts and the like are a source."""
    seen: set[Function] = field(default_factory=set)

    def escapes(self, function: Function) -> bool:
        if function in self.seen:
            return False
        self.seen.add(function)
        if len(self.seen) > _MOST_FUNCTIONS or is_stub(function) or own_decorators(function):
            return True
        raises = [s for s in function.flow.raises if not is_swallowed(self.wanted, function, s)]
        if any(may_raise_it(self.wanted, function, site) for site in raises):
            return True
        nodes = [*self._exposed(function)]
        # From the cheapest question to the dearest.
        return (
            any(map(self._by_syntax, nodes))
            or any(self._by_call(function, node) for node in nodes if node.op == "call")
            or any(self._by_object(function, node) for node in nodes)
            or any(map(self.escapes, self.wanted.program.overrides(function)))
        )

    def _exposed(self, function: Function) -> Iterator[Node]:
        """Yield the nodes whose exceptions reach the caller, but not those that build one."""
        pending = [function.body]
        while pending:
            node = pending.pop()
            if node.op == "try" and swallows(self.wanted, function, node):
                pending += node.children[1:]
            elif node.op == "raise":
                pending += [each for each in node.children[:1] if self._is_factory(function, each)]
            elif node.op == "handler":
                pending += node.children[1:]
            else:
                yield node
                pending += node.children[::2] if node.op == "annotated" else node.children

    def _is_factory(self, function: Function, operand: Node) -> bool:
        made_by = (
            self.wanted.program.infer(function, operand.children[0]) if operand.children else ()
        )
        return operand.op == "call" and any(isinstance(each, FunctionValue) for each in made_by)

    def _is_among(self, errors: tuple[str, ...]) -> bool:
        return any(map(self.wanted.is_named_by, errors))

    def _by_syntax(self, node: Node) -> bool:
        if node.op in _HAND_OVER_CONTROL or (node.op in ("for", "each") and node.text):
            return True
        errors = errors_of_operator(node) or OF_SYNTAX.get(node.op, ())
        return self.counts_syntax and self._is_among(errors)

    def _by_call(self, function: Function, call: Node) -> bool:
        program = self.wanted.program
        callees = program.callees(function, call)
        is_decoding = call.children[0].text == "str" and len(call.children) > 2
        if callees.unresolved or is_decoding:
            return True
        for each in callees.foreign:
            errors = errors_of_call(each.name)
            if errors is None or self._is_among(errors):
                return True
        given = (
            child.children[0] if child.op == "keyword" else child for child in call.children[1:]
        )
        if callees.foreign and call.children[0].text != "isinstance":
            values = (value for node in given for value in program.infer(function, node))
            if any(map(_has_behaviour, values)):
                return True
        return any(self.escapes(each.function) for each in callees.functions)

    def _by_object(self, function: Function, node: Node) -> bool:
        """Follow properties, and give up on the special methods of the project's classes."""
        program = self.wanted.program
        if node.op == "attr":
            owners = program.infer(function, node.children[0])
            return any(self._by_attribute(owner, node.text) for owner in owners)
        operands = node.children[1:2] if node.op in ("for", "each") else ()
        if node.op in _PROTOCOLS and not node.text.startswith(("is", "not")):
            operands = node.children[:1] if node.op == "index" else node.children
        values = [value for each in operands for value in program.infer(function, each)]
        unknown = [each for each in values if isinstance(each, Unknown)]
        return any(map(_has_behaviour, values)) or (
            bool(unknown) and self._by_stranger(function, node, unknown)
        )

    def _by_stranger(self, function: Function, node: Node, operands: list[Unknown]) -> bool:
        """Judge an operator or a look-up on an object whose class we do not know."""
        # A subscript, or two strangers that must fit each other, as arrays must in shape.
        can_clash = node.op == "index" or len(operands) > 1
        if self.wanted.cls is None or (can_clash and _uses_third_party_code(function)):
            return True
        is_argument = all(each.why == "parameter" for each in operands)
        is_lookup = node.op in ("index", "for", "each")
        return is_lookup and not (is_argument and isinstance(self.wanted.cls, str))

    def _by_attribute(self, owner: Value, name: str) -> bool:
        program = self.wanted.program
        if isinstance(owner, Unknown):
            return self.wanted.cls is None or program.defines(name)
        if not isinstance(owner, Instance | ClassValue):
            return False
        if not isinstance(owner.cls, Class):
            return not _is_plain(owner.cls)
        for cls in program.ancestors(owner.cls):
            if isinstance(cls, Class) and self._by_member(cls, name):
                return True
        return not program.attribute(owner, name) or "?" in program.ancestors(owner.cls)

    def _by_member(self, cls: Class, name: str) -> bool:
        bindings = cls.flow.bindings
        if any(each in bindings for each in ("__getattr__", "__getattribute__", "__setattr__")):
            return True
        for binding in bindings.get(name, ()):
            member = cls.module.definitions[binding.node.offset] if binding.kind == "def" else None
            if isinstance(member, Function):
                if (member.accessor or own_decorators(member)) and self.escapes(member):
                    return True
            elif any(node.op == "call" for node in walk(binding.node)):
                return True  # Perhaps a descriptor.
        return False


def _has_behaviour(value: Value) -> bool:
    """Tell whether using a value as an operand can run code that we have not followed."""
    if isinstance(value, Instance):
        return not isinstance(value.cls, str) or not _is_plain(value.cls)
    return isinstance(value, FunctionValue | Deferred)


def _is_plain(cls: str) -> bool:
    return "." not in cls or cls.startswith(("collections.", "logging."))


def _uses_third_party_code(function: Function) -> bool:
    """Tell whether objects may be another package's, whose operators can raise anything."""
    module = function.module
    known = {"", module.name.partition(".")[0], *sys.stdlib_module_names}
    bindings = (each for named in module.flow.bindings.values() for each in named)
    sources = (each.node.text for each in bindings if each.kind in ("import", "from"))
    return any(source.partition(".")[0] not in known for source in sources)
