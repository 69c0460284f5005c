"""The job that runs the static checks on one file."""

from __future__ import annotations

from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from msgspec import Struct

from suite_static.analyzer.checking import Proof, check_function
from suite_static.workflow.suppressions import Suppression, find_suppressions

if TYPE_CHECKING:
    from suite_static.analyzer.semantics.scopes import Function, Module
    from suite_static.resolvers.project import Project


class CheckRequest(Struct, array_like=True, frozen=True, gc=False):
    rules: tuple[str, ...]
    only: tuple[str, ...] = ()
    """Qualified names or patterns. With none, every name is wanted."""
    lines: tuple[int, ...] | None = None
    """The `def` lines that `--diff` selected."""


class CheckedFunction(Struct, array_like=True, frozen=True, gc=False):
    qualname: str
    line: int
    proofs: list[Proof]
    namesakes: int
    """How many earlier functions of the file have this name, as a setter has its getter's."""
    crashes: list[str]


class CheckedFile(Struct, array_like=True, frozen=True, gc=False):
    functions: list[CheckedFunction]
    suppressions: list[Suppression]
    passed_over: list[str]
    """The names of the documented functions that were not asked for."""
    matched: set[str]
    """Those of `CheckRequest.only` that name a function here."""


def check_file(project: Project, module: Module, request: CheckRequest) -> CheckedFile:
    checked = CheckedFile([], find_suppressions(module), [], set())
    seen: dict[str, int] = {}
    lines = request.lines
    for function in module.documented:
        name = function.qualname
        namesakes = seen[name] = seen.get(name, -1) + 1
        matches = [each for each in request.only if _is_named(function, each)]
        checked.matched.update(matches)
        if (matches or not request.only) and (lines is None or function.line in lines):
            found = check_function(project, function, request.rules)
            checked.functions.append(
                CheckedFunction(name, function.line, found.proofs, namesakes, found.crashes)
            )
        else:
            checked.passed_over.append(name)
    return checked


def _is_named(function: Function, wanted: str) -> bool:
    return function.full_name == wanted or fnmatchcase(function.qualname, wanted)
