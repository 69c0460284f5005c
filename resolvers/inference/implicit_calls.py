"""The special methods and properties that run where no call is written."""

from __future__ import annotations

from suite_static.analyzer.semantics.scopes import Scope
from suite_static.analyzer.semantics.values import (
    UNKNOWN,
    Foreign,
    FunctionValue,
    Instance,
    Unknown,
    Value,
    Values,
    union,
)
from suite_static.analyzer.syntax.nodes import Node
from suite_static.resolvers.inference import attributes
from suite_static.resolvers.inference.core import Inference
from suite_static.resolvers.inference.operators import (
    BINARY_METHODS,
    UNARY_METHODS,
    in_place_method,
)


def implicit_callees(inference: Inference, scope: Scope, node: Node) -> Values:
    """List what a subscript, an operator, a loop, a `with` item or an attribute runs."""

    def on(operand: Node, *names: str) -> Values:
        values = inference.objects(inference.expression(scope, operand)) or UNKNOWN
        return union(_first_method(inference, value, names) for value in values)

    def operator(symbol: str, left: Node, right: Node, *in_place: str) -> Values:
        if symbol in ("in", "not in"):
            return on(right, "__contains__", "__iter__", "__getitem__")
        if symbol not in BINARY_METHODS:
            return ()
        own, reflected = BINARY_METHODS[symbol]
        found = on(left, *in_place, own, *["__eq__"] * (symbol == "!="))
        is_settled = found and all(isinstance(value, FunctionValue) for value in found)
        return found if is_settled else union([found, on(right, reflected)])

    def access(target: Node, part: str) -> Values:
        if target.op == "index":
            return on(target.children[0], f"__{part[:3]}item__")
        members = inference.members(scope, target) if target.op == "attr" else ()
        unknown = tuple(value for value in members if isinstance(value, Unknown))
        owners = inference.expression(scope, target.children[0]) if unknown else ()
        is_open = any(isinstance(owner, Unknown) for owner in owners)
        return union([attributes.accessors(members, part), UNKNOWN if is_open else ()])

    children = node.children
    match node.op:
        case "index" | "attr":
            is_stored = any(target is node for target, _ in scope.flow.stores)
            return access(node, "setter" if is_stored else "getter")
        case "delete":
            return access(children[0], "deleter")
        case "unary":
            return on(children[0], UNARY_METHODS[node.text], *["__len__"] * (node.text == "not"))
        case "binary" | "compare":
            steps = zip(node.text.split(","), children, children[1:], strict=False)
            return union(operator(*step) for step in steps)
        case "augmented":
            updated = operator(node.text, children[0], children[1], in_place_method(node.text))
            return union([access(children[0], "getter"), updated])
        case "item":
            manager = children[0]
            return union(on(manager, f"__{end}__", f"__a{end}__") for end in ("enter", "exit"))
        case "for" | "each":
            start, step = ("__aiter__", "__anext__") if node.text else ("__iter__", "__next__")
            starts = on(children[1], start, "__getitem__")
            own = (inference.result(v) for v in starts if isinstance(v, FunctionValue))
            return union([starts, *(_first_method(inference, v, (step,)) for v in union(own))])
    return ()


def _first_method(inference: Inference, owner: Value, names: tuple[str, ...]) -> Values:
    if not isinstance(owner, Instance):
        return (owner,) if isinstance(owner, Foreign) else UNKNOWN
    found = [methods for name in names if (methods := inference.special_methods(owner, name))]
    # What a class defines comes before what it may inherit from `object` or an unknown base.
    sure = (m for m in found if not isinstance(m[0], Unknown) and not _is_default(m[0]))
    return next(sure, union(found))


def _is_default(method: Value) -> bool:
    return isinstance(method, Foreign) and method.name.startswith("object.")
