"""Check and judge the selected items all at once."""

from collections import defaultdict
from collections.abc import Sequence

from pydantic import BaseModel

from suite_static.analyzer.results import DocumentResult, FunctionResult, Report, Summary
from suite_static.engine import Engine, display_path
from suite_static.output import wording
from suite_static.providers.running import run_sync
from suite_static.testing import run_settings
from suite_static.testing.checking import check
from suite_static.testing.plugin.nodes import FunctionItem
from suite_static.workflow.cells import in_cells
from suite_static.workflow.check_run import CheckRun, ResultRow
from suite_static.workflow.checks import beyond_functions
from suite_static.workflow.selection import Selection


class Verdicts(BaseModel):
    results: dict[str, DocumentResult | FunctionResult] = {}
    """By `place_of`."""
    notes: list[str] = []
    """Sentences for the end of the run."""


def place_of(item: FunctionItem) -> str:
    return f"{item.file}:{item.line}:{item.kind}"


def decide(engine: Engine, selection: Selection, items: Sequence[FunctionItem]) -> Verdicts:
    lines = defaultdict(set)
    for item in items:
        lines[item.file].add(item.line)
    checks = check(engine, selection, lines)
    notes = [warning for file_filter in checks.filters for warning in file_filter.warnings()]
    if engine.options.model:
        notes += _judge(engine, checks, {place_of(item): item.nodeid for item in items})
    notes += [f"{error.path} could not be read: {error.message}" for error in engine.errors]
    results = {_place(row): in_cells(row.result, row.filter.checked.cells) for row in checks.rows}
    causes = {error.path: error.message for error in checks.errors}
    for item in (item for item in items if place_of(item) not in results):
        path = display_path(item.file)
        reason = f"not checked: {causes.get(path, 'the file changed during the run')}"
        results[place_of(item)] = FunctionResult(
            path=path, qualname=item.name, line=item.line, status="error", reason=reason
        )
    return Verdicts(results=results, notes=notes)


def _judge(engine: Engine, checks: CheckRun, tests: dict[str, str]) -> list[str]:
    from suite_static.testing.pending import PendingVerdicts, cases_for

    open_rows = (
        row for row in checks.rows if row.result.status == "unjudged" and _place(row) in tests
    )
    rows = [row for row in open_rows if row.filter.wants_verdict(row.function)]
    recording = run_settings.current().recording
    if recording and recording.replaying and recording.file and not recording.file.has_texts:
        # A recording that was made before classes, overrides and pages were judged has none.
        rows = [
            r for r in rows if r.function.is_own_docstring or recording.has_test(tests[_place(r)])
        ]
    cases = cases_for(engine, rows)
    for case in cases:
        case.test = tests[_place(case.row)] if case.row else None
    done = run_sync(PendingVerdicts(engine, cases).ask())
    report = Report(model=engine.options.model, summary=Summary(spending=done.spending))
    warnings = [
        f"{case.test}: {warning}" for case in cases for warning in case.topic.result.warnings
    ]
    others = beyond_functions([row.function for row in rows])
    return [*others, *done.notices, *warnings, *wording.summary_notes(report)]


def _place(row: ResultRow) -> str:
    return f"{row.filter.target.file.path}:{row.result.line}:{row.function.kind}"
