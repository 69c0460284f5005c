"""Verdicts that are ready to be asked for. Asking is a step of its own, so it can be awaited."""

import json
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from suite_static.analyzer.results import FunctionResult
from suite_static.engine import Engine, SourceFile
from suite_static.judging.prompt.prompts import Prompt
from suite_static.judging.rounds import Round, ask_model
from suite_static.judging.runner import build_prompts, merged, store_for, with_definitions
from suite_static.judging.sections import rejoined, split_pages
from suite_static.judging.verdicts.questions import Question
from suite_static.judging.verdicts.store import StoredReply, VerdictStore
from suite_static.providers.models import Model
from suite_static.testing import run_settings
from suite_static.testing.recording import Recording
from suite_static.testing.verdict_file import RecordedReply
from suite_static.workflow.check_run import ResultRow


@dataclass
class Case:
    """A static result, and the prompt that asks for its verdict."""

    file: SourceFile
    result: FunctionResult
    prompt: Prompt
    row: ResultRow | None = None
    test: str | None = None
    """The test that it belongs to, if that is not the one now running."""


def cases_for(engine: Engine, rows: Sequence[ResultRow]) -> list[Case]:
    """Give each row the prompts that a scan would send."""
    split = split_pages(engine, [(row.filter.target.file, row.result) for row in rows])
    asked = [(row, part) for row, parts in zip(rows, split, strict=True) for part in parts]
    prompts = build_prompts(engine, [(row.filter.target.file, part) for row, part in asked])
    return [
        Case(row.filter.target.file, part, prompt, row)
        for (row, part), prompt in zip(asked, prompts, strict=True)
    ]


class PendingVerdicts:
    """It outlives the engine if it is given a way to `reopen` one, for a second round."""

    def __init__(
        self,
        engine: Engine,
        cases: Sequence[Case],
        reopen: Callable[[], AbstractContextManager[Engine]] | None = None,
    ) -> None:
        self.cases = cases
        self._options = engine.options
        self._open_engine = reopen or (lambda: nullcontext(engine))
        self._store = store_for(engine)
        if recording := run_settings.current().recording:
            self._store = _RecordedStore(recording, self._store, cases)

    async def ask(self) -> Round:
        """Merge each verdict into its case's result, and into its row's."""
        prompts = [case.prompt for case in self.cases]

        def add_definitions(needs: Mapping[int, tuple[str, ...]]) -> Mapping[int, Prompt]:
            functions = [(case.file, case.result) for case in self.cases]
            with self._open_engine() as engine:
                return with_definitions(engine, functions, prompts, needs)

        done = await ask_model(prompts, self._options, self._store, None, add_definitions)
        for case, judgement in zip(self.cases, done.judgements, strict=True):
            case.result = merged(case.file, case.result, case.prompt, judgement)
        for row, group in groupby(self.cases, key=lambda case: case.row):
            if row:
                cases = list(group)
                whole = rejoined(row.result, [case.result for case in cases])
                cases[0].result = row.result = row.filter.judged_result(row.function, whole)
        return done


class _RecordedStore:
    """The recording first, then the usual store."""

    def __init__(self, recording: Recording, store: VerdictStore, cases: Sequence[Case]) -> None:
        self._recording, self._store = recording, store
        self._cases: dict[str, list[Case]] = defaultdict(list)
        for case in cases:
            self._cases[case.prompt.code_digest].append(case)

    def get(self, question: Question, model: Model) -> StoredReply | None:
        keys = [question.recording_key, *question.known_ids]
        entry = self._recording.find(str(model), keys, self._askers(question)[0].test)
        if isinstance(entry, RecordedReply):
            text = entry.reply if isinstance(entry.reply, str) else json.dumps(entry.reply)
            stored: StoredReply | None = StoredReply(entry.model, text)
        else:
            stored = self._store.get(question, model)
        if stored:
            self._keep(question, model, stored)
        return stored

    def put(self, question: Question, model: Model, reply: StoredReply) -> None:
        self._keep(question, model, reply)
        self._store.put(question, model, reply)

    def _askers(self, question: Question) -> list[Case]:
        return self._cases[question.prompt.follows or question.prompt.code_digest]

    def _keep(self, question: Question, model: Model, reply: StoredReply) -> None:
        for case in self._askers(question):
            names = case.result.qualname, str(model), question.recording_key
            self._recording.keep(RecordedReply(*names, _readable(reply.text)), case.test)


def _readable(text: str) -> dict[str, Any] | str:
    """Give a JSON reply as an object, so that a diff shows it line by line."""
    with suppress(ValueError):
        if isinstance(reply := json.loads(text), dict):
            return reply
    return text
