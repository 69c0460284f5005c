"""The sections of a page, each beside the definitions that it uses."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from suite_static.analyzer.docstrings.pages import read_page
from suite_static.analyzer.documents import documents_in, parsed_text
from suite_static.analyzer.semantics.scopes import Class, Function, Module
from suite_static.analyzer.semantics.scripts import read_script
from suite_static.analyzer.semantics.values import ClassValue, FunctionValue, Values
from suite_static.judging.prompt.definitions import Need
from suite_static.judging.prompt.excerpts import prose_at
from suite_static.judging.prompt.layout import Block, PromptText, size_of
from suite_static.judging.prompt.masking import Masker
from suite_static.judging.prompt.outlines import (
    Layout,
    cut_to,
    is_maker,
    outline_block,
    text_layout,
)

if TYPE_CHECKING:
    from suite_static.resolvers.project import Project

Section = tuple[range, list[Class | Function]]
"""Its lines, and the project's definitions that it calls or links to."""

_ABOUT_A_PAGE = (
    "The text is a section of the project's manual; quote it as the docstring. Judge only what it "
    "says or shows of the definitions here. Earlier sections may have defined its variables."
)
_TEXT_SHARE = 0.5
_HEADERS_SHARE = 0.3


def sections_of(project: Project, page: Module) -> dict[range, list[Class | Function]]:
    starts = {1, *(heading.line for heading in read_page(page.path, page.source).headings)}
    uses = sorted(_uses(project, page), key=lambda use: use[0])
    sections = {}
    for lines in (range(*pair) for pair in pairwise([*sorted(starts), len(page.lines) + 1])):
        used = (found for line, values in uses if line in lines for found in _definitions(values))
        sections[lines] = list(dict.fromkeys(used))
    return sections


def _uses(project: Project, page: Module) -> Iterator[tuple[int, Values]]:
    project.start_afresh()
    for parsed in (parsed_text(document.texts[0]) for document in documents_in(page)):
        script = read_script(project, page, parsed.examples)
        for scope in script.scopes:
            for call in (site.node for site in scope.flow.calls):
                if place := script.place_of(call.line):
                    found = project.infer(scope, call.callee)
                    # What the page defines for itself is in its text already.
                    yield place[1], () if _is_in(found, script.module) else found
        # A directive that only includes a docstring says nothing of its own.
        for link in (link for link in parsed.references if link.passage):
            for name in (link.name, f"{link.module}.{link.name}"):
                if project.own_package(page, name.partition(".")[0]):
                    yield link.line, project.imported(page, name)


def _is_in(values: Values, module: Module) -> bool:
    return any(definition.module is module for definition in _definitions(values))


def _definitions(values: Values) -> list[Class | Function]:
    found = [
        value.cls if isinstance(value, ClassValue) else value.function
        for value in values
        if isinstance(value, ClassValue | FunctionValue)
    ]
    return [definition for definition in found if definition.module.origin == "project"]


def section_layout(
    project: Project,
    page: Module,
    section: Section,
    masker: Masker,
    tokens: int,
    needs: Sequence[Need],
) -> Layout:
    """Show the text, every signature, and then as many bodies as fit."""
    lines, used = section
    if not used:
        return text_layout(project, page, prose_at(page, lines, masker), masker, tokens, needs)
    text = cut_to(prose_at(page, lines, masker), tokens * _TEXT_SHARE)
    room = (tokens - size_of(text.text)) * _HEADERS_SHARE
    first, *others = (outline_block(definition, masker, room / len(used)) for definition in used)
    layout = Layout(
        PromptText(Block("The text", text), first, notes=[_ABOUT_A_PAGE]), masker, tokens
    )
    for block in others:
        layout.add(block)
    layout.add_needed(project, page, needs)
    layout.add_bodies(
        body
        for definition in used
        for body in (
            filter(is_maker, definition.methods) if isinstance(definition, Class) else [definition]
        )
    )
    return layout
