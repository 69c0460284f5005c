"""A command line that the project's own command would refuse."""

from collections.abc import Iterator

from msgspec.structs import replace

from suite_static.analyzer.claims.usage.commands import CommandClaim, FlagClaim, is_literal
from suite_static.analyzer.claims.usage.likeness import is_slip
from suite_static.analyzer.claims.usage.shell import Word
from suite_static.analyzer.doubts import Doubt
from suite_static.analyzer.doubts.inventory import (
    KILN,
    MAY_BE_ANOTHERS,
    OFFERED_ELSEWHERE,
    OPEN_INVENTORY,
    READERS_OWN,
    SPELT_IN_CODE,
)
from suite_static.analyzer.inventory import Listing
from suite_static.analyzer.inventory.commands import Command, Flag
from suite_static.analyzer.inventory.entry_points import (
    all_flags,
    all_parsers,
    command_named,
    is_abbreviation,
    is_for_tests,
    is_inserted,
    loads_plugins,
)
from suite_static.analyzer.inventory.manifests import manifest_for
from suite_static.analyzer.inventory.settings import is_key
from suite_static.analyzer.rules.rule import Answer, Rule, Subject
from suite_static.analyzer.rules.usage._comparing import (
    ALL_TEXTS,
    missing,
    offered,
    speaks_to_users,
)
from suite_static.analyzer.rules.usage._flags import FlagsOfText, has_flag


def check(subject: Subject) -> Iterator[Answer]:
    if not speaks_to_users(subject):
        return
    flags = FlagsOfText(subject)
    for claim in subject.claims(CommandClaim):
        command = command_named(subject.program, subject.source, claim.words, claim.is_module)
        if not claim.is_module and is_literal(claim.words):
            yield from _script(subject, claim, command is not None)
        if command:
            yield from _CommandLine(subject, claim, command, flags).answers()
    for lone in subject.claims(FlagClaim):
        shown = lone.usage and command_named(subject.program, subject.source, lone.usage[0], False)
        if shown:
            yield from _CommandLine(subject, lone.as_command(), shown, flags).answers()
        else:
            yield _lone_flag(subject, lone, flags)


def _script(subject: Subject, claim: CommandClaim, is_ours: bool) -> Iterator[Answer]:
    """Any other name is another program's, unless it is a typo or the change took it away."""
    scripts = manifest_for(subject.program, subject.source).scripts
    listing = Listing({name: evidence for name, (_, evidence) in scripts.items()})
    if is_ours:
        yield offered(claim.words, lambda: listing)
    elif scripts:
        message = f"runs `{claim.words}`, which the project does not install"
        is_typo = claim.reading != "prose" and any(is_slip(claim.words, name) for name in scripts)
        doubt = MAY_BE_ANOTHERS if is_typo else READERS_OWN
        yield missing(subject, claim, claim.context, claim.words, message, listing, [doubt])


def _lone_flag(subject: Subject, claim: FlagClaim, flags: FlagsOfText) -> Answer:
    program, name = subject.program, claim.words
    if has_flag(program, name) or is_abbreviation(program, name):
        return offered(name, lambda: all_flags(program))
    message = f"names `{name}`, which none of the project's commands has"
    is_spelt = _is_negation(subject, name) or is_for_tests(program, name)
    doubts = [MAY_BE_ANOTHERS, *[SPELT_IN_CODE] * is_spelt]
    listing, is_ours = all_flags(program), flags.is_ours_alone(claim)
    return missing(subject, claim, claim.context, name, message, listing, doubts, is_ours)


def _is_negation(subject: Subject, name: str) -> bool:
    """A custom action may give a flag its opposite."""
    program = subject.program
    is_made = any(
        program.occurs(start, "text") for start in ('"--no-"', "'--no-'", "--no-{", "--no-%")
    )
    return name.startswith("--no-") and is_made and f"--{name[5:]}" in all_flags(program).offers


