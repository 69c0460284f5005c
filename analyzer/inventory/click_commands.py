"""Read click's decorators, and the signatures from which typer makes them."""

import sys
from collections.abc import Iterator

from suite_static.analyzer.inventory import ANY, scopes_matching
from suite_static.analyzer.inventory.commands import Command, Flag, Parsers, listed_choices
from suite_static.analyzer.inventory.origins import Origin, Origins
from suite_static.analyzer.semantics.constants import literal
from suite_static.analyzer.semantics.scopes import Function, Scope
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.values import Foreign
from suite_static.analyzer.syntax.facts import Parameter
from suite_static.analyzer.syntax.nodes import EMPTY, Node, walk

_SIGNS = r"\.(?:command|group|callback|add_command|add_typer)\b|@(?:command|group)\b|[Tt]yper[.(]"
_LIBRARIES = {"click", "rich_click", "asyncclick", "cloup", "typer"}
_READY_MADE = {
    "version_option": "--version",
    "help_option": "--help",
    "confirmation_option": "--yes",
    "password_option": "--password",
}
_HARMLESS_SETTINGS = {
    *("help_option_names", "max_content_width", "terminal_width", "show_default", "color", "obj"),
    *("auto_envvar_prefix", "default_map"),
}


def read_click(origins: Origins, parsers: Parsers) -> None:
    scopes = [*scopes_matching(origins.program, _SIGNS)]
    calls = [Origin(scope, site.node) for scope in scopes for site in scope.flow.calls]
    apps = {
        _make(origins, parsers, call): call for call in calls if call.node.callee.text == "Typer"
    }
    decorated = [
        (scope, Origin(scope.parent, node))
        for scope in scopes
        if isinstance(scope, Function)
        for node in scope.facts.decorators
        if node.callee.text in ("command", "group", "callback")
    ]
    for _, decorator in decorated:
        _make(origins, parsers, decorator)
    groups = set()
    for function, decorator in decorated:
        command, callee = parsers.at(decorator), decorator.node.callee
        is_root = bool(_libraries_of(origins, decorator.scope, callee) & _LIBRARIES)
        owners = commands_in(origins, parsers, decorator.scope, callee.value)
        is_typer = not apps.keys().isdisjoint(owners)
        for node in (node for node in function.facts.decorators if node is not decorator.node):
            _decorate(origins, command, Origin(function.parent, node), set())
            command.is_open |= is_typer  # It may change the signature.
        for parameter in function.parameters if is_typer or not (owners or is_root) else ():
            _add_parameter(origins, command, function.parent, parameter)
        for owner in owners or [parsers.loose] * (not is_root):
            if callee.text == "callback":
                groups.add(owner)
                owner.merge(command)
            else:
                owner.subcommands |= dict.fromkeys(_names(origins, decorator, function), command)
    for call in (call for call in calls if call.node.callee.text in ("add_command", "add_typer")):
        groups.update(_attach(origins, parsers, call))
    for group in parsers.made_by.values():
        # A group's `help_option_names` hold for all below it.
        helps = {
            n: f for n, f in group.flags.items() if f.evidence == group.evidence and f.values == 0
        }
        for command in (
            group.family() if helps.keys() != {"--help"} and not group.abbreviates else ()
        ):
            command.flags = helps | command.flags
    below = {
        child for command in parsers.made_by.values() for child in command.subcommands.values()
    }
    for app, call in ((app, call) for app, call in apps.items() if app not in below):
        if len(only := set(app.subcommands.values())) == 1 and app not in groups:
            app.subcommands = {}  # Typer makes an app with one command into that command.
            app.merge(only.pop())
        given = origins.keywords(*call).get("add_completion")
        if not given or literal(given.node) is not False:
            app.add_flags(("--install-completion", "--show-completion"), Flag(call.evidence))


def commands_in(origins: Origins, parsers: Parsers, scope: Scope, node: Node) -> list[Command]:
    """List the commands, groups and apps that an expression can be."""
    return [c for origin in origins.of(scope, node) for c in commands_at(parsers, origin)]


def commands_at(parsers: Parsers, origin: Origin) -> list[Command]:
    makers = origin.definition.facts.decorators if origin.definition else (origin.node,)
    return [parsers.made_by[node] for node in makers if node in parsers.made_by]


def _make(origins: Origins, parsers: Parsers, call: Origin) -> Command:
    command, given = parsers.at(call), origins.keywords(*call)
    command.is_open = not given.keys().isdisjoint(("cls", "params", "commands", "callback", ANY))
    command.passes_on = "chain" in given
    command.add_flags(["--help"], Flag(call.evidence, 0))
    for display in origins.of(*given["context_settings"]) if "context_settings" in given else ():
        settings = origins.keywords(*display)
        command.passes_on |= not settings or not _HARMLESS_SETTINGS.issuperset(settings)
        if names := settings.get("help_option_names"):
            texts = [text for name in origins.items(*names) for text in origins.strings(*name)]
            command.add_flags(texts, Flag(call.evidence, 0))
    return command


