"""Judge the rows of a scan, and hide what comments, baselines and `--new-only` hide."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from suite_static.analyzer.results import AGENT
from suite_static.engine import Engine
from suite_static.judging.estimates import Estimate
from suite_static.judging.polling import Progress
from suite_static.judging.runner import Judged, estimate, judge
from suite_static.judging.topics import Candidate
from suite_static.output.merging import total_spending
from suite_static.workflow.check_run import CheckRun, ResultRow
from suite_static.workflow.checks import beyond_functions
from suite_static.workflow.filtering import FindingFilter
from suite_static.workflow.selection import Selection
from suite_static.workflow.target import DocumentKey, key_of

if TYPE_CHECKING:
    from suite_static.workflow.diff.base import Base
    from suite_static.workflow.diff.comparison import Change


def candidates_of(rows: Sequence[ResultRow], is_change: bool) -> dict[ResultRow, Candidate]:
    """Keep the rows that a judge may be asked about."""
    return {
        row: Candidate(row.filter.target.file, row.result, row.function.unsettled, is_optional)
        for row in rows
        if row.filter.allows_verdict(row.function)
        for is_optional in [not row.function.is_for_model]
        if not is_optional or row.result.suspicions or is_change
    }


def judge_rows(
    engine: Engine,
    rows: Sequence[ResultRow],
    change: Change | None,
    on_progress: Progress | None = None,
) -> Judged:
    """Give each row its verdict."""
    options, wanted = engine.options, candidates_of(rows, bool(change))
    runs = [judge(engine, list(wanted.values()), change, on_progress)]
    verdicts = dict(zip(wanted, runs[0].results, strict=True))
    if change and options.new_only and not (options.export_requests or options.import_answers):
        failed = [row for row in verdicts if verdicts[row].findings != row.result.findings]
        spent = (runs[0].spending and runs[0].spending.cost_usd) or 0
        budget = None if options.max_cost is None else max(0, options.max_cost - spent)
        runs += _judge_old_versions(engine, change.base, failed, budget)
    for row, result in verdicts.items():
        row.result = row.filter.judged_result(row.function, result)
    spendings = [run.spending for run in runs if run.spending]
    notices = [*_other_texts(engine, wanted), *(text for run in runs for text in run.notices)]
    spending = spendings[0] if len(spendings) == 1 else total_spending(spendings)
    return replace(runs[0], spending=spending, notices=notices)


def estimate_rows(
    engine: Engine, rows: Sequence[ResultRow], change: Change | None
) -> tuple[Estimate, list[str]]:
    wanted = candidates_of(rows, bool(change))
    return estimate(engine, list(wanted.values()), change), _other_texts(engine, wanted)


def _other_texts(engine: Engine, wanted: dict[ResultRow, Candidate]) -> list[str]:
    billed = [row.function for row in wanted if row.function.is_for_model]
    return [] if engine.options.model == AGENT else beyond_functions(billed)


def _judge_old_versions(
    engine: Engine, base: Base, failed: Sequence[ResultRow], budget: float | None
) -> list[Judged]:
    """Tell the filters of the rows that a model failed what it finds in their old versions."""
    documents: dict[FindingFilter, dict[DocumentKey, str]] = defaultdict(dict)
    for row in (row for row in failed if base.had(row.filter.target.file.path)):
        documents[row.filter][key_of(row.function)] = ""
    if not documents:
        return []
    targets = [replace(current.target, selected=documents[current]) for current in documents]
    with engine.at_version(base.old) as old:
        old.options = replace(old.options, max_cost=budget, judge_failed=True, limit=None)
        checks = CheckRun(old, Selection(targets), [], lambda done, total: None)
        judged = judge(old, [Candidate(row.filter.target.file, row.result) for row in checks.rows])
    for row, result in zip(checks.rows, judged.results, strict=True):
        row.filter.judged_result(row.function, result)
    found = {then.target.file: then.unsuppressed for then in checks.filters}
    for current in documents:
        current.earlier.add(finding for _, finding in found.get(current.target.file, ()))
    return [judged]
