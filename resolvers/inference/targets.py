"""The functions that run when a value is called."""

from __future__ import annotations

from collections.abc import Iterator

from suite_static.analyzer.semantics.scopes import Class
from suite_static.analyzer.semantics.values import (
    ClassValue,
    Deferred,
    Foreign,
    FunctionValue,
    Instance,
    Unknown,
    Value,
    Values,
)
from suite_static.resolvers.inference import attributes, containers
from suite_static.resolvers.inference.core import Inference
from suite_static.resolvers.inference.foreign_calls import PARTIAL

Target = FunctionValue | Foreign | Unknown


def targets(inference: Inference, callees: Values) -> list[Target]:
    """Reduce callables to functions: a class to its constructor, an object to its `__call__`."""
    pending, found = [*callees], []
    for value in pending:
        if isinstance(value, FunctionValue | Foreign | Unknown):
            found.append(value)
        else:
            pending += [
                possibility
                for possibility in _behind(inference, value)
                if possibility not in pending
            ]
    return found


def _behind(inference: Inference, value: Value) -> Iterator[Value]:
    match value:
        case ClassValue(cls, is_self):
            yield from _constructors(inference, cls, Instance(cls, is_self=is_self))
        case Instance(cls) if cls == PARTIAL:
            yield from containers.argument(value, 0)
        case Instance(Class()):
            yield from attributes.member(inference, value, "__call__") or (Unknown(),)
        case Instance("None"):
            pass
        case Deferred(scope, node) if node.op == "index":
            yield from inference.expression(scope, node.children[0])
        case _:
            yield Unknown()


def _constructors(inference: Inference, cls: Class, made: Instance) -> Iterator[Value]:
    hierarchy = inference.hierarchy
    yield from (
        FunctionValue(method, ClassValue(cls)) for method in hierarchy.methods(cls, "__new__")
    )
    for ancestor in hierarchy.ancestors(cls):
        if isinstance(ancestor, str) or "__init__" in ancestor.flow.bindings:
            break
        if {"dataclass", "define", "frozen", "s", "attrs"} & {*ancestor.decorator_names}:
            for hook in ("__post_init__", "__attrs_post_init__"):
                yield from (FunctionValue(method, made) for method in hierarchy.methods(cls, hook))
            yield Foreign("object.__init__")
            return
    yield from attributes.member(inference, made, "__init__")
