"""Read what a function is said to return, yield or raise."""

import re
from collections.abc import Iterator, Sequence

from suite_static.analyzer.docstrings.markup import (
    LONGEST_HEAD,
    closing_bracket,
    plain,
    split_at_colon,
    without_bullet,
)
from suite_static.analyzer.docstrings.parameters import are_names, wrapped_type
from suite_static.analyzer.docstrings.parsed import RaiseEntry, ResultEntry
from suite_static.analyzer.docstrings.rows import NOTHING, Row, indented_groups, passage

_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}")
_TYPE_WORDS = re.compile(r"[\w.~-]*+(?:(?: ?[,|/] ?(?:or )?| (?:or|of|to) )[\w.~-]++)*+")
_NAMED = re.compile(r"([a-z_]\w{0,80}) \((.+)\)")
_EXCEPTION = re.compile(
    r"(?:(?::[a-z]{1,12}){1,3}:)?`{1,2}[^`]{1,200}`{1,2}|[CL]\{[^{}]{1,200}\}|"
    r"\*{0,2}[~.]{0,2}[^\W\d](?:\.?\w){0,200}\*{0,2}"
)
_AND = re.compile(r" ?[,|/] ?(?:or |and )?| or | and ")
_AFTER_EXCEPTIONS = re.compile(r" *(?::(?![a-z:]{1,20}:`)|--?(?= )|\u2013|\u2014|\.?$)")
_CLASS_NAME = re.compile(r"[A-Z]\w*[a-z][A-Z]|[A-Z]{2,}[a-z]{2}|Exception$|Error$|Warning$")
_NOT_EXCEPTIONS = re.compile(r"None|Nothing|Note|If|When|See|Otherwise|Example|TODO|N")


def looks_like_type(text: str) -> bool:
    if len(text) > LONGEST_HEAD:
        return False
    text = plain(text).strip()
    if not text or text.endswith("."):
        return False
    for _ in range(4):
        text = _BRACKETED.sub("_", text)
    return bool(_TYPE_WORDS.fullmatch(text.replace(" _", "_")))


def read_numpy_results(rows: Sequence[Row]) -> list[ResultEntry]:
    groups = list(indented_groups(rows))
    results = [_numpy_result(head, under) for head, under in groups]
    if results and results[0] is None:
        return read_google_results(rows)
    read = [result for result in results if result]
    stray = [head for (head, _), result in zip(groups, results, strict=True) if not result]
    # A line that fits no entry leaves the number of results in doubt, so it is kept, untyped.
    doubts = (
        head
        for head in stray
        if (len(read) > 1 or split_at_colon(head.text)) and not head.text.startswith(".. ")
    )
    return read + [ResultEntry(head.line, "", NOTHING, passage([head])) for head in doubts]


def _numpy_result(head: Row, under: Sequence[Row]) -> ResultEntry | None:
    if head.text.startswith(".. "):
        return None
    name, rest = split_at_colon(head.text) or ("", head.text)
    if name and not are_names(name.strip().strip("()[]")):
        return _google_result(head, under)
    if not under and not name.endswith(" ") and not looks_like_type(rest):
        return _google_result(head, under) if name else None
    if name and not name.endswith(" ") and rest.count(" ") > 3 and not looks_like_type(rest):
        return _google_result(head, under)
    type_rows = wrapped_type(head.saying(rest), under)
    description = passage(under[len(type_rows) - 1 :])
    return ResultEntry(head.line, plain(name.strip()), passage(type_rows), description)


def read_google_results(rows: Sequence[Row]) -> list[ResultEntry]:
    """Read one entry, or several if each outermost line has the form of one."""
    groups = list(indented_groups(rows))
    if not groups:
        return []
    results = [_google_result(head, under) for head, under in groups]
    if all(results) and all(split_at_colon(head.text) for head, _ in groups):
        return [result for result in results if result]
    head, *others = [row for row in rows if row.text]
    if len(groups) == 1 and looks_like_type(head.text):
        return [ResultEntry(head.line, "", passage([head]), passage(others))]
    whole = _google_result(head, others)
    return [whole or ResultEntry(head.line, "", NOTHING, passage(rows))]


def _google_result(head: Row, under: Sequence[Row]) -> ResultEntry | None:
    text = without_bullet(head.text)
    halves = split_at_colon(text)
    if not halves or not looks_like_type(halves[0]):
        return None
    name, written = "", halves[0].strip()
    if named := _NAMED.fullmatch(written):
        if named[1] not in ("tuple", "list", "dict", "set"):
            name, written = named[1], named[2]
    elif written[0] == "(" and closing_bracket(written) == len(written) - 1 and "," not in written:
        written = written[1:-1]
    description = passage([head.saying(halves[1]), *under])
    return ResultEntry(head.line, name, passage([head.saying(written)]), description)


def read_raises(rows: Sequence[Row]) -> Iterator[RaiseEntry]:
    entries: list[tuple[list[str], list[Row]]] = []
    for head, under in indented_groups(rows):
        names, rest = leading_exceptions(without_bullet(head.text))
        so_far = "".join(row.text for row in entries[-1][1][-5:]) if entries else ""
        # A wrapped line inside brackets may start with a class too.
        if names and so_far.count("(") <= so_far.count(")"):
            entries.append((names, [head.saying(rest), *under]))
        elif entries:
            entries[-1][1].extend([head, *under])
    for names, described in entries:
        description = passage(described)
        for name in names:
            yield RaiseEntry(name, described[0].line, description, len(names) > 1)


def leading_exceptions(text: str) -> tuple[list[str], str]:
    """Split off the names of exceptions with which `text` starts."""
    names: list[str] = []
    at = end = 0
    while len(names) < 20 and (match := _EXCEPTION.match(text, at)):
        name = plain(match[0]).lstrip("~.")
        last = name.rpartition(".")[2]
        closed = _AFTER_EXCEPTIONS.match(text, match.end()) or _AND.match(text, match.end())
        marked = match[0][-1] in "`}"
        likely = (closed or marked) and (last[:1].isupper() or ("." in name and len(last) > 3))
        if not name.replace(".", "").isidentifier() or _NOT_EXCEPTIONS.fullmatch(name):
            break
        if not likely and not _CLASS_NAME.match(last):
            break
        names.append(name)
        end = match.end()
        joiner = _AND.match(text, end)
        if not joiner:
            break
        at = joiner.end()
    separator = _AFTER_EXCEPTIONS.match(text, end) if names else None
    return names, text[separator.end() if separator else end :].lstrip(", ")
