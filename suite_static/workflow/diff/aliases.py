"""The job that finds the other names which a file gives to some functions or classes."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from msgspec import Struct

from suite_static.analyzer.semantics.scopes import Class, Function, Module, Scope
from suite_static.analyzer.syntax.nodes import Node, walk
from suite_static.workflow.diff.outline import assigned, imported_names

if TYPE_CHECKING:
    from suite_static.resolvers.project import Project


class AliasRequest(Struct, array_like=True, frozen=True, gc=False):
    words: tuple[str, ...]
    of_instances: bool
    """What holds the result of calling one of them counts too."""


def find_aliases(project: Project, module: Module, request: AliasRequest) -> list[str]:
    """Name imports, variables, subclasses and factories, and as "def NAME" what is handed one."""
    words = set(request.words)

    def holds(root: Node | None) -> bool:
        nodes = list(walk(root)) if root else []
        called = () if request.of_instances else {id(n.callee) for n in nodes if n.op == "call"}
        uses = (node for node in nodes if node.op in ("name", "attr") and node.text in words)
        return any(id(node) not in called for node in uses)

    found: set[str] = set()
    for scope in scopes_mentioning(module, words):
        if isinstance(scope, Class) and any(map(holds, scope.facts.bases)):
            found.add(scope.name)
        is_function = isinstance(scope, Function)
        for node in walk(scope.body):
            if node.op in ("import", "from"):
                pairs = imported_names(node)
                found.update(name for name, origin in pairs if origin.rpartition(".")[2] in words)
            elif node.op in ("assign", "annotated") and holds(node):
                targets = (t for t in assigned(node) if t.op == "attr" or not is_function)
                found.update(target.text for target in targets if target.op in ("name", "attr"))
            elif node.op == "return" and holds(node):
                found.add(scope.name)
            elif node.op == "call" and not request.of_instances:
                handed = (a.children[0] if a.op == "keyword" else a for a in node.arguments)
                if any(a.op in ("name", "attr") and a.text in words for a in handed):
                    found.add(f"def {node.children[0].text}")
    return sorted(found)


def scopes_mentioning(module: Module, words: Collection[str]) -> Iterator[Scope]:
    """Yield the module, and the definitions whose text holds a word. Other bodies stay packed."""
    yield module
    for definition in module.definitions:
        facts = definition.facts
        text = "\n".join(module.lines[facts.start_line - 1 : facts.end_line])
        if any(word in text for word in words):
            yield definition
