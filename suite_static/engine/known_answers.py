"""Tell whether the questions behind a stored result still have the same answers.

A project-wide question costs a search of all files, so its answer is kept between runs, with the
digest and the text of every file. It still holds if the old and the new text of each edited file
bear on it alike. The old texts also show which parts of a module an edit left alone.
"""

import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress

from msgspec import Struct
from msgspec.msgpack import decode, encode

from suite_static.analyzer.syntax.facts import UnreadableFile
from suite_static.engine.disk_cache import DiskCache, key_of
from suite_static.engine.edits import Changed
from suite_static.engine.installation import results_version
from suite_static.resolvers.workspace.reads import BUNDLE, PART_KINDS, SEPARATOR, Bundles
from suite_static.resolvers.workspace.snapshot import Workspace, is_costly

_MOST_EDITS = 50


class _Record(Struct, array_like=True):
    files: dict[str, str]
    answers: dict[str, str]
    """By question, the digest of its answer."""


class KnownAnswers:
    def __init__(
        self,
        disk: DiskCache,
        workspace: Workspace,
        started: float,
        compare: Callable[[str, bytes], Changed] | None = None,
    ) -> None:
        """Read nothing yet.

        Args:
            started: A time before which no file had been read.
            compare: Holds a module against its old text. Without it, any edit changes all parts.
        """
        self._compare = compare
        self._changes: dict[tuple[str, str], Changed] = {}
        self._disk = disk
        self._workspace = workspace
        self._started = started
        self._key = key_of("answers", results_version(), workspace.root)
        self._record = _Record({}, {})
        self._reads: dict[str, str] = {}
        self._bundles: dict[str, bool] = {}
        self._holding: dict[str, str] | None = None

    def holding(self) -> Mapping[str, str]:
        """Give the stored answers that are still right."""
        if self._holding is None:
            if stored := self._disk.get(self._key):
                self._record = decode(stored, type=_Record)
            old_texts = self._old_texts() if stored else None
            answers = self._record.answers
            kept = () if old_texts is None else self._workspace.unaffected(answers, old_texts)
            self._holding = {question: answers[question] for question in kept}
        return self._holding

    def confirms(self, reads: Mapping[str, str]) -> bool:
        """Tell whether a stored result's reads still hold. Most are those of earlier results."""
        edited = []
        seen = self._reads.get
        for question, digest in [read for read in reads.items() if seen(read[0]) != read[1]]:
            kind, subject, *rest = question.split(SEPARATOR)
            if kind not in PART_KINDS:
                if not self._holds(question, digest):
                    return False
            elif digest != self._workspace.digest_of(f"file{SEPARATOR}{subject}"):
                edited.append((kind, subject, digest, rest))
        # A comparison may need a worker, so it comes last.
        return not any(
            self._changed(path, digest).touches(kind, *rest) for kind, path, digest, rest in edited
        )

    def _holds(self, question: str, digest: str) -> bool:
        if question.startswith(BUNDLE):
            return self._confirms_bundle(question)
        known = is_costly(question) and self.holding().get(question)
        return digest == (known or self._workspace.digest_of(question))

    def _confirms_bundle(self, bundle: str) -> bool:
        if bundle not in self._bundles:
            stored = self._disk.get(key_of(bundle))
            reads = decode(stored, type=dict[str, str]) if stored else {}
            self._bundles[bundle] = bool(stored) and self.confirms(reads)
            if self._bundles[bundle]:
                self.note(reads)
        return self._bundles[bundle]

    def _changed(self, path: str, digest: str) -> Changed:
        if (path, digest) not in self._changes:
            self._changes[path, digest] = Changed(outline=True)
            if self._compare and (old := self._disk.get(key_of("text", digest))) is not None:
                self._changes[path, digest] = self._compare(path, old)
        return self._changes[path, digest]

    def keep_bundles(self, bundles: Bundles) -> None:
        for bundle, reads in bundles.items():
            self._disk.put(key_of(bundle), encode(reads))
            self.note(reads)

    def note(self, reads: Mapping[str, str]) -> None:
        """Take in the reads of a result that is right for this run's files."""
        self._reads.update(reads)

    def save(self) -> None:
        fresh = {q: digest for q, digest in self._reads.items() if is_costly(q)}
        if not fresh:
            outlines = (q.split(SEPARATOR)[1] for q in self._reads if q.startswith("outline"))
            self._keep_texts(outlines)
            return
        answers = {**self.holding(), **fresh}
        files = self._workspace.file_digests()
        self._keep_texts(path for path, _ in files.items() - self._record.files.items())
        if _Record(files, answers) != self._record and self._are_settled(files):
            self._record, self._holding = _Record(files, answers), answers
            self._disk.put(self._key, encode(self._record))

    def _keep_texts(self, paths: Iterable[str]) -> None:
        for path in paths:
            if not self._disk.has(key := key_of("text", self._workspace.digest(path))):
                with suppress(UnreadableFile):
                    self._disk.put(key, self._workspace.read(path))

    def _old_texts(self) -> dict[str, bytes] | None:
        old, new = self._record.files, self._workspace.file_digests()
        edited = {path for path, _ in old.items() ^ new.items()}
        # A module that comes or goes also changes whether its stub is searched.
        has_stub = any(f"{path}i" in old for path in old.keys() ^ new.keys())
        if has_stub or len(edited) > _MOST_EDITS:
            return None
        texts = {p: self._disk.get(key_of("text", old[p])) if p in old else b"" for p in edited}
        found = {path: text for path, text in texts.items() if text is not None}
        return found if len(found) == len(texts) else None

    def _are_settled(self, paths: Iterable[str]) -> bool:
        """Workers read the disk for themselves, and would have seen a later edit."""
        try:
            latest = max((os.lstat(path).st_ctime for path in paths), default=0)
        except OSError:
            return False
        # A file system's clock lags by a tick, which on some is two whole seconds.
        return latest < self._started - (0.05 if latest % 1 else 2)
