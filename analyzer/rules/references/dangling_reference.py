"""A cross-reference to something that the project does not have."""

import builtins
from collections.abc import Iterator

from suite_static.analyzer.docstrings.claims import Reference
from suite_static.analyzer.docstrings.prose.examples import is_placeholder
from suite_static.analyzer.docstrings.prose.history import is_about_the_past
from suite_static.analyzer.docstrings.prose.words import is_misspelling, likeliest, split_words
from suite_static.analyzer.rules.rule import Contradiction, Fix, Rule, Silence, Subject
from suite_static.analyzer.semantics.members import (
    Suggestion,
    heading_of,
    holder_of,
    suggest,
)
from suite_static.analyzer.semantics.names import enclosing_class, find_gap
from suite_static.analyzer.semantics.scopes import Class, Scope
from suite_static.analyzer.semantics.values import ClassValue


def check(subject: Subject) -> Iterator[Contradiction | Silence]:
    if subject.from_class or subject.is_inherited:
        return
    for reference in subject.claims.references:
        found = _qualified(subject, reference) if "." in reference.name else None
        found = found or _unqualified(subject, reference)
        if isinstance(found, Contradiction) and is_about_the_past(reference):
            found = "the project does not have it, but the text speaks of the past"
        yield Silence(reference.name, found) if isinstance(found, str) else found


def _qualified(subject: Subject, reference: Reference) -> Contradiction | str | None:
    program, name = subject.program, reference.name
    first, last = name.partition(".")[0], name.rpartition(".")[2]
    if reference.role == "anchor" and not program.own_package(subject.source, first):
        return "it may be another library's, or the label of a link"
    gap = find_gap(program, subject.author, name, reference.module, reference.is_suffix)
    holder = holder_of(program, gap.owner) if gap else None
    if gap is None or holder is None:
        return None
    if is_placeholder(gap.name) or (
        program.occurs(last, "declared") and program.occurs(gap.name, "declared")
    ):
        return "a directive describes it by hand, or it stands for the reader's own name"
    meant = suggest(program, gap.owner, gap.name, last)
    if not gap.is_certain and (not meant or program.occurs(gap.name, "code")):
        return f"`{holder.name}` does not show `{gap.name}`, but may have it all the same"
    message = f"refers to `{name}`, but `{holder.name}` has no `{gap.name}`"
    return _finding(subject, reference, message, gap.name, meant, holder)


def _unqualified(subject: Subject, reference: Reference) -> Contradiction | str:
    """Judge a name whose owner is not given. Only one that no code mentions can be reported."""
    program, parts = subject.program, reference.name.split(".")
    is_local = reference.is_suffix or parts[0].startswith("_")
    name = parts[-1] if is_local and not parts[0][:1].isupper() else parts[0]
    if len(parts) > 1 and not (is_local or name[0].isupper()):
        return "agrees, or is another library's"
    if program.defines(name) or hasattr(builtins, name) or program.occurs(name, "code"):
        return "agrees: the project's code has this name"
    if reference.role == "mod" or name.startswith("__") or is_placeholder(name) or name.isupper():
        return "it may be another library's, a setting or the reader's own"
    if program.occurs(name, "declared") or program.occurs(name, "stdlib"):
        return "a directive describes it by hand, or the standard library has it"
    cls = enclosing_class(subject.author)
    meant = _resembled(subject, cls, name)
    if not (meant or _can_only_be_ours(subject, reference, cls, name)):
        return "the project does not have it, but it may be another library's"
    missing = (
        "which the project does not have"
        if name == reference.name
        else f"but the project has no `{name}`"
    )
    return _finding(subject, reference, f"refers to `{reference.name}`, {missing}", name, meant)


def _resembled(subject: Subject, cls: Class | None, name: str) -> Suggestion | None:
    """Find what a name has become: in its class, or else anywhere in the project."""
    program = subject.program
    if cls and name[0].islower() and (meant := suggest(program, ClassValue(cls), name)):
        return meant
    words = split_words(name)
    # A library's `DataFrame` is no stale name for the project's `Frame`, nor `Path` for `PathSet`.
    fuller = [
        other
        for other in program.defined_names()
        if other[0].isupper() == name[0].isupper() and not other.startswith("test")
        if len(other) > len(name) - 3 and (len(words) > 1 or is_misspelling(name, other))
    ]
    meant_name = likeliest(name, fuller)
    found = program.definitions(subject.source, meant_name) if meant_name else []
    if (
        meant_name
        and found
        and (name[0].islower() or meant_name.startswith(name) or is_misspelling(name, meant_name))
    ):
        return Suggestion(meant_name, heading_of(found[0]))
    return None


def _can_only_be_ours(subject: Subject, reference: Reference, cls: Class | None, name: str) -> bool:
    """Tell whether a link can mean nothing outside: Sphinx needs a library's name in full."""
    program = subject.program
    if cls and not all(
        isinstance(a, Class) or (program.is_class(a) and program.stdlib_has(a))
        for a in program.ancestors(cls)
    ):
        return False
    if subject.kind == "page":
        return reference.is_suffix
    is_callable = reference.role in ("func", "meth") or reference.passage.section == "see also"
    is_method = reference.role == "meth" and cls is not None
    return (
        reference.is_suffix
        or is_method
        or (is_callable and len(split_words(name)) > 1 and name[0].islower())
    )


def _finding(
    subject: Subject,
    reference: Reference,
    message: str,
    stale: str,
    meant: Suggestion | None,
    holder: Scope | None = None,
) -> Contradiction:
    evidence = (
        meant.evidence
        if meant
        else heading_of(holder)
        if holder
        else subject.heading(reference.line)
    )
    fix = None
    if meant:
        message += f"; did you mean `{meant.name}`?"
    if meant and subject.kind != "attribute":
        fix = Fix(reference.name if "." in meant.name else stale, meant.name, safe=False)
    return subject.contradiction(
        message, reference.name, reference.line, evidence, wrong_side="docs", fix=fix
    )


RULE = Rule(
    name="dangling-reference",
    summary="A cross-reference names something that the project does not have.",
    explanation=(
        "Sphinx and MyST roles, autodoc directives, See Also entries, mkdocstrings links and "
        "epytext's `L{}` are followed through re-exports, relative names and inherited members, "
        "with no build and no import. The message gives the likely target. A name that may be "
        "another library's, that a directive describes by hand, or that the text calls removed or "
        "renamed is left alone."
    ),
    check=check,
    kinds=("function", "class", "module", "attribute", "page"),
    should_fail=(
        '''
def prove_loaf(dough): ...

def knead(dough):
    """Work the dough. Follow it with :func:`proof_loaf`."""
''',
        '''
class Oven:
    """An oven. Call :meth:`Oven.preheat` first."""

    def warm_up(self): ...
''',
    ),
    should_pass=(
        '''
class Stove:
    def warm_up(self): ...

class Oven(Stove):
    """An oven. Call :meth:`Oven.warm_up`, and see :func:`numpy.linspace`.

    .. versionchanged:: 2.0
        :meth:`Oven.preheat` is gone.
    """
''',
    ),
)
