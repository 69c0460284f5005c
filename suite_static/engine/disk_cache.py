"""The cache on disk: one checksummed file for each entry. Any fault in it is a miss."""

import contextlib
import os
import random
import re
import threading
import time
from hashlib import blake2b
from pathlib import Path

from platformdirs import user_cache_path

from suite_static.options import Options

MAX_BYTES = 512 * 1024 * 1024
_LAYOUT = "analysis-v1"
_CHECKSUM_BYTES = 16
_BLOCK_BYTES = 4096
_DAY = 24 * 60 * 60
_OUR_FILE = re.compile(r"[0-9a-f]{38}(\.\d+-\d+)?")
# A link or a FIFO in an entry's place is not followed or waited for.
_OPEN_FLAGS = sum(getattr(os, name, 0) for name in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))
_chance = random.SystemRandom().random


def cache_folder(options: Options) -> Path | None:
    """Return the folder for everything that we keep between runs, or None to keep nothing."""
    if options.no_cache:
        return None
    if options.cache_dir is not None:
        return Path(options.cache_dir).absolute()
    # A user with no home folder, as in many containers, gets an error or a path under "~".
    with contextlib.suppress(RuntimeError):
        if (folder := user_cache_path("suite-static", appauthor=False)).is_absolute():
            return folder
    return None


def key_of(*parts: str | bytes) -> str:
    digest = blake2b(digest_size=20)
    for part in parts:
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        digest.update(len(data).to_bytes(8))
        digest.update(data)
    return digest.hexdigest()


class DiskCache:
    """Bytes by key. With no folder, it keeps nothing."""

    def __init__(self, folder: Path | None, max_bytes: int = MAX_BYTES) -> None:
        self._folder = os.path.join(folder, _LAYOUT) if folder else None
        self._max_bytes = max_bytes
        self.is_on = folder is not None

    def get(self, key: str) -> bytes | None:
        if self._folder is None:
            return None
        path = _path_of(self._folder, key)
        try:
            with open(path, "rb", buffering=0, opener=_open_plainly) as file:
                status = os.fstat(file.fileno())
                data = file.read(min(status.st_size, self._max_bytes)) or b""
        except OSError:
            return None
        payload = data[_CHECKSUM_BYTES:]
        if data[:_CHECKSUM_BYTES] != _checksum(key, payload):
            return None
        if time.time() - status.st_mtime > _DAY:
            with contextlib.suppress(OSError):
                os.utime(path)  # Trimming goes by this time.
        return payload

    def has(self, key: str) -> bool:
        return bool(self._folder and os.path.exists(_path_of(self._folder, key)))

    def put(self, key: str, payload: bytes) -> bool:
        """Store an entry, and tell whether that worked."""
        if self._folder is None:
            return False
        path = _path_of(self._folder, key)
        draft = f"{path}.{os.getpid()}-{threading.get_ident()}"
        try:
            if not os.path.isdir(os.path.dirname(path)):
                os.makedirs(self._folder, 0o700, exist_ok=True)
                os.makedirs(os.path.dirname(path), 0o700, exist_ok=True)
            with open(draft, "xb", opener=_open_plainly) as file:
                file.write(_checksum(key, payload) + payload)
            os.replace(draft, path)
        except OSError:
            with contextlib.suppress(OSError):
                os.unlink(draft)
            return False
        # On average once for each sixteenth of the limit that is written, so killed runs count too.
        # Chance stands in for a running total, which concurrent runs would have to lock.
        if _chance() < 16 * _on_disk(len(payload)) / self._max_bytes:
            self.trim()
        return True

    def trim(self) -> None:
        """If it is over its limit, delete the entries used longest ago, down to three quarters."""
        entries = self._entries()
        if sum(_on_disk(size) for _, size, _ in entries) <= self._max_bytes:
            return
        room = self._max_bytes * 3 // 4
        for _, size, path in sorted(entries, reverse=True):
            room -= _on_disk(size)
            if room < 0:
                with contextlib.suppress(OSError):
                    os.unlink(path)

    def _entries(self) -> list[tuple[float, int, str]]:
        entries = []
        for folder, _, names in os.walk(self._folder) if self._folder else ():
            for name in filter(_OUR_FILE.fullmatch, names):
                path = os.path.join(folder, name)
                with contextlib.suppress(OSError):
                    status = os.lstat(path)
                    entries.append((status.st_mtime, status.st_size, path))
        return entries


def _path_of(folder: str, key: str) -> str:
    return os.path.join(folder, key[:2], key[2:])


def _open_plainly(path: str, flags: int) -> int:
    return os.open(path, flags | _OPEN_FLAGS, 0o600)


def _checksum(key: str, payload: bytes) -> bytes:
    return blake2b(payload, digest_size=_CHECKSUM_BYTES, key=key.encode()).digest()


def _on_disk(size: int) -> int:
    return (size // _BLOCK_BYTES + 1) * _BLOCK_BYTES
