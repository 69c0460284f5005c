"""Repair docstrings with a model's words, where the docs are the wrong side."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from suite_static.analyzer.results import FileError, Finding, FunctionResult
from suite_static.analyzer.syntax.extraction.decoding import decode_source
from suite_static.engine import Engine
from suite_static.judging.remedies.rewording import Refusal, Reworded, Rewording, reword
from suite_static.judging.remedies.wrapping import shared_start
from suite_static.workflow.check_run import ResultRow
from suite_static.workflow.checks import check_file
from suite_static.workflow.fixes import FixedFile, splice
from suite_static.workflow.repairs import Edits
from suite_static.workflow.target import Target

Shifts = list[tuple[int, int]]
"""For each repair, its last line and the number of lines that it added."""


def repair_docstrings(
    engine: Engine, rows: Sequence[ResultRow]
) -> tuple[list[FixedFile], list[str]]:
    """Give the repaired files, and say what was dropped. Once written, the rows follow suit."""
    write = engine.options.fix
    by_file: dict[str, list[ResultRow]] = {}
    for row in rows:
        by_file.setdefault(row.filter.target.file.path, []).append(row)
    done, notices = [], list[str]()
    for in_file in by_file.values():
        if not any(_is_repairable(finding) for row in in_file for finding in row.result.findings):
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


def _is_repairable(finding: Finding) -> bool:
    return finding.source == "model" and finding.fix is not None and not finding.doc_path


def _planned(
    engine: Engine, rows: list[ResultRow], notices: list[str]
) -> tuple[FixedFile, list[Finding], Shifts]:
    """Try one repair at a time, from the end of the file, so that the others' lines hold."""
    target = rows[0].filter.target
    file, repaired, shifts = target.file, [], []
    fixed = FixedFile(file, engine.read(file), engine.read(file))
    known = _static_findings(engine, target)
    findings = filter(_is_repairable, (finding for row in rows for finding in row.result.findings))
    for finding in sorted(findings, key=lambda finding: -(finding.doc_line or 0)):
        rewording = Rewording(finding.doc_line or 0, finding.doc_quote or "", finding.repair or "")
        [(_, reworded)] = engine.map(reword, [(file, rewording)])
        try:
            if isinstance(reworded, FileError):
                raise Refusal(reworded.message)
            after, shift = _applied(fixed.after, reworded)
            engine.add_source(file.path, after, file.root)
            if new := _static_findings(engine, target) - known:
                raise Refusal(f"it brings a finding of {min(new)[1]}")
        except Refusal as refusal:
            notices.append(f"{file.display}:{finding.doc_line}: dropped a repair: {refusal}")
            engine.add_source(file.path, fixed.after, file.root)
        else:
            fixed.after, fixed.repairs = after, fixed.repairs + 1
            repaired.append(finding)
            shifts.append(shift)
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


def _applied(data: bytes, reworded: Reworded) -> tuple[bytes, tuple[int, int]]:
    if reworded.refusal:
        raise Refusal(reworded.refusal)
    old, new = decode_source(data).split("\n"), reworded.source.split("\n")
    head = min(shared_start(old, new), len(old) - 1, len(new) - 1)
    tail = shared_start(old[:head:-1], new[:head:-1])
    edits: Edits = dict.fromkeys(range(head + 1, len(old) - tail + 1))
    edits[head + 1] = "\n".join(new[head : len(new) - tail])
    if (after := splice(data, edits)) is None:
        raise Refusal("the file's encoding cannot hold it")
    return after, (len(old) - tail, len(new) - len(old))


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
            }
        )
        for finding in result.findings
        if finding not in repaired
    ]
    # The new words have had the static checks only.
    status = "unjudged" if result.findings and not findings else result.status
    line = moved(None, result.line)
    return result.model_copy(update={"findings": findings, "status": status, "line": line})
