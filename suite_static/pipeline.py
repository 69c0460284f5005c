"""A scan from start to finish: select, check, fix, judge, report."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from suite_static.analyzer.results import FileError, Report, Spending, Summary
from suite_static.engine import Engine, SourceFile
from suite_static.errors import UsageError, did_you_mean
from suite_static.workflow.baseline import read_baseline
from suite_static.workflow.files import check_distinct, check_writable
from suite_static.workflow.ledger import Ledger, Row
from suite_static.workflow.selection import Paths, select_paths, select_source

if TYPE_CHECKING:
    from suite_static.judging import Estimate
    from suite_static.options import Options
    from suite_static.workflow.fixes import FixedFile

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
        self._known = read_baseline(options.baseline) if options.baseline else []
        self._selection = (
            select_paths(engine, paths, partial(on_progress, "Comparing"))
            if source is None
            else select_source(engine, source, *paths)
        )
        self.notices: list[str] = []
        """Sentences for the user that are no part of the report."""

    @property
    def files(self) -> list[SourceFile]:
        return [target.file for target in self._selection.targets]

    def run(self) -> Report:
        return self.report(self.fix(write=True) if self._options.fix else [])

    def fix(self, *, write: bool) -> list[FixedFile]:
        """Work out the repairs. If they are to be written, give only those that were."""
        from suite_static.workflow.fixes import plan_fixes

        done = []
        for each in plan_fixes(self._engine, lambda: self._check().sieves):
            if write and (obstacle := each.write()):
                self.notices.append(f"{each.file.display} was not fixed: {obstacle}")
            else:
                done.append(each)
            if not write or obstacle:
                self._engine.add_source(each.file.path, each.before, each.file.root)
        return done

    def estimate(self) -> tuple[Estimate, list[FileError]]:
        """Price the run, and give the files that the price leaves out."""
        from suite_static.judging import estimate

        ledger = self._check()
        wanted = [(row.sieve.target.file, row.result) for row in _to_judge(ledger)]
        return estimate(self._engine, wanted, self._options), self._errors(ledger)

    def report(self, fixed: list[FixedFile]) -> Report:
        options, selection = self._options, self._selection
        ledger = self._check()
        self.notices += [warning for sieve in ledger.sieves for warning in sieve.warnings()]
        self._warn_of_idle_names(ledger)
        if ledger.rows and not (options.model or any(t.request.rules for t in selection.targets)):
            self.notices.append("no static rule is on and no model is named: nothing was checked")
        spending = self._judge(ledger)
        if options.write_baseline:
            count = ledger.record(options.write_baseline)
            self.notices.append(f"wrote the baseline {options.write_baseline}; entries: {count}")
        functions = [row.result for row in ledger.rows]
        errors = self._errors(ledger)
        idle_in = ledger.sieves if options.show_unused_suppressions else []
        summary = Summary.counting(
            functions,
            errors,
            files=len(selection.targets),
            excluded_files=selection.found.excluded_files,
            spending=spending,
            fixed=sum(each.repairs for each in fixed),
            baseline_fixed=ledger.fixed_entries(),
            unused_suppressions=[each for sieve in idle_in for each in sieve.unused_suppressions()],
            **ledger.hidden(),
        )
        return Report(
            model=options.model,
            functions=functions,
            errors=errors,
            summary=summary,
            shard=selection.shard,
        )

    def _check(self) -> Ledger:
        on_progress = partial(self._on_progress, "Checking")
        return Ledger(self._engine, self._selection, self._known, on_progress)

    def _errors(self, ledger: Ledger) -> list[FileError]:
        every_error = {*self._selection.errors, *ledger.errors, *self._engine.errors}
        return sorted(every_error, key=lambda each: (each.path, each.line or 0, each.message))

    def _judge(self, ledger: Ledger) -> Spending | None:
        options = self._options
        if not (options.model or options.export_requests or options.import_answers):
            return None
        from suite_static.judging import judge

        rows = _to_judge(ledger)
        wanted = [(row.sieve.target.file, row.result) for row in rows]
        judged = judge(self._engine, wanted, options, partial(self._on_progress, "Judging"))
        for row, result in zip(rows, judged.results, strict=True):
            row.result = row.sieve.judged_result(row.function, result)
        self.notices += judged.notices
        return judged.spending

    def _warn_of_idle_names(self, ledger: Ledger) -> None:
        if self._options.shard or self._options.diff is not None:
            return
        met = {name for sieve in ledger.sieves for name in sieve.checked.matched}
        for name in self._options.only:
            if name.rpartition("::")[2] not in met:
                others = {each for sieve in ledger.sieves for each in sieve.checked.passed_over}
                hint = did_you_mean(name, others)
                self.notices.append(f"--only {name} matches no documented function.{hint}")


def _to_judge(ledger: Ledger) -> list[Row]:
    return [row for row in ledger.rows if row.sieve.wants_verdict(row.function)]


def _refuse_conflicts(options: Options) -> None:
    if options.fix and options.untrusted:
        raise UsageError("--fix writes into the scanned tree, which --untrusted forbids")
    if options.fix and options.shard:
        raise UsageError("--fix cannot go with --shard: the shards would not scan the same files")
    for path in filter(None, (options.write_baseline, options.export_requests)):
        check_writable(path)
        check_distinct(path, {"--import-answers": options.import_answers})
    baselines = {"--baseline": options.baseline, "--write-baseline": options.write_baseline}
    check_distinct(options.export_requests, baselines)
