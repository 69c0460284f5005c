"""Judge the documents of a scan, or price doing so."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from suite_static.analyzer.results import AGENT, Finding, FunctionResult, Spending
from suite_static.engine import Engine, display_path
from suite_static.judging.agent_store import AgentStore
from suite_static.judging.estimates import Estimate, price
from suite_static.judging.history import line_ages
from suite_static.judging.polling import Progress
from suite_static.judging.prompt.pointers import with_pointers
from suite_static.judging.prompting import add_former_digests, add_prompts, with_definitions
from suite_static.judging.ranking import rank
from suite_static.judging.review import about_change
from suite_static.judging.rounds import (
    ask_model,
    model_of,
    offline_source,
    open_after,
    use_batch_files,
)
from suite_static.judging.spending import CostMeter
from suite_static.judging.topics import Candidate, Topic, rejoined, topics_of
from suite_static.judging.verdicts.judgements import Judgement
from suite_static.judging.verdicts.questions import Question
from suite_static.judging.verdicts.store import FolderStore, NoStore, VerdictStore
from suite_static.providers.running import run_sync

if TYPE_CHECKING:
    from suite_static.workflow.diff.comparison import Change

NOT_ASKED = "no question about it would show the change"


@dataclass(frozen=True)
class Judged:
    results: list[FunctionResult]
    spending: Spending | None = None
    notices: list[str] = field(default_factory=list)
    """Sentences for stderr: why a run stopped, what was exported, which answers were stale."""
    unanswered: list[tuple[Topic, Question]] = field(default_factory=list)
    """Where nothing is sent, the questions that are still open."""
    left_out: int = 0
    """How many questions lie beyond `--limit`."""


def judge(
    engine: Engine,
    candidates: Sequence[Candidate],
    change: Change | None = None,
    on_progress: Progress | None = None,
    ask: bool = True,
) -> Judged:
    """Merge verdicts into static results, and without `ask` only those that are stored.

    `on_progress` takes questions done and in all.
    """
    options, store = engine.options, store_for(engine)
    model = model_of(options)
    CostMeter(model, options.max_cost)  # Refuses bad options before the slow part.
    is_agent = options.model == AGENT
    is_ordered = ask and bool(is_agent or options.export_requests or options.max_cost is not None)
    topics, left_out = plan(engine, candidates, change, use_history=is_ordered)
    add_definitions = partial(with_definitions, engine, topics)
    unanswered = []
    if is_agent or options.export_requests or options.import_answers or not ask:
        source = offline_source(options, store)
        add_former_digests(engine, topics, source.may_hold_former)
        done = use_batch_files(topics, options, source, add_definitions)
        unanswered = open_after(topics, source)
    else:
        add_former_digests(engine, topics, partial(store.may_hold_former, model=model))
        prompts = [topic.prompt for topic in topics]
        done = run_sync(ask_model(prompts, options, store, on_progress, add_definitions))
    results = with_verdicts(candidates, topics, done.judgements, left_out)
    if change and not left_out:
        asked = {id(topic.candidate) for topic in topics}
        for place, candidate in enumerate(candidates):
            if id(candidate) not in asked and candidate.result.status == "unjudged":
                results[place] = candidate.result.model_copy(update={"reason": NOT_ASKED})
    is_idle_export = options.export_requests and not (
        done.spending.requests or done.spending.reused
    )
    return Judged(
        results, None if is_idle_export else done.spending, done.notices, unanswered, len(left_out)
    )


def estimate(engine: Engine, candidates: Sequence[Candidate], change: Change | None) -> Estimate:
    """Price what `judge` would send first, with no key and no network."""
    model, store = model_of(engine.options), store_for(engine)
    topics, _ = plan(engine, candidates, change, use_history=True)
    add_former_digests(engine, topics, partial(store.may_hold_former, model=model))
    return price(topics, engine.options, store)


def plan(
    engine: Engine,
    candidates: Sequence[Candidate],
    change: Change | None = None,
    *,
    use_history: bool = False,
) -> tuple[list[Topic], list[Topic]]:
    """Give what to ask about, riskiest first and with its prompt, and what `limit` left out."""
    limit = engine.options.limit
    statuses = ("unjudged", "fail") if engine.options.judge_failed else ("unjudged",)
    topics = topics_of(engine, [found for found in candidates if found.result.status in statuses])
    if change:
        topics = about_change(engine, rank(topics, {}), change)
    else:
        topics = [topic for topic in topics if topic.result.suspicions or not topic.is_optional]
        files = {topic.file for topic in topics} if use_history or limit is not None else ()
        topics = rank(topics, line_ages(engine, files))
        add_prompts(engine, topics[:limit])
        with_suspicions(topics[:limit])
    return topics[:limit], [] if limit is None else topics[limit:]


def with_suspicions(topics: list[Topic]) -> list[Topic]:
    for topic in (topic for topic in topics if topic.result.suspicions):
        topic.prompt = with_pointers(topic.prompt, (), (), topic.result.suspicions)
    return topics


def store_for(engine: Engine) -> VerdictStore:
    """The verdict store in the cache folder. Answers from no named model are not kept."""
    if not engine.options.model or engine.cache_folder is None:
        return NoStore()
    folder, options = engine.cache_folder / "verdicts", engine.options
    return AgentStore(folder, options) if options.model == AGENT else FolderStore(folder)


def with_verdicts(
    candidates: Sequence[Candidate],
    topics: Sequence[Topic],
    judgements: Sequence[Judgement],
    left_out: Sequence[Topic] = (),
) -> list[FunctionResult]:
    """Give each topic its verdict, and return each candidate's result."""
    parts = defaultdict(list)
    for topic, judgement in zip(topics, judgements, strict=True):
        topic.result = _merged(topic, judgement)
    # A section that was left out keeps its page from passing.
    for topic in (*topics, *left_out):
        parts[id(topic.candidate)].append(topic)
    return [rejoined(candidate.result, parts[id(candidate)]) for candidate in candidates]


def _merged(topic: Topic, judgement: Judgement) -> FunctionResult:
    """No reply can clear a static finding. A suspicion that it settles is a finding, or goes."""
    static, file = topic.result, topic.file
    if judgement.status == "unjudged":
        return static
    # It was asked about only for a suspicion, which fails no build while it is in doubt.
    if judgement.status == "uncertain" and topic.is_optional and not topic.shows:
        return static.model_copy(update={"reason": judgement.reason})
    warnings = []
    for path, line in topic.prompt.addressed:
        shown = file.display if path == file.path else display_path(path)
        warnings.append(f"text addressed to the judge at {shown}:{line}")
    if judgement.noticed_steering and not warnings:
        warnings.append("the model noticed text addressed to the judge")
    confirmed = {finding.doc_line for finding in judgement.findings}
    settled = () if judgement.reason or None in confirmed else judgement.settled
    return static.model_copy(
        update={
            "status": "fail" if static.status == "fail" else judgement.status,
            "findings": [*static.findings, *map(_displayed, judgement.findings)],
            "suspicions": [
                found
                for found in static.suspicions
                if found.fingerprint not in settled and found.doc_line not in confirmed
            ],
            "reason": judgement.reason,
            "reasoning": judgement.reasoning,
            "votes": judgement.votes,
            "warnings": [*static.warnings, *warnings],
            "suggestions": list(judgement.suggestions),
        }
    )


def _displayed(finding: Finding) -> Finding:
    paths = {"code_path": finding.code_path, "doc_path": finding.doc_path}
    return finding.model_copy(
        update={key: path and display_path(path) for key, path in paths.items()}
    )
