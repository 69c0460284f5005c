"""Compare a promised result with real values, allowing for the way that people write."""

from dataclasses import replace

from suite_static.analyzer.docstrings import parse_docstring
from suite_static.analyzer.docstrings.prose.results import PromisedResult, promised_results
from suite_static.analyzer.rules.rule import Subject
from suite_static.analyzer.semantics.returns import returns_of
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.semantics.types import can_agree, class_name
from suite_static.analyzer.semantics.values import (
    CALLABLE,
    GENERATOR,
    FunctionValue,
    Instance,
    Value,
    Values,
    is_certain,
    is_nothing,
)

_LATER = ("Coroutine", "Future", "Task", "Deferred")


def is_checkable(promise: PromisedResult) -> bool:
    """Tell, without reading any other file, whether some value could disagree."""
    accepted = promise.accepted
    return not accepted.vague and all(term.may_be_class for term in accepted.terms)


def agreement(subject: Subject, promise: PromisedResult, values: Values) -> bool | None:
    """Tell whether any value but None can be the promised one. None if that is not known."""
    given = tuple(value for value in values if not is_nothing(value))
    if not is_checkable(promise) or not is_certain(given):
        return None
    return any(_is_close_enough(subject, promise, value) for value in given) or can_agree(
        subject.program, subject.author, promise.accepted, given
    )


def _is_close_enough(subject: Subject, promise: PromisedResult, value: Value) -> bool:
    # A factory's docstring often describes what the function that it makes returns.
    if not isinstance(value, Instance) or value.cls in (CALLABLE, "functools.partial"):
        return True
    # So does the text about a future's value, or about a generator's items.
    is_container = promise.type.kinds & {"list", "dict", "set", "tuple"}
    if class_name(value.cls) in _LATER or (value.cls == GENERATOR and not is_container):
        return True
    if isinstance(value.cls, str):
        return False
    # In a sentence, "list" and "number" are English, and fit a class of the project.
    is_english = promise.source != "type" and any(promise.type.kinds)
    is_record = bool(promise.places) and all(place.name for place in promise.places)
    # The text may be about what awaiting it gives, or what `meter.channel[0]` is.
    is_indexed = subject.function.accessor and promise.type.kinds == {None}
    uses = ("__await__", "__getitem__") if is_indexed else ("__await__",)
    methods = (method for name in uses for method in subject.program.attribute(value, name))
    return is_english or is_record or any(isinstance(m, FunctionValue) for m in methods)


def is_shown_to_keep_result(subject: Subject) -> bool:
    """Judge decorators that cannot be followed by the file's other functions that have them."""
    function = subject.function
    doubted = set(function.decorator_names) - {"property", "classmethod", "staticmethod"}
    for other in () if function.flow.yields else function.module.documented:
        is_alike = other is not function and doubted.intersection(other.decorator_names)
        if is_alike and _gives_what_it_documents(subject, other):
            doubted -= set(other.decorator_names)
    return not doubted


def _gives_what_it_documents(subject: Subject, other: Function) -> bool:
    own, its = (
        promised_results(subject.parsed),
        promised_results(parse_docstring(other.docstrings[-1])),
    )
    if not its or not its[0].promises_value or its[0].type.vague or other.flow.yields:
        return False
    results = [result for _, result in returns_of(subject.program, other) if not result.is_none]
    verdicts = {agreement(replace(subject, author=other), its[0], r.values) for r in results}
    # A decorator that converts results would give both functions the same type.
    is_unlike = bool(own) and not own[0].type.vague and its[0].type.kinds != own[0].type.kinds
    return bool(verdicts) and False not in verdicts and (True in verdicts or is_unlike)
