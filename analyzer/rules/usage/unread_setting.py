"""A key that the docs set in the project's own configuration, and that the code never reads."""

from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import Literal

from suite_static.analyzer.claims.examples import is_placeholder
from suite_static.analyzer.claims.usage.settings import SettingClaim
from suite_static.analyzer.claims.words import closest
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
from suite_static.analyzer.inventory.settings import (
    is_key,
    is_phrase,
    key_of,
    may_take,
    settings_of,
)
from suite_static.analyzer.rules.rule import Answer, Rule, Subject
from suite_static.analyzer.rules.usage._comparing import (
    missing,
    offered,
    speaks_to_users,
)
from suite_static.analyzer.rules.usage._signs import (
    has_grown,
    most_are_ours,
    most_are_unknown,
    seems_stale,
)
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.summaries import Evidence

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
    is_telling = is_phrase(claim.words) or (not table[1:] and _is_misspelt(program, claim.words))
    return "anywhere" if is_telling else None


def _is_misspelt(program: Program, word: str) -> bool:
    """A short word is near another by chance."""
    is_unread = len(word) > 6 and not is_key(program, word)
    return is_unread and bool(closest(word, settings_of(program).offers))


def _unread(
    subject: Subject, claim: SettingClaim, about: str, place: _Place, mates: list[str]
) -> Answer:
    """`mates` are the other keys that the text sets in the same table, in any of its blocks."""
    program, name = subject.program, claim.words
    is_read = {key: is_key(program, key) for key in mates}
    listing, doubts = _spelt_as(program, name, mates), list[Doubt]()
    if place == "own table":
        is_ours = not most_are_unknown(is_read.values()) and not _has_affix(program, name)
    else:
        is_ours = _seems_ours(subject, claim, place, is_read, listing)
        # Where most keys are unknown, the reader chooses them, as in a table of aliases.
        is_value = not (claim.is_table or name.isupper())
        is_known = is_ours or (is_value and most_are_ours(is_read.values()))
        doubts.append(MAY_BE_ANOTHERS if is_known else READERS_OWN)
        # Not even the base commit tells of one plain word that stands beside no known key.
        is_plain = not (is_phrase(name) or most_are_ours(is_read.values(), 1))
        is_sample = is_plain or any(map(is_placeholder, claim.table[1:]))
        doubts += [PLACEHOLDER] * (is_sample and not is_ours)
    doubts += [OPEN_INVENTORY] * (not any(is_read.values()))  # A library may get the table whole.
    message = f"sets `{about}`, but the code does not read `{name}`"
    every_doubt = chain(doubts, _doubts(program, name))
    return missing(subject, claim, claim.context, about, message, listing, every_doubt, is_ours)


def _seems_ours(
    subject: Subject, claim: SettingClaim, place: _Place, is_read: dict[str, bool], listing: Listing
) -> bool:
    """Judge a key that is outside the project's own table."""
    program, name, table = subject.program, claim.words, claim.table
    if not name.islower() or most_are_unknown(is_read.values()) or _has_affix(program, name):
        return False
    depth = len(table) - 2 * (table[:1] == ("tool",))
    is_top = place == "nearby" and depth <= 1
    # Any code has the strings "name" and "on". Further down, only longer keys tell.
    telling = [found for key, found in is_read.items() if is_top or is_phrase(key)]
    is_among_ours = most_are_ours(telling, 1)
    # In a table, one word is as likely to be the reader's own name for something.
    if not is_phrase(name) and (not is_top or claim.is_table or table[1:] or not is_among_ours):
        return False
    # What lies deep in a block is mostly the reader's own data, or is passed on unread.
    if depth > 1 or claim.is_table or not is_among_ours:
        return (is_among_ours or claim.is_explained) and has_grown(program, name, listing.offers)
    is_declared = most_are_ours(telling, 3) and (is_phrase(name) or not table)
    return seems_stale(subject, name, listing.offers, is_declared)


def _spelt_as(program: Program, name: str, siblings: list[str]) -> Listing:
    """Write the keys as the text does, with dashes or with underscores."""
    is_dashed = "-" in "".join((name, *siblings))
    offers = settings_of(program).offers
    home = next((offers[key] for key in map(key_of, siblings) if key in offers), None)
    return Listing(program.remember(_dashed) if is_dashed else offers, home)


def _dashed(program: Program) -> dict[str, Evidence]:
    return {key.replace("_", "-"): line for key, line in settings_of(program).offers.items()}


def _has_affix(program: Program, key: str) -> bool:
    """`known_airflow` is read by code that looks for "known_", or makes f"known_{section}"."""
    cuts = [at for at, letter in enumerate(key) if letter in "_-"]
    ends = [end for at in cuts for end in (key[: at + 1], key[at:])]
    joins = [(f'f"{key[: at + 1]}{{', key[at + 1 :]) for at in cuts]
    joins += [(f'}}{key[at:]}"', key[:at]) for at in cuts]
    return any(
        program.occurs(form, "string") for end in ends for form in (end, key_of(end))
    ) or any(
        program.occurs(join.replace('"', quote), "text") and is_key(program, rest)
        for join, rest in joins
        for quote in "\"'"
    )


def _doubts(program: Program, name: str) -> Iterator[Doubt]:
    key = key_of(name)
    if _has_affix(program, name):
        yield MADE_OF_PARTS
    if may_take(program, key):
        yield OFFERED_ELSEWHERE
    if any(map(program.workspace.is_in_other_files, sorted({name, key}))):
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
        "name, it is a suspicion, if the keys beside it or a like key show it to be the project's."
    ),
    check=check,
    kinds=("function", "class", "module", "page"),
    beside=(KILN,),
    should_fail=(_SAMPLE.format("top"),),
    should_pass=(_SAMPLE.format("peak"),),
)
