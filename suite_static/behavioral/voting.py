"""Collect an assertion's verdicts, and turn them into a pass or an exception."""

import asyncio
from collections import defaultdict
from dataclasses import astuple

from suite_static.behavioral.asking import Ask, Judge
from suite_static.behavioral.errors import (
    BehavioralAssertionError,
    FormatViolationError,
    SplitVoteError,
)
from suite_static.behavioral.prompts import DEFAULT_PROMPTS, user_message
from suite_static.behavioral.requirements import split_requirements
from suite_static.judging.prompt.masking import mask_text
from suite_static.judging.prompt.prompts import digest
from suite_static.judging.verdicts.votes import consensus
from suite_static.providers.errors import UnreadableReply
from suite_static.providers.verdicts import Decision, parse_pass_fail, read_reply
from suite_static.testing import run_settings
from suite_static.testing.verdict_file import RecordedAssertion

# The votes on each requirement; None stands for the whole expectation.
Ballots = dict[str | None, list[Decision]]

NOT_MET = "the output does not meet the expectation"


def parts_to_judge(expectation: str, by_requirement: bool) -> list[str | None]:
    """List the requirements, or only None when the expectation is judged whole."""
    parts = split_requirements(expectation) if by_requirement else []
    return [*parts] if len(parts) > 1 else [None]


async def judge_once(
    judge: Judge, ask: Ask, actual: str, expectation: str, requirement: str | None
) -> Decision:
    """Ask for one verdict.

    Raises:
        FormatViolationError: The reply is not one.
    """
    user = user_message(judge.prompts.human_prompt, actual, expectation, requirement)
    reply = await ask(judge.prompts.system_prompt, user)
    try:
        return read_reply(reply, parse_pass_fail)
    except UnreadableReply as error:
        raise FormatViolationError(f"{judge.name} gave no verdict", reason=str(error)) from None


async def collect_votes(
    judge: Judge, actual: str, expectation: str, votes: int, by_requirement: bool
) -> Ballots:
    """Take every vote on every part, through the run's recording if it has one."""
    recording = run_settings.current().recording
    custom = None if judge.prompts == DEFAULT_PROMPTS else astuple(judge.prompts)

    async def vote(ask: Ask, part: str | None, number: int) -> Decision:
        key = digest(judge.name, actual, expectation, part, number, custom)[:32]
        entry = recording.find(judge.name, [key]) if recording else None
        if isinstance(entry, RecordedAssertion):
            verdict = Decision(entry.passed, entry.reasoning)
        else:
            verdict = await judge_once(judge, ask, actual, expectation, part)
        if recording:
            recording.keep(
                entry
                or RecordedAssertion(
                    expected=mask_text(expectation),
                    requirement=part and mask_text(part),
                    actual=mask_text(actual),
                    model=judge.name,
                    key=key,
                    passed=verdict.passed,
                    reasoning=mask_text(verdict.reasoning),
                )
            )
        return verdict

    parts = parts_to_judge(expectation, by_requirement)
    cases = [(part, number) for part in parts for number in range(votes)]
    async with judge.connected() as ask:
        asking = (vote(ask, *case) for case in cases)
        answers = await asyncio.gather(*asking, return_exceptions=True)
    ballots: Ballots = {part: [] for part in parts}
    for (part, _), answer in zip(cases, answers, strict=True):
        if isinstance(answer, BaseException):
            raise answer
        ballots[part].append(answer)
    return ballots


def objection(
    ballots: Ballots, failure: type[BehavioralAssertionError] = BehavioralAssertionError
) -> Exception | None:
    """Make the exception that the votes call for. A unanimous failure outranks a split."""
    by_status = defaultdict(list)
    for number, (part, votes) in enumerate(ballots.items(), 1):
        status = consensus("pass" if vote.passed else "fail" for vote in votes)
        by_status[status].append((number, part, votes))
    if failed := by_status["fail"]:
        if None in ballots:
            return failure(NOT_MET, reason=ballots[None][0].reasoning)
        names = " and ".join(_named(n, part) for n, part, _ in failed)
        reason = "; ".join(votes[0].reasoning for _, _, votes in failed)
        return failure(f"the output does not meet {names}", reason=reason)
    for number, part, votes in by_status["uncertain"]:
        against = [vote.reasoning for vote in votes if not vote.passed]
        return SplitVoteError(
            f"the votes on {_named(number, part)} disagree; "
            "`suite-static lint-spec` points out loose wording",
            reason="; ".join(dict.fromkeys(against)),
            details={"passed": len(votes) - len(against), "failed": len(against)},
        )
    return None


def _named(number: int, requirement: str | None) -> str:
    return "the expectation" if requirement is None else f'requirement {number} ("{requirement}")'
