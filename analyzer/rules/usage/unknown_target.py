"""A make target, or another runner's task, that the project does not have."""

import os
from collections.abc import Iterator

from suite_static.analyzer.claims.usage.targets import TargetClaim
from suite_static.analyzer.doubts.inventory import KILN, MAY_BE_ANOTHERS, OUTSIDE_A_CHECKOUT
from suite_static.analyzer.inventory import Listing
from suite_static.analyzer.inventory.manifests import folders_above, own_names
from suite_static.analyzer.inventory.targets import targets_anywhere, targets_in
from suite_static.analyzer.rules.rule import Answer, Rule, Subject
from suite_static.analyzer.rules.usage._comparing import missing, offered, speaks_to_users

_SPHINX = ("html", "pdf", "man", "epub", "latex", "check", "doctest", "clean")


def check(subject: Subject) -> Iterator[Answer]:
    program, source = subject.program, subject.source
    for claim in subject.claims(TargetClaim) if speaks_to_users(subject) else ():
        above = (targets_in(program, claim.runner, f) for f in folders_above(program, source))
        if not (near := [listing for listing in above if listing]):
            continue
        name, about = claim.words, f"{claim.command} {claim.words}"
        others = targets_anywhere(program, claim.runner)
        holders = (one for one in near + others if all(n in one.offers for n in claim.needs))
        if holder := next(holders, None):
            yield offered(about, holder.itself)
            continue
        is_here = claim.context.is_for_developers(source.name) and not claim.has_moved
        # `make install` builds many a dependency.
        is_anothers = claim.has_moved or about in ("make install", "make altinstall")
        is_anothers |= any(_may_be_for(claim, other) for other in others)
        if not is_here:  # The project may write a Makefile for its users, from a template.
            is_anothers |= claim.runner != "make" or program.workspace.is_in_other_files(f"{name}:")
        if claim.runner in own_names(program, source) and not is_here:
            continue  # The runner's own manual shows its readers' tasks.
        doubts = [MAY_BE_ANOTHERS] * is_anothers + [OUTSIDE_A_CHECKOUT] * (not is_here)
        file = os.path.basename(near[-1].home.scope.module.path) if near[-1].home else ""
        message = f"runs `{about}`, but the {file} has no such target"
        yield missing(subject, claim, claim.context, about, message, near[-1], doubts)


def _may_be_for(claim: TargetClaim, other: Listing) -> bool:
    """Tell whether a file that may take any target is Sphinx's, or in a folder that is named."""
    if not other.home or not (other.is_open or other.computed_part(claim.words) == claim.words):
        return False
    folder = os.path.basename(os.path.dirname(other.home.scope.module.path))
    return claim.words.endswith(_SPHINX) or f"`{folder}`" in claim.context.passage.text.replace(
        "/", ""
    )


RULE = Rule(
    name="unknown-target",
    summary="A text runs a make target or a task that the project lacks.",
    explanation=(
        "The runners are make, just, tox, nox, Poe and npm. It is a finding in a page or section "
        "for developers, and elsewhere a suspicion. A file that includes others or computes its "
        "targets may have more than it shows."
    ),
    check=check,
    kinds=("module", "page"),
    beside=(KILN, ("Makefile", "test:\n\tpytest\n")),
    should_fail=('"""Run `make verify` after a change."""',),
    should_pass=('"""Run `make test` after a change."""',),
)
