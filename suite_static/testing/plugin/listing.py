"""The engine job that lists a file's documents as pytest items."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct

from suite_static.analyzer.documents import documents_in

if TYPE_CHECKING:
    from suite_static.analyzer.semantics.scopes import Module
    from suite_static.resolvers.project import Project


class ListedDocument(Struct, array_like=True, frozen=True, gc=False):
    qualname: str
    line: int
    kind: str

    @property
    def name(self) -> str:
        if self.kind in ("help", "schema"):
            return f"{self.qualname}[{self.kind}]"
        return self.qualname or f"({self.kind})"


def list_documents(project: Project, module: Module, _: None) -> list[ListedDocument]:
    return [
        ListedDocument(found.qualname, found.line, found.kind)
        for found in documents_in(module, project)
    ]
