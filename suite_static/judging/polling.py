"""Put each prompt to a source of answers, as often as its votes and its evidence require."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from suite_static.judging.prompt.prompts import Prompt
from suite_static.judging.sources import AnswerSource
from suite_static.judging.verdicts.judgements import Judgement, weigh
from suite_static.judging.verdicts.questions import Question
from suite_static.judging.verdicts.replies import Answer
from suite_static.judging.verdicts.votes import tally
from suite_static.providers.errors import ProviderError

Progress = Callable[[int, int], None]
AddDefinitions = Callable[[Mapping[int, tuple[str, ...]]], Mapping[int, Prompt]]
"""From the names asked for, by a prompt's place, to the new prompts that have more to show."""

_STEERED = "the code holds text addressed to the judge"


async def poll(
    prompts: Sequence[Prompt],
    source: AnswerSource,
    votes: int,
    on_progress: Progress | None = None,
    add_definitions: AddDefinitions | None = None,
) -> list[Judgement]:
    """Return one judgement for each prompt, in order. A model may ask once for definitions."""
    judgements = await _round(prompts, source, votes, on_progress)
    needs = {
        place: judgement.needs
        for place, judgement in enumerate(judgements)
        if judgement.needs and judgement.status == "uncertain"
        # A model that may have been steered does not get to choose what else is sent.
        if not (judgement.noticed_steering or prompts[place].addressed)
    }
    if needs and add_definitions:
        fuller = await asyncio.to_thread(add_definitions, needs)
        seconds = await _round(list(fuller.values()), source, votes, on_progress)
        for place, second in zip(fuller, seconds, strict=True):
            asked = f"the model asked to see {', '.join(needs[place])}"
            first = replace(judgements[place], reason=asked)
            judgements[place] = _superseded(first, second)
    return judgements


async def _round(
    prompts: Sequence[Prompt], source: AnswerSource, votes: int, on_progress: Progress | None
) -> list[Judgement]:
    asked: dict[str, asyncio.Task[list[Answer]]] = {}  # Equal questions are asked once.
    done = 0

    async def vote(question: Question) -> Judgement:
        if question.id not in asked:
            asked[question.id] = asyncio.create_task(source.answers(question))
        try:
            answers = await asked[question.id]
        except ProviderError as error:
            return Judgement("error", reason=str(error))
        if not answers:
            return Judgement("unjudged")
        first = tally([weigh(answer, question.prompt) for answer in answers])
        if not first.lacks_quotes or len(answers) > 1 or question.again:
            return first
        return _superseded(first, await vote(replace(question, again=True)))

    async def decide(prompt: Prompt) -> Judgement:
        nonlocal done
        if prompt.problem:
            judgement = Judgement("error", reason=prompt.problem)
        elif prompt.addressed and source.withholds_steering:
            judgement = Judgement("uncertain", reason=f"{_STEERED}, so no agent is shown it")
        else:
            ballots = (vote(Question(prompt, number + 1)) for number in range(votes))
            judgement = _doubt_if_steered(tally(await asyncio.gather(*ballots)), prompt)
        done += 1
        if on_progress:
            on_progress(done, len(prompts))
        return judgement

    return await asyncio.gather(*map(decide, prompts))


def _superseded(first: Judgement, second: Judgement) -> Judgement:
    if second.status in ("error", "unjudged"):
        cause = f"asking again failed: {second.reason}" if second.reason else "not asked again"
        return replace(first, reason=f"{first.reason}; {cause}")
    return replace(second, noticed_steering=first.noticed_steering or second.noticed_steering)


def _doubt_if_steered(judgement: Judgement, prompt: Prompt) -> Judgement:
    is_steered = prompt.addressed or judgement.noticed_steering
    if judgement.status not in ("pass", "fail") or not is_steered:
        return judgement
    # A failure keeps the reason too, for when its findings are suppressed.
    status = "uncertain" if judgement.status == "pass" else judgement.status
    return replace(judgement, status=status, reason=_STEERED)
