"""What the base commit's settings and baselines hid. A finding that they no longer hide is new."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePath

from suite_static.engine import SourceFile
from suite_static.errors import UsageError
from suite_static.options import Options
from suite_static.workflow.baseline import Baseline, KnownFinding, read_baseline
from suite_static.workflow.diff.base import Base
from suite_static.workflow.selection import make_targets
from suite_static.workflow.settings import TreeSettings
from suite_static.workflow.target import Target


class OldSettings:
    def __init__(self, options: Options, base: Base, targets: Sequence[Target]) -> None:
        self._options = options
        paths = [target.file.path for target in targets]
        folders = {PurePath(os.path.dirname(path)) for path in paths}
        folders = folders.union(*(folder.parents for folder in folders))
        tables = base.differing(str(folder / "pyproject.toml") for folder in folders)
        self._now, self._then = TreeSettings(options), TreeSettings(options, base.old | tables)
        present, earlier = self._now.baselines(paths), []
        with suppress(UsageError):
            earlier = self._then.baselines(paths)
        texts = base.differing(map(os.path.realpath, earlier))
        self.differ = bool(tables or texts)
        self._baselines = [
            Baseline(_entries(files if self.differ else (), contents))
            for files, contents in ((earlier, texts), (present, {}))
        ]

    def targets(self, files: list[SourceFile]) -> list[Target]:
        """Apply the base commit's settings, since a rule that is turned on brings findings too."""
        try:
            was_scanned = [
                file
                for file in files
                if not self._then.settings_exclude(file.path)
                or self._now.settings_exclude(file.path)
            ]
            return make_targets(was_scanned, self._then, self._options)
        except UsageError:  # They were wrong then, and this change may be what mends them.
            return make_targets(files, self._now, self._options)

    def lost_its_entry(self, finding: KnownFinding) -> bool:
        """Tell whether a baseline had the finding, and has it no more. Ask once for each."""
        was_known, is_known = (baseline.covers(finding) for baseline in self._baselines)
        return was_known and not is_known


def _entries(files: Iterable[Path], texts: dict[str, bytes | None]) -> Iterator[KnownFinding]:
    for file in files:
        path = os.path.realpath(file)
        if texts.get(path, b"") is not None:
            with suppress(UsageError):  # One that cannot be read hides nothing.
                yield from read_baseline(file, texts.get(path))
