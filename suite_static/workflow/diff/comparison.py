"""Narrow a scan to what a change touches: what changed, what depends on it, and what it breaks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from suite_static.engine import Engine, SourceFile
from suite_static.engine.vendored import Vendored
from suite_static.workflow.checks import CheckedFile
from suite_static.workflow.diff.base import Base, holds_text, stand_in
from suite_static.workflow.diff.changes import Changes, Place, compare
from suite_static.workflow.diff.gains import Progress, Survey, earlier_findings, gained, survey
from suite_static.workflow.diff.impact import Cause, Impact
from suite_static.workflow.diff.old_settings import OldSettings
from suite_static.workflow.diff.outline import Part, outline_file
from suite_static.workflow.diff.withdrawn import with_withdrawn_names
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
        settings = OldSettings(self._engine.options, self._base, targets)
        if not (self._base.old or settings.differ):
            return [], Change(self._base)
        with self._engine.unreported():
            changes = self._changes()
            impact = Impact(self._engine, changes, self._base.present_files(), self._on_progress)
            causes = impact.causes([target.file for target in targets])
            new_only = self._engine.options.new_only
            narrowed = self._narrowed(targets, settings, changes, impact.reasons(causes), new_only)
            return narrowed, Change(self._base, changes, causes)

    def broken(self, targets: Sequence[Target]) -> list[Target]:
        """Keep only the new findings in files that did not change themselves."""
        unchanged = [target for target in targets if target.file.path not in self._base.old]
        settings = OldSettings(self._engine.options, self._base, unchanged)
        if not (self._base.old or settings.differ):
            return []
        with self._engine.unreported():
            return self._narrowed(unchanged, settings, Changes(), {}, True)

    def _narrowed(
        self,
        targets: Sequence[Target],
        settings: OldSettings,
        changes: Changes,
        reasons: Mapping[str, Mapping[int, str]],
        new_only: bool,
    ) -> list[Target]:
        now = survey(self._engine, targets, self._on_progress)
        now = with_withdrawn_names(self._engine, self._base, now, self._on_progress)
        then = self._survey_base([found for found in now if not found.is_clean], settings, changes)
        for old in then:
            old.findings = [pair for pair in old.findings if not settings.lost_its_entry(pair[1])]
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

    def _survey_base(
        self, faulty: list[Survey], settings: OldSettings, changes: Changes
    ) -> list[Survey]:
        """Check the old versions of the faulty files, and of those that their code came from."""
        paths = {found.target.file.path for found in faulty}
        for _, source, destination in changes.moves:
            # What comes out of vendored code was not reported there.
            root = self._base.files[source].root
            if destination in paths and not Vendored(root).holds(source, below=root):
                paths.add(source)
        files = [self._base.files[path] for path in sorted(paths) if self._base.had(path)]
        if not files:
            return []
        with self._engine.at_version(self._base.old) as engine:
            return survey(engine, settings.targets(files), self._on_progress)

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
