"""The signs, in the text around it, that a flag which no parser has is meant as the project's."""

from functools import cached_property

from suite_static.analyzer.claims.usage.commands import CommandClaim, FlagClaim
from suite_static.analyzer.inventory import is_documented
from suite_static.analyzer.inventory.entry_points import all_flags, all_parsers, command_named
from suite_static.analyzer.inventory.manifests import own_names
from suite_static.analyzer.inventory.settings import is_key, is_phrase, key_of
from suite_static.analyzer.rules.rule import Subject
from suite_static.analyzer.rules.usage._signs import most_are_ours, most_are_unknown, seems_stale
from suite_static.analyzer.semantics.program import Program

_FEWEST_FLAGS = 2
"""A project with fewer has no command line to speak of."""


def has_flag(program: Program, name: str) -> bool:
    """Tell whether any of the project's commands may have a flag."""
    return name == "--help" or program.occurs(name, "string") or name in all_flags(program).offers


class FlagsOfText:
    """All the long flags of one text. Nothing is worked out until one of them is missing."""

    def __init__(self, subject: Subject) -> None:
        self._subject, self._program = subject, subject.program

    def is_ours_in_command(self, name: str, may_be_handed_on: bool) -> bool:
        """Judge a flag that follows one of the project's commands."""
        around = self._are_offered(self._of_text, name)
        if most_are_unknown(around) or (may_be_handed_on and name in self._flags_after(False)):
            return False
        return self._seems_stale(name, not may_be_handed_on or most_are_ours(around))

    def is_ours_alone(self, claim: FlagClaim) -> bool:
        """Judge a flag with no command in front of it."""
        name, subject, claims = claim.words, self._subject, self._subject.claims(FlagClaim)
        passage = claim.context.passage
        in_section = {c.words for c in claims if c.context.passage.section == passage.section}
        in_list = {c.words for c in claims if c.is_entry and c.context.passage == passage}
        programs = {other.words for other in self._commands[False] if other.reading != "prose"}
        if (
            name in self._flags_after(False)
            or most_are_unknown(self._are_offered(in_section, name))
            or (len(in_list) > 2 and most_are_unknown(self._are_offered(in_list, name)))
            or claim.is_beside_another(programs, own_names(self._program, subject.source))
        ):
            return False
        if self._has_another_name(claim.short_form):
            return self._seems_stale(name, is_declared=True)
        listed = {other.words for other in claims if other.is_entry and claim.is_entry}
        is_listed = most_are_ours(self._are_offered(listed, name), 1)
        is_among_ours = most_are_ours(self._are_offered(self._of_text, name))
        is_for_users = claim.is_marked and not claim.context.is_for_developers(subject.source.name)
        return (
            is_for_users
            and (is_listed or is_among_ours)
            and self._seems_stale(name, is_listed and is_among_ours)
        )

    def _has_another_name(self, short: str) -> bool:
        """Tell whether the project declares a short flag with a long one that no page mentions."""
        offers = all_flags(self._program).offers
        partners = (name for name, line in offers.items() if line == offers.get(short))
        return any(name[:2] == "--" and not is_documented(self._program, name) for name in partners)

    def _are_offered(self, flags: set[str], but: str) -> list[bool]:
        return [has_flag(self._program, other) for other in flags - {but}]

    def _seems_stale(self, name: str, is_declared: bool) -> bool:
        program, listing = self._program, all_flags(self._program)
        part, words = listing.computed_part(name), name.lstrip("-")
        fits_a_pattern = part is not None and part.lstrip("-") != words  # Such as `--no-*`.
        if fits_a_pattern or len(listing.offers) < _FEWEST_FLAGS:
            return False
        spellings, commands = [name], all_parsers(program).made_by.values()
        if part or not commands or any(c.is_open and not c.subcommands for c in commands):
            # Code that was not followed may make it from a string, a field or a schema.
            if "-" in words and program.occurs(words, "string"):
                return False
            is_declared &= not is_key(program, name)
            spellings += [key_of(words)] * is_phrase(words)
        # A parser in another language may declare it.
        return seems_stale(self._subject, name, listing.offers, is_declared) and not any(
            map(program.workspace.is_in_other_files, spellings)
        )

    @cached_property
    def _commands(self) -> dict[bool, list[CommandClaim]]:
        """The project's commands under True, and the rest under False."""
        found: dict[bool, list[CommandClaim]] = {True: [], False: []}
        source = self._subject.source
        for claim in self._subject.claims(CommandClaim):
            is_ours = command_named(self._program, source, claim.words, claim.is_module) is not None
            found[is_ours].append(claim)
        return found

    def _flags_after(self, is_ours: bool) -> set[str]:
        return {flag for claim in self._commands[is_ours] for flag in claim.long_flags}

    @cached_property
    def _of_text(self) -> set[str]:
        """Those that the text does not show to be another program's."""
        lone = {claim.words for claim in self._subject.claims(FlagClaim)}
        return self._flags_after(True) | (lone - self._flags_after(False))
