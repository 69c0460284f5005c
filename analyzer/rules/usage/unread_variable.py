"""An environment variable that the docs offer and the code never reads."""

from collections.abc import Iterator

from suite_static.analyzer.claims.usage.likeness import abbreviates, is_variant
from suite_static.analyzer.claims.usage.variables import VariableClaim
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
from suite_static.analyzer.inventory.manifests import manifest_for, own_names
from suite_static.analyzer.inventory.variables import is_prefix, variables_of
from suite_static.analyzer.rules.rule import Answer, Rule, Subject
from suite_static.analyzer.rules.usage._comparing import (
    ALL_TEXTS,
    has_part,
    missing,
    offered,
    speaks_to_users,
    stands_among_ours,
)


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
        name = claim.words
        if is_read[name]:
            yield offered(name, lambda: variables_of(program))
            continue
        prefix = name.partition("_")[0]
        kin = {other: found for other, found in is_read.items() if other.startswith(f"{prefix}_")}
        # Where most of a family is missing, code makes the names, as from a nested table.
        is_made = len(kin) > 3 and sum(kin.values()) * 2 < len(kin)
        doubts = _doubts(subject, claim, is_made)
        is_ours = stands_among_ours(kin, name) and not any(is_variant(name, o) for o in kin)
        is_ours &= any(abbreviates(prefix, own) for own in own_names(program, subject.source))
        message = f"names the variable `{name}`, which the code does not read"
        listing = variables_of(program)
        # Its neighbours say nothing of a name for which code has both the prefix and the rest.
        splits = ((name[:at], name[at:]) for at, letter in enumerate(name) if letter == "_")
        is_ours = is_ours and not any(
            is_prefix(program, head, "product") and has_part(program, tail) for head, tail in splits
        )
        yield missing(subject, claim, claim.context, name, message, listing, doubts, is_ours)


def _doubts(subject: Subject, claim: VariableClaim, is_made: bool) -> Iterator[Doubt]:
    program, name = subject.program, claim.words
    own = [known.upper().replace("-", "_") for known in own_names(program, subject.source)]
    if claim.is_used_here or not name.startswith(tuple(f"{known}_" for known in own)):
        yield MAY_BE_ANOTHERS
    yield FOR_A_PLUGIN
    if not manifest_for(program, subject.source).home:
        yield OPEN_INVENTORY  # An installed package may read it in compiled code.
    for head, tail in ((name[:at], name[at + 1 :]) for at, c in enumerate(name) if c == "_"):
        is_whole = head in variables_of(program).offers
        if not is_whole and is_prefix(program, head, "product"):
            # After `KILN_` comes a setting's name, but after `KILN_SOURCE_` may come any data.
            is_data = "_" in head and head not in own
            # click and nested settings put a command's or a table's name before the option's.
            group, _, option = tail.lower().partition("_")
            is_group = option and (program.defines(group) or program.occurs(group, "string"))
            is_data |= bool(is_group) and has_part(program, option)
            yield MADE_OF_PARTS if is_made or is_data or has_part(program, tail) else COMPUTED_NAME
        elif not is_whole and is_prefix(program, head, "code"):
            yield MADE_OF_PARTS
        if program.occurs(f"}}_{tail}", "text") or program.occurs(f"_{tail}", "string"):
            yield MADE_OF_PARTS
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
        "no file of any language spells it, and the code reads a like name. A variable with "
        "another prefix is suspected only if no page mentions that like name."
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
