"""What a function gives back at each of its exits, through its callees."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from suite_static.analyzer.claims.results import ResultClaim
from suite_static.analyzer.docstrings import parse_docstring
from suite_static.analyzer.semantics.conditions import Condition, conditions_at, conjuncts
from suite_static.analyzer.semantics.constants import NOT_CONSTANT, literal
from suite_static.analyzer.semantics.decorators import wrapping_of
from suite_static.analyzer.semantics.evaluation import by_name, truth
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.roles import is_stub
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.semantics.signatures import Bound, bind, signature_of
from suite_static.analyzer.semantics.summaries import Evidence, summary
from suite_static.analyzer.semantics.types import resolve_type
from suite_static.analyzer.semantics.values import (
    NONE,
    UNKNOWN,
    ClassValue,
    Foreign,
    FunctionValue,
    Instance,
    Unknown,
    Value,
    Values,
    is_certain,
    is_nothing,
    union,
)
from suite_static.analyzer.syntax.nodes import EMPTY, Node, dotted, is_none

_EXITING = ("sys.exit", "os._exit", "os.abort", "exit", "quit", "typing.assert_never")
_LOCAL = ("list", "tuple", "set", "dict", "comprehension", "str", "bytes", "fstring", "name")
_MOST_EXITS = 12
_VIEWS = {name: f"collections.abc.{name.title()}View" for name in ("keys", "values", "items")}


class Exit(Struct, frozen=True):
    """One way in which a function hands something to its caller."""

    kind: Literal["return", "yield", "end"]
    """`end` is running off the end of the body."""
    node: Node
    """The expression that is given, or `EMPTY`."""
    line: int
    conditions: tuple[Condition, ...] = ()
    variable: Node | None = None
    """The name that is given, if `node` is one of the values that were assigned to it."""

    @property
    def is_empty(self) -> bool:
        return self.node is EMPTY or is_none(self.node)

    @property
    def is_attribute(self) -> bool:
        """It gives an attribute, which other code may set."""
        return self.node.op == "attr"

    @property
    def is_local(self) -> bool:
        """Its value is mostly known without reading another file."""
        return self.node.op in _LOCAL or (self.node.op == "call" and self.node.callee.op == "name")

    @property
    def is_quotient(self) -> bool:
        return self.node.op == "binary" and self.node.text == "/"

    @property
    def names(self) -> tuple[str, ...]:
        """The variable at each place of a tuple that is written out; "" for other expressions."""
        places = self.node.children if self.node.op == "tuple" else ()
        return tuple(place.text if place.op in ("name", "attr") else "" for place in places)


class Result(Struct, frozen=True):
    """What an exit gives."""

    values: Values
    evidence: Evidence
    methods: tuple[Function, ...] = ()
    """The methods that it comes through, for which a subclass may have its own."""
    keys: frozenset[str] | None = None
    """All the keys of a dict or the columns of a table, if they are written out."""

    @property
    def is_none(self) -> bool:
        return bool(self.values) and all(map(is_nothing, self.values))


def exits_of(function: Function) -> list[Exit]:
    """List a function's exits, or a generator's `yield`s, without reading any other code."""
    flow = function.flow
    kind: Literal["return", "yield"] = "yield" if flow.yields else "return"
    found: list[Exit] = []
    for site in flow.yields or flow.returns:
        node = site.node if site.node.op == "yield_from" else site.node.value
        whole = Exit(kind, node, node.line or site.node.line, tuple(conditions_at(site)))
        found += _alternatives(function, whole)
    if flow.falls_off_end and not flow.yields:
        found.append(Exit("end", EMPTY, _last_step(function.body).line or function.line))
    return found


def has_results(function: Function) -> bool:
    return not all(exit.is_empty for exit in exits_of(function))


def also_returns(generator: Function) -> bool:
    return any(site.node.children for site in generator.flow.returns)


def passes_on(function: Function) -> bool:
    """Tell whether a function only gives back what some method got."""
    calls = [exit.node.awaited for exit in exits_of(function) if not exit.is_empty]
    return bool(calls) and all(call.op == "call" and call.callee.op == "attr" for call in calls)


def annotation_line(function: Function) -> int | None:
    return function.facts.returns.line if function.facts.returns else None


def is_declared_none(function: Function) -> bool:
    return bool(function.facts.returns and is_none(function.facts.returns))


def declared_result(program: Program, function: Function) -> Values:
    """List the values that the return annotation allows. Empty if there is none."""
    annotation = function.facts.returns
    return program.annotation(function.parent, annotation) if annotation else ()


def declared_items(program: Program, function: Function) -> Values:
    """List what the annotation of a generator says that it yields."""
    return union(
        value.items[0] if isinstance(value, Instance) and len(value.items) in (1, 2, 3) else UNKNOWN
        for value in declared_result(program, function)
    )


def _alternatives(function: Function, whole: Exit) -> Iterator[Exit]:
    """Split an exit at each conditional expression, and at each assignment of its variable."""
    pending = [whole]
    while pending:
        exit = pending.pop()
        node = exit.node
        if node.op == "ternary":
            for branch, holds in ((node.orelse, False), (node.children[1], True)):
                tests = (Condition(*conjunct) for conjunct in conjuncts(node.test, holds))
                conditions = (*tests, *exit.conditions)
                pending.append(replace(exit, node=branch, line=branch.line, conditions=conditions))
        elif not exit.variable and (assigned := _assigned(function, node)):
            pending += [replace(exit, node=n, line=n.line, variable=node) for n in assigned[::-1]]
        else:
            yield exit


def _assigned(function: Function, node: Node) -> list[Node]:
    bindings = function.flow.in_force.get(node, ()) if node.op == "name" else ()
    is_plain = all(b.kind == "assign" and not b.path and not b.annotation for b in bindings)
    return [binding.node for binding in bindings] if is_plain else []


def _last_step(block: Node) -> Node:
    """Find the last simple statement, where a `return` would have been."""
    last = block.children[-1] if block.children else block
    blocks = [child for child in last.children if child.op == "block" and child.children]
    inner = _last_step(blocks[-1]) if blocks else last
    return last if inner.op in ("raise", "return") else inner


def returns_of(program: Program, function: Function) -> list[tuple[Exit, Result]]:
    """List what the body gives at each exit. Decorators may change that: see `wrapping_of`."""
    return [(exit, result_at(program, function, exit)) for exit in exits_of(function)]


@summary(in_cycle=None, unknown=None)
def _settled(program: Program, function: Function, exit: Exit) -> Result | None:
    here, node = Evidence(function, exit.line), exit.node
    if exit.is_empty:
        return Result((NONE,), here)
    if (exit.variable or node).text in function.flow.outer_names:
        return Result(UNKNOWN, here)  # An earlier call may have left any value there.
    result = _through_callee(program, function, node, here)
    if result is None:
        result = Result(program.infer_with_jedi(function, node), here, keys=_written_keys(node))
    view = node.op == "call" and node.callee.op == "attr" and _VIEWS.get(node.callee.text)
    if view and not is_certain(result.values) and program is program.as_documented():
        # An unknown object with such a method is a mapping, unless the project has its own.
        result = result if program.defines(node.callee.text) else Result((Instance(view),), here)
    name = exit.variable or node
    is_local = name.op == "name" and name.text in function.flow.bindings
    return _as_later_changed(program, function, name, result) if is_local else result


def result_at(program: Program, function: Function, exit: Exit) -> Result:
    """Evaluate one exit. Within a cycle of calls, it is unknown."""
    return _settled(program, function, exit) or Result(UNKNOWN, Evidence(function, exit.line))


def _through_callee(
    program: Program, function: Function, node: Node, here: Evidence
) -> Result | None:
    """Follow a call to the lines that make its value. None if inference knows as much."""
    call = node.awaited
    called, *others = program.infer(function, call.callee) if call.op == "call" else UNKNOWN
    if others or not isinstance(called, FunctionValue):
        return None
    callee = called.function
    is_chosen = call.callee.op == "attr" and call.callee.value.callee.text != "super"
    methods = (callee,) if callee.owner and is_chosen else ()
    if callee.is_async != (node.op == "await"):
        return None
    if callee.facts.returns:
        return Result(UNKNOWN, here) if _belies_annotation(program, callee) else None
    exits = exits_of(callee)
    if is_stub(callee):
        contract = _contract(program, callee)
        return contract if contract and not contract.is_none else Result(UNKNOWN, here)
    if len(exits) > _MOST_EXITS or not wrapping_of(program, callee).keeps_result:
        return Result(UNKNOWN, here)
    if callee.flow.yields:
        evidence = Evidence(callee, exits[0].line).through(callee)
        return Result(program.result_of(called), evidence, methods)
    bound = bind(call.arguments, called)
    given = _constant_arguments(called, bound)
    results = [
        result_at(program, callee, exit)
        for exit in exits
        if all(_may_hold(condition, given) for condition in exit.conditions)
        and not (exit.kind == "end" and never_completes(program, callee, callee.body))
    ]
    if not results:
        return Result(UNKNOWN, here)
    values = union(
        _for_caller(program, function, called, bound, value)
        for result in results
        for value in result.values
    )
    filled = [result for result in results if not result.is_none] or results
    keys = [result.keys for result in filled if result.keys is not None]
    return Result(
        values or UNKNOWN,
        filled[0].evidence.through(callee),
        (*methods, *(method for result in results for method in result.methods)),
        frozenset().union(*keys) if len(keys) == len(filled) else None,
    )


def _belies_annotation(program: Program, function: Function) -> bool:
    """Tell whether a body plainly gives a tuple that is not declared."""
    classes = {v.cls for v in declared_result(program, function) if isinstance(v, Instance)}
    return "tuple" not in classes and any(s.node.value.op == "tuple" for s in function.flow.returns)


def _contract(program: Program, stub: Function) -> Result | None:
    """Take a stub's documented type at its word: it binds whatever runs in the stub's place."""
    made = [*ResultClaim.read(parse_docstring(stub.docstrings[-1]))] if stub.docstrings else []
    if not made or (made[0].verb, made[0].form) != ("returns", "type") or made[0].places:
        return None
    values = resolve_type(program, stub, made[0].accepted)
    return Result(values, Evidence(stub, made[0].line).through(stub))


def _for_caller(
    program: Program, caller: Function, called: FunctionValue, bound: Bound, value: Value
) -> Values:
    """Put a call's receiver and arguments in the place of `self` and the parameters."""
    if isinstance(value, Unknown) and value.function is called.function and not bound.is_open:
        argument = bound.arguments.get(value.name)
        return program.infer(caller, argument) if argument else ()
    if isinstance(value, Instance | ClassValue) and value.is_self:
        receiver = called.receiver
        if isinstance(value, Instance) and isinstance(receiver, Instance | ClassValue):
            is_heir = value.cls in program.ancestors(receiver.cls)
            return (Instance(receiver.cls, is_self=receiver.is_self),) if is_heir else UNKNOWN
        return UNKNOWN
    return (value,)


