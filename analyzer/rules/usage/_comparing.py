"""What all these rules do with a name that the inventory has, or lacks."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from msgspec.structs import replace

from suite_static.analyzer.claims import Claim
from suite_static.analyzer.claims.examples import is_placeholder
from suite_static.analyzer.claims.usage.context import Context
from suite_static.analyzer.claims.usage.likeness import is_slip, is_variant, may_be_renamed
from suite_static.analyzer.claims.words import likeliest, lookalikes
from suite_static.analyzer.doubts import Doubt
from suite_static.analyzer.doubts.inventory import (
    COMPUTED_NAME,
    FOR_A_PLUGIN,
    MADE_OF_PARTS,
    NEED_A_LOOKALIKE,
    NOTHING_LIKE_IT,
    OPEN_INVENTORY,
    SETTLED_BY_A_NEW_NAME,
    SETTLED_BY_HISTORY,
)
from suite_static.analyzer.doubts.references import ABOUT_THE_PAST, PLACEHOLDER, SHOWN_AS_WRONG
from suite_static.analyzer.inventory import ANY, Listing, is_documented
from suite_static.analyzer.inventory.settings import is_key
from suite_static.analyzer.rules.rule import Agreement, Contradiction, Fix, Subject, SubjectKind
from suite_static.analyzer.semantics.program import Program

_Guess = tuple[str | None, list[Doubt]]
"""The name that was probably meant, and the doubts that remain."""
ALL_TEXTS: tuple[SubjectKind, ...] = ("function", "class", "module", "attribute", "help", "page")


def speaks_to_users(subject: Subject) -> bool:
    """Leave out tests, and a text that is checked where it is written."""
    return not (
        subject.from_class or subject.is_inherited or subject.program.is_test(subject.source)
    )


def offered(about: str, listing: Callable[[], Listing]) -> Agreement:
    return Agreement(about, "the project has it", lambda: listing().offers)


def doubts_from(subject: Subject, context: Context) -> list[Doubt]:
    page = subject.source.name if subject.kind == "page" else ""
    return [ABOUT_THE_PAST] * context.is_past(page) + [SHOWN_AS_WRONG] * context.is_denied


def missing(
    subject: Subject,
    claim: Claim,
    context: Context,
    about: str,
    message: str,
    listing: Listing,
    doubts: Iterable[Doubt] = (),
    is_among_ours: bool = False,
) -> Contradiction:
    """Report that a listing lacks `claim.words`, with the name that this may have become."""
    names = [other for other in listing.offers if ANY not in other]
    every_doubt = chain(
        doubts_from(subject, context), doubts, _doubts(subject, listing, claim.words)
    )
    if (before := subject.earlier.get(about)) is not None:
        claim = replace(claim, reading="structured")
        message += " (the change took it away)"
        meant, doubts = _by_history(claim.words, [n for n in names if n not in before], every_doubt)
    else:
        meant, doubts = _by_likeness(
            subject.program, claim.words, names, every_doubt, is_among_ours
        )
    evidence = listing.offers[meant] if meant else listing.home or subject.heading(claim.line)
    fix = Fix(claim.words, meant, safe=False) if meant else None
    message += f"; did you mean `{meant}`?" if meant else ""
    found = subject.contradiction(
        message, about, claim, evidence, wrong_side="docs", fix=fix, doubts=doubts
    )
    return replace(found, may_be_withdrawn=True)


def _doubts(subject: Subject, listing: Listing, name: str) -> Iterator[Doubt]:
    part = listing.computed_part(name)
    if listing.is_open or part == name:
        yield OPEN_INVENTORY
    if part is not None:
        yield MADE_OF_PARTS if is_key(subject.program, part) else COMPUTED_NAME


def _by_history(name: str, fresh: list[str], doubts: Iterable[Doubt]) -> _Guess:
    # With no new name in its place, code may now compute it, or leave it to a library.
    settled = SETTLED_BY_HISTORY + SETTLED_BY_A_NEW_NAME * bool(fresh)
    meant = likeliest(name, fresh) or (fresh[0] if len(fresh) == 1 else None)
    return meant, [doubt for doubt in doubts if doubt not in settled]


def _by_likeness(
    program: Program, name: str, names: list[str], doubts: Iterable[Doubt], is_among_ours: bool
) -> _Guess:
    """Most such names are other programs'. Doubts cost searches, so stop at one that silences."""
    alike, found = None, list[Doubt]()
    for doubt in chain([PLACEHOLDER] * is_placeholder(name), doubts):
        found.append(doubt)
        if doubt.silences:
            return None, found
        if doubt in NEED_A_LOOKALIKE:
            alike = _alike(name, names) if alike is None else alike
            alike = [
                other for other in alike if _is_telling(program, name, other, found, is_among_ours)
            ]
            if not (alike or is_among_ours):
                return None, [*found, NOTHING_LIKE_IT]
    meant = likeliest(name, _alike(name, names) if alike is None else alike)
    return meant, [doubt for doubt in found if not (meant and doubt is FOR_A_PLUGIN)]


def _alike(name: str, names: list[str]) -> list[str]:
    return [other for other in lookalikes(name, names) if may_be_renamed(name, other)]


def _is_telling(
    program: Program, name: str, other: str, doubts: list[Doubt], is_ours: bool
) -> bool:
    """Tell whether a like name suggests that a name which may be another's is stale."""
    if is_slip(name, other):
        return True
    may_be_beside = not is_ours and (MADE_OF_PARTS in doubts or is_variant(name, other))
    return not (may_be_beside or is_documented(program, other))
