"""The paths that plainly run off the end of a function's body."""

from collections.abc import Iterator

from msgspec import Struct

from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.returns import never_completes
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.semantics.signatures import passed_parameters
from suite_static.analyzer.syntax.nodes import Node, is_none, walk

_REPORTING = ("print", "warn", "warning", "debug", "info", "exception", "append")
"""Calls that come back, whatever they are called on."""


class Fallthrough(Struct, frozen=True):
    statement: Node
    """The last one that runs."""
    tests: tuple[Node, ...] = ()
    """For an `if` or a search, the expressions that decide whether it returns."""

    @property
    def line(self) -> int:
        return self.statement.line

    @property
    def is_search(self) -> bool:
        return self.statement.op == "for"

    def is_plain(self, function: Function, is_predicate: bool) -> bool:
        """Tell whether a plain call takes the path, or False is due in place of None.

        A None for a missing argument, or for a state that is not there, is mostly on purpose.
        """
        if not self.tests or (self.statement.op == "if" and is_predicate):
            return True
        names = {node.text for test in self.tests for node in walk(test) if node.op == "name"}
        tested = [p for p in passed_parameters(function) if p.name in names]
        if self.is_search:
            return bool(tested)
        if (test := self.tests[0]).text == "is not" and is_none(test.children[1]):
            return False  # None is given back for None.
        is_class_test = test.callee.text == "isinstance"
        return (bool(tested) or is_class_test) and not any(p.default for p in tested)


def fallthroughs(program: Program, function: Function) -> Iterator[Fallthrough]:
    """Yield the paths that reach the end, but not those that the tests before may exclude."""
    return _ends(program, function, function.body)


def _ends(program: Program, function: Function, block: Node) -> Iterator[Fallthrough]:
    last = block.children[-1] if block.children else None
    if last is None or last.op in ("return", "raise", "assert", "while", "match"):
        return
    blocks: list[Node] = []
    if last.op == "if" and last.orelse.children:
        inner, *others = last.orelse.children
        # The tests of an `elif` chain without `else` may well cover every case.
        is_open_chain = inner.op == "if" and not others and not inner.orelse.children
        blocks = [last.body] if is_open_chain else [last.body, last.orelse]
        # An empty branch is no oversight.
        blocks = [branch for branch in blocks if branch.children[0].op != "pass"]
    elif last.op == "if":
        follows_a_case = any(s.op == "if" and _returns(s) for s in block.children[-2:-1])
        if _returns(last) and not follows_a_case and not _may_raise(program, function, last.test):
            yield Fallthrough(last, (last.test,))
    elif last.op == "try":
        blocks = [last.orelse if last.orelse.children else last.body]
        blocks += [handler.body for handler in last.handlers]
    elif last.op == "with":
        blocks = [last.body]
    elif last.op == "for":
        if _is_search(last):
            yield Fallthrough(last, (last.children[1], last.body.children[0].test))
    elif _comes_back(program, function, block):
        yield Fallthrough(last)
    for inner in blocks:
        # A test around a search may have made sure that it succeeds.
        found = _ends(program, function, inner)
        yield from (path for path in found if (last.op, path.statement.op) != ("if", "for"))


def _returns(node: Node) -> bool:
    return any(inner.op == "return" and inner.children for inner in walk(node))


def _is_search(loop: Node) -> bool:
    """Recognise a loop that only returns the first item to pass a test."""
    first, *others = loop.body.children
    if others or first.op != "if" or first.orelse.children or loop.orelse.children:
        return False
    return _returns(first) and not any(node.op == "raise" for node in walk(loop))


def _may_raise(program: Program, function: Function, test: Node) -> bool:
    """Tell whether a test calls something that may raise in place of answering no."""
    callees = program.callees(function, test).functions if test.op == "call" else ()
    return any(callee.function.flow.raises for callee in callees)


def _comes_back(program: Program, function: Function, block: Node) -> bool:
    """Tell whether a block's last statement is anything but a call that may be there to raise."""
    last = block.children[-1]
    call = last.awaited
    if call.op != "call" or call.callee.text in _REPORTING:
        return True
    callees = program.callees(function, call)
    if callees.unresolved or callees.foreign or never_completes(program, function, block):
        return False
    return not any(callee.function.flow.raises for callee in callees.functions)
