"""Get verdicts on ready prompts: live, from the store, or through batch files."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from suite_static.analyzer.results import AGENT, Spending
from suite_static.errors import UsageError
from suite_static.judging.agent_model import AgentModel
from suite_static.judging.batches import ImportSource, export
from suite_static.judging.polling import AddDefinitions, Progress, poll
from suite_static.judging.prompt.prompts import Prompt
from suite_static.judging.sources import AnswerSource, LiveSource
from suite_static.judging.spending import CostMeter
from suite_static.judging.topics import Topic
from suite_static.judging.verdicts.judgements import Judgement
from suite_static.judging.verdicts.questions import Question
from suite_static.judging.verdicts.store import VerdictStore
from suite_static.options import Options, flag_of
from suite_static.output.wording import counted
from suite_static.providers.client import Client
from suite_static.providers.errors import InvalidModel
from suite_static.providers.models import DEFAULT_MODELS, Model, ModelSettings, parse_model
from suite_static.providers.running import run_sync


@dataclass(frozen=True)
class Round:
    judgements: list[Judgement]
    spending: Spending
    notices: list[str]


def model_of(options: Options) -> Model:
    """The named model or, for batch files that name none, OpenAI's default."""
    if options.model == AGENT:
        return _agent(options)
    try:
        model = parse_model(options.model or f"openai/{DEFAULT_MODELS['openai']}", options.base_url)
    except InvalidModel as error:
        raise UsageError(str(error)) from error
    settings = ModelSettings(options.max_output_tokens, options.temperature, options.effort)
    return replace(model, settings=settings)


def _agent(options: Options) -> Model:
    for name in ("export_requests", "import_answers", "verdict", "votes"):
        if getattr(options, name) != getattr(Options, name):
            advice = "an agent gives one JSON verdict for each question, through `answer`"
            raise UsageError(f"{flag_of(name)} cannot go with --model agent: {advice}")
    return AgentModel()


async def ask_model(
    prompts: Sequence[Prompt],
    options: Options,
    store: VerdictStore,
    on_progress: Progress | None = None,
    add_definitions: AddDefinitions | None = None,
) -> Round:
    """Judge the prompts with the named model, sending only what the store does not answer."""
    if not options.model:
        raise UsageError("no model is named: pass --model PROVIDER/NAME")
    meter = CostMeter(model_of(options), options.max_cost)
    if options.model == AGENT:
        judgements = await poll(prompts, AnswerSource(store, meter), 1, None, add_definitions)
        return Round(judgements, meter.spending(), [])
    async with Client(meter.model, concurrency=options.concurrency, meter=meter) as client:
        source = LiveSource(store, meter, client)
        judgements = await poll(prompts, source, options.votes, on_progress, add_definitions)
    source.notices += client.notices
    if meter.refused:
        source.notices.append(_limit_notice(meter))
    if meter.unbilled and meter.model.provider != "ollama":
        source.notices.append(
            f"{counted(meter.unbilled, 'request')} ended with no token count, and may have been "
            "billed beyond any cost shown"
        )
    return Round(judgements, meter.spending(), source.notices)


def offline_source(options: Options, store: VerdictStore) -> AnswerSource:
    """Answer from the file of `--import-answers`, if there is one, and from the store."""
    meter = CostMeter(model_of(options), options.max_cost, batch=True)
    path = options.import_answers
    return ImportSource(store, meter, path) if path else AnswerSource(store, meter)


def use_batch_files(
    topics: Sequence[Topic], options: Options, source: AnswerSource, add_definitions: AddDefinitions
) -> Round:
    """Import answers, export what is still unanswered, or both. Nothing is sent."""
    prompts, meter = [topic.prompt for topic in topics], source.meter
    judgements = run_sync(poll(prompts, source, options.votes, None, add_definitions))
    notices = source.notices
    if isinstance(source, ImportSource):
        notices += source.report(
            {topic.prompt.user: f"{topic.result.path}::{topic.result.qualname}" for topic in topics}
        )
    if options.export_requests:
        questions = list(takewhile(lambda asked: meter.affords(asked.request), source.unanswered))
        export(options.export_requests, meter.model, questions)
        notices.append(f"wrote {counted(len(questions), 'request')} to {options.export_requests}")
        meter.refused = len(source.unanswered) - len(questions)
        notices += [_limit_notice(meter)] if meter.refused else []
    spending = meter.spending()
    if not options.model:
        spending = spending.model_copy(update={"cost_usd": None, "saved_usd": None})
    return Round(judgements, spending, notices)


def open_after(topics: Sequence[Topic], source: AnswerSource) -> list[tuple[Topic, Question]]:
    """Pair the questions that a poll left unanswered with their topics, in the topics' order."""
    left = {found.prompt.follows or found.prompt.code_digest: found for found in source.unanswered}
    digests = ((topic, topic.prompt.code_digest) for topic in topics)
    return [(topic, left.pop(digest)) for topic, digest in digests if digest in left]


def _limit_notice(meter: CostMeter) -> str:
    return (
        f"held back {counted(meter.refused, 'request')} that could have taken the run over "
        f"--max-cost {meter.limit}; raise it, or run again to go on from the stored verdicts"
    )
