"""Work out what a function really gives back, and which line shows it."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec import Struct

from suite_static.analyzer.rules._parameters import passed_parameters
from suite_static.analyzer.rules._stubs import is_stub
from suite_static.analyzer.rules._wrappers import keeps_result
from suite_static.analyzer.rules.rule import Contradiction
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.semantics.values import (
    NONE,
    UNKNOWN,
    Foreign,
    FunctionValue,
    Instance,
    Unknown,
    Values,
    is_nothing,
    union,
)
from suite_static.analyzer.syntax.nodes import Node, is_none

_DEEPEST = 4


class Evidence(Struct, frozen=True):
    """A line of the function, or of one that it calls."""

    holder: Function
    line: int
    via: tuple[str, ...] = ()

    def behind(self, callee: Function) -> Evidence:
        return Evidence(self.holder, self.line, (callee.full_name, *self.via))

    def against(self, function: Function, doc_line: int, about: str, message: str) -> Contradiction:
        home = self.holder.module
        path = None if home is function.module else home.path
        return Contradiction(message, about, doc_line, self.line, path, self.via)


class Result(Struct, frozen=True):
    values: Values
    evidence: Evidence


def alternatives(node: Node) -> Iterator[Node]:
    """Yield the expressions of which a `return` or `yield` gives one; itself if it is bare."""
    pending = [*node.children] or [node]
    while pending:
        each = pending.pop()
        if each.op == "ternary":
            pending += each.children[:0:-1]
        else:
            yield each


def result_of(program: Program, function: Function, node: Node, depth: int = 0) -> Result:
    """Evaluate one of the `alternatives`, following a call to the line that makes the value."""
    here = Evidence(function, node.line)
    if node.op in ("return", "yield"):
        return Result((NONE,), here)
    source = _only_source(function, node)
    awaited = source.op == "await"
    call = source.children[0] if awaited else source
    callee = _only_callee(program, function, call)
    if callee and callee.function.is_async == awaited:
        return _through(program, call, callee, depth) or Result(UNKNOWN, here)
    return Result(program.infer(function, node), here)


def gives_nothing(program: Program, function: Function, depth: int = 0) -> bool:
    """Tell whether every path returns None. Callees are read only if all else says so."""
    flow = function.flow
    given = (each for site in flow.returns for each in alternatives(site.node))
    sources = [_only_source(function, n) for n in given if n.op != "return" and not is_none(n)]
    if flow.yields or depth > _DEEPEST or not (flow.returns or flow.falls_off_end):
        return False
    calls = [each.children[0] if each.op == "await" else each for each in sources]
    if not all(each.op == "call" and not each.children[0].text[:1].isupper() for each in calls):
        return False
    return all(_is_empty_call(program, function, each, depth) for each in sources)


def _is_empty_call(program: Program, function: Function, node: Node, depth: int) -> bool:
    call = node.children[0] if node.op == "await" else node
    called, *others = program.infer(function, call.children[0])
    if others or not isinstance(called, FunctionValue | Foreign):
        return False
    if isinstance(called, Foreign):
        return all(map(is_nothing, program.result_of(called)))
    callee, annotation = called.function, called.function.facts.returns
    if callee.is_async != (node.op == "await") or (is_stub(callee) and not annotation):
        return False
    is_empty = is_none(annotation) if annotation else gives_nothing(program, callee, depth + 1)
    return is_empty and keeps_result(program, callee)


def may_be_replaced(program: Program, function: Function, node: Node, depth: int = 0) -> bool:
    """Tell whether an expression's value comes out of a method that a subclass overrides."""
    source = _only_source(function, node)
    call = source.children[0] if source.op == "await" else source
    if call.op != "call" or depth > _DEEPEST:
        return False
    is_fixed = call.children[0].op == "attr" and call.children[0].children[0].op == "call"
    return any(
        (not is_fixed and program.overrides(each.function))
        or any(
            may_be_replaced(program, each.function, inner, depth + 1)
            for site in each.function.flow.returns
            for inner in alternatives(site.node)
        )
        for each in program.callees(function, call).functions
        if each.function.facts.returns is None
    )


def _only_source(function: Function, node: Node) -> Node:
    """Look through a variable that is assigned once and never touched again."""
    flow = function.flow
    bindings = flow.bindings.get(node.text, ()) if node.op == "name" else ()
    if len(bindings) != 1 or len(flow.reads[node.text]) != 1:
        return node
    only = bindings[0]
    return only.node if only.kind == "assign" and not (only.path or only.annotation) else node


def _only_callee(program: Program, function: Function, call: Node) -> FunctionValue | None:
    """Find the one function that a call runs, if its body decides the result."""
    called = program.infer(function, call.children[0]) if call.op == "call" else ()
    if len(called) != 1 or not isinstance(called[0], FunctionValue):
        return None
    callee = called[0].function
    is_plain = callee.facts.returns is None and keeps_result(program, callee)
    return called[0] if is_plain else None


def _through(program: Program, call: Node, called: FunctionValue, depth: int) -> Result | None:
    callee, flow = called.function, called.function.flow
    if depth >= _DEEPEST or is_stub(callee) or len(flow.returns) > 8:
        return None
    if flow.yields:
        made = Evidence(callee, flow.yields[0].node.line)
        return Result(program.result_of(called), made.behind(callee))
    nodes = [each for site in flow.returns for each in alternatives(site.node)]
    results = [result_of(program, callee, each, depth + 1) for each in nodes]
    if flow.falls_off_end:
        results.append(Result((NONE,), Evidence(callee, callee.facts.end_line)))
    if not results:
        return None
    left_out = _left_out(call, called)
    values = tuple(
        each if not (isinstance(each, Instance) and each.is_self) else UNKNOWN[0]
        for each in union(result.values for result in results)
        if not (isinstance(each, Unknown) and each.function is callee and each.name in left_out)
    )
    shown = next((each for each in results if not all(map(is_nothing, each.values))), results[0])
    return Result(values or UNKNOWN, shown.evidence.behind(callee))


def _left_out(call: Node, called: FunctionValue) -> set[str]:
    """Name the parameters that keep their defaults in a call."""
    arguments, callee = call.children[1:], called.function
    if any(each.op == "star" for each in arguments):
        return set()
    parameters = passed_parameters(callee) if called.receiver else callee.parameters
    by_place = sum(each.op != "keyword" for each in arguments)
    named = {each.text for each in arguments if each.op == "keyword"}
    return {each.name for each in parameters[by_place:] if each.default} - named
