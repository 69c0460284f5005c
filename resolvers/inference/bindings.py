"""The value that each kind of binding gives its name."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from suite_static.analyzer.semantics.flow import Binding
from suite_static.analyzer.semantics.scopes import Class, Function, Module, Scope
from suite_static.analyzer.semantics.values import (
    CALLABLE,
    CONTEXT_MANAGER,
    COROUTINE,
    UNKNOWN,
    ClassValue,
    Deferred,
    Foreign,
    FunctionValue,
    Instance,
    Unknown,
    Value,
    Values,
    is_nothing,
    union,
)
from suite_static.analyzer.syntax.facts import Parameter
from suite_static.analyzer.syntax.nodes import Node
from suite_static.resolvers.inference import containers, operators

if TYPE_CHECKING:
    from suite_static.resolvers.inference.core import Inference

_NO_TYPE = ("Final", "ClassVar", "TypeAlias")


def evaluate(inference: Inference, scope: Scope, binding: Binding) -> Values:
    node = binding.node
    if binding.parameter and isinstance(scope, Function):
        return _parameter(inference, scope, binding.parameter)
    match binding.kind:
        case "def":
            found = scope.module.definitions[node.offset]
            return (ClassValue(found) if isinstance(found, Class) else FunctionValue(found),)
        case "import" | "from":
            return inference.of_symbols(inference.symbols.through(scope, binding))
        case "loop":
            return union(inference.binding(scope, other) for other in binding.earlier)
        case "narrowed":
            return _narrowed(inference, scope, binding)
        case "except":
            return instances(inference, inference.expression(scope, node))
        case "augmented":
            before, operand = (inference.expression(scope, child) for child in node.children)
            lists = tuple(v for v in before if isinstance(v, Instance) and v.cls == "list")
            if lists and node.text == "+":
                return (Instance("list", (inference.elements(union([lists, operand])),)),)
            in_place = operators.in_place_method(node.text)
            return union(
                inference.special(value, in_place)
                if isinstance(value, Instance) and inference.hierarchy.methods(value.cls, in_place)
                else operators.binary(inference, node.text, (value,), inference.objects(operand))
                for value in inference.objects(before)
            )
    if is_declared(binding) and binding.annotation:
        declared = inference.annotation(scope, binding.annotation)
        if binding.kind != "assign" or not is_vague(declared):
            return declared
        return union([declared, _assigned(inference, scope, binding)])
    return _assigned(inference, scope, binding)


def is_declared(binding: Binding) -> bool:
    return binding.annotation is not None and binding.annotation.text not in _NO_TYPE


def is_vague(values: Values) -> bool:
    """Tell whether an annotation hides which function or object is really there."""
    return any(
        isinstance(value, Unknown)
        or (
            isinstance(value, Instance)
            and (value.cls == CALLABLE or any(map(is_vague, value.items)))
        )
        for value in values
    )


def _assigned(inference: Inference, scope: Scope, binding: Binding) -> Values:
    if binding.kind == "other":
        return UNKNOWN
    values = inference.expression(scope, binding.node)
    if binding.kind == "each":
        values = inference.elements(values)
    elif binding.kind == "with":
        values = union(_entered(inference, value, binding.is_async) for value in values)
    values = containers.unpacked(inference, values, binding.path)
    siblings = scope.flow.bindings.get(binding.name, ())
    if binding not in siblings:
        return values
    if any(isinstance(value, Unknown) for value in values) and inference.thorough:
        declared = (other for other in siblings if other is not binding and is_declared(other))
        values = union([values, *(inference.binding(scope, other) for other in declared)])
    if not any(isinstance(value, Instance) and value.items for value in values):
        return values
    name, workspace = binding.name, inference.symbols.modules.workspace
    fillers = workspace.remember(("fillers", scope, name), lambda: _fillers(scope, name))
    return containers.with_additions(inference, values, name, fillers)


def _fillers(scope: Scope, name: str) -> list[Scope]:
    """List the scopes that may put something into a container that `scope` binds."""
    module = scope.module
    if isinstance(scope, Class) or not (isinstance(scope, Module) or "def" in _kinds(scope)):
        return [scope]
    filling = re.compile(rf"{re.escape(name)}(?:\[.*\] = |\.(?:append|add|setdefault|update)\()")
    lines = [number for number, line in module.lines_with(name) if filling.search(line)]
    if not lines:
        return [scope]
    inner = (
        function
        for function in module.functions
        if isinstance(scope, Module) or function.parent is scope
    )
    return [
        scope,
        *(
            function
            for function in inner
            if any(map(function.spans, lines)) and name not in function.flow.bindings
        ),
    ]


def _kinds(scope: Scope) -> set[str]:
    return {other.kind for bindings in scope.flow.bindings.values() for other in bindings}


def _entered(inference: Inference, manager: Value, is_async: bool) -> Values:
    if not isinstance(manager, Instance):
        return UNKNOWN
    if manager.cls == CONTEXT_MANAGER:
        return containers.argument(manager, 0)
    return union(
        containers.argument(value, 0)
        if isinstance(value, Instance) and value.cls == COROUTINE
        else (value,)
        for value in inference.special(manager, "__aenter__" if is_async else "__enter__")
    )


def _parameter(inference: Inference, function: Function, parameter: Parameter) -> Values:
    outer, owner = function.parent, function.owner
    is_first = parameter is function.parameters[0] and parameter.kind != "args"
    if owner and is_first and function.receives:
        is_class = function.receives == "class"
        return (ClassValue(owner, True) if is_class else Instance(owner, is_self=True),)
    supplied: Values = (Unknown("parameter", parameter.name, function),)
    declared = inference.annotation(outer, parameter.annotation) if parameter.annotation else ()
    if parameter.kind == "args":
        return (Instance("tuple", (declared or UNKNOWN,)),)
    if parameter.kind == "kwargs":
        return (Instance("dict", ((Instance("str"),), declared or UNKNOWN)),)
    default = inference.expression(outer, parameter.default) if parameter.default else ()
    if not declared and (documented := inference.documented(function, parameter.name)):
        return union([documented, default])
    if declared and not is_vague(declared):
        implied = (v for v in default if is_nothing(v) or isinstance(v, ClassValue))
        return union([declared, tuple(implied)])
    return union([declared, supplied, default])


def instances(inference: Inference, classes: Values) -> Values:
    """Turn what `isinstance` or `except` is given into the objects that it matches."""

    def of(value: Value) -> Values:
        match value:
            case ClassValue(cls):
                return (Instance(cls),)
            case Foreign(name):
                return (Instance(inference.canonical(name)),)
            case Instance("tuple", items):
                return instances(inference, union(items))
            case Deferred(scope, node):
                return inference.annotation(scope, node)
        return UNKNOWN

    return union(map(of, classes))


def _narrowed(inference: Inference, scope: Scope, binding: Binding) -> Values:
    test = binding.node
    subject = (
        test.children[1]
        if test.op == "call"
        else test.children[0]
        if test.op == "compare"
        else test
    )
    if binding.earlier:
        before = union(inference.binding(scope, other) for other in binding.earlier)
    elif subject.op == "attr":
        before = inference.read(scope, subject)
    else:
        before = inference.name(scope, binding.name) or UNKNOWN
    if test.op == "call":
        return _by_class(inference, scope, before, test.children[2], binding.holds)
    if test.op == "compare" and (test.text == "is") == binding.holds:
        return (Instance("None"),)
    drops_none = test.op == "compare" or binding.holds
    return tuple(value for value in before if not (drops_none and is_nothing(value)))


def _by_class(
    inference: Inference, scope: Scope, before: Values, classes: Node, holds: bool
) -> Values:
    tested = instances(inference, inference.expression(scope, classes))
    wanted = {value.cls for value in tested if isinstance(value, Instance)}
    if "type" in wanted and holds:
        return tuple(value for value in before if not isinstance(value, Instance)) or UNKNOWN

    def is_match(value: Value) -> bool:
        known = inference.hierarchy.ancestors(value.cls) if isinstance(value, Instance) else ()
        above = (inference.stdlib.lineage(cls) if isinstance(cls, str) else [cls] for cls in known)
        return any(not wanted.isdisjoint(classes) for classes in above)

    if not holds:
        return tuple(value for value in before if not is_match(value))
    matching = tuple(filter(is_match, before))
    covered = {value.cls for value in matching if isinstance(value, Instance)}
    if matching and len(matching) == len(before):
        return matching
    return union(
        [matching, tuple(v for v in tested if not isinstance(v, Instance) or v.cls not in covered)]
    )
