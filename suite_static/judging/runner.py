"""Judge the functions of a scan, or price doing so."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from suite_static.analyzer.results import FileError, Finding, FunctionResult, Spending
from suite_static.engine import display_path
from suite_static.judging.estimates import Estimate, price
from suite_static.judging.polling import Progress
from suite_static.judging.prompt.context import PromptRequest, prompts_for
from suite_static.judging.prompt.prompts import Prompt
from suite_static.judging.rounds import ask_model, model_of, use_batch_files
from suite_static.judging.spending import CostMeter
from suite_static.judging.verdicts.judgements import Judgement
from suite_static.judging.verdicts.store import FolderStore, NoStore, VerdictStore
from suite_static.options import Options
from suite_static.providers.running import run_sync

if TYPE_CHECKING:
    from suite_static.engine import Engine, SourceFile


@dataclass(frozen=True)
class Judged:
    results: list[FunctionResult]
    spending: Spending | None = None
    notices: list[str] = field(default_factory=list)
    """Sentences for stderr: why a run stopped, what was exported, which answers were stale."""


def judge(
    engine: Engine,
    wanted: Sequence[tuple[SourceFile, FunctionResult]],
    options: Options,
    on_progress: Progress | None = None,
    store: VerdictStore | None = None,
) -> Judged:
    """Merge verdicts into static results. `on_progress` takes functions done and in all."""
    CostMeter(model_of(options), options.max_cost)  # Refuses bad options before the slow part.
    store = store_for(engine, options) if store is None else store
    places = _places_to_send(wanted, options)
    prompts = build_prompts(engine, [wanted[place] for place in places], options)
    results = [result for _, result in wanted]
    if options.export_requests or options.import_answers:
        names = [f"{results[place].path}::{results[place].qualname}" for place in places]
        done = use_batch_files(prompts, names, options, store)
    else:
        done = run_sync(ask_model(prompts, options, store, on_progress))
    for place, prompt, outcome in zip(places, prompts, done.outcomes, strict=True):
        results[place] = merged(*wanted[place], prompt, outcome)
    is_idle_export = options.export_requests and not (
        done.spending.requests or done.spending.reused
    )
    return Judged(results, None if is_idle_export else done.spending, done.notices)


def estimate(
    engine: Engine, wanted: Sequence[tuple[SourceFile, FunctionResult]], options: Options
) -> Estimate:
    """Price what `judge` would send, with no key and no network."""
    model_of(options)
    sent = [wanted[place] for place in _places_to_send(wanted, options)]
    return price(build_prompts(engine, sent, options), options, store_for(engine, options))


def store_for(engine: Engine, options: Options) -> VerdictStore:
    """The verdict store in the cache folder. Answers from no named model are not kept."""
    if not options.model or engine.cache_folder is None:
        return NoStore()
    return FolderStore(engine.cache_folder / "verdicts")


def build_prompts(
    engine: Engine, wanted: Sequence[tuple[SourceFile, FunctionResult]], options: Options
) -> list[Prompt]:
    """Return each function's prompt, in order."""
    by_file: dict[SourceFile, list[tuple[str, int]]] = {}
    for file, result in wanted:
        by_file.setdefault(file, []).append((result.qualname, result.line))
    shape = options.verdict, options.max_depth, options.max_prompt_tokens
    jobs = [(file, PromptRequest(tuple(functions), *shape)) for file, functions in by_file.items()]
    built = {}
    for file, prompts in engine.map(prompts_for, jobs):
        if isinstance(prompts, FileError):
            prompts = [Prompt(problem=f"no prompt could be built: {prompts.message}")]
            prompts *= len(by_file[file])
        built[file] = iter(prompts)
    return [next(built[file]) for file, _ in wanted]


def _places_to_send(
    wanted: Sequence[tuple[SourceFile, FunctionResult]], options: Options
) -> list[int]:
    statuses = ("unjudged", "fail") if options.judge_failed else ("unjudged",)
    return [place for place, (_, result) in enumerate(wanted) if result.status in statuses]


def merged(
    file: SourceFile, static: FunctionResult, prompt: Prompt, outcome: Judgement
) -> FunctionResult:
    """No reply can clear a static finding."""
    if outcome.status == "unjudged":
        return static
    warnings = []
    for path, line in prompt.addressed:
        shown = file.display if path == file.path else display_path(path)
        warnings.append(f"text addressed to the judge at {shown}:{line}")
    if outcome.noticed_steering and not warnings:
        warnings.append("the model noticed text addressed to the judge")
    return static.model_copy(
        update={
            "status": "fail" if static.status == "fail" else outcome.status,
            "findings": [*static.findings, *map(_displayed, outcome.findings)],
            "reason": outcome.reason,
            "reasoning": outcome.reasoning,
            "votes": outcome.votes,
            "warnings": [*static.warnings, *warnings],
            "suggestions": list(outcome.suggestions),
        }
    )


def _displayed(finding: Finding) -> Finding:
    if finding.code_path is None:
        return finding
    return finding.model_copy(update={"code_path": display_path(finding.code_path)})
