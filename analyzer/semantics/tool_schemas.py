"""The literal JSON schemas that offer a function to a language model."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec import Struct

from suite_static.analyzer.semantics.constants import NOT_CONSTANT, literal
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Class, Function, Scope
from suite_static.analyzer.semantics.signatures import passed_parameters
from suite_static.analyzer.semantics.values import FunctionValue
from suite_static.analyzer.syntax.facts import Docstring
from suite_static.analyzer.syntax.nodes import EMPTY, Node, entries, walk

_SCHEMA_KEYS = ("parameters", "input_schema", "inputSchema")
_PROPERTY_KEYS = ("type", "default", "description", "enum")


class ToolSchema(Struct, frozen=True):
    node: Node
    """The display or call that holds the name and the schema."""
    name: Node
    schema: Node


class Property(Struct, frozen=True):
    """One parameter as a schema offers it. Each value comes with its line."""

    function: Function
    name: str
    line: int
    type: tuple[str, int] | None
    default: tuple[object, int] | None
    choices: dict[str, int]
    description: Docstring | None


def properties_of(program: Program, scope: Scope, node: Node | None) -> Iterator[Property]:
    """Read a schema that names a function of the project."""
    tool = tool_schema(node or EMPTY)
    if not tool or not (function := _tool_function(program, scope, tool)):
        return
    for pair in entries(tool.schema)["properties"].children:
        if pair.op == "pair" and pair.value.op == "str":
            parts = entries(pair.children[1])
            kind, default, text, listed = (parts.get(key, EMPTY) for key in _PROPERTY_KEYS)
            yield Property(
                function,
                pair.value.text,
                pair.value.line,
                (kind.text, kind.line) if kind.op == "str" else None,
                None if (value := literal(default)) is NOT_CONSTANT else (value, default.line),
                {choice.text: choice.line for choice in listed.children if choice.op == "str"},
                scope.module.text_of(text) if text.op == "str" else None,
            )


def tool_schemas(scope: Scope) -> Iterator[ToolSchema]:
    return filter(None, map(tool_schema, walk(scope.body)))


def tool_schema(node: Node) -> ToolSchema | None:
    members = entries(node)
    name = members.get("name")
    if name is None or name.op != "str" or not name.text.isidentifier():
        return None
    schemas = (members[key] for key in _SCHEMA_KEYS if key in members)
    schema = next((schema for schema in schemas if "properties" in entries(schema)), None)
    return ToolSchema(node, name, schema) if schema else None


def _tool_function(program: Program, scope: Scope, tool: ToolSchema) -> Function | None:
    """Find the function that a tool names, unless something seems to stand between the two."""
    name, module = tool.name.text, scope.module
    values = program.lookup(scope, name)
    found: list[Class | Function] = [v.function for v in values if isinstance(v, FunctionValue)]
    found = found or module.named.get(name, [])
    if len(found) != 1 or not isinstance(function := found[0], Function):
        return None
    offered = entries(entries(tool.schema)["properties"]).keys()
    taken = {parameter.name for parameter in passed_parameters(function)}
    for body in (module, *module.definitions, function):
        for node in walk(body.body):
            is_called = node.op == "call" and node.callee.text == name
            if is_called and not any(argument.text == "**" for argument in node.arguments):
                return None
            if _key_read(node) in offered - taken:
                return None
    return function


def _key_read(node: Node) -> str | None:
    """Give "size" for `given["size"]`, `given.get("size")` and `given.size`."""
    if node.op == "index" or (node.callee.text in ("get", "pop") and node.arguments):
        return node.children[1].text
    return node.text if node.op == "attr" else None
