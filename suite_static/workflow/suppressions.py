"""Find `# suite-static: ignore[rule]` comments, and the documents that each is on."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from msgspec import Struct

from suite_static.analyzer.docstrings.pages import read_page
from suite_static.analyzer.rules.rule import Kind
from suite_static.analyzer.semantics.scopes import Class, Function, Module

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from suite_static.analyzer.documents import Document
    from suite_static.analyzer.syntax.facts import Comment

_DIRECTIVE = re.compile(r"#\s*suite[-_]static\s*:\s*(.*)", re.IGNORECASE)
_HTML_COMMENT = re.compile(r"<!--(.{0,300}?)-->")
_NAMED = re.compile(r"ignore\s*\[([^\]]*)\]", re.IGNORECASE)
_BLANKET = re.compile(r"ignore\s*($|#|--?\s)", re.IGNORECASE)


Place = tuple[int, Kind]
"""Tells a document from the others of its file: its line and kind."""


class Suppression(Struct, array_like=True, frozen=True, gc=False):
    line: int
    rules: tuple[str, ...]
    """("all",) when the comment names none, and empty when it cannot be read."""
    places: tuple[Place, ...]
    """The documents that it is on."""
    lines: tuple[int, int] | None = None
    """In a page, the first line that it is on and the one after the last."""

    def covers(self, line: int | None) -> bool:
        return self.lines is None or self.lines[0] <= (line or 0) < self.lines[1]


def find_suppressions(module: Module, documents: Sequence[Document]) -> list[Suppression]:
    if module.is_page:
        return list(_in_page(module)) if documents else []
    found = []
    for comment in module.facts.comments:
        if directive := _DIRECTIVE.search(comment.text):
            covered = _documents_under(comment, module, documents)
            places = tuple((document.line, document.kind) for document in covered)
            found.append(Suppression(comment.line, _named_rules(directive[1]), places))
    for cell in module.cells:
        for comment_in_cell in _HTML_COMMENT.finditer(cell.markdown):
            if directive := _DIRECTIVE.match("#" + comment_in_cell[1].rstrip()):
                line = cell.first_line + cell.markdown.count("\n", 0, comment_in_cell.start())
                whole: Place = (cell.first_line, "module")
                found.append(Suppression(line, _named_rules(directive[1]), (whole,)))
    return found


def _in_page(module: Module) -> Iterator[Suppression]:
    page = read_page(module.path, module.source)
    places: tuple[Place, ...] = ((1, "page"),)
    for comment in page.comments:
        if directive := _DIRECTIVE.match("#" + comment.text.removeprefix("..")):
            lines = page.covered_by(comment)
            rules = _named_rules(directive[1])
            yield Suppression(comment.line, rules, places, (lines.start, lines.stop))
    for example in page.examples:
        for line, text in zip(example.lines, example.source.split("\n"), strict=True):
            rules = _named_rules(directive[1]) if (directive := _DIRECTIVE.search(text)) else ()
            # Any other comment in a code block is only being shown to the reader.
            if example.is_python and {"all", "broken-example"} & {*rules}:
                yield Suppression(line, rules, places, (example.lines[0], example.lines[-1] + 1))


def _named_rules(directive: str) -> tuple[str, ...]:
    if named := _NAMED.match(directive):
        return tuple(dict.fromkeys(named[1].replace(",", " ").split()))
    # Anything else, such as `ignore=wrong-default`, must not quietly hide every rule.
    return ("all",) if _BLANKET.match(directive) else ()


def _documents_under(
    comment: Comment, module: Module, documents: Sequence[Document]
) -> Iterator[Document]:
    """A comment is on the text that it stands in or above, and on a definition's own texts."""
    below = _line_below(comment, module)
    owner = _definition_at(below, comment, module) or _definition_around(comment, module)
    if isinstance(owner, Class):
        docstring = owner.facts.docstring
        if comment.line > (docstring.end_line if docstring else owner.line):
            owner = None
    for document in documents:
        scope = document.owner
        # A finding in a class docstring can belong to the constructor.
        made = scope.parent if isinstance(scope, Function) and scope.name == "__init__" else scope
        is_owned = owner in (scope, made)
        is_around = document.kind not in ("function", "class") and document.holds(below)
        if is_around or (is_owned and document.kind != "attribute"):
            yield document


def _line_below(comment: Comment, module: Module) -> int:
    """Find the code that a comment shares its line with, or that stands under its block."""
    line = comment.line
    while line < len(module.lines) and module.lines[line - 1].lstrip().startswith("#"):
        line += 1
    return line


def _definition_at(line: int, comment: Comment, module: Module) -> Class | Function | None:
    if _indent(module.lines[line - 1]) < _indent(module.lines[comment.line - 1]):
        return None
    return next((d for d in module.definitions if d.facts.start_line == line), None)


def _definition_around(comment: Comment, module: Module) -> Class | Function | None:
    line = comment.line
    around = (d for d in module.definitions[::-1] if d.facts.start_line <= line <= d.facts.end_line)
    return next(around, None)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
