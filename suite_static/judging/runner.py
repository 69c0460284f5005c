"""Judge the functions of a scan, or price doing so."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace

from suite_static.analyzer.results import FileError, Finding, FunctionResult, Spending, kind_of
from suite_static.engine import Engine, SourceFile, display_path
from suite_static.judging.estimates import Estimate, price
from suite_static.judging.polling import Progress
from suite_static.judging.prompt.context import PromptRequest, prompts_for
from suite_static.judging.prompt.prompts import Prompt
from suite_static.judging.rounds import ask_model, model_of, use_batch_files
from suite_static.judging.sections import rejoined, split_pages
from suite_static.judging.spending import CostMeter
from suite_static.judging.verdicts.judgements import Judgement
from suite_static.judging.verdicts.store import FolderStore, NoStore, VerdictStore
from suite_static.output.wording import RESTS_ON_UNSEEN
from suite_static.providers.running import run_sync

Functions = Sequence[tuple[SourceFile, FunctionResult]]


@dataclass(frozen=True)
class Judged:
    results: list[FunctionResult]
    spending: Spending | None = None
    notices: list[str] = field(default_factory=list)
    """Sentences for stderr: why a run stopped, what was exported, which answers were stale."""


def judge(
    engine: Engine, functions: Functions, on_progress: Progress | None = None, ask: bool = True
) -> Judged:
    """Merge verdicts into static results, and without `ask` only those that are stored.

    `on_progress` takes functions done and in all.
    """
    options = engine.options
    CostMeter(model_of(options), options.max_cost)  # Refuses bad options before the slow part.
    store = store_for(engine)
    parts = _parts_to_send(engine, functions)
    sent = [(functions[place][0], part) for place in parts for part in parts[place]]
    prompts = build_prompts(engine, sent)
    add_definitions = partial(with_definitions, engine, sent, prompts)
    if options.export_requests or options.import_answers or not ask:
        names = [f"{result.path}::{result.qualname}" for _, result in sent]
        done = use_batch_files(prompts, names, options, store, add_definitions)
    else:
        done = run_sync(ask_model(prompts, options, store, on_progress, add_definitions))
    results = [result for _, result in functions]
    answers = zip(prompts, done.judgements, strict=True)
    for place, (file, whole) in ((place, functions[place]) for place in parts):
        results[place] = rejoined(
            whole, [merged(file, part, *next(answers)) for part in parts[place]]
        )
    is_idle_export = options.export_requests and not (
        done.spending.requests or done.spending.reused
    )
    return Judged(results, None if is_idle_export else done.spending, done.notices)


def estimate(engine: Engine, functions: Functions) -> Estimate:
    """Price what `judge` would send first, with no key and no network."""
    model_of(engine.options)
    parts = _parts_to_send(engine, functions)
    sent = [(functions[place][0], part) for place in parts for part in parts[place]]
    documents = sum(kind_of(part) != "function" for _, part in sent)
    return price(build_prompts(engine, sent), engine.options, store_for(engine), documents)


def store_for(engine: Engine) -> VerdictStore:
    """The verdict store in the cache folder. Answers from no named model are not kept."""
    if not engine.options.model or engine.cache_folder is None:
        return NoStore()
    return FolderStore(engine.cache_folder / "verdicts")


def build_prompts(
    engine: Engine, functions: Functions, needs: Sequence[tuple[str, ...]] = ()
) -> list[Prompt]:
    """Return each function's prompt, in order, with the definitions that it `needs` if any."""
    options = engine.options
    by_file: dict[SourceFile, list[int]] = {}
    for place, (file, _) in enumerate(functions):
        by_file.setdefault(file, []).append(place)

    def request(places: list[int]) -> PromptRequest:
        results = (functions[place][1] for place in places)
        return PromptRequest(
            tuple((result.qualname, result.line) for result in results),
            options.verdict,
            options.max_depth,
            options.max_prompt_tokens,
            bool(options.write_tests and options.suggestions),
            tuple(needs[place] for place in places) if needs else (),
        )

    built = {}
    jobs = [(file, request(places)) for file, places in by_file.items()]
    for file, prompts in engine.map(prompts_for, jobs):
        if isinstance(prompts, FileError):
            prompts = [Prompt(problem=f"no prompt could be built: {prompts.message}")]
            prompts *= len(by_file[file])
        built[file] = iter(prompts)
    return [next(built[file]) for file, _ in functions]


def with_definitions(
    engine: Engine,
    functions: Functions,
    prompts: Sequence[Prompt],
    needs: Mapping[int, tuple[str, ...]],
) -> dict[int, Prompt]:
    """Build the second round's prompts, and leave out those that would show nothing new."""
    places = [place for place in needs if prompts[place].reply_format == "json"]
    places = places if engine.options.max_depth else []
    asking = [functions[place] for place in places]
    fuller = build_prompts(engine, asking, [needs[place] for place in places])
    return {
        place: replace(prompt, follows=prompts[place].code_digest)
        for place, prompt in zip(places, fuller, strict=True)
        if prompt.problem or _lines_shown(prompt) - _lines_shown(prompts[place])
    }


def _lines_shown(prompt: Prompt) -> set[tuple[str, int]]:
    return {(shown.excerpt.path, line) for shown in prompt.code for line in shown.excerpt.lines}


def _parts_to_send(engine: Engine, functions: Functions) -> dict[int, list[FunctionResult]]:
    statuses = ("unjudged", "fail") if engine.options.judge_failed else ("unjudged",)
    places = [place for place, (_, result) in enumerate(functions) if result.status in statuses]
    return dict(
        zip(places, split_pages(engine, [functions[place] for place in places]), strict=True)
    )


def merged(
    file: SourceFile, static: FunctionResult, prompt: Prompt, judgement: Judgement
) -> FunctionResult:
    """No reply can clear a static finding."""
    if judgement.status == "unjudged":
        return static
    warnings = []
    for path, line in prompt.addressed:
        shown = file.display if path == file.path else display_path(path)
        warnings.append(f"text addressed to the judge at {shown}:{line}")
    if judgement.noticed_steering and not warnings:
        warnings.append("the model noticed text addressed to the judge")
    if judgement.status == "pass" and judgement.rests_on_unseen:
        names = f": {', '.join(judgement.needs)}" if judgement.needs else ""
        warnings.append(f"{RESTS_ON_UNSEEN}{names}")
    return static.model_copy(
        update={
            "status": "fail" if static.status == "fail" else judgement.status,
            "findings": [*static.findings, *map(_displayed, judgement.findings)],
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
