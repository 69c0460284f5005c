"""A command line as a tree, whichever library parses it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from msgspec import Struct

from suite_static.analyzer.inventory import ANY
from suite_static.analyzer.inventory.origins import Origin
from suite_static.analyzer.semantics.help_texts import Option
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.signatures import Call
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.syntax.nodes import EMPTY, Node


class Flag(Struct, frozen=True):
    evidence: Evidence
    values: int | None = None
    """How many of the words after it are its own. None if that varies, or is not known."""
    choices: tuple[str, ...] = ()


@dataclass(eq=False)
class Command:
    evidence: Evidence | None = None
    flags: dict[str, Flag] = field(default_factory=dict)
    subcommands: dict[str, Command] = field(default_factory=dict)
    has_positionals: bool = False
    abbreviates: bool = False
    """The start of a flag stands for the flag."""
    is_open: bool = False
    """Code that was not followed may add to it."""
    passes_on: bool = False
    """What it and its subcommands do not know goes to something else."""

    def family(self) -> Iterator[Command]:
        """Yield it and all the commands below it, each once."""
        found = [self]
        for command in found:
            yield command
            found += [c for c in dict.fromkeys(command.subcommands.values()) if c not in found]

    def merge(self, other: Command) -> None:
        """Take on all that a parent parser, a factory or a callback declares."""
        self.flags = other.flags | self.flags
        self.subcommands = other.subcommands | self.subcommands
        self.has_positionals |= other.has_positionals
        self.abbreviates |= other.abbreviates
        self.is_open |= other.is_open
        self.passes_on |= other.passes_on

    def add_flags(self, names: Iterable[str], flag: Flag) -> None:
        for name in names:
            # A helper may declare it in one way for one command, and in another for the next.
            is_alike = self.flags.get(name, flag).evidence == flag.evidence
            self.flags["-" + name if name.startswith(ANY) else name] = (
                flag if is_alike else Flag(flag.evidence)
            )


@dataclass
class Parsers:
    """Every command that a project builds."""

    made_by: dict[Node, Command] = field(default_factory=dict)
    """By the call that makes it, which may be a decorator."""
    loose: Command = field(default_factory=Command)
    """What is added to a command that was not found, and so may be any command's."""

    def at(self, origin: Origin) -> Command:
        return self.made_by.setdefault(origin.node, Command(origin.evidence))


def listed_choices(program: Program, call: Origin) -> tuple[str, ...]:
    option = Option(Call(call.scope, call.node.arguments), EMPTY, "")
    return tuple(option.choices(program)[0])
