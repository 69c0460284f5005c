"""Names in an example that stand for nothing, where it seems to have meant another."""

from collections.abc import Iterator

from msgspec.structs import replace

from suite_static.analyzer.claims.words import (
    closest,
    is_misspelling,
    is_same_series,
    likeliest,
    split_words,
    stems,
)
from suite_static.analyzer.doubts.references import GUESSED_NAME
from suite_static.analyzer.semantics.api_uses import Misuse, misfit
from suite_static.analyzer.semantics.flow import Binding
from suite_static.analyzer.semantics.members import heading_of
from suite_static.analyzer.semantics.names import is_in_code
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Class, Function, Scope
from suite_static.analyzer.semantics.scripts import Script, root_of
from suite_static.analyzer.semantics.signatures import passed_parameters
from suite_static.analyzer.semantics.values import FunctionValue, Instance
from suite_static.analyzer.syntax.nodes import Node, dotted, walk


def mistaken_names(program: Program, owner: Scope, script: Script) -> Iterator[Misuse]:
    """Guess at what the examples of `owner`'s text meant. A doctest's set-up may prove us wrong."""
    is_plain = isinstance(owner, Function) and not (owner.owner or owner.facts.decorators)
    for find in (_undefined_callees, _mistaken_variables):
        for fault in find(program, owner, script):
            # It takes no guess that `parse()` in the docstring of `_parse` is that function.
            is_own = is_plain and find is _undefined_callees and owner.name == f"_{fault.name}"
            yield fault if is_own else replace(fault, doubts=(GUESSED_NAME,))


def _undefined_callees(program: Program, owner: Scope, script: Script) -> Iterator[Misuse]:
    """Find a call of what no code mentions, beside a definition that it resembles."""
    source = owner.module
    calls = [site.node for site in script.module.flow.calls]
    used = {call.callee.text for call in calls} | script.module.flow.reads.keys()
    method = owner if isinstance(owner, Function) and owner.owner else None
    for call in (call for call in calls if _is_undefined(program, script, root_of(call))):
        name, candidates = call.callee.text, list[Class | Function]()
        if call.callee.op == "name":
            candidates = [found for found in source.definitions if found.parent is source]
        elif method and name == method.name:
            yield from _own_call(program, method, call, calls)
        elif method and name not in script.stored_attributes:
            candidates = [method]
        unused = {found.name: found for found in candidates if found.name not in used}
        meant = likeliest(name, unused.keys() & {owner.name}) or closest(name, unused)
        if method and method.name in unused and _is_called_alike(call, method):
            meant = method.name
        if meant and not is_in_code(program, source, name):
            message = f"a call of `{name}`, which is not defined, and never `{meant}`"
            yield Misuse(message, name, call.callee.line, heading_of(unused[meant]))


def _is_called_alike(call: Node, function: Function) -> bool:
    """Tell whether a call has a function's verb, and its very parameters for arguments."""
    parameters = [parameter.name for parameter in passed_parameters(function)]
    is_same_verb = split_words(call.callee.text)[:1] == split_words(function.name)[:1]
    return is_same_verb and bool(parameters) and [*map(dotted, call.arguments)] == parameters


def _own_call(
    program: Program, method: Function, call: Node, calls: list[Node]
) -> Iterator[Misuse]:
    """Take `deck.deal()` in the docstring of `Deck.deal` for a call of that method."""
    spellings = {dotted(other.callee) for other in calls if other.callee.text == method.name}
    if not method.owner or method.accessor or len(spellings) > 1:
        return
    found = misfit(program, call, FunctionValue(method, Instance(method.owner)))
    receiver, cls = dotted(call.callee.value) or "?", method.owner.name
    is_like = receiver in ("self", "obj", "instance", cls[0].lower()) or (
        receiver.islower() and stems(receiver) <= stems(cls)
    )
    if found and (is_like or not is_in_code(program, method.module, found.words)):
        yield found


def _mistaken_variables(program: Program, owner: Scope, script: Script) -> Iterator[Misuse]:
    """Find a variable that is set and never read, just before one that is read and never set."""
    flow = script.module.flow
    read = {name for scope in script.scopes for name in scope.flow.reads}
    unread = [
        bindings[0]
        for name, bindings in flow.bindings.items()
        if name not in read and name[0] != "_" and bindings[0].kind in ("assign", "each")
        if script.place_of(bindings[0].node.line) and not bindings[0].path
    ]
    callees = {root_of(site.node) for site in flow.calls} if unread else ()
    for name, reads in flow.reads.items() if unread else ():
        if not name.islower() or name == "self" or any(node in callees for node in reads):
            continue
        meant = next((b for b in unread if _was_meant(owner, script, b, reads)), None)
        if meant and _is_undefined(program, script, reads[0]):
            message = (
                f"an example that sets `{meant.name}` but reads `{name}`, which it never defines"
            )
            yield Misuse(message, name, reads[0].line, None)


def _was_meant(owner: Scope, script: Script, unread: Binding, reads: list[Node]) -> bool:
    name, line = reads[0].text, reads[0].line
    if line <= max(node.line for node in walk(unread.node)) or is_same_series(name, unread.name):
        return False
    if name[0] == unread.name[0] and is_misspelling(name, unread.name):
        return True
    if unread.node.callee.text != owner.name:
        return False
    # The documented function's result is what the loop's body, or the next doctest, is to show.
    statements = script.module.body.children
    at = max(at for at, statement in enumerate(statements) if statement.line <= unread.node.line)
    if unread.kind == "each":
        return {*reads} <= {*walk(statements[at])}
    shown = [node for _, node in script.shown_results()]
    return reads[0] in shown and any(reads[0] in walk(s) for s in statements[at + 1 : at + 2])


def _is_undefined(program: Program, script: Script, node: Node) -> bool:
    if node.op != "name" or node in script.module.flow.in_force:
        return False
    is_bound = node.text in script.bound_names or "*" in script.bound_names
    return not is_bound and not program.lookup(script.module, node.text)
