"""A text names something that the project does not have."""

from collections.abc import Iterator
from posixpath import dirname

from suite_static.analyzer.claims.examples import is_placeholder, is_shown_as_wrong
from suite_static.analyzer.claims.history import is_plan
from suite_static.analyzer.claims.references import ReferenceClaim
from suite_static.analyzer.claims.words import is_capitalised, is_misspelling
from suite_static.analyzer.doubts import Doubt
from suite_static.analyzer.doubts.general import LOOSE_PROSE
from suite_static.analyzer.doubts.references import (
    ABOUT_THE_PAST,
    EXCUSED,
    NOT_PYTHON,
    PLACEHOLDER,
    SHOWN_AS_WRONG,
)
from suite_static.analyzer.rules.references._lookup import Missing, look_up
from suite_static.analyzer.rules.rule import Agreement, Answer, Fix, Rule, Subject, Unsettled
from suite_static.analyzer.semantics.deprecations import deprecation_messages
from suite_static.analyzer.semantics.doc_builds import is_excused
from suite_static.analyzer.semantics.members import any_class_has, heading_of


def check(subject: Subject) -> Iterator[Answer]:
    if subject.from_class or subject.is_inherited:
        return
    for claim in subject.claims(ReferenceClaim):
        # A page's bare name is often that of the reader's own function.
        if claim.form != "call" or subject.kind != "page":
            yield _answer(subject, claim, is_in_docs=subject.kind != "attribute")
    for message in deprecation_messages(subject.owner) if subject.kind != "attribute" else ():
        for claim in ReferenceClaim.in_warning(message):
            yield _answer(subject, claim, is_in_docs=False)


def _answer(subject: Subject, claim: ReferenceClaim, is_in_docs: bool) -> Answer:
    """Only a docstring or a page gets a fix, since a repair may touch nothing else."""
    name, missing = claim.target.name, look_up(subject, claim)
    if missing is None:
        return Agreement(name, "the code or a directive has this name")
    if isinstance(missing, Doubt):
        return Unsettled(name, missing)
    holder = missing.holder
    owner = f"`{holder.name}`" if holder else "the project"
    if missing.name == name:
        message = f"{claim.describe()}, which {owner} does not have"
    else:
        message = f"{claim.describe()}, but {owner} has no `{missing.name}`"
    evidence, fix = heading_of(holder) if holder else subject.heading(claim.line), None
    meant = missing.meant
    if meant and (meant.name[0] != "_" or _may_be_private(missing.name, meant.name)):
        message, evidence = f"{message}; did you mean `{meant.name}`?", meant.evidence
        if is_in_docs and not claim.words:
            fix = Fix(name if "." in meant.name else missing.name, meant.name, safe=False)
    doubts = [*missing.doubts, *_doubts(subject, claim, missing)]
    return subject.contradiction(
        message, name, claim, evidence, wrong_side="docs", fix=fix, doubts=doubts
    )


def _may_be_private(name: str, private: str) -> bool:
    """A private helper stands for a public name only if it is that name, made private."""
    return name.startswith("_") or is_misspelling(name, private.lstrip("_"))


def _doubts(subject: Subject, claim: ReferenceClaim, missing: Missing) -> Iterator[Doubt]:
    program, target = subject.program, claim.target
    if claim.is_about_the_past:
        yield ABOUT_THE_PAST
    if is_placeholder(missing.name) or (not missing.meant and _is_among_made_up(subject, claim)):
        yield PLACEHOLDER
    if claim.form in ("link", "replacement") and is_excused(program, target.role, target.name):
        yield EXCUSED
    if claim.block and is_shown_as_wrong(claim.block):
        yield SHOWN_AS_WRONG
    if claim.may_be_unreal or is_plan(dirname(subject.source.name)):
        yield LOOSE_PROSE
    if claim.form == "link":
        if target.role in ("anchor", "any") and program.occurs(target.name, "label"):
            yield NOT_PYTHON
    elif missing.holder and _means_something_else(subject, claim, missing):
        yield NOT_PYTHON
    elif not claim.is_python or (claim.form == "code" and not missing.meant):
        yield LOOSE_PROSE


def _is_among_made_up(subject: Subject, claim: ReferenceClaim) -> bool:
    """A block that shows `shop.rules:MyRule` may make up the other names of `shop.rules` too."""
    owner = claim.target.name.rpartition(".")[0] + "."
    return bool(claim.block) and any(
        is_placeholder(other.target.name.removeprefix(owner)) and look_up(subject, other)
        for other in subject.claims(ReferenceClaim)
        if other.block is claim.block and other.target.name.startswith(owner)
    )


def _means_something_else(subject: Subject, claim: ReferenceClaim, missing: Missing) -> bool:
    """Tell whether a dotted name that is no link may be other than a path through the package."""
    program, name = subject.program, claim.target.name
    meant = missing.meant.name if missing.meant else ""
    is_at_top = name.split(".")[1:2] == [missing.name]
    # `shop.open()` may be a method of the object that everyone calls `shop`.
    if is_at_top and name.islower() and any_class_has(program, subject.source, missing.name):
        return True
    is_plural = claim.form == "code" and missing.name == f"{meant}s" and is_capitalised(meant)
    # Code that reads `shop.session.id` shows that something sets `session` as it runs.
    is_read = program.occurs(f"{name.split('.')[0]}.{missing.name}.", "text")
    if is_plural or (is_at_top and is_read) or program.occurs(name, "string"):
        return True
    is_stale = meant and (not is_at_top or "." in meant or is_misspelling(missing.name, meant))
    return not claim.is_python and not is_stale


RULE = Rule(
    name="dangling-reference",
    summary="A text names something that the project does not have.",
    explanation=(
        "Links, autodoc and mkdocstrings directives, See Also entries, dotted names in backticks "
        "or settings, a docstring's `some_name()`, and what a deprecation says to use are followed "
        "with no build and no import. It is a finding if a module or class of the project certainly"
        " lacks the name, or if the name misspells one beside it. It is a suspicion if the name has"
        " no owner in front, or the owner may have more members than its source shows. A name that "
        "the text calls removed, or that a directive describes by hand, is left alone."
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
