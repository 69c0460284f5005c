"""Findings as the protocol's diagnostics."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from lsprotocol import types as lsp
from pygls.workspace import PositionCodec

from suite_static.analyzer.results import Finding, FunctionResult, Suspicion
from suite_static.output import wording
from suite_static.server.checker import Checked

SOURCE = "suite-static"


class Diagnostics:
    """Places the findings of one checked text, counting columns as the client does."""

    def __init__(
        self, uri: str, checked: Checked, codec: PositionCodec, cells: Sequence[str] = ()
    ) -> None:
        """If the text is a notebook's cell, `cells` are the URIs of them all."""
        self._cells = cells
        self.uri = uri
        self.checked = checked
        self.lines = checked.lines
        self._codec = codec

    def all(self) -> Iterator[lsp.Diagnostic]:
        if self.checked.failure:
            yield self._unchecked(1, self.checked.failure)
        for result in self.checked.results:
            yield from (
                self.of(result, finding) for finding in (*result.findings, *result.suspicions)
            )
            if wording.is_undecided(result):
                yield self._unchecked(result.line, wording.why_undecided(result))

    def of(self, result: FunctionResult, finding: Finding) -> lsp.Diagnostic:
        related = []
        if finding.code_line:
            route = f" (via {wording.call_path(result, finding)})" if finding.via else ""
            message = f"code: {wording.quoted(finding.code_text)}{route}"
            uri = self._cells[finding.code_cell - 1] if finding.code_cell else self.uri
            uri = _uri_of(finding.code_path) if finding.code_path else uri
            related.append(self._related(uri, finding.code_line, message))
        if finding.doc_line and finding.doc_path:
            message = f"{wording.text_label(result)}: {wording.quoted(finding.doc_text)}"
            related.append(self._related(_uri_of(finding.doc_path), finding.doc_line, message))
        message, severity = finding.message, lsp.DiagnosticSeverity.Warning
        if isinstance(finding, Suspicion):
            message += f" (not proved: {finding.doubt})"
            severity = lsp.DiagnosticSeverity.Information
        return lsp.Diagnostic(
            range=self._place(result, finding),
            message=message,
            severity=severity,
            code=finding.rule,
            source=SOURCE,
            related_information=related or None,
        )

    def position(self, line: int, column: int) -> lsp.Position:
        """Convert a line counted from 1, and a number of characters before the place."""
        return lsp.Position(line - 1, self._codec.client_num_units(self.lines[line - 1][:column]))

    def _place(self, result: FunctionResult, finding: Finding) -> lsp.Range:
        line = finding.doc_line
        if not line or finding.doc_path:
            return self._whole(result.line)
        if finding.doc_column and finding.doc_end_column:
            return self._span(line, finding.doc_column - 1, finding.doc_end_column - 1)
        if finding.doc_quote and (start := self.lines[line - 1].find(finding.doc_quote)) >= 0:
            return self._span(line, start, start + len(finding.doc_quote))
        return self._whole(line)

    def _span(self, line: int, start: int, end: int) -> lsp.Range:
        return lsp.Range(self.position(line, start), self.position(line, end))

    def _whole(self, line: int) -> lsp.Range:
        text = self.lines[line - 1].rstrip()
        return self._span(line, len(text) - len(text.lstrip()), len(text))

    def _related(self, uri: str, line: int, message: str) -> lsp.DiagnosticRelatedInformation:
        to_next_line = lsp.Range(lsp.Position(line - 1, 0), lsp.Position(line, 0))
        location = lsp.Location(uri, self._whole(line) if uri == self.uri else to_next_line)
        return lsp.DiagnosticRelatedInformation(location, message)

    def _unchecked(self, line: int, cause: str) -> lsp.Diagnostic:
        severity = lsp.DiagnosticSeverity.Information
        return lsp.Diagnostic(self._whole(line), f"not checked: {cause}", severity, source=SOURCE)


def _uri_of(path: str) -> str:
    return Path(os.path.abspath(path)).as_uri()
