"""The job that works out a file's text with its docstrings repaired."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from msgspec import Struct

from suite_static.analyzer.semantics.scopes import Module
from suite_static.analyzer.syntax.facts import UnreadableFile
from suite_static.workflow.diff.outline import code_digest

if TYPE_CHECKING:
    from suite_static.resolvers.project import Project


class Repair(Struct, array_like=True, frozen=True, order=True, gc=False):
    line: int
    old: str
    new: str


def repair_file(project: Project, module: Module, repairs: list[Repair]) -> dict[int, str]:
    """Give the new text of each line whose repair alters a docstring and nothing else."""
    # A second repair to a line waits for the next pass, when its finding is known to still hold.
    pending = {each.line: each for each in reversed(repairs)}
    choices = {line: _rewrites(module.lines[line - 1], each) for line, each in pending.items()}
    edits = {line: texts[0] for line, texts in choices.items() if texts}
    if not _only_docstrings_change(module, edits, pending):
        edits = {}
        for line, texts in sorted(choices.items()):
            sound = (
                t for t in texts if _only_docstrings_change(module, edits | {line: t}, pending)
            )
            if text := next(sound, None):
                edits[line] = text
    return edits


def _rewrites(text: str, repair: Repair) -> list[str]:
    """Give the line with each whole-word occurrence of the old text replaced, leftmost first."""
    if not repair.old or repair.old == repair.new or {"\n", "\r"} & {*repair.new}:
        return []
    before = r"(?<!\w)" if re.match(r"\w", repair.old) else ""
    after = r"(?!\w)" if re.match(r"\w", repair.old[-1]) else ""
    places = re.finditer(before + re.escape(repair.old) + after, text)
    return [text[: each.start()] + repair.new + text[each.end() :] for each in places]


def _only_docstrings_change(
    module: Module, edits: dict[int, str], repairs: dict[int, Repair]
) -> bool:
    from suite_static.analyzer.syntax.extraction.definitions import extract_facts

    source = "\n".join(edits.get(number, text) for number, text in enumerate(module.lines, 1))
    try:
        edited = Module(module.name, module.path, extract_facts(source), source)
    except UnreadableFile:
        return False
    if _all_but_docstrings(edited) != _all_but_docstrings(module):
        return False
    # An escape or a quote in the new text would not read back as it was written.
    old, new = _docstring_lines(module), _docstring_lines(edited)
    return all(old.get(n) != new.get(n) and _inserted(repairs[n]) in new.get(n, "") for n in edits)


def _inserted(repair: Repair) -> str:
    """Strip the context that the old and the new text share."""
    old, new = repair.old, repair.new
    while old and new and old[0] == new[0]:
        old, new = old[1:], new[1:]
    while old and new and old[-1] == new[-1]:
        old, new = old[:-1], new[:-1]
    return new


def _all_but_docstrings(module: Module) -> object:
    return code_digest(module), [(each.line, each.text) for each in module.facts.comments]


def _docstring_lines(module: Module) -> dict[int, str]:
    texts: dict[int, list[str]] = {}
    for definition in module.facts.definitions:
        if docstring := definition.docstring:
            for line, text in zip(docstring.lines, docstring.text.split("\n"), strict=True):
                texts.setdefault(line, []).append(text)
    return {line: "\n".join(parts) for line, parts in texts.items()}