class _CommandLine:
    """Takes the words of one command line in turn, as its parser would."""

    def __init__(
        self, subject: Subject, claim: CommandClaim, root: Command, flags: FlagsOfText
    ) -> None:
        self._flags = flags
        self._subject, self._program, self._claim = subject, subject.program, claim
        self._loose = all_parsers(subject.program).loose
        self._path = [root]
        self._title = claim.words
        self._words = [*claim.arguments]
        self._is_sure = True
        """Each word so far has been placed, so the next is known to be no flag's value."""
        self._is_guessed = False
        """What was taken for a subcommand may have been a flag's value."""
        self._has_operand = False

    def answers(self) -> Iterator[Answer]:
        while self._words and self._words[0].text != "--":
            word, command = self._words.pop(0), self._path[-1]
            if word.text.startswith("-"):
                yield from self._flag(word)
            elif word.text in command.subcommands:
                yield offered(f"{self._title} {word.text}", self._subcommands().itself)
                self._path.append(command.subcommands[word.text])
                self._is_guessed |= not self._is_sure
                self._title, self._is_sure = f"{self._title} {word.text}", True
            elif command.subcommands and not command.has_positionals and self._is_sure:
                if is_literal(word.text):
                    yield self._unknown_subcommand(word)
                return
            else:
                self._has_operand = True

    def _subcommands(self) -> Listing:
        command = self._path[-1]
        known = self._loose.subcommands | command.subcommands
        offers = {name: child.evidence for name, child in known.items() if child.evidence}
        return Listing(offers, command.evidence, self._is_open() or loads_plugins(self._program))

    def _is_open(self) -> bool:
        return (
            self._is_guessed
            or self._path[-1].is_open
            or any(c.passes_on for c in (self._loose, *self._path))
        )

    def _unknown_subcommand(self, word: Word) -> Answer:
        listing = self._subcommands()
        if word.text in listing.offers:
            return offered(f"{self._title} {word.text}", listing.itself)
        # Code may pick a word out before its parser runs.
        doubts = [OFFERED_ELSEWHERE] * self._program.occurs(word.text, "string")
        return self._missing(word, "has no such subcommand", listing, doubts)

    def _flag(self, word: Word) -> Iterator[Answer]:
        written, has_value, value = word.text.partition("=")
        command = self._path[-1]
        flags = self._loose.flags | command.flags
        # In `-vv` or `-n5`, only the first letter is sure to be a flag.
        name = written if written in flags or written.startswith("--") else written[:2]
        if not is_literal(name.lstrip("-").lower()):
            self._is_sure = False
            return
        longer = [other for other in flags if other.startswith(name)] * command.abbreviates
        flag = flags.get(name) or (flags[longer[0]] if longer else None)
        offers = {other: found.evidence for other, found in flags.items()}
        listing = Listing(offers, command.evidence, self._is_open())
        if flag is None:
            yield self._unknown_flag(Word(name, word.line), listing)
        else:
            yield offered(f"{self._title} {name}", listing.itself)
        if flag is None or flag.values is None or name != written:
            self._is_sure = False
        elif flag.values and (has_value or self._words):
            given = Word(value, word.line) if has_value else self._words.pop(0)
            yield from self._choice(name, flag, given)

    def _unknown_flag(self, word: Word, listing: Listing) -> Answer:
        name, everywhere = word.text, all_parsers(self._program).made_by.values()
        if listing.is_open:
            # It may be a default subcommand's, or be declared for a parser that was not read.
            offers = {n: f.evidence for c in self._path[-1].family() for n, f in c.flags.items()}
            listing = replace(listing, offers={**all_flags(self._program).offers, **offers})
            if name in listing.offers or self._program.occurs(name, "string"):
                return offered(f"{self._title} {name}", listing.itself)
        below = (word for word, child in self._path[-1].subcommands.items() if name in child.flags)
        is_implied = any(is_inserted(self._program, word) for word in below)
        doubts = [SPELT_IN_CODE] * (is_implied or _is_negation(self._subject, name))
        if any(name in command.flags for command in everywhere):
            doubts.append(OFFERED_ELSEWHERE)
        elif has_flag(self._program, name):
            doubts.append(SPELT_IN_CODE)
        doubts += [OPEN_INVENTORY] * (not self._is_sure and bool(self._path[-1].subcommands))
        return self._missing(word, "has no such flag", listing, doubts)

    def _choice(self, name: str, flag: Flag, value: Word) -> Iterator[Answer]:
        listing = Listing(dict.fromkeys(flag.choices, flag.evidence), flag.evidence)
        word = Word(f"{name} {value.text}", value.line)
        if value.text.lower() in map(str.lower, flag.choices):
            yield offered(f"{self._title} {word.text}", listing.itself)
        elif flag.choices and is_literal(value.text) and value.text not in name:
            doubts = [OFFERED_ELSEWHERE] * self._program.occurs(value.text, "string")
            allowed = ", ".join(f"`{choice}`" for choice in flag.choices[:8])
            fault = f"takes only {allowed}{', …' * (len(flag.choices) > 8)} there"
            yield self._missing(word, fault, listing, doubts)

    def _missing(self, word: Word, fault: str, listing: Listing, doubts: list[Doubt]) -> Answer:
        claim = replace(self._claim, line=word.line, words=word.text.split()[-1])
        about = f"{self._title} {word.text}"
        message = f"runs `{about}`, but `{self._title}` {fault}"
        # A command that hands on what it does not know may be given another's name, and its flags.
        passes_on = any(c.passes_on for c in (self._loose, *self._path))
        may_be_further = self._has_operand and (passes_on or self._path[-1].subcommands)
        # Where a command's flags are computed, they may be made from a field.
        is_computed = self._path[-1].is_open or listing.computed_part(word.text) is not None
        may_be_handed_on = passes_on or (is_computed and is_key(self._program, word.text))
        is_ours = word.text[:2] == "--" and not may_be_further
        is_ours = is_ours and self._flags.is_ours_in_command(word.text, may_be_handed_on)
        return missing(
            self._subject, claim, claim.context, about, message, listing, doubts, is_ours
        )


_MAIN = """
import argparse

def main():
    parser = argparse.ArgumentParser()
    fire = parser.add_subparsers().add_parser("fire")
    fire.add_argument("--peak", type=int)
    fire.add_argument("--glaze", choices=["matt", "gloss"])
    print(parser.parse_args())
"""

RULE = Rule(
    name="broken-command",
    summary="A text runs the project's command with a subcommand, flag or choice that it lacks.",
    explanation=(
        "Commands come from the project's entry points, `python -m` and its scripts, and their "
        "flags from argparse, click and typer, through helpers and shared decorators. Where "
        "plugins, `parse_known_args` or computed names may add more, it is at most a suspicion. "
        "So is a flag that a text names with no command in front of it. The flags of a pasted "
        "help text are held against the command that its usage line names."
    ),
    check=check,
    kinds=ALL_TEXTS,
    beside=(KILN,),
    should_fail=(f'"""Run `kiln fire --top-heat 950`."""\n{_MAIN}',),
    should_pass=(
        f'"""After `pip install --upgrade kiln`, run `kiln fire --glaze matt`."""\n{_MAIN}',
    ),
)
