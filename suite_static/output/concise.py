"""One line for each finding, as editors, scripts and coding agents read them."""

from collections.abc import Iterator

from suite_static.analyzer.results import Finding, Report, Suspicion
from suite_static.output import wording
from suite_static.output.order import findings_in_order
from suite_static.output.text_safety import visible


def render_concise(report: Report) -> str:
    """Return `path:line:column: rule message` lines. What could not be checked gets one too."""
    return "".join(_lines(report))


def _lines(report: Report) -> Iterator[str]:
    for result, finding in findings_in_order(report):
        path = wording.in_cell(result.path, finding.doc_cell or result.cell)
        place = finding.doc_path or path, finding.doc_line or result.line
        yield _line(*place, finding.doc_column, finding.rule, _message(finding))
    for result in report.results:
        if wording.is_undecided(result):
            path = wording.in_cell(result.path, result.cell)
            yield _line(path, result.line, 1, result.status, wording.why_undecided(result))
    for error in report.errors:
        yield _line(error.path, error.line, 1, "not-checked", error.message)
    for unused in report.summary.unused_suppressions:
        yield _line(unused.path, unused.line, 1, "unused-suppression", unused.reason)


def _message(finding: Finding) -> str:
    if isinstance(finding, Suspicion):
        return f"[suspected] {finding.message} [not proved: {finding.doubt}]"
    return finding.message + f" [wrong side: {finding.wrong_side}]" * (finding.source == "model")


def _line(path: str, line: int | None, column: int | None, rule: str, message: str) -> str:
    place = f"{wording.inert_path(path)}:{line or 1}:{column or 1}"
    return visible(f"{place}: {rule} {' '.join(message.splitlines())}") + "\n"
