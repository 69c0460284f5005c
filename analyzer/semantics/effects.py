"""What a function does to the world: by its capabilities, and to its own arguments."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from suite_static.analyzer.semantics.calls import Step, reachable
from suite_static.analyzer.semantics.capabilities import (
    DECODERS,
    OPENERS,
    RUNNERS,
    SECRET_PATH,
    UNKNOWN_OBJECT,
    Capability,
    capability_of,
    is_among,
    is_reader,
)
from suite_static.analyzer.semantics.conditions import conditions_at
from suite_static.analyzer.semantics.constants import written_as
from suite_static.analyzer.semantics.data_flow import contributors
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Function, Scope
from suite_static.analyzer.semantics.signatures import bind, passed_parameters
from suite_static.analyzer.semantics.summaries import Evidence, summary
from suite_static.analyzer.semantics.values import Foreign, ModuleValue, Values, union
from suite_static.analyzer.syntax.nodes import EMPTY, Node, dotted, entries, walk

EffectKind = Capability | Literal["argument"]

_MOST_FUNCTIONS = 60
_ENVIRONMENTS = {Foreign("os.environ"), Foreign("os.environb")}
_READ_NO_VALUES = ("isinstance", "len", "unittest.mock.patch.dict")
_WRITING = re.compile(r"[rbt]?[wax+][bt+]*(?:$|[:|])")  # "wb", "r+", "w:gz"
_WRITING_FLAGS = ("O_WRONLY", "O_RDWR", "O_CREAT")
_MUTATORS = (
    *("sort", "reverse", "append", "extend", "insert", "remove", "clear", "update", "add"),
    *("pop", "popitem", "setdefault", "discard"),
)


class Effect(Struct, frozen=True):
    kind: EffectKind
    what: str
    """The function that has the effect, the secret that is read, or the parameter that changes."""
    evidence: Evidence
    node: Node
    """The call or expression that has it."""
    is_decoded: bool = False
    """What it runs was decoded or downloaded, so that no reader has seen it."""


def outside_effects(program: Program, function: Function) -> Iterator[Effect]:
    """Yield the calls with an effect. A callee's count only if no test of its own decides them."""

    def is_reached(caller: Function, node: Node) -> bool:
        sites = (site for site in caller.flow.calls if site.node is node)
        return caller is function or not any(map(conditions_at, sites))

    def follows(caller: Function, step: Step) -> bool:
        return is_reached(caller, step.operation.node)

    frames = reachable(program, [function], follows, certain_only=True)
    for frame in islice(frames, _MOST_FUNCTIONS):
        for effect in own_effects(program, frame.function):
            is_guess = effect.what.startswith(UNKNOWN_OBJECT)
            if not is_guess and is_reached(frame.function, effect.node):
                yield replace(effect, evidence=frame.evidence(effect.node.line))


def own_effects(program: Program, scope: Scope) -> Iterator[Effect]:
    """Yield what the lines of one body do outside the program, without following its calls."""
    for call in (site.node for site in scope.flow.calls):
        evidence = Evidence(scope, call.line)
        for name in _outside_names(program, scope, call):
            if kind := _kind_of(program, scope, call, name):
                runs = kind in ("code", "imports", "unpickling", "processes")
                yield Effect(kind, name, evidence, call, runs and _is_decoded(program, scope, call))
                break
        if path := _secret_read(program, scope, call):
            yield Effect("credentials", path, evidence, call)
    if "environ" in scope.module.source_for("environ"):
        yield from _environment_reads(program, scope)


def handed_over(program: Program, scope: Scope, call: Node) -> Values:
    """List what a call gives to a thread, a pool or the like, which runs it."""
    callees = program.callees(scope, call)
    names = {call.callee.text, *(found.name.rpartition(".")[2] for found in callees.foreign)}
    if callees.functions or RUNNERS.isdisjoint(names):
        return ()
    return union(program.infer(scope, node) for node in call.passed)


def _outside_names(program: Program, scope: Scope, call: Node) -> list[str]:
    callees = program.callees(scope, call)
    values = (*callees.foreign, *handed_over(program, scope, call))
    names = [value.name for value in values if isinstance(value, Foreign)]
    is_unknown = callees.unresolved and call.callee.op == "attr" and not callees.functions
    return names + [f"{UNKNOWN_OBJECT}.{call.callee.text}"] * is_unknown


