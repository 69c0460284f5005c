"""Find `# suite-static: ignore[rule]` comments, and the function that each is on."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    from suite_static.analyzer.semantics.scopes import Class, Function, Module
    from suite_static.analyzer.syntax.facts import Comment

_DIRECTIVE = re.compile(r"#\s*suite[-_]static\s*:\s*(.*)", re.IGNORECASE)
_NAMED = re.compile(r"ignore\s*\[([^\]]*)\]", re.IGNORECASE)
_BLANKET = re.compile(r"ignore\s*($|#|--?\s)", re.IGNORECASE)


class Suppression(Struct, array_like=True, frozen=True, gc=False):
    line: int
    rules: tuple[str, ...]
    """("all",) when the comment names none, and empty when it cannot be read."""
    function_line: int | None
    """The `def` line of the documented function that it is on."""


def find_suppressions(module: Module) -> list[Suppression]:
    found = []
    for comment in module.facts.comments:
        if directive := _DIRECTIVE.search(comment.text):
            function = _function_under(comment, module)
            line = function.line if function and function.docstrings else None
            found.append(Suppression(comment.line, _named_rules(directive[1]), line))
    return found


def _named_rules(directive: str) -> tuple[str, ...]:
    if named := _NAMED.match(directive):
        return tuple(dict.fromkeys(named[1].replace(",", " ").split()))
    # Anything else, such as `ignore=wrong-default`, must not quietly hide every rule.
    return ("all",) if _BLANKET.match(directive) else ()


def _function_under(comment: Comment, module: Module) -> Function | None:
    owner = _definition_below(comment, module) or _definition_around(comment, module)
    if owner is None:
        return None
    if owner.facts.kind != "class":
        return next(function for function in module.functions if function is owner)
    # A finding in a class docstring belongs to the constructor.
    docstring = owner.facts.docstring
    if comment.line > (docstring.end_line if docstring else owner.line):
        return None
    methods = (method for method in module.documented if method.parent is owner)
    return next(
        (method for method in methods if method.name == "__init__" and not method.is_overload), None
    )


def _definition_below(comment: Comment, module: Module) -> Class | Function | None:
    """Find the definition that stands right under a block of comment lines."""
    text = module.lines[comment.line - 1]
    line = comment.line
    while line <= len(module.lines) and module.lines[line - 1].lstrip().startswith("#"):
        line += 1
    for definition in module.definitions:
        if definition.facts.start_line == line and _indent(module.lines[line - 1]) >= _indent(text):
            return definition
    return None


def _definition_around(comment: Comment, module: Module) -> Class | Function | None:
    line = comment.line
    around = (d for d in module.definitions[::-1] if d.facts.start_line <= line <= d.facts.end_line)
    return next(around, None)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
