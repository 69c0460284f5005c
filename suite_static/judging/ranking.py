"""Put the riskiest question first, and say why. Every judge and every budget uses this order."""

from collections.abc import Iterator, Mapping, Sequence
from math import log1p

from suite_static.analyzer.semantics.naming import is_private
from suite_static.judging.history import Ages
from suite_static.judging.prompt.layout import quoted
from suite_static.judging.topics import Extent, Topic
from suite_static.output.wording import counted

# Sizes count by their logarithm, so a weight of 2 equals a text seven times as long. The weights
# are round numbers; `benchmarks/ranking.py` measures them.
_SUSPICION = 10
_STALE_DOCSTRING = 4
_LEAD = 2
_CODE_SIZE = 1.5
_PRIVATE = -1
_TEST = -20


def rank(topics: Sequence[Topic], ages: Mapping[str, Ages]) -> list[Topic]:
    """Order topics by what is known of each with no change in view."""
    risks = dict.fromkeys(topics, 0.0)
    for topic in topics:
        if topic.candidate.claim:  # An audit has ranked these already.
            topic.reasons = ["an audit found it surprising"]
            continue
        extent, leads = topic.extent, dict(_leads(topic, ages.get(topic.file.path, [])))
        size = log1p(extent.words) + _CODE_SIZE * log1p(extent.operations)
        risks[topic] = size + sum(leads.values()) + _TEST * extent.is_test
        risks[topic] += _PRIVATE * is_private(topic.result.qualname)
        code = f" on {counted(extent.operations, 'operation')}" if extent.operations else ""
        topic.reasons = [*leads, f"its text has {counted(extent.words, 'word')}{code}"]
    return sorted(topics, key=lambda topic: -risks[topic])


def _leads(topic: Topic, ages: Ages) -> Iterator[tuple[str, float]]:
    extent, unsettled = topic.extent, topic.candidate.unsettled
    if rules := sorted({suspicion.rule for suspicion in topic.result.suspicions}):
        yield f"a static check suspects {', '.join(rules)}", _SUSPICION
    if _is_stale(extent, ages):
        yield "its code changed after its docstring did", _STALE_DOCSTRING
    if extent.absent_name:
        yield f"its text names {quoted(extent.absent_name)}, which its code does not use", _LEAD
    if unsettled and extent.kind != "page":
        yield f"no rule could settle {counted(unsettled, 'claim')}", _LEAD


def _is_stale(extent: Extent, ages: Ages) -> bool:
    text, code = (ages[max(first - 1, 0) : last] for first, last in (extent.text, extent.code))
    return max(code, default=0) > max(text, default=0)
