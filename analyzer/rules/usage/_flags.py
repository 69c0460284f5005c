"""The signs, in the text around it, that a flag which no parser has is meant as the project's."""

from functools import cached_property

from suite_static.analyzer.claims.usage.commands import CommandClaim, FlagClaim
from suite_static.analyzer.inventory import is_documented
from suite_static.analyzer.inventory.entry_points import all_flags, all_parsers, command_named
from suite_static.analyzer.inventory.manifests import own_names
from suite_static.analyzer.inventory.settings import is_key, key_of
from suite_static.analyzer.rules.rule import Subject
from suite_static.analyzer.rules.usage._signs import neighbours_sign, seems_ours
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

    def is_ours_in_command(self, name: str, signs: int) -> bool:
        """Judge a flag that follows one of the project's commands."""
        return self._seems_ours(name, signs + self._sign(self._of_text, name))

    def is_ours_alone(self, claim: FlagClaim) -> bool:
        """Judge a flag with no command in front of it."""
        name, subject, claims = claim.words, self._subject, self._subject.claims(FlagClaim)
        passage = claim.context.passage
        in_section = {c.words for c in claims if c.context.passage.section == passage.section}
        in_list = {c.words for c in claims if c.is_entry and c.context.passage == passage}
        is_among_others = self._sign(in_section, name) < 0 or (
            len(in_list) > 2 and self._sign(in_list, name) < 0
        )
        if name not in self._of_text or is_among_others:
            return False
        listed = {other.words for other in claims if other.is_entry and claim.is_entry}
        signs = self._sign(self._of_text, name) + max(self._sign(listed, name, 1), 0)
        programs = {other.words for other in self._commands[False] if other.reading != "prose"}
        is_beside = claim.is_beside_another(programs, own_names(self._program, subject.source))
        signs += -1 if is_beside else 2 * self._has_another_name(claim.short_form)
        signs -= not claim.is_marked or claim.context.is_for_developers(subject.source.name)
        return self._seems_ours(name, signs)

    def _has_another_name(self, short: str) -> bool:
        """Tell whether the project declares a short flag with a long one that no page mentions."""
        offers = all_flags(self._program).offers
        partners = (name for name, line in offers.items() if line == offers.get(short))
        return any(name[:2] == "--" and not is_documented(self._program, name) for name in partners)

    def _sign(self, flags: set[str], name: str, least: int = 2) -> int:
        return neighbours_sign([has_flag(self._program, other) for other in flags - {name}], least)

    def _seems_ours(self, name: str, signs: int) -> bool:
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
            signs -= is_key(program, name)
            spellings += [key_of(words)] * ("_" in key_of(words))
        # A parser in another language may declare it.
        return seems_ours(self._subject, name, listing.offers, signs) and not any(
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

    @cached_property
    def _of_text(self) -> set[str]:
        """Those that the text does not show to be another program's."""
        ours, theirs = (
            {flag for claim in self._commands[is_ours] for flag in claim.long_flags}
            for is_ours in (True, False)
        )
        return ours | ({claim.words for claim in self._subject.claims(FlagClaim)} - theirs)
