"""An engine that stays open while files are edited."""

from __future__ import annotations

import os
from glob import escape, glob

from suite_static.analyzer.syntax.formats import SCANNED_SUFFIXES, is_project_file
from suite_static.engine.core import Engine, Progress
from suite_static.engine.limits import Limits
from suite_static.engine.projects import Projects
from suite_static.engine.protocol import Task, TaskResult
from suite_static.engine.sources import SourceFile
from suite_static.options import Options

_Stamp = tuple[int, int, int] | None


class LiveEngine(Engine):
    """One worker keeps the projects and the results. No given text or result goes to the disk."""

    def __init__(self, options: Options, limits: Limits | None = None) -> None:
        super().__init__(options, limits)
        self._projects = Projects(options, limits or Limits(), is_live=True)
        self._stamps: dict[str, dict[str, _Stamp]] = {}
        self._others: dict[str, dict[str, _Stamp]] = {}

    def drop_source(self, file: SourceFile) -> None:
        """Undo `add_source`."""
        with self._lock:
            self._projects.drop_overlay(file)

    def refresh(self) -> None:
        """Take in the files that were written, made or deleted on the disk since the last call."""
        with self._lock:
            for root, paths in self._projects.walk_again().items():
                before = self._stamps.get(root, {})
                self._stamps[root] = now = {path: _stamp(path) for path in paths}
                for path, stamp in now.items():
                    if before.get(path, stamp) != stamp:
                        self._projects.read_again(root, path)
                others = _other_files({root, *map(os.path.dirname, paths)})
                if self._others.setdefault(root, others) != others:
                    self._others[root] = others
                    self._projects.start_over()

    def _outcomes(
        self, tasks: list[Task], on_progress: Progress, by_definition: bool
    ) -> list[TaskResult]:
        outcomes: dict[int, TaskResult] = {}
        self._open_pool().run(self._projects.session, tasks, 1, outcomes.__setitem__)
        return [outcomes[place] for place in range(len(tasks))]


def _other_files(folders: set[str]) -> dict[str, _Stamp]:
    """List what the inventory reads, and the other files and folders that a text may name."""
    paths = (path for folder in folders for path in glob(os.path.join(escape(folder), "*")))
    return {
        path: _stamp(path) if is_project_file(path) else None
        for path in paths
        if not path.endswith((*SCANNED_SUFFIXES, "__pycache__", "~"))
    }


def _stamp(path: str) -> _Stamp:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size
