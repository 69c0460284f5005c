"""Readable replies, kept so that no question is paid for twice."""

import json
import os
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Protocol

import msgspec

from suite_static.errors import UsageError
from suite_static.judging.prompt import instructions
from suite_static.judging.prompt.prompts import digest
from suite_static.judging.verdicts.migration import former_ids
from suite_static.judging.verdicts.questions import Question
from suite_static.providers.interface import Usage
from suite_static.providers.models import Model
from suite_static.workflow.files import replace_file

VERSION = 2
MOST_VERDICTS = 50_000
_DAY = 24 * 60 * 60
_RECENT = 90 * _DAY


@dataclass(frozen=True)
class StoredReply:
    """A reply as it came. Its evidence is checked again, against today's lines, on each use."""

    model: str
    text: str
    input_tokens: int = 0
    output_tokens: int = 0
    suspicions: tuple[str, ...] = ()
    """The fingerprints of those that were put to the judge."""
    prompt_version: int | None = None
    """That of the instructions. It is None where the entry came from format 1."""
    imports: str | None = None
    """The prompt's, if known. A reply does not hold once a name stands for something else."""
    change: str = ""
    """For an agent, the digest of the edits that it was shown."""


class VerdictStore(Protocol):
    def get(self, question: Question, model: Model) -> StoredReply | None: ...

    def put(self, question: Question, model: Model, reply: StoredReply) -> None: ...

    def may_hold_former(self, question: Question, model: Model) -> bool:
        """Tell whether the answer is missing under its own name, and may be under an older one."""


class NoStore:
    def get(self, question: Question, model: Model) -> StoredReply | None:
        return None

    def put(self, question: Question, model: Model, reply: StoredReply) -> None:
        pass

    def may_hold_former(self, question: Question, model: Model) -> bool:
        return False


class FolderStore:
    """One small file for each reply, so that runs can share a folder and folders can be merged."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._is_pruned = False

    def get(self, question: Question, model: Model) -> StoredReply | None:
        """Return the stored reply, or None if it is absent, damaged or outdated.

        Raises:
            UsageError: The entry is in a format that this version does not know.
        """
        imports = question.prompt.imports
        if reply := _read(self._path(question, model)):
            return reply if reply.imports in (None, imports) else None
        if not self._holds_format_1:
            return None
        paths = (self.folder / _file_name(name, model) for name in former_ids(question))
        if reply := next(filter(None, map(_read, paths)), None):
            with suppress(OSError):
                self._write(question, model, replace(reply, imports=imports))
        return reply

    def put(self, question: Question, model: Model, reply: StoredReply) -> None:
        self._write(question, model, reply)
        if not self._is_pruned:
            self._is_pruned = True
            self._prune()

    def may_hold_former(self, question: Question, model: Model) -> bool:
        return self._holds_format_1 and not self._path(question, model).exists()

    @cached_property
    def _holds_format_1(self) -> bool:
        return any(self.folder.glob("[0-9a-f][0-9a-f]/*.json"))

    def _path(self, question: Question, model: Model) -> Path:
        return self.folder / f"v{VERSION}" / _file_name(question.key, model)

    def _write(self, question: Question, model: Model, reply: StoredReply) -> None:
        path = self._path(question, model)
        self.folder.mkdir(0o700, parents=True, exist_ok=True)  # Replies quote the user's code.
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, json.dumps({"version": VERSION, **asdict(reply)}).encode())

    def _prune(self) -> None:
        """Once a day, delete the entries beyond the limit that were used longest ago."""
        stamp, now = self.folder / "pruned", time.time()
        with suppress(OSError):
            if stamp.exists() and now - stamp.stat().st_mtime < _DAY:
                return
            stamp.touch()
            entries = sorted((path.stat().st_mtime, path) for path in self.folder.rglob("*.json"))
            for used, path in entries[:-MOST_VERDICTS]:
                if now - used > _RECENT:
                    path.unlink(missing_ok=True)


def new_reply(question: Question, model: Model, text: str, usage: Usage) -> StoredReply:
    """Note beside a reply how it was asked for."""
    asked = question.prompt.suspicions, instructions.VERSION, question.prompt.imports
    return StoredReply(str(model), text, usage.input_tokens, usage.output_tokens, *asked)


def _file_name(name: str, model: Model) -> str:
    key = digest(str(model), model.endpoint, model.settings.fingerprint, name)[:40]
    return f"{key[:2]}/{key[2:]}.json"


def _read(path: Path) -> StoredReply | None:
    try:
        entry = json.loads(path.read_bytes())
        version = entry["version"]
        if version in (1, VERSION):
            with suppress(OSError):
                os.utime(path)  # The time of its last use keeps it from being pruned.
            return msgspec.convert(entry, StoredReply)
    except (OSError, ValueError, TypeError, KeyError, RecursionError, msgspec.MsgspecError):
        return None
    raise UsageError(
        f"{path} is a verdict in format {version!r}, and this suite-static reads format "
        f"{VERSION}: upgrade it, or use another --cache-dir"
    )
