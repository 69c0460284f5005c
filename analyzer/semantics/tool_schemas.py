"""The literal JSON schemas that offer a function to a language model."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec import Struct

from suite_static.analyzer.semantics.scopes import Scope
from suite_static.analyzer.syntax.nodes import Node, walk

_SCHEMA_KEYS = ("parameters", "input_schema", "inputSchema")


class ToolSchema(Struct, frozen=True):
    node: Node
    """The display or call that holds the name and the schema."""
    name: Node
    schema: Node


def tool_schemas(scope: Scope) -> Iterator[ToolSchema]:
    return filter(None, map(tool_schema, walk(scope.body)))


def tool_schema(node: Node) -> ToolSchema | None:
    members = entries(node)
    name = members.get("name")
    if name is None or name.op != "str" or not name.text.isidentifier():
        return None
    schemas = (members[key] for key in _SCHEMA_KEYS if key in members)
    schema = next((schema for schema in schemas if "properties" in entries(schema)), None)
    return schema and ToolSchema(node, name, schema)


def entries(node: Node) -> dict[str, Node]:
    """Give the values under a dict display's literal keys, or a call's keywords."""
    if node.op == "dict":
        pairs = (pair.children for pair in node.children if pair.op == "pair")
        return {key.text: value for key, value in pairs if key.op == "str"}
    return {given.text: given.value for given in node.arguments if given.op == "keyword"}