def _constant_arguments(called: FunctionValue, bound: Bound) -> dict[str, object]:
    """Map each parameter that a callee never rebinds to the constant that a call gives it."""
    given = {
        parameter.name: bound.arguments.get(parameter.name)
        or (None if bound.is_open else parameter.default)
        for parameter in signature_of(called).parameters
        if len(called.function.flow.bindings[parameter.name]) == 1
    }
    return {name: literal(node) for name, node in given.items() if node and not node.children}


def _may_hold(condition: Condition, given: dict[str, object]) -> bool:
    return truth(condition.test, by_name(given)) in (None, condition.holds)


def is_marker(function: Function, exit: Exit, result: Result) -> bool:
    """Tell whether a result stands for "nothing" or "no limit": `()`, `float("inf")`, `MISSING`."""
    node = exit.node
    if node.callee.text == "float" and [argument.op for argument in node.arguments] == ["str"]:
        return True
    made = (value.literal if isinstance(value, Instance) else None for value in result.values)
    constants = (literal(found) if found else NOT_CONSTANT for found in made)
    is_empty = all(constant is not NOT_CONSTANT and not constant for constant in constants)
    return is_empty or bool(function.owner and node.op == "name" and node.text.isupper())


def is_on_request(function: Function, exit: Exit) -> bool:
    """Tell whether only a call that switches on a flag can reach an exit."""
    flags = {p.name for p in function.parameters if p.default and literal(p.default) is False}
    keywords = {f"{p.name}.get" for p in function.parameters if p.kind == "kwargs"}
    tests = (condition.test for condition in exit.conditions if condition.holds)
    return any(
        dotted(test) in flags or (dotted(test.callee) in keywords and len(test.arguments) == 1)
        for test in tests
    )


