"""The job that tells which parts of a module an edit changed, and so which results outlive it."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from msgspec import Struct

from suite_static.analyzer.semantics.scopes import Class, Module, Scope
from suite_static.analyzer.syntax.extraction.decoding import decode_source
from suite_static.engine.digests import header_of, shape_of

if TYPE_CHECKING:
    from suite_static.resolvers.project import Project


class Changed(Struct, array_like=True, frozen=True):
    outline: bool
    functions: set[int] = set()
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
    texts = zip(_texts(old), _texts(module), strict=True)
    before, after = _owned_lines(old), _owned_lines(module)
    return Changed(
        outline=False,
        functions={place for place, (then, now) in enumerate(texts) if then != now},
        lines="\n".join(line for _, line in (before - after) + (after - before)),
    )


def _outline(module: Module) -> list[object]:
    """Leave out line numbers too, since most edits move all that follows them."""
    outline: list[object] = [(found.facts.parent, header_of(found)) for found in module.definitions]
    scopes: list[Scope] = [module, *(d for d in module.definitions if isinstance(d, Class))]
    for scope in scopes:
        outline += shape_of(scope.body), scope.facts.docstring and scope.facts.docstring.text
    return outline


def _texts(module: Module) -> list[list[str]]:
    return [module.lines[d.start_line - 1 : d.end_line] for d in module.facts.definitions]


def _owned_lines(module: Module) -> Counter[tuple[int, str]]:
    """Pair each line with the innermost definition that holds it."""
    owners = [-1] * len(module.lines)
    for place, found in enumerate(module.facts.definitions):
        owners[found.start_line - 1 : found.end_line] = [place] * (
            found.end_line - found.start_line + 1
        )
    return Counter(zip(owners, module.lines, strict=True))
