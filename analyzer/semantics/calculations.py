"""Name the one simple operation that gives a function's result, if there is one."""

from __future__ import annotations

from msgspec import Struct

from suite_static.analyzer.semantics.effects import argument_in
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.semantics.summaries import Evidence, summary
from suite_static.analyzer.syntax.nodes import Node

_OF_OPERATOR = {"+": "sum", "-": "difference", "*": "product", "/": "quotient", "%": "remainder"}
_OF_CALL = {"sum": "sum", "max": "largest", "min": "smallest"}
_OF_CALL |= dict.fromkeys(("sorted", "sort"), "ascending")


class Calculation(Struct, frozen=True):
    operation: str
    evidence: Evidence


@summary(in_cycle=None, unknown=None)
def calculation_of(program: Program, function: Function) -> Calculation | None:
    """Recognise an operation on nothing but the arguments, through a local and a callee."""
    flow, statements = function.flow, function.body.children
    if len(statements) == 1 and statements[0].op == "call":
        return _of_call(program, function, statements[0])
    if len(flow.returns) != 1 or flow.falls_off_end or flow.yields:
        return None
    node = flow.returns[0].node.value
    sources = flow.reaching(node) if node.op == "name" else []
    # A local that is read twice may be changed before it is returned.
    if [source.kind for source in sources] == ["assign"] and len(flow.reads[node.text]) == 1:
        node = sources[0].node
    if node.op == "call":
        return _of_call(program, function, node)
    is_plain = node.op == "binary" and all(argument_in(function, child) for child in node.children)
    operation = _OF_OPERATOR.get(node.text) if is_plain else None
    return Calculation(operation, Evidence(function, node.line)) if operation else None


def _of_call(program: Program, function: Function, call: Node) -> Calculation | None:
    reverse = [a for a in call.arguments if a.op == "keyword" and a.text == "reverse"]
    operands = [argument for argument in call.arguments if argument not in reverse]
    if not all(argument_in(function, operand) for operand in operands or [call.callee.value]):
        return None
    if callees := program.callees(function, call).functions:
        callee = callees[0].function
        is_only_one = len(callees) == 1 and not program.overrides(callee)
        found = calculation_of(program, callee) if is_only_one else None
        return found and Calculation(found.operation, found.evidence.through(callee))
    operation = _OF_CALL.get(call.callee.text)
    if reverse:
        operation = {"True": "descending", "False": operation}.get(reverse[0].value.text)
    return Calculation(operation, Evidence(function, call.line)) if operation else None


def returned_argument(function: Function) -> tuple[str, int] | None:
    """Name the parameter whose very object the only `return` gives back, with its line."""
    sites = function.flow.returns
    name = argument_in(function, sites[0].node.value) if len(sites) == 1 else None
    return (name, sites[0].node.line) if name else None


def raising_lookup(function: Function) -> int | None:
    """Recognise a body that is one subscript of an argument, or a search and then a `raise`."""
    *before, last = function.body.children or [function.body]
    if last.op == "return" and last.value.op == "index" and not before:
        return last.line if argument_in(function, last.value.value) else None
    is_search = last.op == "raise" and [statement.op for statement in before] == ["for"]
    gives_items = all(site.node.value.op == "name" for site in function.flow.returns)
    return last.line if is_search and gives_items else None
