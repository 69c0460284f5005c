"""The questions that a computation asked of the workspace, each with a digest of its answer."""

from __future__ import annotations

from collections.abc import Mapping
from hashlib import sha256

from msgspec import Struct
from msgspec.msgpack import encode

SEPARATOR = "\0"
BUNDLE = f"bundle{SEPARATOR}"
"""Starts a question that stands for many others. It holds as long as all of those do."""
Answers = dict[str, tuple[str, bytes]]
"""By question, the digest of its answer, and the encoded answer unless it is quick to find."""
Bundles = dict[str, dict[str, str]]
PART_KINDS = ("outline", "function", "lines")
"""Questions about a part of a module. Their digest is the whole file's, which costs nothing."""
_NOTE = f"note{SEPARATOR}"
_SMALLEST_BUNDLE = 100


class Reads(Struct, eq=False, gc=False):
    """What one computation asked. Copies of what it reused would fill the memory."""

    own: dict[str, str] = {}
    reused: dict[Reads, None] = {}
    _as_bundle: dict[str, str] | None = None

    def gather(self, bundles: Bundles | None = None) -> dict[str, str]:
        """Give its own questions and those of all that it reused.

        Args:
            bundles: If given, a large reused part is given as one question, so that it is not
                stored and confirmed again for each file. Its content is put here the first time.
        """
        reads, seen, pending = dict(self.own), set(self.reused), list(self.reused)
        for part in pending:
            if bundles is not None and len(part.own) + len(part.reused) >= _SMALLEST_BUNDLE:
                reads.update(part._bundled(bundles))
                continue
            reads.update(part.own)
            if part.reused and (fresh := part.reused.keys() - seen):
                seen |= fresh
                pending += fresh
        return reads

    def _bundled(self, bundles: Bundles) -> dict[str, str]:
        if self._as_bundle is None:
            reads = self.gather(bundles)
            question = BUNDLE + sha256(encode(reads, order="deterministic")).hexdigest()[:32]
            bundles[question] = reads
            self._as_bundle = {question: ""} | {q: reads[q] for q in reads if q.startswith(_NOTE)}
        return self._as_bundle


def question_about(path: str, part: int | str) -> str:
    if part == "":
        return SEPARATOR.join(("file", path))
    return SEPARATOR.join(("function" if isinstance(part, int) else "lines", path, str(part)))


def notes_in(reads: Mapping[str, str]) -> list[str]:
    """List what `Workspace.note` recorded among a job's questions."""
    return [question.removeprefix(_NOTE) for question in reads if question.startswith(_NOTE)]
