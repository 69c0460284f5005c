"""Check the files that are open in an editor, with the job and the filters of a scan."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from suite_static.analyzer.results import FileError, Finding, FunctionResult
from suite_static.analyzer.rules.rule import Fix
from suite_static.analyzer.syntax.changes import LineChange, changed
from suite_static.engine import SourceFile, display_path, project_root
from suite_static.engine.live import LiveEngine
from suite_static.errors import UsageError
from suite_static.judging.remedies.repairs import add_replacements
from suite_static.options import Options
from suite_static.output.wording import counted, is_undecided, name_of, why_undecided
from suite_static.resolvers.workspace.files import MAX_FILE_BYTES, is_within
from suite_static.resolvers.workspace.layout import STDLIB
from suite_static.workflow.baseline import KnownFinding, read_baseline
from suite_static.workflow.cells import in_cells
from suite_static.workflow.check_run import CheckRun, ResultRow
from suite_static.workflow.ignore_comments import add_ignore_comments
from suite_static.workflow.selection import select_file
from suite_static.workflow.settings import TreeSettings

_SITE_FOLDERS = frozenset({"site-packages", "dist-packages"})
_LINE_END = re.compile(r"\r\n?|\n")


@dataclass(frozen=True)
class Checked:
    """What was found in one text of a file."""

    file: SourceFile
    text: str
    results: Sequence[FunctionResult] = ()
    repairs: dict[str, Fix] = field(default_factory=dict)
    """Those of the static findings, by fingerprint."""
    judgeable: Sequence[FunctionResult] = ()
    """The static results of the functions that a model may be asked about."""
    failure: str | None = None
    """Why the file could not be checked, though it may be valid Python."""

    @property
    def line_end(self) -> str:
        found = _LINE_END.search(self.text)
        return found[0] if found else "\n"

    @property
    def lines(self) -> list[str]:
        # Not `splitlines`: for Python and for editors, a form feed ends no line.
        return _LINE_END.split(self.text)

    def repaired(self, finding: Finding) -> list[str] | None:
        """Give the lines with a finding repaired. A notebook's cells get no repairs."""
        changes = [LineChange(part.line, part.old, part.new) for part in finding.replacements]
        return changed(self.lines, changes) if finding.fix and not finding.doc_cell else None


class Checker:
    """Keeps the projects of the open files in a worker. One thread at a time may use it."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self._engine = LiveEngine(options)
        self._files: dict[str, SourceFile | None] = {}
        """The open files. None for one that is left out."""
        self._parsed: dict[str, str] = {}
        """The last text of each that parsed, which is the one that other files see."""
        self._baseline = cache(_read_by_file)

    def stop(self) -> None:
        """End the worker. Any thread may call this."""
        self._engine.close()

    def check(self, path: str, text: str, with_verdicts: bool) -> Checked | None:
        """Check a file's text. None if it does not parse.

        Raises:
            UsageError: The project's settings or its baseline cannot be used.
        """
        if path not in self._files:
            self._files[path] = None if self._is_left_out(path) else self._open(path, text)
        if (file := self._files[path]) is None:
            return Checked(SourceFile(path, path, path), text)
        if len(text) > MAX_FILE_BYTES:
            return Checked(file, text, failure="it is too large")
        self._engine.add_source(path, text, file.root)
        selection = select_file(self._engine, file)
        keys = [target.key for target in selection.targets]
        baselines = map(self._baseline, selection.baselines)
        known = [entry for by_file in baselines for key in keys for entry in by_file.get(key, ())]
        run = CheckRun(self._engine, selection, known, lambda done, total: None)
        if run.errors and not run.filters:
            return self._failed(file, text, run.errors[0])
        self._parsed[path] = text
        rows = [row for row in run.rows if row.filter.wants_verdict(row.function)]
        judgeable = [row.result for row in rows]
        if self.options.model and with_verdicts:
            self._add_stored_verdicts(file, rows)
            add_replacements(self._engine, rows)
        add_ignore_comments(self._engine, run.rows)
        results = [in_cells(row.result, row.filter.checked.cells) for row in run.rows]
        fixes = {key: fix for file_filter in run.filters for key, fix in file_filter.fixes.items()}
        return Checked(file, text, results, fixes, judgeable)

    def close(self, path: str) -> None:
        """Go back to what the disk has for a file."""
        self._parsed.pop(path, None)
        if file := self._files.pop(path, None):
            self._engine.drop_source(file)

    def refresh(self) -> None:
        """Take in what has changed on the disk: other files, settings and baselines."""
        self._baseline.cache_clear()
        self._engine.refresh()
        for path, file in list(self._files.items()):
            if file is None or self._is_left_out(path):
                self.close(path)

    def texts(self) -> dict[SourceFile, str]:
        """Give the text that checks now see, for each open file."""
        files = filter(None, self._files.values())
        return {file: self._parsed[file.path] for file in files if file.path in self._parsed}

    def _is_left_out(self, path: str) -> bool:
        """Pass over what the project excludes, and the libraries that one opens only to read."""
        is_installed = is_within(path, STDLIB) or not _SITE_FOLDERS.isdisjoint(path.split(os.sep))
        return is_installed or TreeSettings(self.options).settings_exclude(path)

    def _open(self, path: str, text: str) -> SourceFile:
        file = self._engine.add_source(path, text, project_root(path))
        self._engine.refresh()
        return file

    def _failed(self, file: SourceFile, text: str, error: FileError) -> Checked | None:
        if file.path in self._parsed:
            self._engine.add_source(file.path, self._parsed[file.path], file.root)
        elif os.path.exists(file.path):
            self._engine.drop_source(file)
        return None if error.line else Checked(file, text, failure=error.message)

    def _add_stored_verdicts(self, file: SourceFile, rows: list[ResultRow]) -> None:
        from suite_static.judging.runner import judge
        from suite_static.judging.topics import Candidate

        judged = judge(self._engine, [Candidate(file, row.result) for row in rows], ask=False)
        for row, result in zip(rows, judged.results, strict=True):
            row.result = row.filter.judged_result(row.function, result)


def ask_model(
    options: Options, texts: dict[SourceFile, str], file: SourceFile, results: list[FunctionResult]
) -> list[str]:
    """Have verdicts stored, and say how it went. Its own worker leaves the checks free to go on."""
    from suite_static.judging.runner import judge
    from suite_static.judging.topics import Candidate

    with LiveEngine(options) as engine:
        if not options.model:
            raise UsageError("no model is named: start the server with --model PROVIDER/NAME")
        if engine.cache_folder is None:
            raise UsageError("verdicts are shown from the cache, and the server runs without one")
        for source, text in texts.items():
            engine.add_source(source.path, text, source.root)
        judged = judge(engine, [Candidate(file, result) for result in results])
    statuses = [result.status for result in judged.results]
    summary = (
        f"{options.model} on {counted(len(statuses), 'function')} of {display_path(file.path)}: "
        f"{statuses.count('pass')} passed, {statuses.count('fail')} failed."
    )
    undecided = filter(is_undecided, judged.results)
    return [summary, *(f"{name_of(r)}: {why_undecided(r)}" for r in undecided), *judged.notices]


def _read_by_file(baseline: Path) -> dict[str, list[KnownFinding]]:
    by_file: dict[str, list[KnownFinding]] = {}
    for entry in read_baseline(baseline):
        by_file.setdefault(entry.path, []).append(entry)
    return by_file
