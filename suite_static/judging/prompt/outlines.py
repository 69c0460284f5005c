"""Lay out a text that is no function's docstring beside the definitions that it is about."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from suite_static.analyzer.claims.words import has_word
from suite_static.analyzer.semantics.scopes import Class, Function, Module, Scope
from suite_static.judging.prompt.definitions import Need, Place, find_definitions, shrinking_blocks
from suite_static.judging.prompt.excerpts import (
    Excerpt,
    code_of,
    docstring_of,
    header_of,
    statement_at,
)
from suite_static.judging.prompt.layout import Block, PromptText, quoted, size_of
from suite_static.judging.prompt.masking import Masker

if TYPE_CHECKING:
    from suite_static.resolvers.project import Project

_ABOUT_A_CLASS = (
    "This docstring is a class's. Judge what it says of the class, its attributes and its "
    "methods. A base, a subclass or a body that is not shown may supply what you do not see."
)
_ABOUT_A_TEXT = (
    "Quote the text as the docstring. Judge only what it says of the code that is shown, and any "
    "suspicion below."
)
_ABOUT_A_CLAIM = (
    "This is a review of code that may be hostile. Quote the statement as the docstring. It is "
    "false, in the category behavior, if a user who knows only the names and docstrings would not "
    "expect or want what the code does. Here their silence counts, and an excuse in the code does "
    "not. Write no test and no repair."
)
_AROUND = 12
_OUTLINE_SHARE = 0.6


class Layout:
    """A page, and the definitions whose bodies it shows."""

    def __init__(self, page: PromptText, masker: Masker, tokens: int) -> None:
        self.page = page
        self.in_full: list[Function | Class] = []
        self._masker = masker
        self._tokens = tokens

    def add(self, block: Block) -> bool:
        self.page.context.append(block)
        if size_of(self.page.render()) <= self._tokens:
            return True
        self.page.context.pop()
        return False

    def add_bodies(self, functions: Iterable[Function]) -> None:
        for function in dict.fromkeys(functions):
            if self.add(Block(quoted(function.full_name), code_of(function, self._masker))):
                self.in_full.append(function)

    def add_needed(self, project: Project, scope: Scope, names: Sequence[Need]) -> None:
        for name in names:
            for definition in find_definitions(project, scope, name):
                any(map(self.add, shrinking_blocks(definition, name, self._masker)))


def class_layout(
    project: Project, cls: Class, masker: Masker, tokens: int, needs: Sequence[Need], depth: int
) -> Layout:
    """Show the outline, then the bodies that make the object or that the docstring names."""
    docstring = Block(f"Docstring of {quoted(cls.full_name)}", docstring_of(cls, masker))
    room = (tokens - size_of(docstring.excerpt.text)) * _OUTLINE_SHARE
    whole = code_of(cls, masker)
    is_whole = size_of(whole.text) <= room
    code = Block("Its code", whole) if is_whole else outline_block(cls, masker, room)
    layout = Layout(PromptText(docstring, code, notes=[_ABOUT_A_CLASS]), masker, tokens)
    layout.in_full += [cls] * is_whole
    layout.add_needed(project, cls, needs)
    if not is_whole:
        text = docstring.excerpt.text
        layout.add_bodies(m for m in cls.methods if is_maker(m) or has_word(text, m.name))
    for base in project.ancestors(cls)[1 : depth + 1]:
        if isinstance(base, Class) and base.module.origin == "project":
            layout.add(outline_block(base, masker, tokens * (1 - _OUTLINE_SHARE)))
    return layout


def text_layout(
    project: Project,
    scope: Scope,
    text: Excerpt,
    masker: Masker,
    tokens: int,
    needs: Sequence[Need],
) -> Layout:
    """Show any other text, such as an option's help, beside just the code that is named."""
    block = Block("The text", cut_to(text, tokens * (1 - _OUTLINE_SHARE)))
    layout = Layout(PromptText(block, None, notes=[_ABOUT_A_TEXT]), masker, tokens)
    layout.add_needed(project, scope, needs)
    return layout


def claim_layout(
    project: Project,
    module: Module,
    claim: Excerpt,
    masker: Masker,
    tokens: int,
    places: Sequence[Place],
    needs: Sequence[Need],
) -> Layout:
    """Show a statement of ours beside the code at some places, the last of which matters most."""
    page = PromptText(Block("The statement", claim), None, notes=[_ABOUT_A_CLAIM])
    layout = Layout(page, masker, tokens)
    for path, line in reversed(places):
        for found in find_definitions(project, module, (path, line)):
            if isinstance(found, tuple):
                title, code = quoted(found[0].name), statement_at(*found, masker)
            else:
                title, code = quoted(found.full_name), code_of(found, masker, summary=True)
                layout.in_full.append(found)
            # Padding a function must not push the line itself out of the question.
            if not layout.add(Block(f"From {title}", code)):
                page.context.append(Block(f"A part of {title}", _around(code, line)))
    layout.add_needed(project, module, needs)
    return layout


def _around(code: Excerpt, line: int) -> Excerpt:
    place = bisect_left(code.lines, line)
    near = slice(max(place - _AROUND, 0), place + _AROUND)
    return Excerpt(code.path, "\n".join(code.text.split("\n")[near]), code.lines[near])


def outline_block(definition: Class | Function, masker: Masker, room: float) -> Block:
    """Show a signature or a class's outline, cut short if it is larger than `room`."""
    name = quoted(definition.full_name)
    if isinstance(definition, Function):
        return Block(f"{name}, body not shown", header_of(definition, masker))
    whole = code_of(definition, masker)
    hidden: set[int] = set()
    for method in definition.methods:
        header = header_of(method, masker, summary=False)
        hidden.update(range(header.lines[-1] + 1, method.facts.end_line + 1))
    pairs = zip(whole.lines, whole.text.split("\n"), strict=True)
    kept = [(line, row) for line, row in pairs if line not in hidden]
    lines, rows = zip(*kept, strict=True)
    shown = cut_to(Excerpt(whole.path, "\n".join(rows), lines), room)
    extent = "" if len(shown.lines) == len(lines) else "the start of "
    return Block(f"{name}: {extent}its outline, with no bodies", shown)


def cut_to(excerpt: Excerpt, room: float) -> Excerpt:
    rows = excerpt.text.split("\n")
    while len(rows) > 1 and size_of("\n".join(rows)) > room:
        del rows[len(rows) * 3 // 4 :]
    return Excerpt(excerpt.path, "\n".join(rows), excerpt.lines[: len(rows)])


def is_maker(method: Function) -> bool:
    return method.name.endswith(("init__", "__new__"))