def _written_keys(node: Node) -> frozenset[str] | None:
    if node.callee.text == "DataFrame" and len(node.arguments) == 1:
        node = node.arguments[0]
    if node.op == "dict":
        keys = [entry.children[0] for entry in node.children]
    elif node.op == "call" and node.callee.op == "name" and node.callee.text == "dict":
        keys = [*node.arguments]
    else:
        return None
    is_written = all(key.op in ("str", "keyword") for key in keys)
    return frozenset(key.text for key in keys) if is_written else None


def _as_later_changed(program: Program, function: Function, name: Node, made: Result) -> Result:
    """Allow for what is put into a variable's value between its assignment and the exit."""
    flow = function.flow
    returned = [site.node.value for site in flow.returns]
    uses = [read for read in flow.reads.get(name.text, ()) if read not in returned]
    if not uses and not any(b.kind == "def" for bs in flow.bindings.values() for b in bs):
        return made
    stored = [t.children[1] for t, _ in flow.stores if t.op == "index" and t.value in uses]
    is_known = uses and len(stored) == len(uses) and all(key.op == "str" for key in stored)
    keys = made.keys | {key.text for key in stored} if is_known and made.keys is not None else None
    filled = [value for value in program.infer(function, name) if isinstance(value, Instance)]

    def changed(value: Value) -> Values:
        if not isinstance(value, Instance) or value.fixed or not value.items:
            return (value,)
        alike = tuple(_without_inner_items(other) for other in filled if other.cls == value.cls)
        is_rewritten = stored and value.cls == "list"
        return alike if alike and not is_rewritten else (Instance(value.cls),)

    return replace(made, values=union(map(changed, made.values)), keys=keys)


