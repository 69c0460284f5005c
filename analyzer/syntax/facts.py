"""What is kept of a file once it has been parsed: plain data that any process can load."""

from typing import Literal

from msgspec import Raw, Struct

from suite_static.analyzer.syntax.nodes import Node

ParameterKind = Literal["positional_only", "positional", "args", "keyword_only", "kwargs"]


class UnreadableFile(Exception):
    """A file gave no facts."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.line = line


class Docstring(Struct, array_like=True, frozen=True, gc=False):
    text: str
    """The string's value, indentation kept and tabs expanded."""
    lines: tuple[int, ...]
    """For each item of `text.split("\\n")`, its line in the file."""
    start_line: int
    end_line: int


class Parameter(Struct, array_like=True, frozen=True, gc=False):
    name: str
    kind: ParameterKind
    line: int
    annotation: Node | None
    default: Node | None


class Definition(Struct, array_like=True, frozen=True, gc=False):
    """A `def` or a `class`."""

    kind: Literal["def", "async def", "class"]
    name: str
    parent: int
    """The place of the enclosing definition in `ModuleFacts.definitions`, or -1."""
    line: int
    start_line: int
    """The line of the first decorator, or else `line`."""
    end_line: int
    decorators: tuple[Node, ...]
    parameters: tuple[Parameter, ...]
    returns: Node | None
    bases: tuple[Node, ...]
    """Base classes, and `keyword` nodes such as `metaclass`."""
    docstring: Docstring | None
    body: Raw
    """A `block` without the docstring, left encoded because most bodies are never asked for."""


class Comment(Struct, array_like=True, frozen=True, gc=False):
    line: int
    column: int
    text: str


class ModuleFacts(Struct, array_like=True, frozen=True, gc=False):
    body: Raw
    definitions: tuple[Definition, ...]
    """Every `def` and `class` at any depth, in source order."""
    comments: tuple[Comment, ...]
    docstring: Docstring | None = None
