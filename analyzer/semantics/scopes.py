"""Modules, classes and functions: facts joined to their place in a project.

Whoever has a module has read its outline: all but its functions' bodies and docstrings, and its
raw text. Each use of those is reported to `Module.on_read`, so that an edit to one function
leaves standing the results that never read it.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Literal

from suite_static.analyzer.docstrings import describes_constructor
from suite_static.analyzer.semantics.flow import Flow
from suite_static.analyzer.semantics.tracing import trace
from suite_static.analyzer.syntax.facts import Definition, Docstring, ModuleFacts, Parameter
from suite_static.analyzer.syntax.formats import is_page
from suite_static.analyzer.syntax.nodes import Node, dotted, walk
from suite_static.analyzer.syntax.notebooks import Cell
from suite_static.analyzer.syntax.packing import unpack
from suite_static.analyzer.syntax.texts import text_of

Origin = Literal["project", "stdlib", "third-party"]
Part = int | str
"""A function, by its place among the definitions, or the lines that hold some characters."""
OWN_ATTRIBUTES: Part = -1
"""The names that a module's functions assign on `self`. Few edits to a body change them."""

_PROPERTIES = ("property", "cached_property", "abstractproperty", "classproperty")


class Module:
    host: Module | None = None
    """For code that is in no file, such as a text's examples, the module that it stands beside."""
    sees_host = False
    """The host's globals are its own, as they are a doctest's."""
    cells: tuple[Cell, ...] = ()
    """For a notebook, whose `source` is its code cells joined."""

    def __init__(
        self, name: str, path: str, facts: ModuleFacts, source: str, origin: Origin = "project"
    ) -> None:
        self.name = self.full_name = name
        self.path = path
        self.facts = facts
        self._source = source
        self.on_read: Callable[[Part], None] = _ignore
        self.origin = origin
        self.module = self
        self.is_page = is_page(path)
        self.definitions: list[Class | Function] = []
        for place, definition in enumerate(facts.definitions):
            parent = self.definitions[definition.parent] if definition.parent >= 0 else self
            kind = Class if definition.kind == "class" else Function
            self.definitions.append(kind(definition, parent, place))

    def __repr__(self) -> str:
        return f"<Module {self.name}>"

    @cached_property
    def body(self) -> Node:
        return unpack(self.facts.body)

    @cached_property
    def flow(self) -> Flow:
        return trace(self.body, (), self.facts.definitions)

    @property
    def source(self) -> str:
        return self.source_for("")

    def source_for(self, characters: str) -> str:
        """Give the source to a search that looks only at the lines with these characters."""
        self.on_read(characters)
        return self._source

    def lines_with(self, characters: str) -> list[tuple[int, str]]:
        """Find the lines that hold some characters, each with its number."""
        lines = self._lines if characters in self.source_for(characters) else ()
        return [(number, line) for number, line in enumerate(lines, 1) if characters in line]

    @property
    def lines(self) -> list[str]:
        """The source lines; line N of the file is item N - 1."""
        self.on_read("")
        return self._lines

    @cached_property
    def _lines(self) -> list[str]:
        return self._source.split("\n")

    @property
    def written_lines(self) -> list[str]:
        """The same, with a notebook's Markdown cells where its source has blank lines."""
        return self._lines_with_cells if self.cells else self.lines

    @cached_property
    def _lines_with_cells(self) -> list[str]:
        lines = [*self.lines]
        for cell in (cell for cell in self.cells if cell.markdown):
            prose = cell.markdown.split("\n")
            lines[cell.first_line - 1 : cell.first_line - 1 + len(prose)] = prose
        return lines

    def text_of(self, string: Node) -> Docstring:
        return text_of(string, self.lines)

    @cached_property
    def functions(self) -> list[Function]:
        return [found for found in self.definitions if isinstance(found, Function)]

    @cached_property
    def named(self) -> dict[str, list[Class | Function]]:
        """The definitions at any depth, by their bare names."""
        table: dict[str, list[Class | Function]] = {}
        for found in self.definitions:
            table.setdefault(found.name, []).append(found)
        return table

    @cached_property
    def decorated(self) -> list[Class | Function]:
        return [found for found in self.definitions if found.facts.decorators]

    @property
    def documented(self) -> list[Function]:
        """The functions that a scan reports on, in line order."""
        return [function for function in self.functions if function.docstrings]


def _ignore(part: Part) -> None:
    pass


