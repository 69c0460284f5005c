"""One file of a scan, with what is to be checked in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from suite_static.engine import SourceFile
from suite_static.workflow.baseline import KnownFinding
from suite_static.workflow.checks import CheckedDocument, CheckedFile, CheckRequest
from suite_static.workflow.settings import FileRules

DocumentKey = tuple[str, str, bool, int]
"""Tells a document from the others of its file, even after a repair has moved its lines."""


@dataclass(frozen=True)
class Target:
    file: SourceFile
    key: str
    """The file's name in baselines and fingerprints."""
    rules: FileRules
    request: CheckRequest
    selected: Mapping[DocumentKey, str] | None = None
    """Where a change narrows the scan, the documents to report on, and why."""
    earlier: Sequence[KnownFinding] = ()
    """The findings to hide because the base commit had them."""

    def narrowed(self, checked: CheckedFile) -> CheckedFile:
        """Pass over the documents that are not selected."""
        if self.selected is None:
            return checked
        kept = [document for document in checked.documents if key_of(document) in self.selected]
        others = (d.qualname for d in checked.documents if key_of(d) not in self.selected)
        return replace(checked, documents=kept, passed_over=[*checked.passed_over, *others])


def key_of(document: CheckedDocument) -> DocumentKey:
    return document.qualname, document.kind, document.inherits, document.namesakes
