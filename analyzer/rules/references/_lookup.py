"""Whether the project has what a reference names. A string gives the reason to stay silent."""

import builtins

from msgspec import Struct

from suite_static.analyzer.docstrings.parsed import Reference
from suite_static.analyzer.docstrings.prose.examples import is_placeholder
from suite_static.analyzer.docstrings.prose.words import (
    is_capitalised,
    is_misspelling,
    likeliest,
    split_words,
)
from suite_static.analyzer.rules.rule import Subject
from suite_static.analyzer.semantics.members import Suggestion, heading_of, holder_of, suggest
from suite_static.analyzer.semantics.names import enclosing_class, find_gap
from suite_static.analyzer.semantics.scopes import Class, Module
from suite_static.analyzer.semantics.values import ClassValue


class Missing(Struct, frozen=True):
    name: str
    """The part of the reference that leads nowhere."""
    meant: Suggestion | None
    holder: Module | Class | None = None


def look_up(subject: Subject, reference: Reference) -> Missing | str:
    first, dot, _ = reference.name.partition(".")
    if reference.role == "anchor" and not subject.program.own_package(subject.source, first):
        return "it may be another library's, or the label of a link"
    return (_in_owner(subject, reference) if dot else None) or _anywhere(subject, reference)


def _in_owner(subject: Subject, reference: Reference) -> Missing | str | None:
    """Follow a dotted name through the project. None if that shows nothing to be missing."""
    program, last = subject.program, reference.name.rpartition(".")[2]
    context = reference.module, reference.is_suffix
    gap = find_gap(program, subject.author, reference.name, *context)
    holder = holder_of(program, gap.owner) if gap else None
    if gap is None or holder is None:
        return None
    if is_placeholder(gap.name):
        return "it stands for the reader's own name"
    if program.occurs(last, "declared") and program.occurs(gap.name, "declared"):
        return "a directive describes it by hand"
    meant = suggest(program, gap.owner, gap.name, last)
    makes_members = isinstance(holder, Class) and "__getattr__" in holder.flow.bindings
    # Short names of made-up members resemble real ones by chance.
    is_chance = makes_members and len(split_words(gap.name)) == 1
    if not gap.is_certain and (not meant or is_chance or _is_in_code(subject, gap.name)):
        return f"`{holder.name}` does not show `{gap.name}`, but may have it all the same"
    if meant and "." not in meant.name:
        mended = (meant.name if part == gap.name else part for part in reference.name.split("."))
        meant = None if find_gap(program, subject.author, ".".join(mended), *context) else meant
    return Missing(gap.name, meant, holder)


def _anywhere(subject: Subject, reference: Reference) -> Missing | str:
    """Judge a name whose owner is unknown. Only one that no code mentions can be missing."""
    program, parts = subject.program, reference.name.split(".")
    is_local = reference.is_suffix or parts[0].startswith("_")
    name = parts[-1] if is_local and not parts[0][0].isupper() else parts[0]
    if len(parts) > 1 and not (is_local or name[0].isupper()):
        return "agrees, or is another library's"
    if program.defines(name) or hasattr(builtins, name) or _is_in_code(subject, name):
        return "agrees: the project's code has this name"
    if reference.role == "mod" or name.startswith("__") or is_placeholder(name) or name.isupper():
        return "it may be another library's, a setting or the reader's own"
    is_listed = any(entry.name == name for entry in subject.parsed.attributes)
    if is_listed or program.occurs(name, "declared"):
        return "a directive or an entry describes it by hand"
    cls = enclosing_class(subject.author)
    bases = [base for base in program.ancestors(cls) if isinstance(base, str)] if cls else []
    is_open = not all(map(program.stdlib_has, bases))
    meant = suggest(program, ClassValue(cls), name) if cls and name[0].islower() else None
    if not (meant or program.occurs(name, "stdlib")):
        meant = _resembled(subject, name)
        if not (meant or is_open) and _can_only_be_ours(subject, reference, cls, name):
            return Missing(name, None)
    # Members of one family have like names, so only a slip shows that a base has no such member.
    if meant and not (is_open and name[0].islower() and not is_misspelling(name, meant.name)):
        return Missing(name, meant)
    return "the project does not have it, but it may be another library's"


def _is_in_code(subject: Subject, name: str) -> bool:
    """A test that still uses a name does not keep it alive, except for other tests' texts."""
    program = subject.program
    return program.occurs(name, "code" if program.is_test(subject.source) else "product")


def _resembled(subject: Subject, name: str) -> Suggestion | None:
    """Find the definition, anywhere in the project, that a name may have become."""

    def is_likely(other: str) -> bool:
        # A library's `DataFrame` is no stale name for `Frame`, nor is its `Path` for `PathSet`.
        is_fuller = other.startswith(name) if is_capitalised(name) else len(other) > len(name) - 3
        return (is_phrase and is_fuller) or is_misspelling(name, other)

    is_phrase = len(split_words(name)) > 1
    alike = (
        n for n in subject.program.names_like(name) if is_capitalised(n) == is_capitalised(name)
    )
    meant = likeliest(name, filter(is_likely, alike))
    found = subject.program.definitions(subject.source, meant) if meant else []
    return Suggestion(found[0].name, heading_of(found[0])) if found else None


def _can_only_be_ours(subject: Subject, reference: Reference, cls: Class | None, name: str) -> bool:
    """Tell whether a link can mean nothing outside: Sphinx needs a library's name in full."""
    if reference.is_suffix or subject.kind == "page":
        return reference.is_suffix
    is_callable = reference.role in ("func", "meth") or reference.passage.section == "see also"
    is_phrase = len(split_words(name)) > 1 and name[0].islower()
    return (is_callable and is_phrase) or (reference.role == "meth" and cls is not None)
