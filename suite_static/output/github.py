"""Workflow commands, which GitHub Actions shows as annotations on a pull request."""

from collections import defaultdict
from collections.abc import Iterator

from suite_static.analyzer.results import FunctionResult, Report, Suspicion
from suite_static.output import wording
from suite_static.output.next_steps import details
from suite_static.output.order import findings_in_order
from suite_static.output.repository_paths import repository_paths
from suite_static.output.text_safety import visible

_IN_MESSAGE = str.maketrans({"%": "%25", "\n": "%0A"})
_IN_PROPERTY = str.maketrans({"%": "%25", ":": "%3A", ",": "%2C"})

_Annotation = tuple[str, str, int | None, str, list[str]]
"""A level, a path, a line, a title and the lines of a message."""


def render_github(report: Report) -> str:
    """Return one command on each line, and then the summary."""
    summary = map(visible, [wording.headline(report), *wording.summary_notes(report)])
    in_repository = repository_paths(report)
    commands = (
        _command(level, in_repository(path), line, title, lines)
        for level, path, line, title, lines in (*_findings(report), *_problems(report))
    )
    return "\n".join([*commands, *summary]) + "\n"


def _findings(report: Report) -> Iterator[_Annotation]:
    for function, finding in findings_in_order(report):
        path, line = finding.doc_path or function.path, finding.doc_line or function.line
        # The log shows the message alone, so it repeats the place.
        cell = None if finding.doc_path else finding.doc_cell or function.cell
        place = f"{wording.in_cell(path, cell)}:{line}"
        opening = f"{place}: {wording.name_of(function)}: {finding.message}"
        lines = [opening, *details(function, finding)]
        level = "notice" if isinstance(finding, Suspicion) else "error"
        yield level, path, wording.file_line(line, cell), finding.rule, lines


def _problems(report: Report) -> Iterator[_Annotation]:
    for error in report.errors:
        lines = [f"{error.path}: {error.message}"]
        yield "warning", error.path, error.line, "not checked", lines
    for unused in report.summary.unused_suppressions:
        yield "warning", unused.path, unused.line, "unused suppression", [unused.reason]
    # GitHub shows only ten warnings for a step, which one rejected key would use up.
    groups: dict[tuple[str, str], list[FunctionResult]] = defaultdict(list)
    for function in report.results:
        if wording.is_undecided(function):
            groups[function.status, wording.why_undecided(function)].append(function)
        for warning in function.warnings:
            groups["warning", warning].append(function)
    for (kind, remark), (first, *rest) in groups.items():
        others = f" and {len(rest):,} more" if rest else ""
        lines = [f"{wording.name_of(first)}{others}: {remark}"]
        yield "warning", first.path, wording.file_line(first.line, first.cell), kind, lines


def _command(level: str, path: str, line: int | None, title: str, lines: list[str]) -> str:
    properties = {"file": path, "line": line, "title": f"suite-static ({title})"}
    listed = ",".join(
        f"{name}={visible(str(value)).translate(_IN_PROPERTY)}"
        for name, value in properties.items()
        if value
    )
    # The runner prints the message, so its line breaks must be ours alone.
    message = "\n".join(map(visible, lines)).translate(_IN_MESSAGE)
    return f"::{level} {listed}::{message}"
