"""The source and the dependencies that the HTML page shows, gathered in the engine's workers."""

from __future__ import annotations

import os
from collections import defaultdict
from typing import TYPE_CHECKING, cast

from msgspec import Struct
from msgspec.structs import replace

from suite_static.analyzer.documents import Document, documents_in
from suite_static.analyzer.results import kind_of
from suite_static.analyzer.semantics.scopes import Class, Function, Module
from suite_static.analyzer.syntax.notebooks import cell_position
from suite_static.analyzer.syntax.texts import last_line
from suite_static.output.order import most_useful_first, reported

if TYPE_CHECKING:
    from collections.abc import Collection, Iterable

    from suite_static.analyzer.results import Finding, Report
    from suite_static.engine import Engine, SourceFile
    from suite_static.resolvers.project import Project

_MOST_LINES = 120
_LONGEST_LINE = 400
_CONTEXT = 6
_MOST_CALLS = 20

Lines = list[tuple[int, str]]
"""Source lines with their numbers, which may have gaps."""


class Call(Struct, array_like=True, frozen=True):
    caller: str
    """A dotted name, or "" for the function on view."""
    callee: str
    guessed: bool


class View(Struct, frozen=True, omit_defaults=True):
    docstring: Lines
    code: Lines
    elsewhere: list[Lines]
    """For each finding, the source around its code line when that is outside the function."""
    calls: list[Call]
    """A tree, nearest first: each dependency is a callee once."""
    more_calls: bool = False
    words: tuple[tuple[str, str] | None, ...] = ()
    """For each finding, the text before its wrong words on their line, and the words."""


class Marks(Struct, array_like=True, frozen=True):
    """The lines that one finding points at."""

    doc_line: int | None
    code_line: int | None
    code_path: str | None
    doc_column: int | None
    doc_end_column: int | None
    doc_cell: int
    code_cell: int
    """In a notebook, the cells in which the lines count. Otherwise 0."""


class ViewRequest(Struct, array_like=True, frozen=True):
    cell: int
    line: int
    kind: str
    marks: list[Marks]
    max_depth: int


Views = dict[tuple[str, int, int, str], View]
"""By the result's position and kind."""


def collect_views(
    engine: Engine, files: Iterable[SourceFile], report: Report, max_depth: int
) -> Views:
    """Gather a view of each result that has a verdict, a finding or a suspicion."""
    requests: dict[str, list[ViewRequest]] = defaultdict(list)
    for result in most_useful_first(report.results):
        if result.status != "unjudged" or result.suspicions:
            (path, cell, line), marks = result.position, [*map(_marks, reported(result))]
            requests[path].append(ViewRequest(cell, line, kind_of(result), marks, max_depth))
    work = [(file, requests[file.display]) for file in files if file.display in requests]
    return {
        (file.display, request.cell, request.line, request.kind): view
        for file, views in engine.map(make_views, work)
        # Otherwise it is an error, and the page makes do with the lines quoted in the report.
        if isinstance(views, list)
        for request, view in zip(requests[file.display], views, strict=True)
        if view
    }


def _marks(finding: Finding) -> Marks:
    code_path = finding.code_path and os.path.abspath(finding.code_path)
    columns = finding.doc_column, finding.doc_end_column
    cells = finding.doc_cell or 0, finding.code_cell or 0
    return Marks(finding.doc_line, finding.code_line, code_path, *columns, *cells)


def make_views(project: Project, module: Module, requests: list[ViewRequest]) -> list[View | None]:
    """Make the views of one file. This is the engine's job."""
    documents: dict[tuple[int, str], Document] = {
        (document.line, document.kind): document for document in documents_in(module, project)
    }
    joined = [_through_cells(module, request) for request in requests]
    found = [(documents.get((request.line, request.kind)), request) for request in joined]
    return [_view(project, document, request) if document else None for document, request in found]


def _through_cells(module: Module, request: ViewRequest) -> ViewRequest:
    """Count a notebook's lines as its module does, where a report counts them in each cell."""
    offsets = {0: 0} | {cell.number: cell.first_line - 1 for cell in module.cells}
    marks = [
        replace(
            mark,
            doc_line=mark.doc_line and mark.doc_line + offsets[mark.doc_cell],
            code_line=mark.code_line and mark.code_line + offsets[mark.code_cell],
        )
        for mark in request.marks
    ]
    return replace(request, line=request.line + offsets[request.cell], marks=marks)


