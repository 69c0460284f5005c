"""Divide a docstring into sections, fields and free text, whatever its style."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from suite_static.analyzer.docstrings.rows import Row, end_of_block, next_filled, opens_entry

_TITLES = {
    "args": "args|arg|arguments|argument|parameters|parameter|params|param|required arguments|"
    "optional arguments|positional arguments|required parameters|optional parameters|"
    "required args|optional args",
    "keywords": "keyword args|keyword arguments|keyword parameters|keyword params|kwargs|keywords|"
    "optional keyword arguments",
    "other": "other parameters|other params|other args|other arguments",
    "returns": "returns|return|return value|return values",
    "yields": "yields|yield",
    "raises": "raises|raise|throws|exceptions",
    "examples": "examples|example|usage|example usage|usage example",
    "text": "attributes|attribute|methods|notes|note|see also|references|warning|warnings|warns|"
    "todo|deprecated|tip|hint|caution|important|attention|danger|receives|properties",
}
KINDS = {title: kind for kind, titles in _TITLES.items() for title in titles.split("|")}
PARAMETER_KINDS = ("args", "keywords", "other")

_UNDERLINE = re.compile(r"-{3,}|={3,}|~{3,}|\^{3,}")
_TITLE = re.compile(r"(#{1,6} |\*\*|:)?([A-Za-z][A-Za-z ]{1,26}?)(?:\*\*)?( ?:(?:\*\*)?(?= |$)|$)")
# "Keyword Args (optional):". In "Args (for `send`):" the entries are another function's.
_QUALIFIED = re.compile(
    r"([A-Z][A-Za-z ]{1,26}?) ?\((?!.*\b(?:of|for|to|in|from|via)\b)[A-Za-z ,-]{1,40}\)(:?)"
)
_FIELD = re.compile(r":[A-Za-z]\w{0,40}(?: |:(?![a-z:]{0,20}`))|@[a-z]{1,20}[ :]")
_TYPED_ENTRY = re.compile(r"\w+ : ")
_DIRECTIVE = re.compile(r"\.\. +([\w:-]{1,30}?) ?::")


class Section(Struct, gc=False):
    form: Literal["text", "underlined", "titled", "field"]
    title: str
    rows: Sequence[Row]

    @property
    def kind(self) -> str:
        return "text" if self.form == "text" else KINDS.get(self.title, "text")


def split_sections(rows: Sequence[Row]) -> Iterator[Section]:
    start = at = 0
    last = Section("text", "", ())
    while at < len(rows):
        found = _section_at(rows, at) if rows[at].text else None
        # A stray field interrupts an underlined list of parameters, which then goes on.
        is_in_list = last.form == "underlined" and last.kind in PARAMETER_KINDS
        if not found and is_in_list and _TYPED_ENTRY.match(rows[at].text):
            end = _end_of_flat_body(rows, at + 1, rows[at].indent, one_paragraph=False)
            found = Section(last.form, last.title, rows[at:end]), end
        if found is None:
            at += 1
            continue
        yield Section("text", "", rows[start:at])
        section, at = found
        start, last = at, last if section.form == "field" else section
        yield section
    yield Section("text", "", rows[start:])


def _section_at(rows: Sequence[Row], at: int) -> tuple[Section, int] | None:
    row = rows[at]
    if _is_underlined(rows, at):
        end = _end_of_flat_body(rows, at + 2, row.indent, one_paragraph=False)
        return Section(
            "underlined", _unqualified(row.text).strip(": *").lower(), rows[at + 2 : end]
        ), end
    if title := _title_at(rows, at):
        return _titled(rows, at, *title)
    if _FIELD.match(row.text):
        end = _end_of_field(rows, at)
        return Section("field", "", rows[at:end]), end
    if directive := _DIRECTIVE.match(row.text):
        end = end_of_block(rows, at + 1, row.indent)
        body = [row.saying(row.text[directive.end() :]), *rows[at + 1 : end]]
        return Section("text", directive[1].lower(), body), end
    return None


def _unqualified(heading: str) -> str:
    match = _QUALIFIED.fullmatch(heading) if heading.endswith((")", "):")) else None
    return (
        match[1] + match[2] if match and KINDS.get(match[1].lower()) in PARAMETER_KINDS else heading
    )


def _is_underlined(rows: Sequence[Row], at: int) -> bool:
    if at + 1 >= len(rows) or rows[at + 1].text[:1] not in ("-", "=", "~", "^"):
        return False
    text = rows[at].text
    if not _UNDERLINE.fullmatch(rows[at + 1].text):
        return False
    return text.strip(": *").lower() in KINDS or (text[:1].isupper() and len(text) < 50)


def _title_at(rows: Sequence[Row], at: int, strict: bool = False) -> tuple[str, str] | None:
    """Give a known title that opens the row, and the rest of the row."""
    text = _unqualified(rows[at].text)
    if text.startswith(("Returns (", "Yields (")) and "):" in text:
        return text.partition(" ")[0].lower(), text.partition(" ")[2]
    match = _TITLE.match(text)
    if not match or match[2].lower() not in KINDS:
        return None
    mark, title, colon = match.groups()
    rest = text[match.end() :].strip()
    if mark == ":" and KINDS[title.lower()] not in PARAMETER_KINDS:
        return None
    # These are a field's tags, and in "param: size: ..." its first colon is only misplaced.
    if (mark == ":" and rest) or (title.lower() in ("param", "arg") and (mark == ":" or rest)):
        return None
    opens_paragraph = at == 0 or not rows[at - 1].text
    if not (colon or mark) and not (opens_paragraph and title[0].isupper()):
        return None
    # In lower case it may be a parameter's name, or the end of a wrapped sentence.
    if title[0].islower() and (strict or not opens_paragraph):
        return None
    if rest and KINDS[title.lower()] in ("text", "examples") and strict:
        return None
    return title.lower(), rest


def _titled(rows: Sequence[Row], at: int, title: str, rest: str) -> tuple[Section, int]:
    head = rows[at]
    first = next_filled(rows, at + 1)
    if first < len(rows) and rows[first].indent > head.indent:
        end = _end_of_indented_body(rows, first, head.indent, KINDS[title])
    elif rest:
        end = _end_of_flat_body(rows, at + 1, head.indent, one_paragraph=True)
    elif KINDS[title] in ("text", "examples") and first > at + 1:
        end = at + 1
    else:
        end = _end_of_flat_body(rows, first, head.indent, one_paragraph=True)
        # Parameters that are not indented may still have blank lines between them.
        while KINDS[title] in PARAMETER_KINDS and (more := next_filled(rows, end)) < len(rows):
            if more == end or rows[more].indent != head.indent or not opens_entry(rows[more].text):
                break
            end = _end_of_flat_body(rows, more + 1, head.indent, one_paragraph=True)
    body = list(rows[at + 1 : end])
    if rest:
        indent = rows[first].indent if first < end else head.indent
        body.insert(0, Row(rest, indent, head.line))
    return Section("titled", title, body), end


def _end_of_indented_body(rows: Sequence[Row], first: int, indent: int, kind: str) -> int:
    for at in range(first + 1, len(rows)):
        row = rows[at]
        if not row.text or row.indent > rows[first].indent:
            continue
        if row.indent <= indent:
            return at
        # A title that was indented by mistake still ends the section.
        if kind not in ("text", "examples") and _title_at(rows, at, strict=True):
            return at
    return len(rows)


def _end_of_flat_body(rows: Sequence[Row], start: int, indent: int, one_paragraph: bool) -> int:
    for at in range(start, len(rows)):
        row = rows[at]
        if not row.text:
            following = rows[at + 1] if at + 1 < len(rows) else row
            goes_on = following.indent > indent or following.text[:2] in ("- ", "* ")
            if one_paragraph and not goes_on:
                return at
        elif _is_underlined(rows, at) or (
            row.indent <= indent and (_title_at(rows, at, strict=True) or _FIELD.match(row.text))
        ):
            return at
    return len(rows)


def _end_of_field(rows: Sequence[Row], start: int) -> int:
    indent = rows[start].indent
    for at in range(start + 1, len(rows)):
        row = rows[at]
        if not row.text or row.indent > indent + 1:
            continue
        # Text straight under a field goes on with it, even if it is not indented.
        ended = row.indent <= indent and not rows[at - 1].text
        if ended or _FIELD.match(row.text) or _DIRECTIVE.match(row.text) or _title_at(rows, at):
            return at
    return len(rows)
