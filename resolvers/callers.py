"""What the project's own calls pass for a parameter that says nothing about itself."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from suite_static.analyzer.scopes import Class, Function, Module, Scope
from suite_static.analyzer.values import FunctionValue, Unknown, Values, union
from suite_static.resolvers.arguments import Call
from suite_static.resolvers.inference import Inference
from suite_static.resolvers.targets import targets

_MOST_FILES = 12
_MOST_CALLERS = 20
_MOST_HOPS = 3


def with_arguments(inference: Inference, values: Values) -> Values:
    """Add to `values` what callers pass for the parameters among them."""
    fresh = values
    for _ in range(_MOST_HOPS):
        fresh = union(
            inference.once(("passed", each), partial(_passed, inference, each))
            for each in fresh
            if isinstance(each, Unknown) and each.why == "parameter"
        )
        values = union([values, fresh])
    return values


def _passed(inference: Inference, parameter: Unknown) -> Values:
    function = parameter.function
    if function is None or function.module.origin != "project":
        return ()
    found = []
    for scope, names in [*_likely_callers(inference, function)][:_MOST_CALLERS]:
        for site in scope.flow.calls:
            callee, call = site.node.kids[0], Call(scope, site.node.kids[1:])
            if callee.text in names and call.arguments:
                for target in targets(inference, inference.expression(scope, callee)):
                    if isinstance(target, FunctionValue) and target.function is function:
                        argument = call.argument_for(target, parameter.name)
                        found.append(inference.expression(scope, argument) if argument else ())
    return union(found)


def _likely_callers(inference: Inference, function: Function) -> Iterator[tuple[Scope, set[str]]]:
    modules = inference.symbols.modules
    owner = function.owner if function.name == "__init__" else None
    name = owner.name if owner else function.name
    is_nested = isinstance(function.parent, Function)
    paths = [] if is_nested else modules.workspace.mentioners(name)
    home = function.module
    others = [path for path in paths if path != home.path and modules.seen_from(home, path)]
    for path in [function.module.path, *(others if len(others) <= _MOST_FILES else ())]:
        if module := modules.at(path):
            for scope in modules.workspace.remember(
                ("mentions", module, name), partial(_mentioning, module, name)
            ):
                yield scope, {name, function.name}


def _mentioning(module: Module, name: str) -> list[Scope]:
    scopes: dict[Scope, None] = {}
    line, position = 1, 0
    for found in re.finditer(rf"{re.escape(name)}\((?<!def {re.escape(name)}\()", module.source):
        line += module.source.count("\n", position, found.start())
        position = found.start()
        around: list[Class | Function] = [
            each for each in module.definitions if each.line <= line <= each.facts.end_line
        ]
        scopes[around[-1] if around else module] = None
        if len(scopes) > _MOST_CALLERS:
            break
    return [*scopes]