def _as_reported(module: Module, line: int) -> int:
    return cell_position(module.cells, line)[1] if module.cells else line


def _view(project: Project, document: Document, request: ViewRequest) -> View:
    owner, source = document.owner, document.texts[0].author.module
    docstrings = [text.docstring for text in document.texts]
    doc_lines = {line for text in docstrings for line in range(text.start_line, text.end_line + 1)}
    nodes = [text.node for text in document.texts if text.node]
    if nodes or isinstance(owner, Module):
        code_lines = {line for node in nodes for line in range(node.line, last_line(node) + 1)}
    else:
        # The `def` line stays even where a one-line function has its docstring on it.
        code_lines = set(_span(owner)) - (doc_lines if source is owner.module else set())
        code_lines.add(owner.line)
    doc_marks = [mark.doc_line for mark in request.marks]
    code_marks = [mark.code_line for mark in request.marks if not mark.code_path]
    is_function = isinstance(owner, Function) and not nodes
    calls = _calls(project, cast("Function", owner), request.max_depth) if is_function else []
    return View(
        docstring=_excerpt(source, doc_lines, doc_marks),
        code=_excerpt(owner.module, code_lines, code_marks),
        elsewhere=[_elsewhere(project, owner.module, mark, code_lines) for mark in request.marks],
        calls=calls[:_MOST_CALLS],
        more_calls=len(calls) > _MOST_CALLS,
        words=tuple(_wrong_words(source, mark) for mark in request.marks),
    )


def _wrong_words(source: Module, mark: Marks) -> tuple[str, str] | None:
    if not (mark.doc_line and mark.doc_column and mark.doc_end_column):
        return None
    line = source.lines[mark.doc_line - 1]
    before, through = (
        line[: at - 1].expandtabs(4) for at in (mark.doc_column, mark.doc_end_column)
    )
    words = through[len(before) :]
    return (before, words) if len(through) <= _LONGEST_LINE and words != line.strip() else None


def _span(function: Class | Function) -> range:
    return range(function.facts.start_line, function.facts.end_line + 1)


def _elsewhere(project: Project, home: Module, mark: Marks, own: set[int]) -> Lines:
    line = mark.code_line
    if line is None or (not mark.code_path and line in own):
        return []
    module = project.module_at(mark.code_path) if mark.code_path else home
    if module is None:
        return []
    holders = [function for function in module.functions if line in _span(function)]
    span = _span(holders[-1]) if holders else range(line - 2, line + 3)
    return _excerpt(module, span, [line])


def _excerpt(module: Module, numbers: Collection[int], marked: Iterable[int | None]) -> Lines:
    """Take the given lines; of a long run, only the start and what is near a marked line."""
    present = sorted(number for number in numbers if 1 <= number <= len(module.lines))
    if len(present) > _MOST_LINES:
        near = {line + step for line in marked if line for step in range(-_CONTEXT, _CONTEXT + 1)}
        near.update(present[: _CONTEXT if near else _MOST_LINES], present[-1:])
        present = [number for number in present if number in near]
    return [(_as_reported(module, line), _clipped(module.lines[line - 1])) for line in present]


def _clipped(line: str) -> str:
    line = line.rstrip().expandtabs(4)
    return line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + " ..."


def _calls(project: Project, function: Function, max_depth: int) -> list[Call]:
    """Walk the dependencies breadth first, and stop once there are more than can be drawn."""
    calls: list[Call] = []
    seen = {function.full_name}
    queue = [("", function, 0)]
    for name, caller, depth in queue:
        if depth >= max_depth or len(calls) > _MOST_CALLS:
            break
        edges = project.dependencies(caller).edges
        for edge in sorted(edges, key=lambda edge: edge.how == "guess"):
            callee, guessed = edge.target, edge.how == "guess"
            if callee.full_name not in seen:
                seen.add(callee.full_name)
                calls.append(Call(name, callee.full_name, guessed))
                if callee.module.origin == "project" and not guessed:
                    queue.append((callee.full_name, callee, depth + 1))
    return calls
