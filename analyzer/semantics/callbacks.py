"""How a function that is passed in gets called."""

from msgspec import Struct

from suite_static.analyzer.semantics.attributes import assignments
from suite_static.analyzer.semantics.decorators import wrapping_of
from suite_static.analyzer.semantics.parameters import receivers_of, uses_of
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.semantics.summaries import Evidence, summary
from suite_static.analyzer.syntax.nodes import Node, dotted


class CallbackCall(Struct, frozen=True):
    arguments: tuple[Node, ...]
    evidence: Evidence

    @property
    def count(self) -> int | None:
        """The number of arguments. None if some are unpacked."""
        return None if any(node.op == "star" for node in self.arguments) else len(self.arguments)


@summary(in_cycle=(), unknown=())
def callback_calls(program: Program, function: Function, name: str) -> tuple[CallbackCall, ...]:
    """List calls of a parameter: in the body, closures and callees, and through an attribute.

    There may be more than these. A parameter that is replaced by a wrapper has none.
    """
    if not wrapping_of(program, function).keeps_arguments:
        return ()
    found = []
    for use in uses_of(program, function, name):
        if use.node.text != name or not _holds_argument(function, use.node):
            continue
        if use.kind == "passed":
            for callee, parameter in receivers_of(program, function, use):
                found += [
                    CallbackCall(call.arguments, call.evidence.through(callee))
                    for call in callback_calls(program, callee, parameter)
                ]
        elif use.holder.op == "call":
            found.append(CallbackCall(use.holder.arguments, Evidence(function, use.node.line)))
        elif use.kind == "stored" and use.holder.op in ("assign", "annotated"):
            found += _through_attribute(function, use.node)
    return (*found, *_in_closures(function, name))


def _in_closures(function: Function, name: str) -> list[CallbackCall]:
    closures = [inner for inner in function.nested if isinstance(inner, Function)]
    if sum(len(scope.flow.bindings.get(name, ())) for scope in (function, *closures)) > 1:
        return []  # The name may stand for something else there.
    return [
        CallbackCall(site.node.arguments, Evidence(inner, site.node.line))
        for inner in closures
        for site in inner.flow.calls
        if dotted(site.node.callee) == name
    ]


def _holds_argument(function: Function, read: Node) -> bool:
    return any(binding.parameter for binding in function.flow.reaching(read))


def _through_attribute(function: Function, read: Node) -> list[CallbackCall]:
    """Follow `self.handler = handler` to each `self.handler(...)` of the class."""
    cls, stores = function.owner, function.flow.stores
    name = next((target.text for target, binding in stores if binding.node is read), "")
    if cls is None or all(binding.node is not read for _, binding in assignments(cls, name)):
        return []
    return [
        CallbackCall(site.node.arguments, Evidence(method, site.node.line))
        for method in cls.methods
        if method.parameters
        for site in method.flow.calls
        if dotted(site.node.callee) == f"{method.parameters[0].name}.{name}"
    ]
