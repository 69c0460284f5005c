"""An override with no docstring, against the one that it inherits.

Only what a caller of the base would feel counts. An override may ignore a parameter, rename one
that is passed by position, and never raise a documented exception.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import cast

from msgspec import structs

from suite_static.analyzer.docstrings.prose.results import promised_results
from suite_static.analyzer.rules.parameters import wrong_default
from suite_static.analyzer.rules.parameters._entries import Verdict, entries
from suite_static.analyzer.rules.returns import (
    no_return_value,
    wrong_return_tuple,
    wrong_return_type,
)
from suite_static.analyzer.rules.rule import Contradiction, Extension, Silence, Subject
from suite_static.analyzer.semantics.decorators import wrapping_of
from suite_static.analyzer.semantics.returns import has_results, returns_of
from suite_static.analyzer.semantics.roles import is_stub
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.semantics.signatures import signature_of
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.types import can_agree, same_words
from suite_static.analyzer.semantics.values import is_nothing

_Check = Callable[[Subject], Iterable[Verdict]]


def _as_contract(check: _Check) -> _Check:
    def check_override(subject: Subject) -> Iterator[Verdict]:
        base, parsed = cast("Function", subject.author), subject.parsed
        # Prose may describe the base's own body, so it binds only if there is none to speak of.
        prose = () if is_stub(base) else (parsed.summary, *parsed.prose)
        has_entries = parsed.parameters or parsed.returns or parsed.yields
        # A private method with a body of its own promises nothing to the callers of another class.
        is_private = base.name.startswith("_") and not base.name.endswith("__")
        if prose and (is_private or not has_entries):
            return
        for verdict in check(replace(subject, kind="function")):
            if isinstance(verdict, Silence):
                yield verdict
            elif is_stub(subject.function):
                yield Silence(verdict.subject, "the override only stands in for a real one")
            elif any(verdict.doc_line in passage.lines for passage in prose):
                yield Silence(verdict.subject, "the sentence may describe only the base's own body")
            elif _fails_too(check(replace(subject, kind="function", owner=base)), verdict):
                yield Silence(verdict.subject, "the base breaks it too, and is reported")
            else:
                message = f"inherits the docstring of `{base.qualname}`, which {verdict.message}"
                # The text may be right for the base, so no repair of it is offered.
                yield structs.replace(verdict, message=message, fix=None)

    return check_override


def _fails_too(verdicts: Iterable[Verdict], found: Contradiction) -> bool:
    return any(isinstance(v, Contradiction) and v.subject == found.subject for v in verdicts)


def _check_defaults(subject: Subject) -> Iterable[Verdict]:
    own = replace(subject, author=subject.owner)
    return wrong_default.compare(own, signature_of(subject.function))


def _check_parameters(subject: Subject) -> Iterator[Verdict]:
    """Find the documented parameters of the base that the override cannot be given at all."""
    function, base = subject.function, subject.author
    own = signature_of(function)
    if not isinstance(base, Function) or own.starred("kwargs"):
        return
    promised = signature_of(base)
    places = [p for p in own.parameters if p.kind.startswith("positional")]
    refused = [
        entry
        for entry, parameter in entries(subject, promised)
        if not own.named(entry.name)
        if parameter.kind == "keyword_only"
        or not (own.starred("args") or promised.parameters.index(parameter) < len(places))
    ]
    if refused and wrapping_of(subject.program, function).keeps_arguments:
        names = ", ".join(f"`{entry.name}`" for entry in refused)
        what = f"the parameters {names}" if refused[1:] else f"a parameter {names}"
        message, first = f"documents {what} that the override does not take", refused[0]
        yield subject.contradiction(
            message, first.name, first.line, Evidence(function, function.line)
        )


def _check_no_result(subject: Subject) -> Iterable[Verdict]:
    # Following every override's `return super().f()` would cost more than it finds.
    return () if has_results(subject.function) else no_return_value.check(subject)


def _check_result_type(subject: Subject) -> Iterator[Verdict]:
    """A caller hardly feels one collection in place of another, or one number for another."""
    program, promises = subject.program, promised_results(subject.parsed)
    annotation = subject.function.facts.returns
    if annotation and any(same_words(promise.type, annotation) for promise in promises):
        yield Silence("return", "agrees with the override's annotation")
        return
    for verdict in wrong_return_type.check(subject):
        if isinstance(verdict, Contradiction) and subject.is_inherited:
            results = (result.values for _, result in returns_of(program, subject.function))
            given = [tuple(v for v in values if not is_nothing(v)) for values in results]
            if any(
                all(
                    can_agree(program, subject.author, promise.accepted, values, loose=True)
                    for values in given
                )
                for promise in promises
            ):
                yield Silence(verdict.subject, "the result can be used as the promised one")
                continue
        yield verdict


_INHERITED = "An override with no docstring is held to the one that it inherits."

EXTENSIONS = (
    Extension(
        "no-return-value",
        ("override",),
        _as_contract(_check_no_result),
        _INHERITED,
        should_fail=(
            '''
class Lights:
    def switch_off(self, room):
        """Darken a room.

        Returns:
            int: How many rooms are still lit.
        """
        raise NotImplementedError

class Lamps(Lights):
    def switch_off(self, room):
        print("off:", room)
''',
        ),
    ),
    Extension("wrong-return-type", ("override",), _as_contract(_check_result_type), _INHERITED),
    Extension(
        "wrong-return-tuple", ("override",), _as_contract(wrong_return_tuple.check), _INHERITED
    ),
    Extension("wrong-default", ("override",), _as_contract(_check_defaults), _INHERITED),
    Extension(
        "unknown-parameter",
        ("override",),
        _as_contract(_check_parameters),
        "An override with no docstring must take what the inherited one documents, by name or by "
        "position.",
    ),
)
