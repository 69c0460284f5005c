"""What happens to a parameter in a body, and in the callees that it is passed on to."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from suite_static.analyzer.claims.words import has_word
from suite_static.analyzer.semantics.constants import NOT_CONSTANT, literal
from suite_static.analyzer.semantics.decorators import wrapping_of
from suite_static.analyzer.semantics.flow import Binding
from suite_static.analyzer.semantics.interfaces import is_dictated
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.semantics.signatures import Call, bind, signature_of
from suite_static.analyzer.semantics.summaries import Evidence, summary
from suite_static.analyzer.semantics.values import FunctionValue, Instance
from suite_static.analyzer.syntax.nodes import EMPTY, Node, dotted, walk

_OPERATORS = ("bool", "ternary", "unary", "compare", "binary")
_WITHOUT_EFFECT = (*_OPERATORS, "if", "block", "name", "attr", "list", "tuple", "dict")
_FRAME_LOCALS = ("f_locals", "getargvalues")
_FINDS_FRAMES = (*_FRAME_LOCALS, "currentframe", "_getframe")
_SEES_LOCALS = {"locals", "eval", "exec"}
_STORES_ARGUMENTS = ("save_hyperparameters", "store_attr")
_EVALUATES_TEXT = ("eval", "evaluate", "query")


class Use(Struct, frozen=True):
    """One place that a parameter's value reaches, through operators and local names."""

    kind: Literal["read", "tested", "stored", "passed", "unpacked", "discarded"]
    node: Node
    """The name that is read there."""
    holder: Node
    """The call that it is passed or unpacked into, or else the node around the name."""

    def __str__(self) -> str:
        return f"it is {self.kind} on line {self.node.line}"


@summary(in_cycle=(), unknown=(Use("read", EMPTY, EMPTY),))
def uses_of(program: Program, function: Function, name: str) -> tuple[Use, ...]:
    """List a parameter's uses. To give it a fallback, or copy it to an unread name, is none."""
    flow, parents = function.flow, parents_in(program, function)
    pending, uses = flow.bindings[name][:1], []
    for binding in pending:
        uses += [Use("read", node, EMPTY) for node in _reads_from_inside(function, binding.name)]
        for read in flow.reads.get(binding.name, ()):
            if binding in flow.reaching(read):
                found = _use(function, read, parents)
                uses += [found] if isinstance(found, Use) else []
                pending += [] if isinstance(found, Use) else [b for b in found if b not in pending]
    return tuple(uses)


@summary(in_cycle=dict[Node, Node](), unknown=dict[Node, Node]())
def parents_in(program: Program, function: Function) -> dict[Node, Node]:
    return {child: node for node in walk(function.body) for child in node.children}


def _use(function: Function, read: Node, parents: dict[Node, Node]) -> Use | list[Binding]:
    """Classify a read, or list the local bindings that are all that it affects."""
    node, around = read, parents.get(read, EMPTY)
    if around.op in ("keyword", "star") and parents.get(around, EMPTY).op == "call":
        return Use("passed" if around.op == "keyword" else "unpacked", read, parents[around])
    if read in around.arguments:
        return Use("passed", read, around)
    while around.op in (*_OPERATORS, "tuple"):
        node, around = around, parents.get(around, EMPTY)
    if around.op in ("delete", "block") or (
        around.op == "assign" and around.children[1].text == "_"
    ):
        return Use("discarded", read, around)
    if (bindings := _local_effects(function, around)) is not None:
        return bindings
    is_test = around.op in ("if", "while", "assert") and around.test is node
    kind: Literal["read", "tested", "stored"] = "stored" if around.op == "assign" else "read"
    return Use("tested" if is_test else kind, read, parents.get(read, EMPTY))


def _local_effects(function: Function, statement: Node) -> list[Binding] | None:
    """List the local names that a statement sets; None if it may do anything else."""
    if statement.op not in ("assign", "if"):
        return None
    flow, found = function.flow, []
    for node in walk(statement):
        if node.op == "assign" and all(target.op == "name" for target in node.children[1:]):
            names = [target.text for target in node.children[1:]]
            if flow.outer_names.intersection(names):
                return None
            found += [b for name in names for b in flow.bindings[name] if b.node is node.value]
        elif node.op == "block" and any(s.op not in ("assign", "if") for s in node.children):
            return None  # A bare expression is there for its effect, as a property's may be.
        elif node.op not in _WITHOUT_EFFECT and literal(node) is NOT_CONSTANT:
            return None
    return found


