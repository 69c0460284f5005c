"""The job that sums up a file's definitions in a form that moving and reformatting do not alter."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from inspect import cleandoc
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from suite_static.analyzer.documents import documents_in
from suite_static.analyzer.semantics.scopes import Class, Function, Module, Scope
from suite_static.analyzer.syntax.nodes import Node, walk
from suite_static.engine.digests import code_digest, digest_of, header_of, shape_of
from suite_static.workflow.suppressions import find_suppressions

if TYPE_CHECKING:
    from suite_static.analyzer.syntax.facts import Docstring
    from suite_static.resolvers.project import Project

Kind = Literal["function", "class", "value", "import", "text"]


class Part(Struct, array_like=True, frozen=True, gc=False):
    """A function, a class's header, another document, or a statement that binds one name."""

    kind: Kind
    name: str
    digest: str
    line: int
    reads: tuple[str, ...] = ()
    """For a value, the names that it is computed from. For a class's text, its words."""
    is_documented: bool = False


def outline_file(project: Project, module: Module, argument: None) -> list[Part]:
    comments: dict[int, list[tuple[str, ...]]] = {}
    documents = documents_in(module)
    for comment in find_suppressions(module, documents):
        for line, _ in comment.places:
            comments.setdefault(line, []).append(comment.rules)
    parts = list(_bindings(module, ""))
    for cls in module.definitions:
        if isinstance(cls, Class):
            parts.append(Part("class", cls.qualname, digest_of(header_of(cls)), cls.line))
            parts += _bindings(cls, f"{cls.qualname}.")
    for function in module.functions:
        prose = [_tidy(docstring) for docstring in function.docstrings]
        content = (code_digest(function), prose, comments.get(function.line))
        digest = digest_of(content)
        parts.append(Part("function", function.qualname, digest, function.line, (), bool(prose)))
        parts += _attributes(function)
    for document in (document for document in documents if document.kind != "function"):
        prose = [_tidy(text.docstring) for text in document.texts]
        digest = digest_of((document.kind, prose, comments.get(document.line)))
        words = re.findall(r"\w+", "\n".join(prose[0])) if document.kind == "class" else ()
        parts.append(Part("text", document.qualname, digest, document.line, (*sorted({*words}),)))
    return parts


def imported_names(statement: Node) -> Iterator[tuple[str, str]]:
    """Pair each name that an import binds with the dotted name that it stands for."""
    if statement.op == "import":
        top = statement.text.partition(".")[0]
        yield (statement.children[0].text, statement.text) if statement.children else (top, top)
    elif statement.op == "from":
        for alias in statement.children:
            yield (
                (alias.children[0] if alias.children else alias).text,
                f"{statement.text}.{alias.text}",
            )


def _bindings(scope: Scope, prefix: str) -> Iterator[Part]:
    for statement in walk(scope.body):
        for name, origin in imported_names(statement):
            yield Part("import", prefix + name, origin, statement.line)
        # A call that stands alone, such as `TABLE.update(...)`, may alter its object.
        calls = statement.children if statement.op == "block" else ()
        for call in (node for node in calls if node.op == "call" and node.children[0].op == "attr"):
            yield from _values(call, [_root(call.children[0])], prefix)
        yield from _values(statement, map(_root, assigned(statement)), prefix)


def _attributes(function: Function) -> Iterator[Part]:
    if function.owner and function.receives and function.parameters:
        receiver = function.parameters[0].name
        for statement in walk(function.body):
            targets = (node for node in assigned(statement) if node.op == "attr")
            own = (node for node in targets if node.children[0].text == receiver)
            yield from _values(statement, own, f"{function.owner.qualname}.")


def _values(statement: Node, targets: Iterable[Node], prefix: str) -> Iterator[Part]:
    for target in targets:
        if target.op in ("name", "attr"):
            reads = tuple(sorted({node.text for node in walk(statement) if node.op == "name"}))
            digest = digest_of(shape_of(statement))
            yield Part("value", prefix + target.text, digest, statement.line, reads)


def assigned(statement: Node) -> Iterator[Node]:
    """Yield each thing that a statement assigns to."""
    if statement.op in ("assign", "annotated", "augmented"):
        pending = list(
            statement.children[1:] if statement.op == "assign" else statement.children[:1]
        )
        while pending:
            target = pending.pop()
            if target.op in ("tuple", "list", "star"):
                pending += target.children
            else:
                yield target


def _root(target: Node) -> Node:
    while target.op in ("attr", "index"):
        target = target.children[0]
    return target


def _tidy(docstring: Docstring) -> list[str]:
    return [line.rstrip() for line in cleandoc(docstring.text).strip().split("\n")]
