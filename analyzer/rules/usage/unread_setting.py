"""A key that the docs set in the project's own configuration, and that the code never reads."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from suite_static.analyzer.claims.examples import is_placeholder
from suite_static.analyzer.claims.usage.settings import SettingClaim
from suite_static.analyzer.doubts import Doubt
from suite_static.analyzer.doubts.inventory import (
    KILN,
    MAY_BE_ANOTHERS,
    OFFERED_ELSEWHERE,
    OPEN_INVENTORY,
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

_SHARED_FILES = ("pyproject.toml", "setup.cfg", "tox.ini", ".pre-commit-config.yaml")


def check(subject: Subject) -> Iterator[Answer]:
    program = subject.program
    for claim in subject.claims(SettingClaim) if speaks_to_users(subject) else ():
        if not (place := _place(subject, claim)):
            continue
        about = ".".join((*claim.table, claim.words))
        if _is_read(program, claim.words):
            yield offered(about, partial(_spelt_as, program, claim))
            continue
        is_read = {sibling: _is_read(program, sibling) for sibling in claim.siblings}
        is_known = sum(is_read.values()) * 2 > len(is_read)
        # Where most keys are unknown, the reader chooses them, as in a table of aliases.
        if place == "own table" or is_known:
            message = f"sets `{about}`, but the code does not read `{claim.words}`"
            doubts = [*_doubts(program, claim), *[MAY_BE_ANOTHERS] * (place != "own table")]
            doubts += [OPEN_INVENTORY] * (not any(is_read.values()))  # A library may get it whole.
            doubts += [PLACEHOLDER] * any(map(is_placeholder, claim.table[1:]))
            is_top = place == "own table" or not claim.table
            is_likely = is_top and (stands_among_ours(is_read, "") or not is_read)
            listing = _spelt_as(program, claim)
            yield missing(subject, claim, claim.context, about, message, listing, doubts, is_likely)


def _place(subject: Subject, claim: SettingClaim) -> Literal["own table", "nearby"] | None:
    """Tell whether a key is in the project's table, or below it or in a file that it opens."""
    program, names = subject.program, {*map(key_of, own_names(subject.program, subject.source))}
    table = claim.table[1:] if claim.table[:1] == ("tool",) else claim.table
    if table and key_of(table[0].removeprefix("tool:")) in names:
        is_direct = (
            len(table) == 1 and not claim.is_table and not claim.file.endswith(("yml", "yaml"))
        )
        return "own table" if is_direct else "nearby"
    is_opened = (
        claim.file and claim.file not in _SHARED_FILES and program.occurs(claim.file, "text")
    )
    return "nearby" if is_opened and table == claim.table else None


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


def _doubts(program: Program, claim: SettingClaim) -> Iterator[Doubt]:
    key = key_of(claim.words)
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
