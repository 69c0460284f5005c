"""Fill a prompt with the most relevant context that its token budget allows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from suite_static.analyzer.semantics.scopes import Class, Function, Module
from suite_static.judging.prompt.definitions import (
    Need,
    find_definitions,
    length_of,
    shrinking_blocks,
)
from suite_static.judging.prompt.dependencies import calls_from, holds, nested_in, place_of
from suite_static.judging.prompt.excerpts import (
    Excerpt,
    code_of,
    docstring_of,
    header_of,
    joined,
    statement_at,
)
from suite_static.judging.prompt.layout import Block, PromptText, quoted, size_of
from suite_static.judging.prompt.masking import Masker
from suite_static.resolvers.graph.ranking import CERTAIN, rank

if TYPE_CHECKING:
    from suite_static.judging.prompt.dependencies import FindDependencies
    from suite_static.resolvers.graph.edges import Edge
    from suite_static.resolvers.project import Project

NO_DEPENDENCIES = "Left out: everything that it calls."
AS_A_CONTRACT = (
    "inherited from {}. Judge only what a caller who relies on it would feel; what it says of the "
    "base's own body, or tells subclasses to do, is no fault"
)

_REMARKS = {"override": "an override that may run", "guess": "a guess by name"}
_MOST_DEPENDENCIES = 60
_MOST_ALTERNATIVES = 2
_MOST_NAMES = 12
_NOTE_TOKENS = 100
# Shares of the budget. Far code is rarely the evidence, and every token is paid for.
_FAR_SHARE = 0.5
_CONSTANTS_SHARE = 0.75
_ONE_CONSTANT_SHARE = 0.125


@dataclass
class _Callee:
    edge: Edge
    caller: Block

    def title(self, *remarks: str) -> str:
        function, written = self.edge.target, self.edge.written
        parts = [quoted(function.full_name)]
        name = function.parent.name if function.name == "__init__" else function.name
        is_obvious = function.module.origin == "project" and written.endswith(name)
        if not is_obvious and written != function.full_name:
            parts.append(f"called as {quoted(written)}")
        if self.edge.how in _REMARKS:
            parts.append(_REMARKS[self.edge.how])
        return ", ".join([*parts, *remarks])


class PageBuilder:
    """Adds to a page one piece at a time, and takes back each piece that does not fit."""

    def __init__(
        self,
        project: Project,
        function: Function,
        masker: Masker,
        tokens: int,
        base: Function | None = None,
    ) -> None:
        """`base` is the method whose docstring an override inherits."""
        self.project = project
        self.function = function
        self.masker = masker
        self.tokens = tokens
        shared = any(text is not function.facts.docstring for text in function.docstrings)
        whose = f"{quoted(function.full_name)}{' and its class' if shared else ''}"
        whose += f", {AS_A_CONTRACT.format(quoted(base.full_name))}" if base else ""
        docstring = Block(f"Docstring of {whose}", docstring_of(base or function, masker))
        self._code = Block("Its code", code_of(function, masker))
        self.page = PromptText(docstring, self._code)
        self.in_full: list[Function | Class] = [function]
        self.left_out: list[str] = []
        self.unresolved: list[str] = []
        self._seen = set(map(place_of, (function, *nested_in(function))))
        self._statements: set[tuple[str, int]] = set()
        self._room = tokens - _NOTE_TOKENS

    def fill(
        self, dependencies: FindDependencies, max_depth: int, needs: Sequence[Need] = ()
    ) -> None:
        """Add the surroundings, what a model `needs`, then callees, nearest and surest first."""
        self._add_surroundings()
        self._add_needed(needs)
        self._add_constants(self.function, self._code)
        level = [(self.function, self._code)]
        for depth in range(1, max_depth + 1):
            callees = [callee for pair in level for callee in self._callees(*pair, dependencies)]
            callees.sort(key=lambda callee: rank(callee.edge.how))
            if not (level := self._add_level(callees, depth)):
                break

    def add_notes(self, *fixed: str) -> None:
        lists = {"Left out": self.left_out, "Calls not resolved": self.unresolved}
        for most in (_MOST_NAMES, 6, 3, 1, 0):
            notes = [_note(label, names, most) for label, names in lists.items() if names]
            self.page.notes = [*fixed, *notes]
            if self._fits(self.tokens):
                return
        self.page.notes = []

    def has_seen(self, definition: Function | Class) -> bool:
        return place_of(definition) in self._seen

    def add_extra(self, block: Block) -> bool:
        return self._add(self.page.context, block)

    def add_note(self, note: str) -> None:
        self.page.notes.append(note)
        if not self._fits(self.tokens):
            self.page.notes.pop()

    def hidden_callees(self, dependencies: FindDependencies) -> Iterator[Function]:
        """Yield the project's functions that the shown code surely calls, but are not shown."""
        for shown in self.in_full:
            for edge in calls_from(shown, dependencies)[0]:
                is_ours = edge.target.module.origin == "project"
                if is_ours and edge.how in CERTAIN and not self._shows(edge.target):
                    yield edge.target

    def _shows(self, definition: Function | Class) -> bool:
        return any(holds(shown, definition.module, definition.line) for shown in self.in_full)

    def _add_surroundings(self) -> None:
        parent = self.function.parent
        if not isinstance(parent, Module):
            described = parent.facts.docstring in self.function.docstrings
            title = "Its class" if isinstance(parent, Class) else "The function around it"
            excerpt = header_of(parent, self.masker, summary=not described)
            self._seen.add(place_of(parent))
            self._add(self.page.context, Block(f"{title}, body not shown", excerpt))

    def _add_needed(self, names: Sequence[Need]) -> None:
        """Give each definition an equal share of what is free, and the next one what it leaves."""
        found = {name: find_definitions(self.project, self.function, name) for name in names}
        self.left_out += [name for name in names if isinstance(name, str) and not found[name]]
        named = {definition: name for name in names for definition in found[name]}
        for place, definition in enumerate(sorted(named, key=length_of)):
            if not isinstance(definition, tuple) and self._shows(definition):
                continue
            used = size_of(self.page.render())
            room = used + (self._room - used) / (len(named) - place)
            blocks = enumerate(shrinking_blocks(definition, named[definition], self.masker))
            cuts = next((n for n, block in blocks if self._add(self.page.context, block, room)), -1)
            if cuts < 0:
                self.left_out += [name for name in [named[definition]] if isinstance(name, str)]
            elif isinstance(definition, tuple):
                self._statements.add((definition[0].path, definition[1]))
            elif not cuts:
                self.in_full.append(definition)
                self._seen.update(map(place_of, (definition, *nested_in(definition))))
        for function in self.in_full[1:]:
            if isinstance(function, Function):
                self._add_constants(function, self._code)

    def _add_constants(self, function: Function, reader: Block) -> None:
        """Show what a function reads, in one block for each module."""
        blocks: dict[str, Block] = {}
        for module, excerpt in self._assignments(function):
            earlier = blocks.get(module.path)
            block = Block(
                f"Separate assignments in {quoted(module.name)}",
                joined(earlier.excerpt, excerpt) if earlier else excerpt,
                reader.via,
                is_project_code=module.origin == "project",
            )
            before = self.page.context
            self.page.context = [*(other for other in before if other is not earlier), block]
            is_small = size_of(excerpt.text) <= self.tokens * _ONE_CONSTANT_SHARE
            if is_small and self._fits(min(self._room, self.tokens * _CONSTANTS_SHARE)):
                blocks[module.path] = block
            else:
                self.page.context = before
                self.left_out.append(excerpt.text.partition("=")[0].partition(":")[0].strip())

    def _assignments(self, function: Function) -> list[tuple[Module, Excerpt]]:
        found = []
        for module, first, last in self.project.constants(function):
            is_shown = any(holds(shown, module, first) for shown in self.in_full)
            if not is_shown and (module.path, first) not in self._statements:
                self._statements.add((module.path, first))
                found.append((module, statement_at(module, first, last, self.masker)))
        # By text, so that moving the methods that set attributes changes nothing.
        return sorted(found, key=lambda pair: pair[1].text * pair[1].text.startswith("self."))

    def _callees(
        self, function: Function, block: Block, dependencies: FindDependencies
    ) -> Iterator[_Callee]:
        edges, unresolved = calls_from(function, dependencies)
        self._seen.update(map(place_of, (function, *nested_in(function))))
        if function is self.function:
            self.unresolved = unresolved
        alternatives: Counter[str] = Counter()
        for edge in edges:
            alternatives[edge.written] += edge.how not in CERTAIN
            if edge.how not in CERTAIN and alternatives[edge.written] > _MOST_ALTERNATIVES:
                self.left_out.append(edge.target.qualname)
            else:
                yield _Callee(edge, block)

    def _add_level(self, callees: list[_Callee], depth: int) -> list[tuple[Function, Block]]:
        """Show the callees of one depth, and return those whose own callees may follow."""
        added = [(callee, block) for callee in callees if (block := self._add_header(callee))]
        in_full = []
        for callee, block in added:
            function, how = callee.edge.target, callee.edge.how
            if not block.is_project_code or (how == "guess" and depth > 1):
                continue
            is_near = depth == 1 and how in CERTAIN
            if self._add_body(callee, block, self._room if is_near else self.tokens * _FAR_SHARE):
                self.in_full.append(function)
                in_full += [(function, block)] if how != "guess" else []
        if depth == 1:
            for function, block in in_full:
                self._add_constants(function, block)
        return in_full

    def _add_header(self, callee: _Callee) -> Block | None:
        function = callee.edge.target
        if place_of(function) in self._seen:
            return None
        self._seen.add(place_of(function))
        if sum(1 for number, _ in self.page.blocks() if number) < _MOST_DEPENDENCIES:
            block = Block(
                callee.title("body not shown"),
                header_of(function, self.masker),
                (*callee.caller.via, function.full_name),
                is_project_code=function.module.origin == "project",
            )
            if self._add(callee.caller.children, block):
                return block
        self.left_out.append(function.qualname)
        return None

    def _add_body(self, callee: _Callee, block: Block, room: float) -> bool:
        before = block.title, block.excerpt
        block.title = callee.title()
        block.excerpt = code_of(callee.edge.target, self.masker, summary=True)
        if self._fits(min(room, self._room)):
            return True
        block.title, block.excerpt = before
        return False

    def _add(self, blocks: list[Block], block: Block, room: float = float("inf")) -> bool:
        blocks.append(block)
        if self._fits(min(room, self._room)):
            return True
        blocks.pop()
        return False

    def _fits(self, room: float) -> bool:
        return size_of(self.page.render()) <= room


def _note(label: str, names: list[str], most: int) -> str:
    distinct = list(dict.fromkeys(map(quoted, names)))
    rest = [f"{len(distinct) - most} not named here"] if len(distinct) > most else []
    return f"{label}: {', '.join([*distinct[:most], *rest])}."
