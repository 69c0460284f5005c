"""The flags that click's decorators and typer's parameters declare."""

import sys
from collections.abc import Iterator

from suite_static.analyzer.inventory import ANY
from suite_static.analyzer.inventory.commands import Command, Flag, listed_choices
from suite_static.analyzer.inventory.origins import Origin, Origins
from suite_static.analyzer.semantics.scopes import Function, Scope
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.values import Foreign
from suite_static.analyzer.syntax.facts import Parameter
from suite_static.analyzer.syntax.nodes import EMPTY, Node, walk

LIBRARIES = {"click", "rich_click", "asyncclick", "cloup", "typer"}
_READY_MADE = {
    "version_option": "--version",
    "help_option": "--help",
    "confirmation_option": "--yes",
    "password_option": "--password",
}


def libraries_of(origins: Origins, scope: Scope, node: Node) -> set[str]:
    values = origins.program.infer(scope, node)
    return {value.name.partition(".")[0] for value in values if isinstance(value, Foreign)}


def decorate(origins: Origins, command: Command, decorator: Origin, seen: set[Node]) -> None:
    """Add what a decorator declares, through the variables and functions that share options."""
    scope, node = decorator
    if node in seen:
        return
    seen.add(node)
    libraries, name = libraries_of(origins, scope, node.callee), node.callee.text
    is_declared = libraries & LIBRARIES and name.lower().endswith(("option", "argument"))
    if is_declared or any(a.op == "str" and a.text.startswith("-") for a in node.arguments):
        _declare(origins, command, decorator)
    elif libraries:
        is_known = libraries <= LIBRARIES | sys.stdlib_module_names and name != "partial"
        command.is_open |= not is_known or "group" in name
        if name.endswith("_option"):  # `click_log.simple_verbosity_option` adds `--verbosity`.
            command.add_flags([f"--{name.split('_')[-2]}"], Flag(decorator.evidence))
    else:
        for origin in origins.of(scope, node.callee):
            if isinstance(function := origin.definition, Function):
                for shared in _shared_in(origins, function):
                    decorate(origins, command, shared, seen)
            elif origin.node.op == "call":
                decorate(origins, command, origin, seen)
            else:
                command.is_open = True
    for argument in () if is_declared else node.arguments:
        for shared in _options_among(origins, scope, argument):
            decorate(origins, command, shared, seen)


def _shared_in(origins: Origins, function: Function) -> Iterator[Origin]:
    """Find what a decorator of the project's may apply, and leave the rest of its code alone."""
    for scope in (function, *function.nested):
        yield from (Origin(scope.parent, node) for node in scope.facts.decorators)
        receivers = {p.name for inner in (function, scope) for p in inner.facts.parameters[:1]}
        for node in walk(scope.body):
            if node.op == "for":
                yield from _options_among(origins, scope, node.children[1])
            elif node.op == "call" and node.callee.text.lower().endswith(("option", "options")):
                yield Origin(scope, node)
            elif len(node.arguments) == 1 and node.arguments[0].text in receivers:
                yield Origin(scope, node.callee)


def _options_among(origins: Origins, scope: Scope, listed: Node) -> Iterator[Origin]:
    found = (*origins.of(scope, listed), *origins.items(scope, listed))
    return (origin for origin in found if origin.node.callee.text.endswith("option"))


def _declare(origins: Origins, command: Command, call: Origin) -> None:
    scope, node = call
    kind, given = node.callee.text.lower(), origins.keywords(*call)
    if kind == "argument":
        command.has_positionals = True
        return
    written = [a for a in node.arguments if a.op != "keyword" and a.text != "**"]
    names = [
        text for a in written[kind == "version_option" :] for text in origins.strings(scope, a)
    ]
    flags = _flags(names) or [_READY_MADE.get(kind, ANY)]
    is_switch = kind != "option" or "/" in "".join(names) or given.keys() & {"is_flag", "count"}
    is_plain = kind == "option" and given.keys().isdisjoint(("flag_value", "nargs", "cls", ANY))
    converter = given["type"].node if "type" in given else EMPTY
    is_plain &= converter.op != "tuple" and converter.callee.text != "Tuple"
    choices = listed_choices(origins.program, call) if converter.callee.text == "Choice" else ()
    values = None if not is_plain else 0 if is_switch else 1
    command.add_flags(flags, Flag(call.evidence, values, choices))


def _flags(names: list[str]) -> list[str]:
    parts = (part.strip() for name in names for part in name.split("/"))
    return [part for part in parts if part.startswith(("-", ANY))]


def add_parameter(origins: Origins, command: Command, scope: Scope, parameter: Parameter) -> None:
    """Read `peak: int = Option(9, "--peak")`, or the same as `Annotated[int, Option("--peak")]`."""
    written = [node for node in (parameter.annotation, parameter.default) if node]
    parts = [*_parts(origins, scope, written, 2)]
    calls = {part.callee.text: part for part in parts if part.op == "call"}
    words, option = {part.text for part in parts}, calls.get("Option")
    if "Argument" in calls or not (option or parameter.default):
        command.has_positionals |= "Context" not in words
        return
    is_switch = "bool" in words or (not parameter.annotation and bool(words & {"True", "False"}))
    is_plain = words.isdisjoint(("tuple", "Tuple", "count", "is_flag", "flag_value"))
    dashed = parameter.name.lower().replace("_", "-")
    named = _flags([node.text for node in (option or EMPTY).arguments if node.op == "str"])
    flags = named or [f"--{dashed}", *[f"--no-{dashed}"] * is_switch]
    command.is_open |= bool(calls) and not option
    values = 0 if is_switch else 1 if is_plain else None
    command.add_flags(flags, Flag(Evidence(scope, parameter.line), values))


def _parts(origins: Origins, scope: Scope, roots: list[Node], depth: int) -> Iterator[Node]:
    """Walk expressions, and the aliases and helpers that they name."""
    for node in (node for root in roots for node in walk(root)):
        yield node
        if depth and node.op in ("name", "attr", "call"):
            for home, found in origins.of(scope, node):
                if found is not node and found.op in ("call", "index"):
                    yield from _parts(origins, home, [found], depth - 1)
