"""Imports, attributes and calls that do not fit the project's real API."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from suite_static.analyzer.claims.words import likeliest
from suite_static.analyzer.doubts import Doubt, outcome_of
from suite_static.analyzer.semantics.constructors import constructor_of
from suite_static.analyzer.semantics.decorators import wrapping_of
from suite_static.analyzer.semantics.example_doubts import doubts_about
from suite_static.analyzer.semantics.members import (
    any_class_has,
    doubts_of_module,
    heading_of,
    holder_of,
    lacks,
    suggest,
)
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.roles import is_protocol
from suite_static.analyzer.semantics.scopes import Class, Function, Module, Scope
from suite_static.analyzer.semantics.scripts import Script, root_of
from suite_static.analyzer.semantics.signatures import (
    Bound,
    Signature,
    bind,
    overloads,
    signature_of,
)
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.values import (
    ClassValue,
    FunctionValue,
    Instance,
    ModuleValue,
    Value,
    Values,
    is_nothing,
)
from suite_static.analyzer.syntax.facts import UnreadableFile
from suite_static.analyzer.syntax.nodes import Node, walk

_ABSTRACT = ("ABC", "Protocol", "metaclass")


class Misuse(Struct, frozen=True):
    message: str
    """A noun phrase: "a call of `f` with the keyword `x`, which it does not take"."""
    name: str
    """What is called, read or imported."""
    line: int
    """In the code that was checked."""
    evidence: Evidence | None
    """The definition that it does not fit."""
    words: str = ""
    """The very word that is wrong, if that is not `name`."""
    is_short: bool = False
    """All that is wrong is that a call leaves an argument out."""
    doubts: tuple[Doubt, ...] = ()


def check_source(program: Program, host: Module, source: str) -> list[Misuse]:
    """Check a whole module's source, as if it stood beside `host`, without running it."""
    try:
        module = program.parse(host, source, sees_host=False)
    except UnreadableFile as error:
        return [Misuse(f"code that does not parse ({error.message})", "", error.line or 1, None)]
    found = (m for m in misuses(program, Script(module)) if outcome_of(m.doubts) != "silence")
    return sorted(found, key=lambda misuse: misuse.line)


def misuses(program: Program, script: Script) -> Iterator[Misuse]:
    for scope in script.scopes:
        callees = {site.node.callee for site in scope.flow.calls}
        for statement in walk(scope.body):
            if statement.op in ("import", "from"):
                yield from _dead_imports(program, script.module, statement)
        for node in scope.flow.attributes:
            if node.text not in script.stored_attributes:
                use = "a call" if node in callees else "a use"
                for misuse in _missing_attribute(program, script, scope, node, use):
                    yield replace(misuse, doubts=doubts_about(program, script, scope, node))
        for site in scope.flow.calls:
            call = site.node
            if call.callee.op == "name" or call.callee.text not in script.stored_attributes:
                found = [misfit(program, call, v) for v in values_of(program, scope, call.callee)]
                if found and found[0] and all(found):
                    doubts = doubts_about(program, script, scope, call, found[0].is_short)
                    yield replace(found[0], doubts=doubts)


def values_of(program: Program, scope: Scope, node: Node) -> Values:
    """Evaluate an expression, unless it starts from a global that examples bind in several ways."""
    root = root_of(node)
    if root.op == "name" and root not in scope.flow.in_force:
        bindings = scope.module.flow.bindings.get(root.text, ())
        ways = {(b.node.text, b.imported) if b.imported else b for b in bindings}
        if len(ways) > 1 or (ways and scope is scope.module):
            return ()
    return tuple(value for value in program.infer(scope, node) if not is_nothing(value))


def absence(program: Program, owner: Value, name: str) -> tuple[str, Evidence] | None:
    """Say that a value lacks an attribute, with the member that was likely meant."""
    holder = holder_of(program, owner) if lacks(program, owner, name) else None
    if holder is None:
        return None
    clause = f"which `{holder.name}` does not have"
    if meant := suggest(program, owner, name):
        return f"{clause}; did you mean `{meant.name}`?", meant.evidence
    return clause, heading_of(holder)


def _dead_imports(program: Program, importer: Module, statement: Node) -> Iterator[Misuse]:
    top, *path = statement.text.split(".")
    if program.own_package(importer, top) != top:
        return
    aliases = statement.children if statement.op == "from" else ()
    owners = program.imported(importer, top)
    for depth, name in enumerate(path, 1):
        if len(owners) != 1 or not isinstance(owners[0], ModuleValue):
            return
        if found := absence(program, owners[0], name):
            doubts = doubts_of_module(program, owners[0], name, aliases[0].text if aliases else "")
            message = f"an import of `{name}`, {found[0]}"
            yield Misuse(message, name, statement.line, found[1], doubts=doubts)
            return
        owners = program.imported_module(importer, ".".join([top, *path[:depth]]))
    for alias in aliases if len(owners) == 1 else ():
        if alias.text != "*" and (found := absence(program, owners[0], alias.text)):
            yield Misuse(
                f"an import of `{alias.text}`, {found[0]}", alias.text, alias.line, found[1]
            )


