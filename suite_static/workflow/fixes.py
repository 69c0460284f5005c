"""`--fix`: repair docstrings in memory until nothing is left to repair, then write."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from difflib import unified_diff
from pathlib import Path

from suite_static.analyzer.results import Finding
from suite_static.analyzer.syntax.changes import LineChange, splice
from suite_static.analyzer.syntax.extraction.decoding import decode_source
from suite_static.analyzer.syntax.formats import is_notebook, is_page
from suite_static.analyzer.syntax.notebooks import edit_notebook
from suite_static.analyzer.syntax.pages import decode_page
from suite_static.engine import Engine, SourceFile
from suite_static.options import Options
from suite_static.workflow.check_run import ResultRow
from suite_static.workflow.files import replace_file

# One repair can uncover another: a parameter's right name lets its default be compared.
_MOST_PASSES = 30


@dataclass
class FixedFile:
    file: SourceFile
    before: bytes
    after: bytes
    repairs: int = 0

    def diff(self) -> Iterator[str]:
        path = self.file.path
        decode = decode_page if is_page(path) or is_notebook(path) else decode_source
        old, new = (decode(data).split("\n") for data in (self.before, self.after))
        old, new = (lines if lines[-1] else lines[:-1] for lines in (old, new))
        return unified_diff(old, new, self.file.display, self.file.display, lineterm="")

    def write(self) -> str | None:
        """Replace the file, or say why not."""
        path = Path(self.file.path)
        try:
            if path.read_bytes() != self.before:
                return "it changed during the scan"
            if not os.access(path, os.W_OK):
                return "it is read-only"
            replace_file(path, self.after)
        except OSError as error:
            return error.strerror or str(error)
        return None


def plan_fixes(engine: Engine, check: Callable[[], Sequence[ResultRow]]) -> list[FixedFile]:
    """Repair what `check` shows. The engine is left holding the repaired texts."""
    options = engine.options
    fixed: dict[SourceFile, FixedFile] = {}
    # Once a finding is gone, its fingerprint may pass to a namesake.
    for _ in range(1 if options.fix_only else _MOST_PASSES):
        drafts = []
        for file, in_file in rows_by_file(check()).items():
            if repairs := _independent_repairs(options, in_file):
                before, cells = engine.read(file), in_file[0].filter.checked.cells
                changes = [change for repair in repairs for change in repair]
                if cells:
                    after = edit_notebook(before, cells, changes)
                else:
                    after = splice(file.path, before, changes)
                if after:
                    draft = fixed.setdefault(file, FixedFile(file, before, after))
                    draft.after, draft.repairs = after, draft.repairs + len(repairs)
                    drafts.append(draft)
        if not drafts:
            break
        for draft in drafts:
            engine.add_source(draft.file.path, draft.after, draft.file.root)
    return list(fixed.values())


def rows_by_file(rows: Sequence[ResultRow]) -> dict[SourceFile, list[ResultRow]]:
    by_file: dict[SourceFile, list[ResultRow]] = {}
    for row in rows:
        by_file.setdefault(row.filter.target.file, []).append(row)
    return by_file


def is_chosen(options: Options, finding: Finding) -> bool:
    """Tell whether a finding is to be repaired. A suspicion is only if `--fix-only` names it."""
    if options.fix_only:
        return bool(finding.replacements) and finding.fingerprint in options.fix_only
    return bool(finding.fix)


def _independent_repairs(options: Options, rows: Sequence[ResultRow]) -> list[list[LineChange]]:
    """Choose repairs of one file that do not bear on each other. The rest wait a pass."""
    repairs, taken = [], set[int]()
    for row in rows:
        has_deletion = False
        reported = (*row.result.findings, *row.result.suspicions)
        for finding in (finding for finding in reported if is_chosen(options, finding)):
            changes = [LineChange(part.line, part.old, part.new) for part in finding.replacements]
            lines = {line for change in changes for line in change.lines}
            # Only the last entry to go takes its heading with it.
            deletes = not all(change.new for change in changes)
            must_wait = taken & lines or (deletes and has_deletion and not options.fix_only)
            if (finding.fix == "safe" or options.unsafe_fixes) and not must_wait:
                repairs.append(changes)
                taken |= lines
                has_deletion |= deletes
    return repairs
