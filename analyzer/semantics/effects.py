"""What a function does to the world: the network, files, processes and its own arguments."""

from __future__ import annotations

from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import islice
from typing import Literal

from msgspec import Struct

from suite_static.analyzer.semantics.calls import Step, reachable, steps_of
from suite_static.analyzer.semantics.conditions import conditions_at
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.semantics.signatures import bind, passed_parameters
from suite_static.analyzer.semantics.summaries import Evidence, summary
from suite_static.analyzer.syntax.nodes import Node, walk

EffectKind = Literal["network", "files", "processes", "argument"]

_MOST_FUNCTIONS = 60
_HTTP = "get post put patch delete head request"
_OUTSIDE: dict[EffectKind, dict[str, str]] = {
    "network": {
        "urllib.request": "urlopen urlretrieve",
        "*socket": "create_connection getaddrinfo gethostbyname connect sendall sendto",
        "http.client.HTTP*": "request connect",
        "smtplib": "SMTP SMTP_SSL",
        "ftplib": "FTP FTP_TLS",
        **dict.fromkeys(("requests", "requests.api", "requests.*Session"), _HTTP),
        **dict.fromkeys(("httpx", "httpx.*Client", "aiohttp", "urllib3"), _HTTP),
    },
    "files": {
        "os": "remove unlink rename replace mkdir makedirs rmdir removedirs chmod truncate symlink",
        "shutil": "rmtree move copy copy2 copyfile copytree",
        "pathlib.*Path": "write_text write_bytes unlink rename replace mkdir rmdir touch chmod",
    },
    "processes": {
        "subprocess": "run call check_call check_output Popen getoutput getstatusoutput",
        "os": "system popen fork execv execvp execl kill",
        "asyncio*": "create_subprocess_exec create_subprocess_shell",
    },
}
_MUTATORS = (
    *("sort", "reverse", "append", "extend", "insert", "remove", "clear", "update", "add"),
    *("pop", "popitem", "setdefault", "discard"),
)


class Effect(Struct, frozen=True):
    kind: EffectKind
    what: str
    """The function that has the effect, or the parameter that is changed."""
    evidence: Evidence


def outside_effects(program: Program, function: Function) -> Iterator[Effect]:
    """Yield the calls with an effect. A callee's count only if no test of its own decides them."""

    def is_reached(caller: Function, step: Step) -> bool:
        sites = (site for site in caller.flow.calls if site.node is step.operation.node)
        return caller is function or not any(map(conditions_at, sites))

    frames = reachable(program, [function], is_reached, certain_only=True)
    for frame in islice(frames, _MOST_FUNCTIONS):
        for step in steps_of(program, frame.function):
            call = step.operation.node
            for name in step.outside:
                if (kind := _kind_of(name, call)) and is_reached(frame.function, step):
                    yield Effect(kind, name, frame.evidence(call.line))


def _kind_of(name: str, call: Node) -> EffectKind | None:
    owner, _, member = name.rpartition(".")
    if member == "open" and (owner in ("", "io") or owner.startswith("pathlib.")):
        by_place = call.arguments[0 if owner.startswith("pathlib.") else 1 :][:1]
        named = (a.value for a in call.arguments if a.op == "keyword" and a.text == "mode")
        modes = (mode.text for mode in (*by_place, *named) if mode.op == "str")
        return "files" if {*"wax"} & {*"".join(modes)} else None
    for kind, owners in _OUTSIDE.items():
        if any(member in names.split() and fnmatchcase(owner, at) for at, names in owners.items()):
            return kind
    return None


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
        Effect("argument", name, Evidence(function, node.line))
        for node in changed
        if (name := argument_in(function, node))
    ]
    return (*found, *_changed_by_callees(program, function))


def _changed_by_callees(program: Program, function: Function) -> Iterator[Effect]:
    for call in (site.node for site in function.flow.calls):
        passed = (a.value if a.op == "keyword" else a for a in call.arguments)
        if not any(argument_in(function, node) for node in passed):
            continue
        callees = program.callees(function, call).functions
        for callee in callees if len(callees) == 1 else ():
            given = bind(call.arguments, callee).arguments
            always = {statement.line for statement in callee.function.body.children}
            for effect in changed_arguments(program, callee.function):
                name = effect.what in given and argument_in(function, given[effect.what])
                if name and not effect.evidence.via and effect.evidence.line in always:
                    yield Effect("argument", name, effect.evidence.through(callee.function))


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
