"""Recognise functions whose docstring speaks for other code: stubs, hooks and their like."""

import re

from suite_static.analyzer.rules.rule import Subject
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.syntax.nodes import Node, walk

_FOR_SUBCLASSES = re.compile(
    r"sub-?class|overrid|overwrit|derived class|child class|implement|\bhook\b|abstract", re.I
)
_UNFINISHED = re.compile(r"implement|abstract|subclass|overrid", re.I)


def is_stub(function: Function) -> bool:
    """Tell whether a body only stands in for the real one."""
    if function.is_overload or any("abstract" in name for name in function.decorator_names):
        return True
    return all(map(_is_filler, function.body.children)) or any(
        site.inside is None and _says_unfinished(site.node) for site in function.flow.raises
    )


def invites_overriding(subject: Subject) -> bool:
    return bool(subject.function.owner and _FOR_SUBCLASSES.search(subject.claims.text))


def _is_filler(statement: Node) -> bool:
    if statement.op == "return":
        return all(child.text in ("None", "NotImplemented") for child in statement.children)
    return statement.op in ("pass", "const", "str", "delete")


def _says_unfinished(statement: Node) -> bool:
    return any(_UNFINISHED.search(node.text) for node in walk(statement))
