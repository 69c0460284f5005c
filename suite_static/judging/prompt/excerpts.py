"""Cut pieces of source for a prompt, without comments, remembering each line's number."""

from __future__ import annotations

import inspect
import re
from bisect import bisect_left
from collections.abc import Iterable
from itertools import groupby
from textwrap import shorten
from typing import TYPE_CHECKING

from msgspec import Struct

from suite_static.judging.prompt.dependencies import nested_in
from suite_static.judging.prompt.masking import Masker
from suite_static.judging.prompt.masks.pages import lines_of
from suite_static.output.text_safety import visible

if TYPE_CHECKING:
    from suite_static.analyzer.semantics.scopes import Class, Function, Module
    from suite_static.analyzer.syntax.facts import Docstring

SUMMARY_LENGTH = 200

_STRING = (
    r"""(?:'''(?:\\.|[^\\])*?'''|\"\"\"(?:\\.|[^\\])*?\"\"\""""
    r"""|'(?:\\.|[^\\'\n])*+'|"(?:\\.|[^\\"\n])*+")"""
)
_HEADER_PART = re.compile(rf"{_STRING}|[][(){{}}:]", re.DOTALL)
_DOCSTRING = re.compile(
    rf"(?:[\s\\]*+\()++(?:[\s\\]*+[rRuU]?{_STRING})++(?:\s*+\))++[ \t]*;?"
    rf"|[\s\\]*+(?:[rRuU]?{_STRING}(?:[ \t]|\\\n)*+)++;?",
    re.DOTALL,
)


class Excerpt(Struct, frozen=True):
    """Text as the model sees it."""

    path: str
    text: str
    lines: tuple[int, ...]
    """For each line of `text`, its line in the file."""


def docstring_of(function: Function | Class, masker: Masker) -> Excerpt:
    """Every docstring that describes the definition, dedented."""
    rows: list[tuple[int, str]] = []
    for docstring in function.docstrings:
        first, *rest = masker.text(docstring.text, "docstring").split("\n")
        margin = min((len(row) - len(row.lstrip()) for row in rest if row.strip()), default=0)
        texts = [first.strip(), *(row[margin:].rstrip() for row in rest)]
        filled = [place for place, text in enumerate(texts) if text]
        if filled:
            rows += [(docstring.start_line, "")] if rows else []
            rows += list(zip(docstring.lines, texts, strict=True))[filled[0] : filled[-1] + 1]
    return _excerpt(function.module, rows)


def prose_at(page: Module, lines: range, masker: Masker) -> Excerpt:
    """A part of a page. A line that held only a comment is left out."""
    every = lines_of(page.path, page.source)[lines.start - 1 : lines.stop - 1]
    kept = [line for line in every if line.shown.strip() or not line.comment]
    text = "\n".join(
        masker.text("\n".join(line.shown for line in run), kind)
        for kind, run in groupby(kept, key=lambda line: line.kind)
    )
    numbers = (line.number for line in kept)
    return _excerpt(page, zip(numbers, text.rstrip().split("\n"), strict=False))


def comments_at(page: Module, lines: range) -> Excerpt:
    """The comments in a part of a page, and in its examples. They are never sent."""
    every = lines_of(page.path, page.source)[lines.start - 1 : lines.stop - 1]
    found = [line for line in every if line.comment]
    text = "\n".join(line.comment for line in found)
    return Excerpt(page.path, text, tuple(line.number for line in found))


def code_of(definition: Function | Class, masker: Masker, *, summary: bool = False) -> Excerpt:
    """The whole definition with no docstring in it, save the summary line when asked for."""
    facts = definition.facts
    rows = _uncommented(definition.module, facts.start_line, facts.end_line, masker)
    for owner in (definition, *nested_in(definition)):
        if docstring := owner.facts.docstring:
            _cut_docstring(rows, owner, docstring)
    if summary:
        _put_summary(rows, definition, masker)
    return _dedented(definition.module, rows)


