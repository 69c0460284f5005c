"""Give a notebook's results their cells. Until the report, its lines count through all cells."""

from collections.abc import Sequence

from suite_static.analyzer.results import Finding, FunctionResult
from suite_static.analyzer.syntax.notebooks import Cell, cell_at, cell_position


def in_cells(result: FunctionResult, cells: Sequence[Cell]) -> FunctionResult:
    if not cells:
        return result
    cell, line = cell_position(cells, result.line)
    findings = [_finding_in_cells(finding, cells) for finding in result.findings]
    suspicions = [_finding_in_cells(suspicion, cells) for suspicion in result.suspicions]
    moved = {"cell": cell, "line": line, "findings": findings, "suspicions": suspicions}
    return result.model_copy(update=moved)


def _finding_in_cells(finding: Finding, cells: Sequence[Cell]) -> Finding:
    moved: dict[str, object] = {}
    if finding.doc_line and not finding.doc_path:
        moved["doc_cell"], moved["doc_line"] = cell_position(cells, finding.doc_line)
        cell = cell_at(cells, finding.doc_line)
        moved["replacements"] = [
            part.model_copy(update={"line": part.line - cell.first_line + 1})
            for part in finding.replacements
        ]
        if cell.margins and finding.doc_column and finding.doc_end_column:
            margin = cell.margins[finding.doc_line - cell.first_line]
            moved["doc_column"] = finding.doc_column + margin
            moved["doc_end_column"] = finding.doc_end_column + margin
    if finding.code_line and not finding.code_path:
        moved["code_cell"], moved["code_line"] = cell_position(cells, finding.code_line)
    return finding.model_copy(update=moved)
