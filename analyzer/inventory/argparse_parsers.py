"""Read argparse's calls, through the helpers and variables that hand a parser around."""

import sys

from suite_static.analyzer.inventory import ANY, scopes_matching
from suite_static.analyzer.inventory.commands import Command, Flag, Parsers, listed_choices
from suite_static.analyzer.inventory.origins import Origin, Origins, uses_of
from suite_static.analyzer.semantics.constants import literal
from suite_static.analyzer.semantics.help_texts import ADDING_METHODS
from suite_static.analyzer.semantics.scopes import Class, Function, Scope
from suite_static.analyzer.semantics.signatures import bind, signature_of
from suite_static.analyzer.semantics.values import ClassValue, Foreign
from suite_static.analyzer.syntax.nodes import EMPTY, Node, dotted, walk

PARSING_METHODS = ("parse_args", "parse_intermixed_args", "parse_known_args")
_SIGNS = ("ArgumentParser", "add(?:_argument|_?option|_parser|_subparsers)", r"parse_\w*args")
_PARTS = ("add_argument_group", "add_mutually_exclusive_group", "add_subparsers")
_SWITCHES = ("store_true", "store_false", "store_const", "append_const", "count", "help", "version")
_ARGPARSE = "argparse.ArgumentParser"


def read_argparse(origins: Origins, parsers: Parsers) -> None:
    calls = [
        Origin(scope, site.node)
        for scope in scopes_matching(origins.program, *_SIGNS)
        for site in scope.flow.calls
    ]
    made = [call for call in calls if _makes_parser(origins, call)]
    for call in made:
        _make(origins, parsers, call)
    factories = {call.node: uses for call in made if (uses := _through_factory(origins, call))}
    parsers.made_by |= {use.node: Command(use.evidence) for f in factories.values() for use in f}
    origins, holders = Origins(origins.program, parsers.made_by), set()
    for call in (call for call in calls if call.node.callee.op == "attr"):
        method, receiver = call.node.callee.text, call.node.callee.value
        if method in (*ADDING_METHODS, *PARSING_METHODS, *_PARTS, "add_parser"):
            holders.add((call.scope, dotted(receiver)))
            for command in parsers_in(origins, parsers, call.scope, receiver):
                _apply(origins, parsers, command, call)
    for scope, node in calls:
        for given in node.passed:
            name = dotted(given)
            is_parser = name and ((scope, name) in holders or "parser" in name.lower())
            if is_parser and _leaves_the_project(origins, scope, node):
                for command in parsers_in(origins, parsers, scope, given):
                    command.is_open |= command is not parsers.loose
    for call in made:
        _inherit(origins, parsers, call)
    for maker, uses in factories.items():
        _tell_apart(origins, parsers, parsers.made_by[maker], uses)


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
        choices = listed_choices(origins.program, call) if "choices" in given else ()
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
            command.merge(parent)
            command.is_open |= parent is parsers.loose


def _through_factory(origins: Origins, call: Origin) -> dict[Origin, Node]:
    """Recognise `def add(name): return commands.add_parser(name)`. Give its calls' names."""
    function, name = call.scope, (*call.node.arguments, EMPTY)[0]
    if not isinstance(function, Function) or call.node.callee.text != "add_parser":
        return {}
    returned = [
        found for site in function.flow.returns for found in origins.of(function, site.node.value)
    ]
    if returned != [call] or name.op != "name":
        return {}
    uses = uses_of(origins.program, function)
    names = {
        use: bind(use.node.arguments, signature_of(function)).arguments.get(name.text, EMPTY)
        for use in uses
    }
    return {} if EMPTY in names.values() else names


def _tell_apart(
    origins: Origins, parsers: Parsers, shared: Command, uses: dict[Origin, Node]
) -> None:
    """Give each call of a factory a command of its own, with what the factory adds to them all."""
    for use, name in uses.items():
        parsers.at(use).merge(shared)
        for owner in (parsers.loose, *parsers.made_by.values()):
            for text in origins.strings(use.scope, name):
                if owner.subcommands.get(text) is shared:
                    owner.subcommands[text] = parsers.at(use)
    shared.is_open = True  # An alias still leads to it, and it lacks what the callers add.
