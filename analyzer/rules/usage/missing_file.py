"""A path in the project's own tree that is not there."""

import os
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from suite_static.analyzer.claims.usage.files import PathClaim
from suite_static.analyzer.doubts import Doubt
from suite_static.analyzer.doubts.inventory import (
    KILN,
    MADE_LATER,
    MAY_BE_ANOTHERS,
    OFFERED_ELSEWHERE,
)
from suite_static.analyzer.inventory import Listing
from suite_static.analyzer.inventory.files import ends_a_path, is_ignored, nearest_path
from suite_static.analyzer.inventory.manifests import folders_above, manifest_for
from suite_static.analyzer.rules.rule import Answer, Rule, Subject
from suite_static.analyzer.rules.usage._comparing import missing, offered, speaks_to_users


def check(subject: Subject) -> Iterator[Answer]:
    program, source = subject.program, subject.source
    claims = subject.claims(PathClaim) if speaks_to_users(subject) else []
    if not claims or not manifest_for(program, source).home:
        return
    starts = [*folders_above(program, source)]
    for claim in claims:
        path = claim.words
        reached = [nearest_path(program, folder, path) for folder in starts]
        place, rest = min(reached, key=lambda pair: len(pair[1]))
        is_anchored = len(rest) < len([part for part in path.split("/") if part.strip(".")])
        if not _is_about_this_tree(subject, claim, place, is_anchored):
            continue
        if found := place if not rest else None if claim.is_link else ends_a_path(program, path):
            yield offered(path, partial(_listing, subject, os.path.dirname(found)))
        else:
            place = place if is_anchored or claim.is_link else manifest_for(program, source).folder
            doubts = _doubts(subject, claim, place, rest, is_anchored)
            message = f"names `{path}`, which is not in the project"
            named = replace(claim, words=rest[0])
            yield missing(
                subject, named, claim.context, path, message, _listing(subject, place), doubts
            )


def _is_about_this_tree(subject: Subject, claim: PathClaim, place: str, is_anchored: bool) -> bool:
    """Elsewhere than in a page for developers, `tests/conftest.py` is the reader's own."""
    if claim.is_link:  # In a built site, a link may lead to a page that is generated.
        return os.path.basename(subject.source.name).isupper() and "doc" not in subject.source.name
    is_in_package = is_anchored and subject.program.own_package(subject.source, _top(claim.words))
    is_example = is_anchored and claim.words.lstrip("./").startswith(("example", "scripts/"))
    return bool(is_in_package or is_example or _is_for_developers(subject, claim))


def _top(path: str) -> str:
    return path.removeprefix("./").removeprefix("src/").partition("/")[0]


def _is_for_developers(subject: Subject, claim: PathClaim) -> bool:
    return subject.kind == "page" and claim.context.is_for_developers(subject.source.name)


def _listing(subject: Subject, folder: str) -> Listing:
    home = manifest_for(subject.program, subject.source).home or subject.heading(1)
    return Listing(dict.fromkeys(sorted(subject.program.workspace.entries(folder)), home), home)


def _doubts(
    subject: Subject, claim: PathClaim, place: str, rest: list[str], is_anchored: bool
) -> Iterator[Doubt]:
    program = subject.program
    # An empty folder is a submodule or a link that was not followed.
    is_unseen = rest[0] == ".." or not program.workspace.entries(place)
    if is_unseen or is_ignored(program, place, rest) or program.occurs(rest[-1], "string"):
        yield MADE_LATER
    if claim.is_link:
        yield from [MAY_BE_ANOTHERS] * (not is_anchored and not rest[-1].endswith((".md", ".rst")))
        return
    if not is_anchored or claim.context.may_be_made:
        yield MAY_BE_ANOTHERS
    # `owner/name` may be a repository or a branch.
    if not _is_for_developers(subject, claim) or "." not in rest[-1]:
        yield (
            OFFERED_ELSEWHERE
            if is_anchored and claim.words.endswith(("/", ".py"))
            else MAY_BE_ANOTHERS
        )


RULE = Rule(
    name="missing-file",
    summary="A text names a file or folder of the project that is not there.",
    explanation=(
        "Paths are read from inline code and commands in `AGENTS.md`, `CLAUDE.md` and other "
        "pages or sections for developers, and from the links of a README. Elsewhere a path is "
        "the reader's own, unless it leads into the project's package, examples or scripts. "
        "What git ignores, and what the sentence says to create, is left alone."
    ),
    check=check,
    kinds=("module", "page"),
    beside=(KILN, ("scripts/fire.py", "print(950)")),
    should_fail=('"""To try it, run `python scripts/bake.py`."""',),
    should_pass=(
        '"""Run `python scripts/fire.py`, and put your tests in `tests/test_pots.py`."""',
    ),
)
