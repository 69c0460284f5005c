"""A page is asked about a section at a time, and gets one result."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from suite_static.analyzer.results import FunctionResult, Status, kind_of
from suite_static.judging.prompt.pages import list_sections

if TYPE_CHECKING:
    from suite_static.engine import Engine, SourceFile

_WORST_FIRST: tuple[Status, ...] = ("fail", "error", "uncertain", "unjudged", "pass")


def split_pages(
    engine: Engine, wanted: Sequence[tuple[SourceFile, FunctionResult]]
) -> list[list[FunctionResult]]:
    """Give what to ask about for each result: itself, or the sections of a page that use code."""
    pages = [(file, None) for file, result in wanted if kind_of(result) == "page"]
    starts = {
        file: found for file, found in engine.map(list_sections, pages) if isinstance(found, list)
    }
    blank = {"status": "unjudged", "findings": [], "warnings": []}
    return [
        [result.model_copy(update={**blank, "line": line}) for line in starts.get(file, ())]
        if kind_of(result) == "page"
        else [result]
        for file, result in wanted
    ]


def rejoined(whole: FunctionResult, parts: Sequence[FunctionResult]) -> FunctionResult:
    """Undo `split_pages`, once the parts have their verdicts."""
    if kind_of(whole) != "page" or not parts:
        return parts[0] if parts else whole
    worst = min(parts, key=lambda part: _WORST_FIRST.index(part.status))
    return whole.model_copy(
        update={
            "status": "fail" if whole.status == "fail" else worst.status,
            "findings": [finding for part in (whole, *parts) for finding in part.findings],
            "warnings": [warning for part in (whole, *parts) for warning in part.warnings],
            "reason": next(filter(None, (part.reason for part in (worst, *parts))), None),
            "reasoning": worst.reasoning,
            "votes": worst.votes,
        }
    )
