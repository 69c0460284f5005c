"""A reliability report for people."""

from collections.abc import Iterator

from suite_static.behavioral.reliability_report import ModelReliability, ReliabilityReport, Tally
from suite_static.behavioral.requirements import split_requirements
from suite_static.output.text_safety import visible

_REASONS_SHOWN = 5


def reliability_text(report: ReliabilityReport) -> str:
    """Describe each model's runs, then what they add up to."""
    blocks = [*map(_model_lines, report.models), _conclusion(report)]
    return "\n\n".join("\n".join(map(visible, lines)) for lines in blocks)


def _model_lines(result: ModelReliability) -> Iterator[str]:
    yield result.model
    yield f"  verdicts    {_counts(result)}"
    yield f"  no verdict  {result.format_violations} format violations, {result.errors} errors"
    if result.flip_rate is not None and result.flip_interval:
        low, high = result.flip_interval
        yield f"  flip rate   {result.flip_rate:.2%} (95% interval {low:.2%} to {high:.2%})"
    if latency := result.latency:
        yield f"  latency     median {latency.median:.2f} s, 95th percentile {latency.p95:.2f} s"
    for number, tally in enumerate(result.requirements, 1):
        mark = ", flipped" if tally.flipped else ""
        yield f"  requirement {number} ({_counts(tally)}{mark}): {tally.requirement}"
    if result.pass_reason:
        yield f"  why it passes (asked afterwards): {_one_line(result.pass_reason)}"
    yield from _reasons("why it fails", result.fail_reasons)
    yield from _reasons("why there was no verdict", result.problems)


def _counts(tally: Tally) -> str:
    return f"{tally.passed} passed, {tally.failed} failed"


def _reasons(title: str, counts: dict[str, int]) -> Iterator[str]:
    if counts:
        yield f"  {title}:"
    for reason, times in list(counts.items())[:_REASONS_SHOWN]:
        yield f"    {times} x {_one_line(reason)}"
    if len(counts) > _REASONS_SHOWN:
        yield f"    and {len(counts) - _REASONS_SHOWN} more, which --format json lists"


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _conclusion(report: ReliabilityReport) -> Iterator[str]:
    if report.models_disagree:
        yield f"The models disagree: their pass rates are {report.pass_rate_gap:.1%} apart."
    for requirement in report.flipped_requirements:
        yield f"Flipped: {requirement}"
    if report.status == "incomplete":
        yield "Incomplete: some runs gave no verdict."
    elif report.status == "stable":
        verdict = "passed" if report.models[0].passed else "failed"
        yield f"Stable: every run {verdict}. More --runs would narrow the interval."
    else:
        yield "Unstable: the same text got both verdicts. Try `suite-static lint-spec`."
        has_parts = len(split_requirements(report.expected_behavior)) > 1
        if has_parts and not report.models[0].requirements:
            yield "Add --by-requirement to see which requirement flips."
