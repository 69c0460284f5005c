"""Phrases that several formats share."""

from collections import Counter

from suite_static.analyzer.audit_results import AUDIT_RULES, Audit
from suite_static.analyzer.results import (
    AGENT,
    Finding,
    FunctionResult,
    Report,
    Spending,
    kind_of,
)

_LONGEST_QUOTE = 240
_HOW_TO_JUDGE = (
    "Your coding agent can judge with no key (suite-static setup AGENT), "
    "or name a model (--model PROVIDER/NAME)."
)


def counted(number: int, noun: str) -> str:
    """Return "1 file" or "2 files"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def clipped(line: str) -> str:
    """Shorten a source line, which in generated code can run to megabytes."""
    return line if len(line) <= _LONGEST_QUOTE else line[:_LONGEST_QUOTE] + " ..."


def quoted(line: str | None) -> str:
    return clipped((line or "").strip().replace("\t", " "))


def inert_path(path: str) -> str:
    """Spell a path so that a line which starts with it is no command in a GitHub Actions log."""
    return f"./{path}" if path.lstrip().startswith("::") else path


def in_cell(path: str, cell: int | None) -> str:
    """Name a notebook's cell as ruff does, ready for a line's number to follow."""
    return f"{path}:cell {cell}" if cell else path


def file_line(line: int | None, cell: int | None) -> int | None:
    """Give a line for a tool that opens the file as text. A cell's line is none of the file's."""
    return 1 if cell else line


def name_of(result: FunctionResult) -> str:
    """Name a result. A module or a page has no name of its own, and goes by its kind."""
    kind = kind_of(result)
    if kind in ("help", "schema"):
        return f"{result.qualname} ({kind})".lstrip()
    return result.qualname or f"({kind})"


def text_label(result: FunctionResult) -> str:
    """Say what sort of text a finding's `doc_line` is in."""
    kind = kind_of(result)
    return kind if kind in ("help", "schema", "page") else "docstring"


def call_path(function: FunctionResult, finding: Finding) -> str:
    """Name the calls from the function to the line at fault."""
    return " -> ".join([name_of(function), *finding.via])


def vote_split(function: FunctionResult) -> str | None:
    """Describe the votes, if they were not all the same."""
    cast = [f"{number} {verdict}" for verdict, number in (function.votes or {}).items() if number]
    return ", ".join(cast) if len(cast) > 1 else None


def is_undecided(function: FunctionResult) -> bool:
    """Say whether a verdict was asked for and none was reached."""
    return function.status in ("error", "uncertain")


def why_undecided(function: FunctionResult) -> str:
    """Give the reason for an `error` or `uncertain` status."""
    return function.reason or "no reason was given"


def remarks_on(finding: Finding) -> dict[str, str]:
    """Say what is in doubt, and which side is more likely wrong."""
    if finding.rule in AUDIT_RULES:
        return {}
    doubt = {"not proved": finding.doubt} if finding.doubt else {}
    return doubt | {"wrong side": finding.wrong_side}


def evidence(function: FunctionResult, finding: Finding) -> list[str]:
    """Give the two lines that disagree and the calls between them, as lines of plain text."""
    lines = []
    if finding.doc_line:
        place = f"{finding.doc_path}:" if finding.doc_path else line_of(finding.doc_cell)
        label = text_label(function)
        lines.append(f"{label}, {place}{finding.doc_line}: {quoted(finding.doc_text)}")
    if finding.code_line:
        place = f"{finding.code_path}:" if finding.code_path else line_of(finding.code_cell)
        lines.append(f"code, {place}{finding.code_line}: {quoted(finding.code_text)}")
    if finding.via:
        lines.append(f"via {call_path(function, finding)}")
    lines += [f"{label}: {remark}" for label, remark in remarks_on(finding).items()]
    if not finding.verified:
        lines.append("The model quoted no lines.")
    if function.selected_by:
        lines.append(f"checked because: {function.selected_by}")
    return lines


def line_of(cell: int | None) -> str:
    return f"cell {cell}, line " if cell else "line "


def headline(report: Report) -> str:
    """Say what was checked and how much of it failed."""
    if isinstance(report, Audit):
        files = counted(report.summary.files, "Python file")
        uses = f"{counted(len(report.capabilities), 'use')} of a capability"
        return f"Audited {files}: {counted(len(report.surprises), 'surprise')}, among {uses}."
    statuses = [result.status for result in report.results]
    checked = counted(len(report.functions), "documented function")
    if report.documents:
        checked += f" and {counted(len(report.documents), 'other text')}"
    files = counted(report.summary.files, "file")
    if pages := report.summary.pages:
        files = f"{files} and " * bool(report.summary.files) + counted(pages, "page")
    findings = counted(sum(len(function.findings) for function in report.failed), "finding")
    outcomes = {
        "fail": f"failed ({findings})",
        "pass": "passed",
        "uncertain": "uncertain",
        "error": "got no verdict",
    }
    parts = [
        f"{statuses.count(status):,} {words}"
        for status, words in outcomes.items()
        if status in statuses
    ]
    if "fail" not in statuses:
        parts.insert(0, "no findings")
    shard = f"Shard {report.shard.index}/{report.shard.count}. " if report.shard else ""
    return f"{shard}Checked {checked} in {files}: {', '.join(parts)}."


