"""Imports, attributes and calls that do not fit the project's real API."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec import Struct

from suite_static.analyzer.docstrings.prose.words import likeliest
from suite_static.analyzer.semantics.decorators import mentioned_names, wrapping_of
from suite_static.analyzer.semantics.members import heading_of, holder_of, lacks, suggest
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Class, Module, Scope
from suite_static.analyzer.semantics.scripts import Script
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
    short_call: Node | None = None
    """The call, if all that is wrong with it is an argument left out."""


def check_source(program: Program, host: Module, source: str) -> list[Misuse]:
    """Check a whole module's source, as if it stood beside `host`, without running it."""
    try:
        module = program.parse(host, source, sees_host=False)
    except UnreadableFile as error:
        return [Misuse(f"code that does not parse ({error.message})", "", error.line or 1, None)]
    return sorted(misuses(program, Script(module)), key=lambda misuse: misuse.line)


def misuses(program: Program, script: Script) -> Iterator[Misuse]:
    for scope in script.scopes:
        callees = {site.node.callee for site in scope.flow.calls}
        for statement in walk(scope.body):
            if statement.op in ("import", "from"):
                yield from _dead_imports(program, script.module, statement)
        for node in scope.flow.attributes:
            if node.text not in script.stored_attributes:
                use = "a call" if node in callees else "a use"
                yield from _missing_attribute(program, script, scope, node, use)
        for site in scope.flow.calls:
            call = site.node
            if call.callee.op == "name" or call.callee.text not in script.stored_attributes:
                found = [misfit(program, call, v) for v in values_of(program, scope, call.callee)]
                yield from filter(None, found[:1] if all(found) else ())


def values_of(program: Program, scope: Scope, node: Node) -> Values:
    """Evaluate an expression, unless it starts from a global that examples bind in several ways."""
    root = root_of(node)
    if root.op == "name" and root not in scope.flow.in_force:
        bindings = scope.module.flow.bindings.get(root.text, ())
        ways = {(b.node.text, b.imported) if b.imported else b for b in bindings}
        if len(ways) > 1 or (ways and scope is scope.module):
            return ()
    return tuple(value for value in program.infer(scope, node) if not is_nothing(value))


def root_of(node: Node) -> Node:
    """Go back along attributes, calls and subscripts to where a chain starts."""
    while node.op in ("attr", "call", "index", "await"):
        node = node.value
    return node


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
            yield Misuse(f"an import of `{name}`, {found[0]}", name, statement.line, found[1])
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
    if isinstance(owners[0], ModuleValue):
        if not program.own_package(script.module, owners[0].name.partition(".")[0]):
            return
        # With no import in sight, `queue.put` may as well be a method of an object called `queue`.
        sources = script.module.flow.bindings.get(node.value.text, ())
        is_assumed = node.value.op == "name" and not any(b.node.line > 1 for b in sources)
        namesakes = program.definitions(script.module, node.text) if script.places else ()
        if is_assumed and any(isinstance(found.parent, Class) for found in namesakes):
            return
    elif (holder := holder_of(program, owners[0])) and holder.module is script.module:
        return
    if found := absence(program, owners[0], node.text):
        yield Misuse(f"{use} of `{node.text}`, {found[0]}", node.text, node.line, found[1])


def misfit(program: Program, call: Node, callee: Value) -> Misuse | None:
    """Find what keeps a call's arguments from binding to one of the project's signatures."""
    target = _target(program, callee)
    function = target.function if target else None
    if not target or not function or function.module.host or function.module.origin != "project":
        return None
    signature = signature_of(target)
    bound = bind(call.arguments, signature)
    if bound.fits:
        return None
    is_exact = isinstance(callee, ClassValue) or not isinstance(target.receiver, Instance)
    others = [*overloads(function), *(() if is_exact else program.overrides(function))]
    if any(bind(call.arguments, FunctionValue(other, target.receiver)).fits for other in others):
        return None
    wrapping = wrapping_of(program, function)
    if not wrapping.keeps_arguments or wrapping.is_registered:
        # Even so, a decorator of the project cannot take a keyword that no code mentions.
        keyword = next((node.text for node in bound.unknown_keywords), None)
        if not keyword or not wrapping.wrappers or keyword in mentioned_names(program, function):
            return None
        if program.occurs(keyword, "code"):
            return None
    if not (problem := _problem(call, signature, bound)):
        return None
    name = callee.cls.name if isinstance(callee, ClassValue) else function.name
    message, place = problem
    return Misuse(
        f"a call of `{name}` {message}",
        call.callee.text or name,
        place.line,
        heading_of(function),
        place.text,
        short_call=None if bound.unknown_keywords or bound.repeated or bound.surplus else call,
    )


def _target(program: Program, callee: Value) -> FunctionValue | None:
    """Give the one `def` that takes a call's arguments."""
    if isinstance(callee, ClassValue):
        family = [cls for cls in program.ancestors(callee.cls) if isinstance(cls, Class)]
        if any(_is_remade(cls) for cls in family):
            return None
        outside = next((a for a in program.ancestors(callee.cls) if _may_construct(a)), None)
        found = program.attribute(Instance(callee.cls), "__init__")
        return _target(program, found[0]) if len(found) == 1 and outside in family else None
    if not isinstance(callee, FunctionValue):
        return None
    # An interface may list its methods without `self`.
    first = [parameter.name for parameter in callee.function.parameters[:1]]
    return None if callee.function.receives == "instance" and first != ["self"] else callee


def _may_construct(cls: Class | str) -> bool:
    return isinstance(cls, str) or "__init__" in cls.flow.bindings


def _is_remade(cls: Class) -> bool:
    metaclasses = {base.value.text for base in cls.facts.bases if base.text == "metaclass"}
    return bool(cls.facts.decorators or metaclasses - {"ABCMeta"}) or "__new__" in cls.flow.bindings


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
