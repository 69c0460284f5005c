"""What a call gives back."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from suite_static.analyzer.semantics.decorators import DecoratorReader, Reading
from suite_static.analyzer.semantics.scopes import Class, Function, Module, Scope
from suite_static.analyzer.semantics.signatures import Call
from suite_static.analyzer.semantics.values import (
    ASYNC_GENERATOR,
    CALLABLE,
    CONTEXT_MANAGER,
    COROUTINE,
    GENERATOR,
    NONE,
    UNKNOWN,
    ClassValue,
    Deferred,
    Foreign,
    FunctionValue,
    Instance,
    Super,
    Unknown,
    Value,
    Values,
    union,
)
from suite_static.analyzer.semantics.wrappers import Wrapping
from suite_static.analyzer.syntax.nodes import Node
from suite_static.resolvers.inference import containers
from suite_static.resolvers.inference.annotations import class_of, class_solutions, solved
from suite_static.resolvers.inference.bindings import instances, is_vague
from suite_static.resolvers.inference.foreign_calls import PARTIAL, foreign_result

if TYPE_CHECKING:
    from suite_static.resolvers.inference.core import Inference

_DEEPEST_CALLS = 12
_TYPE_MAKERS = (Foreign("typing.TypeVar"), Foreign("typing.NewType"))


def evaluate_call(inference: Inference, scope: Scope, node: Node) -> Values:
    callees, call = inference.expression(scope, node.children[0]), Call(scope, node.children[1:])
    if callees == (Foreign("super"),):
        return _super(inference, call)
    if any(value in _TYPE_MAKERS for value in callees):
        return (Deferred(scope, node),)
    found = union(result(inference, callee, call) for callee in callees)
    return union([found, UNKNOWN]) if any(map(_awaits_override, callees)) else found


def _awaits_override(callee: Value) -> bool:
    """Tell whether an unannotated method gives only None or an empty value, as a hook does."""
    if not isinstance(callee, FunctionValue) or not isinstance(callee.receiver, Instance):
        return False
    function = callee.function
    if function.facts.returns or not function.flow.returns:
        return False
    given = (child for site in function.flow.returns for child in site.node.children)
    return not function.flow.yields and all(
        node.op in ("const", "list", "tuple", "dict") and not node.children for node in given
    )


def _super(inference: Inference, call: Call) -> Values:
    method = call.scope
    while not isinstance(method, Module) and not isinstance(method.parent, Class):
        method = method.parent
    if not isinstance(method, Function) or method.owner is None or not method.parameters:
        return UNKNOWN
    named = inference.expression(call.scope, call.arguments[0]) if call.arguments else ()
    after = next((value.cls for value in named if isinstance(value, ClassValue)), method.owner)
    is_class = method.receives == "class"
    receiver = ClassValue(method.owner, True) if is_class else Instance(method.owner, is_self=True)
    return (Super(after, receiver),)


def result(inference: Inference, callee: Value, call: Call | None) -> Values:
    match callee:
        case FunctionValue():
            return _function_result(inference, callee, call)
        case ClassValue(cls, is_self):
            return (Instance(cls, is_self=is_self),)
        case Foreign():
            return foreign_result(inference, callee, call)
        case Deferred(scope, node) if node.op == "lambda":
            return inference.expression(scope, node.children[0])
        case Deferred(scope, node) if node.op == "index":
            return inference.annotation(scope, node)
        case Instance(cls) if cls == CALLABLE:
            return containers.argument(callee, 0)
        case Instance(cls) if cls == PARTIAL:
            return union(result(inference, value, None) for value in containers.argument(callee, 0))
        case Instance("None"):
            return ()
        case Instance(Class()):
            return inference.once(("called", callee), lambda: inference.special(callee, "__call__"))
    return UNKNOWN


def _function_result(inference: Inference, callee: FunctionValue, call: Call | None) -> Values:
    function = callee.function
    if inference.calls_deep >= _DEEPEST_CALLS:
        return UNKNOWN
    inference.calls_deep += 1
    try:
        general = inference.once(("result", function), lambda: _general_result(inference, function))
    finally:
        inference.calls_deep -= 1
    if _has_variables(general):
        solutions = class_solutions(inference, callee.receiver)
        general = solved(general, solutions | _call_solutions(inference, callee, call))
    return union(_specific(inference, value, callee, call) for value in general)


def _general_result(inference: Inference, function: Function) -> Values:
    facts, is_generator = function.facts, bool(function.flow.yields)
    values = inference.annotation(function.parent, facts.returns) if facts.returns else ()
    if not values or (inference.thorough and is_vague(values) and not _is_variable(values)):
        values = union([values, _from_body(inference, function)])
    if function.is_async and not is_generator:
        values = (Instance(COROUTINE, (values,)),)
    if any(name.endswith("contextmanager") for name in function.decorator_names):
        return (Instance(CONTEXT_MANAGER, (inference.elements(values),)),)
    wrapping = decorator_reader(inference).wrapping(function)
    return values if wrapping.keeps_result else union([values, UNKNOWN])


def decorator_reader(inference: Inference, for_rules: bool = False) -> DecoratorReader:
    """For the rules, it also reads the source of installed decorators."""

    def remember(key: tuple[Hashable, ...], reading: Reading) -> tuple[Wrapping, int]:
        def read() -> tuple[Wrapping, int]:
            fresh = type(inference)(inference.symbols, inference.hierarchy, inference.thorough)
            return reading(decorator_reader(fresh, for_rules))

        workspace = inference.symbols.modules.workspace
        return workspace.remember((*key, for_rules, inference.thorough), read)

    return DecoratorReader(
        lambda scope, node: inference.expression(scope, node) or UNKNOWN * for_rules,
        inference.attribute,
        inference.load if for_rules else lambda foreign: (),
        remember if inference.outermost else None,
    )


def _from_body(inference: Inference, function: Function) -> Values:
    flow = function.flow
    if function.module.origin == "stdlib":
        return UNKNOWN

    def given(node: Node) -> Values:
        values = inference.expression(function, node.children[0]) if node.children else (NONE,)
        return inference.elements(values) if node.op == "yield_from" else values

    if flow.yields:
        kind = ASYNC_GENERATOR if function.is_async else GENERATOR
        return (Instance(kind, (union(given(site.node) for site in flow.yields),)),)
    is_stub = all(
        statement.op in ("pass", "const", "raise") for statement in function.body.children
    )
    if is_stub or not (flow.returns or flow.falls_off_end):
        return UNKNOWN
    return union([*(given(site.node) for site in flow.returns), (NONE,) * flow.falls_off_end])


def _specific(
    inference: Inference, value: Value, callee: FunctionValue, call: Call | None
) -> Values:
    """Put this call's receiver and arguments in the place of `self` and the parameters."""
    receiver = callee.receiver
    if isinstance(value, Unknown) and value.function is callee.function and call:
        if argument := call.argument_for(callee, value.name):
            return inference.expression(call.scope, argument)
        return UNKNOWN
    if isinstance(value, Instance) and value.cls == COROUTINE and value.items:
        inner = union(
            _specific(inference, possibility, callee, call) for possibility in value.items[0]
        )
        return (replace(value, items=(inner,)),)
    if isinstance(value, Instance | ClassValue) and value.is_self:
        if not isinstance(receiver, Instance | ClassValue):
            return (replace(value, is_self=False),)
        if isinstance(receiver, ClassValue):
            receiver = Instance(receiver.cls, is_self=receiver.is_self)
        if value.cls in inference.hierarchy.ancestors(receiver.cls):
            return (receiver,) if isinstance(value, Instance) else class_of(receiver)
        return (replace(value, is_self=False),)
    return (value,)


