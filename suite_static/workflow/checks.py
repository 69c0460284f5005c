"""The job that runs the static checks on one file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from msgspec import Struct

from suite_static.analyzer.checking import Violation, check_document
from suite_static.analyzer.documents import Document, documents_in, is_worth_judging
from suite_static.analyzer.rules.rule import Contradiction, Earlier, Kind, Unsettled
from suite_static.analyzer.syntax.notebooks import Cell
from suite_static.workflow.repairs import with_repair
from suite_static.workflow.suppressions import Place, Suppression, find_suppressions

if TYPE_CHECKING:
    from suite_static.analyzer.semantics.scopes import Module
    from suite_static.resolvers.project import Project


class CheckRequest(Struct, array_like=True, frozen=True, gc=False):
    rules: tuple[str, ...]
    only: tuple[str, ...] = ()
    """Qualified names or patterns. With none, every name is wanted."""
    lines: tuple[int, ...] | None = None
    """The lines of the documents that `--diff` selected."""
    earlier: Earlier = {}


class CheckedDocument(Struct, array_like=True, frozen=True, gc=False):
    """A function, or another document."""

    qualname: str
    line: int
    violations: list[Violation]
    namesakes: int
    """How many earlier ones of its kind have this name, as a setter has its getter's."""
    crashes: list[str]
    kind: Kind = "function"
    inherits: bool = False
    """It is an override, and its docstring is a base's."""
    is_for_model: bool = True
    unsettled: int = 0
    """How many of its claims no rule could compare with the code."""

    @property
    def place(self) -> Place:
        return self.line, self.kind

    @property
    def is_own_docstring(self) -> bool:
        return self.kind == "function" and not self.inherits


class CheckedFile(Struct, array_like=True, frozen=True, gc=False):
    documents: list[CheckedDocument]
    suppressions: list[Suppression]
    passed_over: list[str]
    """The names of the documents that were not asked for."""
    matched: set[str]
    """Those of `CheckRequest.only` that name a document here."""
    cells: tuple[Cell, ...] = ()
    lacking: dict[str, str] = {}
    """The names that its texts use and the project lacks, reported or not, each with its rule."""


def check_file(project: Project, module: Module, request: CheckRequest) -> CheckedFile:
    documents = documents_in(module, project)
    checked = CheckedFile([], find_suppressions(module, documents), [], set(), module.cells)
    seen: dict[tuple[str, str], int] = {}
    lines = request.lines
    for document in documents:
        name, line, kind = document.qualname, document.line, document.kind
        sort = name, document.subject_kind
        namesakes = seen[sort] = seen.get(sort, -1) + 1
        matches = [wanted for wanted in request.only if _is_named(document, wanted)]
        checked.matched.update(matches)
        if (matches or not request.only) and (lines is None or line in lines):
            found = check_document(project, document, request.rules, request.earlier)
            for rule, answer in found.answers:
                if isinstance(answer, Contradiction) and answer.may_be_withdrawn:
                    checked.lacking[answer.subject] = rule
            sort_of = kind, document.subject_kind == "override", is_worth_judging(document)
            unsettled = sum(isinstance(answer, Unsettled) for _, answer in found.answers)
            violations = _with_repairs(project, module, document, found.violations)
            checked.documents.append(
                CheckedDocument(
                    name, line, violations, namesakes, found.crashes, *sort_of, unsettled
                )
            )
        else:
            checked.passed_over.append(name)
    return checked


def _with_repairs(
    project: Project, module: Module, document: Document, violations: list[Violation]
) -> list[Violation]:
    if not any(violation.contradiction.fix for violation in violations):
        return violations
    data = project.workspace.read(module.path)
    return [with_repair(module, data, document, violation) for violation in violations]


def _is_named(document: Document, wanted: str) -> bool:
    return document.full_name == wanted or fnmatchcase(document.qualname, wanted)


def beyond_functions(judged: Sequence[CheckedDocument]) -> list[str]:
    """Say what adds to a model's bill besides the functions' own docstrings, if anything does."""
    counts = Counter("override" if row.inherits else row.kind for row in judged)
    del counts["function"]
    listed = ", ".join(f"{kind}: {count:,}" for kind, count in sorted(counts.items()))
    advice = "--judge-functions-only leaves them out"
    return [f"other texts go to the model too ({listed}); {advice}"] if counts else []
