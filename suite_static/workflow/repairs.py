"""The job that works out a file's text with its docstrings repaired."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from msgspec import Struct

from suite_static.analyzer.documents import documents_in
from suite_static.analyzer.semantics.scopes import Module
from suite_static.analyzer.syntax.facts import UnreadableFile
from suite_static.workflow.digests import code_digest

if TYPE_CHECKING:
    from suite_static.analyzer.checking import Violation
    from suite_static.resolvers.project import Project


Edits = dict[int, str | None]
"""The new text of each line. None deletes it."""

_HEADING = re.compile(r"[A-Z][a-z]+(?: [A-Za-z]+)?:")


class Repair(Struct, array_like=True, frozen=True, gc=False):
    """A `Fix`, with its line."""

    line: int
    old: str
    new: str | None
    after: str = ""
    other_lines: tuple[int, ...] = ()


def repair_for(violation: Violation) -> Repair | None:
    """Give a finding's repair, if it has one and the text is in the file that was checked."""
    found, fix = violation.contradiction, violation.contradiction.fix
    if fix is None or violation.doc_path:
        return None
    return Repair(found.doc_line, fix.old, fix.new, fix.after, fix.other_lines)


def repair_file(project: Project, module: Module, repairs: list[Repair]) -> Edits:
    """Give the edits of each repair that alters a docstring and nothing else."""
    # A second repair to a line waits for the next pass, when its finding is known to still hold.
    pending: dict[int, Repair] = {}
    for repair in repairs:
        if not pending.keys() & (lines := {repair.line, *repair.other_lines}):
            pending |= dict.fromkeys(lines, repair)
    choices = [_rewrites(module.lines, repair) for repair in dict.fromkeys(pending.values())]
    edits = {line: text for ways in choices for way in ways[:1] for line, text in way.items()}
    if not _only_docstrings_change(module, edits, pending):
        edits = {}
        for ways in choices:
            edits |= next(
                (w for w in ways if _only_docstrings_change(module, edits | w, pending)), {}
            )
    tidied = edits | dict.fromkeys(_empty_headings(module.lines, edits))
    return tidied if tidied != edits and _only_docstrings_change(module, tidied, pending) else edits


def _rewrites(lines: list[str], repair: Repair) -> list[Edits]:
    """List the ways to make a repair, best first: its line may have the old text in code too."""
    numbers = (repair.line, *repair.other_lines)
    if repair.new is None:
        return [dict.fromkeys(numbers)]
    if not repair.old or repair.old == repair.new or {"\n", "\r"} & {*repair.new}:
        return []
    before = r"(?<!\w)" if re.match(r"\w", repair.old) else ""
    after = r"(?!\w)" if re.match(r"\w", repair.old[-1]) else ""
    pattern = re.compile(before + re.escape(repair.old) + after)

    def replaced(text: str) -> list[str]:
        start = text.lower().find(repair.after)
        places = sorted(pattern.finditer(text), key=lambda place: place.start() < start)
        return [f"{text[: place.start()]}{repair.new}{text[place.end() :]}" for place in places]

    others = {n: text for n in repair.other_lines for text in replaced(lines[n - 1])[:1]}
    return [{**others, repair.line: text} for text in replaced(lines[repair.line - 1])]


def _empty_headings(lines: list[str], edits: Edits) -> Iterator[int]:
    """Yield the lines of each heading whose last entry is deleted, with a blank line before it."""
    gone = {number for number, text in edits.items() if text is None}
    for first in (number for number in gone if number - 1 not in gone):
        above = lines[first - 2]
        is_underlined = set(above.strip()) == {"-"}
        rest = (text for n, text in enumerate(lines[first:], first + 1) if n not in gone)
        following, beyond = [*islice(filter(str.strip, rest), 2), "", ""][:2]
        if is_underlined:
            is_empty = set(beyond.strip()) == {"-"} or following.strip() in ('"""', "'''")
        else:
            is_empty = bool(_HEADING.fullmatch(above.strip())) and _indent(following) <= _indent(
                above
            )
        if is_empty:
            top = first - 1 - is_underlined
            yield from range(top - (not lines[top - 2].strip()), first)


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())


def _only_docstrings_change(module: Module, edits: Edits, repairs: dict[int, Repair]) -> bool:
    from suite_static.analyzer.syntax.extraction.definitions import extract_facts

    if module.is_page:
        return True
    # A deleted line is left blank here, so that the others keep their numbers.
    source = "\n".join(edits.get(n, text) or "" for n, text in enumerate(module.lines, 1))
    try:
        edited = Module(module.name, module.path, extract_facts(source), source)
    except UnreadableFile:
        return False
    if _all_but_docstrings(edited) != _all_but_docstrings(module):
        return False
    # An escape or a quote in the new text would not read back as it was written.
    old, new = _docstring_lines(module), _docstring_lines(edited)
    return all(
        n in old
        if text is None
        else old.get(n) != new.get(n) and str(repairs[n].new) in new.get(n, "")
        for n, text in edits.items()
    )


def _all_but_docstrings(module: Module) -> object:
    texts = (text for document in documents_in(module) for text in document.texts)
    strings = {text.string for text in texts if text.string}
    strings |= {part for string in strings for part in string.children if part.op == "str"}
    comments = [(c.line, c.text) for c in module.facts.comments if not c.text.startswith("#:")]
    return code_digest(module, strings), comments


def _docstring_lines(module: Module) -> dict[int, str]:
    texts: dict[int, list[str]] = {}
    for docstring in {text.docstring: 0 for found in documents_in(module) for text in found.texts}:
        for line, text in zip(docstring.lines, docstring.text.split("\n"), strict=True):
            texts.setdefault(line, []).append(text)
    return {line: "\n".join(parts) for line, parts in texts.items()}
