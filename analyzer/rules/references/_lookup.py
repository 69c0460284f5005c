"""Whether the project has what a text names."""

import builtins

from msgspec import Struct

from suite_static.analyzer.claims.references import ReferenceClaim
from suite_static.analyzer.claims.words import (
    is_capitalised,
    is_misspelling,
    likeliest,
    split_words,
)
from suite_static.analyzer.doubts import Doubt
from suite_static.analyzer.doubts.general import MADE_AT_RUN_TIME, OPEN_OWNER
from suite_static.analyzer.doubts.references import (
    NO_OWNER,
    OTHER_LIBRARY,
)
from suite_static.analyzer.rules.rule import Subject
from suite_static.analyzer.semantics.members import (
    Suggestion,
    doubts_of_module,
    heading_of,
    holder_of,
    suggest,
)
from suite_static.analyzer.semantics.names import enclosing_class, find_gap, is_in_code
from suite_static.analyzer.semantics.scopes import Class, Module
from suite_static.analyzer.semantics.values import ClassValue


class Missing(Struct, frozen=True):
    name: str
    """The part of the reference that leads nowhere."""
    meant: Suggestion | None
    holder: Module | Class | None = None
    doubts: tuple[Doubt, ...] = ()


def look_up(subject: Subject, claim: ReferenceClaim) -> Missing | Doubt | None:
    """Give what is missing, or why that cannot be told. None if the name leads somewhere."""
    program, target = subject.program, claim.target
    first, dot, _ = target.name.partition(".")
    # These can name anything, so only the package's name in front shows that Python is meant.
    if claim.form in ("code", "setting") or target.role in ("anchor", "any"):
        is_ours = program.own_package(subject.source, first) == first
        is_ours |= target.role == "any" and bool(target.module and dot) and is_capitalised(first)
        return _in_owner(subject, claim, target.name) if is_ours else OTHER_LIBRARY
    if dot:
        return _in_owner(subject, claim, target.name) or _anywhere(subject, claim)
    if target.is_imported and target.module and not program.own_package(subject.source, first):
        return _in_owner(subject, claim, f"{target.module}.{target.name}")
    return _anywhere(subject, claim)


def _in_owner(subject: Subject, claim: ReferenceClaim, name: str) -> Missing | None:
    """Follow a dotted name through the project. None if that shows nothing to be missing."""
    program, last = subject.program, name.rpartition(".")[2]
    context = claim.target.module, claim.target.is_suffix
    gap = find_gap(program, subject.author, name, *context)
    holder = holder_of(program, gap.owner) if gap else None
    if gap is None or holder is None:
        return None
    if program.occurs(last, "declared") and program.occurs(gap.name, "declared"):
        return None
    meant = suggest(program, gap.owner, gap.name, last)
    is_module = gap.name != last or claim.target.role == "mod"
    doubts = [*doubts_of_module(program, gap.owner, gap.name, last)] if is_module else []
    if not gap.is_certain:
        # Short names of made-up members resemble real ones by chance.
        is_chance = isinstance(holder, Class) and "__getattr__" in holder.flow.bindings
        is_chance = is_chance and len(split_words(gap.name)) == 1
        is_stale = meant and not is_chance and not is_in_code(program, subject.source, gap.name)
        doubts.append(OPEN_OWNER if is_stale else MADE_AT_RUN_TIME)
    if meant and "." not in meant.name:
        mended = (meant.name if part == gap.name else part for part in name.split("."))
        meant = None if find_gap(program, subject.author, ".".join(mended), *context) else meant
    return Missing(gap.name, meant, holder, tuple(doubts))


def _anywhere(subject: Subject, claim: ReferenceClaim) -> Missing | Doubt | None:
    """Judge a name whose owner is unknown. Only one that no code mentions can be missing."""
    program, target = subject.program, claim.target
    parts = target.name.split(".")
    is_local = target.is_suffix or parts[0].startswith("_")
    name = parts[-1] if is_local and not parts[0][0].isupper() else parts[0]
    if len(parts) > 1 and not (is_local or name[0].isupper()):
        return None if program.own_package(subject.source, name) else OTHER_LIBRARY
    if len(parts) > 1 and name != parts[0] and _is_library(subject, parts[0]):
        return OTHER_LIBRARY
    if hasattr(builtins, name) or is_in_code(program, subject.source, name):
        return None
    if name in claim.described or program.occurs(name, "declared"):
        return None
    if target.role == "mod" or name.startswith("__") or name.isupper():
        return OTHER_LIBRARY
    cls = enclosing_class(subject.author)
    bases = [base for base in program.ancestors(cls) if isinstance(base, str)] if cls else []
    is_open = not all(map(program.stdlib_has, bases))
    meant = suggest(program, ClassValue(cls), name) if cls and name[0].islower() else None
    if not meant and program.occurs(name, "stdlib"):
        return OTHER_LIBRARY
    meant = meant or _resembled(subject, name)
    is_slip = meant is not None and is_misspelling(name, meant.name)
    # Members of one family have like names, so only a slip shows that a base has no such member.
    if is_open and not (is_slip or (meant and not name[0].islower())):
        return OTHER_LIBRARY
    if not (meant or _reads_as_ours(subject, claim, name)):
        return OTHER_LIBRARY
    # One short word resembles another by chance.
    is_slip, is_alike = is_slip and _is_phrase(name), meant and (cls or _is_phrase(name))
    is_anyones = target.is_suffix and target.role in ("meth", "attr") and not is_alike
    if is_anyones and program.defines("__getattr__"):
        return MADE_AT_RUN_TIME
    # Advice to call a library's function would have to say which library.
    is_near = meant is not None and meant.evidence.scope.module is subject.source and not is_open
    is_sure = is_near and (claim.form == "replacement" or is_slip)
    return Missing(name, meant, doubts=() if is_sure else (NO_OWNER,))


def _resembled(subject: Subject, name: str) -> Suggestion | None:
    """Find the definition, anywhere in the project, that a name may have become."""

    def is_likely(other: str) -> bool:
        # A library's `DataFrame` is no stale name for `Frame`, nor is its `Path` for `PathSet`.
        is_fuller = other.startswith(name) if is_capitalised(name) else len(other) > len(name) - 3
        is_neighbour = other in subject.source.named and name.startswith(f"{other}_")
        return (_is_phrase(name) and (is_fuller or is_neighbour)) or is_misspelling(name, other)

    alike = (
        n for n in subject.program.names_like(name) if is_capitalised(n) == is_capitalised(name)
    )
    meant = likeliest(name, filter(is_likely, alike))
    found = subject.program.definitions(subject.source, meant) if meant else []
    nearest = min(found, key=lambda other: other.module is not subject.source, default=None)
    return Suggestion(nearest.name, heading_of(nearest)) if nearest else None


def _reads_as_ours(subject: Subject, claim: ReferenceClaim, name: str) -> bool:
    """Tell whether a link can hardly mean a library's name, which Sphinx needs in full."""
    target = claim.target
    if target.is_suffix or subject.kind == "page":
        return target.is_suffix
    is_callable = target.role in ("func", "meth") or target.passage.section == "see also"
    is_method = target.role == "meth" and enclosing_class(subject.author) is not None
    return is_method or (is_callable and _is_phrase(name) and name[0].islower())


def _is_library(subject: Subject, name: str) -> bool:
    program = subject.program
    return program.occurs(name, "imported") and not program.own_package(subject.source, name)


def _is_phrase(name: str) -> bool:
    return len(split_words(name)) > 1