def _is_variable(values: Values) -> bool:
    return any(isinstance(value, Unknown) and value.why == "typevar" for value in values)


def _has_variables(values: Values) -> bool:
    arguments = (item for value in values if isinstance(value, Instance) for item in value.items)
    return _is_variable(values) or any(map(_has_variables, arguments))


def _call_solutions(
    inference: Inference, callee: FunctionValue, call: Call | None
) -> dict[str, Values]:
    function, solutions = callee.function, dict[str, Values]()
    for place, parameter in enumerate(function.parameters):
        argument = call.argument_for(callee, parameter.name) if call else None
        if parameter.annotation is None:
            continue
        if call and argument:
            given = inference.expression(call.scope, argument)
        elif place == 0 and callee.receiver:
            given = (callee.receiver,)
        else:
            continue
        _match(
            inference, inference.annotation(function.parent, parameter.annotation), given, solutions
        )
    return solutions


def _match(
    inference: Inference, declared: Values, given: Values, solutions: dict[str, Values]
) -> None:
    for possibility in declared:
        if isinstance(possibility, Unknown) and possibility.why == "typevar":
            name = possibility.name.removeprefix("type[").removesuffix("]")
            solution = given if name == possibility.name else instances(inference, given)
            solutions[name] = union([solutions.get(name, ()), solution])
            solutions[f"type[{name}]"] = union(map(class_of, solutions[name]))
        elif (
            isinstance(possibility, Instance)
            and len(possibility.items) == 1
            and _has_variables(possibility.items[0])
        ):
            if possibility.cls == CALLABLE:
                inner = union(result(inference, value, None) for value in given)
            else:
                inner = inference.elements(given)
            _match(inference, possibility.items[0], inner, solutions)
