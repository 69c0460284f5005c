"""Read argparse's calls, through the helpers and variables that hand a parser around."""

import sys

from suite_static.analyzer.inventory import ANY, scopes_matching
from suite_static.analyzer.inventory.commands import Command, Flag, Parsers, listed_choices
from suite_static.analyzer.inventory.origins import Origin, Origins
from suite_static.analyzer.semantics.constants import literal
from suite_static.analyzer.semantics.help_texts import ADDING_METHODS
from suite_static.analyzer.semantics.scopes import Class, Scope
from suite_static.analyzer.semantics.values import ClassValue, Foreign
from suite_static.analyzer.syntax.nodes import EMPTY, Node, dotted, walk

PARSING_METHODS = ("parse_args", "parse_intermixed_args", "parse_known_args")
_SIGNS = r"ArgumentParser|add_(?:argument|option|parser|subparsers)|addoption|parse_\w*args"
_PARTS = ("add_argument_group", "add_mutually_exclusive_group", "add_subparsers")
_SWITCHES = ("store_true", "store_false", "store_const", "append_const", "count", "help", "version")
_ARGPARSE = "argparse.ArgumentParser"


def read_argparse(origins: Origins, parsers: Parsers) -> None:
    calls = [
        Origin(scope, site.node)
        for scope in scopes_matching(origins.program, _SIGNS)
        for site in scope.flow.calls
    ]
    made = [call for call in calls if _makes_parser(origins, call)]
    for call in made:
        _make(origins, parsers, call)
    holders = set()
    for call in (call for call in calls if call.node.callee.op == "attr"):
        method, receiver = call.node.callee.text, call.node.callee.value
        if method in (*ADDING_METHODS, *PARSING_METHODS, *_PARTS, "add_parser"):
            holders.add((call.scope, dotted(receiver)))
            for command in parsers_in(origins, parsers, call.scope, receiver):
                _apply(origins, parsers, command, call)
    for scope, node in calls:
        for given in (a.value if a.op == "keyword" else a for a in node.arguments):
            name = dotted(given)
            is_parser = name and ((scope, name) in holders or "parser" in name.lower())
            if is_parser and _leaves_the_project(origins, scope, node):
                for command in parsers_in(origins, parsers, scope, given):
                    command.is_open |= command is not parsers.loose
    for call in made:
        _inherit(origins, parsers, call)


def parsers_in(
    origins: Origins, parsers: Parsers, scope: Scope, node: Node, depth: int = 0
) -> list[Command]:
    """List the parsers that an expression can be, or be a group of."""
    found = []
    for home, made in origins.of(scope, node):
        if made.op == "call" and made.callee.text in _PARTS and depth < 5:
            found += parsers_in(origins, parsers, home, made.callee.value, depth + 1)
        elif made.op != "const":
            found.append(parsers.made_by.get(made, parsers.loose))
    return [*dict.fromkeys(found)]


def _makes_parser(origins: Origins, call: Origin) -> bool:
    scope, callee, program = call.scope, call.node.callee, origins.program
    if "parser" not in callee.text.lower():
        return False
    makers = origins.of(scope, callee)
    if callee.text == "add_parser":
        return not makers[0].definition
    partials = (m for m in makers if m.node.callee.text == "partial" and m.node.arguments)
    classes = [Origin(scope, callee), *(Origin(m.scope, m.node.arguments[0]) for m in partials)]
    return any(
        value == Foreign(_ARGPARSE)
        or (isinstance(value, ClassValue) and _ARGPARSE in program.ancestors(value.cls))
        for cls in classes
        for value in program.infer(*cls)
    )


