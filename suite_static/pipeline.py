"""A scan from start to finish, as its stages: select, fix, check, judge, remedy, report.

A scan that the cache answers takes less time than loading the code for `--diff`, fixes and
judging, so each stage loads that when it is asked for.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from suite_static.analyzer.results import FileError, Report, Spending, Summary, report_of
from suite_static.analyzer.syntax.formats import is_page
from suite_static.engine import Engine, display_path
from suite_static.errors import UsageError
from suite_static.workflow import usage
from suite_static.workflow.anchors import working_folder
from suite_static.workflow.baseline import KnownFinding, read_baseline
from suite_static.workflow.cells import in_cells
from suite_static.workflow.check_run import CheckRun
from suite_static.workflow.fixes import FixedFile, plan_fixes
from suite_static.workflow.ignore_comments import add_ignore_comments
from suite_static.workflow.selection import Paths, Selection, select_paths, select_source

if TYPE_CHECKING:
    from suite_static.judging.estimates import Estimate
    from suite_static.workflow.diff.comparison import Change

Progress = Callable[[str, int, int], None]
"""Called with the name of a stage, its steps done and its steps in all."""


@dataclass
class Scan:
    """What is selected, and what the stages have to tell."""

    engine: Engine
    selection: Selection
    on_progress: Progress
    change: Change | None = None
    known: list[KnownFinding] = field(default_factory=list)
    """The entries of the baselines."""
    fixes: list[FixedFile] = field(default_factory=list)
    """The files as repairs leave them, or would."""
    notices: list[str] = field(default_factory=list)
    """Sentences for the user that are no part of the report."""


def run(scan: Scan, *, preview_fixes: bool = False) -> Report:
    options = scan.engine.options
    if options.fix or preview_fixes:
        fix(scan)
    checks = check(scan)
    spending = judge(scan, checks)
    remedy(scan, checks, repairs=options.unsafe_fixes if options.fix else preview_fixes)
    return report(scan, checks, spending)


def select(
    engine: Engine,
    paths: Paths,
    on_progress: Progress = lambda stage, done, total: None,
    source: str | bytes | None = None,
) -> Scan:
    """Choose the documents under some paths. With `source`, of that text in place of a file."""
    options = engine.options
    usage.refuse_conflicts(options)
    if options.write_tests:
        from suite_static.judging.remedies.regression_tests import check_options

        check_options(options, options.write_tests)
    found = select_paths(engine, paths) if source is None else select_source(engine, source, *paths)
    scan = Scan(engine, found, on_progress)
    if source is None and (options.diff is not None or options.dependents):
        _narrow(scan)
    scan.known = [entry for path in scan.selection.baselines for entry in read_baseline(path)]
    return scan


def _narrow(scan: Scan) -> None:
    from suite_static.workflow.diff.narrowing import narrowed_to_change, with_broken_dependents

    engine, progress = scan.engine, partial(scan.on_progress, "Comparing")
    if (ref := engine.options.diff) is not None:
        scan.selection, scan.change = narrowed_to_change(engine, scan.selection, ref, progress)
    if engine.options.dependents:
        try:
            scan.selection = with_broken_dependents(engine, scan.selection, progress)
        except UsageError as error:  # The hook must still check what it was given.
            scan.notices.append(f"only the named files were checked: {error}")


def fix(scan: Scan) -> None:
    """Work out the static repairs, and under `--fix` write them."""
    write = scan.engine.options.fix
    for fixed in plan_fixes(scan.engine, lambda: _check_run(scan).rows):
        if write and (obstacle := fixed.write()):
            scan.notices.append(f"{fixed.file.display} was not fixed: {obstacle}")
        else:
            scan.fixes.append(fixed)
        if not write or obstacle:
            scan.engine.add_source(fixed.file.path, fixed.before, fixed.file.root)


def check(scan: Scan) -> CheckRun:
    """Run the static rules."""
    checks, options = _check_run(scan), scan.engine.options
    usage.refuse_bare_prose(options, scan.selection, checks)
    scan.notices += usage.warnings(options, scan.selection, checks)
    return checks


def _check_run(scan: Scan) -> CheckRun:
    return CheckRun(scan.engine, scan.selection, scan.known, partial(scan.on_progress, "Checking"))


def judge(scan: Scan, checks: CheckRun) -> Spending | None:
    """Add the verdicts of a model, a batch or an agent, if one is named."""
    options = scan.engine.options
    if not (options.model or options.export_requests or options.import_answers):
        return None
    from suite_static.judging.rows import judge_rows

    progress = partial(scan.on_progress, "Judging")
    judged = judge_rows(scan.engine, checks.rows, scan.change, progress)
    scan.notices += judged.notices
    return judged.spending


def remedy(scan: Scan, checks: CheckRun, *, repairs: bool) -> None:
    """Write the tests, the model's repairs and the baseline that are asked for."""
    engine, options = scan.engine, scan.engine.options
    if options.write_tests:
        from suite_static.judging.remedies.regression_tests import write_tests

        scan.notices += write_tests(engine, checks.rows, options.write_tests)
    if any(found.repair for row in checks.rows for found in row.result.findings):
        from suite_static.judging.remedies.repairs import add_replacements, repair_docstrings

        refusals = add_replacements(engine, checks.rows)
        if repairs:
            fixes, notices = repair_docstrings(engine, checks.rows)
            scan.fixes += fixes
            scan.notices += refusals + notices
    if options.fix_only and not scan.fixes:
        scan.notices.append("--fix-only repaired nothing: the finding is gone, or has no repair")
    if options.write_baseline:
        count = checks.record(options.write_baseline)
        scan.notices.append(f"wrote the baseline {options.write_baseline}; entries: {count}")


def report(scan: Scan, checks: CheckRun, spending: Spending | None) -> Report:
    options, selection = scan.engine.options, scan.selection
    scan.notices += scan.engine.notices
    add_ignore_comments(scan.engine, checks.rows)
    results = [in_cells(row.result, row.filter.checked.cells) for row in checks.rows]
    pages = sum(is_page(target.file.path) for target in selection.targets)
    errors = errors_of(scan, checks)
    idle_in = checks.filters if options.show_unused_suppressions else []
    summary = Summary.counting(
        results,
        errors,
        files=len(selection.targets) - pages,
        pages=pages,
        excluded_files=selection.found.excluded_files,
        vendored_files=len(selection.found.vendored),
        passed_over=sorted(map(display_path, selection.found.passed_over)),
        spending=spending,
        fixed=sum(file.repairs for file in scan.fixes if options.fix),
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


def estimate(scan: Scan) -> tuple[Estimate, Sequence[FileError]]:
    """In place of `run`, price the judging, and give the files that the price leaves out."""
    from suite_static.judging.rows import estimate_rows

    checks = check(scan)
    price, notices = estimate_rows(scan.engine, checks.rows, scan.change)
    scan.notices += notices
    return price, errors_of(scan, checks)


def errors_of(scan: Scan, checks: CheckRun) -> list[FileError]:
    every_error = {*scan.selection.errors, *checks.errors, *scan.engine.errors}
    return sorted(every_error, key=lambda error: (error.path, error.line or 0, error.message))
