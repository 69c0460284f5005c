"""Repair docstrings with a model's words, where the docs are the wrong side."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from suite_static.analyzer.results import FileError, Finding, FunctionResult, Replacement
from suite_static.analyzer.syntax.changes import LineChange, splice
from suite_static.engine import Engine, SourceFile
from suite_static.judging.remedies.rewording import Refusal, Rewording, reword
from suite_static.options import Options
from suite_static.workflow.check_run import ResultRow
from suite_static.workflow.checks import check_file
from suite_static.workflow.fixes import FixedFile, is_chosen, rows_by_file
from suite_static.workflow.target import Target

Shifts = list[tuple[int, int]]
"""For each repair, its last line and the number of lines that it added."""


def add_replacements(engine: Engine, rows: Sequence[ResultRow]) -> list[str]:
    """Give each of a model's repairs its lines, or take away its `fix` and say why."""
    refusals = []

    def settled(file: SourceFile, finding: Finding) -> Finding:
        if finding.source != "model" or not finding.fix:
            return finding
        try:
            change = _change(engine, file, finding)
        except Refusal as refusal:
            refusals.append(_dropped(file, finding, refusal))
            return finding.model_copy(update={"fix": None})
        replacement = Replacement(line=change.line, old=change.old, new=change.new)
        return finding.model_copy(update={"replacements": [replacement]})

    for row in (row for row in rows if any(finding.repair for finding in row.result.findings)):
        findings = [settled(row.filter.target.file, finding) for finding in row.result.findings]
        row.result = row.result.model_copy(update={"findings": findings})
    return refusals


def _dropped(file: SourceFile, finding: Finding, refusal: Refusal) -> str:
    return f"{file.display}:{finding.doc_line}: dropped a repair: {refusal}"


def repair_docstrings(
    engine: Engine, rows: Sequence[ResultRow]
) -> tuple[list[FixedFile], list[str]]:
    """Give the repaired files, and say what was dropped. Once written, the rows follow suit."""
    write = engine.options.fix
    done, notices = [], list[str]()
    for in_file in rows_by_file(rows).values():
        if not _repairable(engine.options, in_file):
            continue
        fixed, repaired, shifts = _planned(engine, in_file, notices)
        obstacle = fixed.write() if write and repaired else None
        if obstacle:
            notices.append(f"{fixed.file.display} was not fixed: {obstacle}")
        elif repaired:
            done.append(fixed)
        if write and not obstacle:
            for row in rows:
                row.result = _after(row.result, repaired, {fixed.file.display: shifts})
        else:
            engine.add_source(fixed.file.path, fixed.before, fixed.file.root)
    return done, notices


def _repairable(options: Options, rows: Sequence[ResultRow]) -> list[Finding]:
    findings = (finding for row in rows for finding in row.result.findings)
    return [f for f in findings if f.source == "model" and is_chosen(options, f)]


def _change(engine: Engine, file: SourceFile, finding: Finding) -> LineChange:
    if finding.doc_path:
        raise Refusal("the docstring is in another file")
    rewording = Rewording(finding.doc_line or 0, finding.doc_quote or "", finding.repair or "")
    [(_, reworded)] = engine.map(reword, [(file, rewording)])
    if isinstance(reworded, FileError):
        raise Refusal(reworded.message)
    if reworded.change is None:
        raise Refusal(reworded.refusal)
    return reworded.change


def _planned(
    engine: Engine, rows: list[ResultRow], notices: list[str]
) -> tuple[FixedFile, list[Finding], Shifts]:
    """Try one repair at a time, from the end of the file, so that the others' lines hold."""
    target = rows[0].filter.target
    file, repaired, shifts = target.file, [], []
    fixed = FixedFile(file, engine.read(file), engine.read(file))
    known = _static_findings(engine, target)
    findings = _repairable(engine.options, rows)
    for finding in sorted(findings, key=lambda finding: -(finding.doc_line or 0)):
        try:
            change = _change(engine, file, finding)
            if (after := splice(file.path, fixed.after, [change])) is None:
                raise Refusal("the file's encoding cannot hold it")
            engine.add_source(file.path, after, file.root)
            if new := _static_findings(engine, target) - known:
                raise Refusal(f"it brings a finding of {min(new)[1]}")
        except Refusal as refusal:
            notices.append(_dropped(file, finding, refusal))
            engine.add_source(file.path, fixed.after, file.root)
        else:
            fixed.after, fixed.repairs = after, fixed.repairs + 1
            repaired.append(finding)
            shifts.append((change.lines[-1], len(change.new) - len(change.old)))
    return fixed, repaired, shifts


def _static_findings(engine: Engine, target: Target) -> Counter[tuple[str, str, str]]:
    [(_, checked)] = engine.map(check_file, [(target.file, replace(target.request, lines=None))])
    if isinstance(checked, FileError):
        return Counter([("", "a file that cannot be checked", "")])
    return Counter(
        (function.qualname, violation.rule, violation.contradiction.subject)
        for function in checked.documents
        for violation in function.violations
    )


def _after(
    result: FunctionResult, repaired: list[Finding], shifts: dict[str, Shifts]
) -> FunctionResult:
    """Drop the repaired findings, and renumber the lines that the repairs moved."""

    def moved(path: str | None, line: int | None) -> int | None:
        in_file = shifts.get(path or result.path, ())
        return line and line + sum(growth for last, growth in in_file if last < line)

    findings = [
        finding.model_copy(
            update={
                "doc_line": moved(finding.doc_path, finding.doc_line),
                "code_line": moved(finding.code_path, finding.code_line),
                "replacements": [
                    part.model_copy(update={"line": moved(None, part.line)})
                    for part in finding.replacements
                ],
            }
        )
        for finding in result.findings
        if finding not in repaired
    ]
    # The new words have had the static checks only.
    status = "unjudged" if result.findings and not findings else result.status
    line = moved(None, result.line)
    return result.model_copy(update={"findings": findings, "status": status, "line": line})
