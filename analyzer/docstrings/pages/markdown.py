"""Read Markdown, with the blocks that MkDocs and MyST add to it."""

import re
from functools import cache
from typing import TYPE_CHECKING

from msgspec.structs import replace

from suite_static.analyzer.docstrings.examples import code_block
from suite_static.analyzer.docstrings.pages.page import Heading, PageComment, ParsedPage
from suite_static.analyzer.docstrings.pages.restructured import (
    listed_members,
    note_directive,
    read_restructured,
)
from suite_static.analyzer.docstrings.parsed import Passage, Reference
from suite_static.analyzer.docstrings.rows import NOTHING, Row, end_of_block, passage

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_INFO = re.compile(r"\s*(?:\{([\w:-]+)\}\s*(.*)|\{?\s*\.?([\w+-]*))")
_CODE_DIRECTIVES = ("code", "code-block", "code-cell", "sourcecode", "doctest", "testcode")
_NAMING_DIRECTIVES = ("include", "image", "figure", "option", "envvar")
"""Their argument is a file, a flag or a variable, and stays as prose as in reStructuredText."""
_ADMONITION = re.compile(r"(?m)^( *)(?:!!!|\?\?\?\+?|===|:) +(?=\S.*\n+\1    )")
_COMMENT = re.compile(r"(?s)`+[^`]*`+|<!--(.*?)-->|^% (.*)")
# `::: shop.Cart`, which may be a heading or an item, and doc-builder's `[[autodoc]] shop.Cart`
_MKDOCSTRINGS = re.compile(r"(?:#+ *|[-*] )?(?::::|\[\[autodoc\]\]) *(?:src\.)?([^\W\d][\w.]*)")
_COLON_FENCE = re.compile(r"(:::+)\{([\w:-]+)\} *(.*)")
_TAB = re.compile(r'===[+!]* "(.*)"')
# title: Carts
_YAML_KEY = re.compile(r"""["']?[\w.:-]+["']?:(?: |$)""")
_DEEPEST = 8


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # A fence may follow `<details>` with no blank line, which would hide it in an HTML block.
    return MarkdownIt("commonmark").disable(["inline", "html_block"])


def read_markdown(page: ParsedPage, rows: list[Row], depth: int = 0) -> None:
    margin = min((row.indent for row in rows if row.text), default=0)
    if not depth:
        _blank_front_matter(rows)
    source = "\n".join(row.text and " " * (row.indent - margin) + row.text for row in rows)
    lead_in, comment_end = NOTHING, 0
    # An admonition or a tab holds what is indented under it, just as a list's item does.
    tokens = _parser().parse(_ADMONITION.sub(r"\1-   ", source) + "\n")
    for at, token in enumerate(tokens):
        own = rows[slice(*token.map)] if token.map else []
        if not own or token.type not in ("inline", "fence", "code_block"):
            continue
        if own[0].line <= comment_end:
            _blank([row for row in own if row.line <= comment_end])
        elif token.type == "inline" and tokens[at - 1].type == "heading_open":
            page.headings.append(Heading(own[0].line, int(tokens[at - 1].tag[1]), token.content))
            lead_in = NOTHING
            _note_markers(page, rows, token.map)
            _blank(rows[slice(*tokens[at - 1].map or (0, 0))])
        elif token.type == "inline":
            if token.content.startswith("<!--") and "-->" not in token.content:
                closing = (row.line for row in rows if row.line > own[0].line and "-->" in row.text)
                comment_end = next(closing, 0)
            lead_in = _read_paragraph(page, own) or lead_in
            _note_markers(page, rows, token.map)
        elif depth < _DEEPEST and _read_container(page, token, own, depth):
            lead_in = NOTHING
        else:
            _read_code(page, token, own, lead_in)


def _read_paragraph(page: ParsedPage, rows: list[Row]) -> Passage:
    paragraph = passage(rows)
    for found in _COMMENT.finditer(paragraph.text):
        if text := found[1] or found[2]:
            first, last = paragraph.line_at(found.start()), paragraph.line_at(found.end() - 1)
            page.comments.append(PageComment(first, last, text))
            for row in (row for row in rows if first <= row.line <= last):
                row.text = (
                    row.text.replace(found[0], "").strip() if first == last and found[1] else ""
                )
    return passage(rows)


def _note_markers(page: ParsedPage, rows: list[Row], span: list[int] | None) -> None:
    """Record the lines in a paragraph or a heading that open a block of MkDocs or MyST."""
    for at in range(*span or (0, 0)):
        row = rows[at]
        if target := _MKDOCSTRINGS.fullmatch(row.text):
            options = rows[at + 1 : end_of_block(rows, at + 1, row.indent)]
            page.references.append(Reference(target[1], "anchor", row.line))
            page.references += listed_members(target[1], "anchor", options)
        elif tab := _TAB.fullmatch(row.text):
            last = rows[end_of_block(rows, at + 1, row.indent) - 1]
            page.tabs.append((range(row.line, last.line + 1), tab[1]))
        elif fence := _COLON_FENCE.fullmatch(row.text):
            end = next((n for n in range(at, len(rows)) if rows[n].text == fence[1]), at + 1)
            note_directive(page, fence[2].removeprefix("py:"), fence[3], rows[at:end])


def _read_container(page: ParsedPage, token: "Token", rows: list[Row], depth: int) -> bool:
    """Read a block that looks like code but holds more of the page, as an admonition does."""
    if token.type == "code_block":
        has_fence = any(row.text.startswith(("```", "~~~")) for row in rows)
        if has_fence:
            read_markdown(page, rows, depth + 1)
        return has_fence
    info = _INFO.match(token.info)
    if not info or not info[1] or info[1] in _CODE_DIRECTIVES:
        return False
    name, body = info[1].removeprefix("py:"), rows[1 : 1 + token.content.count("\n")]
    note_directive(page, name, info[2], rows)
    _blank([row for row in rows if row not in body])
    if name.endswith(_NAMING_DIRECTIVES):
        rows[0].text = f".. {name}:: {info[2]}"
    if name == "eval-rst":
        read_restructured(page, body)
    else:
        read_markdown(page, body, depth + 1)
    return True


def _read_code(page: ParsedPage, token: "Token", rows: list[Row], lead_in: Passage) -> None:
    first = rows[0].line + (token.type == "fence")
    # The parser has taken off the marks of the quotes and lists around the block.
    lines = token.content.split("\n")[:-1]
    code = [Row(s.strip(), len(s) - len(s.lstrip()), n) for n, s in enumerate(lines, first)]
    info = _INFO.match(token.info)
    language = (info[2] or info[3] or "") if info else ""
    while info and info[1] and code and code[0].text.startswith(":"):
        del code[0]  # A directive's options.
    if "=" in token.info:  # Its title may say that it is wrong, or old.
        lead_in = replace(lead_in, text=f"{lead_in.text} {token.info}")
    page.examples += [replace(e, lead_in=lead_in) for e in code_block("fenced", code, language)]
    _blank(rows)


def _blank_front_matter(rows: list[Row]) -> None:
    """Blank a YAML mapping between `---` lines. Anything else there is a part of the page."""
    end = next((at for at, row in enumerate(rows) if at and row.text in ("---", "...")), 0)
    if rows[0].text == "---" and end and _YAML_KEY.match(rows[1].text):
        outer = (row.text for row in rows[1:end] if row.text and not row.indent)
        if all(_YAML_KEY.match(text) or text.startswith(("#", "- ", "]", "}")) for text in outer):
            _blank(rows[: end + 1])


def _blank(rows: list[Row]) -> None:
    for row in rows:
        row.text = ""
