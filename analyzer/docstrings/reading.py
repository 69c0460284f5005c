"""Read a docstring into claims."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from suite_static.analyzer.docstrings.examples import code_block, take_examples
from suite_static.analyzer.docstrings.fields import (
    CLAIM_TAGS,
    RETURN_TAGS,
    YIELD_TAGS,
    Field,
    field_parameters,
    field_raises,
    field_results,
    read_field,
)
from suite_static.analyzer.docstrings.members import read_attributes, read_methods
from suite_static.analyzer.docstrings.outcomes import (
    read_google_results,
    read_numpy_results,
    read_raises,
)
from suite_static.analyzer.docstrings.parameters import read_parameters, read_unheaded
from suite_static.analyzer.docstrings.parsed import (
    Example,
    NamedEntry,
    ParameterSection,
    ParsedText,
    Passage,
    Reference,
    ResultEntry,
)
from suite_static.analyzer.docstrings.references import (
    linked_names,
    listed_names,
    may_hold_references,
    summarised_names,
)
from suite_static.analyzer.docstrings.rows import NOTHING, passage, split_rows, with_plain_spaces
from suite_static.analyzer.docstrings.sections import Section, split_sections
from suite_static.analyzer.syntax.facts import Docstring

LONGEST_DOCSTRING = 200_000
"""In characters. Anything longer is data rather than documentation, and claims nothing."""

_PARAMETER_SECTIONS: tuple[ParameterSection, ...] = ("args", "keywords", "other")
_ENTRY_KINDS = (*_PARAMETER_SECTIONS, "returns", "yields", "raises")


@lru_cache(maxsize=256)
def parse_docstring(docstring: Docstring) -> ParsedText:
    """Read whatever can be read. What cannot is left out."""
    if len(docstring.text) > LONGEST_DOCSTRING:
        return ParsedText()
    rows = split_rows(docstring)
    examples = take_examples(rows)
    sections = list(split_sections(rows))
    fields = [read_field(section.rows) for section in sections if section.form == "field"]
    prose = [*_paragraphs(sections), *_other_fields(fields)]
    opening = any(row.text for row in sections[0].rows)
    raises = [
        claim for section in _of_kind(sections, "raises") for claim in read_raises(section.rows)
    ]
    parameters = (*_parameters(sections), *field_parameters(fields))
    untitled = (s.rows for s in sections if s.form == "text" and not (s.title or parameters))
    return ParsedText(
        text=with_plain_spaces(docstring.text),
        summary=prose[0] if opening else NOTHING,
        prose=tuple(prose[opening:]),
        parameters=parameters,
        unheaded=tuple(entry for rows in untitled for entry in read_unheaded(rows)),
        returns=(*_results(sections, "returns"), *field_results(fields, RETURN_TAGS)),
        yields=(*_results(sections, "yields"), *field_results(fields, YIELD_TAGS)),
        raises=(*raises, *field_raises(fields)),
        examples=tuple(sorted([*examples, *_bare_examples(sections)], key=lambda e: e.lines[0])),
        references=tuple(_references(sections, may_hold_references(docstring.text))),
        sections=tuple(section.title for section in sections if section.title),
        attributes=tuple(read_attributes(sections, fields)),
        methods=tuple(read_methods(sections)),
    )


def describes_constructor(docstring: Docstring) -> bool:
    """Tell whether a class's docstring documents parameters."""
    return bool(parse_docstring(docstring).parameters)


def _of_kind(sections: Sequence[Section], kind: str) -> list[Section]:
    return [section for section in sections if section.title and section.kind == kind]


def _paragraphs(sections: Sequence[Section]) -> Iterator[Passage]:
    for section in sections:
        if section.form != "field" and section.kind not in _ENTRY_KINDS:
            for filled, rows in groupby(section.rows, key=lambda row: bool(row.text)):
                if filled:
                    yield passage(rows, section.title)


def _other_fields(fields: Sequence[Field]) -> Iterator[Passage]:
    for field in fields:
        if field.tag not in CLAIM_TAGS and (text := passage(field.body, field.tag)):
            yield text


def _parameters(sections: Sequence[Section]) -> Iterator[NamedEntry]:
    for kind in _PARAMETER_SECTIONS:
        for section in _of_kind(sections, kind):
            yield from read_parameters(section.rows, kind, typed=section.form == "underlined")


def _results(sections: Sequence[Section], kind: str) -> Iterator[ResultEntry]:
    for section in _of_kind(sections, kind):
        read = read_numpy_results if section.form == "underlined" else read_google_results
        yield from read(section.rows)


def _bare_examples(sections: Sequence[Section]) -> Iterator[Example]:
    for section in _of_kind(sections, "examples"):
        if section.form == "titled":
            yield from code_block("section", section.rows)


def _references(sections: Sequence[Section], has_links: bool) -> Iterator[Reference]:
    for section in sections:
        if has_links:
            yield from linked_names(section.rows, section.title)
        if section.title == "see also":
            yield from listed_names(section.rows)
        elif section.title == "autosummary":
            yield from summarised_names(section.rows)
