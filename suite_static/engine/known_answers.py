"""Keep the answers that cost a search of a project's text, for other workers and later runs.

They are stored with the digest and the text of every file. An answer still holds if the old and
the new text of each edited file bear on it alike.
"""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property

from msgspec import Struct
from msgspec.msgpack import decode, encode

from suite_static.analyzer.syntax.facts import UnreadableFile
from suite_static.engine.disk_cache import DiskCache, key_of
from suite_static.engine.installation import results_version
from suite_static.resolvers.workspace.reads import Answers
from suite_static.resolvers.workspace.snapshot import Workspace

_MOST_EDITS = 50


class _Record(Struct, array_like=True):
    files: dict[str, str]
    answers: Answers


class KnownAnswers:
    """Those of one project, for as long as none of its files changes."""

    def __init__(self, disk: DiskCache, workspace: Workspace, started: float) -> None:
        """`started` is a time before which no file had been read."""
        self._disk = disk
        self.workspace = workspace
        self._started = started
        self._key = key_of("answers", results_version(), workspace.root)
        self._record = _Record({}, {})
        self._is_saved = True
        self._batches: list[Answers] = []

    @cached_property
    def holding(self) -> Answers:
        """The answers that are known to be right."""
        if not (stored := self._disk.get(self._key)):
            return {}
        self._record = decode(stored, type=_Record)
        old_texts, answers = self._old_texts(), self._record.answers
        self._is_saved = old_texts == {}
        if old_texts is None:
            self._record = _Record({}, {})  # Its texts may have been trimmed from the cache.
            return {}
        kept = self.workspace.unaffected(answers, old_texts)
        return {question: answers[question] for question in kept}

    def for_workers(self) -> list[Answers]:
        """Give the answers as a list of batches, which grows as more are added."""
        if not self._batches:
            self._batches.append({**self.holding})
        return self._batches

    def digest_of(self, question: str) -> str:
        if question in self.holding:
            return self.holding[question][0]
        digest = self.workspace.digest_of(question)
        self.add(self.workspace.take_answers())
        return digest

    def add(self, answers: Answers) -> None:
        if answers:
            self.for_workers().append(answers)
            self.holding.update(answers)
            self._is_saved = False

    def save(self) -> None:
        if self._is_saved:
            return
        record = _Record(self.workspace.file_digests(), {**self.holding})
        self.keep_texts(path for path, _ in record.files.items() - self._record.files.items())
        if record != self._record and self._are_settled(record.files):
            self._disk.put(self._key, encode(record))
        self._record, self._is_saved = record, True

    def keep_texts(self, paths: Iterable[str]) -> None:
        for path in paths:
            if not self._disk.has(key := key_of("text", self.workspace.digest(path))):
                with suppress(UnreadableFile):
                    self._disk.put(key, self.workspace.read(path))

    def text_of(self, digest: str) -> bytes | None:
        """Give what a file held when it had this digest."""
        return self._disk.get(key_of("text", digest))

    def _old_texts(self) -> Mapping[str, bytes] | None:
        old, new = self._record.files, self.workspace.file_digests()
        edited = {path for path, _ in old.items() ^ new.items()}
        # A module that comes or goes also changes whether its stub is searched.
        has_stub = any(f"{path}i" in old for path in old.keys() ^ new.keys())
        if has_stub or len(edited) > _MOST_EDITS:
            return None
        texts = {path: self.text_of(old[path]) if path in old else b"" for path in edited}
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
