"""What the project's own calls pass for a parameter that says nothing about itself."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from suite_static.analyzer.semantics.scopes import Class, Function, Module, Scope
from suite_static.analyzer.semantics.signatures import Call
from suite_static.analyzer.semantics.values import ClassValue, FunctionValue, Unknown, Values, union
from suite_static.analyzer.syntax.nodes import Node
from suite_static.resolvers.inference.core import Inference
from suite_static.resolvers.inference.targets import targets

_MOST_FILES = 12
_MOST_CALLERS = 20
_MOST_HOPS = 3


def with_arguments(inference: Inference, values: Values) -> Values:
    """Add to `values` what callers pass for the parameters among them."""
    fresh = values
    for _ in range(_MOST_HOPS):
        fresh = union(
            inference.once(("passed", value), partial(_passed, inference, value))
            for value in fresh
            if isinstance(value, Unknown) and value.why == "parameter"
        )
        values = union([values, fresh])
    return values


def _passed(inference: Inference, parameter: Unknown) -> Values:
    function = parameter.function
    if function is None or function.module.origin != "project":
        return ()
    found = [*_arguments(inference, function, parameter.name)]
    if parameter.name in [parameter.name for parameter in function.parameters[:2]]:
        found += _decorated(inference, function, parameter.name)
    return union(found)


def _arguments(inference: Inference, function: Function, parameter: str) -> Iterator[Values]:
    name = function.owner.name if function.owner and function.name == "__init__" else function.name
    is_nested = isinstance(function.parent, Function)
    modules = [function.module] if is_nested else _likely_users(inference, function.module, name)
    remember = inference.symbols.modules.workspace.remember
    mentions = (remember(("mentions", m, name), partial(_mentioning, m, name)) for m in modules)
    for scope in islice(chain.from_iterable(mentions), _MOST_CALLERS):
        for site in scope.flow.calls:
            callee, call = site.node.children[0], Call(scope, site.node.children[1:])
            if callee.text in (name, function.name) and call.arguments:
                for target in _as_called(inference, scope, callee, function):
                    if argument := call.argument_for(target, parameter):
                        yield inference.expression(scope, argument)


def _decorated(inference: Inference, function: Function, parameter: str) -> Iterator[Values]:
    """Yield what a decorator, or the function that a decorator factory returns, is applied to."""
    name = function.parent.name if isinstance(function.parent, Function) else function.name
    stand_in = Node("name", 0)
    for module in _likely_users(inference, function.module, name):
        for definition in module.decorated:
            for written, node in zip(
                definition.decorator_names, definition.facts.decorators, strict=True
            ):
                uses = (
                    _as_called(inference, definition.parent, node, function)
                    if written == name
                    else []
                )
                if any(Call(module, (stand_in,)).argument_for(use, parameter) for use in uses):
                    yield (
                        ClassValue(definition)
                        if isinstance(definition, Class)
                        else FunctionValue(definition),
                    )


def _as_called(
    inference: Inference, scope: Scope, callee: Node, function: Function
) -> list[FunctionValue]:
    found = targets(inference, inference.expression(scope, callee))
    return [
        value for value in found if isinstance(value, FunctionValue) and value.function is function
    ]


def _likely_users(inference: Inference, home: Module, name: str) -> Iterator[Module]:
    modules = inference.symbols.modules
    paths = modules.workspace.mentioners(name)
    others = [path for path in paths if path != home.path and modules.seen_from(home, path)]
    yield home
    yield from filter(None, map(modules.at, others if len(others) <= _MOST_FILES else ()))


def _mentioning(module: Module, name: str) -> list[Scope]:
    """List the first scopes whose text seems to call something of this name."""
    scopes: dict[Scope, None] = {}
    line, position, call = 1, 0, re.escape(f"{name}(")
    source = module.source_for(f"{name}(")
    for found in re.finditer(rf"{call}(?<!def {call})", source):
        line += source.count("\n", position, found.start())
        position = found.start()
        before = bisect_right(module.definitions, line, key=lambda definition: definition.line)
        scope: Scope = module.definitions[before - 1] if before else module
        while not isinstance(scope, Module) and scope.facts.end_line < line:
            scope = scope.parent
        scopes[scope] = None
        if len(scopes) > _MOST_CALLERS:
            break
    return [*scopes]
