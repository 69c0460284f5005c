"""A tool's schema, against the function that it names."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from suite_static.analyzer.claims import Claim
from suite_static.analyzer.claims.defaults import DefaultClaim
from suite_static.analyzer.claims.entry_types import JSON_TYPES
from suite_static.analyzer.claims.words import likeliest
from suite_static.analyzer.rules.parameters.wrong_default import compare_default
from suite_static.analyzer.rules.rule import Agreement, Answer, Contradiction, Extension, Subject
from suite_static.analyzer.semantics.declarations import (
    Declaration,
    annotated_values,
    declared,
    literal_choices,
)
from suite_static.analyzer.semantics.signatures import signature_of
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.tool_schemas import Property, properties_of
from suite_static.analyzer.semantics.types import can_agree, describe
from suite_static.analyzer.semantics.values import Instance

_Comparison = Callable[[Subject, Property, Declaration], Iterator[Answer]]


def check_names(subject: Subject) -> Iterator[Answer]:
    offered = list(properties_of(subject.program, subject.owner, subject.node))
    for offer in offered:
        name, function, signature = offer.name, offer.function, signature_of(offer.function)
        if signature.named(name) or signature.starred("kwargs"):
            yield Agreement(name, f"`{function.name}` takes it")
            continue
        message = f"offers a parameter `{name}` that `{function.name}` does not take"
        spare = {p.name for p in signature.parameters} - {other.name for other in offered}
        if meant := likeliest(name, spare):
            message += f"; did you mean `{meant}`?"
        claim, evidence = Claim(line=offer.line, words=name), Evidence(function, function.line)
        yield subject.contradiction(message, f"{function.name}.{name}", claim, evidence)


def _on_parameters(compare: _Comparison) -> Callable[[Subject], Iterator[Answer]]:
    def check(subject: Subject) -> Iterator[Answer]:
        for offer in properties_of(subject.program, subject.owner, subject.node):
            if parameter := declared(signature_of(offer.function), offer.name):
                yield from compare(subject, offer, parameter)

    return check


def _compare_default(subject: Subject, offer: Property, parameter: Declaration) -> Iterator[Answer]:
    if offer.default:
        value, line = offer.default
        claims = [DefaultClaim(line=line, words=repr(value), name=offer.name, is_marked=True)]
    else:
        claims = DefaultClaim.in_description(offer.description) if offer.description else []
    if claims:
        found = compare_default(subject, claims, parameter)
        # A schema is data that the program sends, which a repair must not change.
        yield replace(found, fix=None) if isinstance(found, Contradiction) else found


def _compare_type(subject: Subject, offer: Property, parameter: Declaration) -> Iterator[Answer]:
    (words, line), name = offer.type or ("", 0), offer.name
    allowed = annotated_values(subject.program, parameter) if words in JSON_TYPES else ()
    # For any other class, something must convert the argument.
    plain = {documented.written for documented in JSON_TYPES.values()}
    if allowed and all(isinstance(value, Instance) and value.cls in plain for value in allowed):
        real = f"it is annotated as {describe(allowed)}"
        if can_agree(subject.program, offer.function, JSON_TYPES[words], allowed, loose=True):
            yield Agreement(name, real)
        else:
            message, claim = (
                f"offers `{name}` as {words}, but {real}",
                Claim(line=line, words=words),
            )
            yield subject.contradiction(message, name, claim, parameter.evidence)


def _compare_choices(subject: Subject, offer: Property, parameter: Declaration) -> Iterator[Answer]:
    name, real = offer.name, literal_choices(subject.program, parameter) if offer.choices else []
    for value, line in offer.choices.items() if real else ():
        if value not in real:
            message = (
                f"offers {value!r} for `{name}`, which takes only {', '.join(map(repr, real))}"
            )
            claim = Claim(line=line, words=value)
            yield subject.contradiction(message, f"{name}={value}", claim, parameter.evidence)


EXTENSIONS = (
    Extension(
        "unknown-parameter",
        ("schema",),
        check_names,
        "A literal tool schema for a language model is compared with the function that it names, "
        "unless the module calls that function with arguments of its own choosing.",
        should_fail=(
            """
def book_table(party):
    return f"table for {party}"

TOOL = {"name": "book_table", "input_schema": {"properties": {"guests": {"type": "integer"}}}}
""",
        ),
    ),
    Extension("wrong-default", ("schema",), _on_parameters(_compare_default)),
    Extension("wrong-type", ("schema",), _on_parameters(_compare_type)),
    Extension("wrong-choice", ("schema",), _on_parameters(_compare_choices)),
)
