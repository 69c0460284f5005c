"""Cut pieces of source for a prompt, without comments, remembering each line's number."""

from __future__ import annotations

import inspect
import re
from bisect import bisect_left
from collections.abc import Iterable
from textwrap import shorten
from typing import TYPE_CHECKING

from msgspec import Struct

from suite_static.judging.prompt.masking import mask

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


def docstring_of(function: Function) -> Excerpt:
    """Every docstring that describes the function, dedented."""
    rows: list[tuple[int, str]] = []
    for docstring in function.docstrings:
        first, *rest = docstring.text.split("\n")
        margin = min((len(row) - len(row.lstrip()) for row in rest if row.strip()), default=0)
        texts = [first.strip(), *(row[margin:].rstrip() for row in rest)]
        filled = [place for place, text in enumerate(texts) if text]
        if filled:
            rows += [(docstring.start_line, "")] if rows else []
            rows += list(zip(docstring.lines, texts, strict=True))[filled[0] : filled[-1] + 1]
    return _excerpt(function.module, rows)


def code_of(function: Function, *, summary: bool = False) -> Excerpt:
    """The whole definition with no docstring in it, save the summary line when asked for."""
    facts = function.facts
    rows = _uncommented(function.module, facts.start_line, facts.end_line)
    for each in (function, *nested_in(function)):
        if each.facts.docstring:
            _cut_docstring(rows, each, each.facts.docstring, summary and each is function)
    return _dedented(function.module, rows)


def header_of(definition: Function | Class, *, summary: bool = True) -> Excerpt:
    """The decorators, the signature and the docstring's first paragraph."""
    facts = definition.facts
    rows = _uncommented(definition.module, facts.start_line, facts.end_line)
    text = "\n".join(rows[line] for line in range(facts.line, facts.end_line + 1))
    header = text[: _header_end(text)].split("\n")
    rows = {line: row for line, row in rows.items() if line < facts.line}
    rows.update(enumerate(header, facts.line))
    if summary and facts.docstring:
        _put_summary(rows, definition, facts.docstring)
    return _dedented(definition.module, rows)


def statement_at(module: Module, first: int, last: int) -> Excerpt:
    return _dedented(module, _uncommented(module, first, last))


def joined(first: Excerpt, second: Excerpt) -> Excerpt:
    return Excerpt(first.path, f"{first.text}\n{second.text}", first.lines + second.lines)


def comments_on(function: Function) -> Excerpt:
    """The comments in a function and just above it. They are never sent."""
    module, first = function.module, function.facts.start_line
    while first > 1 and module.lines[first - 2].lstrip().startswith("#"):
        first -= 1
    last = function.facts.end_line
    while last < len(module.lines) and re.match(r"\s+#", module.lines[last]):
        last += 1
    found = [each for each in module.facts.comments if first <= each.line <= last]
    return _excerpt(module, [(each.line, each.text) for each in found])


def nested_in(function: Function | Class) -> list[Function | Class]:
    definitions = function.module.definitions
    start = bisect_left(definitions, function.line + 1, key=lambda each: each.line)
    end = bisect_left(definitions, function.facts.end_line + 1, key=lambda each: each.line)
    return definitions[start:end]


def _uncommented(module: Module, first: int, last: int) -> dict[int, str]:
    rows = dict(enumerate(module.lines[first - 1 : last], first))
    comments = module.facts.comments
    start = bisect_left(comments, first, key=lambda each: each.line)
    end = bisect_left(comments, last + 1, key=lambda each: each.line)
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


def _cut_docstring(
    rows: dict[int, str], owner: Function | Class, docstring: Docstring, summary: bool
) -> None:
    last = min(docstring.end_line + 1, owner.facts.end_line)
    text = "\n".join(rows[line] for line in range(owner.line, last + 1))
    found = _DOCSTRING.match(text, _header_end(text))
    if found is None:
        return
    before, after = text[: found.start()], text[found.end() :]
    gap = "\n" * found[0].count("\n")
    indent = _indent(rows[docstring.start_line]) if gap else ""
    rows.update(enumerate((before + gap + indent + after).split("\n"), owner.line))
    if summary:
        _put_summary(rows, owner, docstring)


def _put_summary(rows: dict[int, str], owner: Function | Class, docstring: Docstring) -> None:
    paragraph = mask(inspect.cleandoc(docstring.text)).split("\n\n")[0]
    summary = shorten(paragraph, SUMMARY_LENGTH, placeholder=" ...")
    line = docstring.start_line
    if summary and not rows.get(line, "").strip():
        rows[line] = f'{_indent(owner.module.lines[line - 1])}"""{summary}"""'


def _indent(row: str) -> str:
    return row[: len(row) - len(row.lstrip())]


def _dedented(module: Module, rows: dict[int, str]) -> Excerpt:
    filled = [(line, row.rstrip()) for line, row in sorted(rows.items()) if row.strip()]
    margin = _indent(filled[0][1]) if filled else ""
    return _excerpt(module, ((line, row.removeprefix(margin)) for line, row in filled))


def _excerpt(module: Module, rows: Iterable[tuple[int, str]]) -> Excerpt:
    kept = list(rows)
    text = "\n".join(row for _, row in kept)
    # A lone surrogate, from an escape in a docstring, cannot be encoded.
    text = text.encode("utf-8", "backslashreplace").decode()
    return Excerpt(module.path, text, tuple(line for line, _ in kept))
