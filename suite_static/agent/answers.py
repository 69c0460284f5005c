"""Check and store an agent's answers, and say what came of each."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from msgspec.structs import replace as replace_fields

from suite_static import pipeline
from suite_static.agent import asked
from suite_static.agent.questions import ROOM, OpenQuestion, fitting
from suite_static.agent.quoting import harmless, quoted_findings
from suite_static.agent.reading import Given
from suite_static.analyzer.results import AGENT, FunctionResult, kind_of
from suite_static.audit.files import audited_files
from suite_static.engine import Discovery, Engine
from suite_static.engine.roots import check_reach
from suite_static.errors import UsageError
from suite_static.judging.agent_model import AgentModel
from suite_static.judging.polling import poll
from suite_static.judging.prompting import add_prompts, with_definitions
from suite_static.judging.rounds import open_after
from suite_static.judging.runner import store_for, with_verdicts
from suite_static.judging.sources import AnswerSource
from suite_static.judging.spending import CostMeter
from suite_static.judging.topics import Candidate, Topic, claim_about, topics_of
from suite_static.judging.verdicts.judgements import misquotation, weigh
from suite_static.judging.verdicts.questions import Question
from suite_static.judging.verdicts.replies import Answer
from suite_static.judging.verdicts.store import VerdictStore
from suite_static.options import make_options
from suite_static.output.text_safety import visible
from suite_static.providers.errors import UnreadableReply
from suite_static.providers.interface import Reply
from suite_static.providers.running import run_sync
from suite_static.workflow.cells import in_cells
from suite_static.workflow.check_run import ResultRow
from suite_static.workflow.settings import options_for

_UNKNOWN = (
    "no question with this id was asked in this folder. Copy the id exactly, and answer where "
    "`questions` was run"
)
_STALE = "it is stale: the code has changed since it was asked. Get the questions again"


@dataclass(frozen=True)
class Receipt:
    id: str
    outcome: Literal["fail", "pass", "uncertain", "needs", "refused"]
    words: str
    result: FunctionResult | None = None
    """With the findings that this answer gave."""
    follow_up: OpenQuestion | None = None

    def __str__(self) -> str:
        parts = [visible(f"{self.id}: {self.outcome}: {harmless(self.words)}")]
        if self.result and self.result.findings:
            parts.append(quoted_findings(self.result))
        return "\n".join(parts) + (f"\n\n{self.follow_up}\n" if self.follow_up else "")


def exit_code(receipts: Iterable[Receipt]) -> int:
    outcomes = {receipt.outcome for receipt in receipts}
    return 2 if "refused" in outcomes else int("fail" in outcomes)


def take_answers(answers: Iterable[Given], chosen: Mapping[str, Any]) -> list[Receipt]:
    """Give one receipt for each answer, in order. `chosen` has the options of the run itself.

    Raises:
        UsageError: An option is wrong, or there is no cache to keep answers in.
    """
    answers = list(answers)
    verdicts: dict[str, str] = {}
    for place, answer in enumerate(answers):
        if not answer.problem and verdicts.setdefault(answer.id, answer.verdict) != answer.verdict:
            answers[place] = replace(answer, problem="this input has another answer with its id")
    notes: list[asked.Note] = []
    for note in asked.notes_on(Engine(make_options(chosen)), verdicts):
        if same := next((other for other in notes if other.setting == note.setting), None):
            same.questions.update(note.questions)
        else:
            notes.append(note)
    receipts: dict[str, Receipt] = {}
    for note in notes:
        try:
            receipts |= {receipt.id: receipt for receipt in _taken(note, verdicts, chosen)}
        except UsageError as error:
            receipts |= {name: Receipt(name, "refused", str(error)) for name in note.questions}
    return [
        Receipt(answer.id, "refused", answer.problem or _UNKNOWN)
        if answer.problem or answer.id not in receipts
        else receipts[answer.id]
        for answer in answers
    ]


class _GivenAnswers(AnswerSource):
    """Stores each sound answer when its question comes up, and otherwise asks the store."""

    def __init__(self, store: VerdictStore, verdicts: Mapping[str, str]) -> None:
        super().__init__(store, CostMeter(AgentModel()))
        self._verdicts = verdicts
        self.problems = dict.fromkeys(verdicts, _STALE)
        """What is wrong with each answer that is not stored."""

    async def answers(self, question: Question) -> list[Answer]:
        if text := self._verdicts.get(question.id):
            try:
                self._check(question, text)
                stored = replace(self._stored(question, Reply(text)), change=question.prompt.change)
                self.store.put(question, self.model, stored)
                self.problems.pop(question.id, None)
            except UnreadableReply as error:
                self.problems[question.id] = f"{error}. The question is still open"
            except OSError as error:
                self.problems[question.id] = f"it could not be stored: {error.strerror}"
        return await super().answers(question)

    def _check(self, question: Question, text: str) -> None:
        """An agent can be told at once, so it is not asked again as a model is."""
        answer = question.read(text)
        if problem := misquotation(answer, question.prompt):
            raise UnreadableReply(problem)
        if (judgement := weigh(answer, question.prompt)).lacks_quotes:
            raise UnreadableReply(judgement.reason)


def _taken(
    note: asked.Note, verdicts: Mapping[str, str], chosen: Mapping[str, Any]
) -> Iterator[Receipt]:
    paths = [path for path in note.setting.paths if os.path.exists(path)]
    for path in paths:
        check_reach(path)
    options = options_for(paths, {**chosen, **note.setting.options, "model": AGENT})
    with Engine(options) as engine:
        rows, topics = _built_again(engine, paths, note)
        source = _GivenAnswers(store_for(engine), {name: verdicts[name] for name in note.questions})
        found = list(dict.fromkeys(topics.values()))
        add_definitions = partial(with_definitions, engine, found)
        prompts = [topic.prompt for topic in found]
        with_verdicts([], found, run_sync(poll(prompts, source, 1, None, add_definitions)))
        follow_ups = [pair for pair in open_after(found, source) if pair[1].is_follow_up]
        asked.note(engine, note.setting, follow_ups)
    shown = dict(fitting(follow_ups, ROOM))
    results = {topic: _filtered(topic, rows.get(id(topic.candidate))) for topic in found}
    for name in note.questions:
        if name in source.problems:
            yield Receipt(name, "refused", source.problems[name])
        elif (topic := topics[name]) in shown:
            words = "answer this question, which has the definitions"
            yield Receipt(name, "needs", words, None, OpenQuestion.of(topic, shown[topic]))
        elif topic in dict(follow_ups):
            yield Receipt(name, "needs", "the definitions come with the next questions")
        else:
            yield _receipt(name, results[topic], bool(topic.result.findings))


def _built_again(
    engine: Engine, paths: list[str], note: asked.Note
) -> tuple[dict[int, ResultRow], dict[str, Topic]]:
    """Give each candidate's row, and the topic of each question whose code is still the same."""
    if note.setting.is_audit:
        rows, tried = dict[int, ResultRow](), _claims(engine, paths, note)
    else:
        rows, tried = _documents(engine, paths, note)
    add_prompts(engine, [topic for found in tried.values() for topic in found])
    topics = {}
    for name, question in note.questions.items():
        for topic in tried[question]:
            prompt = topic.prompt
            if (prompt.code_digest, prompt.imports) == (question.code_digest, question.imports):
                pointers = {"pointers": question.pointers, "suspicions": question.suspicions}
                topic.prompt = replace_fields(prompt, **pointers, change=question.change)
                topics[name] = topic
    return rows, topics


