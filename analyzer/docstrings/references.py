"""The names that a text links to: Sphinx and MyST roles, mkdocstrings, epytext and See Also."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from suite_static.analyzer.docstrings.parsed import Passage, Reference
from suite_static.analyzer.docstrings.rows import Row, indented_groups, passage

_ROLES = "func|meth|class|exc|attr|mod|data|const|obj|deco"
_NAME = r"[^\W\d]\w*+(?:\.[^\W\d]\w*+)*+"
_LINK = re.compile(
    rf"""(?x) ``.+?`` (?!\])
    | (?<![\w:+]) (?: (?::py)? :(?P<role>{_ROLES}): | \{{(?:py:)?(?P<myst>{_ROLES})\}} )
      `(?P<target>[^`]{{1,300}})`
    | \bL\{{(?P<epytext>[^{{}}]{{1,300}})\}}
    | (?<![\w\])]) \[(?P<label>[^\[\]]{{1,200}})\] \[`?(?P<anchor>[\w.]{{0,200}})`?\]
    | `[^`]*`"""
)
_TARGET = re.compile(rf"(?:[^<]*<\s*)?~?(\.?)({_NAME})(?:\(\))?\s*>?")
_LISTED = re.compile(rf"(?:[-*] )?((?:`?~?{_NAME}`?(?:, *)?)++)(?: ?:(?: |$)|$)")
_FILE_SUFFIXES = (".py", ".pyi", ".txt", ".md", ".rst", ".html", ".json", ".toml", ".org", ".io")


def may_hold_references(text: str) -> bool:
    return ":`" in text or "}`" in text or "L{" in text or "][" in text


def linked_names(rows: Sequence[Row], section: str = "") -> Iterator[Reference]:
    for is_filled, group in groupby(rows, key=lambda row: bool(row.text)):
        paragraph = passage(group, section)
        if is_filled and may_hold_references(paragraph.text):
            yield from _in_paragraph(paragraph)


def listed_names(rows: Sequence[Row]) -> Iterator[Reference]:
    """Read a See Also section's entries, which are names with no markup. Prose there has none."""
    entries = [(row, _LISTED.match(row.text)) for row, _ in indented_groups(rows)]
    if all(listed or may_hold_references(row.text) for row, listed in entries):
        for row, listed in entries:
            for name in re.findall(_NAME, listed[1]) if listed else ():
                if not name.endswith(_FILE_SUFFIXES):
                    yield Reference(name, "obj", row.line, passage([row], "see also"))


def _in_paragraph(paragraph: Passage) -> Iterator[Reference]:
    for link in _LINK.finditer(paragraph.text):
        written = link["target"] or link["epytext"] or link["anchor"] or link["label"] or ""
        target = _TARGET.fullmatch(written.strip("` "))
        if not target or target[2].endswith(_FILE_SUFFIXES):
            continue
        if link["label"] and "." not in target[2]:
            continue  # It may be the label of a Markdown link, or a heading's anchor.
        role = link["role"] or link["myst"] or ("anchor" if link["label"] else "obj")
        start = paragraph.text.rfind(target[2], *link.span())
        line = paragraph.line_at(start)
        yield Reference(target[2], role, line, paragraph, start, bool(target[1]))
