"""Attribute look-up on modules, classes and instances."""

from __future__ import annotations

import builtins
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from suite_static.analyzer.semantics.flow import Binding
from suite_static.analyzer.semantics.scopes import Class, Function, Scope
from suite_static.analyzer.semantics.values import (
    UNKNOWN,
    ClassRef,
    ClassValue,
    Deferred,
    Foreign,
    FunctionValue,
    Instance,
    ModuleValue,
    Super,
    Value,
    Values,
    is_nothing,
    union,
)
from suite_static.resolvers.inference import containers
from suite_static.resolvers.inference.annotations import class_of, class_solutions, solved
from suite_static.resolvers.inference.bindings import is_declared, is_vague
from suite_static.resolvers.inference.hierarchy import UNKNOWN_BASE, own_bindings, own_methods
from suite_static.resolvers.inference.symbols import foreign_member

if TYPE_CHECKING:
    from suite_static.resolvers.inference.core import Inference

PROPERTY = "property"
"""The class of an unread property, whose `items` are its getters, setters and deleters."""

_PARTS = ("getter", "setter", "deleter")
_EMPTY_BASES = ("abc.ABC", "typing.Generic", "typing.Protocol")


def member(inference: Inference, owner: Value, name: str) -> Values:
    """Look an attribute up, leaving a property unread. Empty if it is certainly not there."""
    match owner:
        case ModuleValue():
            return inference.of_symbols(inference.symbols.on_module(owner, name))
        case Foreign(receiver=None):
            return (foreign_member(owner, name),)
        case Instance() if name == "__class__":
            return class_of(owner)
        case Instance() if name == "__dict__":
            return (Instance("dict"),)
        case Instance(str(cls)):
            return _foreign_member(inference, owner, cls, name)
        case Instance(cls) | ClassValue(cls):
            order = inference.hierarchy.ancestors(cls)
            return inference.once((owner, name), lambda: _inherited(inference, owner, order, name))
        case Super(after, receiver):
            order = inference.hierarchy.ancestors(after)[1:]
            return _inherited(inference, receiver, order, name)
        case Deferred(scope, node) if node.op == "index":
            return union(
                member(inference, v, name) for v in inference.expression(scope, node.children[0])
            )
    return UNKNOWN


def resolved(inference: Inference, value: Value) -> Values:
    """Read a member: a property gives its getter's result."""
    if isinstance(value, Instance) and value.cls == PROPERTY and value.items:
        return union(inference.result(getter) for getter in value.items[0]) or UNKNOWN
    return (value,)


def bound(methods: Sequence[FunctionValue]) -> Values:
    """Gather the `def`s of one name into what the class holds: methods, or one property."""
    if not any(method.function.accessor for method in methods):
        return tuple(methods)
    parts = tuple(tuple(m for m in methods if m.function.accessor == part) for part in _PARTS)
    return (Instance(PROPERTY, parts),)


def accessors(members: Values, part: str) -> Values:
    """List the getters, setters or deleters of the properties among `members`."""
    place = _PARTS.index(part)
    properties = (v for v in members if isinstance(v, Instance) and v.cls == PROPERTY)
    return union(found.items[place] for found in properties if place < len(found.items))


def _foreign_member(inference: Inference, owner: Instance, cls: str, name: str) -> Values:
    real = type(None) if cls == "None" else getattr(builtins, cls, None)
    if isinstance(real, type) and real is not type and not hasattr(real, name):
        return ()
    found = Foreign(f"{cls}.{name}", owner)
    declared = containers.stub_member(inference, found)
    return inference.stdlib.declared_type(declared, owner) or (found,)


