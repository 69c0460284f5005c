"""Functions that an example hands to the project, which calls them in a way they do not fit."""

from collections.abc import Iterator

from suite_static.analyzer.semantics.api_uses import Misuse, values_of
from suite_static.analyzer.semantics.callbacks import callback_calls
from suite_static.analyzer.semantics.example_doubts import doubts_about
from suite_static.analyzer.semantics.parameters import uses_of
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Scope
from suite_static.analyzer.semantics.scripts import Script
from suite_static.analyzer.semantics.signatures import Signature, bind, signature_of
from suite_static.analyzer.semantics.values import ClassValue, FunctionValue, Instance
from suite_static.analyzer.syntax.facts import Parameter
from suite_static.analyzer.syntax.nodes import Node

_INSPECTING = ("signature", "getfullargspec", "co_argcount", "TypeError")


def unfit_callbacks(program: Program, script: Script) -> Iterator[Misuse]:
    for scope in script.scopes:
        for call in (site.node for site in scope.flow.calls):
            for node in call.passed:
                if node.op == "lambda" or node.text in script.module.named:
                    yield from _unfit(program, script, scope, call, node)


def _unfit(
    program: Program, script: Script, scope: Scope, call: Node, node: Node
) -> Iterator[Misuse]:
    handler = _signature(program, scope, node)
    callees = program.callees(scope, call).functions if handler else ()
    if not handler or len(callees) != 1 or callees[0].function.module.host:
        return
    function, parameter = callees[0].function, bind(call.arguments, callees[0]).parameter_for(node)
    if not parameter or not (made := callback_calls(program, function, parameter)):
        return
    # A subclass may call it in a way of its own, and so may code that first looks at it.
    receiver = callees[0].receiver
    is_heir = isinstance(receiver, Instance | ClassValue) and receiver.cls is not function.owner
    is_inspected = any(one.evidence.scope.flow.mentions(_INSPECTING) for one in made)
    uses = (use for use in uses_of(program, function, parameter) if use.kind == "passed")
    is_handed_on = any(use.holder.callee.text != "callable" for use in uses)
    if is_heir or is_inspected or is_handed_on or program.overrides(function):
        return
    if any(one.count is None or bind(one.arguments, handler).fits for one in made):
        return
    doubts = doubts_about(program, script, scope, call)
    name, count = node.text or "lambda", made[0].count
    message = (
        f"`{name}` passed as `{parameter}`, which is called with {count} "
        f"argument{'s' * (count != 1)}: that does not fit its signature"
    )
    yield Misuse(message, name, node.line, made[0].evidence, doubts=doubts)


def _signature(program: Program, scope: Scope, node: Node) -> Signature | None:
    # A lambda's node does not tell `*args` from a plain parameter.
    if node.op == "lambda" and "*" not in scope.module.lines[node.line - 1]:
        plain = (
            Parameter(p.text, "positional", p.line, None, next(iter(p.children), None))
            for p in node.children[1:]
        )
        return Signature(tuple(plain), scope)
    match values_of(program, scope, node) if node.op == "name" else ():
        case [FunctionValue(function)] if function.module.host and not function.facts.decorators:
            return signature_of(function)
    return None
