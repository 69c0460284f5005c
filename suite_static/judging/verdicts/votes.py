"""Join several verdicts on one prompt into one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from suite_static.judging.verdicts.judgements import Judgement, distinct


def tally(outcomes: Sequence[Judgement]) -> Judgement:
    """Only votes that all arrived and all agree make a `pass` or a `fail`."""
    if len(outcomes) == 1:
        return outcomes[0]
    counts = Counter(each.status for each in outcomes)
    if "unjudged" in counts:
        return Judgement("unjudged")
    votes: dict[str, int] = dict(sorted(counts.items()))
    lead = min(outcomes, key=lambda each: (not each.findings, each.reasoning is None))
    joined = Judgement(
        lead.status,
        reason=lead.reason,
        reasoning=lead.reasoning,
        suggestions=lead.suggestions,
        votes=votes,
        noticed_steering=any(each.noticed_steering for each in outcomes),
    )
    if len(counts.keys() - {"error"}) > 1:
        split = ", ".join(f"{count} {status}" for status, count in votes.items())
        dissent = f" (against: {lead.findings[0].message})" if lead.findings else ""
        return replace(joined, status="uncertain", reason=f"the votes split: {split}{dissent}")
    if "error" in counts:
        cause = next(each.reason for each in outcomes if each.status == "error")
        reason = f"{counts['error']} of {len(outcomes)} votes gave no verdict: {cause}"
        return Judgement("error", reason=reason, votes=votes)
    return replace(joined, findings=distinct([one for each in outcomes for one in each.findings]))
