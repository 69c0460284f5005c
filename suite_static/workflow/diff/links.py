"""The jobs that say what each function of a file depends on."""

from __future__ import annotations

import builtins
import os
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from pathlib import PurePath
from typing import TYPE_CHECKING

from msgspec import Struct

from suite_static.analyzer.semantics.calls import steps_of
from suite_static.analyzer.semantics.naming import CONSTRUCTORS
from suite_static.analyzer.semantics.scopes import Function, Module
from suite_static.analyzer.syntax.nodes import Node, dotted, walk
from suite_static.workflow.diff.aliases import scopes_mentioning
from suite_static.workflow.diff.outline import imported_names

if TYPE_CHECKING:
    from suite_static.resolvers.project import Project

_REEXPORT_LEVELS = 4


class Links(Struct, array_like=True, frozen=True, gc=False):
    qualname: str
    line: int
    callees: list[tuple[str, int]]
    """The file and `def` line of each function of the project that it calls."""
    constants: list[tuple[str, int, int]]
    """The file, first line and last line of each assignment that it reads."""
    is_documented: bool
    """It has a docstring, and is no test."""
    class_line: int
    """For a constructor with no docstring, the line of its class. Otherwise 0."""


class LinkRequest(Struct, array_like=True, frozen=True, gc=False):
    words: tuple[str, ...]
    documented_only: bool
    use_jedi: bool
    with_constants: bool


def link_file(project: Project, module: Module, request: LinkRequest) -> list[Links]:
    """Link the functions whose code holds one of the words."""
    project.use_jedi &= request.use_jedi
    found = []
    operating = _beside_special_methods(module, request.words) if request.use_jedi else []
    for function in dict.fromkeys([*_mentioning(module, request), *operating]):
        edges = project.dependencies_at(function, _may_lead_to(function, request.words)).edges
        targets = [edge.target for edge in edges]
        if function in operating:
            project.start_afresh()
            targets += (callee for step in steps_of(project, function) for callee in step.callees)
        callees = {(f.module.path, f.line) for f in targets if f.module.origin == "project"}
        spans = project.constants(function) if request.with_constants else ()
        constants = {(home.path, first, last) for home, first, last in spans}
        uses = sorted(callees), sorted(constants)
        is_documented = bool(function.docstrings) and not project.is_test(module)
        cls = function.owner if function.name in CONSTRUCTORS and not is_documented else None
        class_line = cls.line if cls else 0
        found.append(Links(function.qualname, function.line, *uses, is_documented, class_line))
    return found


def _beside_special_methods(module: Module, words: Iterable[str]) -> list[Function]:
    """List the methods that may run one by an operator, as `item in self` does. It is no edge."""
    special = (word for word in words if word.startswith("__") and word not in CONSTRUCTORS)
    owners = {method.parent for word in special for method in module.named.get(word, ())}
    return [function for function in module.functions if function.owner in owners]


def mentioning_lines(project: Project, module: Module, request: LinkRequest) -> list[int]:
    return [function.line for function in _mentioning(module, request)]


def _may_lead_to(function: Function, words: Iterable[str]) -> Callable[[Node], bool]:
    """Make a test of whether an expression holds a word, or a local variable made from one."""
    names = set(words)

    def holds(root: Node | None) -> bool:
        nodes = walk(root) if root else ()
        return any(node.text in names and node.op in ("name", "attr") for node in nodes)

    if f"def {function.name}" in names:
        return lambda node: True
    names.update(p.name for p in function.parameters if holds(p.default) or holds(p.annotation))
    for name, bindings in function.flow.bindings.items():
        if any(holds(binding.node) for binding in bindings):
            names.add(name)
    return holds


def _mentioning(module: Module, request: LinkRequest) -> Iterator[Function]:
    words = set(request.words)
    for scope in scopes_mentioning(module, words):
        if not isinstance(scope, Function) or (request.documented_only and not scope.docstrings):
            continue
        if f"def {scope.name}" in words or any(node.text in words for node in _names(scope)):
            yield scope


def _names(function: Function) -> Iterator[Node]:
    """Yield the names and attributes in a function, and on the definitions in it."""
    roots = [function.body, *function.facts.decorators]
    for parameter in function.parameters:
        roots += filter(None, (parameter.default, parameter.annotation))
    for root in roots:
        for node in walk(root):
            if node.op in ("name", "attr"):
                yield node
            elif node.op in ("def", "class"):
                roots += function.module.definitions[node.offset].facts.decorators


def find_users(
    project: Project, module: Module, lost: list[tuple[str, str]]
) -> list[tuple[int, str, int]]:
    """Give the line and name of each function that uses a lost name, and its place in `lost`.

    No edge leads to what is gone, so this goes by how the name is written and imported.
    """
    shared = list(_imports(module.body))
    users = []
    for function in module.functions:
        mentions = _mentions(function, [*shared, *_imports(function.body)])
        used = (place for place, name in enumerate(lost) if _means(mentions, module, *name))
        if (place := next(used, None)) is not None:
            users.append((function.line, function.qualname, place))
    return users


def _imports(body: Node) -> Iterator[tuple[str, str]]:
    return (pair for statement in walk(body) for pair in imported_names(statement))


def _mentions(function: Function, imports: list[tuple[str, str]]) -> set[tuple[str, str]]:
    """Collect (qualifier, name) pairs: "" qualifies a bare name, and "." any attribute."""
    package = os.path.basename(os.path.dirname(function.module.path))
    origins = dict(imports)
    starred = [origin.removesuffix("*") for name, origin in imports if name == "*"]
    pairs = set()
    for node in _names(function):
        pairs.add(("." if node.op == "attr" else "", node.text))
        head, dot, rest = (dotted(node) or "").partition(".")
        for origin in [origins[head]] if head in origins else [home + head for home in starred]:
            pairs.update(pairwise(part or package for part in (origin + dot + rest).split(".")))
        if not dot and node.op == "name" and _is_unbound(function, head):
            pairs.add(("", "*"))
    return pairs


def _is_unbound(function: Function, name: str) -> bool:
    """Tell whether only a star import could give the name a meaning."""
    scopes = (function, function.parent, function.module)
    return not hasattr(builtins, name) and all(name not in scope.flow.bindings for scope in scopes)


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
