"""Join the reports of a scan's shards into the report that one scan would have given."""

import os
from collections.abc import Iterable, Sequence
from itertools import islice
from math import fsum
from typing import NamedTuple

from suite_static.analyzer.results import Report, Shard, Spending, Summary, report_of
from suite_static.errors import UsageError
from suite_static.output.reading import read_report

_SUMMED = (
    "files",
    "pages",
    "baselined",
    "preexisting",
    "suppressed",
    "hidden_by_settings",
    "fixed",
)
_NAMED_WHEN_MISSING = 20


class _Part(NamedTuple):
    name: str
    report: Report
    shard: Shard


def merge(*reports: Report | str | os.PathLike[str]) -> Report:
    """Join all the shards of one scan, given in any order as reports or as JSON files.

    A single unsharded report is returned as it is.

    Raises:
        UsageError: A file is not a report, or a shard is missing, repeated or from another scan.
    """
    named = [
        (f"report {number}", given)
        if isinstance(given, Report)
        else (str(given), read_report(given))
        for number, given in enumerate(reports, 1)
    ]
    if not named:
        raise UsageError("there are no reports to merge")
    if len(named) == 1 and named[0][1].shard is None:
        return named[0][1]
    parts = sorted((_part(*pair) for pair in named), key=lambda part: part.shard.index)
    _refuse_mismatched(parts)
    _refuse_incomplete(parts)
    return _joined([part.report for part in parts])


def _part(name: str, report: Report) -> _Part:
    if report.shard is None:
        raise UsageError(f"{name} is not a shard: only reports made with --shard can be joined")
    if report.shard.index > report.shard.count:
        raise UsageError(f"{name} claims to be shard {report.shard.index}/{report.shard.count}")
    return _Part(name, report, report.shard)


def _refuse_mismatched(parts: Sequence[_Part]) -> None:
    first = parts[0]
    for part in parts[1:]:
        if part.shard.count != first.shard.count:
            cause = f"one of {first.shard.count} shards, and one of {part.shard.count}"
        elif part.report.model != first.report.model:
            cause = f"model {first.report.model or 'none'}, and {part.report.model or 'none'}"
        elif part.shard.scan != first.shard.scan:
            cause = "the files, the options or the version of suite-static differ"
        else:
            continue
        raise UsageError(f"{first.name} and {part.name} are from different scans: {cause}")


def _refuse_incomplete(parts: Sequence[_Part]) -> None:
    count = parts[0].shard.count
    seen: dict[int, str] = {}
    for name, _, shard in parts:
        if shard.index in seen:
            both = f"{seen[shard.index]} and {name}"
            raise UsageError(f"shard {shard.index}/{count} is repeated: {both}")
        seen[shard.index] = name
    if len(seen) < count:
        absent = (f"{index}/{count}" for index in range(1, count + 1) if index not in seen)
        listed = ", ".join(islice(absent, _NAMED_WHEN_MISSING))
        raise UsageError(f"{count - len(seen)} of {count} shards missing: {listed}")


def _joined(reports: Sequence[Report]) -> Report:
    results = sorted(
        (result for report in reports for result in report.results),
        key=lambda result: result.position,
    )
    # Several shards can meet the same unreadable file as a dependency.
    errors = sorted(
        {error for report in reports for error in report.errors},
        key=lambda error: (error.path, error.line or 0, error.message),
    )
    summaries = [report.summary for report in reports]
    summary = Summary.counting(
        results,
        errors,
        **{name: sum(getattr(summary, name) for summary in summaries) for name in _SUMMED},
        # Every shard walks the whole tree, and sees the same excluded and deleted files.
        passed_over=sorted({path for summary in summaries for path in summary.passed_over}),
        excluded_files=max(summary.excluded_files for summary in summaries),
        vendored_files=max(summary.vendored_files for summary in summaries),
        baseline_fixed=sorted(
            {entry for summary in summaries for entry in summary.baseline_fixed},
            key=lambda entry: tuple(entry.model_dump().values()),
        ),
        unused_suppressions=sorted(
            (unused for summary in summaries for unused in summary.unused_suppressions),
            key=lambda unused: unused.path,  # within a file, the order is one shard's
        ),
        spending=total_spending([summary.spending for summary in summaries if summary.spending]),
    )
    return report_of(
        results,
        model=reports[0].model,
        errors=errors,
        summary=summary,
        working_folder=reports[0].working_folder,
    )


def total_spending(parts: Sequence[Spending]) -> Spending | None:
    if not parts:
        return None
    return Spending(
        requests=sum(part.requests for part in parts),
        input_tokens=sum(part.input_tokens for part in parts),
        output_tokens=sum(part.output_tokens for part in parts),
        cost_usd=_total_dollars((part.cost_usd, part.requests) for part in parts),
        reused=sum(part.reused for part in parts),
        saved_usd=_total_dollars((part.saved_usd, part.reused) for part in parts),
    )


def _total_dollars(amounts: Iterable[tuple[float | None, int]]) -> float | None:
    """Add amounts, each with the number of things bought. One unknown price hides the total."""
    known = []
    for amount, bought in amounts:
        if amount is not None:
            known.append(amount)
        elif bought:
            return None
    return round(fsum(known), 10) if known else None
