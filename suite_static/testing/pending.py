"""Verdicts that are ready to be asked for. Asking is a step of its own, so it can be awaited."""

import json
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from suite_static.analyzer.results import FunctionResult, kind_of
from suite_static.engine import Engine, SourceFile
from suite_static.judging.prompt.prompts import Prompt
from suite_static.judging.prompting import add_former_digests, add_prompts, with_definitions
from suite_static.judging.rounds import Round, ask_model, model_of
from suite_static.judging.runner import store_for, with_suspicions, with_verdicts
from suite_static.judging.topics import Candidate, Extent, Topic, topics_of
from suite_static.judging.verdicts.migration import former_ids
from suite_static.judging.verdicts.questions import Question
from suite_static.judging.verdicts.store import StoredReply, VerdictStore
from suite_static.providers.models import Model
from suite_static.testing import run_settings
from suite_static.testing.recording import Recording
from suite_static.testing.verdict_file import RecordedReply
from suite_static.workflow.check_run import ResultRow

_NO_ANSWER = "no agent has answered its question: run `suite-static questions`"


@dataclass
class Case:
    """What a test asks about."""

    topic: Topic
    row: ResultRow | None = None
    test: str | None = None
    """The test that it belongs to, if that is not the one now running."""


def cases_for(engine: Engine, rows: Sequence[ResultRow]) -> list[Case]:
    """Give each row the prompts that a scan would send."""
    candidates = [Candidate(row.filter.target.file, row.result) for row in rows]
    row_of = dict(zip(map(id, candidates), rows, strict=True))
    topics = [topic for topic in topics_of(engine, candidates) if not topic.is_optional]
    add_prompts(engine, topics)
    return [Case(topic, row_of[id(topic.candidate)]) for topic in with_suspicions(topics)]


def case_of(
    file: SourceFile, result: FunctionResult, prompt: Prompt, row: ResultRow | None = None
) -> Case:
    """Ask about a definition with a prompt of the caller's own."""
    extent = Extent(kind_of(result), result.line, (result.line, result.line))
    return Case(Topic(Candidate(file, result), result, extent, prompt=prompt), row)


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
        may_hold_former = partial(self._store.may_hold_former, model=model_of(self._options))
        add_former_digests(engine, [case.topic for case in cases], may_hold_former)

    async def ask(self) -> Round:
        """Merge each verdict into its case's result, and into its row's."""
        topics = [case.topic for case in self.cases]

        def add_definitions(needs: Mapping[int, tuple[str, ...]]) -> Mapping[int, Prompt]:
            with self._open_engine() as engine:
                return with_definitions(engine, topics, needs)

        prompts = [topic.prompt for topic in topics]
        done = await ask_model(prompts, self._options, self._store, None, add_definitions)
        firsts = list({id(case.topic.candidate): case for case in reversed(self.cases)}.values())
        results = with_verdicts([case.topic.candidate for case in firsts], topics, done.judgements)
        for case, result in zip(firsts, results, strict=True):
            row = case.row
            if result.status == "unjudged":
                result = result.model_copy(update={"reason": _NO_ANSWER})
            if row:
                result = row.result = row.filter.judged_result(row.function, result)
            case.topic.result = result
        return done


class _RecordedStore:
    """The recording first, then the usual store."""

    def __init__(self, recording: Recording, store: VerdictStore, cases: Sequence[Case]) -> None:
        self._recording, self._store = recording, store
        self._cases: dict[str, list[Case]] = defaultdict(list)
        for case in cases:
            self._cases[case.topic.prompt.code_digest].append(case)

    def get(self, question: Question, model: Model) -> StoredReply | None:
        keys = [question.key, *(former_ids(question) if self._lacks(question, model) else ())]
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

    def may_hold_former(self, question: Question, model: Model) -> bool:
        return self._lacks(question, model) or self._store.may_hold_former(question, model)

    def _lacks(self, question: Question, model: Model) -> bool:
        return bool(self._recording.file) and not self._recording.holds(str(model), question.key)

    def _askers(self, question: Question) -> list[Case]:
        return self._cases[question.prompt.follows or question.prompt.code_digest]

    def _keep(self, question: Question, model: Model, reply: StoredReply) -> None:
        for case in self._askers(question):
            names = case.topic.result.qualname, str(model), question.key
            self._recording.keep(RecordedReply(*names, _readable(reply.text)), case.test)


def _readable(text: str) -> dict[str, Any] | str:
    """Give a JSON reply as an object, so that a diff shows it line by line."""
    with suppress(ValueError):
        if isinstance(reply := json.loads(text), dict):
            return reply
    return text
