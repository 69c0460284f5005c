"""What workers share: the facts, so that each source is parsed once, and the index's tables."""

import threading
from collections.abc import Callable

from msgspec.msgpack import Decoder, encode

from suite_static.engine.disk_cache import DiskCache, key_of
from suite_static.engine.installation import facts_version, results_version
from suite_static.engine.protocol import Parsed

_MOST_DRAFTS = 32
_decode = Decoder(Parsed).decode


class FactsCache:
    def __init__(self, store: DiskCache) -> None:
        self._disk = store
        self._unstored: dict[str, Parsed] = {}
        self._drafts: dict[str, Parsed] = {}
        self._unstored_tables: dict[str, bytes] = {}
        self._locks: dict[str, threading.Lock] = {}

    def fetch(self, digest: str, parse: Callable[[], Parsed]) -> Parsed:
        """Return a source's facts, calling `parse` only if nobody has them or is making them."""
        key = key_of("facts", facts_version(), digest)
        with self._locks.setdefault(digest, threading.Lock()):
            if digest in self._unstored:
                return self._unstored[digest]
            if stored := self._disk.get(key):
                return _decode(stored)
            parsed = parse()
            if not (parsed.lasting and self._disk.put(key, encode(parsed))):
                self._unstored[digest] = parsed
            return parsed

    def shared(self, digest: str) -> bytes | None:
        return self._unstored_tables.get(digest) or self._disk.get(_shared_key(digest))

    def share(self, digest: str, data: bytes) -> None:
        if not self._disk.put(_shared_key(digest), data):
            self._unstored_tables[digest] = data

    def fetch_draft(self, digest: str, parse: Callable[[], Parsed]) -> Parsed:
        """Do the same for an editor's text, of which only the latest are kept, and in memory."""
        if (parsed := self._drafts.pop(digest, None)) is None:
            stored = self._disk.get(key_of("facts", facts_version(), digest))
            parsed = _decode(stored) if stored else parse()
        self._drafts[digest] = parsed
        if len(self._drafts) > _MOST_DRAFTS:
            del self._drafts[next(iter(self._drafts))]
        return parsed


def _shared_key(digest: str) -> str:
    return key_of("shared", results_version(), digest)
