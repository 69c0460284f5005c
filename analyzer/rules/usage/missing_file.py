"""A path in the project's own tree that is not there."""

import os
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from suite_static.analyzer.claims.usage.files import PathClaim
from suite_static.analyzer.claims.words import split_words
from suite_static.analyzer.doubts import Doubt
from suite_static.analyzer.doubts.inventory import (
    ILLUSTRATION,
    KILN,
    MADE_LATER,
    MAY_BE_ANOTHERS,
    OTHER_BRANCH,
    OUTSIDE_A_CHECKOUT,
    READERS_OWN,
)
from suite_static.analyzer.doubts.references import PLACEHOLDER
from suite_static.analyzer.inventory import Listing
from suite_static.analyzer.inventory.files import ends_a_path, is_ignored, nearest_path
from suite_static.analyzer.inventory.manifests import canonical_name, folders_above, manifest_for
from suite_static.analyzer.rules.rule import Answer, Rule, Subject
from suite_static.analyzer.rules.usage._comparing import missing, offered, speaks_to_users

_EVERYONES = ("app", "config", "data", "doc", "docs", "lib", "src", "test", "tests", "templates")
"""The folders that the reader's own project is likely to have too."""


def check(subject: Subject) -> Iterator[Answer]:
    program, source = subject.program, subject.source
    claims = subject.claims(PathClaim) if speaks_to_users(subject) else []
    if not claims:
        return
    manifest = manifest_for(program, source)
    if not (manifest.home or program.workspace.has_file(".git", manifest.folder)):
        return  # An installed package has only some of its project's files.
    for claim in claims:
        path, is_link = claim.words, claim.how == "link"
        parts = [part for part in path.split("/") if part.strip(".")]
        if ".git" in parts or canonical_name(claim.repository) not in ("", manifest.name):
            continue
        reached = (nearest_path(program, start, path) for start in folders_above(program, source))
        place, rest = min(reached, key=lambda pair: len(pair[1]))
        known = parts[: max(len(parts) - len(rest), 0)]
        if not (
            claim.how in ("link", "script")
            or _is_for_developers(subject, claim)
            or (known and parts[1:])
        ):
            continue  # A bare `setup.py` is the reader's own.
        if not rest:
            yield offered(path, partial(_listing, subject, claim, os.path.dirname(place)))
        elif not is_link and (found := ends_a_path(program, path, may_skip=not known)):
            yield offered(path, partial(_listing, subject, claim, os.path.dirname(found)))
        else:
            yield _missing(
                subject, claim, place if known or is_link else manifest.folder, known, rest
            )


def _missing(
    subject: Subject, claim: PathClaim, place: str, known: list[str], rest: list[str]
) -> Answer:
    """`known` are the parts of the path that lead to `place`, and `rest` those not found there."""
    program, path = subject.program, claim.words
    doubts = [*_doubts(subject, claim, known, rest)]
    # An empty folder is a submodule, or a link that was not followed.
    is_unseen = rest[0] == ".." or not program.workspace.entries(place)
    namesakes = program.workspace.paths_named(rest[-1])
    is_made = not namesakes and program.occurs(rest[-1], "string")
    doubts += [MADE_LATER] * (is_unseen or is_made or is_ignored(program, place, rest))
    message = f"names `{path}`, which is not in the project"
    if len(namesakes) == 1 and claim.how != "link":
        moved = os.path.relpath(namesakes[0], program.workspace.root).replace(os.sep, "/")
        message += f", though `{moved}` is"
    is_page = claim.how == "link" and not rest[1:] and rest[0].endswith((".md", ".rst"))
    is_ours = is_page and (bool(namesakes) or not program.workspace.is_in_other_files(rest[0]))
    named, listing = replace(claim, words=rest[0]), _listing(subject, claim, place)
    return missing(subject, named, claim.context, path, message, listing, doubts, is_ours)


def _is_for_developers(subject: Subject, claim: PathClaim) -> bool:
    return subject.kind == "page" and claim.context.is_for_developers(subject.source.name)


def _listing(subject: Subject, claim: PathClaim, folder: str) -> Listing:
    """No line of code shows that a file is absent, so the text's own line stands in."""
    names = sorted(subject.program.workspace.entries(folder))
    return Listing(dict.fromkeys(names, subject.heading(claim.line)))


def _doubts(
    subject: Subject, claim: PathClaim, known: list[str], rest: list[str]
) -> Iterator[Doubt]:
    page, is_file = subject.source.name, os.path.splitext(rest[-1])[1][1:].isalpha()
    may_be_made = claim.how != "script" and claim.context.may_be_made
    is_plain = known and not may_be_made and (is_file or claim.words.endswith("/"))
    if claim.has_slot:
        yield PLACEHOLDER
    if claim.repository:
        yield OTHER_BRANCH
    elif claim.how == "link":
        # A built site has pages that are generated, and others that it takes from the root.
        if not os.path.basename(page).isupper() or "doc" in page:
            yield MAY_BE_ANOTHERS if is_file else READERS_OWN
        elif not (known or rest[-1].endswith((".md", ".rst"))):
            yield MAY_BE_ANOTHERS
    elif not known and (claim.reading == "prose" or not is_file):
        yield READERS_OWN  # `owner/name` may be a repository or a branch.
    elif not _is_for_developers(subject, claim):
        is_common = len(known) == 1 and known[0] in _EVERYONES
        is_usual = len(split_words(rest[-1].removeprefix("test_"))) <= 2  # `conf.py`
        if known and (known[0][0] == "." or (is_common and is_usual) or claim.reading == "prose"):
            yield READERS_OWN
        else:
            yield OUTSIDE_A_CHECKOUT if is_plain and not is_common else MAY_BE_ANOTHERS
    elif not is_plain:
        yield MAY_BE_ANOTHERS
    elif claim.how == "argument" or rest[1:] or not is_file or claim.is_beside_a_pattern:
        yield ILLUSTRATION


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