def _reads_from_inside(function: Function, name: str) -> Iterator[Node]:
    """Yield the reads of a name by the definitions nested in a function."""
    for inner in function.nested:
        has_its_own = name in inner.flow.bindings and name not in inner.flow.outer_names
        if not has_its_own or not isinstance(inner, Function):
            yield from inner.flow.reads.get(name, ())


@summary(in_cycle=False, unknown=True)
def is_used(program: Program, function: Function, name: str) -> bool:
    """Tell whether a parameter can make any difference, here or in a callee."""
    uses = uses_of(program, function, name)
    if any(use.kind != "passed" for use in uses):
        return True
    for receivers in (receivers_of(program, function, use) for use in uses):
        if not receivers or any(_may_use(program, *receiver) for receiver in receivers):
            return True
    return _sees_frame(program, function, name)


def dropped_in(program: Program, function: Function, name: str) -> tuple[Evidence, str]:
    """Follow an unused parameter to the last one that holds its value, and give that one's name."""
    seen, via = [(function, name)], list[str]()
    for function, name in seen:
        uses = uses_of(program, function, name)
        onward = [r for use in uses for r in receivers_of(program, function, use) if r not in seen]
        seen += onward[:1]
        via += [callee.full_name for callee, _ in onward[:1]]
    line = next(parameter.line for parameter in function.parameters if parameter.name == name)
    return Evidence(function, line, tuple(via)), name


def receivers_of(program: Program, function: Function, use: Use) -> list[tuple[Function, str]]:
    """List the parameters that a passed value arrives in; none unless all of them are known."""
    found = []
    for callee in sure_callees(program, function, use.holder):
        name = bind(use.holder.arguments, callee).parameter_for(use.node)
        # Another object need only be like its declared class.
        is_other = isinstance(callee.receiver, Instance) and not callee.receiver.is_self
        if name is None or (is_other and callee.function.name != "__init__"):
            return []
        found.append((callee.function, name))
    return found


def sure_callees(program: Program, function: Function, call: Node) -> tuple[FunctionValue, ...]:
    """List the project's functions that get a call's arguments; none if anything else might."""
    callees = program.callees(function, call)
    is_sure = not (callees.unresolved or callees.foreign) and all(
        wrapping_of(program, callee.function).keeps_arguments for callee in callees.functions
    )
    return callees.functions if is_sure else ()


def _may_use(program: Program, callee: Function, name: str) -> bool:
    """Tell whether a callee uses a parameter, or else something that can run in its place may."""
    parameter = next(parameter for parameter in callee.parameters if parameter.name == name)
    is_needed = is_used(program, callee, name) or is_dictated(program, callee, parameter)
    return is_needed or bool(program.overrides(callee))


def _sees_frame(program: Program, function: Function, name: str) -> bool:
    """Tell whether a body, or a function that it calls, can read its local names as data."""
    flow = function.flow
    called = {site.node.callee.text for site in flow.calls}
    outer_names = flow.reads.keys() - flow.bindings.keys()
    if outer_names & _SEES_LOCALS or called & {*_STORES_ARGUMENTS}:
        return True
    if any(dotted(site.node.callee) == "vars" and not site.node.arguments for site in flow.calls):
        return True
    texts = (node.text for node in walk(function.body) if node.op == "str")
    if called & {*_EVALUATES_TEXT} and any(has_word(text, name) for text in texts):
        return True
    if flow.mentions(_FINDS_FRAMES):
        return True
    # Only a direct callee is likely to pick out this very frame.
    callees = (f.function for s in flow.calls for f in program.callees(function, s.node).functions)
    return any(callee.flow.mentions((*_FINDS_FRAMES, "inspect")) for callee in callees) and any(
        program.occurs(way, "code") for way in _FRAME_LOCALS
    )


def is_left_out(program: Program, function: Function, name: str) -> bool:
    """Tell whether a call has a place for a parameter, and gives it a constant or nothing."""
    for scope in (function, *function.nested):
        for call in (site.node for site in scope.flow.calls):
            given = Call(scope, call.arguments).keyword(name)
            if given and literal(given) is not NOT_CONSTANT:
                return True
            for callee in program.callees(scope, call).functions:
                if callee.function.name == function.name and signature_of(callee).named(name):
                    given = bind(call.arguments, callee).arguments.get(name)
                    is_fixed = given is None or literal(given) is not NOT_CONSTANT
                    if is_fixed and is_used(program, callee.function, name):
                        return True
    return False
