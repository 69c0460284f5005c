"""One round of checks: what is shown, what is hidden, and what has become of the baseline."""

import os
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

from suite_static.analyzer.results import BaselineEntry, FileError, FunctionResult
from suite_static.engine import Engine, project_root
from suite_static.resolvers.workspace.files import is_within
from suite_static.workflow.anchors import anchor_of
from suite_static.workflow.baseline import (
    Baseline,
    KnownFinding,
    entries_to_replace,
    write_baseline,
)
from suite_static.workflow.checks import CheckedDocument, check_file
from suite_static.workflow.filtering import FindingFilter
from suite_static.workflow.selection import Selection


class ResultRow:
    """One selected function, with its result so far."""

    def __init__(self, file_filter: FindingFilter, function: CheckedDocument) -> None:
        self.filter = file_filter
        self.function = function
        self.result: FunctionResult = file_filter.static_result(function)


class CheckRun:
    def __init__(
        self,
        engine: Engine,
        selection: Selection,
        known: Iterable[KnownFinding],
        on_progress: Callable[[int, int], None],
    ) -> None:
        self._named = selection.found.named
        self._baseline = Baseline(known)
        self.filters: list[FindingFilter] = []
        self.errors: list[FileError] = []
        work = [(target.file, target.request) for target in selection.targets]
        outcomes = engine.map(check_file, work, on_progress, by_definition=True)
        for target, (_, outcome) in zip(selection.targets, outcomes, strict=True):
            if isinstance(outcome, FileError):
                self.errors.append(outcome)
            else:
                self.filters.append(FindingFilter(target, outcome, self._baseline, engine.options))
        self.errors += [
            FileError(path=file_filter.target.file.display, message=cell.problem)
            for file_filter in self.filters
            for cell in file_filter.checked.cells
            if cell.problem
        ]
        self.rows = [
            ResultRow(file_filter, function)
            for file_filter in self.filters
            for function in file_filter.checked.documents
        ]

    def hidden(self) -> Counter[str]:
        return Counter(cause for file_filter in self.filters for cause in file_filter.hidden)

    def fixed_entries(self) -> list[BaselineEntry]:
        """List the baseline's entries that were looked for and not found."""
        names = list(BaselineEntry.model_fields)
        gone = self._looked_for(self._baseline.unmet)
        rows = sorted({tuple(getattr(entry, name) for name in names) for entry in gone})
        return [BaselineEntry(**dict(zip(names, row, strict=True))) for row in rows]

    def record(self, path: Path) -> int:
        """Write the baseline and count its entries. What this scan did not look for is kept."""
        entries = set(entries_to_replace(path))
        entries -= self._looked_for(entries)
        entries.update(entry for file_filter in self.filters for entry in file_filter.accepted)
        write_baseline(path, entries)
        return len(entries)

    def _looked_for(self, entries: set[KnownFinding]) -> set[KnownFinding]:
        if not entries:
            return set()
        filters = {file_filter.target.key: file_filter for file_filter in self.filters}
        folders = {
            folder: anchor_of(project_root(folder)) for folder in filter(os.path.isdir, self._named)
        }
        return {
            entry
            for entry in entries
            if (
                filters[entry.path].has_looked_for(entry)
                if entry.path in filters
                else _was_deleted(entry, folders)
            )
        }


def _was_deleted(entry: KnownFinding, anchors: dict[str, str]) -> bool:
    """Say whether the entry's file belongs in one of the scanned folders and is not there."""
    places = {folder: os.path.join(anchor, entry.path) for folder, anchor in anchors.items()}
    inside = [path for folder, path in places.items() if is_within(os.path.normpath(path), folder)]
    return bool(inside) and not any(map(os.path.lexists, inside))