def _kind_of(program: Program, scope: Scope, call: Node, name: str) -> Capability | None:
    if name.endswith("open") and any(dotted(part) == "os.devnull" for part in call.arguments[:1]):
        return None
    if name == "os.open":
        return "files" if any(part.text in _WRITING_FLAGS for part in walk(call)) else None
    if name.endswith("open") and is_among(name, OPENERS):
        is_method = name.startswith(("pathlib.", UNKNOWN_OBJECT))
        given = [*call.arguments[0 if is_method else 1 :][:1], entries(call).get("mode", EMPTY)]
        modes = (written_as(program, scope, node) for node in given)
        return "files" if any(m.op == "str" and _WRITING.match(m.text) for m in modes) else None
    kind = capability_of(name)
    is_named = kind == "imports" and all(
        isinstance(value, ModuleValue | Foreign) for value in program.infer(scope, call)
    )
    return None if is_named else kind


def _is_decoded(program: Program, scope: Scope, call: Node) -> bool:
    return any(
        is_among(name, DECODERS) or capability_of(name) == "network"
        for argument in call.arguments[:1]
        for home, node in contributors(program, scope, argument)
        if node.op == "call"
        for name in _outside_names(program, home, node)
    )


def _secret_read(program: Program, scope: Scope, call: Node) -> str | None:
    """Name the store of credentials that a call reads, or gives to a function of the project."""
    if program.callees(scope, call).functions:
        given = call.arguments if _names_secret(scope.module.source) else ()
    else:
        given = (call,) if any(map(is_reader, _outside_names(program, scope, call))) else ()
    parts = (part for node in given for _, part in contributors(program, scope, node))
    found = (SECRET_PATH.search(part.text) for part in parts if part.op == "str")
    return next((match[0].strip("/\\'\"") for match in found if match), None)


@lru_cache(maxsize=16)
def _names_secret(source: str) -> bool:
    return bool(SECRET_PATH.search(source))


def _environment_reads(program: Program, scope: Scope) -> Iterator[Effect]:
    # A child process would inherit the environment anyway.
    given = filter(None, (entries(site.node).get("env") for site in scope.flow.calls))
    inherited = {part for node in given for _, part in contributors(program, scope, node)}
    for node in _whole_reads(program, scope):
        if node not in inherited and _ENVIRONMENTS.intersection(program.infer(scope, node)):
            yield Effect("credentials", "os.environ", Evidence(scope, node.line), node)


def _whole_reads(program: Program, scope: Scope) -> Iterator[Node]:
    """Yield what is copied, looped over, formatted or handed to outside code as a whole."""
    for node in walk(scope.body):
        if node.op == "call":
            if node.callee.op == "attr" and node.callee.text in ("items", "values", "copy"):
                yield node.callee.value
            names = _outside_names(program, scope, node)
            if names and not any(name in _READ_NO_VALUES for name in names):
                yield from node.passed
        elif node.op in ("for", "each"):
            yield node.children[1]
        elif node.op in ("star", "fstring"):
            yield from node.children


@summary(in_cycle=(), unknown=())
def changed_arguments(program: Program, function: Function) -> tuple[Effect, ...]:
    """List the statements, here or in a callee, that change an argument in place."""
    statements = (s for node in walk(function.body) if node.op == "block" for s in node.children)
    changed = [target.value for target, _ in function.flow.stores if target.op == "index"]
    for statement in statements:
        if statement.op == "delete" and statement.value.op == "index":
            changed.append(statement.value.value)
        elif statement.op == "call" and statement.callee.text in _MUTATORS:
            changed.append(statement.callee.value)
    found = [
        Effect("argument", name, Evidence(function, node.line), node)
        for node in changed
        if (name := argument_in(function, node))
    ]
    return (*found, *_changed_by_callees(program, function))


def _changed_by_callees(program: Program, function: Function) -> Iterator[Effect]:
    for call in (site.node for site in function.flow.calls):
        if not any(argument_in(function, node) for node in call.passed):
            continue
        callees = program.callees(function, call).functions
        for callee in callees if len(callees) == 1 else ():
            given = bind(call.arguments, callee).arguments
            always = {statement.line for statement in callee.function.body.children}
            for effect in changed_arguments(program, callee.function):
                name = effect.what in given and argument_in(function, given[effect.what])
                if name and not effect.evidence.via and effect.evidence.line in always:
                    yield Effect("argument", name, effect.evidence.through(callee.function), call)


def argument_in(function: Function, node: Node) -> str | None:
    """Name the parameter whose very object an expression is sure to be."""
    seen = set()
    while node.op == "name" and node not in seen:
        seen.add(node)
        bindings = function.flow.reaching(node)
        if len(bindings) != 1 or (binding := bindings[0]).path:
            return None
        if binding.parameter in passed_parameters(function):
            return None if binding.parameter.kind in ("args", "kwargs") else binding.name
        if binding.kind != "assign":
            return None
        node = binding.node
    return None
