"""Store jobs' results, and give one back while all that it read has the same answers."""

import zlib
from collections.abc import Callable, Mapping

from msgspec.msgpack import Decoder, Encoder
from msgspec.structs import replace

from suite_static.engine.disk_cache import DiskCache, key_of
from suite_static.engine.edits import Changed
from suite_static.engine.known_answers import KnownAnswers
from suite_static.engine.protocol import TaskResult
from suite_static.resolvers.workspace.reads import BUNDLE, PART_KINDS, SEPARATOR
from suite_static.resolvers.workspace.snapshot import COSTLY_KINDS

_encode = Encoder().encode
_decode_result = Decoder(TaskResult).decode
_decode_reads = Decoder(dict[str, str]).decode


class StoredResults:
    """Those of one job in one project."""

    def __init__(
        self,
        disk: DiskCache,
        known: KnownAnswers,
        is_base: bool = False,
        compare: Callable[[str, bytes], Changed] | None = None,
    ) -> None:
        """Read nothing yet.

        Args:
            is_base: The tree is an earlier version. Its results are kept apart, or each version
                would push the other's out of the cache.
            compare: Holds a module against its old text. Without it, any edit changes all parts.
        """
        self._disk = disk
        self._known = known
        self._slots = "10" if is_base else "01"
        self._compare = compare
        self._changes: dict[tuple[str, str], Changed] = {}
        self._confirmed: dict[str, str] = {}
        self._refuted: set[str] = set()
        self._newly_read: set[str] = set()

    def get(self, key: str) -> TaskResult | None:
        for slot in self._slots:
            stored = self._disk.get(key[:-1] + slot)
            result = _decode_result(zlib.decompress(stored)) if stored else None
            if result and self.confirms(result.reads):
                return result
        return None

    def put(self, key: str, result: TaskResult) -> None:
        for bundle, reads in result.bundles.items():
            self._disk.put(key_of(bundle), _encode(reads))
            self._newly_read.update(reads)
        if not result.lasting:
            return
        own, other = (key[:-1] + slot for slot in self._slots)
        # The result from before an edit is the one that `--diff` is about to ask for.
        if self._disk.has(own) and not self._disk.has(other) and (outdated := self._disk.get(own)):
            self._disk.put(other, outdated)
        # Reads repeat long paths, and would be most of a large project's cache.
        self._disk.put(own, zlib.compress(_encode(replace(result, bundles={}, answers={})), 1))
        self._newly_read.update(result.reads)

    def keep_texts(self) -> None:
        """Keep the modules that new results read in parts, to compare them after an edit."""
        questions = (q for q in self._newly_read if q.startswith(f"outline{SEPARATOR}"))
        self._known.keep_texts(question.partition(SEPARATOR)[2] for question in questions)

    def confirms(self, reads: Mapping[str, str]) -> bool:
        """Tell whether a stored result's reads still hold. Most are those of earlier results."""
        edited, seen = [], self._confirmed.get
        fresh = {question: digest for question, digest in reads.items() if seen(question) != digest}
        for question, digest in fresh.items():
            kind, subject, *rest = question.split(SEPARATOR)
            if kind not in PART_KINDS:
                if not self._holds(kind, question, digest):
                    return False
            elif digest != self._known.workspace.file_digest(subject):
                edited.append((kind, subject, digest, rest))
        # A comparison may need a worker, so it comes last.
        if any(self._changed(path, old).touches(kind, *rest) for kind, path, old, rest in edited):
            return False
        self._confirmed |= fresh
        return True

    def _holds(self, kind: str, question: str, digest: str) -> bool:
        if not question.startswith(BUNDLE):
            source = self._known if kind in COSTLY_KINDS else self._known.workspace
            return digest == source.digest_of(question)
        stored = None if question in self._refuted else self._disk.get(key_of(question))
        if stored and self.confirms(_decode_reads(stored)):
            self._confirmed[question] = digest
            return True
        self._refuted.add(question)
        return False

    def _changed(self, path: str, digest: str) -> Changed:
        if (path, digest) not in self._changes:
            self._changes[path, digest] = Changed(outline=True)
            if self._compare and (old := self._known.text_of(digest)) is not None:
                self._changes[path, digest] = self._compare(path, old)
        return self._changes[path, digest]
