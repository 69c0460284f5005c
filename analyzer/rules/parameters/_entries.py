"""Pair a docstring's entries with a signature."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from msgspec import structs

from suite_static.analyzer.docstrings import NamedEntry
from suite_static.analyzer.rules.rule import Contradiction, Silence, Subject
from suite_static.analyzer.semantics.scopes import Class
from suite_static.analyzer.semantics.signatures import Signature, signature_of
from suite_static.analyzer.syntax.facts import Parameter

Verdict = Contradiction | Silence
_MARKERS = ("warn", "deprecated", "legacy", "default", "null", "unset")


def on_functions(
    compare: Callable[[Subject, Signature], Iterable[Verdict]],
) -> Callable[[Subject], Iterable[Verdict]]:
    """Make a rule's `check` of a comparison that takes any signature."""

    def check(subject: Subject) -> Iterable[Verdict]:
        if subject.function.is_overload:
            return ()
        parsed, signature = subject.parsed, signature_of(subject.function)
        # A list with no heading is one of parameters if at least half of it names them.
        real = [entry for entry in parsed.unheaded if signature.named(entry.name)]
        if real:
            listed = parsed.unheaded if len(real) * 2 >= len(parsed.unheaded) else real
            subject = replace(subject, parsed=structs.replace(parsed, parameters=tuple(listed)))
        return compare(subject, signature)

    return check


def entries(subject: Subject, signature: Signature) -> Iterator[tuple[NamedEntry, Parameter]]:
    """Yield each named parameter with the one entry that describes it."""
    names = [entry.name for entry in subject.parsed.parameters]
    for entry in subject.parsed.parameters:
        if (parameter := signature.named(entry.name)) and names.count(entry.name) == 1:
            yield entry, parameter


def marks_absence(default: object) -> bool:
    """Tell whether a default only marks an argument as not given, as "<default>" does."""
    word = default.lower() if isinstance(default, str) else ""
    return word.strip("<>_") in _MARKERS


def is_class_text(subject: Subject) -> bool:
    return isinstance(subject.author, Class)
