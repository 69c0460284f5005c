"""An environment variable that the docs offer and the code never reads."""

from collections.abc import Iterator

from suite_static.analyzer.claims.usage.variables import VariableClaim
from suite_static.analyzer.doubts import Doubt
from suite_static.analyzer.doubts.inventory import (
    COMPUTED_NAME,
    KILN,
    MAY_BE_ANOTHERS,
    OFFERED_ELSEWHERE,
    OPEN_INVENTORY,
    SPELT_IN_CODE,
)
from suite_static.analyzer.inventory.manifests import manifest_for, own_names
from suite_static.analyzer.inventory.variables import variables_of
from suite_static.analyzer.rules.rule import Answer, Rule, Subject
from suite_static.analyzer.rules.usage._comparing import (
    ALL_TEXTS,
    missing,
    offered,
    speaks_to_users,
)


def check(subject: Subject) -> Iterator[Answer]:
    program = subject.program
    for claim in subject.claims(VariableClaim) if speaks_to_users(subject) else ():
        name = claim.words
        # In a docstring, such a name is nearly always a constant.
        if claim.reading == "prose" and subject.kind != "page":
            continue
        if program.occurs(name, "string") or name in variables_of(program).offers:
            yield offered(name, lambda: variables_of(program))
        else:
            message = f"names the variable `{name}`, which the code does not read"
            listing = variables_of(program)
            yield missing(
                subject, claim, claim.context, name, message, listing, _doubts(subject, claim)
            )


def _doubts(subject: Subject, claim: VariableClaim) -> Iterator[Doubt]:
    program, name = subject.program, claim.words
    prefixes = [f"{own.upper().replace('-', '_')}_" for own in own_names(program, subject.source)]
    if claim.is_used_here or not name.startswith(tuple(prefixes)):
        yield MAY_BE_ANOTHERS
    if not manifest_for(program, subject.source).home:
        yield OPEN_INVENTORY  # An installed package may read it in compiled code.
    for head, tail in ((name[:at], name[at + 1 :]) for at, c in enumerate(name) if c == "_"):
        is_prefix = program.occurs(f"{head}_", "string") or program.occurs(f"{head}_{{", "text")
        if is_prefix or program.occurs(head, "string"):
            tails = (tail, tail.lower(), tail.lower().replace("_", "-"))
            is_spelt = any(
                program.occurs(t, "string") or program.occurs(t, "product") for t in tails
            )
            yield SPELT_IN_CODE if is_spelt else COMPUTED_NAME
    if program.occurs(name, "code"):
        # A message that names it proves nothing, but a constant, a test or a template may.
        yield from (OFFERED_ELSEWHERE, MAY_BE_ANOTHERS)
    if program.workspace.is_in_other_files(name):
        yield SPELT_IN_CODE


RULE = Rule(
    name="unread-variable",
    summary="A text names an environment variable of the project's that no code reads.",
    explanation=(
        "Reads are followed through `os.environ` and its kin, helpers, prefixes, `envvar=` and "
        "pydantic's settings. It is a finding if the variable starts with the project's name and "
        "no file of any language spells it. Any other variable may be another program's, and is "
        "a suspicion only if the code reads a like name that no page mentions."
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
