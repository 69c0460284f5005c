"""An environment variable that the docs offer and the code never reads."""

from collections.abc import Iterator
from itertools import chain

from suite_static.analyzer.claims.usage.likeness import abbreviates
from suite_static.analyzer.claims.usage.variables import VariableClaim, is_standard
from suite_static.analyzer.doubts import Doubt
from suite_static.analyzer.doubts.inventory import (
    COMPUTED_NAME,
    FOR_A_PLUGIN,
    KILN,
    MADE_OF_PARTS,
    MAY_BE_ANOTHERS,
    OPEN_INVENTORY,
    SPELT_IN_CODE,
)
from suite_static.analyzer.inventory import ANY, is_documented
from suite_static.analyzer.inventory.entry_points import loads_plugins
from suite_static.analyzer.inventory.manifests import manifest_for, own_names
from suite_static.analyzer.inventory.settings import is_field, is_key, key_of
from suite_static.analyzer.inventory.variables import is_prefix, variables_of
from suite_static.analyzer.rules.rule import Answer, Rule, Subject
from suite_static.analyzer.rules.usage._comparing import (
    ALL_TEXTS,
    missing,
    offered,
    speaks_to_users,
)
from suite_static.analyzer.rules.usage._signs import most_are_ours, most_are_unknown, seems_stale
from suite_static.analyzer.semantics.program import Program


def check(subject: Subject) -> Iterator[Answer]:
    program = subject.program
    claims = subject.claims(VariableClaim) if speaks_to_users(subject) else []
    # In a docstring, such a name is nearly always a constant.
    claims = [claim for claim in claims if claim.reading != "prose" or subject.kind == "page"]
    is_read = {
        name: program.occurs(name, "string") or name in variables_of(program).offers
        for name in (claim.words for claim in claims)
    }
    for claim in claims:
        if is_read[claim.words]:
            yield offered(claim.words, lambda: variables_of(program))
        else:
            others = {name: found for name, found in is_read.items() if name != claim.words}
            yield _unread(subject, claim, others)


def _unread(subject: Subject, claim: VariableClaim, others: dict[str, bool]) -> Answer:
    """`others` says which of the text's other variables are read."""
    program, name, prefix = subject.program, claim.words, claim.words.partition("_")[0]
    listing, own = variables_of(program), own_names(program, subject.source)
    family = [other for other in listing.offers if other.startswith(f"{prefix}_")]
    kin = [found for other, found in others.items() if other.startswith(f"{prefix}_")]
    is_named = any(key_of(name).startswith(f"{key_of(known)}_") for known in own)
    is_named &= not name.endswith("_PROXY")  # `http` and `https` may be a project's commands.
    # Where most of a family is missing, code makes the names, as from a nested table.
    is_made = len(kin) > 2 and most_are_unknown(kin)
    is_made = is_made or (bool(family or is_named) and _has_parts(program, name, own))
    has_unmentioned = not all(ANY in o or is_documented(program, o) for o in family)

    is_short = bool(family) and any(abbreviates(prefix, known) for known in own)
    is_among_ours = most_are_ours(kin) or most_are_ours(others.values())
    is_for_users = not claim.context.is_for_developers(subject.source.name)
    is_declared = (
        is_for_users and bool(family) and (is_among_ours or (has_unmentioned and is_short))
    )
    is_ours = (
        (has_unmentioned or is_short or (is_among_ours and not family and claim.reading != "prose"))
        and (is_for_users or is_among_ours or is_short)
        and not (is_made or most_are_unknown(kin))
        and not claim.is_used_here
        and (is_named or not is_standard(name))
        # `KILN_PEAK_LINUX` is likely made from a documented `KILN_PEAK`.
        and not any("_" in head and is_documented(program, head) for head, _ in _cuts(name))
        and seems_stale(subject, name, family or listing.offers, is_declared)
    )

    doubts = [MAY_BE_ANOTHERS] * (claim.is_used_here or not is_named) + [MADE_OF_PARTS] * is_made
    doubts += [FOR_A_PLUGIN] * (not has_unmentioned or loads_plugins(program))
    every_doubt = chain(doubts, _doubts(subject, claim, is_made))
    message = f"names the variable `{name}`, which the code does not read"
    return missing(subject, claim, claim.context, name, message, listing, every_doubt, is_ours)


def _cuts(name: str) -> list[tuple[str, str]]:
    return [(name[:at], name[at + 1 :]) for at, letter in enumerate(name) if letter == "_"]


def _has_parts(program: Program, name: str, own: set[str]) -> bool:
    """Tell whether code has both the start and the rest of a name, and may join them."""
    offers = variables_of(program).offers
    for head, tail in _cuts(name):
        if f"{head}_{ANY}" in offers or is_prefix(program, head, "product"):
            # After `KILN_` comes a setting's name, but after `KILN_SOURCE_` may come any data.
            is_data = "_" in head and key_of(head) not in map(key_of, own)
            # click and nested settings put a command's or a table's name before the option's.
            is_nested = any(
                (program.defines(group.lower()) or is_key(program, group))
                and _is_part(program, key)
                for group, key in _cuts(tail)
            )
            if is_data or is_nested or _is_part(program, tail):
                return True
        elif is_prefix(program, head, "code"):
            return True
        is_suffix = program.occurs(f"}}_{tail}", "text") or program.occurs(f"_{tail}", "string")
        if is_suffix and ("_" not in head or is_key(program, head)):
            return True
    return False


def _is_part(program: Program, words: str) -> bool:
    return is_key(program, words) or is_field(program, key_of(words))


def _doubts(subject: Subject, claim: VariableClaim, is_made: bool) -> Iterator[Doubt]:
    program, name = subject.program, claim.words
    if not manifest_for(program, subject.source).home:
        yield OPEN_INVENTORY  # An installed package may read it in compiled code.
    if not is_made and any(is_prefix(program, head, "product") for head, _ in _cuts(name)):
        yield COMPUTED_NAME
    # A message that names it proves nothing, but a constant, a test or a template may.
    is_in_code = program.occurs(name, "code")
    if is_in_code:
        yield OPEN_INVENTORY
    if (is_in_code and claim.reading == "prose") or program.workspace.is_in_other_files(name):
        yield SPELT_IN_CODE


RULE = Rule(
    name="unread-variable",
    summary="A text names an environment variable of the project's that no code reads.",
    explanation=(
        "Reads are followed through `os.environ` and its kin, helpers, prefixes, `envvar=` and "
        "pydantic's settings. It is a finding if the variable starts with the project's name, "
        "no file of any language spells it, and the code reads a like name or, loading no "
        "plugins, one that no page mentions. With another prefix it is at most a suspicion."
    ),
    check=check,
    kinds=ALL_TEXTS,
    beside=(KILN,),
    should_fail=(
        '''
import os

def peak():
    """Give the top temperature, from the environment variable `KILN_PEAK_HEAT`."""
    return os.environ["KILN_PEAK"]
''',
    ),
    should_pass=(
        '''
import os

def setting(name):
    return os.environ["KILN_" + name]

def peak():
    """Give the top temperature, from the environment variable `KILN_PEAK`."""
    return setting("PEAK")
''',
    ),
)
