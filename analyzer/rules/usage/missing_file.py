"""A path in the project's own tree that is not there."""

import os
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from suite_static.analyzer.claims.examples import is_placeholder
from suite_static.analyzer.claims.usage.files import PathClaim
from suite_static.analyzer.doubts import Doubt
from suite_static.analyzer.doubts.inventory import (
    ILLUSTRATION,
    KILN,
    MADE_FOR_THE_SITE,
    MADE_LATER,
    MAY_BE_ANOTHERS,
    NOTHING_LIKE_IT,
    OTHER_BRANCH,
    OUTSIDE_A_CHECKOUT,
    READERS_OWN,
)
from suite_static.analyzer.doubts.references import PLACEHOLDER
from suite_static.analyzer.inventory.files import has_source_page, is_ignored, is_seen_from_above
from suite_static.analyzer.inventory.manifests import canonical_name, manifest_for
from suite_static.analyzer.rules.rule import Agreement, Answer, Fix, Rule, Subject
from suite_static.analyzer.rules.usage._comparing import doubts_from, speaks_to_users
from suite_static.analyzer.rules.usage._paths import FollowedPath

_Guess = tuple[str | None, list[Doubt]]
"""The path that was probably meant, and the doubts that remain."""


def check(subject: Subject) -> Iterator[Answer]:
    claims = subject.claims(PathClaim) if speaks_to_users(subject) else []
    if not claims:
        return
    manifest = manifest_for(subject.program, subject.source)
    if not (manifest.home or subject.program.workspace.has_file(".git", manifest.folder)):
        return  # An installed package has only some of its project's files.
    paths = [
        FollowedPath(subject, claim, manifest.folder)
        for claim in claims
        if ".git" not in claim.parts and canonical_name(claim.repository) in ("", manifest.name)
    ]
    for path in paths:
        if path.found:
            beside = partial(_paths_in, subject, os.path.dirname(path.found))
            yield Agreement(path.claim.path, "the project has it", beside)
        else:
            yield _missing(subject, path, paths)


def _paths_in(subject: Subject, folder: str) -> list[str]:
    return [os.path.join(folder, name) for name in subject.program.workspace.entries(folder)]


def _missing(subject: Subject, path: FollowedPath, others: list[FollowedPath]) -> Answer:
    claim, fix = path.claim, None
    message = f"names `{claim.path}`, which is not in the project"
    if claim.path in subject.earlier:
        message += " (the change took it away)"
        meant, doubts = _by_history(subject, path, others)
    else:
        meant, doubts = _by_likeness(subject, path, others)
    message += f"; did you mean `{meant}`?" if meant else ""
    if meant and meant.startswith(claim.folder):
        fix = Fix(claim.words, meant.removeprefix(claim.folder), safe=False)
    # No line of code shows that a file is absent, so the text's own line stands in.
    evidence = subject.heading(claim.line)
    found = subject.contradiction(
        message, claim.path, claim, evidence, wrong_side="docs", fix=fix, doubts=doubts
    )
    return replace(found, may_be_withdrawn=True)


def _by_history(subject: Subject, path: FollowedPath, others: list[FollowedPath]) -> _Guess:
    """The project had it, so what is left to doubt is that the text meant the project's."""
    claim = path.claim
    meant = path.renamed_since(subject.earlier[claim.path]) or path.moved()
    if claim.use == "drawing":
        is_ours = _draws_the_project(subject, path, others)
    else:
        is_ours = claim.is_markup or path.is_in_own_folder or _is_for_developers(subject, claim)
    is_particular = bool(claim.parts[1:]) or not path.is_usual
    is_ours |= bool(meant) and is_particular and not claim.context.may_be_made
    doubts = doubts_from(subject, claim.context) + [MAY_BE_ANOTHERS] * (not is_ours)
    return meant, doubts + [MADE_LATER] * is_ignored(subject.program, path.place, path.rest)


def _by_likeness(subject: Subject, path: FollowedPath, others: list[FollowedPath]) -> _Guess:
    """Most paths are the reader's. Doubts cost searches, so stop at one that silences."""
    claim = path.claim
    if claim.is_markup:
        doubt = _doubt_of_markup(subject, path)
    elif claim.use == "drawing":
        doubt = ILLUSTRATION if _draws_the_project(subject, path, others) else READERS_OWN
    else:
        doubt = _doubt_of_mention(subject, path)
    meant = path.without_slip()
    if doubt is READERS_OWN and not meant:
        return None, [doubt]
    is_near = doubt is MAY_BE_ANOTHERS and (path.is_usual or not claim.is_markup)
    meant = meant or path.renamed() or path.moved(is_near)
    if doubt is MAY_BE_ANOTHERS and not meant:
        return None, [doubt, NOTHING_LIKE_IT]
    doubts = [MAY_BE_ANOTHERS if doubt is READERS_OWN else doubt] if doubt else []
    # A real sample may well be called `foo_example.py`.
    is_sample = claim.is_markup or "example" in "".join(path.known)
    is_slot = claim.has_slot or (not is_sample and any(map(is_placeholder, path.rest)))
    doubts += [PLACEHOLDER] * is_slot
    doubts += [MADE_LATER] * _may_come(subject, path, others)
    return meant, doubts + doubts_from(subject, claim.context)


