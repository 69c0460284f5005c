"""An attribute's documented default and type, in a list of attributes or in its own docstring."""

from collections.abc import Iterator

from suite_static.analyzer.claims.entry_types import TypeClaim
from suite_static.analyzer.claims.words import likeliest
from suite_static.analyzer.doubts.general import LIBRARY_CLASS
from suite_static.analyzer.doubts.parameters import NO_ONE_DEFAULT, STANDS_IN
from suite_static.analyzer.rules.parameters.wrong_default import compare_default, stated_defaults
from suite_static.analyzer.rules.parameters.wrong_type import may_stand_in
from suite_static.analyzer.rules.rule import Agreement, Answer, Extension, Subject, Unsettled
from suite_static.analyzer.semantics.attributes import assigned_name, first_value, held_by
from suite_static.analyzer.semantics.defaults import default_of
from suite_static.analyzer.semantics.scopes import Class, Function, Scope
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.types import can_agree, same_words, spelled
from suite_static.analyzer.semantics.values import Instance, is_certain


def _holder(subject: Subject) -> Scope:
    return subject.owner.parent if isinstance(subject.owner, Function) else subject.owner


def _name(subject: Subject, listed: str) -> str:
    return assigned_name(subject.node) if subject.node else listed


def check_defaults(subject: Subject) -> Iterator[Answer]:
    for listed, claims in stated_defaults(subject, "attribute").items():
        name = _name(subject, listed)
        first = first_value(subject.program, _holder(subject), name)
        default = first and default_of(subject.program, first)
        # A constant may be the key, or the choices, of a setting that has the stated default.
        is_key = default and name.isupper() and isinstance(default.value, str | list | tuple)
        if first and not is_key:
            yield compare_default(subject, claims, first)
        else:
            yield Unsettled(name, NO_ONE_DEFAULT)


def check_types(subject: Subject) -> Iterator[Answer]:
    for claim in subject.claims(TypeClaim):
        if claim.role == "attribute" and claim.reading == "structured":
            yield from _against_values(subject, claim)
            yield from _against_classes(subject, claim) if claim.name else ()


def _against_values(subject: Subject, claim: TypeClaim) -> Iterator[Answer]:
    program, name, documented = subject.program, _name(subject, claim.name), claim.type
    # "weights of the edges" stands where a type would, and is a description.
    is_description = any(term.is_plural for term in documented.terms)
    if documented.vague or is_description or documented.kinds <= {"none"}:
        return
    if not (found := held_by(program, _holder(subject), name)):
        return
    declaration, values = found
    annotation = declaration.annotation
    if (
        (annotation and same_words(documented, annotation))
        or not is_certain(values)
        or can_agree(program, subject.author, documented, values, loose=True)
    ):
        yield Agreement(name, f"nothing rules out {documented.written}")
        return
    is_method = not annotation and not isinstance(values[0], Instance)
    real = "a method" if is_method else "annotated as " * bool(annotation) + spelled(values)
    message = f"documents the attribute `{name}` as {documented.written}, but it is {real}"
    doubts = [STANDS_IN] * (not is_method and may_stand_in(claim, values))
    yield subject.contradiction(message, name, claim, declaration.evidence, doubts=doubts)


def _against_classes(subject: Subject, claim: TypeClaim) -> Iterator[Answer]:
    """Find a type that no code mentions, beside a class of the module that has a like name."""
    names = (term.name for term in claim.type.terms if not term.kind)
    for name in (name for name in names if name.isalnum() and name[0].isupper()):
        meant, occurs = _renamed_class(subject, name), subject.program.occurs
        if meant and not (occurs(name, "code") or occurs(name, "stdlib")):
            message = (
                f"documents the attribute `{claim.name}` as {name}, but there is no such class; "
                f"did you mean `{meant.name}`?"
            )
            evidence = Evidence(meant, meant.line)
            yield subject.contradiction(
                message,
                name,
                claim,
                evidence,
                words=name,
                wrong_side="docs",
                doubts=[LIBRARY_CLASS],
            )


def _renamed_class(subject: Subject, name: str) -> Class | None:
    """Of a family of like names, a type most likely means the base."""
    defined = subject.owner.module.definitions
    classes = {
        cls.name: cls for cls in defined if isinstance(cls, Class) and cls is not subject.owner
    }
    roots = [
        key for key, cls in classes.items() if all(b.text not in classes for b in cls.facts.bases)
    ]
    return None if name in classes else classes.get(likeliest(name, roots) or "")


EXTENSIONS = (
    Extension(
        "wrong-default",
        ("class", "module", "attribute"),
        check_defaults,
        "An attribute's documented default is compared with its first value.",
        should_fail=(
            '''
class Client:
    timeout = 30
    """In seconds. Defaults to 60."""
''',
        ),
    ),
    Extension(
        "wrong-type",
        ("class", "module", "attribute"),
        check_types,
        "An attribute's documented type is compared with its annotation, or with all that the "
        "class assigns to it.",
        should_fail=(
            '''
class Invoice:
    """A bill.

    Attributes:
        total (float): The sum of the lines.
    """

    def total(self):
        return sum(self.lines)
''',
        ),
    ),
)
