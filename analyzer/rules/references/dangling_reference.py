"""A cross-reference to something that the project does not have."""

from collections.abc import Iterator

from suite_static.analyzer.docstrings.parsed import Reference
from suite_static.analyzer.docstrings.prose.history import is_about_the_past
from suite_static.analyzer.rules.references._lookup import Missing, look_up
from suite_static.analyzer.rules.rule import Contradiction, Fix, Rule, Silence, Subject
from suite_static.analyzer.semantics.members import heading_of


def check(subject: Subject) -> Iterator[Contradiction | Silence]:
    if subject.from_class or subject.is_inherited:
        return
    for reference in subject.parsed.references:
        found = look_up(subject, reference)
        if isinstance(found, str):
            yield Silence(reference.name, found)
        elif is_about_the_past(reference):
            yield Silence(reference.name, "it is gone, but the text speaks of the past")
        else:
            yield _finding(subject, reference, found)


def _finding(subject: Subject, reference: Reference, missing: Missing) -> Contradiction:
    name, line, holder = reference.name, reference.line, missing.holder
    if missing.name == name:
        message = f"refers to `{name}`, which the project does not have"
    else:
        owner = f"`{holder.name}`" if holder else "the project"
        message = f"refers to `{name}`, but {owner} has no `{missing.name}`"
    evidence, fix = heading_of(holder) if holder else subject.heading(line), None
    if meant := missing.meant:
        message, evidence = f"{message}; did you mean `{meant.name}`?", meant.evidence
        if subject.kind != "attribute":  # A repair may touch only docstrings.
            fix = Fix(name if "." in meant.name else missing.name, meant.name, safe=False)
    return subject.contradiction(message, name, line, evidence, wrong_side="docs", fix=fix)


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