def header_of(definition: Function | Class, masker: Masker, *, summary: bool = True) -> Excerpt:
    """The decorators, the signature and the docstring's first paragraph."""
    facts = definition.facts
    text = "\n".join(_uncommented(definition.module, facts.line, facts.end_line).values())
    last = facts.line + text.count("\n", 0, _header_end(text))
    rows = _uncommented(definition.module, facts.start_line, last, masker)
    text = "\n".join(rows[line] for line in range(facts.line, last + 1))
    rows.update(enumerate(text[: _header_end(text)].split("\n"), facts.line))
    if summary:
        _put_summary(rows, definition, masker)
    return _dedented(definition.module, rows)


def statement_at(module: Module, first: int, last: int, masker: Masker) -> Excerpt:
    return _dedented(module, _uncommented(module, first, last, masker))


def joined(first: Excerpt, second: Excerpt) -> Excerpt:
    return Excerpt(first.path, f"{first.text}\n{second.text}", first.lines + second.lines)


def comments_on(function: Function | Class) -> Excerpt:
    """The comments in a function and just above it. They are never sent."""
    module, first = function.module, function.facts.start_line
    while first > 1 and module.lines[first - 2].lstrip().startswith("#"):
        first -= 1
    last = function.facts.end_line
    while last < len(module.lines) and re.match(r"\s+#", module.lines[last]):
        last += 1
    found = [comment for comment in module.facts.comments if first <= comment.line <= last]
    text = "\n".join(comment.text for comment in found)
    return Excerpt(module.path, text, tuple(comment.line for comment in found))


def _uncommented(
    module: Module, first: int, last: int, masker: Masker | None = None
) -> dict[int, str]:
    lines = masker.lines(module, first, last) if masker else module.lines[first - 1 : last]
    rows = dict(enumerate(lines, first))
    comments = module.facts.comments
    start = bisect_left(comments, first, key=lambda comment: comment.line)
    end = bisect_left(comments, last + 1, key=lambda comment: comment.line)
    for comment in comments[start:end]:
        rows[comment.line] = rows[comment.line].rstrip().removesuffix(comment.text.rstrip())
    return rows


def _header_end(text: str) -> int:
    """The place just after the colon that opens the body."""
    depth = 0
    for part in _HEADER_PART.finditer(text):
        if part[0] == ":" and depth == 0:
            return part.end()
        depth += (part[0] in "([{") - (part[0] in ")]}")
    return len(text)


def _cut_docstring(rows: dict[int, str], owner: Function | Class, docstring: Docstring) -> None:
    last = min(docstring.end_line + 1, owner.facts.end_line)
    text = "\n".join(rows[line] for line in range(owner.line, last + 1))
    found = _DOCSTRING.match(text, _header_end(text))
    if found is None:
        return
    before, after = text[: found.start()], text[found.end() :]
    gap = "\n" * found[0].count("\n")
    indent = indent_of(rows[docstring.start_line]) if gap else ""
    rows.update(enumerate((before + gap + indent + after).split("\n"), owner.line))


def _put_summary(rows: dict[int, str], owner: Function | Class, masker: Masker) -> None:
    docstring = owner.facts.docstring
    if docstring is None:
        return
    paragraph = masker.text(inspect.cleandoc(docstring.text), "docstring").split("\n\n")[0]
    summary = shorten(paragraph, SUMMARY_LENGTH, placeholder=" ...")
    line = docstring.start_line
    if summary and not rows.get(line, "").strip():
        rows[line] = f'{indent_of(owner.module.lines[line - 1])}"""{summary}"""'


def indent_of(row: str) -> str:
    return row[: len(row) - len(row.lstrip())]


def _dedented(module: Module, rows: dict[int, str]) -> Excerpt:
    filled = [(line, row.rstrip()) for line, row in sorted(rows.items()) if row.strip()]
    margin = indent_of(filled[0][1]) if filled else ""
    return _excerpt(module, ((line, row.removeprefix(margin)) for line, row in filled))


def _excerpt(module: Module, rows: Iterable[tuple[int, str]]) -> Excerpt:
    kept = list(rows)
    text = "\n".join(row for _, row in kept)
    # A lone surrogate, from an escape in a docstring, cannot be encoded.
    text = text.encode("utf-8", "backslashreplace").decode()
    return Excerpt(module.path, visible(text, keep="\n\t"), tuple(line for line, _ in kept))
