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
from suite_static.analyzer.inventory.settings import is_key, key_of, may_take, settings_of
from suite_static.analyzer.rules.rule import Answer, Rule, Subject
from suite_static.analyzer.rules.usage._comparing import (
    missing,
    offered,
    speaks_to_users,
)
from suite_static.analyzer.rules.usage._signs import neighbours_sign, seems_ours
from suite_static.analyzer.semantics.program import Program

_Place = Literal["own table", "nearby", "anywhere"]
"""`nearby` is below the project's table, or in a file that its code opens by name."""
_SHARED_FILES = ("pyproject.toml", "setup.cfg", "tox.ini")


def check(subject: Subject) -> Iterator[Answer]:
    program = subject.program
    claims = subject.claims(SettingClaim) if speaks_to_users(subject) else []
    places = [(claim, place) for claim in claims if (place := _place(subject, claim))]
    for claim, place in places:
        about = ".".join((*claim.table, claim.words))
        dotted = ".".join((*claim.table[-1:], claim.words))
        if is_key(program, claim.words) or program.occurs(dotted, "string"):
            yield offered(about, partial(_spelt_as, program, claim.words, []))
        else:
            mates = {
                other.words
                for other, _ in places
                if (other.table, other.is_yaml) == (claim.table, claim.is_yaml)
            }
            yield _unread(subject, claim, about, place, sorted(mates - {claim.words}))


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


def _unread(
    subject: Subject, claim: SettingClaim, about: str, place: _Place, mates: list[str]
) -> Answer:
    """`mates` are the other keys that the text sets in the same table, in any of its blocks."""
    program, name = subject.program, claim.words
    is_read = {key: is_key(program, key) for key in mates}
    listing, has_affix = _spelt_as(program, name, mates), _has_affix(program, name)
    # Where most keys are unknown, the reader chooses them, as in a table of aliases.
    sign = neighbours_sign(is_read.values())
    doubts, is_ours = list[Doubt](), sign >= 0 and not has_affix
    if place != "own table":
        # Any code has the strings "name" and "on". Further down, only longer keys tell.
        is_top = place == "nearby" and len(claim.table) <= 1 + 2 * (claim.table[:1] == ("tool",))
        telling = [found for key, found in is_read.items() if is_top or _is_phrase(key)]
        signs = neighbours_sign(telling, 1) + neighbours_sign(telling, 3) if sign >= 0 else -1
        signs -= claim.is_table or (signs == 0 and not claim.is_explained)
        signs = signs if _is_phrase(name) or not claim.table else min(signs, len(claim.table) == 1)
        may_be_ours = _is_phrase(name) or (is_top and signs > 0 and not claim.is_table)
        is_ours = may_be_ours and name.islower()
        is_ours = is_ours and seems_ours(
            subject, name, listing.offers, max(signs, -1) - 2 * has_affix
        )
        is_known = is_ours or (sign > 0 and not (claim.is_table or name.isupper()))
        doubts.append(MAY_BE_ANOTHERS if is_known else READERS_OWN)
        doubts += [PLACEHOLDER] * (not is_known and not _is_phrase(name))
        doubts += [PLACEHOLDER] * (not is_ours and any(map(is_placeholder, claim.table[1:])))
    doubts += [MADE_OF_PARTS] * has_affix
    doubts += [OPEN_INVENTORY] * (not any(is_read.values()))  # A library may get the table whole.
    message = f"sets `{about}`, but the code does not read `{name}`"
    every_doubt = chain(doubts, _doubts(program, claim))
    return missing(subject, claim, claim.context, about, message, listing, every_doubt, is_ours)


def _is_phrase(key: str) -> bool:
    return "_" in key_of(key)


def _spelt_as(program: Program, name: str, siblings: list[str]) -> Listing:
    """Write the keys as the text does, with dashes or with underscores."""
    joint = "-" if "-" in "".join((name, *siblings)) else "_"
    offers = settings_of(program).offers
    home = next((offers[key] for key in map(key_of, siblings) if key in offers), None)
    return Listing({key.replace("_", joint): line for key, line in offers.items()}, home)


def _has_affix(program: Program, key: str) -> bool:
    """`known_airflow` is read by code that looks for "known_"."""
    cuts = [at for at, letter in enumerate(key) if letter in "_-"]
    ends = [end for at in cuts for end in (key[: at + 1], key[at:])]
    return any(program.occurs(form, "string") for end in ends for form in (end, key_of(end)))


def _doubts(program: Program, claim: SettingClaim) -> Iterator[Doubt]:
    key = key_of(claim.words)
    if may_take(program, key):
        yield OFFERED_ELSEWHERE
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
