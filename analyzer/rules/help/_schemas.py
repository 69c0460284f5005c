"""A tool's schema, against the function that it names."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from suite_static.analyzer.docstrings import parse_docstring, read_type
from suite_static.analyzer.docstrings.prose.attributes import defaults_in_help
from suite_static.analyzer.docstrings.prose.defaults import StatedDefault
from suite_static.analyzer.docstrings.prose.words import likeliest
from suite_static.analyzer.rules.parameters._entries import Verdict
from suite_static.analyzer.rules.parameters.wrong_default import compare_default
from suite_static.analyzer.rules.rule import Extension, Silence, Subject
from suite_static.analyzer.semantics.constants import NOT_CONSTANT, literal
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.semantics.signatures import signature_of
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.tool_schemas import tool_function, tool_schema
from suite_static.analyzer.semantics.types import can_agree, describe
from suite_static.analyzer.semantics.values import Instance, is_nothing
from suite_static.analyzer.syntax.facts import Parameter
from suite_static.analyzer.syntax.nodes import EMPTY, Node, entries

_JSON_TYPES = {
    "string": "str", "integer": "int", "number": "float", "boolean": "bool", "array": "list",
    "object": "dict",
}  # fmt: skip

_Comparison = Callable[[Subject, Function, Parameter, dict[str, Node]], Iterator[Verdict]]


def _properties(subject: Subject) -> Iterator[tuple[Function, Node, Node]]:
    """Yield the tool's function with each property's key and schema."""
    tool = tool_schema(subject.node or EMPTY)
    if tool and (function := tool_function(subject.program, subject.owner, tool)):
        for pair in entries(tool.schema)["properties"].children:
            if pair.op == "pair" and pair.value.op == "str":
                yield function, pair.children[0], pair.children[1]


def check_names(subject: Subject) -> Iterator[Verdict]:
    offered = list(_properties(subject))
    for function, key, _ in offered:
        signature = signature_of(function)
        if signature.named(key.text) or signature.starred("kwargs"):
            yield Silence(key.text, f"agrees: `{function.name}` takes it")
            continue
        message = f"offers a parameter `{key.text}` that `{function.name}` does not take"
        spare = {p.name for p in signature.parameters} - {key.text for _, key, _ in offered}
        if meant := likeliest(key.text, spare) or (len(spare) == 1 and min(spare)):
            message += f"; did you mean `{meant}`?"
        about, evidence = f"{function.name}.{key.text}", Evidence(function, function.line)
        yield subject.contradiction(message, about, key.line, evidence, words=key.text)


def _on_parameters(compare: _Comparison) -> Callable[[Subject], Iterator[Verdict]]:
    def check(subject: Subject) -> Iterator[Verdict]:
        for function, key, schema in _properties(subject):
            if parameter := signature_of(function).named(key.text):
                yield from compare(subject, function, parameter, entries(schema))

    return check


def _compare_default(
    subject: Subject, function: Function, parameter: Parameter, schema: dict[str, Node]
) -> Iterator[Verdict]:
    name, default, text = parameter.name, schema.get("default"), schema.get("description", EMPTY)
    stated = []
    if default and (value := literal(default)) is not NOT_CONSTANT:
        stated = [StatedDefault(repr(value), default.line, "", marked=True)]
    elif text.op == "str":
        stated = defaults_in_help(parse_docstring(subject.source.text_of(text)))
    for verdict in compare_default(
        subject, name, stated, function.parent, parameter.default, function
    ):
        # A schema is data that the program sends, which a repair must not change.
        yield verdict if isinstance(verdict, Silence) else replace(verdict, fix=None)


def _allowed(subject: Subject, function: Function, parameter: Parameter) -> list[Instance]:
    """List what the annotation allows, if JSON gives all of that with no conversion."""
    annotation = parameter.annotation
    values = subject.program.annotation(function.parent, annotation) if annotation else ()
    given = [value for value in values if not is_nothing(value)]
    plain = [v for v in given if isinstance(v, Instance) and v.cls in _JSON_TYPES.values()]
    return plain if plain == given else []


def _compare_type(
    subject: Subject, function: Function, parameter: Parameter, schema: dict[str, Node]
) -> Iterator[Verdict]:
    written, name = schema.get("type", EMPTY), parameter.name
    if written.text in _JSON_TYPES and (allowed := tuple(_allowed(subject, function, parameter))):
        offered = read_type(_JSON_TYPES[written.text])
        if can_agree(subject.program, function, offered, allowed, loose=True):
            yield Silence(name, f"agrees: it is annotated as {describe(allowed)}")
        else:
            message = (
                f"offers `{name}` as {written.text}, but it is annotated as {describe(allowed)}"
            )
            evidence = Evidence(function, parameter.line)
            yield subject.contradiction(message, name, written.line, evidence, words=written.text)


def _compare_choices(
    subject: Subject, function: Function, parameter: Parameter, schema: dict[str, Node]
) -> Iterator[Verdict]:
    offered = [choice for choice in schema.get("enum", EMPTY).children if choice.op == "str"]
    members = [value.literal for value in _allowed(subject, function, parameter)] if offered else []
    real = [member.text for member in members if member]
    for choice in offered if real and all(members) else ():
        name = parameter.name
        if choice.text not in real:
            accepted = ", ".join(map(repr, real))
            message = f"offers {choice.text!r} for `{name}`, which takes only {accepted}"
            about, evidence = f"{name}={choice.text}", Evidence(function, parameter.line)
            yield subject.contradiction(message, about, choice.line, evidence, words=choice.text)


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
