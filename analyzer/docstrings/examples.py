"""Take the code out of a docstring, so that nothing in it is read as a claim."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Literal

from msgspec.structs import replace

from suite_static.analyzer.docstrings.markup import open_brackets
from suite_static.analyzer.docstrings.parsed import Example, Passage
from suite_static.analyzer.docstrings.rows import NOTHING, Row, end_of_block, next_filled, passage
from suite_static.analyzer.syntax.grammar import syntax_error

_CODE_DIRECTIVE = re.compile(
    r"\.\. +(code|code-block|sourcecode|testcode|testsetup|doctest|ipython|plot|jupyter-execute)"
    r" ?:: *(\S*)"
)
_NAME_A_LANGUAGE = ("code", "code-block", "sourcecode")
_LONGEST_CALL = 60
_OPTION = re.compile(r":[\w-]{1,30}:(?: |$)")
# `total = `, `import shop` or `from shop import Cart`
_SILENT = re.compile(r"[\w., ]+ = |import \w|from [\w.]+ import ")
_FIELD = re.compile(r"[:@](?:param|type|returns?|rtype|raises?)\b")


def take_examples(rows: list[Row]) -> list[Example]:
    """Return the examples, and blank their rows."""
    examples: list[Example] = []
    at, floor, lead_in = 0, 0, NOTHING
    while at < len(rows):
        text, known = rows[at].text, len(examples)
        if text.startswith(">>>"):
            end = _read_doctest(rows, at, examples)
        elif text.startswith("```") and "`" not in text.lstrip("`"):
            end = _read_fence(rows, at, examples)
        elif "::" in text:
            at, end = _read_literal(rows, at, examples)
        else:
            at += 1
            continue
        for row in rows[at:end]:
            row.text = ""
        if len(examples) > known:
            lead_in = _paragraph_above(rows, at, floor) or lead_in
            examples[known:] = [replace(example, lead_in=lead_in) for example in examples[known:]]
            floor = end
        at = end
    return examples


def _paragraph_above(rows: Sequence[Row], end: int, floor: int) -> Passage:
    while end > floor and not rows[end - 1].text:
        end -= 1
    start = end
    while start > floor and rows[start - 1].text:
        start -= 1
    # A summary says what the function does, which may well be to fail or to replace something.
    is_summary = not any(row.text for row in rows[: min(start, 3)]) and start < 3
    return NOTHING if is_summary and rows[end - 1].text[-1:] != ":" else passage(rows[start:end])


def code_block(
    kind: Literal["literal", "fenced", "section"], rows: Sequence[Row], language: str = ""
) -> list[Example]:
    """Make one example of the rows, or one for each statement if they are a doctest."""
    filled = [at for at, row in enumerate(rows) if row.text]
    if not filled:
        return []
    rows = rows[filled[0] : filled[-1] + 1]
    if any(row.text.startswith(">>>") for row in rows):
        statements: list[Example] = []
        at = 0
        while at < len(rows):
            at = _read_doctest(rows, at, statements) if rows[at].text[:3] == ">>>" else at + 1
        return statements
    margin = min(row.indent for row in rows if row.text)
    source = "\n".join(row.text and " " * (row.indent - margin) + row.text for row in rows)
    return [Example(kind, source, tuple(row.line for row in rows), language=language.lower())]


def _read_doctest(rows: Sequence[Row], start: int, examples: list[Example]) -> int:
    end = start + 1
    while end < len(rows) and rows[end].text[:4] in ("...", "... "):
        end += 1
    code = [row.text[3:].removeprefix(" ") for row in rows[start:end]]
    bare = _unprompted(rows[end : end + _LONGEST_CALL], code, rows[start])
    unprompted = rows[end].line if bare and rows[end].line != rows[end - 1].line else 0
    code += bare
    first_output = end = start + len(code)
    has_gaps = False
    while end < len(rows) and _is_output(rows[end], rows[start]):
        # A field may follow without a blank line, unless the output is known to be long.
        if _FIELD.match(rows[end].text) and not has_gaps:
            break
        has_gaps = has_gaps or rows[end].text == "<BLANKLINE>"
        end += 1
    lines = tuple(row.line for row in rows[start:first_output])
    output = tuple(row.text for row in rows[first_output:end])
    output_line = rows[first_output].line if output else 0
    examples.append(
        Example("doctest", "\n".join(code), lines, output, output_line, unprompted=unprompted)
    )
    return end


def _unprompted(rows: Sequence[Row], code: list[str], prompt: Row) -> list[str]:
    """Take the rows after a doctest's statement that are plainly code, though with no prompt."""
    depth = open_brackets("".join(code))
    for count, row in enumerate(rows if depth > 0 else (), 1):
        if row.text.startswith(">>>"):
            break
        depth += open_brackets(row.text)
        if depth <= 0:
            return [row.text.removeprefix("... ") for row in rows[:count]]
    if code[-1].endswith(":"):
        body = takewhile(lambda row: row.indent > prompt.indent and _is_output(row, prompt), rows)
        found = [" " * (row.indent - prompt.indent) + row.text for row in body]
    elif rows and _SILENT.match(code[0]) and _is_output(rows[0], prompt):
        # A call may print `loss = 3`, but not code that uses the name which it is about to set.
        names = re.findall(r"\w+", code[0].partition(" = ")[0])
        uses_name = any(re.search(rf"[(=] ?{n}\b|^{n}[.(]", rows[0].text) for n in names)
        is_code = uses_name or ("(" not in code[0] and _SILENT.match(rows[0].text))
        found = [rows[0].text] if is_code else []
    else:
        return []
    return found if found and not syntax_error("\n".join([*code, *found])) else []


def _is_output(row: Row, prompt: Row) -> bool:
    return bool(row.text) and row.indent >= prompt.indent and row.text[:3] not in (">>>", "```")


def _read_fence(rows: Sequence[Row], start: int, examples: list[Example]) -> int:
    end = start + 1
    while end < len(rows) and not rows[end].text.startswith("```"):
        end += 1
    if end == len(rows):
        return start + 1  # Never closed, so there is no telling where the code ends.
    examples += code_block("fenced", rows[start + 1 : end], rows[start].text.strip("` "))
    return end + 1


def _read_literal(rows: Sequence[Row], at: int, examples: list[Example]) -> tuple[int, int]:
    """Read the block that `rows[at]` opens, if any. Return the span of rows that it takes up."""
    opener = rows[at]
    directive = _CODE_DIRECTIVE.match(opener.text)
    if not directive and (not opener.text.endswith("::") or opener.text.startswith(".. ")):
        return at + 1, at + 1
    start = at + 1
    while directive and start < len(rows) and _OPTION.match(rows[start].text):
        start += 1
    start = next_filled(rows, start)
    if start == len(rows) or rows[start].indent <= opener.indent:
        return at + 1, at + 1
    end = end_of_block(rows, start, rows[start].indent - 1)
    # The other directives take a group's name or a file, and always hold Python.
    language = directive[2] if directive and directive[1] in _NAME_A_LANGUAGE else ""
    examples += code_block("literal", rows[start:end], language)
    return (at if directive or opener.text == "::" else start), end
