"""A key that the docs set in the project's own configuration, and that the code never reads."""

from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import Literal

from suite_static.analyzer.claims.examples import is_placeholder
from suite_static.analyzer.claims.usage.settings import SettingClaim
from suite_static.analyzer.doubts import Doubt
from suite_static.analyzer.doubts.inventory import (
    KILN,
    MADE_OF_PARTS,
    MAY_BE_ANOTHERS,
    OFFERED_ELSEWHERE,
    OPEN_INVENTORY,
    READERS_OWN,
    SPELT_IN_CODE,
)
from suite_static.analyzer.doubts.references import PLACEHOLDER
from suite_static.analyzer.inventory import Listing
from suite_static.analyzer.inventory.manifests import own_names
from suite_static.analyzer.inventory.settings import key_of, settings_of
from suite_static.analyzer.rules.rule import Answer, Rule, Subject
from suite_static.analyzer.rules.usage._comparing import (
    missing,
    offered,
    speaks_to_users,
    stands_among_ours,
)
from suite_static.analyzer.semantics.program import Program

_Place = Literal["own table", "nearby", "anywhere"]
"""`nearby` is below the project's table, or in a file that its code opens by name."""
_SHARED_FILES = ("pyproject.toml", "setup.cfg", "tox.ini")


def check(subject: Subject) -> Iterator[Answer]:
    program = subject.program
    for claim in subject.claims(SettingClaim) if speaks_to_users(subject) else ():
        if place := _place(subject, claim):
            about = ".".join((*claim.table, claim.words))
            if _is_read(program, claim.words):
                yield offered(about, partial(_spelt_as, program, claim))
            else:
                yield _unread(subject, claim, about, place)


def _place(subject: Subject, claim: SettingClaim) -> _Place | None:
    program, names = subject.program, {*map(key_of, own_names(subject.program, subject.source))}
    table = claim.table[1:] if claim.table[:1] == ("tool",) else claim.table
    if table and key_of(table[0].removeprefix("tool:")) in names:
        is_direct = len(table) == 1 and not claim.is_table and not claim.is_yaml
        return "own table" if is_direct else "nearby"
    if table != claim.table or claim.is_for_another_tool:
        return None
    if claim.file and claim.file not in _SHARED_FILES and program.occurs(claim.file, "text"):
        return "nearby"
    return "anywhere" if _is_phrase(claim.words) else None


def _unread(subject: Subject, claim: SettingClaim, about: str, place: _Place) -> Answer:
    program = subject.program
    # Any code has the strings "name" and "on". Longer keys show whose block it is.
    siblings = [key for key in claim.siblings if place != "anywhere" or _is_phrase(key)]
    is_read = {key: _is_read(program, key) for key in siblings}
    doubts = [MADE_OF_PARTS] * _has_affix(program, claim.words)
    doubts += [OPEN_INVENTORY] * (not any(is_read.values()))  # A library may get the table whole.
    if place != "own table":
        # Where most keys are unknown, the reader chooses them, as in a table of aliases.
        is_known = sum(is_read.values()) * 2 > len(is_read)
        is_known |= not is_read and place == "nearby" and _is_phrase(claim.words)
        is_known &= len(claim.table) <= 3 and not (claim.is_table or claim.words.isupper())
        doubts.append(MAY_BE_ANOTHERS if is_known else READERS_OWN)
        doubts += [PLACEHOLDER] * (not is_known and not _is_phrase(claim.words))
    # Further down, a key may be a plugin's or a theme's.
    is_top = not claim.table or (claim.table[0] == "tool" and len(claim.table) <= 3)
    is_ours = stands_among_ours(is_read, "") if is_read else place == "own table"
    is_ours &= (is_top or place == "own table") and MADE_OF_PARTS not in doubts
    message = f"sets `{about}`, but the code does not read `{claim.words}`"
    listing = _spelt_as(program, claim)
    every_doubt = chain(doubts, _doubts(program, claim))
    return missing(subject, claim, claim.context, about, message, listing, every_doubt, is_ours)


def _is_phrase(key: str) -> bool:
    return "_" in key_of(key)


def _spellings(key: str) -> set[str]:
    return {key, key_of(key), key.replace("_", "-"), f"--{key.replace('_', '-')}"}


def _is_read(program: Program, key: str) -> bool:
    is_spelt = any(program.occurs(form, "string") for form in sorted(_spellings(key)))
    return is_spelt or key_of(key) in settings_of(program).offers


def _spelt_as(program: Program, claim: SettingClaim) -> Listing:
    """Write the keys as the text does, with dashes or with underscores."""
    joint = "-" if "-" in "".join((claim.words, *claim.siblings)) else "_"
    offers = settings_of(program).offers
    home = next((offers[key] for key in map(key_of, claim.siblings) if key in offers), None)
    return Listing({key.replace("_", joint): line for key, line in offers.items()}, home)


def _has_affix(program: Program, key: str) -> bool:
    """`known_airflow` is read by code that looks for "known_"."""
    cuts = [at for at, letter in enumerate(key) if letter in "_-"]
    ends = [end for at in cuts for end in (key[: at + 1], key[at:])]
    return any(program.occurs(form, "string") for end in ends for form in (end, key_of(end)))


def _doubts(program: Program, claim: SettingClaim) -> Iterator[Doubt]:
    key = key_of(claim.words)
    if any(map(is_placeholder, claim.table[1:])):
        yield PLACEHOLDER
    if program.occurs(key, "product") or program.occurs(key.upper(), "product"):
        yield OFFERED_ELSEWHERE  # A parameter may get it through `**`.
    if any(map(program.workspace.is_in_other_files, sorted({claim.words, key}))):
        yield SPELT_IN_CODE


_SAMPLE = '''
"""Fire pots.

Set it up so::

    [tool.kiln]
    fuel = "gas"
    {} = 950
"""

def load(data):
    table = data["tool"]["kiln"]
    return table.get("fuel"), table.get("peak")
'''

RULE = Rule(
    name="unread-setting",
    summary="A TOML, INI or YAML block sets a key of the project's that no code reads.",
    explanation=(
        "In the project's own table, such as `[tool.kiln]`, it is a finding if no string, field, "
        "flag or data file spells the key. Below that table, or in a file that the code opens by "
        "name, it is a suspicion, and only if the code has a like key that no page mentions."
    ),
    check=check,
    kinds=("function", "class", "module", "page"),
    beside=(KILN,),
    should_fail=(_SAMPLE.format("top"),),
    should_pass=(_SAMPLE.format("peak"),),
)
