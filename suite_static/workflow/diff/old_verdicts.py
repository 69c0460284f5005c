"""`--new-only` for a model's findings: have the base commit's version judged too."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from suite_static.analyzer.results import FunctionResult
from suite_static.engine import Engine, SourceFile
from suite_static.workflow.check_run import CheckRun, ResultRow
from suite_static.workflow.diff.base import Base
from suite_static.workflow.filtering import FindingFilter
from suite_static.workflow.selection import Selection
from suite_static.workflow.target import DocumentKey, key_of

Judge = Callable[[Engine, list[tuple[SourceFile, FunctionResult]]], list[FunctionResult]]


def hide_old_verdicts(
    engine: Engine, base: Base, failed: Sequence[ResultRow], judge: Judge, budget: float | None
) -> None:
    """Tell the filters of the rows that a model failed what it finds in their old versions."""
    documents: dict[FindingFilter, dict[DocumentKey, str]] = defaultdict(dict)
    for row in (row for row in failed if base.had(row.filter.target.file.path)):
        documents[row.filter][key_of(row.function)] = ""
    if not documents:
        return
    targets = [replace(current.target, selected=documents[current]) for current in documents]
    with engine.at_version(base.old) as old:
        old.options = replace(old.options, max_cost=budget, judge_failed=True)
        checks = CheckRun(old, Selection(targets), [], lambda done, total: None)
        results = judge(old, [(row.filter.target.file, row.result) for row in checks.rows])
    for row, result in zip(checks.rows, results, strict=True):
        row.filter.judged_result(row.function, result)
    found = {then.target.file: then.unsuppressed for then in checks.filters}
    for current in documents:
        current.earlier.add(finding for _, finding in found.get(current.target.file, ()))
