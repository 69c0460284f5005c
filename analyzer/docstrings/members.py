"""Read the attributes and methods that a class's or a module's docstring lists."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from suite_static.analyzer.docstrings.fields import Field, field_parameters
from suite_static.analyzer.docstrings.markup import split_at_colon
from suite_static.analyzer.docstrings.parameters import claims_for, read_parameters
from suite_static.analyzer.docstrings.parsed import NamedEntry, ParsedText, Passage
from suite_static.analyzer.docstrings.rows import indented_groups
from suite_static.analyzer.docstrings.sections import Section
from suite_static.analyzer.docstrings.types import read_type

_ATTRIBUTE_TITLES = re.compile(r"(?:class |instance |module |public )?(?:attributes?|properties)")
_AS_PARAMETERS = {"ivar": "param", "cvar": "param", "var": "param", "vartype": "type"}
_METHOD = re.compile(r"[`*]{0,2}([a-z_]\w{0,80}+)(?:\(|[`*]{0,2}$|[`*]{0,2} ?: )")


def read_attributes(sections: Sequence[Section], fields: Sequence[Field]) -> Iterator[NamedEntry]:
    for section in sections:
        if section.form == "text":
            yield from _declared(section) if section.title in ("attribute", "py:attribute") else ()
        elif _ATTRIBUTE_TITLES.fullmatch(section.title):
            yield from read_parameters(section.rows, "args", typed=section.form == "underlined")
    if any(field.tag in _AS_PARAMETERS for field in fields):
        yield from field_parameters(
            [
                replace(field, tag=_AS_PARAMETERS.get(field.tag, field.tag))
                for field in fields
                if field.tag in _AS_PARAMETERS or field.tag == "type"
            ]
        )


def read_methods(sections: Sequence[Section]) -> Iterator[NamedEntry]:
    for section in sections:
        if section.form == "text":
            yield from _declared(section) if section.title in ("method", "py:method") else ()
        elif section.title == "methods":
            for head, under in indented_groups(section.rows):
                if name := _METHOD.match(head.text):
                    yield from claims_for(name[1], head.line, (), under, "args")


def as_one_entry(parsed: ParsedText) -> ParsedText:
    """Read a text that is all about one variable or option as an attribute's entry with no name.

    It may open with a type, as in "int: How many."
    """
    passages = [text for text in (parsed.summary, *parsed.prose) if text and not text.section]
    parts = tuple(part for text in passages for part in text.parts)
    lines = tuple(line for text in passages for line in text.lines)
    head, _ = split_at_colon(parsed.summary.text) or ("", "")
    is_type = head and not read_type(head).vague and None not in read_type(head).kinds
    is_label = head[:1].isupper() and "[" not in head  # "List of codes: see the manual."
    written = Passage(head, (head,), lines[:1]) if is_type and not is_label else Passage()
    description = Passage(" ".join(parts), parts, lines)
    return replace(parsed, attributes=(NamedEntry("", "", description.line, written, description),))


def _declared(directive: Section) -> Iterator[NamedEntry]:
    head, *body = directive.rows
    name = head.text.partition("(")[0]
    if name.isidentifier():
        yield from claims_for(name, head.line, (), body, "args")