def _inherited(inference: Inference, owner: Value, order: Sequence[ClassRef], name: str) -> Values:
    classes = [cls for cls in order if isinstance(cls, Class)]
    holder = next((cls for cls in classes if name in cls.flow.bindings), None)
    methods = own_methods(holder, name) if holder else []
    if holder and methods and own_bindings(holder, name)[-1].kind == "def":
        return bound([FunctionValue(method, owner) for method in methods])
    sources = [*assignments(inference, classes, name, isinstance(owner, Instance))]
    if sources:
        values = _stored(inference, classes, sources, name)
        if holder and isinstance(owner, ClassValue) and _is_enumeration(order) and name[0] != "_":
            return (Instance(holder),)
        values = solved(values, class_solutions(inference, owner))
        return union(_described(inference, value, owner, holder) for value in values) or UNKNOWN
    outside = [cls for cls in order if isinstance(cls, str) and cls not in _EMPTY_BASES]
    # The first base whose stub has the name hides those after it.
    last = next((at for at, cls in enumerate(outside) if inference.stdlib.members(cls, name)), None)
    if last is not None:
        outside = [c for c in outside[:last] if not inference.stdlib.stub_class(c)] + [
            outside[last]
        ]
    receiver = owner if isinstance(owner, Instance) else Instance(getattr(owner, "cls", "object"))
    found = union(
        UNKNOWN if cls == UNKNOWN_BASE else _foreign_member(inference, receiver, cls, name)
        for cls in outside
    )
    is_open = any(
        "__getattr__" in cls.flow.bindings
        or "__getattribute__" in cls.flow.bindings
        or _is_made(cls)
        for cls in classes
    )
    if is_open and last is None and all(map(inference.stdlib.stub_class, outside)):
        found = ()  # No base has it.
    if found or not (is_open or hasattr(type, name)):
        return found
    if name in vars(object):
        return (Foreign(f"object.{name}"),)
    is_on_type = isinstance(owner, ClassValue) and not is_open
    return _foreign_member(inference, Instance("type"), "type", name) if is_on_type else UNKNOWN


def _is_made(cls: Class) -> bool:
    """Tell whether a metaclass or a decorator may have added to a class."""
    return any(base.op == "keyword" for base in cls.facts.bases) or any(
        name not in ("dataclass", "final", "total_ordering") for name in cls.decorator_names
    )


def _is_enumeration(order: Sequence[ClassRef]) -> bool:
    return any(isinstance(cls, str) and cls.startswith("enum.") for cls in order)


def assignments(
    inference: Inference, classes: Sequence[Class], name: str, on_instance: bool
) -> Iterator[tuple[Scope, Binding]]:
    """Yield where an attribute gets a value: the nearest class body and each `self.name = ...`."""
    holder = next((cls for cls in classes if name in cls.flow.bindings), None)
    for cls in classes:
        for binding in own_bindings(cls, name):
            if cls is holder or is_declared(binding):
                yield cls, binding
        for method in inference.hierarchy.writers(cls, name):
            if on_instance or method.receives == "class":
                for target, binding in method.flow.stores:
                    if target.text == name and target.children[0].text == method.parameters[0].name:
                        yield method, binding


def _stored(
    inference: Inference, classes: list[Class], sources: list[tuple[Scope, Binding]], name: str
) -> Values:
    declared = next((source for source in sources if is_declared(source[1])), None)
    if declared and not is_vague(values := inference.binding(*declared)):
        given = union(
            inference.binding(*source) for source in sources if isinstance(source[0], Class)
        )
        return union([values, tuple(value for value in given if isinstance(value, ClassValue))])
    values = union(inference.binding(*source) for source in sources)
    writers = (method for cls in classes for method in inference.hierarchy.writers(cls, name))
    values = containers.with_additions(inference, values, f"self.{name}", [*writers])
    # None, or a value in the class body, stands in until a subclass or a caller sets the real one.
    is_placeholder = any(map(is_nothing, values)) or all(
        isinstance(scope, Class) and binding.kind != "def" for scope, binding in sources
    )
    is_data = any(isinstance(value, Instance) and value.cls != PROPERTY for value in values)
    return union([values, UNKNOWN]) if is_placeholder and is_data else values


def _described(inference: Inference, value: Value, owner: Value, holder: Class | None) -> Values:
    """Apply the descriptor protocol to what a class body holds."""
    if holder is None:
        return (value,)
    if isinstance(value, FunctionValue) and value.receiver is None:
        return bound([FunctionValue(value.function, owner)])
    if isinstance(value, Instance) and value.cls == PROPERTY:
        parts = tuple(tuple(_on(value, owner) for value in part) for part in value.items)
        return (Instance(PROPERTY, parts),)
    if isinstance(value, Instance) and isinstance(value.cls, Class):
        getters: list[Function] = inference.hierarchy.methods(value.cls, "__get__")
        if getters:
            return (
                Instance(PROPERTY, (tuple(FunctionValue(method, value) for method in getters),)),
            )
    return (value,)


def _on(accessor: Value, owner: Value) -> Value:
    return (
        FunctionValue(accessor.function, owner) if isinstance(accessor, FunctionValue) else accessor
    )
