"""The order in which reports list what was found: the most useful first."""

from collections.abc import Iterable
from functools import partial

from suite_static.analyzer.audit_results import AUDIT_RULES
from suite_static.analyzer.results import Finding, FunctionResult, Report, Suspicion
from suite_static.analyzer.semantics.naming import is_private

# What these find misleads a reader, but code written from the text still runs as it says.
_ON_WORDING = frozenset(
    {"copied-docstring", "dangling-reference", "wrong-type", "model-type", "model-wording"}
)

Rank = tuple[bool, ...]
_NOTHING_FOUND: Rank = (True,) * 6


def reported(result: FunctionResult) -> list[Finding]:
    """List a result's findings and then its suspicions."""
    return [*result.findings, *result.suspicions]


def most_useful_first(results: Iterable[FunctionResult]) -> list[FunctionResult]:
    """Sort the results by their best finding, and the findings in each. Ties keep their order."""

    def best(result: FunctionResult) -> Rank:
        return min((_rank(result, found) for found in reported(result)), default=_NOTHING_FOUND)

    return [_sorted_within(result) for result in sorted(results, key=best)]


def findings_in_order(report: Report) -> list[tuple[FunctionResult, Finding]]:
    """List every finding and then every suspicion, each with its result."""
    pairs = [(result, found) for result in report.results for found in reported(result)]
    return sorted(pairs, key=lambda pair: _rank(*pair))


def _sorted_within(result: FunctionResult) -> FunctionResult:
    if len(reported(result)) < 2:
        return result
    rank = partial(_rank, result)
    findings, suspicions = sorted(result.findings, key=rank), sorted(result.suspicions, key=rank)
    return result.model_copy(update={"findings": findings, "suspicions": suspicions})


def _rank(result: FunctionResult, finding: Finding) -> Rank:
    if finding.rule in AUDIT_RULES:
        return ()  # An audit has ranked them already.
    return (
        isinstance(finding, Suspicion),
        bool(finding.doubt),
        is_private(result.qualname),
        finding.wrong_side != "code",
        finding.rule in _ON_WORDING,
    )
