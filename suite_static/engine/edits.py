"""The job that tells which parts of a module an edit changed, and so which results outlive it."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from msgspec import Struct

from suite_static.analyzer.semantics.scopes import (
    OWN_ATTRIBUTES,
    Class,
    Function,
    Module,
    Part,
    Scope,
)
from suite_static.analyzer.syntax.extraction.decoding import decode_source
from suite_static.engine.digests import header_of, shape_of

if TYPE_CHECKING:
    from suite_static.resolvers.project import Project


class Changed(Struct, array_like=True, frozen=True):
    outline: bool
    functions: set[Part] = set()
    """Their places, and `OWN_ATTRIBUTES` if those changed too."""
    lines: str = ""
    """Those that came, went, or moved to another definition."""

    def touches(self, kind: str, part: str = "") -> bool:
        """Tell whether a question of `PART_KINDS` now has another answer."""
        if self.outline or kind == "outline":
            return self.outline
        return int(part) in self.functions if kind == "function" else part in self.lines


def changed_since(project: Project, module: Module, earlier: bytes) -> Changed:
    old = project.parse(module, decode_source(earlier))
    if _outline(old) != _outline(module):
        return Changed(outline=True)
    pairs = zip(old.functions, module.functions, strict=True)
    edited = [(then, now) for then, now in pairs if _content(then) != _content(now)]
    parts: set[Part] = {now.place for _, now in edited}
    if any(_attribute_names(then) != _attribute_names(now) for then, now in edited):
        parts.add(OWN_ATTRIBUTES)
    before, after = _owned_lines(old), _owned_lines(module)
    return Changed(
        outline=False,
        functions=parts,
        lines="\n".join(line for _, line in (before - after) + (after - before)),
    )


def _outline(module: Module) -> list[object]:
    headers = [(found.facts.parent, header_of(found)) for found in module.definitions]
    classes = (found for found in module.definitions if isinstance(found, Class))
    return [headers, _content(module), *map(_content, classes)]


def _content(scope: Scope) -> object:
    """Leave out comments, layout and line numbers, since most edits move all that follows them."""
    return shape_of(scope.body), scope.facts.docstring and scope.facts.docstring.text


def _attribute_names(function: Function) -> list[str]:
    return [target.text for target in function.own_attributes]


def _owned_lines(module: Module) -> Counter[tuple[int, str]]:
    """Pair each line with the innermost definition that holds it."""
    owners = [-1] * len(module.lines)
    for place, found in enumerate(module.facts.definitions):
        owners[found.start_line - 1 : found.end_line] = [place] * (
            found.end_line - found.start_line + 1
        )
    return Counter(zip(owners, module.lines, strict=True))
