"""The engine jobs that list a file's definitions and describe one with what it calls."""

from __future__ import annotations

from collections import Counter
from inspect import cleandoc
from typing import TYPE_CHECKING

from msgspec import Struct

from suite_static.analyzer.semantics.scopes import Class, Function, Module
from suite_static.judging.prompt.excerpts import nested_in

if TYPE_CHECKING:
    from suite_static.resolvers.project import Project


class Listed(Struct, array_like=True, frozen=True, gc=False):
    """A `def` or a `class`."""

    qualname: str
    line: int
    start_line: int
    end_line: int
    is_class: bool
    is_documented: bool
    parameters: tuple[str, ...]

    @property
    def is_decorated(self) -> bool:
        return self.start_line < self.line

    def holds(self, line: int) -> bool:
        return self.start_line <= line <= self.end_line


class Described(Struct):
    name: str
    docstring: str | None
    source: str
    source_file: str
    start_line: int
    dependencies: list[Described]


class Wish(Struct, frozen=True):
    line: int
    max_depth: int
    closed: tuple[str, ...] = ()
    """The names whose dependencies are not wanted."""


def list_definitions(project: Project, module: Module, _: None) -> list[Listed]:
    return [
        Listed(
            each.qualname,
            each.line,
            each.facts.start_line,
            each.facts.end_line,
            isinstance(each, Class),
            bool(each.docstrings if isinstance(each, Function) else each.facts.docstring),
            tuple(parameter.name for parameter in each.facts.parameters),
        )
        for each in module.definitions
    ]


def describe(project: Project, module: Module, wish: Wish) -> Described:
    """Nest the callees. Each is opened once, where it is nearest, and only in the project."""
    root = next(each for each in module.definitions if each.line == wish.line)
    top = _described(root)
    level, opened = [(root, top)], set()
    for _ in range(wish.max_depth):
        following: list[tuple[Function | Class, Described]] = []
        for caller, parent in level:
            place = caller.module.path, caller.line
            is_ours = caller is root or caller.module.origin == "project"
            if is_ours and place not in opened and caller.name not in wish.closed:
                opened.add(place)
                callees = _callees(project, caller)
                parent.dependencies = [_described(each) for each in callees]
                following += zip(callees, parent.dependencies, strict=True)
        level = following
        if not level:
            break
    return top


def _callees(project: Project, caller: Function | Class) -> list[Function]:
    scopes = [caller, *nested_in(caller)]
    edges = [edge for scope in scopes for edge in project.dependencies(scope).edges]
    rivals = Counter((edge.written, edge.line) for edge in edges)
    found = {
        (edge.target.module.path, edge.target.line): edge.target
        for edge in edges
        if edge.how != "guess" or rivals[edge.written, edge.line] == 1
    }
    shown = {(scope.module.path, scope.line) for scope in scopes}
    return [callee for place, callee in found.items() if place not in shown]


def _described(definition: Function | Class) -> Described:
    facts, module = definition.facts, definition.module
    docstrings = definition.docstrings if isinstance(definition, Function) else [facts.docstring]
    docstring = "\n\n".join(cleandoc(each.text) for each in docstrings if each)
    source = "".join(f"{row}\n" for row in module.lines[facts.start_line - 1 : facts.end_line])
    return Described(facts.name, docstring or None, source, module.path, facts.start_line, [])
