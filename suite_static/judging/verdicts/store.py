"""Readable replies, kept so that no question is paid for twice."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Protocol

import msgspec

from suite_static.errors import UsageError
from suite_static.judging.prompt.prompts import digest
from suite_static.judging.verdicts.questions import Question
from suite_static.providers.models import Model
from suite_static.workflow.files import replace_file

VERSION = 1


@dataclass(frozen=True)
class StoredReply:
    """A reply as it came. Its evidence is checked again, against today's lines, on each use."""

    model: str
    text: str
    input_tokens: int = 0
    output_tokens: int = 0


class VerdictStore(Protocol):
    def get(self, question: Question, model: Model) -> StoredReply | None: ...

    def put(self, question: Question, model: Model, reply: StoredReply) -> None: ...


class NoStore:
    def get(self, question: Question, model: Model) -> StoredReply | None:
        return None

    def put(self, question: Question, model: Model, reply: StoredReply) -> None:
        pass


class FolderStore:
    """One small file for each reply, so that runs can share a folder and folders can be merged."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def get(self, question: Question, model: Model) -> StoredReply | None:
        """Return the stored reply, or None if it is absent or damaged.

        Raises:
            UsageError: The entry is in a format that this version does not know.
        """
        paths = (self._path(question_id, model) for question_id in question.known_ids)
        return next(filter(None, map(self._read, paths)), None)

    def _read(self, path: Path) -> StoredReply | None:
        try:
            entry = json.loads(path.read_bytes())
            version = entry["version"]
            if version == VERSION:
                return msgspec.convert(entry, StoredReply)
        except (OSError, ValueError, TypeError, KeyError, RecursionError, msgspec.MsgspecError):
            return None
        raise UsageError(
            f"{path} is a verdict in format {version!r}, and this suite-static reads format "
            f"{VERSION}: upgrade it, or use another --cache-dir"
        )

    def put(self, question: Question, model: Model, reply: StoredReply) -> None:
        path = self._path(question.id, model)
        self.folder.mkdir(0o700, parents=True, exist_ok=True)  # Replies quote the user's code.
        path.parent.mkdir(exist_ok=True)
        replace_file(path, json.dumps({"version": VERSION, **asdict(reply)}).encode())

    def _path(self, question_id: str, model: Model) -> Path:
        key = digest(str(model), model.endpoint, model.settings.fingerprint, question_id)[:40]
        return self.folder / key[:2] / f"{key[2:]}.json"
