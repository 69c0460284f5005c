"""A listed attribute or method that the class does not have."""

from collections.abc import Iterator

from suite_static.analyzer.docstrings import NamedEntry
from suite_static.analyzer.docstrings.prose.attributes import allows_absence
from suite_static.analyzer.docstrings.prose.parameters import is_label
from suite_static.analyzer.docstrings.prose.words import is_misspelling, likeliest, split_words
from suite_static.analyzer.rules.rule import Contradiction, Fix, Rule, Silence, Subject
from suite_static.analyzer.semantics.constructors import constructor_of
from suite_static.analyzer.semantics.members import heading_of, lacks, members
from suite_static.analyzer.semantics.roles import is_interface
from suite_static.analyzer.semantics.scopes import Class, Function
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.values import Instance

_MOST_STRAYS = 50


def check(subject: Subject) -> Iterator[Contradiction | Silence]:
    cls, parsed = subject.owner, subject.parsed
    listed = [(entry, "an attribute") for entry in parsed.attributes]
    listed += [(entry, "a method") for entry in parsed.methods]
    if not listed or not isinstance(cls, Class):
        return
    real = members(subject.program, cls)
    spare = real.keys() - {entry.name for entry, _ in listed}
    strays = [(entry, noun) for entry, noun in listed if entry.name not in real]
    # `len(self)` stands for `__len__`.
    strays = [(entry, noun) for entry, noun in strays if f"__{entry.name}__" not in real]
    for entry, noun in strays[:_MOST_STRAYS]:
        name = entry.name
        is_method = entry in parsed.methods
        meant = likeliest(name, (m for m in spare if _is_method(real[m], m) == is_method))
        if reason := _excuse(subject, cls, entry, meant):
            yield Silence(name, reason)
            continue
        message = f"documents {noun} `{name}` that the class does not have"
        message += f"; did you mean `{meant}`?" if meant else ""
        fix = Fix(name, meant, safe=False) if meant else None
        evidence = real[meant] if meant else heading_of(cls)
        yield subject.contradiction(message, name, entry.line, evidence, wrong_side="docs", fix=fix)


def _is_method(evidence: Evidence, name: str) -> bool:
    namesakes = evidence.scope.module.named.get(name, ())
    return any(
        isinstance(f, Function) and f.parent is evidence.scope and not f.accessor for f in namesakes
    )


def _excuse(subject: Subject, cls: Class, entry: NamedEntry, meant: str | None) -> str | None:
    program, name = subject.program, entry.name
    if is_label(entry) or entry.stars or allows_absence(entry):
        return "the entry does not promise that it is there"
    if not lacks(program, Instance(cls), name):
        # Code that we cannot see hardly makes up a variant of a name that is written and unlisted.
        is_renamed = (meant and _is_variant(name, meant)) and (
            not program.occurs(name, "code") or lacks(program, Instance(cls), name, as_written=True)
        )
        if not is_renamed:
            return "a base, a subclass or other code may set it"
    if not meant and is_interface(cls):
        return "the class only declares what its implementations have"
    constructor = constructor_of(program, cls)
    if constructor and name.lstrip("_") in (p.name.lstrip("_") for p in constructor.parameters):
        return "the entry is for a parameter of the constructor"
    return None


def _is_variant(name: str, real: str) -> bool:
    words = split_words(name)
    return len(words) > 1 and (is_misspelling(name, real) or {*words} <= {*split_words(real)})


RULE = Rule(
    name="unknown-attribute",
    summary="A class's docstring lists an attribute or a method that the class does not have.",
    explanation=(
        "Attributes and Methods sections, `:ivar:` fields and `.. attribute::` directives are "
        "read. What a base, a subclass, any method, `setattr` or `__getattr__` may supply is left "
        "alone, unless no code sets the name in so many words and the class has an unlisted "
        "member that is spelled much like it. So is an entry for a parameter of the constructor."
    ),
    check=check,
    kinds=("class",),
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
