"""Write requests as a provider's batch file, and take answers from its results file."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from suite_static.errors import UsageError
from suite_static.judging.sources import AnswerSource
from suite_static.judging.spending import CostMeter
from suite_static.judging.verdicts.migration import former_ids
from suite_static.judging.verdicts.questions import ID, Question
from suite_static.judging.verdicts.replies import Answer
from suite_static.judging.verdicts.store import VerdictStore
from suite_static.providers.batch_files import BatchResult, read_result, request_line
from suite_static.providers.errors import InvalidBatch, RequestError, UnreadableReply
from suite_static.providers.interface import Reply
from suite_static.providers.models import Model, ModelSettings
from suite_static.providers.verdicts import read_reply
from suite_static.workflow.files import write_file

_MOST_NAMED = 10


def json_lines(values: Iterable[object]) -> str:
    return "".join(f"{json.dumps(value)}\n" for value in values)


def read_lines(path: Path) -> Iterator[tuple[int, object]]:
    """Yield each line's number and its JSON value, which is None when it is not JSON."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from error
    # Windows PowerShell redirects output as UTF-16.
    text = data.decode(json.detect_encoding(data), "replace")
    for number, line in enumerate(text.replace("\r\n", "\n").split("\n"), 1):
        if line.strip():
            try:
                yield number, json.loads(line)
            except (ValueError, RecursionError):
                yield number, None


def custom_id(model: Model, question_id: str) -> str:
    """Name a request so that its answer is never taken for one to other settings."""
    if model.settings == ModelSettings():
        return question_id
    return (
        f"{question_id}-{sha256(json.dumps(model.settings.fingerprint).encode()).hexdigest()[:8]}"
    )


def export(path: Path, model: Model, questions: Iterable[Question]) -> None:
    lines = (
        request_line(model, custom_id(model, question.id), question.request)
        for question in questions
    )
    write_file(path, json_lines(lines).encode())


class ImportSource(AnswerSource):
    """Answers from a results file, then from the store. It never sends anything."""

    def __init__(self, store: VerdictStore, meter: CostMeter, path: Path) -> None:
        super().__init__(store, meter)
        self.path = path
        self.flaws: dict[str, list[Question]] = defaultdict(list)
        self._results: dict[str, list[BatchResult]] = defaultdict(list)
        self._asked: set[str] = set()
        self._load()
        self._has_former_ids = not all(map(ID.match, self._results))

    def may_hold_former(self, question: Question) -> bool:
        return self._has_former_ids or super().may_hold_former(question)

    async def answers(self, question: Question) -> list[Answer]:
        names = [question.id, *(former_ids(question) if self._has_former_ids else ())]
        ids = [custom_id(self.model, name) for name in names]
        request_id = next(filter(self._results.__contains__, ids), ids[0])
        self._asked.add(request_id)
        results = self._results.get(request_id, [])
        if len(results) > 1:
            self.flaws["duplicate"].append(question)
        readable, cause = self._read(question, results)
        stored = [self._stored(question, reply) for reply in readable.values()]
        if request_id != ids[0]:
            stored = [replace(reply, suspicions=(), prompt_version=None) for reply in stored]
        if len(stored) == 1:
            self._keep(question, *stored)
        if stored:
            return [replace(answer, suspicions=stored[0].suspicions) for answer in readable]
        if any(result.reply and result.reply.cut_off for result in results):
            question = replace(question, more_room=True)
        if (known := await super().answers(question)) or (question.is_follow_up and not results):
            return known
        self.flaws["failed" if results else "missing"].append(question)
        raise RequestError(
            f"the imported answer failed: {cause}"
            if results
            else f"missing from {self.path.name}: no answer has the id {request_id}; "
            "if the code or the options changed since the export, export again"
        )

    def report(self, names: dict[str, str]) -> list[str]:
        """Name what was wrong with the file. `names` gives the function for a prompt's text."""

        def label(question: Question) -> str:
            name = names.get(question.prompt.user, "")
            return f"{name} ({custom_id(self.model, question.id)})".strip()

        flawed = {kind: list(map(label, questions)) for kind, questions in self.flaws.items()}
        if stale := [request_id for request_id in self._results if request_id not in self._asked]:
            flawed["stale (no request of this scan has the id)"] = stale
        return [
            f"{self.path}: {len(items)} {kind}: {_some(items)}" for kind, items in flawed.items()
        ]

    def _read(
        self, question: Question, results: list[BatchResult]
    ) -> tuple[dict[Answer, Reply], str | None]:
        readable, cause = {}, None
        for result in results:
            if result.reply is None:
                cause = result.error
                continue
            self.meter.record(result.reply.usage)
            try:
                readable[read_reply(result.reply, question.read)] = result.reply
            except UnreadableReply as error:
                cause = str(error)
        return readable, cause

    def _load(self) -> None:
        damaged = []
        for number, line in read_lines(self.path):
            try:
                result = read_result(line)
            except InvalidBatch as error:
                damaged.append((number, "not JSON" if line is None else str(error)))
            else:
                self._results[result.custom_id].append(result)
        if damaged and not self._results:
            number, cause = damaged[0]
            raise UsageError(f"{self.path}:{number}: not a batch results file: {cause}")
        if damaged:
            listed = _some([f"line {number} ({cause})" for number, cause in damaged])
            self._notice(f"{self.path}: {len(damaged)} unreadable: {listed}")


def _some(items: list[str]) -> str:
    rest = f" and {len(items) - _MOST_NAMED} more" if len(items) > _MOST_NAMED else ""
    return ", ".join(items[:_MOST_NAMED]) + rest
