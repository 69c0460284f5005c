"""What a function can run: its steps into other code, and the functions that those reach."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct

from suite_static.analyzer.semantics.decorators import wrapping_of
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Class, Function
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.values import (
    ClassValue,
    FunctionValue,
    Instance,
    Unknown,
    Values,
)
from suite_static.analyzer.syntax.nodes import Node

_MOST_NAMESAKES = 12
_DISPATCHED = (
    "call", "attr", "index", "delete", "binary", "augmented", "unary", "compare", "item", "for",
    "each",
)  # fmt: skip
_USES = (
    "__await__", "__call__", "__getitem__", "__enter__", "__aenter__", "__iter__", "__aiter__",
    "__next__",
)  # fmt: skip
_RUN_BY_BUILTIN = {
    **{name: f"__{name}__" for name in ["getattr", "setattr", "len", "next", "int", "float"]},
    **dict.fromkeys(["iter", "list", "tuple", "set", "sorted", "sum", "enumerate"], "__iter__"),
}
_ON_UNKNOWN_OBJECT = {"index": "__getitem__", "item": "__enter__"}


class Operation(Struct, eq=False):
    """An expression or statement that is evaluated."""

    node: Node
    tries: tuple[Node, ...]
    """The `try` statements whose body holds it."""


class Step(Struct, eq=False):
    """An operation that can run other code."""

    operation: Operation
    callees: tuple[Function, ...]
    possible: tuple[Function, ...]
    """Overrides, callbacks that are handed out, and namesakes of an unknown object's method."""
    outside: tuple[str, ...]
    """Builtins and library code by dotted name; ".read" for a method of an unknown object."""
    is_open: bool
    """It can run anything at all, as a call of a parameter can."""


class Frame(Struct, frozen=True):
    """A function, and how it was reached."""

    function: Function
    calls: tuple[tuple[Function, Step], ...] = ()
    """Each with its caller, from the first function on."""
    is_certain: bool = True
    """No step on the way was only possible."""

    def evidence(self, line: int) -> Evidence:
        callees = [*(caller for caller, _ in self.calls), self.function][1:]
        return Evidence(self.function, line, tuple(callee.full_name for callee in callees))


def operations(function: Function) -> Iterator[Operation]:
    """Yield all that a body evaluates, in source order, but for the making of an exception."""
    pending: list[tuple[Node, tuple[Node, ...]]] = [(function.body, ())]
    while pending:
        node, tries = pending.pop()
        yield Operation(node, tries)
        if node.op == "try":
            pending += [(child, tries) for child in node.children[:0:-1]]
            pending.append((node.body, (*tries, node)))
        elif node.op == "handler":
            pending.append((node.body, tries))
        elif node.op == "raise":
            is_factory = node.value.op == "call" and not node.value.callee.text[:1].isupper()
            pending += [(node.value, tries)] * is_factory
        else:
            children = node.children[::2] if node.op == "annotated" else node.children
            pending += [(child, tries) for child in reversed(children)]


def steps_of(program: Program, function: Function) -> tuple[Step, ...]:
    return program.remember(_steps, function)


def _steps(program: Program, function: Function) -> tuple[Step, ...]:
    callees = {site.node.callee for site in function.flow.calls}
    found = (
        _step(program, function, operation)
        for operation in operations(function)
        if operation.node.op in _DISPATCHED and operation.node not in callees
    )
    return tuple(step for step in found if step)


