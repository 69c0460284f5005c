"""Join several verdicts on one question, about a function or about a text, into one."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from suite_static.analyzer.results import Status
from suite_static.judging.verdicts.judgements import Judgement, distinct


def consensus(votes: Iterable[Status]) -> Status:
    """Only votes that all arrived and all agree make a `pass` or a `fail`."""
    cast = set(votes)
    if "unjudged" in cast:
        return "unjudged"
    if len(cast - {"error"}) > 1:
        return "uncertain"
    return "error" if "error" in cast else cast.pop()


def tally(votes: Sequence[Judgement]) -> Judgement:
    if len(votes) == 1:
        return votes[0]
    status = consensus(vote.status for vote in votes)
    counts: dict[str, int] = dict(sorted(Counter(vote.status for vote in votes).items()))
    if status == "unjudged":
        return Judgement(status)
    if status == "error":
        cause = next(vote.reason for vote in votes if vote.status == "error")
        reason = f"{counts['error']} of {len(votes)} votes gave no verdict: {cause}"
        return Judgement(status, reason=reason, votes=counts)
    lead = min(votes, key=lambda vote: (not vote.findings, vote.reasoning is None))
    joined = replace(
        lead,
        findings=distinct([finding for vote in votes for finding in vote.findings]),
        votes=counts,
        noticed_steering=any(vote.noticed_steering for vote in votes),
        needs=tuple(dict.fromkeys(name for vote in votes for name in vote.needs)),
    )
    if len(counts) == 1:
        return joined
    split = ", ".join(f"{count} {cast}" for cast, count in counts.items())
    dissent = f" (against: {lead.findings[0].message})" if lead.findings else ""
    return replace(joined, status=status, findings=(), reason=f"the votes split: {split}{dissent}")
