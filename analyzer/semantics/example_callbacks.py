"""Functions that an example hands to the project, which calls them in a way they do not fit."""

from collections.abc import Iterator

from suite_static.analyzer.doubts.references import ADAPTED_CALL
from suite_static.analyzer.semantics.api_uses import Misuse, values_of
from suite_static.analyzer.semantics.callbacks import callback_calls
from suite_static.analyzer.semantics.example_doubts import doubts_about
from suite_static.analyzer.semantics.frames import uses_names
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
    # A subclass that inherits the method may call what it keeps in a way of its own.
    receiver = callees[0].receiver
    if isinstance(receiver, Instance | ClassValue) and receiver.cls is not function.owner:
        return
    if any(one.count is None or bind(one.arguments, handler).fits for one in made):
        return
    # What is handed on as well as kept, or to several takers, may be called where we do not see.
    uses = [use for use in uses_of(program, function, parameter) if use.kind != "tested"]
    uses = [use for use in uses if use.holder.callee.text != "callable"]
    is_passed = any(use.kind == "passed" for use in uses)
    if is_passed and len(uses) > 1:
        return
    is_inspected = any(uses_names(one.evidence.scope, _INSPECTING) for one in made)
    doubts = doubts_about(program, script, scope, call)
    doubts += (ADAPTED_CALL,) * (is_passed or is_inspected or bool(program.overrides(function)))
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
