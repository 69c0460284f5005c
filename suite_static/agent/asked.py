"""Notes of the questions that were handed out, from which `answer` builds each again."""

import json
import os
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import msgspec
from msgspec import Struct

from suite_static.analyzer.results import kind_of
from suite_static.engine import Engine
from suite_static.engine.sources import absolute_path, working_directory
from suite_static.errors import UsageError
from suite_static.judging.agent_store import spare_folders
from suite_static.judging.prompt.prompts import digest
from suite_static.judging.verdicts.questions import Question
from suite_static.options import Options
from suite_static.workflow.files import replace_file
from suite_static.workflow.selection import Paths

if TYPE_CHECKING:
    from suite_static.judging.topics import Topic

VERSION = 1
_KEPT_SECONDS = 30 * 24 * 60 * 60
# These shape a prompt, or hide a finding. The others only choose, and the choice is made.
_OPTIONS = (
    *("max_depth", "max_prompt_tokens", "site_packages", "untrusted"),
    *("select", "ignore", "exclude", "fail_on", "baseline"),
)


class Setting(Struct, frozen=True):
    """The scan that some questions came from."""

    paths: list[str]
    options: dict[str, Any]
    is_audit: bool = False

    @classmethod
    def of(cls, paths: Paths, options: Options, is_audit: bool = False) -> Self:
        chosen = {name: getattr(options, name) for name in _OPTIONS}
        return cls(
            [*map(absolute_path, paths)], msgspec.to_builtins(chosen, enc_hook=str), is_audit
        )


class Asked(Struct, frozen=True):
    path: str
    qualname: str
    kind: str
    code_digest: str
    """That of the first round's prompt."""
    shows: tuple[tuple[str, int], ...]
    pointers: str
    suspicions: tuple[str, ...]
    claim: str = ""
    """For a question of an audit, the statement that is judged."""
    imports: str = ""
    change: str = ""


class Note(Struct):
    version: int
    setting: Setting
    questions: dict[str, Asked]


def folders_of(engine: Engine, *, make: bool = False) -> Iterator[Path]:
    """Yield the places for this working directory's notes: the cache, then the spare one.

    Raises:
        UsageError: There is no cache.
    """
    if engine.cache_folder is None:
        raise UsageError(
            "an agent's answers are kept in the cache, and this run has none: "
            "give a --cache-dir outside the scanned folder"
        )
    for folder in chain([engine.cache_folder], spare_folders(engine.options, make=make)):
        yield folder / "questions" / digest(working_directory())[:24]


def last_time(engine: Engine) -> float:
    """Give when questions were last handed out here, or 0."""
    return max(map(os.path.getmtime, filter(os.path.isdir, folders_of(engine))), default=0)


def note(engine: Engine, setting: Setting, handed: Sequence[tuple["Topic", Question]]) -> None:
    """Write one file for each call, so that two agents never write the same one.

    A note with no question tells the hook that there was none to give.
    """
    questions = {question.id: _asked(topic) for topic, question in handed}
    content = json.dumps(msgspec.to_builtins(Note(VERSION, setting, questions))).encode()
    refusals = []
    for folder in folders_of(engine, make=True):
        try:
            folder.parent.mkdir(0o700, parents=True, exist_ok=True)  # Notes quote the user's code.
            folder.mkdir(exist_ok=True)
            replace_file(folder / f"{time.time_ns()}-{os.getpid()}.json", content)
        except OSError as error:
            refusals.append(f"{folder} ({error.strerror})")
        else:
            return _prune(folder.parent)
    raise UsageError(f"cannot write to {' or '.join(refusals)}: see --cache-dir")


def _prune(questions: Path) -> None:
    with suppress(OSError):
        for path in questions.glob("*/*.json"):
            if time.time() - path.stat().st_mtime > _KEPT_SECONDS:
                path.unlink()


def notes(engine: Engine) -> Iterator[Note]:
    """Yield this working directory's notes, the latest first."""
    paths = (path for folder in folders_of(engine) for path in folder.glob("*.json"))
    for path in sorted(paths, key=lambda path: path.name, reverse=True):
        with suppress(OSError, ValueError, msgspec.MsgspecError):
            if (found := msgspec.convert(json.loads(path.read_bytes()), Note)).version == VERSION:
                yield found


def notes_on(engine: Engine, ids: Collection[str]) -> Iterator[Note]:
    """Yield the latest note of each of these questions, narrowed to those that it is that for."""
    missing = set(ids)
    for found in notes(engine):
        if own := missing.intersection(found.questions):
            missing -= own
            yield Note(VERSION, found.setting, {name: found.questions[name] for name in own})
        if not missing:
            return


def _asked(topic: "Topic") -> Asked:
    result, prompt = topic.result, topic.prompt
    place = topic.file.path, result.qualname, kind_of(result)
    pointers = prompt.pointers, prompt.suspicions
    rest = topic.candidate.claim, prompt.imports, prompt.change
    return Asked(*place, prompt.code_digest, topic.shows, *pointers, *rest)