def summary_notes(report: Report) -> list[str]:
    """Say what was not checked, not judged, hidden, spent and saved: a sentence for each."""
    unreadable = len({error.path for error in report.errors})
    notes = [
        f"{counted(unreadable, 'file')} could not be checked." if unreadable else None,
        _suspicions(report),
        _repairs(report),
        _hidden(report),
        passed_over(report),
        _unjudged(report),
        _spent(report.model, report.summary.spending),
        _saved(report.summary.spending),
        "An audit helps a reader, and proves no package safe." * isinstance(report, Audit),
    ]
    return [note for note in notes if note]


def _suspicions(report: Report) -> str | None:
    if not (number := sum(len(result.suspicions) for result in report.results)):
        return None
    return f"{counted(number, 'suspicion')}: not proved, and no failure unless --fail-on suspected."


def _repairs(report: Report) -> str | None:
    fixes = [finding.fix for result in report.results for finding in result.findings]
    causes = [
        (report.summary.fixed, "fixed"),
        (fixes.count("safe"), "can be fixed with --fix"),
        (fixes.count("unsafe"), "can be fixed with --fix --unsafe-fixes, if the code is right"),
    ]
    parts = [f"{counted(number, 'finding')} {cause}" for number, cause in causes if number]
    return f"{'; '.join(parts)}." if parts else None


def _hidden(report: Report) -> str | None:
    summary = report.summary
    causes = [
        (summary.baselined, "finding", "in the baseline"),
        (summary.preexisting, "finding", "that the base commit already had"),
        (summary.suppressed, "finding", "suppressed by comments"),
        (summary.hidden_by_settings, "finding", "turned off by the project's settings"),
        (summary.excluded_files, "file", "excluded by the project's settings or ignore files"),
        (summary.vendored_files, "file", "of vendored code or test fixtures"),
    ]
    parts = [f"{counted(number, noun)} {cause}" for number, noun, cause in causes if number]
    return f"Hidden: {'; '.join(parts)}." if parts else None


def passed_over(report: Report) -> str | None:
    if isinstance(report, Audit):
        return _not_analysed(report)
    paths = ", ".join(report.summary.passed_over)
    return f"Passed over as generated, and not known to be tracked: {paths}." if paths else None


def _not_analysed(audit: Audit) -> str | None:
    counts = Counter(gap.kind for gap in audit.not_analysed)
    lines = sum(len(gap.lines) for gap in audit.not_analysed)
    causes = [
        (counts["compiled"], "compiled or packed file", ""),
        (counts["other-code"], "file", " of other code"),
        (counts["passed-over"], "other path", ""),
        (lines, "line", " with a call that could not be followed"),
    ]
    parts = [f"{counted(number, noun)}{cause}" for number, noun, cause in causes if number]
    return f"Not analysed: {'; '.join(parts)}. --format json lists them." if parts else None


def _unjudged(report: Report) -> str | None:
    if isinstance(report, Audit):
        is_open = report.model == AGENT and not all(found.verdict for found in report.surprises)
        return "For the open questions: suite-static questions --audit" if is_open else None
    number = sum(function.status == "unjudged" for function in report.functions)
    if not number:
        return None
    functions = counted(number, "function")
    if report.model == AGENT:
        number = sum(found.status == "unjudged" and not found.reason for found in report.functions)
        hint = "For the next ones: suite-static questions"
        return f"Open questions on {counted(number, 'function')}. {hint}" if number else None
    fact = f"{functions} had static checks only and no model's verdict."
    return fact if report.model else f"{fact} {_HOW_TO_JUDGE}"


def _spent(model: str | None, spending: Spending | None) -> str | None:
    if spending is None or model == AGENT:
        return None
    price = "" if spending.cost_usd is None else f", {money(spending.cost_usd)}"
    tokens = f", {spending.input_tokens:,} tokens in and {spending.output_tokens:,} out"
    used = counted(spending.requests, "request") + (tokens if spending.input_tokens else "")
    return f"Spent on {model or 'the model'}: {used}{price}."


def _saved(spending: Spending | None) -> str | None:
    if spending is None or not spending.reused:
        return None
    saving = f", which saved {money(spending.saved_usd)}" if spending.saved_usd else ""
    return f"Reused {counted(spending.reused, 'stored verdict')}{saving}."


def money(amount: float) -> str:
    return f"${amount:.4f}" if 0 < amount < 1 else f"${amount:,.2f}"
