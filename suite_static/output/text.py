"""The report for people at a terminal. Its own marks are ASCII, so any encoding shows them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from suite_static.analyzer.audit_results import Audit
from suite_static.analyzer.results import Finding, FunctionResult, Report, Suspicion
from suite_static.analyzer.semantics.capabilities import CAPABILITIES
from suite_static.output import wording
from suite_static.output.next_steps import Step, as_lines, next_steps
from suite_static.output.order import most_useful_first, reported
from suite_static.output.text_safety import visible

_STYLES = {"bold": "1", "dim": "2", "red": "1;31", "green": "1;32", "yellow": "1;33", "cyan": "36"}
_DIFF_STYLES = {"-": "red", "+": "green"}
_NAMED_PER_GROUP = 10

Block = Iterable[str]


@dataclass(frozen=True)
class _Pen:
    """Makes text safe and then styles it. All outside text goes through here."""

    colour: bool

    def __call__(self, text: str, style: str | None = None) -> str:
        text = visible(text)
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if self.colour and style else text

    def place(self, path: str, line: int | None) -> str:
        path = wording.inert_path(path)
        return self(f"{path}:{line}" if line else path, "cyan")

    def name(self, function: FunctionResult) -> str:
        place = self.place(wording.in_cell(function.path, function.cell), function.line)
        return f"{place}: {self(wording.name_of(function), 'bold')}"

    def prose(self, text: str, indent: str) -> str:
        """Indent each later line, so that no text can pose as a line of the report."""
        return f"\n{indent}| ".join(self(line.expandtabs(4)) for line in text.strip().split("\n"))


def render_text(report: Report, *, colour: bool = False, suggestions: bool = False) -> str:
    """Return the failures, the suspicions, what could not be decided, and then the summary."""
    pen = _Pen(colour)
    results = most_useful_first(report.results)
    blocks = [
        *(_listing(pen, result, result.findings) for result in results if result.findings),
        *(_listing(pen, result, result.suspicions) for result in results if result.suspicions),
        *(_inventory(pen, report) if isinstance(report, Audit) else ()),
        *_shared_remarks(pen, report),
        _file_errors(pen, report),
        _unused_suppressions(pen, report),
        _stale_baseline(pen, report),
        *(_suggestions(pen, function) for function in report.results if suggestions),
        _summary(pen, report),
    ]
    return "\n\n".join(filter(None, map("\n".join, blocks))) + "\n"


def render_findings(result: FunctionResult, *, suspicions: bool = True) -> str:
    """Return one result's findings as the text report shows them, or "" if it has none.

    This is for a coding agent, which is to mend them, so no way to dismiss one is given.
    """
    listed = reported(result) if suspicions else result.findings
    lines = _listing(_Pen(colour=False), result, listed, dismissals=False)
    return "\n".join(lines) + "\n" if listed else ""


def _listing(
    pen: _Pen, function: FunctionResult, findings: Iterable[Finding], *, dismissals: bool = True
) -> Block:
    yield pen.name(function)
    for finding in findings:
        yield f"  {_title(pen, finding)}: {pen.prose(finding.message, '    ')}"
        yield from _evidence(pen, function, finding)
        for label, words in wording.remarks_on(finding).items():
            yield f"    {pen(label + ':', 'dim')} {pen(words)}"
        for step in next_steps(function, finding):
            if dismissals or step.kind != "ignore":
                yield from _step(pen, step)
    remarks = {"votes": wording.vote_split(function), "checked because": function.selected_by}
    for label, remark in remarks.items():
        if remark:
            yield f"  {pen(label + ':', 'dim')} {pen(remark)}"


def _title(pen: _Pen, finding: Finding) -> str:
    if isinstance(finding, Suspicion):
        return pen(f"{finding.rule} (suspected)", "yellow")
    source = " (model)" if finding.verified else " (model, no lines quoted)"
    return pen(finding.rule, "red") + (pen(source, "dim") if finding.source == "model" else "")


def _step(pen: _Pen, step: Step) -> Block:
    first, *rest = as_lines(step)
    label = f"{step.label}:"
    yield f"    {pen(label, 'dim')}{pen(first.removeprefix(label))}"
    for line in rest:
        yield f"      {pen(line.expandtabs(4), _DIFF_STYLES.get(line[0]))}"


def _evidence(pen: _Pen, function: FunctionResult, finding: Finding) -> Block:
    width = max(len(str(line or "")) for line in (finding.doc_line, finding.code_line))
    for label, line, text in (
        (wording.text_label(function), finding.doc_line, finding.doc_text),
        ("code", finding.code_line, finding.code_text),
    ):
        if line is not None:
            margin = pen(f"{label:<9} {line:>{width}} |", "dim")
            yield f"    {margin} {pen(wording.quoted(text))}".rstrip()
    if finding.doc_path:
        yield f"    {pen('inherited from', 'dim')} {pen.place(finding.doc_path, finding.doc_line)}"
    if finding.code_path or finding.code_cell not in (None, function.cell):
        path = finding.code_path or wording.in_cell(function.path, finding.code_cell)
        yield f"    {pen('in', 'dim')} {pen.place(path, finding.code_line)}"
    if finding.via:
        yield f"    {pen('via', 'dim')} {pen(wording.call_path(function, finding))}"


def _inventory(pen: _Pen, audit: Audit) -> Iterator[Block]:
    """List each capability's uses in short, and then the files that were not analysed."""
    for capability, row in CAPABILITIES.items():
        lines = [
            f"  {pen.place(use.path, use.line)}: "
            + pen(" -> ".join([use.qualname or f"({use.when})", *use.via, use.what]))
            for use in audit.capabilities
            if use.capability == capability
        ]
        yield [pen(f"It can {row.action}:", "bold"), *lines] if lines else []
    gaps = [gap for gap in audit.not_analysed if gap.kind not in ("unreadable", "unresolved")]
    lines = [f"{pen.place(gap.path, None)}: {pen(gap.reason)}" for gap in gaps]
    yield [pen("Not analysed:", "yellow"), *_first_few(pen, lines)] if lines else []