def _step(program: Program, function: Function, operation: Operation) -> Step | None:
    node = operation.node
    found = program.callees_with_jedi(function, node)
    callees = [value.function for value in found.functions]
    possible = [other for callee in callees for other in program.overrides(callee)]
    outside = [foreign.name for foreign in found.foreign] if node.op == "call" else []
    is_open = False
    if node.op == "call":
        possible += _callbacks(program, function, node)
        possible += [m for name in outside for m in _run_by_builtin(program, function, node, name)]
    elif node.op == "attr":
        # Any decorator may have made a property of the method that is read here.
        values = program.infer(function, node)
        methods = (value.function for value in values if isinstance(value, FunctionValue))
        possible += [method for method in methods if method.owner and method.facts.decorators]
    if found.unresolved or node.op != "call":
        name, is_ours = _unknown_member(program, function, node)
        namesakes = program.methods_named(function.module, name) if name else []
        if node.op == "attr":
            namesakes = [method for method in namesakes if method.accessor]
        if len(namesakes) <= _MOST_NAMESAKES:
            possible += namesakes
        is_callback = node.op == "call" and (not name or (is_ours and not namesakes))
        is_open = is_callback or len(namesakes) > _MOST_NAMESAKES
        outside += [f".{name}"] if name and node.op != "attr" else []
    if callees or possible or outside or is_open:
        return Step(operation, tuple(callees), tuple(possible), tuple(outside), is_open)
    return None


def _unknown_member(program: Program, function: Function, node: Node) -> tuple[str, bool]:
    """Name the method or property that could not be found, and say if a project class lacks it."""
    target = node.callee
    name = target.text if target.op == "attr" else _ON_UNKNOWN_OBJECT.get(node.op, "")
    owners = program.infer(function, target.value) if name else ()
    is_ours = any(isinstance(o, Instance | ClassValue) and isinstance(o.cls, Class) for o in owners)
    is_unknown = node.op == "call" or any(isinstance(owner, Unknown) for owner in owners)
    return name if is_unknown else "", is_ours


def _run_by_builtin(program: Program, function: Function, call: Node, name: str) -> list[Function]:
    """List the special methods that `len(box)` or `getattr(box, name)` runs."""
    special = _RUN_BY_BUILTIN.get(name)
    if not special or not call.arguments:
        return []
    return [*_methods_of(program, program.infer(function, call.arguments[0]), [special])]


def _methods_of(program: Program, owners: Values, names: Iterable[str]) -> Iterator[Function]:
    for owner in owners:
        for name in names if isinstance(owner, Instance) and isinstance(owner.cls, Class) else ():
            methods = program.attribute(owner, name)
            yield from (method.function for method in methods if isinstance(method, FunctionValue))


def _callbacks(program: Program, function: Function, call: Node) -> Iterator[Function]:
    for passed in call.passed:
        if passed.op in ("name", "attr"):
            values = program.infer(function, passed)
            yield from (value.function for value in values if isinstance(value, FunctionValue))


def companions(program: Program, function: Function) -> list[Function]:
    """List what runs along with a body: its inner functions, and its decorators' wrappers."""
    bindings = (binding for named in function.flow.bindings.values() for binding in named)
    inner = (function.module.definitions[b.node.offset] for b in bindings if b.kind == "def")
    nested = [definition for definition in inner if isinstance(definition, Function)]
    return [*nested, *wrapping_of(program, function).wrappers]


def deferred(program: Program, function: Function) -> Iterator[Function]:
    """Yield what runs when the object that a function returns is used."""
    for site in function.flow.returns:
        yield from _methods_of(program, program.infer(function, site.node.value), _USES)


def reachable(
    program: Program,
    first: Iterable[Function],
    follows: Callable[[Function, Step], bool] = lambda caller, step: True,
    *,
    certain_only: bool = False,
    deepest: int | None = None,
) -> Iterator[Frame]:
    """Yield each function once, the nearest first. Nothing is resolved before it is needed."""
    frames = [Frame(function) for function in dict.fromkeys(first)]
    seen = {frame.function for frame in frames}
    for frame in frames:
        yield frame
        if len(frame.calls) == deepest:
            continue
        caller = frame.function
        found = [
            Frame(callee, (*frame.calls, (caller, step)), frame.is_certain and is_certain)
            for step in steps_of(program, caller)
            if (step.callees or step.possible) and follows(caller, step)
            for is_certain, callees in ((True, step.callees), (False, step.possible))
            for callee in callees
        ]
        found += [Frame(other, frame.calls, False) for other in companions(program, caller)]
        for reached in found:
            if reached.function not in seen and (reached.is_certain or not certain_only):
                seen.add(reached.function)
                frames.append(reached)
