"""`--fix`: repair docstrings in memory until nothing is left to repair, then write."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from difflib import unified_diff
from pathlib import Path

from suite_static.analyzer.syntax.extraction.decoding import decode_source, source_encoding
from suite_static.analyzer.syntax.facts import UnreadableFile
from suite_static.analyzer.syntax.formats import is_notebook
from suite_static.analyzer.syntax.notebooks import edit_notebook
from suite_static.engine import Engine, SourceFile
from suite_static.workflow.files import replace_file
from suite_static.workflow.filtering import FindingFilter
from suite_static.workflow.repairs import Edits, Repair, repair_file, repair_for

# One repair can uncover another: a parameter's right name lets its default be compared.
_MOST_PASSES = 10


@dataclass
class FixedFile:
    file: SourceFile
    before: bytes
    after: bytes
    repairs: int = 0

    def diff(self) -> Iterator[str]:
        old, new = (decode_source(data).split("\n") for data in (self.before, self.after))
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


def plan_fixes(engine: Engine, check: Callable[[], Sequence[FindingFilter]]) -> list[FixedFile]:
    """Repair what `check` shows. The engine is left holding the repaired texts."""
    fixed: dict[str, FixedFile] = {}
    for _ in range(_MOST_PASSES):
        unsafe = engine.options.unsafe_fixes
        work = [
            (checked.target.file, repairs)
            for checked in check()
            if (repairs := _repairs_for(checked, unsafe))
        ]
        drafts, starts = [], {file.path: {r.line for r in repairs} for file, repairs in work}
        for file, lines in engine.map(repair_file, work):
            before = engine.read(file) if isinstance(lines, dict) else b""
            if isinstance(lines, dict) and (after := _edited(file, before, lines)):
                draft = fixed.setdefault(file.path, FixedFile(file, before, after))
                draft.after = after
                draft.repairs += len(starts[file.path] & lines.keys())
                drafts.append(draft)
        if not drafts:
            break
        for draft in drafts:
            engine.add_source(draft.file.path, draft.after, draft.file.root)
    return list(fixed.values())


def _repairs_for(file_filter: FindingFilter, unsafe: bool) -> list[Repair]:
    allowed = (
        violation
        for violation in file_filter.shown
        if violation.contradiction.is_safe_to_fix or (unsafe and violation.contradiction.fix)
    )
    return [*filter(None, map(repair_for, allowed))]


def _edited(file: SourceFile, data: bytes, edits: Edits) -> bytes | None:
    if is_notebook(file.path):
        return edit_notebook(data, edits) if edits else None
    try:
        return splice(data, edits)
    except UnreadableFile:  # A page that is not in UTF-8.
        return None


def splice(data: bytes, edits: Edits) -> bytes | None:
    """Replace lines and keep every other byte, or give None if the encoding cannot hold them."""
    lines = data.splitlines(keepends=True)
    encoding = source_encoding(data)
    try:
        for number, text in edits.items():
            ending = re.sub(rb"[^\r\n]", b"", lines[number - 1])
            codec = encoding if number == 1 else encoding.removesuffix("-sig")
            written = (text or "").encode(codec).replace(b"\n", ending or b"\n")
            lines[number - 1] = b"" if text is None else written + ending
    except UnicodeEncodeError:
        return None
    spliced = b"".join(lines)
    meant = [edits.get(n, line) for n, line in enumerate(decode_source(data).split("\n"), 1)]
    kept = [line for line in meant if line is not None]
    return spliced if edits and decode_source(spliced) == "\n".join(kept) else None
