"""Read Sphinx fields such as `:param x:`, and their epytext twins such as `@param x:`."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from suite_static.analyzer.docstrings.markup import split_at_colon
from suite_static.analyzer.docstrings.outcomes import leading_exceptions, read_raises
from suite_static.analyzer.docstrings.parameters import are_names, claims_for
from suite_static.analyzer.docstrings.parsed import (
    NamedEntry,
    ParameterSection,
    RaiseEntry,
    ResultEntry,
)
from suite_static.analyzer.docstrings.rows import NOTHING, Row, passage

_TAG = re.compile(r"[:@]([A-Za-z]\w*)")
_NAME_THEN_TYPE = re.compile(r"([\\*\w]{1,80}) ?\((.+)\)")
_LOST_COLON = re.compile(r" (?:(?:int|str|bool|float|list|dict) [a-z]\w*|[a-z]+_\w+)")
# "@param file_name is where to write"
_NO_COLON = re.compile(r" [a-z]+_\w+(?= )")
# ":param int delivery-tag:"
_HYPHENATED = re.compile(r"[a-z]+(?:-[a-z]+)+")
_ARGUMENTS = ("param", "parameter", "arg", "argument")
_KEYWORDS = ("keyword", "key", "kwarg", "kwparam")
_RAISES = ("raises", "raise", "except", "exception", "throws")
RETURN_TAGS = ("return", "returns"), ("rtype", "returntype")
YIELD_TAGS = ("yield", "yields"), ("ytype", "yieldtype")
CLAIM_TAGS = frozenset(
    _ARGUMENTS + _KEYWORDS + _RAISES + ("type", "paramtype") + sum(RETURN_TAGS + YIELD_TAGS, ())
)


class Field(Struct, gc=False):
    tag: str
    argument: str
    """What stands between the tag and the colon."""
    body: list[Row]


def read_field(rows: Sequence[Row]) -> Field:
    head = rows[0]
    match = _TAG.match(head.text)
    tag, rest = (match[1].lower(), head.text[match.end() :]) if match else ("", "")
    argument, text = split_at_colon(rest) or ("", rest)
    if tag in _ARGUMENTS and _LOST_COLON.fullmatch(rest) and rows[1:]:
        argument, text = rest, ""
    elif tag in _ARGUMENTS and not argument and (name := _NO_COLON.match(rest)):
        argument, text = name[0], rest[name.end() :]
    elif tag in RETURN_TAGS[0] and argument.strip() == "type":
        tag, argument = "rtype", ""
    return Field(tag, argument.strip(), [head.saying(text), *rows[1:]])


def field_parameters(fields: Sequence[Field]) -> Iterator[NamedEntry]:
    types = {
        field.argument.lstrip("\\*"): passage(field.body)
        for field in fields
        if field.tag in ("type", "paramtype")
    }
    for field in fields:
        if field.tag not in _ARGUMENTS and field.tag not in _KEYWORDS:
            continue
        names, written = _names_and_type(field.argument)
        head = field.body[0]
        section: ParameterSection = "keywords" if field.tag in _KEYWORDS else "args"
        if not names:
            continue
        for claim in claims_for(names, head.line, [head.saying(written)], field.body, section):
            yield claim if written else replace(claim, type=types.get(claim.name, NOTHING))


def _names_and_type(argument: str) -> tuple[str, str]:
    if are_names(unquoted := argument.strip("'\"")):
        return unquoted, ""
    if match := _NAME_THEN_TYPE.fullmatch(argument):
        return (match[1], match[2]) if are_names(match[1]) else ("", "")
    written, _, name = argument.rpartition(" ")
    # Many words are a sentence whose field lost its colon.
    is_sentence = written.count(" ") > 1 and not re.search(r"[\[(|,`]| or | of ", written)
    is_name = are_names(name) or _HYPHENATED.fullmatch(name)
    return (name, written) if is_name and not is_sentence else ("", "")


def field_results(
    fields: Sequence[Field], tags: tuple[Sequence[str], Sequence[str]]
) -> list[ResultEntry]:
    """Join each description, under the first kind of tag, to its type, under the second."""
    described = [field for field in fields if field.tag in tags[0]]
    # ":rtype size: int" is a slip for a parameter's type.
    typed = [field for field in fields if field.tag in tags[1] and not field.argument]
    results = []
    for at in range(max(len(described), len(typed))):
        first = described[at] if at < len(described) else typed[at]
        description = passage(first.body) if at < len(described) else NOTHING
        written = typed[at].body if at < len(typed) else [first.body[0].saying(first.argument)]
        results.append(ResultEntry(first.body[0].line, "", passage(written), description))
    return results


def field_raises(fields: Sequence[Field]) -> Iterator[RaiseEntry]:
    for field in fields:
        if field.tag not in _RAISES:
            continue
        if not field.argument:
            head, *others = field.body
            deeper = [Row(row.text, row.indent + 1, row.line) for row in others]
            yield from read_raises([head, *deeper])
            continue
        names, _ = leading_exceptions(field.argument)
        description = passage(field.body)
        for name in names:
            yield RaiseEntry(name, field.body[0].line, description, len(names) > 1)