def _shared_remarks(pen: _Pen, report: Report) -> Iterator[Block]:
    """Give each reason or warning once, with the functions that it concerns."""
    groups: dict[tuple[str, str], list[FunctionResult]] = defaultdict(list)
    for function in report.results:
        if wording.is_undecided(function):
            groups[function.status, wording.why_undecided(function)].append(function)
        elif function.status == "pass" and wording.vote_split(function):
            groups["warning", "passed, but not by every vote"].append(function)
        for warning in function.warnings:
            groups["warning", warning].append(function)
    for (kind, remark), functions in sorted(groups.items()):
        yield _group(pen, kind, remark, functions)


def _group(pen: _Pen, kind: str, remark: str, functions: list[FunctionResult]) -> Block:
    yield f"{pen(kind, 'red' if kind == 'error' else 'yellow')}: {pen.prose(remark, '    ')}"
    splits = ((pen.name(function), wording.vote_split(function)) for function in functions)
    yield from _first_few(
        pen, [f"{name} (votes: {pen(votes)})" if votes else name for name, votes in splits]
    )


def _first_few(pen: _Pen, items: list[str]) -> Block:
    yield from (f"  {item}" for item in items[:_NAMED_PER_GROUP])
    if (rest := len(items) - _NAMED_PER_GROUP) > 0:
        yield pen(f"  and {rest:,} more (--format json lists them all)", "dim")


def _file_errors(pen: _Pen, report: Report) -> Block:
    for error in report.errors:
        label = pen("not checked", "yellow")
        yield f"{pen.place(error.path, error.line)}: {label}: {pen.prose(error.message, '    ')}"


def _unused_suppressions(pen: _Pen, report: Report) -> Block:
    for unused in report.summary.unused_suppressions:
        label = pen("unused suppression" + (f" of {unused.rule}" if unused.rule else ""), "yellow")
        yield f"{pen.place(unused.path, unused.line)}: {label}: {pen(unused.reason)}"


def _stale_baseline(pen: _Pen, report: Report) -> Block:
    if entries := report.summary.baseline_fixed:
        yield pen("Fixed since the baseline", "green") + " (--write-baseline drops them):"
        yield from _first_few(
            pen,
            [
                f"{pen(entry.path, 'cyan')}: {pen(entry.qualname)}: {pen(entry.rule)}"
                for entry in entries
            ],
        )


def _suggestions(pen: _Pen, function: FunctionResult) -> Block:
    if function.suggestions:
        yield f"{pen.name(function)}: worth a unit test"
        yield from (f"  - {pen.prose(case, '    ')}" for case in function.suggestions)


def _summary(pen: _Pen, report: Report) -> Block:
    undecided = any(map(wording.is_undecided, report.results))
    style = "red" if report.failed else "yellow" if undecided or report.errors else "green"
    yield pen(wording.headline(report), style)
    yield from map(pen, wording.summary_notes(report))
