"""The open questions of a scan, riskiest first."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from suite_static import pipeline
from suite_static.agent import asked
from suite_static.agent.quoting import harmless
from suite_static.analyzer.results import AGENT, Report
from suite_static.audit.judging import judge_surprises
from suite_static.audit.run import audit_report, examine
from suite_static.engine import Engine
from suite_static.judging.prompt.instructions import FOR_AN_AGENT
from suite_static.judging.prompt.layout import size_of
from suite_static.judging.rows import judge_rows
from suite_static.judging.topics import Topic
from suite_static.judging.verdicts.questions import Question
from suite_static.judging.verdicts.replies import AGENT_SCHEMA
from suite_static.options import make_options
from suite_static.output.text_safety import visible
from suite_static.output.wording import counted, is_undecided
from suite_static.workflow.selection import Paths
from suite_static.workflow.settings import options_for

ROOM = 6500
"""The tokens of questions in one output. With the instructions, that fits every agent's limit."""
_FIRST_LOOK = 250
_A_FEW = 10


@dataclass(frozen=True)
class OpenQuestion:
    id: str
    path: str
    qualname: str
    why: str
    prompt: str

    @classmethod
    def of(cls, topic: Topic, question: Question) -> "OpenQuestion":
        result = topic.result
        why = "it has the definitions that were asked for" if question.is_follow_up else topic.why
        return cls(
            question.id,
            harmless(result.path),
            harmless(result.qualname),
            harmless(why),
            question.request.user,
        )

    def __str__(self) -> str:
        name = "::".join(filter(None, (self.path, self.qualname)))
        return f"=== Question {self.id}\n{visible(name)}: {self.why}\n\n{self.prompt}"


@dataclass(frozen=True)
class Questions:
    questions: list[OpenQuestion]
    remaining: int
    """How many more are open. In a large project, some that are far down may have an answer."""
    report: Report
    """What `scan --model agent` gives now, as far as the prompts were built."""
    notices: list[str]

    def as_json(self) -> str:
        content = {
            "schema": 1,
            "instructions": FOR_AN_AGENT,
            "answer_schema": AGENT_SCHEMA,
            "remaining": self.remaining,
            "questions": list(map(asdict, self.questions)),
        }
        return json.dumps(content, indent=2)

    def as_text(self, how_to_answer: str, reporter: str = "suite-static scan --model agent") -> str:
        parts = [f"{FOR_AN_AGENT}\n\n{how_to_answer}"] * bool(self.questions)
        parts += map(str, self.questions)
        return "\n\n".join([*parts, " ".join(self._closing(reporter))])

    def _closing(self, reporter: str) -> Iterator[str]:
        if self.remaining:
            yield f"=== Still open after these: {self.remaining:,}."
        else:
            yield "=== No other question is open." if self.questions else "No question is open."
        report = self.report
        if report.failed:
            yield f"The scan has {counted(report.summary.findings, 'finding')}."
        if undecided := sum(map(is_undecided, report.results)) + len(report.errors):
            yield f"It could not check {counted(undecided, 'item')}."
        if report.exit_code:
            yield f"`{reporter}`, with the same paths and options, shows them."


def open_questions(
    paths: Paths,
    chosen: Mapping[str, Any],
    *,
    room: int | None = None,
    on_progress: pipeline.Progress = lambda stage, done, total: None,
) -> Questions:
    """Choose as a scan with these options does, and note what is handed out for `answer`.

    The option `limit` counts open questions. They take at most `room` tokens, unless the first
    one alone is larger.

    Raises:
        UsageError: An option is wrong, or there is no cache to keep answers in.
    """
    options = options_for(paths, {**chosen, "model": AGENT})
    limit = options.limit
    with Engine(options) as engine:
        scan = pipeline.select(engine, paths, on_progress)
        next(asked.folders_of(engine))  # Refuses a run with no cache before the slow part.
        # A large project's prompts take minutes, so only the riskiest are built at first.
        most = _FIRST_LOOK if (room or limit is not None) and not scan.change else None
        while True:
            engine.options, notices = replace(options, limit=most), list(scan.notices)
            checks = pipeline.check(scan)
            judged = judge_rows(engine, checks.rows, scan.change)
            if not (most and judged.left_out) or len(judged.unanswered) >= (limit or _A_FEW):
                break
            most, scan.notices = most * 4, notices
        report = pipeline.report(scan, checks, judged.spending)
    handed = fitting(judged.unanswered[:limit], room)
    asked.note(engine, asked.Setting.of(paths, engine.options), handed)
    questions = [OpenQuestion.of(*pair) for pair in handed]
    remaining = len(judged.unanswered) - len(handed) + judged.left_out
    return Questions(questions, remaining, report, [*scan.notices, *judged.notices])


def audit_questions(
    paths: Paths,
    chosen: Mapping[str, Any],
    *,
    room: int | None = None,
    on_progress: pipeline.Progress = lambda stage, done, total: None,
) -> Questions:
    """Like `open_questions`, but about the surprises of an audit, in its order."""
    options = make_options({**chosen, "model": AGENT, "untrusted": True})
    with Engine(replace(options, limit=None)) as engine:
        found = examine(engine, paths, on_progress)
        next(asked.folders_of(engine))
        judged = judge_surprises(engine, found, on_progress)
    handed = fitting(judged.unanswered[: options.limit], room)
    asked.note(engine, asked.Setting.of(paths, options, is_audit=True), handed)
    questions = [OpenQuestion.of(*pair) for pair in handed]
    remaining = len(judged.unanswered) - len(handed)
    return Questions(questions, remaining, audit_report(found, AGENT), judged.notices)


def fitting(pairs: list[tuple[Topic, Question]], room: int | None) -> list[tuple[Topic, Question]]:
    """Keep the first questions that fit the room, and at least one."""
    used = 0
    for count, pair in enumerate(pairs if room else ()):
        used += size_of(str(OpenQuestion.of(*pair)))
        if count and room and used > room:
            return pairs[:count]
    return pairs
