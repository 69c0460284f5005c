"""Put the riskiest question first, and say why. Every judge and every budget uses this order."""

from collections.abc import Mapping, Sequence
from math import log1p

from suite_static.judging.history import Ages
from suite_static.judging.topics import Extent, Topic
from suite_static.output.wording import counted

# Sizes count by their logarithm, so that each of these is worth some doublings of them.
_SUSPICION = 10
_STALE_DOCSTRING = 1.5
_UNSETTLED_CLAIM = 0.25
_TEST = -20
_LONG_TEXT = 60


def rank(topics: Sequence[Topic], ages: Mapping[str, Ages]) -> list[Topic]:
    """Order topics by what is known of each with no change in view."""
    for topic in topics:
        extent, unsettled = topic.extent, topic.candidate.unsettled
        topic.risk = log1p(extent.words) + log1p(extent.operations) + _TEST * extent.is_test
        if rules := sorted({suspicion.rule for suspicion in topic.result.suspicions}):
            topic.risk += _SUSPICION
            topic.reasons.append(f"a static check suspects {', '.join(rules)}")
        if _is_stale(extent, ages.get(topic.file.path, [])):
            topic.risk += _STALE_DOCSTRING
            topic.reasons.append("its code changed after its docstring did")
        if unsettled and extent.kind != "page":
            topic.risk += _UNSETTLED_CLAIM * log1p(unsettled)
            topic.reasons.append(f"no rule could settle {counted(unsettled, 'claim')}")
        if extent.words >= _LONG_TEXT or not topic.reasons:
            topic.reasons.append(f"it makes its promises in {counted(extent.words, 'word')}")
    return sorted(topics, key=lambda topic: -topic.risk)


def _is_stale(extent: Extent, ages: Ages) -> bool:
    text, code = (ages[max(first - 1, 0) : last] for first, last in (extent.text, extent.code))
    return max(code, default=0) > max(text, default=0)
