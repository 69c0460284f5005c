"""Find what a model asks for by name. Only the project's own code is ever found."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from suite_static.analyzer.semantics.scopes import Class, Function, Module, Scope
from suite_static.analyzer.semantics.values import (
    ClassValue,
    Foreign,
    FunctionValue,
    Instance,
    ModuleValue,
)
from suite_static.analyzer.syntax.formats import is_notebook, is_page, is_project_file
from suite_static.analyzer.syntax.nodes import blocks_in
from suite_static.judging.prompt.dependencies import holds
from suite_static.judging.prompt.excerpts import Excerpt, code_of, statement_at
from suite_static.judging.prompt.layout import Block, quoted
from suite_static.judging.prompt.masking import Masker
from suite_static.resolvers.graph.constants import Span, span_of, statement_span

if TYPE_CHECKING:
    from suite_static.resolvers.project import Project

Definition = Function | Class | Span
Place = tuple[str, int]
Need = str | Place
"""A name that a model asked for, or a file and a line that we want it to see."""

_DOTTED_NAME = re.compile(r"(?:\w+(?:\(\))?\.)*\w+")
_MOST_NAMESAKES = 3
_MOST_FILES = 20


def find_definitions(project: Project, function: Scope, written: Need) -> list[Definition]:
    """Read a name as the function would, then as an import, then search the project for it."""
    if not isinstance(written, str):
        return _at(project, *written)
    dotted = _DOTTED_NAME.search(re.sub(r"^\W*(?:class|def) +", "", written))
    if dotted is None:
        return []
    for found in _readings(project, function, dotted[0].replace("super()", "super")):
        ours = [part for part in found if _module_of(part).origin == "project"]
        if ours:
            return ours[:_MOST_NAMESAKES]
    return []


def shrinking_blocks(definition: Definition, need: Need, masker: Masker) -> Iterator[Block]:
    """Yield the whole of a definition, and then less and less of its start."""
    label, name = ("Asked for", need) if isinstance(need, str) else ("From", "")
    if isinstance(definition, tuple):
        name, whole = name or definition[0].name, statement_at(*definition, masker)
    else:
        name, whole = definition.full_name, code_of(definition, masker, summary=True)
    yield Block(f"{label}: {quoted(name)}", whole)
    rows = whole.text.split("\n")
    count = len(rows)
    while count := count * 3 // 4:
        start = Excerpt(whole.path, "\n".join(rows[:count]), whole.lines[:count])
        yield Block(f"{label}: {quoted(name)}, the first {count} of {len(rows)} lines", start)


def length_of(definition: Definition) -> int:
    if isinstance(definition, tuple):
        return definition[2] - definition[1]
    return definition.facts.end_line - definition.line


def constructor_of(project: Project, method: Function) -> Function | None:
    found = _members(project, method.owner, "__init__") if method.owner else []
    last = found[-1] if found else None  # after any overloads
    return last if isinstance(last, Function) and last.module.origin == "project" else None


def _at(project: Project, path: str, line: int) -> list[Definition]:
    """Find the function that holds a line, the class that it opens, or else its statement."""
    is_code = not (is_page(path) or is_notebook(path) or is_project_file(path))
    module = project.module_at(path) if is_code else None
    if module is None or module.origin != "project" or not line:
        return []
    around = [found for found in module.definitions if holds(found, module, line)]
    if around and (isinstance(around[-1], Function) or line <= around[-1].line):
        return [around[-1]]
    blocks = blocks_in((around[-1] if around else module).body)
    spans = (span_of(module, statement) for block in blocks for statement in block.children)
    return [*[span for span in spans if span[1] <= line <= span[2]][-1:]]


def _readings(project: Project, function: Scope, name: str) -> Iterator[list[Definition]]:
    holder, _, last = name.rpartition(".")
    cls = function.owner if isinstance(function, Function) else function
    if not holder:
        yield [*project.assignments(function.module, last)]
    if isinstance(cls, Class) and holder in ("self", "cls", "super"):
        yield _members(project, cls, last, inherited_only=holder == "super")
    for owner in _named(project, function, holder) if holder else ():
        yield _members(project, owner, last)
    yield [found for found in _named(project, function, name) if not isinstance(found, Module)]
    if isinstance(cls, Class) and not holder:
        yield _members(project, cls, last)
    # The holder may be a variable of unknown class, but `json.loads` is not the project's `loads`.
    if not any(isinstance(value, Foreign) for value in project.lookup(function, name)):
        yield [*_anywhere(project, last)]


def _named(project: Project, function: Scope, name: str) -> list[Module | Class | Function]:
    found: list[Module | Class | Function] = []
    for value in (*project.lookup(function, name), *project.imported(function.module, name)):
        if isinstance(value, FunctionValue):
            found.append(value.function)
        elif isinstance(value, ClassValue | Instance) and isinstance(value.cls, Class):
            found.append(value.cls)
        elif isinstance(value, ModuleValue) and value.file:
            found += filter(None, [project.module_at(value.file)])
    if not found and ("." in name or name[:1].isupper()):
        namesakes = _anywhere(project, name.rpartition(".")[2])
        found += (other for other in namesakes if f".{other.full_name}".endswith(f".{name}"))
    return list(dict.fromkeys(found))


def _members(
    project: Project, owner: Module | Class | Function, name: str, inherited_only: bool = False
) -> list[Definition]:
    if isinstance(owner, Module):
        return [*project.assignments(owner, name)]
    ancestors = project.ancestors(owner)[inherited_only:] if isinstance(owner, Class) else ()
    for cls in (ancestor for ancestor in ancestors if isinstance(ancestor, Class)):
        members = [member for member in cls.module.definitions if member.parent is cls]
        spans = [statement_span(cls, binding) for binding in cls.flow.bindings.get(name, ())]
        for method in members:
            stores = (binding for node, binding in method.flow.stores if node.text == name)
            spans += (statement_span(method, binding) for binding in stores)
        if found := [*(member for member in members if member.name == name), *filter(None, spans)]:
            return found
    return []


def _anywhere(project: Project, name: str) -> list[Class | Function]:
    modules = map(project.module_at, project.workspace.definers(name)[:_MOST_FILES])
    return [found for module in modules if module for found in module.named.get(name, ())]


def _module_of(definition: Definition) -> Module:
    return definition[0] if isinstance(definition, tuple) else definition.module
