"""What an editor offers at a place: to repair a finding, to suppress it, or to ask a model."""

from collections.abc import Iterator

from lsprotocol import types as lsp

from suite_static.analyzer.results import Finding
from suite_static.analyzer.rules.rule import Fix
from suite_static.judging.remedies.wrapping import shared_start
from suite_static.output.wording import name_of
from suite_static.server.checker import Checker
from suite_static.server.diagnostics import Diagnostics

JUDGE = "suite-static.judge"


def actions_at(
    checker: Checker, diagnostics: Diagnostics, place: lsp.Range
) -> Iterator[lsp.CodeAction]:
    checked, lines = diagnostics.checked, range(place.start.line, place.end.line + 1)
    for result in checked.results:
        for finding in (*result.findings, *result.suspicions):
            diagnostic = diagnostics.of(result, finding)
            if diagnostic.range.start.line not in lines:
                continue
            if repaired := checked.repaired(finding):
                title = _repair_title(checked.repairs.get(finding.fingerprint), finding)
                edit, is_safe = _replacement(diagnostics, repaired), finding.fix == "safe"
                yield _quick_fix(title, diagnostics.uri, diagnostic, edit, is_safe)
            if comment := finding.ignore_comment:
                title = f"Suppress {finding.rule} for {name_of(result)}"
                start = lsp.Position(comment.line - 1, 0)
                text = "".join(line + checked.line_end for line in comment.new)
                edit = lsp.TextEdit(lsp.Range(start, start), text)
                yield _quick_fix(title, diagnostics.uri, diagnostic, edit)
    for result in checked.judgeable if checker.options.model else ():
        if result.line - 1 in lines and not result.findings:
            title = f"Ask {checker.options.model} about {name_of(result)}"
            command = lsp.Command(title, JUDGE, arguments=[diagnostics.uri, result.qualname])
            yield lsp.CodeAction(title, command=command)


def _quick_fix(
    title: str,
    uri: str,
    diagnostic: lsp.Diagnostic,
    edit: lsp.TextEdit,
    is_preferred: bool = False,
) -> lsp.CodeAction:
    return lsp.CodeAction(
        title,
        kind=lsp.CodeActionKind.QuickFix,
        diagnostics=[diagnostic],
        is_preferred=is_preferred,
        edit=lsp.WorkspaceEdit(changes={uri: [edit]}),
    )


def _repair_title(repair: Fix | None, finding: Finding) -> str:
    if repair is None:
        change = f'Reword as "{finding.repair}"'
    elif repair.new is None:
        change = f"Remove the entry for `{repair.old}`"
    else:
        change = f"Change `{repair.old}` to `{repair.new}`"
    return change if finding.fix == "safe" else f"{change}, if the code is right"


def _replacement(diagnostics: Diagnostics, lines: list[str]) -> lsp.TextEdit:
    """Replace the least text that gives these lines, so that the cursor and marks stay put."""
    old, new = "\n".join(diagnostics.lines), "\n".join(lines)
    start = shared_start(old, new)
    kept = shared_start(old[start:][::-1], new[start:][::-1])

    def position(offset: int) -> lsp.Position:
        column = offset - old.rfind("\n", 0, offset) - 1
        return diagnostics.position(old.count("\n", 0, offset) + 1, column)

    text = new[start : len(new) - kept].replace("\n", diagnostics.checked.line_end)
    return lsp.TextEdit(lsp.Range(position(start), position(len(old) - kept)), text)