def _without_inner_items(value: Instance) -> Instance:
    """Forget what inner containers hold, since inference does not see `rows[0][1] = x`."""

    def outer(item: Value) -> Value:
        return Instance(item.cls) if isinstance(item, Instance) and not item.fixed else item

    return replace(value, items=tuple(union([tuple(map(outer, items))]) for items in value.items))


@summary(in_cycle=False, unknown=False)
def may_give_only_none(program: Program, function: Function) -> bool:
    """Rule out, at little cost, the many functions that plainly give a value somewhere."""
    annotation = function.facts.returns
    nodes = [exit.node for exit in exits_of(function) if not exit.is_empty]
    calls = [node.awaited for node in nodes]
    if function.flow.yields or (calls and annotation and not is_none(annotation)):
        return False
    if any(call.op != "call" or call.callee.text[:1].isupper() for call in calls):
        return False
    return all(
        may_give_only_none(program, value.function)
        if isinstance(value, FunctionValue)
        else isinstance(value, Foreign)
        for call in calls
        for value in program.infer(function, call.callee)
    )


def extends_base(override: Function) -> bool:
    """Tell whether an override calls the base's method as a statement, and so adds to its work."""
    return any(s.op == "call" and s.callee.text == override.name for s in override.body.children)


def may_be_replaced(program: Program, result: Result) -> bool:
    """Tell whether a result comes out of a method that a subclass overrides. Slow."""
    return any(map(program.overrides, result.methods))


@summary(in_cycle=False, unknown=False)
def never_returns(program: Program, function: Function) -> bool:
    """Tell whether every call ends in an exception."""
    annotation, flow = function.facts.returns, function.flow
    if annotation and annotation.text in ("NoReturn", "Never"):
        return True
    if flow.returns or flow.yields:
        return False
    return not flow.falls_off_end or never_completes(program, function, function.body)


def never_completes(program: Program, function: Function, block: Node) -> bool:
    """Tell whether every path through a block leaves it, counting calls that never return."""
    last = block.children[-1] if block.children else EMPTY
    if last.op in ("if", "with"):
        blocks = (child for child in last.children if child.op == "block")
        return all(never_completes(program, function, inner) for inner in blocks)
    call = last.awaited
    if call.op != "call":
        return last.op in ("return", "raise")
    return all(
        never_returns(program, value.function)
        if isinstance(value, FunctionValue)
        else isinstance(value, Foreign) and value.name in _EXITING
        for value in program.infer(function, call.callee)
    )
