"""Boil a simple body down to the one expression that it returns."""

from dataclasses import dataclass, field
from functools import cached_property

from suite_static.analyzer.rules._parameters import (
    passed_parameters,
    receiving_parameter,
    unusual_decorators,
)
from suite_static.analyzer.semantics.constants import NOT_CONSTANT, literal
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.syntax.nodes import Node, dotted, walk

_MOST_STATEMENTS = 10
_MOST_NODES = 60
_LOOPS = ("for", "while")


@dataclass(frozen=True)
class Result:
    """An expression in terms of the documented function's parameters."""

    node: Node
    function: Function
    """The function in which its outermost operation is written."""
    via: tuple[Function, ...] = ()


def is_simple(function: Function) -> bool:
    is_plain = function.accessor == "getter" or not unusual_decorators(function)
    return is_plain and len(function.body.children) <= _MOST_STATEMENTS and not function.flow.yields


def result_of(program: Program, function: Function, depth: int) -> Result | None:
    """Look through guards, locals, accumulating loops and `depth` levels of callees."""
    returned = _returned(function.body.children) if is_simple(function) else None
    if returned is None:
        return None
    node = _Locals(function).expand(returned)
    handed_on = _through_callee(program, function, returned, depth)
    return handed_on or Result(node, function)


def _returned(statements: tuple[Node, ...]) -> Node | None:
    """Give the value of a block, as a conditional expression if it has two."""
    for place, statement in enumerate(statements):
        if statement.op == "return":
            return statement.children[0] if statement.children else None
        if not any(each.op == "return" for each in walk(statement)):
            continue
        if statement.op != "if":
            return None
        test, then, otherwise = statement.children
        first, second = (
            _returned(then.children),
            _returned(otherwise.children + statements[place + 1 :]),
        )
        if first is None or second is None:
            return None
        if (first.text, second.text) == ("True", "False") and first.op == second.op == "const":
            return test
        is_guard = literal(first) is not NOT_CONSTANT and literal(second) is NOT_CONSTANT
        return second if is_guard else Node("ternary", test.line, "", (test, first, second))
    return None


@dataclass
class _Locals:
    function: Function
    spent: list[Node] = field(default_factory=list)

    def expand(self, node: Node) -> Node:
        """Put each local's one value in its place. A local without one becomes `empty`."""
        self.spent.append(node)
        if len(self.spent) > _MOST_NODES:
            return Node("empty", node.line)
        if node.op in ("lambda", "comprehension"):
            return node
        if node.op != "name":
            return Node(node.op, node.line, node.text, tuple(map(self.expand, node.children)))
        bindings = self.function.flow.reaching(node)
        if all(each.kind in ("parameter", "import", "from") for each in bindings):
            return Node("empty", node.line) if node.text in self._changed else node
        if node.text in self._changed:
            return Node("empty", node.line)
        if len(bindings) == 1 and bindings[0].kind == "assign" and not bindings[0].path:
            return self.expand(bindings[0].node)
        return self._accumulated(node.text) or Node("empty", node.line)

    @cached_property
    def _changed(self) -> set[str | None]:
        """The variables that a statement stores into, or calls a method of."""
        blocks = (node for node in walk(self.function.body) if node.op == "block")
        callees = [
            each.children[0] for block in blocks for each in block.children if each.op == "call"
        ]
        targets = [target for target, _ in self.function.flow.stores]
        return {dotted(each.children[0]) for each in callees + targets if each.children} - {"self"}

    def _accumulated(self, name: str) -> Node | None:
        """Rewrite a loop that keeps a running total, or a best so far, as a builtin's call."""
        loops = [each for each in self.function.body.children if each.op in _LOOPS]
        if len(loops) != 1 or loops[0].op != "for" or len(self.function.flow.bindings[name]) != 2:
            return None
        item, items, body, _ = loops[0].children
        if len(body.children) != 1 or item.op != "name":
            return None
        step = body.children[0]
        reducer = _reducer(step, name, item.text)
        if reducer is None:
            return None
        whole = (
            items.children[0] if items.op == "index" and items.children[1].op == "slice" else items
        )
        return Node("call", step.line, "", (Node("name", step.line, reducer), self.expand(whole)))


def _reducer(step: Node, kept: str, item: str) -> str | None:
    if step.op == "assign" and step.children[0].op == "binary" and dotted(step.children[1]) == kept:
        step = step.children[0]
    if step.op in ("augmented", "binary") and [*map(dotted, step.children)] == [kept, item]:
        return {"+": "sum", "*": "prod"}.get(step.text)
    if step.op != "if" or step.children[2].children or len(step.children[1].children) != 1:
        return None
    test, update = step.children[0], step.children[1].children[0]
    if update.op != "assign" or [*map(dotted, update.children)] != [item, kept]:
        return None
    return chosen_extreme(test, update.children[0], update.children[1])


def chosen_extreme(test: Node, then: Node, otherwise: Node) -> str | None:
    """Say whether `then if test else otherwise` is "max" or "min"."""
    chosen = [dotted(then), dotted(otherwise)]
    if test.op != "compare" or test.text not in ("<", "<=", ">", ">=") or None in chosen:
        return None
    compared = [*map(dotted, test.children)]
    if compared not in (chosen, chosen[::-1]):
        return None
    return "max" if (test.text[0] == ">") == (compared == chosen) else "min"


def _through_callee(program: Program, caller: Function, call: Node, depth: int) -> Result | None:
    bindings = caller.flow.reaching(call)
    if len(bindings) == 1 and bindings[0].kind == "assign" and not bindings[0].path:
        call = call if _Locals(caller).expand(call).op == "empty" else bindings[0].node
    name = dotted(call.children[0]) if call.op == "call" else None
    given = [each.children[0] if each.op == "keyword" else each for each in call.children[1:]]
    if not depth or not name or not given or name.count(".") > 1:
        return None
    is_method_of_value = "." in name and name.partition(".")[0] in {
        each.name for each in passed_parameters(caller)
    }
    if is_method_of_value or any(each.op not in ("name", "number") for each in given):
        return None
    callees = program.callees(caller, call)
    if callees.unresolved or callees.foreign or len(callees.functions) != 1:
        return None
    callee = callees.functions[0].function
    inner = None if callee.is_async else result_of(program, callee, depth - 1)
    if inner is None:
        return None
    is_bound = callees.functions[0].receiver is not None
    values = [*map(_Locals(caller).expand, given)]
    # Only bare values go in, so that every operation in the result is on a line of the callee.
    arguments = {
        receiving_parameter(call, each, callee, is_bound): value
        for each, value in zip(given, values, strict=True)
        if not value.children
    }
    node = _substituted(inner.node, {p.name: arguments.get(p.name) for p in callee.parameters})
    return Result(node, inner.function, (callee, *inner.via))


def _substituted(node: Node, arguments: dict[str, Node | None]) -> Node:
    if node.op == "name" and node.text in arguments:
        return arguments[node.text] or Node("empty", node.line)
    children = tuple(_substituted(child, arguments) for child in node.children)
    return Node(node.op, node.line, node.text, children)
