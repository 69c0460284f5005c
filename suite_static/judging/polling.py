"""Put each prompt to a source of answers, as often as its votes and its evidence require."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace

from suite_static.judging.prompt.prompts import Prompt
from suite_static.judging.questions import Question
from suite_static.judging.sources import Source
from suite_static.judging.verdicts.judgements import Judgement, weigh
from suite_static.judging.verdicts.replies import Answer
from suite_static.judging.verdicts.votes import tally
from suite_static.providers.errors import ProviderError

Progress = Callable[[int, int], None]


async def poll(
    prompts: Sequence[Prompt], source: Source, votes: int, on_progress: Progress | None = None
) -> list[Judgement]:
    """Return one outcome for each prompt, in order. Equal questions are asked once."""
    asked: dict[str, asyncio.Task[list[Answer]]] = {}
    done = 0

    async def ask(question: Question) -> list[Answer]:
        if question.id not in asked:
            asked[question.id] = asyncio.create_task(source.answers(question))
        return await asked[question.id]

    async def vote(question: Question) -> Judgement:
        try:
            answers = await ask(question)
        except ProviderError as error:
            return Judgement("error", reason=str(error))
        if not answers:
            return Judgement("unjudged")
        outcome = tally([weigh(each, question.prompt) for each in answers])
        if outcome.status != "uncertain" or len(answers) > 1 or question.again:
            return outcome
        second = await vote(replace(question, again=True))
        if second.status in ("error", "unjudged"):
            cause = f"asking again failed: {second.reason}" if second.reason else "not asked again"
            return replace(outcome, reason=f"{outcome.reason}; {cause}")
        return replace(second, noticed_steering=outcome.noticed_steering or second.noticed_steering)

    async def decide(prompt: Prompt) -> Judgement:
        nonlocal done
        if prompt.problem:
            outcome = Judgement("error", reason=prompt.problem)
        else:
            ballots = (vote(Question(prompt, number + 1)) for number in range(votes))
            outcome = _doubt_if_steered(tally(await asyncio.gather(*ballots)), prompt)
        done += 1
        if on_progress:
            on_progress(done, len(prompts))
        return outcome

    return await asyncio.gather(*map(decide, prompts))


def _doubt_if_steered(outcome: Judgement, prompt: Prompt) -> Judgement:
    if outcome.status not in ("pass", "fail") or not (prompt.addressed or outcome.noticed_steering):
        return outcome
    # A failure keeps the reason too, for when its findings are suppressed.
    status = "uncertain" if outcome.status == "pass" else outcome.status
    return replace(outcome, status=status, reason="the code holds text addressed to the judge")
