"""Fill a prompt with the most relevant context that its token budget allows."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING

from suite_static.analyzer.semantics.scopes import Class, Function, Module
from suite_static.judging.prompt.excerpts import (
    Excerpt,
    code_of,
    header_of,
    joined,
    nested_in,
    statement_at,
)
from suite_static.judging.prompt.layout import Block, Page, quoted, size_of
from suite_static.resolvers.graph.ranking import CERTAIN, rank

if TYPE_CHECKING:
    from suite_static.resolvers.project import Project

NO_DEPENDENCIES = "Left out: everything that it calls."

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
    function: Function
    written: str
    how: str
    caller: Block

    def block(self) -> Block:
        via = (*self.caller.via, self.function.full_name)
        return Block(self.title("body not shown"), header_of(self.function), via)

    def title(self, *remarks: str) -> str:
        function = self.function
        parts = [quoted(function.full_name)]
        name = function.parent.name if function.name == "__init__" else function.name
        is_obvious = function.module.origin == "project" and self.written.endswith(name)
        if not is_obvious and self.written != function.full_name:
            parts.append(f"called as {quoted(self.written)}")
        if self.how in _REMARKS:
            parts.append(_REMARKS[self.how])
        return ", ".join([*parts, *remarks])


class Filler:
    """Adds to a page one piece at a time, and takes back each piece that does not fit."""

    def __init__(self, project: Project, function: Function, page: Page, tokens: int) -> None:
        self.project = project
        self.function = function
        self.page = page
        self.tokens = tokens
        self.in_full = [function]
        self._seen = {_place(each) for each in (function, *nested_in(function))}
        self._statements: set[tuple[str, int]] = set()
        self._left_out: list[str] = []
        self._unresolved: list[str] = []
        self._room = tokens - _NOTE_TOKENS

    def fill(self, max_depth: int) -> None:
        """Add the surroundings, then the callees, nearest and surest first, then the notes."""
        self._add_surroundings()
        self._add_constants(self.function, self.page.function)
        level = [(self.function, self.page.function)]
        for depth in range(1, max_depth + 1):
            callees = [each for pair in level for each in self._callees(*pair)]
            level = self._add_level(sorted(callees, key=lambda each: rank(each.how)), depth)
            if not level:
                break
        self._add_notes([] if max_depth else [NO_DEPENDENCIES])

    def _add_surroundings(self) -> None:
        parent = self.function.parent
        if not isinstance(parent, Module):
            described = parent.facts.docstring in self.function.docstrings
            title = "Its class" if isinstance(parent, Class) else "The function around it"
            excerpt = header_of(parent, summary=not described)
            self._seen.add(_place(parent))
            self._add(self.page.context, Block(f"{title}, body not shown", excerpt))

    def _add_constants(self, function: Function, reader: Block) -> None:
        """Show what a function reads, in one block for each module."""
        blocks: dict[str, Block] = {}
        for module, excerpt in self._assignments(function):
            title = f"Separate assignments in {quoted(module.name)}"
            earlier = blocks.get(module.path)
            block = Block(
                title, joined(earlier.excerpt, excerpt) if earlier else excerpt, reader.via
            )
            before = self.page.context
            self.page.context = [*(each for each in before if each is not earlier), block]
            is_small = size_of(excerpt.text) <= self.tokens * _ONE_CONSTANT_SHARE
            if is_small and self._fits(min(self._room, self.tokens * _CONSTANTS_SHARE)):
                blocks[module.path] = block
            else:
                self.page.context = before
                self._left_out.append(excerpt.text.partition("=")[0].partition(":")[0].strip())

    def _assignments(self, function: Function) -> list[tuple[Module, Excerpt]]:
        found = []
        for module, first, last in self.project.constants(function):
            is_shown = any(_holds(each, module, first) for each in self.in_full)
            if not is_shown and (module.path, first) not in self._statements:
                self._statements.add((module.path, first))
                found.append((module, statement_at(module, first, last)))
        # By text, so that moving the methods that set attributes changes nothing.
        return sorted(found, key=lambda each: each[1].text * each[1].text.startswith("self."))

    def _callees(self, function: Function, block: Block) -> list[_Callee]:
        found = []
        alternatives: Counter[str] = Counter()
        for scope in (function, *nested_in(function)):
            self._seen.add(_place(scope))
            dependencies = self.project.dependencies(scope)
            if function is self.function:
                self._unresolved += [each.written for each in dependencies.unresolved]
            for edge in dependencies.edges:
                alternatives[edge.written] += edge.how not in CERTAIN
                if _holds(function, edge.target.module, edge.target.line):
                    continue
                if edge.how not in CERTAIN and alternatives[edge.written] > _MOST_ALTERNATIVES:
                    self._left_out.append(edge.target.qualname)
                else:
                    found.append(_Callee(edge.target, edge.written, edge.how, block))
        return found

    def _add_level(self, callees: list[_Callee], depth: int) -> list[tuple[Function, Block]]:
        """Show the callees of one depth, and return those whose own callees may follow."""
        added = [(each, block) for each in callees if (block := self._add_header(each))]
        in_full = []
        for callee, block in added:
            if callee.function.module.origin != "project" or (callee.how == "guess" and depth > 1):
                continue
            is_near = depth == 1 and callee.how in CERTAIN
            if self._add_body(callee, block, self._room if is_near else self.tokens * _FAR_SHARE):
                self.in_full.append(callee.function)
                in_full += [(callee.function, block)] if callee.how != "guess" else []
        if depth == 1:
            for function, block in in_full:
                self._add_constants(function, block)
        return in_full

    def _add_header(self, callee: _Callee) -> Block | None:
        if _place(callee.function) in self._seen:
            return None
        self._seen.add(_place(callee.function))
        if sum(1 for number, _ in self.page.blocks() if number) < _MOST_DEPENDENCIES:
            block = callee.block()
            if self._add(callee.caller.children, block):
                return block
        self._left_out.append(callee.function.qualname)
        return None

    def _add_body(self, callee: _Callee, block: Block, room: float) -> bool:
        before = block.title, block.excerpt
        block.title, block.excerpt = callee.title(), code_of(callee.function, summary=True)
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

    def _add_notes(self, fixed: list[str]) -> None:
        lists = {"Left out": self._left_out, "Calls not resolved": self._unresolved}
        for most in (_MOST_NAMES, 6, 3, 1, 0):
            notes = [_note(label, names, most) for label, names in lists.items() if names]
            self.page.notes = fixed + notes
            if self._fits(self.tokens):
                return
        self.page.notes = []

    def _fits(self, room: float) -> bool:
        return size_of(self.page.render()) <= room


def _note(label: str, names: list[str], most: int) -> str:
    distinct = list(dict.fromkeys(map(quoted, names)))
    rest = [f"{len(distinct) - most} not named here"] if len(distinct) > most else []
    return f"{label}: {', '.join([*distinct[:most], *rest])}."


def _place(definition: Function | Class) -> tuple[str, int]:
    return definition.module.path, definition.line


def _holds(function: Function, module: Module, line: int) -> bool:
    facts = function.facts
    return function.module.path == module.path and facts.start_line <= line <= facts.end_line