def _missing_attribute(
    program: Program, script: Script, scope: Scope, node: Node, use: str
) -> Iterator[Misuse]:
    owners = values_of(program, scope, node.value)
    if not owners or not all(lacks(program, owner, node.text) for owner in owners):
        return
    # If the example does not bind `queue`, that may be the reader's own object, which has a `put`.
    _, *sources = script.sources_of(scope, node.value)
    is_assumed = node.value.op == "name" and all(source.line == 1 for source in sources)
    is_assumed = is_assumed and bool(script.places) and not isinstance(owners[0], ClassValue)
    if is_assumed and any_class_has(program, script.module, node.text):
        return
    # Only a doctest is sure to mean the `database` that its own module imports.
    place = script.place_of(node.line)
    is_borrowed = is_assumed and not sources and place and place[0].kind != "doctest"
    is_module = isinstance(owners[0], ModuleValue)
    if is_borrowed and is_module and not suggest(program, owners[0], node.text):
        return
    # Read from its class, a model's field is a column or a query, not a value of its type.
    holders = program.infer(scope, node.value.value) if node.value.op == "attr" else ()
    if isinstance(owners[0], Instance) and any(isinstance(v, ClassValue) for v in holders):
        return
    if isinstance(owners[0], ModuleValue):
        if not program.own_package(script.module, owners[0].name.partition(".")[0]):
            return
    elif isinstance(holder := holder_of(program, owners[0]), Class):
        # What is declared as an abstract class is always something else, such as a wrapper.
        is_abstract = any(base.text in _ABSTRACT for base in holder.facts.bases)
        if not _is_real(holder) or (is_abstract and program.defines(node.text)):
            return
    if found := absence(program, owners[0], node.text):
        yield Misuse(f"{use} of `{node.text}`, {found[0]}", node.text, node.line, found[1])


def misfit(program: Program, call: Node, callee: Value) -> Misuse | None:
    """Find what keeps a call's arguments from binding to one of the project's signatures."""
    signature: Signature | None
    match callee:
        case ClassValue(cls) if _is_real(cls):
            name, signature = cls.name, constructor_of(program, cls)
        case FunctionValue(function) if _is_real(function):
            name, signature = function.name, signature_of(callee)
        case _:
            return None
    if signature is None or (bound := bind(call.arguments, signature)).fits:
        return None
    if signature.function and _may_fit(program, call, callee, signature.function):
        return None
    if not signature.function and not _is_no_field(program, signature, bound):
        return None
    if not (problem := _problem(call, signature, bound)):
        return None
    message, place = problem
    return Misuse(
        f"a call of `{name}` {message}",
        call.callee.text or name,
        place.line,
        heading_of(signature.function or signature.scope),
        place.text,
        is_short=not (bound.unknown_keywords or bound.repeated or bound.surplus),
    )


def _is_real(definition: Class | Function) -> bool:
    return definition.module.origin == "project" and not definition.module.host


def _may_fit(program: Program, call: Node, callee: Value, function: Function) -> bool:
    """Tell whether an overload, an override or a decorator may take what the `def` does not."""
    # An interface may list its methods without `self`.
    if function.receives == "instance" and [p.name for p in function.parameters[:1]] != ["self"]:
        return True
    receiver = callee.receiver if isinstance(callee, FunctionValue) else Instance("object")
    is_virtual = isinstance(callee, FunctionValue) and isinstance(receiver, Instance)
    # `Cart.add(item)` is a usual way to write the call on any cart.
    is_unbound = function.receives == "instance" and not isinstance(receiver, Instance)
    receivers: list[Value | None] = [Instance("object")] if is_unbound else []
    # A function that is put into a class may be bound, or be in `staticmethod`.
    if function.owner is None and (receiver or program.occurs(function.name, "stored")):
        receivers = [Instance("object"), None]
    if any(bind(call.arguments, FunctionValue(function, other)).fits for other in receivers):
        return True
    others = [*overloads(function), *(program.overrides(function) if is_virtual else ())]
    if is_virtual and function.owner and is_protocol(function.owner):
        return True  # Its implementations need not derive from it, and may take more or less.
    if any(bind(call.arguments, FunctionValue(other, receiver)).fits for other in others):
        return True
    wrapping = wrapping_of(program, function)
    return wrapping.is_registered or not wrapping.keeps_arguments


def _is_no_field(program: Program, signature: Signature, bound: Bound) -> bool:
    """Tell whether a generated constructor gets a keyword that no alias or setting accounts for."""
    if not bound.unknown_keywords or not isinstance(signature.scope, Class):
        return False
    keyword = bound.unknown_keywords[0].text
    family = program.own_ancestors(signature.scope)
    scopes = [*family, *(d for cls in family for d in cls.module.definitions if d.parent is cls)]
    roots = [scope.body for scope in scopes if isinstance(scope, Class)]
    roots += [node for scope in scopes for node in (*scope.facts.decorators, *scope.facts.bases)]
    words = {node.text for root in roots for node in walk(root)}
    is_lenient = any(word.endswith(("alias_generator", "extra", "_validator")) for word in words)
    return not is_lenient and words.isdisjoint((keyword, f"_{keyword}"))


def _problem(call: Node, signature: Signature, bound: Bound) -> tuple[str, Node] | None:
    for keyword in bound.unknown_keywords:
        meant = likeliest(keyword.text, (parameter.name for parameter in signature.parameters))
        hint = f"; did you mean `{meant}`?" if meant else ""
        return f"with the keyword `{keyword.text}`, which it does not take{hint}", keyword
    if any(argument.op == "const" and argument.text == "..." for argument in call.arguments):
        return None
    for keyword in bound.repeated:
        return f"with two values for `{keyword.text}`", keyword
    if bound.surplus:
        places = sum(parameter.kind.startswith("positional") for parameter in signature.parameters)
        most = f"at most {places}" if places else "none"
        return f"with too many positional arguments: it takes {most}", call.callee
    return f"without the required argument `{bound.missing[0].name}`", call.callee
