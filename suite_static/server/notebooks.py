"""A notebook is checked whole, as a scan would read it, and shown cell by cell."""

import json
from collections.abc import Sequence
from dataclasses import replace

from suite_static.analyzer.results import FunctionResult
from suite_static.server.checker import Checked


def notebook_text(sources: Sequence[str | None]) -> str:
    """Write cells as a notebook's file would hold them. None is a cell that is not Python."""
    cells = [
        {"cell_type": "raw" if source is None else "code", "source": source or ""}
        for source in sources
    ]
    return json.dumps({"cells": cells})


def in_cell(checked: Checked, number: int, source: str) -> Checked:
    """Give what was found in one cell, as if it were a file. It has no repairs."""
    results = [part for result in checked.results if (part := _part_in_cell(result, number))]
    return replace(checked, text=source, results=results, repairs={}, judgeable=())


def _part_in_cell(result: FunctionResult, number: int) -> FunctionResult | None:
    is_home = result.cell == number
    # The comment that dismisses a finding belongs in the result's own cell.
    changes = {} if is_home else {"ignore_comment": None}
    findings, suspicions = (
        [f.model_copy(update=changes) for f in found if (f.doc_cell or result.cell) == number]
        for found in (result.findings, result.suspicions)
    )
    line = result.line if is_home else next((f.doc_line for f in (*findings, *suspicions)), None)
    update = {"findings": findings, "suspicions": suspicions, "line": line}
    return result.model_copy(update=update) if line else None
