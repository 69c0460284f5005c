"""Work out, for each finding, the comment that dismisses it and the line to put it above."""

from __future__ import annotations

from collections import defaultdict
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from suite_static.analyzer.docstrings.pages import read_page
from suite_static.analyzer.results import FileError, Finding, FunctionResult, Replacement, kind_of
from suite_static.analyzer.semantics.scopes import Module
from suite_static.analyzer.syntax.notebooks import cell_at, cell_position

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from suite_static.analyzer.docstrings.pages.page import ParsedPage
    from suite_static.engine import Engine, SourceFile
    from suite_static.resolvers.project import Project
    from suite_static.workflow.check_run import ResultRow

_NEAREST_BLOCKS = 6

Request = tuple[int, str]
"""The line that a comment must cover, and the rule that it names."""
Insertion = tuple[int, list[str]]
"""A line, and the lines to put above it."""
_Found = TypeVar("_Found", bound=Finding)


def add_ignore_comments(engine: Engine, rows: Sequence[ResultRow]) -> None:
    """Give each finding and suspicion its `ignore_comment`, unless the scan obeys no comment."""
    rows = [row for row in rows if row.result.findings or row.result.suspicions]
    if engine.options.untrusted or not rows:
        return
    wanted: dict[SourceFile, list[Request]] = defaultdict(list)
    for row in rows:
        found = (*row.result.findings, *row.result.suspicions)
        wanted[row.filter.target.file] += [_wanted(row.result, finding) for finding in found]
    comments = {
        file: dict(zip(wanted[file], insertions, strict=True))
        for file, insertions in engine.map(place_comments, wanted.items())
        if not isinstance(insertions, FileError)
    }

    def commented(row: ResultRow, finding: _Found) -> _Found:
        insertion = comments.get(row.filter.target.file, {}).get(_wanted(row.result, finding))
        comment = insertion and Replacement(line=insertion[0], old=[], new=insertion[1])
        return finding.model_copy(update={"ignore_comment": comment})

    for row in rows:
        findings = [commented(row, finding) for finding in row.result.findings]
        suspicions = [commented(row, suspicion) for suspicion in row.result.suspicions]
        row.result = row.result.model_copy(update={"findings": findings, "suspicions": suspicions})


def _wanted(result: FunctionResult, finding: Finding) -> Request:
    return (finding.doc_line or 0) if kind_of(result) == "page" else result.line, finding.rule


def place_comments(
    project: Project, module: Module, wanted: list[Request]
) -> list[Insertion | None]:
    """Place the comments of one file. This is the engine's job."""
    place = _in_page if module.is_page else _in_notebook if module.cells else _in_code
    return [place(module, line, f"suite-static: ignore[{rule}]") for line, rule in wanted]


def _in_code(module: Module, line: int, directive: str) -> Insertion:
    """Put the comment on a line of its own above the text's owner, where it can harm no code."""
    lines = module.lines
    # It must part neither a `#:` comment from its attribute nor a line from its continuation.
    while line > 1 and (
        lines[line - 2].lstrip().startswith("#:") or lines[line - 2].endswith("\\")
    ):
        line -= 1
    comment = f"{_indent(lines[line - 1])}# {directive}"
    return line, [comment]


def _in_notebook(module: Module, line: int, directive: str) -> Insertion | None:
    cell = cell_at(module.cells, line)
    if cell.markdown:
        return 1, [f"<!-- {directive} -->"]
    if cell.margins:
        return None  # A line without the cell's prompts or indentation could stop it parsing.
    line, new = _in_code(module, line, directive)
    return cell_position(module.cells, line)[1], new


def _in_page(module: Module, line: int, directive: str) -> Insertion | None:
    """Take the nearest place at which the comment covers the line and the page reads as before."""
    lines, page = module.lines, read_page(module.path, module.source)
    comment = f".. {directive}" if module.path.lower().endswith(".rst") else f"<!-- {directive} -->"
    for start in _block_starts(page, lines, line) if line else ():
        new = [_indent(lines[start - 1]) + comment, ""]
        edited = read_page(module.path, "\n".join([*lines[: start - 1], *new, *lines[start - 1 :]]))
        covered = (edited.covered_by(found) for found in edited.comments if found.line == start)
        if line + len(new) in next(covered, ()) and _content(edited) == _content(page):
            return start, new
    return None


def _block_starts(page: ParsedPage, lines: list[str], line: int) -> Iterator[int]:
    """Yield the starts of the nearest blocks at or above a line, and then that of its section."""
    in_code = {number for example in page.examples for number in example.lines}

    def upwards(last: int) -> Iterator[int]:
        for start in range(last, 0, -1):
            above = ["", "", *lines[max(0, start - 3) : start - 1]][-2:]
            # A reStructuredText label must stay next to what it names.
            is_free = not above[1].strip() and not above[0].lstrip().startswith(".. _")
            if is_free and lines[start - 1].strip() and start not in in_code:
                yield start

    yield from islice(upwards(line), _NEAREST_BLOCKS)
    section = max((heading.line for heading in page.headings if heading.line <= line), default=1)
    yield from islice(upwards(section), 1)


def _content(page: ParsedPage) -> object:
    prose = [row.text for row in page.rows if row.text]
    return prose, [example.source for example in page.examples], [h.title for h in page.headings]


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]
