"""Which command a name in a shell runs: a script's, a module's after `-m`, or a file's."""

import os
import re

from suite_static.analyzer.inventory import (
    ANY,
    Listing,
    any_module_matches,
    modules_matching,
    written_in,
)
from suite_static.analyzer.inventory.argparse_parsers import (
    PARSING_METHODS,
    parsers_in,
    read_argparse,
)
from suite_static.analyzer.inventory.click_commands import commands_at, commands_in, read_click
from suite_static.analyzer.inventory.commands import Command, Flag, Parsers
from suite_static.analyzer.inventory.files import locate
from suite_static.analyzer.inventory.manifests import manifest_for
from suite_static.analyzer.inventory.origins import Origin, Origins
from suite_static.analyzer.semantics.members import heading_of, holder_of
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Function, Module, Scope
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.syntax.nodes import dotted

# "--peak", "--fan/--no-fan"
_QUOTED_FLAGS = re.compile(r"""(["'])(--\w[\w-]*(?:/--\w[\w-]*)?)\1""")
_WRITTEN_FLAG = re.compile(r"(?<![\w-])--?\w[\w-]*")
_MOST_SCOPES = 60
_LOADS_PLUGINS = (r"entry_points\(", "pluggy", "stevedore", "click_plugins")


def command_named(program: Program, asker: Module, name: str, is_module: bool) -> Command | None:
    """Find one of the project's commands. None if the name is not the project's."""
    if is_module:
        is_own = program.own_package(asker, name.partition(".")[0])
        file = is_own and (
            _module(program, asker, f"{name}.__main__") or _module(program, asker, name)
        )
        return program.remember(started_by, file, "") if file else None
    if name.endswith(".py"):
        path = locate(program, asker, name)
        file = (
            program.module_at(path, is_needed=False)
            if path and not program.workspace.entries(path)
            else None
        )
        is_script = file and not program.is_test(file) and os.path.basename(name) != "setup.py"
        return program.remember(started_by, file, "") if is_script else None
    if not (script := manifest_for(program, asker).scripts.get(name)):
        return None
    home, _, function = script[0].partition(":")
    inner, _, rest = function.partition(".")
    if rest and _module(program, asker, f"{home}.{inner}"):  # kiln:cli.main
        home, function = f"{home}.{inner}", rest
    if file := _module(program, asker, home):
        return program.remember(started_by, file, function.partition(".")[0])
    return _unread(script[1])


def all_parsers(program: Program) -> Parsers:
    return program.remember(_read_parsers)


def all_flags(program: Program) -> Listing:
    """List the flags of every command, and those that code spells for a parser of another kind."""
    return program.remember(_read_flags)


def is_for_tests(program: Program, flag: str) -> bool:
    """Tell whether a `conftest.py` gives pytest this flag."""
    return bool(program.workspace.matching(rf"""addoption\(\s*["']{flag}["']""", "code"))


def is_abbreviation(program: Program, start: str) -> bool:
    """Tell whether one of the parsers would take this for the only flag that starts so."""
    return any(
        command.abbreviates and sum(flag.startswith(start) for flag in command.flags) == 1
        for command in all_parsers(program).made_by.values()
    )


def is_inserted(program: Program, subcommand: str) -> bool:
    """Tell whether code puts a subcommand among the arguments, so that it may be left out."""
    word = rf"""["']{re.escape(subcommand)}["']"""
    ways = (rf"insert\(.{{1,40}}{word}\)", rf"\[{word}(?:\] \+|, \*)")
    return any_module_matches(program, *ways)


def loads_plugins(program: Program) -> bool:
    return any_module_matches(program, *_LOADS_PLUGINS)


def _module(program: Program, asker: Module, name: str) -> Module | None:
    found = (holder_of(program, value) for value in program.imported_module(asker, name))
    return next((module for module in found if isinstance(module, Module)), None)


def _read_parsers(program: Program) -> Parsers:
    parsers, origins = Parsers(), Origins(program)
    read_argparse(origins, parsers)
    read_click(origins, parsers)
    return parsers


def _read_flags(program: Program) -> Listing:
    parsers = all_parsers(program)
    offers = {
        flag + ANY * flag.endswith("-"): line
        for module in modules_matching(program, r"""--(?<=["'/]--)\w""")
        for flags, line in written_in(module, "--", _QUOTED_FLAGS)
        for flag in flags.split("/")
    }
    # docopt makes its parser from a text, so there a flag is declared by being written.
    for module in modules_matching(program, r"docopt\("):
        offers.update(written_in(module, "-", _WRITTEN_FLAG))
    for command in (parsers.loose, *parsers.made_by.values()):
        offers |= {name: flag.evidence for name, flag in command.flags.items()}
    return Listing(offers, is_open=True)


def started_by(program: Program, file: Module, function: str) -> Command:
    """Follow the calls from an entry point, nearest first, to the one that parses the arguments."""
    parsers, origins = all_parsers(program), Origins(program)
    starts = [*origins.member(file, function)] if function else []
    found = [command for origin in starts for command in commands_at(parsers, origin)]
    level: list[Scope] = [o.definition for o in starts if o.definition] if function else [file]
    home, seen = heading_of(level[0] if level else file), {*level}
    while level and not found and len(seen) < _MOST_SCOPES:
        calls = [(scope, site.node) for scope in level for site in scope.flow.calls]
        for scope, call in calls:
            callee = call.callee
            if callee.text in PARSING_METHODS and callee.op == "attr":
                found += parsers_in(origins, parsers, scope, callee.value)
            elif dotted(callee) == "typer.run":
                found += commands_at(parsers, Origin(scope, call))
            elif dotted(callee):
                found += commands_in(origins, parsers, scope, callee)
                found += commands_in(origins, parsers, scope, callee.value) * (
                    callee.text == "main"
                )
        found = [command for command in dict.fromkeys(found) if command is not parsers.loose]
        called: list[Function] = [
            f.function for pair in calls if not found for f in program.callees(*pair).functions
        ]
        level = [callee for callee in dict.fromkeys(called) if callee not in seen]
        seen.update(level)
    return found[0] if len(found) == 1 else _unread(home)


def _unread(home: Evidence) -> Command:
    """Stand for a command whose parser is of a kind that is not read."""
    return Command(home, dict.fromkeys(("-h", "--help"), Flag(home)), passes_on=True)
