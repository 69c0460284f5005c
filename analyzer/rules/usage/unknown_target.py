"""A make target that no Makefile of the project has."""

from collections.abc import Iterator

from suite_static.analyzer.claims.usage.targets import TargetClaim
from suite_static.analyzer.doubts.inventory import KILN, MAY_BE_ANOTHERS, OUTSIDE_A_CHECKOUT
from suite_static.analyzer.inventory.files import makefile_folders, targets_in
from suite_static.analyzer.inventory.manifests import folders_above
from suite_static.analyzer.rules.rule import Answer, Rule, Subject
from suite_static.analyzer.rules.usage._comparing import missing, offered, speaks_to_users


def check(subject: Subject) -> Iterator[Answer]:
    program, source = subject.program, subject.source
    for claim in subject.claims(TargetClaim) if speaks_to_users(subject) else ():
        above = (targets_in(program, folder) for folder in folders_above(program, source))
        if not (near := [listing for listing in above if listing]):
            return
        name, about = claim.words, f"make {claim.words}"
        others = [
            found for folder in makefile_folders(program) if (found := targets_in(program, folder))
        ]
        if holder := next((listing for listing in near + others if name in listing.offers), None):
            yield offered(about, holder.itself)
            continue
        is_here = claim.context.is_for_developers(source.name) and not claim.has_moved
        # Sphinx's Makefile takes any target, and `make install` builds many a dependency.
        may_be_any = any(other.computed_part(name) == name for other in others)
        is_anothers = claim.has_moved or name in ("install", "altinstall")
        is_anothers |= may_be_any and name.endswith(("html", "pdf", "check", "doctest", "clean"))
        doubts = [MAY_BE_ANOTHERS] * is_anothers + [OUTSIDE_A_CHECKOUT] * (not is_here)
        message = f"runs `{about}`, but the Makefile has no such target"
        yield missing(subject, claim, claim.context, about, message, near[-1], doubts)


RULE = Rule(
    name="unknown-target",
    summary="A text runs `make` with a target that the project's Makefile lacks.",
    explanation=(
        "It is a finding in a page or section for developers, and elsewhere a suspicion. A "
        "Makefile that includes others or computes its targets may have more than it shows."
    ),
    check=check,
    kinds=("module", "page"),
    beside=(KILN, ("Makefile", "test:\n\tpytest\n")),
    should_fail=('"""Run `make verify` after a change."""',),
    should_pass=('"""Run `make test` after a change."""',),
)
