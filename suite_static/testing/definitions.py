"""The engine jobs that list a file's definitions and describe one with what it calls."""

from __future__ import annotations

from collections import Counter
from inspect import cleandoc
from typing import TYPE_CHECKING

from msgspec import Struct

from suite_static.analyzer.semantics.scopes import Class, Function, Module
from suite_static.judging.prompt.dependencies import calls_from, place_of

if TYPE_CHECKING:
    from suite_static.resolvers.project import Project


class ListedDefinition(Struct, array_like=True, frozen=True, gc=False):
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


class Description(Struct):
    name: str
    docstring: str | None
    source: str
    source_file: str
    start_line: int
    is_project_code: bool
    dependencies: list[Description]


class DescribeRequest(Struct, frozen=True):
    line: int
    max_depth: int
    closed: tuple[str, ...] = ()
    """The names whose dependencies are not wanted."""


def list_definitions(project: Project, module: Module, _: None) -> list[ListedDefinition]:
    return [
        ListedDefinition(
            definition.qualname,
            definition.line,
            definition.facts.start_line,
            definition.facts.end_line,
            isinstance(definition, Class),
            bool(
                definition.docstrings
                if isinstance(definition, Function)
                else definition.facts.docstring
            ),
            tuple(parameter.name for parameter in definition.facts.parameters),
        )
        for definition in module.definitions
    ]


def describe(project: Project, module: Module, request: DescribeRequest) -> Description:
    """Nest the callees. Each is opened once, where it is nearest, and only in the project."""
    root = next(definition for definition in module.definitions if definition.line == request.line)
    top = _described(root)
    level, opened = [(root, top)], set()
    for _ in range(request.max_depth):
        following: list[tuple[Function | Class, Description]] = []
        for caller, parent in level:
            place = place_of(caller)
            is_ours = caller is root or caller.module.origin == "project"
            if is_ours and place not in opened and caller.name not in request.closed:
                opened.add(place)
                callees = _callees(project, caller)
                parent.dependencies = [_described(callee) for callee in callees]
                following += zip(callees, parent.dependencies, strict=True)
        level = following
        if not level:
            break
    return top


def _callees(project: Project, caller: Function | Class) -> list[Function]:
    edges, _ = calls_from(caller, project.dependencies)
    rivals = Counter((edge.written, edge.line) for edge in edges)
    sure = (edge for edge in edges if edge.how != "guess" or rivals[edge.written, edge.line] == 1)
    return list({place_of(edge.target): edge.target for edge in sure}.values())


def _described(definition: Function | Class) -> Description:
    facts, module = definition.facts, definition.module
    docstrings = definition.docstrings if isinstance(definition, Function) else [facts.docstring]
    docstring = "\n\n".join(cleandoc(written.text) for written in docstrings if written)
    source = "".join(f"{row}\n" for row in module.lines[facts.start_line - 1 : facts.end_line])
    return Description(
        facts.name,
        docstring or None,
        source,
        module.path,
        facts.start_line,
        module.origin == "project",
        [],
    )
