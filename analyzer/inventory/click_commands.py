"""The commands and groups of click and typer, and how they are attached to each other."""

from suite_static.analyzer.inventory import ANY, scopes_matching
from suite_static.analyzer.inventory.click_options import (
    LIBRARIES,
    add_parameter,
    decorate,
    libraries_of,
)
from suite_static.analyzer.inventory.commands import Command, Flag, Parsers
from suite_static.analyzer.inventory.origins import Origin, Origins
from suite_static.analyzer.semantics.constants import literal
from suite_static.analyzer.semantics.scopes import Function, Scope
from suite_static.analyzer.syntax.nodes import EMPTY, Node, dotted

_SIGNS = (
    r"\.(?:command|group|callback|add_command|add_typer)\b",
    r"@(?:command|group)\b",
    "yper[.(]",
)
_MAKERS = ("command", "group", "callback")
_COMPLETION = ("--install-completion", "--show-completion")
_HARMLESS_SETTINGS = {
    *("help_option_names", "max_content_width", "terminal_width", "show_default", "color", "obj"),
    *("auto_envvar_prefix", "default_map"),
}


def read_click(origins: Origins, parsers: Parsers) -> None:
    scopes = [*scopes_matching(origins.program, *_SIGNS)]
    calls = [Origin(scope, site.node) for scope in scopes for site in scope.flow.calls]
    apps = {
        _make(origins, parsers, call): call for call in calls if call.node.callee.text == "Typer"
    }
    decorated = [
        (scope, Origin(scope.parent, node))
        for scope in scopes
        if isinstance(scope, Function)
        for node in scope.facts.decorators
        if node.callee.text in _MAKERS
    ]
    applied, lost = _applied_by_hand(origins, calls, {decorator.node for _, decorator in decorated})
    decorated += applied
    for _, decorator in decorated:
        _make(origins, parsers, decorator)
    for call in (call for call in calls if dotted(call.node.callee) == "typer.run"):
        _run(origins, parsers, call)
    groups = set()
    for function, decorator in decorated:
        command, callee = parsers.at(decorator), decorator.node.callee
        is_root = bool(libraries_of(origins, decorator.scope, callee) & LIBRARIES)
        owners = commands_in(origins, parsers, decorator.scope, callee.value)
        is_typer = not apps.keys().isdisjoint(owners)
        for node in (node for node in function.facts.decorators if node is not decorator.node):
            decorate(origins, command, Origin(function.parent, node), set())
            command.is_open |= is_typer  # It may change the signature.
        for parameter in function.parameters if is_typer or not (owners or is_root) else ():
            add_parameter(origins, command, function.parent, parameter)
        for owner in owners or [parsers.loose] * (not is_root):
            if callee.text == "callback":
                groups.add(owner)
                owner.merge(command)
            else:
                owner.subcommands |= dict.fromkeys(_names(origins, decorator, function), command)
    for call in lost:
        for owner in commands_in(origins, parsers, call.scope, call.node.callee.value):
            owner.subcommands[ANY] = Command(call.evidence, passes_on=True)
            groups.add(owner)
    for call in (call for call in calls if call.node.callee.text in ("add_command", "add_typer")):
        groups.update(_attach(origins, parsers, call))
    for group in (call for _, call in decorated if call.node.callee.text == "group"):
        # Plugins, or code that was not followed, give an empty group its commands.
        parsers.at(group).subcommands = parsers.at(group).subcommands or {
            ANY: Command(group.evidence, passes_on=True)
        }
    _share_help_flags(parsers)
    _finish_apps(origins, parsers, apps, groups)


def _applied_by_hand(
    origins: Origins, calls: list[Origin], decorators: set[Node]
) -> tuple[list[tuple[Function, Origin]], list[Origin]]:
    """Read `app.command()(fire)`. Also give such calls as are not applied to one known function."""
    given = {call.node.callee: call.node.passed[0] for call in calls if call.node.arguments}
    applied, lost = [], []
    for call in calls:
        if call.node.callee.text in _MAKERS and call.node not in decorators:
            found = origins.of(call.scope, given.get(call.node, EMPTY))
            if len(found) == 1 and isinstance(function := found[0].definition, Function):
                applied.append((function, call))
            elif call.node.callee.op == "attr":
                lost.append(call)
    return applied, lost


def _share_help_flags(parsers: Parsers) -> None:
    """A group's `help_option_names` hold for all below it."""
    for group in (command for command in parsers.made_by.values() if not command.abbreviates):
        helps = {
            name: f for name, f in group.flags.items() if f == Flag(group.evidence or f.evidence, 0)
        }
        for command in group.family() if helps.keys() - {"--help"} else ():
            command.flags = helps | command.flags


def _finish_apps(
    origins: Origins, parsers: Parsers, apps: dict[Command, Origin], groups: set[Command]
) -> None:
    """Do to each outermost app what typer does when it runs."""
    below = {
        child for command in parsers.made_by.values() for child in command.subcommands.values()
    }
    for app, call in ((app, call) for app, call in apps.items() if app not in below):
        if len(only := set(app.subcommands.values())) == 1 and app not in groups:
            app.subcommands = {}  # Typer makes an app with one command into that command.
            app.merge(only.pop())
        given = origins.keywords(*call).get("add_completion")
        if not given or literal(given.node) is not False:
            app.add_flags(_COMPLETION, Flag(call.evidence))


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


def _run(origins: Origins, parsers: Parsers, call: Origin) -> None:
    """Read `typer.run(main)`, which makes a command of one function."""
    command = _make(origins, parsers, call)
    for origin in origins.of(call.scope, (*call.node.arguments, EMPTY)[0]):
        function = origin.definition
        command.is_open |= not isinstance(function, Function) or bool(function.facts.decorators)
        for parameter in function.facts.parameters if function else ():
            add_parameter(origins, command, origin.scope, parameter)
    command.add_flags(_COMPLETION, Flag(call.evidence))  # Older versions add these.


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
