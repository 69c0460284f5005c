"""The jobs that say what each function of a file depends on."""

from __future__ import annotations

import os
from collections.abc import Iterator
from itertools import pairwise
from pathlib import PurePath
from typing import TYPE_CHECKING

from msgspec import Struct

from suite_static.analyzer.syntax.nodes import Node, dotted, walk
from suite_static.workflow.diff.outline import imported_names

if TYPE_CHECKING:
    from suite_static.analyzer.semantics.scopes import Function, Module
    from suite_static.resolvers.project import Project

_REEXPORT_LEVELS = 4


class Links(Struct, array_like=True, frozen=True, gc=False):
    qualname: str
    line: int
    callees: list[tuple[str, int]]
    """The file and `def` line of each function of the project that it calls."""
    constants: list[tuple[str, int, int]]
    """The file, first line and last line of each assignment that it reads."""


def link_file(project: Project, module: Module, lines: list[int] | None) -> list[Links]:
    """Link the functions on these `def` lines, or with None the documented ones."""
    found = []
    wanted = (
        module.documented if lines is None else (f for f in module.functions if f.line in lines)
    )
    for function in wanted:
        targets = (edge.target for edge in project.dependencies(function).edges)
        callees = {(f.module.path, f.line) for f in targets if f.module.origin == "project"}
        constants = {(home.path, first, last) for home, first, last in project.constants(function)}
        found.append(Links(function.qualname, function.line, sorted(callees), sorted(constants)))
    return found


def find_users(
    project: Project, module: Module, lost: list[tuple[str, str]]
) -> list[tuple[int, int]]:
    """Pair the line of each function that uses a lost name with that name's place in `lost`.

    No edge leads to what is gone, so this goes by how the name is written and imported.
    """
    shared = list(_imports(module.body))
    users = []
    for function in module.functions:
        mentions = _mentions(function, [*shared, *_imports(function.body)])
        used = (place for place, each in enumerate(lost) if _means(mentions, module, *each))
        if (place := next(used, None)) is not None:
            users.append((function.line, place))
    return users


def _imports(body: Node) -> Iterator[tuple[str, str]]:
    return (pair for statement in walk(body) for pair in imported_names(statement))


def _mentions(function: Function, imports: list[tuple[str, str]]) -> set[tuple[str, str]]:
    """Collect (qualifier, name) pairs: "" qualifies a bare name, and "." any attribute."""
    package = os.path.basename(os.path.dirname(function.module.path))
    origins = dict(imports)
    starred = [origin.removesuffix("*") for name, origin in imports if name == "*"]
    defaults = [each.default for each in function.parameters if each.default]
    roots = (function.body, *function.facts.decorators, *defaults)
    pairs = set()
    for node in (node for root in roots for node in walk(root) if node.op in ("name", "attr")):
        pairs.add(("." if node.op == "attr" else "", node.text))
        head, dot, rest = (dotted(node) or "").partition(".")
        for origin in [origins[head]] if head in origins else [each + head for each in starred]:
            pairs.update(pairwise(part or package for part in (origin + dot + rest).split(".")))
    return pairs


def _means(mentions: set[tuple[str, str]], module: Module, path: str, qualname: str) -> bool:
    owner, _, name = qualname.rpartition(".")
    if owner and name.startswith("__") and name.endswith("__"):
        return _means(mentions, module, path, owner)  # Python calls these, for users of the class
    if owner:
        knows_owner = path == module.path or owner.rpartition(".")[2] in module.source
        return knows_owner and (".", name) in mentions
    if path == module.path:
        return ("", name) in mentions
    homes = PurePath(path).with_suffix("").parts[-_REEXPORT_LEVELS:]
    return any((home, name) in mentions for home in homes)
