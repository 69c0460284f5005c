"""The names that a text links to: Sphinx and MyST roles, mkdocstrings, epytext and See Also."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from suite_static.analyzer.docstrings.parsed import Passage, Reference
from suite_static.analyzer.docstrings.rows import Row, indented_groups, passage

_ROLES = "func|meth|class|exc|attr|mod|data|const|obj|deco|any"
NAME = r"[^\W\d]\w*+(?:\.[^\W\d]\w*+)*+"
# :meth:`Cart.add`, {meth}`Cart.add`, L{Cart}, [a cart][shop.Cart], [](#shop.Cart), [](shop.Cart)
_LINK = re.compile(
    rf"""(?x) ``.+?`` (?!\])
    | (?<![\w:+]) (?: (?::py)? :(?P<role>{_ROLES}): | \{{(?:py:)?(?P<myst>{_ROLES})\}} )
      `(?P<target>[^`]{{1,300}})`
    | \bL\{{(?P<epytext>[^{{}}]{{1,300}})\}}
    | (?<![\w\])]) \[(?P<label>[^\[\]]{{1,200}})\] \[`?(?P<anchor>[\w.]{{0,200}})`?\]
    | (?:\]\((?:project:)?|<project:) \#(?P<fragment>[\w.]{{1,200}}) [)>]
    | \[\]\((?P<bare>\w{{1,99}}\.[\w.]{{1,200}})\)
    | `[^`]*`"""
)
_TARGET = re.compile(rf"(?:[^<]*<\s*)?~?(\.?)({NAME})(?:\(\))?\s*>?")
# open_cart, close_cart : Make one, and drop it.
_LISTED = re.compile(rf"(?:[-*] )?((?:`?~?{NAME}`?(?:, *)?)++)(?: ?:(?: |$)|$)")
_FILE_SUFFIXES = (
    ".py", ".pyi", ".txt", ".md", ".rst", ".html", ".json", ".toml", ".yml", ".yaml", ".ini",
    ".cfg", ".conf", ".org", ".io", ".com",
)  # fmt: skip


def is_file_name(name: str) -> bool:
    """Tell whether a dotted name ends as that of a file or a site does."""
    return name.endswith(_FILE_SUFFIXES)


def may_hold_references(text: str) -> bool:
    return any(sign in text for sign in (":`", "}`", "L{", "][", "(#", ":#", "[]("))


def linked_names(rows: Sequence[Row], section: str = "") -> Iterator[Reference]:
    # `[label]: address` makes `[words][label]` a plain link.
    defined = {
        row.text[1:].partition("]:")[0].strip("`").lower() for row in rows if "]:" in row.text
    }
    for is_filled, group in groupby(rows, key=lambda row: bool(row.text)):
        paragraph = passage(group, section)
        if is_filled and may_hold_references(paragraph.text):
            links = _in_paragraph(paragraph)
            yield from (f for f in links if f.role != "anchor" or f.name.lower() not in defined)


def listed_names(rows: Sequence[Row]) -> Iterator[Reference]:
    """Read a See Also section's entries, which are names with no markup. Prose there has none."""
    entries = [(row, _LISTED.match(row.text)) for row, _ in indented_groups(rows)]
    if all(listed or may_hold_references(row.text) for row, listed in entries):
        for row, listed in entries:
            for name in re.findall(NAME, listed[1]) if listed else ():
                if not is_file_name(name):
                    yield Reference(name, "obj", row.line, passage([row], "see also"))


def summarised_names(rows: Sequence[Row]) -> Iterator[Reference]:
    """Read the body of an `autosummary` directive, which has options and then a name to a line."""
    for row in rows:
        if entry := re.fullmatch(rf"~?({NAME})(?:\(.*\))?", row.text):
            yield Reference(entry[1], "obj", row.line)


def _in_paragraph(paragraph: Passage) -> Iterator[Reference]:
    for link in _LINK.finditer(paragraph.text):
        anchor = link["fragment"] or link["bare"] or link["anchor"] or link["label"]
        written = link["target"] or link["epytext"] or anchor or ""
        target = _TARGET.fullmatch(written.strip("` "))
        if not target or is_file_name(target[2]):
            continue
        if anchor and "." not in target[2]:
            continue  # It may be the label of a Markdown link, or a heading's anchor.
        role = link["role"] or link["myst"] or ("anchor" if anchor else "obj")
        start = paragraph.text.rfind(target[2], *link.span())
        line = paragraph.line_at(start)
        yield Reference(target[2], role, line, paragraph, start, bool(target[1]))
