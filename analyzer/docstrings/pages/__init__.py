"""Markdown and reStructuredText pages, read into claims. No directive is run, no file included."""

from functools import lru_cache

from suite_static.analyzer.docstrings.pages.markdown import read_markdown
from suite_static.analyzer.docstrings.pages.page import ParsedPage
from suite_static.analyzer.docstrings.pages.restructured import read_restructured
from suite_static.analyzer.docstrings.rows import Row, with_plain_spaces


def read_page(path: str, text: str, first_line: int = 1) -> ParsedPage:
    """Read a page, or a notebook's Markdown cell that starts on `first_line`."""
    return _read(path, text, first_line)


@lru_cache(maxsize=8)
def _read(path: str, text: str, first_line: int) -> ParsedPage:
    lines = with_plain_spaces(text.expandtabs(4)).split("\n")
    rows = [
        Row(line.strip(), len(line) - len(line.lstrip()), number)
        for number, line in enumerate(lines, first_line)
    ]
    page = ParsedPage(text, rows)
    (read_restructured if path.lower().endswith(".rst") else read_markdown)(page, rows)
    return page
