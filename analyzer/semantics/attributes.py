"""Where an attribute gets its first value, and what it can hold."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec import Struct

from suite_static.analyzer.semantics.flow import Binding
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Class, Function, Scope
from suite_static.analyzer.syntax.nodes import Node, dotted


class Initial(Struct, frozen=True):
    """The expression that gives an attribute its value when the caller gives none."""

    scope: Scope
    node: Node
    function: Function | None = None
    """The `__init__` whose parameter has `node` as its default."""


def assignments(cls: Class, name: str) -> Iterator[tuple[Scope, Binding]]:
    """Yield the bindings of a name in a class's own body, and its methods' `self.name = ...`."""
    yield from ((cls, binding) for binding in cls.flow.bindings.get(name, ()))
    for method in cls.module.functions:
        if method.parent is cls and method.receives and method.parameters:
            written = f"{method.parameters[0].name}.{name}"
            yield from (
                (method, b) for target, b in method.flow.stores if dotted(target) == written
            )


def nearest_assignments(program: Program, cls: Class, name: str) -> list[tuple[Scope, Binding]]:
    """List those of the first class in the method resolution order that has any."""
    family = (base for base in program.ancestors(cls) if isinstance(base, Class))
    return next(filter(None, ([*assignments(base, name)] for base in family)), [])


def initial_value(program: Program, cls: Class, name: str) -> Initial | None:
    """Find the one value that a class gives an attribute, in its body or while it is made."""
    made = [
        (scope, binding)
        for scope, binding in nearest_assignments(program, cls, name)
        if scope.name.endswith(("init__", "new__")) or isinstance(scope, Class)
        if binding.kind != "other"
    ]
    if len(made) != 1 or made[0][1].kind != "assign" or made[0][1].path:
        return None
    scope, binding = made[0]
    # A subclass's constructor may pass another value up.
    is_inherited = isinstance(scope, Function) and scope.owner is not cls
    return (
        None
        if is_inherited and "__init__" in cls.flow.bindings
        else given(scope, name, binding.node)
    )


def given(scope: Scope, name: str, value: Node) -> Initial | None:
    """Follow `self.size = size` to the parameter's default."""
    if (
        not isinstance(scope, Function)
        or value.op != "name"
        or value.text not in scope.flow.bindings
    ):
        return Initial(scope, value)
    parameter = next((p for p in scope.parameters if p.name == value.text == name), None)
    return (
        Initial(scope.parent, parameter.default, scope) if parameter and parameter.default else None
    )


def is_enumeration(program: Program, cls: Class) -> bool:
    return any(
        isinstance(base, str) and base.startswith("enum.") for base in program.ancestors(cls)
    )
