"""Decide whether a caller sees what a decorated function's body returns and raises."""

from collections.abc import Iterator

from suite_static.analyzer.rules._parameters import unusual_decorators
from suite_static.analyzer.semantics.decorators import wrapping_of
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Class, Function
from suite_static.analyzer.semantics.values import ClassValue, FunctionValue
from suite_static.analyzer.syntax.nodes import Node, walk


def own_decorators(function: Function) -> list[Node]:
    """List the decorators other than Python's own."""
    accessors = ("property", "cached_property", "getter", "setter", "deleter")
    return [each for each in unusual_decorators(function) if each.text not in accessors]


def keeps_result(program: Program, function: Function) -> bool:
    """Tell whether every decorator hands back the result as it is.

    Beyond those that `Program` can prove, this takes any of the project's decorators that returns
    a call such as `function(*args, **kwargs)` and never puts one inside another call.
    """
    if wrapping_of(program, function).keeps_result:
        return True
    decorators = own_decorators(function)
    is_manager = any(name.endswith("contextmanager") for name in function.decorator_names)
    return (
        bool(decorators)
        and not is_manager
        and all(_forwards([*_functions_of(program, function, each)]) for each in decorators)
    )


def keeps_exceptions(program: Program, function: Function) -> bool:
    """Tell whether no decorator can turn one exception into another."""
    decorators = own_decorators(function)
    if [each.text for each in decorators] in (["singledispatch"], ["singledispatchmethod"]):
        return True
    bodies = (f.body for each in decorators for f in _functions_of(program, function, each))
    tries = (node for body in bodies for node in walk(body) if node.op == "try")
    if any(
        len(each.children) > 3 and any(map(_passes_all_on, walk(each.children[0])))
        for each in tries
    ):
        return False
    return not decorators or keeps_result(program, function)


def _functions_of(program: Program, function: Function, decorator: Node) -> Iterator[Function]:
    """Yield a decorator's own function, if it is one, and all those defined inside it."""
    named = decorator.children[0] if decorator.op == "call" else decorator
    for value in program.infer(function.parent, named):
        if isinstance(value, FunctionValue | ClassValue):
            outer: Function | Class = (
                value.function if isinstance(value, FunctionValue) else value.cls
            )
            lines = range(outer.line, outer.facts.end_line + 1)
            yield from (each for each in outer.module.functions if each.line in lines)


def _forwards(functions: list[Function]) -> bool:
    if any(each.flow.yields or each.is_async for each in functions):
        return False
    returned = (
        child for each in functions for site in each.flow.returns for child in site.node.children
    )
    arguments = (
        child for each in functions for s in each.flow.calls for child in s.node.children[1:]
    )
    return any(map(_passes_all_on, returned)) and not any(map(_passes_all_on, arguments))


def _passes_all_on(node: Node) -> bool:
    """Recognise a call that takes nothing but `*args` and the like, after a possible receiver."""
    return node.op == "call" and any(child.op == "star" for child in node.children[1:3])
