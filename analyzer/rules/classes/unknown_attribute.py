"""A listed attribute or method that the class or the module does not have."""

from collections.abc import Iterator

from suite_static.analyzer.claims.members import MemberClaim
from suite_static.analyzer.claims.words import is_misspelling, likeliest, split_words
from suite_static.analyzer.doubts import Doubt
from suite_static.analyzer.doubts.general import FOR_OTHER_CODE, MADE_AT_RUN_TIME, OPEN_OWNER
from suite_static.analyzer.rules.rule import Agreement, Answer, Fix, Rule, Subject
from suite_static.analyzer.semantics.constructors import constructor_of, tuple_fields
from suite_static.analyzer.semantics.members import heading_of, lacks, members
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.roles import is_interface
from suite_static.analyzer.semantics.scopes import Class, Function, Module, names_in
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.values import Instance

_MOST_STRAYS = 50


def check(subject: Subject) -> Iterator[Answer]:
    holder, claims = subject.owner, subject.claims(MemberClaim)
    if not claims or not isinstance(holder, Class | Module):
        return
    real = members(subject.program, holder)
    if isinstance(holder, Class):
        real |= {field.name: Evidence(holder, field.line) for field in tuple_fields(holder)}
    spare = real.keys() - {claim.name for claim in claims}
    # `len(self)` stands for `__len__`.
    strays = [
        claim for claim in claims if real.keys().isdisjoint((claim.name, f"__{claim.name}__"))
    ]
    yield from (Agreement(claim.name, "it is there") for claim in claims if claim.name in real)
    for claim in strays[:_MOST_STRAYS]:
        name, noun = claim.name, "a method" if claim.is_method else "an attribute"
        meant = likeliest(name, (m for m in spare if _is_method(real[m], m) == claim.is_method))
        message = f"documents {noun} `{name}` that the {subject.kind} does not have"
        yield subject.contradiction(
            message + f"; did you mean `{meant}`?" * bool(meant),
            name,
            claim,
            real[meant] if meant else heading_of(holder),
            wrong_side="docs",
            fix=Fix(name, meant, safe=False) if meant else None,
            doubts=_doubts(subject.program, holder, claim, meant),
        )


def _is_method(evidence: Evidence, name: str) -> bool:
    namesakes = evidence.scope.module.named.get(name, ())
    return any(
        isinstance(f, Function) and f.parent is evidence.scope and not f.accessor for f in namesakes
    )


def _doubts(
    program: Program, holder: Class | Module, claim: MemberClaim, meant: str | None
) -> Iterator[Doubt]:
    if claim.may_be_absent:
        yield MADE_AT_RUN_TIME
    elif isinstance(holder, Class):
        yield from _of_class(program, holder, claim.name, meant)
    else:
        yield from _of_module(program, holder, claim.name)


def _of_class(program: Program, cls: Class, name: str, meant: str | None) -> Iterator[Doubt]:
    if tuple_fields(cls):
        if hasattr(tuple, name) or name.startswith("_") or program.occurs(name, "stored"):
            yield MADE_AT_RUN_TIME
    elif not meant and is_interface(cls):
        yield MADE_AT_RUN_TIME
    elif not lacks(program, instance := Instance(cls), name):
        # Code that we cannot see hardly makes up a variant of a name that is written and unlisted.
        is_renamed = (meant and _is_variant(name, meant)) and (
            not program.occurs(name, "code") or lacks(program, instance, name, as_written=True)
        )
        yield OPEN_OWNER if is_renamed else MADE_AT_RUN_TIME
    constructor = constructor_of(program, cls)
    if constructor and name.lstrip("_") in (p.name.lstrip("_") for p in constructor.parameters):
        yield FOR_OTHER_CODE


def _of_module(program: Program, module: Module, name: str) -> Iterator[Doubt]:
    values = program.imported_module(module, module.name)
    if not values or not lacks(program, values[0], name):
        yield MADE_AT_RUN_TIME
    # A module's text often lists the members of its main class.
    elif name in module.named or any(name in names_in(scope) for scope in module.definitions):
        yield FOR_OTHER_CODE
    elif program.occurs(name, "code"):
        yield OPEN_OWNER


def _is_variant(name: str, real: str) -> bool:
    words = split_words(name)
    return len(words) > 1 and (is_misspelling(name, real) or {*words} <= {*split_words(real)})


RULE = Rule(
    name="unknown-attribute",
    summary="A docstring lists an attribute or a method that its class or module does not have.",
    explanation=(
        "Attributes and Methods sections, `:ivar:` fields and `.. attribute::` directives are "
        "read. A finding is a name that no base, subclass, method or other code can set. Where "
        "`setattr`, `__getattr__` or an unread base might, it is a suspicion if no code sets it "
        "in so many words and an unlisted member is spelled much like it. An entry for a "
        "parameter of the constructor is left alone."
    ),
    check=check,
    kinds=("class", "module"),
    should_fail=(
        '''
class Invoice:
    """A bill for one customer.

    Attributes:
        due_date: When it must be paid.
    """

    def __init__(self, deadline):
        self.deadline = deadline
''',
    ),
    should_pass=(
        '''
class Scaler:
    """Centres its input.

    Attributes
    ----------
    mean_ : float
        Known after `fit`.
    """

    def fit(self, values):
        self.mean_ = sum(values) / len(values)
''',
        '''
class Record:
    """A row.

    :ivar name: Who it is about.
    """

    def __init__(self, row):
        for key, value in row.items():
            setattr(self, key, value)
''',
    ),
)
