"""Which exceptions can leave a function, and where one of a given class could come from."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Literal

from msgspec import Struct

from suite_static.analyzer.semantics.builtin_errors import errors_of_call, errors_of_syntax
from suite_static.analyzer.semantics.calls import Frame, Step, operations, reachable, steps_of
from suite_static.analyzer.semantics.decorators import wrapping_of
from suite_static.analyzer.semantics.exceptions import (
    UNNAMED,
    ExpectedException,
    catches,
    exception_classes,
)
from suite_static.analyzer.semantics.flow import Site
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.roles import is_stub
from suite_static.analyzer.semantics.scopes import Function, Module
from suite_static.analyzer.semantics.summaries import Evidence, summary
from suite_static.analyzer.semantics.values import (
    ARRAYS,
    ClassRef,
    Foreign,
    FunctionValue,
    Instance,
)
from suite_static.analyzer.syntax.nodes import Node, dotted, walk

_MOST_FUNCTIONS = 60


class Raise(Struct, frozen=True):
    """A `raise` statement, as seen from the function that reaches it."""

    frame: Frame
    site: Site
    classes: tuple[ClassRef, ...]
    is_exact: bool
    """False for one that was caught or annotated, which may be of a subclass."""

    @property
    def written(self) -> str:
        """The name by which the statement calls its class, which may be an alias."""
        return self.site.node.value.callee.text

    @property
    def evidence(self) -> Evidence:
        return self.frame.evidence(self.site.node.line)


class PossibleRaise(Struct, frozen=True):
    """A place that raises an expected exception, or may."""

    kind: Literal["raise", "builtin", "library", "unknown"]
    what: str
    frame: Frame
    node: Node
    statement: Raise | None = None

    @property
    def evidence(self) -> Evidence:
        return self.frame.evidence(self.node.line)

    @property
    def start(self) -> Function:
        """The function from which it was reached."""
        return self.frame.calls[0][0] if self.frame.calls else self.frame.function

    @property
    def is_near(self) -> bool:
        """It is in that function, or in one that is sure to be called from it."""
        return self.frame.is_certain and len(self.frame.calls) <= 1


def raises_of(program: Program, function: Function, deepest: int = 3) -> list[Raise]:
    """List the statements whose exceptions are sure not to be caught on their way out."""
    frames = reachable(program, [function], certain_only=True, deepest=deepest)
    found = []
    for frame in islice(frames, _MOST_FUNCTIONS):
        found += [raised for raised in own_raises(program, frame) if _gets_out(program, raised)]
    return found


def own_raises(program: Program, frame: Frame) -> Iterator[Raise]:
    for site, classes, is_exact in _raise_statements(program, frame.function):
        yield Raise(frame, site, classes, is_exact)


@summary(in_cycle=(), unknown=())
def _raise_statements(
    program: Program, function: Function
) -> tuple[tuple[Site, tuple[ClassRef, ...], bool], ...]:
    found = []
    for site in function.flow.raises:
        operand = site.node.value
        handler = next((out.node for out in site.enclosures() if out.kind == "handler"), None)
        if handler and _is_reraise(site.node, handler):
            # A catch-all only tidies up. A named class shows that the author expects it here.
            classes = exception_classes(program, function, handler.test)
            named = [cls for cls in classes if cls not in ("Exception", "BaseException")]
            if named and handler.test.op != "empty":
                found.append((site, tuple(named), False))
        else:
            is_exact = operand.callee.op != "call" and not any(
                isinstance(maker, Instance)
                or (isinstance(maker, FunctionValue) and maker.function.facts.returns)
                for maker in program.infer(function, operand.callee)
            )
            found.append((site, tuple(exception_classes(program, function, operand)), is_exact))
    return tuple(found)


def _is_reraise(statement: Node, handler: Node) -> bool:
    if statement.op != "raise":
        return False
    return not statement.children or dotted(statement.value) == handler.text


def _tries_around(site: Site) -> list[Node]:
    return [around.node for around in site.enclosures() if around.kind == "try"]


def _gets_out(program: Program, raised: Raise) -> bool:
    levels = [(raised.frame.function, _tries_around(raised.site))]
    levels += [(caller, list(step.operation.tries)) for caller, step in raised.frame.calls]
    return not any(
        stopping_handler(program, function, tries, cls)
        for function, tries in levels
        for cls in raised.classes
    )


def stopping_handler(
    program: Program, function: Function, tries: Iterable[Node], cls: ClassRef
) -> Node | None:
    """Find the handler that catches an exception of a class and never raises it again."""
    for statement in tries:
        for handler in statement.handlers:
            if any(_is_reraise(node, handler) for node in walk(handler)):
                break
            if catches(program, function, handler, cls):
                return handler
    return None


def possible_raises(
    expected: ExpectedException, first: Iterable[Function], deepest: int | None = None
) -> Iterator[PossibleRaise]:
    """Yield the places, the nearest first. With none, the exception is sure not to come out."""
    program = expected.program

    def is_exposed(function: Function, tries: Iterable[Node]) -> bool:
        return not stopping_handler(program, function, tries, expected.cls)

    frames = reachable(
        program,
        first,
        lambda caller, step: is_exposed(caller, step.operation.tries),
        deepest=deepest,
    )
    for count, frame in enumerate(frames):
        function, body = frame.function, frame.function.body
        if count == _MOST_FUNCTIONS:
            yield PossibleRaise("unknown", "code that is too far to follow", frame, body)
            return
        for raised in own_raises(program, frame):
            if is_exposed(function, _tries_around(raised.site)):
                yield from _from_raise(expected, raised)
        wrapping = wrapping_of(program, function)
        if is_stub(function) or (wrapping.is_registered and not wrapping.keeps_result):
            yield PossibleRaise("unknown", f"an implementation of `{function.name}`", frame, body)
        elif wrapping.is_opaque:
            yield PossibleRaise("unknown", f"a decorator of `{function.name}`", frame, body)
        with_arrays = _imports_arrays(function.module)
        for operation in operations(function) if expected.origin == "builtin" else ():
            errors = errors_of_syntax(operation.node, with_arrays)
            if any(map(expected.includes, errors)) and is_exposed(function, operation.tries):
                yield PossibleRaise("builtin", "Python itself", frame, operation.node)
        for step in steps_of(program, function):
            if is_exposed(function, step.operation.tries):
                yield from _from_step(expected, frame, step)


def calls_unknown_objects(program: Program, function: Function) -> bool:
    """Tell whether anything in reach calls a method of an object whose class is not known."""
    frames = islice(reachable(program, [function]), _MOST_FUNCTIONS)
    steps = (step for frame in frames for step in steps_of(program, frame.function))
    names = (name for step in steps if step.operation.node.op == "call" for name in step.outside)
    return any(name[0] == "." and errors_of_call(name, 0) is None for name in names)


def catching_line(expected: ExpectedException, function: Function) -> int | None:
    """Find the handler, at the top of a body, that keeps the exception from the caller."""
    tries = (statement for statement in function.body.children if statement.op == "try")
    handler = stopping_handler(expected.program, function, tries, expected.cls)
    return handler.line if handler else None


def uses_libraries(program: Program, module: Module) -> bool:
    """Tell whether a module imports anything but the project and the standard library."""
    names = _imported_packages(module) - {"", *sys.stdlib_module_names}
    return any(isinstance(v, Foreign) for n in names for v in program.imported(module, n))


def _imported_packages(module: Module) -> set[str]:
    bindings = (binding for named in module.flow.bindings.values() for binding in named)
    return {b.node.text.partition(".")[0] for b in bindings if b.kind in ("import", "from")}


def _imports_arrays(module: Module) -> bool:
    packages = _imported_packages(module)
    return any(cls.partition(".")[0] in packages for cls in ARRAYS)


def _from_raise(expected: ExpectedException, raised: Raise) -> Iterator[PossibleRaise]:
    frame, node = raised.frame, raised.site.node
    if any(map(expected.includes, raised.classes)):
        yield PossibleRaise("raise", "a `raise`", frame, node, raised)
    elif any(
        cls == UNNAMED
        or expected.may_include(cls)
        or (not raised.is_exact and expected.may_extend(cls))
        for cls in raised.classes
    ):
        yield PossibleRaise("unknown", "a `raise` that may be of this class", frame, node, raised)


def _from_step(expected: ExpectedException, frame: Frame, step: Step) -> Iterator[PossibleRaise]:
    node = step.operation.node
    if step.is_open:
        yield PossibleRaise("unknown", f"`{dotted(node.callee) or 'what is called'}`", frame, node)
    for name in step.outside:
        errors = errors_of_call(name, len(node.arguments))
        if errors is not None:
            if any(map(expected.includes, errors)):
                yield PossibleRaise("builtin", f"`{name}`", frame, node)
        elif _is_in_reach(expected, name):
            yield PossibleRaise("library", f"`{name}`", frame, node)


def _is_in_reach(expected: ExpectedException, callee: str) -> bool:
    """Tell whether outside code knows a class: Python knows no library, a library no project."""
    package = callee.partition(".")[0]
    is_python = "." not in callee or package in sys.stdlib_module_names
    if callee.endswith(("Future.result", "Task.result")):
        return True  # It raises whatever it was given.
    if package in ("", "ctypes") and expected.origin == "project":
        return expected.program.occurs("errcheck", "stored")  # ctypes calls that hook back.
    return expected.origin != "project" and not (is_python and expected.origin == "library")
