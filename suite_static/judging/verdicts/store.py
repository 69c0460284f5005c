"""Readable replies, kept so that no question is paid for twice."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Protocol

import msgspec

from suite_static.errors import UsageError
from suite_static.workflow.files import replace_file

VERSION = 1


@dataclass(frozen=True)
class Stored:
    """A reply as it came. Its evidence is checked again, against today's lines, on each use."""

    model: str
    text: str
    input_tokens: int = 0
    output_tokens: int = 0


class VerdictStore(Protocol):
    def get(self, key: str) -> Stored | None: ...

    def put(self, key: str, reply: Stored) -> None: ...


class NoStore:
    def get(self, key: str) -> Stored | None:
        return None

    def put(self, key: str, reply: Stored) -> None:
        pass


class FolderStore:
    """One small file for each reply, so that runs can share a folder and folders can be merged."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def get(self, key: str) -> Stored | None:
        """Return the stored reply, or None if it is absent or damaged.

        Raises:
            UsageError: The entry is in a format that this version does not know.
        """
        path = self._path(key)
        try:
            entry = json.loads(path.read_bytes())
            version = entry["version"]
            if version == VERSION:
                return msgspec.convert(entry, Stored)
        except (OSError, ValueError, TypeError, KeyError, RecursionError, msgspec.MsgspecError):
            return None
        raise UsageError(
            f"{path} is a verdict in format {version!r}, and this suite-static reads format "
            f"{VERSION}: upgrade it, or use another --cache-dir"
        )

    def put(self, key: str, reply: Stored) -> None:
        path = self._path(key)
        self.folder.mkdir(0o700, parents=True, exist_ok=True)  # Replies quote the user's code.
        path.parent.mkdir(exist_ok=True)
        replace_file(path, json.dumps({"version": VERSION, **asdict(reply)}).encode())

    def _path(self, key: str) -> Path:
        return self.folder / key[:2] / f"{key[2:]}.json"