def _claims(engine: Engine, paths: list[str], note: asked.Note) -> dict[asked.Asked, list[Topic]]:
    files = {file.path: file for file in audited_files(engine, paths)[0].files}
    return {
        found: topics_of(engine, [claim_about(file, found.qualname, found.claim, found.shows)])
        if (file := files.get(found.path))
        else []
        for found in note.questions.values()
    }


def _documents(
    engine: Engine, paths: list[str], note: asked.Note
) -> tuple[dict[int, ResultRow], dict[asked.Asked, list[Topic]]]:
    scan = pipeline.select(engine, paths)
    wanted = {(found.path, found.qualname, found.kind) for found in note.questions.values()}
    files = {path for path, _, _ in wanted}
    targets = [target for target in scan.selection.targets if target.file.path in files]
    scan.selection = replace(scan.selection, targets=targets, found=Discovery())
    rows, candidates = {}, []
    for row in pipeline.check(scan).rows:
        file, document = row.filter.target.file, row.function
        if (file.path, document.qualname, document.kind) in wanted:
            static = row.result.model_copy(update={"status": "unjudged", "findings": []})
            candidate = Candidate(file, static, is_optional=not document.is_for_model)
            rows[id(candidate)] = row
            candidates.append(candidate)
    by_place: dict[tuple[str, str, str], list[Topic]] = defaultdict(list)
    for topic in topics_of(engine, candidates):
        by_place[topic.file.path, topic.result.qualname, kind_of(topic.result)].append(topic)
    tried = {
        question: [
            replace(topic, shows=question.shows)
            for topic in by_place[question.path, question.qualname, question.kind]
        ]
        for question in note.questions.values()
    }
    return rows, tried


def _filtered(topic: Topic, row: ResultRow | None) -> FunctionResult:
    if row is None:  # Nothing hides what is said of an audit's claim.
        return topic.result
    return in_cells(row.filter.judged_result(row.function, topic.result), row.filter.checked.cells)


def _receipt(name: str, result: FunctionResult, had_findings: bool) -> Receipt:
    place = "::".join(filter(None, (result.path, result.qualname)))
    if result.findings:
        older = [str(found.doc_line) for found in result.findings if found.predates_change]
        note = f"; older than the change, so --new-only hides it: line {', '.join(older)}"
        return Receipt(name, "fail", place + note * bool(older), result)
    if result.status != "pass":
        return Receipt(name, "uncertain", f"{place}: {result.reason}")
    hidden = "; a comment, the settings or the baseline hide its findings" * had_findings
    return Receipt(name, "pass", place + hidden)
