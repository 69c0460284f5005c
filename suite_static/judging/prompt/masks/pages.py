"""Part a page's lines from its comments, both those of its markup and those in its examples."""

import re
from bisect import bisect_right
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from suite_static.analyzer.docstrings.pages import read_page
from suite_static.analyzer.docstrings.parsed import Example
from suite_static.analyzer.syntax.extraction.literals import find_text
from suite_static.judging.prompt.masks.formats import Span
from suite_static.judging.prompt.masks.secrets import TextKind, block_kind

# Inline code comes first, since `<!--` there opens nothing. `[//]: # (text)` is a link to nowhere.
_MARKUP_COMMENT = re.compile(
    r"`[^`\n]+`|(?P<comment>^[ \t]*<!--(?s:.)*?(?:-->|\Z)"
    r"|(?<![\"'])<!--(?s:(?!<!--).)*?-->"
    r"|^ {0,3}\[[^\]\n]*\]: *(?:#|<>) +[(\"'].*)",
    re.MULTILINE,
)
# In shell and configuration, and in languages that write comments as C does.
_OTHER_COMMENT = re.compile(
    r"""'[^'\n]*'|"(?:\\.|[^"\\\n])*"|(?<!\S)(?P<comment>(?:#(?!!)|//).*|/\*\*?\s(?s:(?!/\*).)*?\*/)"""
    r"|^[ \t]*(?P<line>(?:;|-- |REM ).*)",
    re.MULTILINE,
)


@dataclass
class PageLine:
    number: int
    shown: str
    comment: str = ""
    kind: TextKind = "page"


@lru_cache(maxsize=8)
def lines_of(path: str, source: str) -> list[PageLine]:
    page = read_page(path, source)
    lines = [PageLine(number, text) for number, text in enumerate(source.split("\n"), 1)]
    for example in page.examples:
        own = [lines[number - 1] for number in example.lines]
        for line in own:
            line.kind = block_kind("python" if example.kind == "doctest" else example.language)
        _take_out(own, example.source, _comments_in(example))
    python = {number for example in page.examples if example.is_python for number in example.lines}
    text = "\n".join(line.shown for line in lines)
    _take_out(lines, text, _markup_comments(text, python))
    for comment in page.comments:  # Those of reStructuredText and MyST take whole lines.
        own = lines[comment.line - 1 : comment.end_line]
        for line in own if own[0].shown.lstrip().startswith(("..", "%")) else ():
            line.shown, line.comment = "", f"{line.shown} {line.comment}"
    return lines


def _take_out(lines: Sequence[PageLine], text: str, comments: Iterable[Span]) -> None:
    """Move spans of a text out of the lines, which hold its rows with other margins and spacing."""
    breaks = [found.end() for found in re.finditer("\n", text)]
    for start, end in comments:
        for row, part in enumerate(text[start:end].split("\n"), bisect_right(breaks, start)):
            line, words = lines[row], r"\s*".join(map(re.escape, part.split()))
            found = re.fullmatch(rf"(.*){words}(.*)", line.shown)
            line.shown = "".join(found.groups()).rstrip() if found else ""
            line.comment += f" {part}"


def _comments_in(example: Example) -> Iterator[Span]:
    source = example.source
    if not example.is_python:
        matches = _OTHER_COMMENT.finditer(source)
        yield from (found.span(found.lastgroup) for found in matches if found.lastgroup)
        return
    for part in find_text(source):
        # A block that names no language may be no Python, and hold `https://host/#anchor`.
        if part.kind == "comment" and source[part.start - 2 : part.start] not in ("/#", "$#"):
            yield part.start - 1, part.end


def _markup_comments(text: str, python_lines: Container[int]) -> Iterator[Span]:
    at, line = 0, 1
    while found := _MARKUP_COMMENT.search(text, at):
        line += text.count("\n", at, found.start())
        is_code = line in python_lines and text[found.start() - 1] != "\n"
        at = found.start() + 1 if is_code else found.end()
        line += text.count("\n", found.start(), at)
        if found["comment"] and not is_code:
            yield found.span()
