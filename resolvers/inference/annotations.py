"""The values that an annotation allows."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Protocol

from msgspec.structs import replace

from suite_static.analyzer.semantics.scopes import Class, Module, Scope
from suite_static.analyzer.semantics.values import (
    CALLABLE,
    COROUTINE,
    NONE,
    UNKNOWN,
    ClassValue,
    Deferred,
    Foreign,
    Instance,
    Unknown,
    Value,
    Values,
    is_nothing,
    union,
)
from suite_static.analyzer.syntax.nodes import Node, is_none, walk
from suite_static.analyzer.syntax.type_strings import parse_type_string

if TYPE_CHECKING:
    from suite_static.resolvers.inference.core import Inference

_WRAPPERS = ("Annotated", "ClassVar", "Final", "Required", "NotRequired", "ReadOnly", "InitVar")
_ANYTHING = ("typing.Any", "object", "typing.NoReturn", "typing.Never", "typing.Unpack")


class Namespace(Protocol):
    """Where an annotation's names are looked up: in the project, or in the stubs."""

    @property
    def canonical(self) -> Callable[[str], str]: ...
    def annotation(self, scope: Scope, node: Node) -> Values: ...
    def expression(self, scope: Scope, node: Node) -> Values: ...
    def name(self, scope: Scope, name: str) -> Values: ...
    def attribute(self, owner: Value, name: str) -> Values: ...


def evaluate(namespace: Namespace, scope: Scope, node: Node) -> Values:
    if is_none(node):
        return (NONE,)
    if node.op == "str":
        return namespace.annotation(scope, parse_type_string(node.text)) or UNKNOWN
    if node.op == "binary" and node.text == "|":
        return union(namespace.annotation(scope, child) for child in node.children)
    head, arguments = node, tuple[Node, ...]()
    if node.op == "index":
        key = node.children[1]
        head, arguments = node.children[0], key.children if key.op == "tuple" else (key,)
    if head.op not in ("name", "attr"):
        return UNKNOWN
    named = _named(namespace, scope, head)
    if not named:  # The type parameters in `def f[T]` are bound nowhere that we record.
        return (Unknown("typevar", head.text),)
    if any(isinstance(value, Deferred) for value in named):
        named = tuple(value for value in named if not isinstance(value, Unknown))
    # A name that is None when an optional import fails is not meant as a type.
    kept = [value for value in named if not is_nothing(value)]
    return union(_applied(namespace, scope, value, arguments) for value in kept) or UNKNOWN


def _named(namespace: Namespace, scope: Scope, node: Node) -> Values:
    if node.op == "attr":
        owners = _named(namespace, scope, node.children[0])
        return union(namespace.attribute(owner, node.text) for owner in owners) or UNKNOWN
    if node.op != "name":
        return UNKNOWN
    # In a class, `def list(self) -> list` and `date: date` mean the outer name.
    own = scope.flow.bindings.get(node.text, ()) if isinstance(scope, Class) else ()
    if own and not isinstance(scope, Module) and (own[0].annotation or own[0].node.op == "def"):
        scope = scope.parent
    return namespace.name(scope, node.text)


def _applied(namespace: Namespace, scope: Scope, head: Value, arguments: Sequence[Node]) -> Values:
    match head:
        case ClassValue(cls):
            return (
                Instance(
                    cls, tuple(namespace.annotation(scope, argument) for argument in arguments)
                ),
            )
        case Foreign(name):
            return _foreign(namespace, scope, namespace.canonical(name), arguments)
        case Deferred(home, node) if node.op == "call":
            return _declared_by_call(namespace, home, node)
        case Deferred(home, node):
            return namespace.annotation(home, node)
        case Instance("str", literal=Node("str") as text):
            return namespace.annotation(scope, text)
    return UNKNOWN


