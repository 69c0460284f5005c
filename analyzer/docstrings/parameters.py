"""Read the entries of a section of parameters."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from suite_static.analyzer.docstrings.markup import (
    LONGEST_HEAD,
    closing_bracket,
    open_brackets,
    plain,
    without_bullet,
)
from suite_static.analyzer.docstrings.parsed import NamedEntry, ParameterSection
from suite_static.analyzer.docstrings.rows import Row, indented_groups, opens_entry, passage
from suite_static.analyzer.docstrings.types import read_type, split_outside_brackets

_NAME = r"[`*\\]{0,6}[^\W\d](?:\w|\\_){0,80}+[`*]{0,4}+"
_NAMES = re.compile(rf"{_NAME}(?:(?: ?, ?(?:and )?| ?/ ?| and ){_NAME}){{0,20}}")
_BETWEEN_NAMES = re.compile(r", ?and |[,/]| and ")
_SEPARATOR = re.compile(r" *(?::(?!//|:|[a-z:]{1,20}:`)|(?<= )(?:--?|\u2013|\u2014)(?= |$)|$)")
_STARS: tuple[Literal["", "*", "**"], ...] = ("", "*", "**")
_LABEL = re.compile(
    r"Notes?|NOTES?|NB|Examples?|Defaults?|See|TODO|FIXME|XXX|Warning|WARNING|Returns?|Raises|"
    r"Yields|None|Optional|Required|Options|Usage|Deprecated|Important|Hint|Tip|References?|True|"
    r"False|Type|Format|Values|Where|Or|OR"
)


class _Entry(Struct, gc=False):
    names: str
    line: int
    type: list[Row]
    description: list[Row]


def read_parameters(
    rows: Sequence[Row], section: ParameterSection, typed: bool
) -> Iterator[NamedEntry]:
    """Read each entry. With `typed`, as in the NumPy style, a colon is followed by the type."""
    entries: list[_Entry] = []
    last_line = -1
    for head, under in indented_groups(rows):
        in_list = bool(entries) and head.text != without_bullet(head.text) and not _listed(rows)
        if not in_list and (entry := _entry(head, under, typed)):
            entries.append(entry)
        elif entries and head.line == last_line + 1 and not typed and "):" not in head.text:
            entries[-1].description += [head, *under]
        else:
            continue
        last_line = (under[-1] if under else head).line
    for entry in entries:
        yield from claims_for(entry.names, entry.line, entry.type, entry.description, section)


def read_unheaded(rows: Sequence[Row]) -> Iterator[NamedEntry]:
    """Read the entries that follow some text with no heading between."""
    start = next((at for at, row in enumerate(rows) if opens_entry(row.text)), len(rows))
    return read_parameters(rows[start:], "unheaded", typed=False)


def _listed(rows: Sequence[Row]) -> bool:
    """Tell whether the entries themselves are bullets, as opposed to lists within them."""
    first = next((row.text for row in rows[:3] if row.text), "")
    return first != without_bullet(first)


def are_names(text: str) -> bool:
    return bool(_NAMES.fullmatch(text))


def claims_for(
    names: str,
    line: int,
    type_rows: Sequence[Row],
    description_rows: Sequence[Row],
    section: ParameterSection,
) -> Iterator[NamedEntry]:
    written = [names] if names.isidentifier() else _BETWEEN_NAMES.split(names)
    type_text, description = passage(type_rows), passage(description_rows)
    types = split_outside_brackets(type_text.text, commas_only=True) if len(written) > 1 else []
    if len(types) >= len(written) and len({*types[: len(written)]}) == 1:
        # In "x, y : float, float" each name has its own type, and none is a pair.
        type_text = passage([type_rows[0].saying(", ".join(types[len(written) - 1 :]))])
    for part in written:
        marked = part if part.isidentifier() else plain(part.strip()).replace("\\", "").strip("`")
        stars = _STARS[min(len(marked) - len(marked.lstrip("*")), 2)]
        name = marked.strip("*`")
        yield NamedEntry(name, stars, line, type_text, description, section, len(written) > 1)


def _entry(head: Row, under: Sequence[Row], typed: bool) -> _Entry | None:
    text = without_bullet(head.text)
    names = _NAMES.match(text, 0, LONGEST_HEAD)
    if not names or _LABEL.fullmatch(names[0].strip("*`")):
        return None
    if names[0].startswith("*`") and not names[0].endswith("*"):
        return None  # A bullet that lacks its space.
    name, _, written = text.partition(", ")
    if under and name.isidentifier() and ":" not in text and _is_plain_type(written):
        return _Entry(name, head.line, [head.saying(written)], list(under))  # "smooth, boolean"
    rest = text[names.end() :]
    if rest.lstrip().startswith("("):
        return _bracketed(names[0], head.saying(rest), under)
    separator = _SEPARATOR.match(rest)
    if not separator:
        return None
    if not rest and not under and not text.startswith(("*", "\\*")):
        return None  # A word alone is as likely the end of a sentence.
    after = head.saying(rest[separator.end() :])
    if not after.text or ":" not in separator[0] or not (typed or (rest[0] == " " and under)):
        return _Entry(names[0], head.line, [], [after, *under])
    type_rows = wrapped_type(after, under)
    return _Entry(names[0], head.line, type_rows, list(under[len(type_rows) - 1 :]))


def _is_plain_type(text: str) -> bool:
    kinds = read_type(text).kinds
    return bool(kinds) and None not in kinds


def wrapped_type(first: Row, under: Sequence[Row]) -> list[Row]:
    """Collect a type that may run on: after a backslash, a comma or an open bracket."""
    rows, depth = [first], 0
    for row in under[:8]:
        last = rows[-1].text
        depth += open_brackets(last)
        if depth <= 0 and not last.endswith(("\\", ",", " or", "|")):
            break
        rows[-1] = rows[-1].saying(last.rstrip("\\"))
        rows.append(row)
    return rows


def _bracketed(names: str, first: Row, under: Sequence[Row]) -> _Entry | None:
    """Read `(type): description`, where the type may take several lines."""
    rows = [first, *under]
    close = closing_bracket(" ".join(row.text for row in rows[:8]))
    if close < 0:
        return None
    last = 0
    while close > len(rows[last].text):
        close -= len(rows[last].text) + 1
        last += 1
    rest = rows[last].text[close + 1 :]
    separator = _SEPARATOR.match(rest)
    if not separator:
        return None
    type_rows = [*rows[:last], rows[last].saying(rows[last].text[:close])]
    type_rows[0] = first.saying(type_rows[0].text[1:])
    description = [rows[last].saying(rest[separator.end() :]), *rows[last + 1 :]]
    return _Entry(names, first.line, type_rows, description)
