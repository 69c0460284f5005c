"""Where an attribute gets its first value, and what it can hold."""

from __future__ import annotations

from collections.abc import Iterator

from suite_static.analyzer.semantics.constants import NOT_CONSTANT, literal
from suite_static.analyzer.semantics.declarations import Declaration, declared
from suite_static.analyzer.semantics.flow import Binding
from suite_static.analyzer.semantics.naming import INITIALISERS
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Class, Function, Scope
from suite_static.analyzer.semantics.signatures import signature_of
from suite_static.analyzer.semantics.values import UNKNOWN, Instance, Values, is_nothing, union
from suite_static.analyzer.syntax.nodes import EMPTY, Node, assigned, dotted


def assignments(cls: Class, name: str) -> Iterator[tuple[Scope, Binding]]:
    """Yield the bindings of a name in a class's own body, and its methods' `self.name = ...`."""
    yield from ((cls, binding) for binding in cls.flow.bindings.get(name, ()))
    for method in cls.methods_with(name):
        if method.receives and method.parameters:
            written = f"{method.parameters[0].name}.{name}"
            yield from (
                (method, b) for target, b in method.flow.stores if dotted(target) == written
            )


def assigned_name(statement: Node) -> str:
    return (assigned(statement)[0] or EMPTY).text


def first_value(program: Program, holder: Scope, name: str) -> Declaration | None:
    """Find the one value that a module or a class gives a name, in its body or while it is made."""
    made = [
        (scope, binding)
        for scope, binding in _sources(program, holder, name)
        if not isinstance(scope, Function) or scope.name in INITIALISERS
        if binding.kind != "other"
    ]
    if len(made) != 1 or made[0][1].kind != "assign" or made[0][1].path:
        return None
    scope, value = made[0][0], made[0][1].node
    if not isinstance(scope, Function):
        return Declaration(name, scope, value.line, default=value)
    if scope.owner is not holder and "__init__" in holder.flow.bindings:
        return None  # A subclass's constructor may pass another value up.
    if value.op != "name" or value.text not in scope.flow.bindings:
        return Declaration(name, scope, value.line, default=value)
    # `self.size = size` leads to the parameter's default.
    parameter = declared(signature_of(scope), name) if value.text == name else None
    return parameter if parameter and parameter.default else None


def is_set_later(program: Program, cls: Class, declaration: Declaration) -> bool:
    """Tell whether a field gets its value elsewhere, as in `__post_init__` or a subclass's body.

    A key of a `TypedDict` gets its default from whoever reads it.
    """
    if any(str(base).endswith(".TypedDict") for base in program.ancestors(cls)):
        return True
    home = declaration.function.parent if declaration.function else declaration.scope
    return any(
        scope.name.endswith("post_init__") or (scope is cls and cls is not home)
        for base in program.own_ancestors(cls)
        for scope, _ in assignments(base, declaration.name)
    )


def held_by(program: Program, holder: Scope, name: str) -> tuple[Declaration, Values] | None:
    """Find where an attribute is declared, with all that it can hold."""
    sources = _sources(program, holder, name)
    if not sources:
        return None
    scope, binding = next((source for source in sources if source[1].annotation), sources[0])
    node, value = binding.annotation or binding.node, literal(binding.node)
    is_only = len(sources) == 1 and binding.kind == "assign" and not binding.path
    if binding.annotation:
        values = program.annotation(scope, node)
    elif is_only and value is not NOT_CONSTANT and value:  # An empty one may only hold a place.
        values = program.infer(scope, node)
    elif isinstance(scope, Class) and _may_be_descriptor(scope, binding):
        values = UNKNOWN
    elif isinstance(holder, Class):
        values = program.attribute(Instance(holder), name)
    else:
        values = program.lookup(scope, name)
    held = union([tuple(value for value in values if not is_nothing(value))])
    return Declaration(name, scope, node.line, binding.annotation), held


def _may_be_descriptor(cls: Class, binding: Binding) -> bool:
    """Tell whether instances may see a value where the class has a field or a wrapped method."""
    if binding.kind != "def":
        return binding.node.op == "call"
    method = cls.module.definitions[binding.node.offset]
    return isinstance(method, Function) and bool(method.facts.decorators) and not method.accessor


def _sources(program: Program, holder: Scope, name: str) -> list[tuple[Scope, Binding]]:
    """List a module's bindings, or those of the nearest class that has any."""
    if not isinstance(holder, Class):
        return [(holder, binding) for binding in holder.flow.bindings.get(name, ())]
    family = program.own_ancestors(holder)
    found = next(filter(None, ([*assignments(base, name)] for base in family)), [])
    is_enumeration = any(str(base).startswith("enum.") for base in program.ancestors(holder))
    return [] if is_enumeration else found
