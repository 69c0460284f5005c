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
    findings = [f for f in result.findings if (f.doc_cell or result.cell) == number]
    suspicions = [s for s in result.suspicions if (s.doc_cell or result.cell) == number]
    both = [*findings, *suspicions]
    line = result.line if result.cell == number else both and both[0].doc_line
    update = {"findings": findings, "suspicions": suspicions, "line": line}
    return result.model_copy(update=update) if line else None
