"""A scan from start to finish: select, check, fix, judge, report."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from suite_static.analyzer.results import (
    FileError,
    FunctionResult,
    Report,
    Spending,
    Summary,
    report_of,
)
from suite_static.analyzer.syntax.formats import is_page
from suite_static.engine import Engine, SourceFile, display_path
from suite_static.errors import UsageError, did_you_mean
from suite_static.workflow.anchors import working_folder
from suite_static.workflow.baseline import entries_to_replace, read_baseline
from suite_static.workflow.cells import in_cells
from suite_static.workflow.check_run import CheckRun, ResultRow
from suite_static.workflow.checks import beyond_functions
from suite_static.workflow.files import check_distinct, check_writable
from suite_static.workflow.selection import Paths, no_python_file, select_paths, select_source

if TYPE_CHECKING:
    from pathlib import Path

    from suite_static.judging.estimates import Estimate
    from suite_static.options import Options
    from suite_static.workflow.diff.base import Base
    from suite_static.workflow.fixes import FixedFile
    from suite_static.workflow.selection import Selection

Progress = Callable[[str, int, int], None]
"""Called with the name of a stage, its steps done and its steps in all."""


class Scan:
    """The selected functions of some paths. With `source`, of that text in place of a file."""

    def __init__(
        self,
        engine: Engine,
        paths: Paths,
        on_progress: Progress = lambda stage, done, total: None,
        source: str | bytes | None = None,
    ) -> None:
        self._engine = engine
        self._options = options = engine.options
        self._on_progress = on_progress
        _refuse_conflicts(options)
        self.notices: list[str] = []
        """Sentences for the user that are no part of the report."""
        self._base: Base | None = None
        self._selection = (
            self._select(paths) if source is None else select_source(engine, source, *paths)
        )
        self.baselines = self._selection.baselines
        self._known = [entry for path in self.baselines for entry in read_baseline(path)]
        self.model_fixes: list[FixedFile] = []
        """The files as a model's repairs leave them, or would."""

    def _select(self, paths: Paths) -> Selection:
        engine, options = self._engine, self._options
        selection = select_paths(engine, paths)
        if options.diff is None and not options.dependents:
            return selection
        from suite_static.workflow.diff.narrowing import narrowed_to_change, with_broken_dependents

        progress = partial(self._on_progress, "Comparing")
        if options.diff is not None:
            selection, change = narrowed_to_change(engine, selection, options.diff, progress)
            self._base = change.base
        if options.dependents:
            try:
                selection = with_broken_dependents(engine, selection, progress)
            except UsageError as error:  # The hook must still check what it was given.
                self.notices.append(f"only the named files were checked: {error}")
        return selection

    @property
    def files(self) -> list[SourceFile]:
        return [target.file for target in self._selection.targets]

    def run(self) -> Report:
        return self.report(self.fix(write=True) if self._options.fix else [])

    def fix(self, *, write: bool) -> list[FixedFile]:
        """Work out the repairs. If they are to be written, give only those that were."""
        from suite_static.workflow.fixes import plan_fixes

        done = []
        for fixed in plan_fixes(self._engine, lambda: self._check().filters):
            if write and (obstacle := fixed.write()):
                self.notices.append(f"{fixed.file.display} was not fixed: {obstacle}")
            else:
                done.append(fixed)
            if not write or obstacle:
                self._engine.add_source(fixed.file.path, fixed.before, fixed.file.root)
        return done

    def estimate(self) -> tuple[Estimate, list[FileError]]:
        """Price the run, and give the files that the price leaves out."""
        from suite_static.judging.runner import estimate

        checks = self._check()
        wanted = [(row.filter.target.file, row.result) for row in self._to_judge(checks)]
        return estimate(self._engine, wanted), self._errors(checks)

    def report(self, fixed: list[FixedFile], *, preview_fixes: bool = False) -> Report:
        options, selection = self._options, self._selection
        checks = self._check()
        self.notices += [
            warning for file_filter in checks.filters for warning in file_filter.warnings()
        ]
        self._refuse_bare_prose(checks)
        self._warn_of_idle_names(checks)
        if checks.rows and not (options.model or any(t.request.rules for t in selection.targets)):
            self.notices.append("no static rule is on and no model is named: nothing was checked")
        spending = self._judge(checks)
        if options.write_tests:
            self._write_tests(checks, options.write_tests)
        if options.unsafe_fixes if options.fix else preview_fixes:
            self._repair_docstrings(checks)
            fixed = [*fixed, *self.model_fixes] if options.fix else fixed
        self.notices += self._engine.notices
        if options.write_baseline:
            count = checks.record(options.write_baseline)
            self.notices.append(f"wrote the baseline {options.write_baseline}; entries: {count}")
        results = [in_cells(row.result, row.filter.checked.cells) for row in checks.rows]
        pages = sum(is_page(file.path) for file in self.files)
        errors = self._errors(checks)
        idle_in = checks.filters if options.show_unused_suppressions else []
        summary = Summary.counting(
            results,
            errors,
            files=len(selection.targets) - pages,
            pages=pages,
            excluded_files=selection.found.excluded_files,
            passed_over=sorted(map(display_path, selection.found.passed_over)),
            spending=spending,
            fixed=sum(file.repairs for file in fixed),
            baseline_fixed=checks.fixed_entries(),
            unused_suppressions=[
                unused for file_filter in idle_in for unused in file_filter.unused_suppressions()
            ],
            **checks.hidden(),
        )
        return report_of(
            results,
            model=options.model,
            errors=errors,
            summary=summary,
            shard=selection.shard,
            working_folder=working_folder(),
        )

    def _check(self) -> CheckRun:
        on_progress = partial(self._on_progress, "Checking")
        return CheckRun(self._engine, self._selection, self._known, on_progress)

    def _errors(self, checks: CheckRun) -> list[FileError]:
        every_error = {*self._selection.errors, *checks.errors, *self._engine.errors}
        return sorted(every_error, key=lambda error: (error.path, error.line or 0, error.message))

    def _judge(self, checks: CheckRun) -> Spending | None:
        options = self._options
        if not (options.model or options.export_requests or options.import_answers):
            return None
        from suite_static.judging.runner import judge
        from suite_static.output.merging import total_spending

        rows = self._to_judge(checks)
        wanted = [(row.filter.target.file, row.result) for row in rows]
        spent: list[Spending] = []

        def ask(
            engine: Engine, documents: list[tuple[SourceFile, FunctionResult]]
        ) -> list[FunctionResult]:
            judged = judge(engine, documents, partial(self._on_progress, "Judging"))
            self.notices += judged.notices
            spent.extend(filter(None, [judged.spending]))
            return judged.results

        verdicts = list(zip(rows, ask(self._engine, wanted), strict=True))
        if (
            self._base
            and options.new_only
            and not (options.export_requests or options.import_answers)
        ):
            from suite_static.workflow.diff.old_verdicts import hide_old_verdicts

            failed = [row for row, result in verdicts if result.findings != row.result.findings]
            cost = sum(spending.cost_usd or 0 for spending in spent)
            budget = None if options.max_cost is None else max(0, options.max_cost - cost)
            hide_old_verdicts(self._engine, self._base, failed, ask, budget)
        for row, result in verdicts:
            row.result = row.filter.judged_result(row.function, result)
        return total_spending(spent) if len(spent) != 1 else spent[0]

    def _to_judge(self, checks: CheckRun) -> list[ResultRow]:
        rows = [row for row in checks.rows if row.filter.wants_verdict(row.function)]
        self.notices += beyond_functions([row.function for row in rows])
        return rows

    def _write_tests(self, checks: CheckRun, path: Path) -> None:
        from suite_static.judging.remedies.regression_tests import write_tests

        self.notices += write_tests(self._engine, checks.rows, path)

    def _repair_docstrings(self, checks: CheckRun) -> None:
        if any(finding.repair for row in checks.rows for finding in row.result.findings):
            from suite_static.judging.remedies.repairs import repair_docstrings

            self.model_fixes, notices = repair_docstrings(self._engine, checks.rows)
            self.notices += notices

    def _refuse_bare_prose(self, checks: CheckRun) -> None:
        """Pages with no code in or beside them are a wrong path, unless a hook chose them."""
        found, options = self._selection.found, self._options
        paths = [*(file.path for file in found.files), *found.hidden_by_tree, *found.hidden_by_user]
        is_narrowed = options.force_exclude or options.shard or options.only or options.diff
        has_more = checks.rows or checks.errors or found.errors or found.passed_over
        if paths and all(map(is_page, paths)) and not (has_more or is_narrowed):
            error = no_python_file(sorted(map(display_path, found.named)))
            raise UsageError(f"{error}, and no page with code or references")

    def _warn_of_idle_names(self, checks: CheckRun) -> None:
        if self._options.shard or self._options.diff is not None:
            return
        met = {name for file_filter in checks.filters for name in file_filter.checked.matched}
        for name in self._options.only:
            if name.rpartition("::")[2] not in met:
                others = {
                    qualname
                    for file_filter in checks.filters
                    for qualname in file_filter.checked.passed_over
                }
                hint = did_you_mean(name, others)
                self.notices.append(f"--only {name} matches no documented function.{hint}")


def _refuse_conflicts(options: Options) -> None:
    if options.fix and options.untrusted:
        raise UsageError("--fix writes into the scanned tree, which --untrusted forbids")
    if options.fix and options.shard:
        raise UsageError("--fix cannot go with --shard: the shards would not scan the same files")
    if options.write_tests:
        from suite_static.judging.remedies.regression_tests import check_options

        check_options(options, options.write_tests)
    for path in filter(None, (options.write_baseline, options.export_requests)):
        check_writable(path)
        check_distinct(path, {"--import-answers": options.import_answers})
    if options.write_baseline:
        entries_to_replace(options.write_baseline)
    baselines = {"--baseline": options.baseline, "--write-baseline": options.write_baseline}
    check_distinct(options.export_requests, baselines)
