"""Narrow a scan to what a change touches: what changed, what depends on it, and what it breaks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from suite_static.engine import Engine, SourceFile
from suite_static.errors import UsageError
from suite_static.workflow.checks import CheckedFile
from suite_static.workflow.diff.base import Base, holds_text, stand_in
from suite_static.workflow.diff.changes import Changes, Place, compare
from suite_static.workflow.diff.gains import Progress, Survey, earlier_findings, gained, survey
from suite_static.workflow.diff.impact import Cause, Impact
from suite_static.workflow.diff.outline import Part, outline_file
from suite_static.workflow.selection import make_targets
from suite_static.workflow.settings import TreeSettings
from suite_static.workflow.target import Target, key_of

_GAINED = "the change gives it a new finding"
_UNCHECKED = "since the change, it cannot be checked"


@dataclass(frozen=True)
class Change:
    """What differs from the base commit, and what that reaches."""

    base: Base
    parts: Changes = field(default_factory=Changes)
    causes: Mapping[Place, Cause] = field(default_factory=dict)


class Comparison:
    """The working tree beside its base commit."""

    def __init__(self, engine: Engine, base: Base, on_progress: Progress) -> None:
        self._engine = engine
        self._base = base
        self._on_progress = on_progress

    def affected(self, targets: Sequence[Target]) -> tuple[list[Target], Change]:
        """Keep what changed, depends on a change, or gained a finding, and every changed file."""
        if not self._base.old:
            return [], Change(self._base)
        with self._engine.unreported():
            changes = self._changes()
            impact = Impact(self._engine, changes, self._base.present_files(), self._on_progress)
            causes = impact.causes([target.file for target in targets])
            new_only = self._engine.options.new_only
            narrowed = self._narrowed(targets, changes, impact.reasons(causes), new_only)
            return narrowed, Change(self._base, changes, causes)

    def broken(self, targets: Sequence[Target]) -> list[Target]:
        """Keep only the new findings in files that did not change themselves."""
        unchanged = [target for target in targets if target.file.path not in self._base.old]
        with self._engine.unreported():
            return self._narrowed(unchanged, Changes(), {}, True) if self._base.old else []

    def _narrowed(
        self,
        targets: Sequence[Target],
        changes: Changes,
        reasons: Mapping[str, Mapping[int, str]],
        new_only: bool,
    ) -> list[Target]:
        now = survey(self._engine, targets, self._on_progress)
        then = self._survey_base([found for found in now if not found.is_clean], changes)
        earlier = earlier_findings(now, then, changes.moves)
        problems = {old.target.file.path: old.problems for old in then}
        narrowed = []
        for found in now:
            path = found.target.file.path
            new_problems = found.problems - problems.get(path, set())
            selected = {document: _UNCHECKED for document, _ in new_problems if document}
            selected |= dict.fromkeys(gained(found, earlier[path]), _GAINED)
            if (by_line := reasons.get(path)) and isinstance(found.checked, CheckedFile):
                documents = (d for d in found.checked.documents if d.line in by_line)
                selected |= {key_of(document): by_line[document.line] for document in documents}
            if selected or by_line or new_problems or path in self._base.old:
                hidden = earlier[path] if new_only else ()
                narrowed.append(replace(found.target, selected=selected, earlier=hidden))
        return narrowed

    def _survey_base(self, faulty: list[Survey], changes: Changes) -> list[Survey]:
        """Check the old versions of the faulty files, and of those that their code came from."""
        paths = {found.target.file.path for found in faulty}
        paths |= {source for _, source, destination in changes.moves if destination in paths}
        files = [self._base.files[path] for path in sorted(paths) if self._base.had(path)]
        if not files:
            return []
        with self._engine.at_version(self._base.old) as engine:
            return survey(engine, self._base_targets(files), self._on_progress)

    def _base_targets(self, files: list[SourceFile]) -> list[Target]:
        """Apply the base commit's settings, since a rule that is turned on brings findings too."""
        options = self._engine.options
        now, then = TreeSettings(options), TreeSettings(options, self._base.old)
        try:
            was_scanned = [
                file
                for file in files
                if not then.settings_exclude(file.path) or now.settings_exclude(file.path)
            ]
            return make_targets(was_scanned, then, options)
        except UsageError:  # They were wrong then, and this change may be what mends them.
            return make_targets(files, now, options)

    def _changes(self) -> Changes:
        base = self._base
        texts = {path: text for path, text in base.old.items() if holds_text(path)}
        old = {path: stand_in(self._engine, path, text) for path, text in texts.items() if text}
        new = {path: base.files[path] for path in texts if path not in base.deleted}
        return compare(self._outlines(old), self._outlines(new))

    def _outlines(self, files: Mapping[str, SourceFile]) -> dict[str, list[Part]]:
        """Outline the files. One that cannot be parsed defines nothing."""
        work = [(file, None) for file in files.values()]
        pairs = zip(files, self._engine.map(outline_file, work, self._on_progress), strict=True)
        return {path: parts for path, (_, parts) in pairs if isinstance(parts, list)}
