"""Repair docstrings with a model's words, where the docs are the wrong side."""

from collections import Counter
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher

from msgspec.structs import replace

from suite_static.analyzer.results import FileError, Finding, FunctionResult
from suite_static.analyzer.syntax.extraction.decoding import decode_source, source_encoding
from suite_static.engine import Engine
from suite_static.judging.remedies.rewording import Rewording, reword
from suite_static.workflow.check_run import ResultRow
from suite_static.workflow.checks import check_file
from suite_static.workflow.fixes import FixedFile
from suite_static.workflow.target import Target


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
        fixed, repaired = _planned(engine, in_file, notices)
        obstacle = fixed.write() if write and repaired else None
        if obstacle:
            notices.append(f"{fixed.file.display} was not fixed: {obstacle}")
        elif repaired:
            done.append(fixed)
        if write and not obstacle:
            _update(rows, fixed, repaired)
        else:
            engine.add_source(fixed.file.path, fixed.before, fixed.file.root)
    return done, notices


def _is_repairable(finding: Finding) -> bool:
    return finding.source == "model" and finding.fix is not None and not finding.doc_path


def _planned(
    engine: Engine, rows: list[ResultRow], notices: list[str]
) -> tuple[FixedFile, list[Finding]]:
    """Try one repair at a time, from the end of the file, so that the others' lines hold."""
    target = rows[0].filter.target
    file, repaired = target.file, []
    fixed = FixedFile(file, engine.read(file), engine.read(file))
    known = _static_findings(engine, target)
    findings = (finding for row in rows for finding in row.result.findings)
    for finding in sorted(filter(_is_repairable, findings), key=lambda f: -(f.doc_line or 0)):
        rewording = Rewording(finding.doc_line or 0, finding.doc_quote or "", finding.repair or "")
        [(_, reworded)] = engine.map(reword, [(file, rewording)])
        if isinstance(reworded, FileError):
            refusal = reworded.message
        elif not (refusal := reworded.refusal):
            if after := _encoded(fixed.after, reworded.source):
                engine.add_source(file.path, after, file.root)
                new = _static_findings(engine, target) - known
                refusal = f"it brings a finding of {min(new)[1]}" if new else ""
            else:
                refusal = "the file's encoding cannot hold it"
        if refusal:
            notices.append(f"{file.display}:{finding.doc_line}: dropped a repair: {refusal}")
        else:
            fixed.after, fixed.repairs = after or b"", fixed.repairs + 1
            repaired.append(finding)
        engine.add_source(file.path, fixed.after, file.root)
    return fixed, repaired


def _static_findings(engine: Engine, target: Target) -> Counter[tuple[str, str, str]]:
    [(_, checked)] = engine.map(check_file, [(target.file, replace(target.request, lines=None))])
    if isinstance(checked, FileError):
        return Counter([("", "a file that cannot be checked", "")])
    return Counter(
        (function.qualname, proof.rule, proof.contradiction.subject)
        for function in checked.functions
        for proof in function.proofs
    )


def _encoded(data: bytes, source: str) -> bytes | None:
    """Write the lines that changed as the file writes its own, and keep every other byte."""
    lines, old, new = data.splitlines(keepends=True), decode_source(data), source.split("\n")
    encoding = source_encoding(data)
    changes = SequenceMatcher(None, old.split("\n"), new, autojunk=False).get_opcodes()
    for kind, start, end, first, last in reversed(changes):
        if kind != "equal":
            ending = b"\r\n" if lines[min(start, len(lines) - 1)].endswith(b"\r\n") else b"\n"
            text = "\n".join([*new[first:last], *[""] * (last < len(new))])
            written = text.encode(encoding.removesuffix("-sig") if start else encoding, "ignore")
            lines[start:end] = [written.replace(b"\n", ending)]
    after = b"".join(lines)
    return after if decode_source(after) == source else None


def _update(rows: Sequence[ResultRow], fixed: FixedFile, repaired: list[Finding]) -> None:
    """Drop the repaired findings, and renumber the lines that the repairs moved."""
    old, new = (decode_source(data).split("\n") for data in (fixed.before, fixed.after))
    changes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()

    def moved(path: str, line: int | None) -> int | None:
        if line is None or path != fixed.file.display:
            return line
        start, first = next((i, j) for _, i, end, j, _ in changes if line <= end)
        return line - start + first

    for row in rows:
        row.result = _without(row.result, repaired, moved)


def _without(
    result: FunctionResult, repaired: list[Finding], moved: Callable[[str, int | None], int | None]
) -> FunctionResult:
    findings = [
        finding.model_copy(
            update={
                "doc_line": moved(finding.doc_path or result.path, finding.doc_line),
                "code_line": moved(finding.code_path or result.path, finding.code_line),
            }
        )
        for finding in result.findings
        if finding not in repaired
    ]
    # The new words have had the static checks only.
    status = "unjudged" if result.findings and not findings else result.status
    line = moved(result.path, result.line)
    return result.model_copy(update={"findings": findings, "status": status, "line": line})