def _doubt_of_markup(subject: Subject, path: FollowedPath) -> Doubt | None:
    claim = path.claim
    if claim.repository:
        return OTHER_BRANCH
    if claim.use != "link":
        return MADE_FOR_THE_SITE
    if claim.path[0] == "/":
        return None if path.known and _is_read_in_place(subject) else READERS_OWN
    is_to_page = claim.path.endswith((".md", ".rst"))
    if _is_read_in_place(subject):
        return None if path.known or is_to_page else MADE_FOR_THE_SITE
    # In a built site, a link is an address. It may lead to an output, or start one folder deeper.
    is_output = not claim.is_file or claim.path.endswith((".html", ".txt"))
    if is_output or ("../" in claim.path and not is_to_page and path.namesakes):
        return READERS_OWN
    return MAY_BE_ANOTHERS if path.rest[1:] else MADE_FOR_THE_SITE


def _doubt_of_mention(subject: Subject, path: FollowedPath) -> Doubt | None:
    claim, context = path.claim, path.claim.context
    if claim.use == "output" or not (path.known or claim.is_file):
        return READERS_OWN  # `owner/name` may be a repository or a branch.
    is_for_developers = _is_for_developers(subject, claim)
    if is_seen_from_above(subject.program, subject.source, claim.parts):
        return ILLUSTRATION if is_for_developers else READERS_OWN
    if not (is_for_developers or path.is_in_own_folder):
        is_anyones = path.is_usual or (claim.parts[0][0] == "." and claim.use != "script")
        is_placed = claim.parts[1:] or claim.use == "script"
        return MAY_BE_ANOTHERS if is_placed and not is_anyones else READERS_OWN
    is_sample = context.may_be_made or (context.is_supposed and not path.is_in_own_folder)
    is_folder = claim.path[-1] == "/" and claim.path[0] != "."
    if not path.known:
        is_setting = claim.path[0] == "." and claim.path.endswith((".yml", ".yaml"))
        is_kept = claim.use == "code" and (is_setting or claim.path.endswith(".py"))
        is_tool = subject.program.occurs(path.rest[-1].removesuffix(".py"), "required")
        is_needed = claim.use == "script" or (is_kept and not is_tool)
        return ILLUSTRATION if is_needed and not is_sample else MAY_BE_ANOTHERS
    if (is_sample and claim.use != "script") or not (claim.is_file or is_folder):
        return MAY_BE_ANOTHERS
    if not is_for_developers:
        return MAY_BE_ANOTHERS if path.rest[1:] else OUTSIDE_A_CHECKOUT
    if claim.use == "word":
        return ILLUSTRATION if path.is_in_own_folder else MAY_BE_ANOTHERS
    is_loose = claim.use == "input" or context.is_supposed or claim.is_beside_a_pattern
    return ILLUSTRATION if is_loose or is_folder or path.rest[1:] else None


def _draws_the_project(subject: Subject, path: FollowedPath, others: list[FollowedPath]) -> bool:
    """Tell whether nearly all of a drawing is there. For a lost folder, its own line stands."""
    context = path.claim.context
    drawn = {
        other.claim.path.rstrip("/"): bool(other.found)
        for other in others
        if other.claim.use == "drawing" and other.claim.context.passage is context.passage
    }
    is_there = sum(drawn.values()) >= max(4, 0.7 * len(drawn))
    is_sample = context.may_be_made or context.is_supposed
    is_meant = _is_for_developers(subject, path.claim) or not is_sample
    return is_there and is_meant and drawn.get(path.claim.folder[:-1], True)


def _may_come(subject: Subject, path: FollowedPath, others: list[FollowedPath]) -> bool:
    """Tell whether the text, the code, a build, an installer or a submodule may bring the file."""
    program, name = subject.program, path.rest[-1]
    if not program.workspace.entries(path.place) or is_ignored(program, path.place, path.rest):
        return True
    is_installed = not path.known and name in manifest_for(program, subject.source).scripts
    is_site = not _is_read_in_place(subject)
    if is_installed or (is_site and has_source_page(program, path.place, name)):
        return True
    if path.namesakes:
        return False
    is_written = any(o.claim.use == "output" and o.claim.parts[-1] == name for o in others)
    is_built = is_site and path.claim.is_markup and not path.renamed()
    is_built = is_built and program.workspace.is_in_other_files(name)
    return path.rest[0] == ".." or is_written or is_built or program.occurs(name, "string")


def _is_read_in_place(subject: Subject) -> bool:
    """A README is shown among the files, and no site is built from it."""
    return os.path.basename(subject.source.name).isupper() and "doc" not in subject.source.name


def _is_for_developers(subject: Subject, claim: PathClaim) -> bool:
    return subject.kind == "page" and claim.context.is_for_developers(subject.source.name)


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