def _names(origins: Origins, call: Origin, function: Function) -> list[str]:
    """List a command's names. What click makes of a function's name depends on its version."""
    given = origins.keywords(*call)
    written = [Origin(call.scope, node) for node in call.node.arguments[:1] if node.op != "keyword"]
    aliases = [*origins.items(*given["aliases"])] if "aliases" in given else []
    named = [given["name"]] if "name" in given else written
    dashed = function.name.lower().replace("_", "-")
    stem, _, last = dashed.rpartition("-")
    own = [dashed, function.name, *[stem] * (last in ("command", "cmd", "group", "grp"))]
    return [text for name in (*named, *aliases) for text in origins.strings(*name)] + own * (
        not named
    )


def _attach(origins: Origins, parsers: Parsers, call: Origin) -> list[Command]:
    """Read `group.add_command(command, name)` or `app.add_typer(other, name=name)`."""
    scope, node = call
    owners = commands_in(origins, parsers, scope, node.callee.value) or [parsers.loose]
    first, second = (*node.arguments, EMPTY, EMPTY)[:2]
    named = origins.keywords(*call).get("name", Origin(scope, second))
    for added in origins.of(scope, first.value if first.op == "keyword" else first):
        child = next(iter(commands_at(parsers, added)), Command(call.evidence, passes_on=True))
        function = added.definition
        if named.node.op not in ("empty", "keyword"):
            names = origins.strings(*named)
        elif isinstance(function, Function) and not child.passes_on:
            maker = next(node for node in function.facts.decorators if node in parsers.made_by)
            names = _names(origins, Origin(function.parent, maker), function)
        else:
            own = origins.keywords(*added).get("name")
            names = origins.strings(*own) if own else [ANY]
        for owner in owners:
            owner.subcommands |= dict.fromkeys(names, child)
            if names == [ANY]:  # An app with no name lends its commands to its owner.
                owner.subcommands = child.subcommands | owner.subcommands
    return owners


def _libraries_of(origins: Origins, scope: Scope, node: Node) -> set[str]:
    values = origins.program.infer(scope, node)
    return {value.name.partition(".")[0] for value in values if isinstance(value, Foreign)}


def _decorate(origins: Origins, command: Command, decorator: Origin, seen: set[Node]) -> None:
    """Add what a decorator declares, through the variables and functions that share options."""
    scope, node = decorator
    if node in seen:
        return
    seen.add(node)
    libraries, name = _libraries_of(origins, scope, node.callee), node.callee.text
    is_declared = libraries & _LIBRARIES and name.lower().endswith(("option", "argument"))
    if is_declared or any(a.op == "str" and a.text.startswith("-") for a in node.arguments):
        _declare(origins, command, decorator)
    elif libraries:
        is_known = libraries <= _LIBRARIES | sys.stdlib_module_names and name != "partial"
        command.is_open |= not is_known or "group" in name
    else:
        for origin in origins.of(scope, node.callee):
            if isinstance(function := origin.definition, Function):
                for shared in _shared_in(origins, function):
                    _decorate(origins, command, shared, seen)
            elif origin.node.op == "call":
                _decorate(origins, command, origin, seen)
            else:
                command.is_open = True
    for argument in () if is_declared else node.arguments:
        for shared in _options_among(origins, scope, argument):
            _decorate(origins, command, shared, seen)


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


def _add_parameter(origins: Origins, command: Command, scope: Scope, parameter: Parameter) -> None:
    """Read `peak: int = Option(9, "--peak")`, or the same as `Annotated[int, Option("--peak")]`."""
    annotation = parameter.annotation or EMPTY
    written = [*origins.of(scope, annotation), *origins.of(scope, parameter.default or EMPTY)]
    written.append(Origin(scope, parameter.default or EMPTY))
    parts = [Origin(home, node) for home, root in written for node in walk(root)]
    parts += [
        found for home, node in parts if node.op == "call" for found in origins.of(home, node)
    ]
    parts += [
        found
        for home, node in parts
        if node.op == "tuple" and annotation.op != "empty"
        for extra in node.children[1:]
        for found in origins.of(home, extra)
    ]
    calls = {part.node.callee.text: part for part in parts if part.node.op == "call"}
    words = {part.node.text for part in parts} | {annotation.text}
    option = calls.get("Option")
    if "Argument" in calls or not (option or parameter.default):
        command.has_positionals |= "Context" not in words
        return
    is_switch = "bool" in words or (not parameter.annotation and words & {"True", "False"})
    given = [node for node in option.node.arguments if node.op == "str"] if option else []
    dashed = parameter.name.lower().replace("_", "-")
    flags = _flags([node.text for node in given]) or [
        f"--{dashed}",
        *[f"--no-{dashed}"] * bool(is_switch),
    ]
    command.is_open |= bool(calls) and not option
    is_plain = words.isdisjoint(("tuple", "Tuple", "count", "is_flag", "flag_value"))
    values = 0 if is_switch else 1 if is_plain else None
    command.add_flags(flags, Flag(Evidence(scope, parameter.line), values))