def _foreign(namespace: Namespace, scope: Scope, name: str, arguments: Sequence[Node]) -> Values:
    home, _, short = name.rpartition(".")
    if name == "typing.Literal":
        return union(
            namespace.annotation(scope, argument)
            if argument.op == "index"
            else namespace.expression(scope, argument)
            for argument in arguments
        )
    if name == "typing.Self":
        while not isinstance(scope, Class | Module):
            scope = scope.parent
        return (Instance(scope, is_self=True),) if isinstance(scope, Class) else UNKNOWN
    if short in _WRAPPERS and home in ("typing", "dataclasses"):
        return namespace.annotation(scope, arguments[0]) if arguments else UNKNOWN
    if name in _ANYTHING:
        return UNKNOWN
    items = tuple(namespace.annotation(scope, argument) for argument in arguments)
    match name:
        case "typing.Optional":
            return union([*items, (NONE,)])
        case "typing.Union":
            return union(items)
        case "typing.AnyStr":
            return (Instance("str"), Instance("bytes"))
        case "typing.TypeGuard" | "typing.TypeIs":
            return (Instance("bool"),)
        case "type" if items:
            classes = union(map(class_of, items[0]))
            # `type[Exception]` is only a bound, and we cannot list a foreign class's subclasses.
            return classes + UNKNOWN if any(isinstance(v, Foreign) for v in classes) else classes
        case "tuple" if items:
            is_open = arguments[-1].text == "..." or any(
                argument.op == "star" for argument in arguments
            )
            is_open = is_open or any(part.text == "Unpack" for a in arguments for part in walk(a))
            return (Instance(name, items[:1] if is_open else items, fixed=not is_open),)
    return (Instance(name, items[-1:] if name in (CALLABLE, COROUTINE) else items),)


def class_of(value: Value) -> Values:
    if isinstance(value, Instance):
        cls = value.cls
        return (ClassValue(cls, value.is_self) if isinstance(cls, Class) else Foreign(cls),)
    is_variable = isinstance(value, Unknown) and value.why == "typevar"
    return (
        (Unknown("typevar", f"type[{value.name}]"),)
        if is_variable and isinstance(value, Unknown)
        else UNKNOWN
    )


def _declared_by_call(namespace: Namespace, scope: Scope, call: Node) -> Values:
    """Read a `TypeVar(...)` or `NewType(...)`."""
    callee, *arguments = call.children
    bounds = [
        argument.children[0]
        for argument in arguments
        if argument.op == "keyword" and argument.text == "bound"
    ]
    bounds += [argument for argument in arguments[1:] if argument.op != "keyword"]
    allowed = union(namespace.annotation(scope, argument) for argument in bounds)
    if callee.text == "NewType":
        return union([allowed, UNKNOWN])
    return (Unknown("typevar", arguments[0].text if arguments else ""), *allowed)


def variables_in(values: Values) -> Iterator[str]:
    """Yield the names of the type variables in a type, at any depth."""
    for value in values:
        if isinstance(value, Unknown) and value.why == "typevar":
            yield value.name
        elif isinstance(value, Instance):
            for item in value.items:
                yield from variables_in(item)


def solved(values: Values, solutions: Mapping[str, Values]) -> Values:
    """Put known types in the place of type variables."""
    if not solutions:
        return values
    found = [
        solutions[value.name]
        for value in values
        if isinstance(value, Unknown) and value.why == "typevar" and value.name in solutions
    ]
    rest = tuple(
        replace(value, items=tuple(solved(item, solutions) for item in value.items))
        if isinstance(value, Instance) and value.items
        else value
        for value in values
        if not (isinstance(value, Unknown) and value.why == "typevar" and value.name in solutions)
    )
    return union([*found, rest])


def class_solutions(inference: Inference, receiver: Value | None) -> dict[str, Values]:
    """Match a generic class's type variables, and its bases', with an instance's arguments."""
    solutions: dict[str, Values] = {}
    if not isinstance(receiver, Instance) or not isinstance(receiver.cls, Class):
        return solutions
    if receiver.items:
        solutions |= zip(_variables(inference, receiver.cls), receiver.items, strict=False)
    for cls in inference.hierarchy.ancestors(receiver.cls):
        for base in generic_bases(inference, cls) if isinstance(cls, Class) else ():
            if isinstance(base.cls, Class):
                for name, item in zip(_variables(inference, base.cls), base.items, strict=False):
                    solutions.setdefault(name, solved(item, solutions))
    return solutions


def generic_bases(inference: Inference, cls: Class) -> list[Instance]:
    written = (base for base in cls.facts.bases if base.op == "index")
    found = union(inference.annotation(cls.parent, base) for base in written)
    return [value for value in found if isinstance(value, Instance)]


def _variables(inference: Inference, cls: Class) -> list[str]:
    bases = sorted(generic_bases(inference, cls), key=lambda base: base.cls != "typing.Generic")
    found = (value for base in bases for item in base.items for value in item)
    return [*dict.fromkeys(v.name for v in found if isinstance(v, Unknown) and v.why == "typevar")]