def _make(origins: Origins, parsers: Parsers, call: Origin) -> None:
    command, given = parsers.at(call), origins.keywords(*call)
    is_off = {name for name, value in given.items() if literal(value.node) is False}
    command.abbreviates = "allow_abbrev" not in is_off
    command.add_flags(() if "add_help" in is_off else ("-h", "--help"), Flag(call.evidence, 0))
    command.is_open = "prefix_chars" in given
    for cls in (origin.definition for origin in origins.of(call.scope, call.node.callee)):
        # A subclass that only changes `error` or the help accepts what argparse does.
        names = cls.flow.bindings if isinstance(cls, Class) else ()
        command.passes_on |= any(
            word in name for name in names for word in ("parse", "add_", "_get")
        )


def _apply(origins: Origins, parsers: Parsers, command: Command, call: Origin) -> None:
    method, given = call.node.callee.text, origins.keywords(*call)
    written = [a for a in call.node.arguments if a.op != "keyword" and a.text != "**"]
    names = [name for node in written for name in origins.strings(call.scope, node)]
    if method == "parse_known_args" and _refuses_the_rest(*call):
        parsers.loose.add_flags(
            [f"--{ANY}"], Flag(call.evidence)
        )  # It may take some by hand first.
    elif method == "parse_known_args":
        command.passes_on = True
    elif method == "add_parser" and call.node in parsers.made_by:
        names += origins.strings(*given["name"]) if "name" in given else []
        aliases = origins.items(*given["aliases"]) if "aliases" in given else ()
        names += [name for alias in aliases for name in origins.strings(*alias)]
        command.subcommands |= dict.fromkeys(names or [ANY], parsers.at(call))
    elif method in ADDING_METHODS:
        flags = [name for name in names if name.startswith(("-", ANY))]
        command.has_positionals |= flags != names or ANY in names
        action, count = (given[key].node if key in given else EMPTY for key in ("action", "nargs"))
        command.passes_on |= count.text in ("REMAINDER", "PARSER", "...")
        is_negated = action.text == "BooleanOptionalAction"
        flags += [f"--no-{flag[2:]}" for flag in flags if is_negated and flag.startswith("--")]
        is_plain = action.text in ("", "store", "append") and count is EMPTY and ANY not in given
        values = 0 if is_negated or action.text in _SWITCHES else 1 if is_plain else None
        converts = "type" in given and given["type"].node.text not in ("str", "int")
        choices = () if converts else listed_choices(origins.program, given.get("choices"))
        command.add_flags(flags, Flag(call.evidence, values, choices))


def _refuses_the_rest(scope: Scope, call: Node) -> bool:
    """Recognise `if unknown: parser.error(...)` after `known, unknown = parse_known_args()`."""
    made = (b for bindings in scope.flow.bindings.values() for b in bindings if b.node is call)
    rest = {binding.name for binding in made if binding.path == (1,)}
    tests = (node for node in walk(scope.body) if node.op == "if" and node.test.text in rest)
    ends = (node.body.children[-1] for node in tests if node.test.op == "name")
    return any(end.op == "raise" or end.callee.text in ("error", "exit") for end in ends)


def _leaves_the_project(origins: Origins, scope: Scope, call: Node) -> bool:
    """Tell whether a call hands its arguments to a library or a plugin, which may add flags."""
    callees = origins.program.callees(scope, call)
    libraries = {
        foreign.name.partition(".")[0] for foreign in callees.foreign if "." in foreign.name
    }
    is_lost = callees.unresolved and not origins.program.defines(call.callee.text)
    is_argparse = call.callee.text in ("set_defaults", "add_parser", *PARSING_METHODS)
    return not is_argparse and (
        is_lost or bool(libraries - sys.stdlib_module_names - {"argcomplete"})
    )


def _inherit(origins: Origins, parsers: Parsers, call: Origin) -> None:
    command, given = parsers.at(call), origins.keywords(*call)
    for listed in origins.items(*given["parents"]) if "parents" in given else ():
        for parent in parsers_in(origins, parsers, *listed):
            command.flags = parent.flags | command.flags
            command.has_positionals |= parent.has_positionals
            command.is_open |= parent.is_open or parent is parsers.loose