class _Defined:
    def __init__(self, facts: Definition, parent: Scope, place: int) -> None:
        self.facts = facts
        self.place = place
        self.parent = parent
        self.module: Module = parent.module
        self.name = facts.name
        self.line = facts.line
        self.qualname: str = (
            facts.name if isinstance(parent, Module) else f"{parent.qualname}.{facts.name}"
        )

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.full_name}>"

    @property
    def full_name(self) -> str:
        return f"{self.module.name}.{self.qualname}"

    def spans(self, line: int) -> bool:
        return self.line <= line <= self.facts.end_line

    @cached_property
    def _body(self) -> Node:
        return unpack(self.facts.body)

    @cached_property
    def _flow(self) -> Flow:
        return trace(self._body, self.facts.parameters, self.module.facts.definitions)

    @cached_property
    def decorator_names(self) -> tuple[str, ...]:
        """The last word of each decorator as written: "wraps" for `@functools.wraps(f)`."""
        callees = (
            node.children[0] if node.op == "call" else node for node in self.facts.decorators
        )
        return tuple((dotted(callee) or "").rpartition(".")[2] for callee in callees)


class Class(_Defined):
    """A class statement."""

    @cached_property
    def body(self) -> Node:
        return self._body

    @cached_property
    def flow(self) -> Flow:
        return self._flow

    @cached_property
    def methods(self) -> list[Function]:
        return [function for function in self.module.functions if function.parent is self]

    def methods_with(self, *words: str) -> list[Function]:
        """List the methods whose text holds one of some words, so that no others need be read."""
        lines = [number for word in words for number, _ in self.module.lines_with(word)]
        lines = [*filter(self.spans, lines)]
        return [method for method in self.methods if any(map(method.spans, lines))] if lines else []

    @property
    def docstrings(self) -> tuple[Docstring, ...]:
        return (self.facts.docstring,) if self.facts.docstring else ()


class Function(_Defined):
    """A function, method or property accessor."""

    @property
    def body(self) -> Node:
        self.module.on_read(self.place)
        return self._body

    @property
    def flow(self) -> Flow:
        self.module.on_read(self.place)
        return self._flow

    @property
    def own_attributes(self) -> list[Node]:
        """The targets of its `self.name = ...`."""
        self.module.on_read(OWN_ATTRIBUTES)
        stored = (target for target, _ in self._flow.stores if target.op == "attr")
        return [target for target in stored if target.value.text == "self"]

    def comments_with(self, characters: str) -> list[str]:
        self.module.on_read(self.place)
        self.module.on_read(characters)
        comments = (found for found in self.module.facts.comments if self.spans(found.line))
        return [comment.text for comment in comments if characters in comment.text]

    @property
    def parameters(self) -> tuple[Parameter, ...]:
        return self.facts.parameters

    @property
    def owner(self) -> Class | None:
        return self.parent if isinstance(self.parent, Class) else None

    @property
    def is_async(self) -> bool:
        return self.facts.kind == "async def"

    @property
    def is_overload(self) -> bool:
        return "overload" in self.decorator_names

    @cached_property
    def nested(self) -> list[Class | Function]:
        """The definitions inside it, at any depth."""
        if not any(b.kind == "def" for bindings in self.flow.bindings.values() for b in bindings):
            return []
        lines = range(self.line + 1, self.facts.end_line + 1)
        return [inner for inner in self.module.definitions if inner.line in lines]

    @cached_property
    def accessor(self) -> Literal["getter", "setter", "deleter"] | None:
        """Which part of a property this is, going by the decorators' names."""
        for name in self.decorator_names if self.owner else ():
            if name == "setter":
                return "setter"
            if name == "deleter":
                return "deleter"
            if name == "getter" or name.lower().endswith(_PROPERTIES):
                return "getter"
        return None

    @cached_property
    def receives(self) -> Literal["instance", "class"] | None:
        """What Python passes as the first argument."""
        names = self.decorator_names
        if self.owner is None or "staticmethod" in names:
            return None
        implicit = self.name in ("__new__", "__init_subclass__", "__class_getitem__")
        return "class" if implicit or {"classmethod", "classproperty"} & {*names} else "instance"

    @property
    def docstrings(self) -> tuple[Docstring, ...]:
        """The function's own docstring and, for `__init__`, a class docstring that describes it."""
        self.module.on_read(self.place)
        return self._docstrings

    @cached_property
    def _docstrings(self) -> tuple[Docstring, ...]:
        own = (self.facts.docstring,) if self.facts.docstring else ()
        shared = self.owner.facts.docstring if self.owner else None
        is_constructor = self.name == "__init__" and not self.is_overload
        return (
            (shared, *own) if shared and is_constructor and describes_constructor(shared) else own
        )


Scope = Module | Class | Function


def names_in(scope: Scope) -> set[str]:
    """List the names, attributes, keywords and strings of a body."""
    return {node.text for node in walk(scope.body)}


def strings_in(scope: Scope) -> set[str]:
    return {node.text for node in walk(scope.body) if node.op == "str"}
