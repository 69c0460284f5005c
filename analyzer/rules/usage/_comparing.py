"""What all these rules do with a name that the inventory has, or lacks."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from suite_static.analyzer.claims import Claim
from suite_static.analyzer.claims.examples import is_placeholder
from suite_static.analyzer.claims.usage.context import Context
from suite_static.analyzer.claims.words import likeliest, lookalikes
from suite_static.analyzer.doubts import Doubt
from suite_static.analyzer.doubts.inventory import (
    COMPUTED_NAME,
    MAY_BE_ANOTHERS,
    NEED_A_LOOKALIKE,
    NOTHING_LIKE_IT,
    OPEN_INVENTORY,
    SETTLED_BY_HISTORY,
    SPELT_IN_CODE,
)
from suite_static.analyzer.doubts.references import ABOUT_THE_PAST, PLACEHOLDER, SHOWN_AS_WRONG
from suite_static.analyzer.inventory import ANY, Listing, is_documented
from suite_static.analyzer.rules.rule import Agreement, Contradiction, Fix, Subject, SubjectKind

ALL_TEXTS: tuple[SubjectKind, ...] = ("function", "class", "module", "attribute", "help", "page")


def speaks_to_users(subject: Subject) -> bool:
    """Leave out tests, and a text that is checked where it is written."""
    return not (
        subject.from_class or subject.is_inherited or subject.program.is_test(subject.source)
    )


def offered(about: str, listing: Callable[[], Listing]) -> Agreement:
    return Agreement(about, "the project has it", lambda: listing().offers)


def doubts_from(context: Context) -> list[Doubt]:
    return [ABOUT_THE_PAST] * context.is_past + [SHOWN_AS_WRONG] * context.is_denied


def missing(
    subject: Subject,
    claim: Claim,
    context: Context,
    about: str,
    message: str,
    listing: Listing,
    doubts: Iterable[Doubt] = (),
) -> Contradiction:
    """Report that a listing lacks `claim.words`, with the name that this may have become."""
    program, name = subject.program, claim.words
    doubts = [*doubts, *doubts_from(context), *[OPEN_INVENTORY] * listing.is_open]
    if (part := listing.computed_part(name)) is not None:
        word = part.strip("-_").replace("-", "_")
        is_spelt = any(program.occurs(form, "product") for form in {word, word.lower()})
        is_spelt = is_spelt or program.occurs(part.strip("-_").lower(), "string")
        doubts.append(SPELT_IN_CODE if is_spelt else COMPUTED_NAME)
        doubts += [OPEN_INVENTORY] * (part == name)
    names = [other for other in listing.offers if ANY not in other]
    if (before := subject.earlier.get(about)) is not None:
        claim, message = replace(claim, reading="structured"), f"{message} since this change"
        fresh = [other for other in names if other not in before]
        meant = likeliest(name, fresh) or (fresh[0] if len(fresh) == 1 else None)
        # With no new name in its place, code may have left it for a library to read.
        settled = (*SETTLED_BY_HISTORY, *[MAY_BE_ANOTHERS] * bool(fresh))
        doubts = [doubt for doubt in doubts if doubt not in settled]
    else:
        doubts += [PLACEHOLDER] * is_placeholder(name)
        meant = likeliest(name, names)
        if any(doubt in NEED_A_LOOKALIKE for doubt in doubts):
            meant = _likeliest(name, names, lambda other: not is_documented(program, other))
            doubts += [NOTHING_LIKE_IT] * (not meant)
    evidence = listing.offers[meant] if meant else listing.home or subject.heading(claim.line)
    # A repair may touch only docstrings and pages.
    fix = Fix(name, meant, safe=False) if meant and subject.node is None else None
    message += f"; did you mean `{meant}`?" if meant else ""
    found = subject.contradiction(
        message, about, claim, evidence, wrong_side="docs", fix=fix, doubts=doubts
    )
    return replace(found, may_be_withdrawn=True)


def _likeliest(
    name: str, names: list[str], is_free: Callable[[str], bool] = lambda other: True
) -> str | None:
    return likeliest(name, filter(is_free, lookalikes(name, names)))
