"""Turn a rule's `Fix` into changes to lines, or withdraw it where it cannot be made cleanly."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from msgspec.structs import replace

from suite_static.analyzer.checking import Violation
from suite_static.analyzer.docstrings import ParsedText
from suite_static.analyzer.documents import Document, Text
from suite_static.analyzer.rules.rule import Fix
from suite_static.analyzer.semantics.scopes import Module
from suite_static.analyzer.syntax.changes import LineChange, splice
from suite_static.analyzer.syntax.notebooks import cell_at
from suite_static.workflow.markup import UnsafeRepair
from suite_static.workflow.vetting import outline, vetted

# Args:
_HEADING = re.compile(r"[A-Z][a-z]+(?: [A-Za-z]+)?:")


def with_repair(module: Module, data: bytes, document: Document, violation: Violation) -> Violation:
    """Give a violation its changes, or else take away its fix. `data` is the file's content."""
    found = violation.contradiction
    if found.fix is None:
        return violation
    line = found.doc_line
    texts = (t for t in document.texts if t.docstring.start_line <= line <= t.docstring.end_line)
    choices = () if violation.doc_path else (repair(module, t, line, found.fix) for t in texts)
    changes = next(filter(None, choices), [])
    if changes and (
        not cell_at(module.cells, line).margins
        if module.cells
        else splice(module.path, data, changes)
    ):
        return replace(violation, changes=changes)
    return replace(violation, contradiction=replace(found, fix=None))


def repair(module: Module, text: Text, line: int, fix: Fix) -> list[LineChange]:
    """Give the changes that make a fix on a line of a text. There are none if it is unsafe."""
    if fix.new is None:
        return _deletion(module, text, line, fix)
    if not fix.old or fix.old == fix.new or {"\n", "\r"} & {*fix.new}:
        return []
    others = [change for n in fix.other_lines for change in _rewrites(module.lines, n, fix)[:1]]
    # The line may have the old words in code or in prose too.
    for own in _rewrites(module.lines, line, fix):
        with suppress(UnsafeRepair):
            changes = sorted([own, *others], key=lambda change: change.line)
            changes, before, after = vetted(module, text, changes)
            if _reads_as_meant(before, after, fix.old, fix.new, is_name=not fix.after):
                return changes
    return []


def _rewrites(lines: Sequence[str], line: int, fix: Fix) -> list[LineChange]:
    """List a change for each place of the old words on a line, likeliest first."""
    before = r"(?<!\w)" if re.match(r"\w", fix.old) else ""
    after = r"(?!\w)" if re.match(r"\w", fix.old[-1]) else ""
    text = lines[line - 1]
    start = text.lower().find(fix.after)
    places = sorted(
        re.finditer(before + re.escape(fix.old) + after, text), key=lambda at: at.start() < start
    )
    return [
        LineChange(line, [text], [f"{text[: at.start()]}{fix.new}{text[at.end() :]}"])
        for at in places
    ]


def _reads_as_meant(
    before: ParsedText, after: ParsedText, old: str, new: str, is_name: bool
) -> bool:
    # An escape or a quote in the new words would not read back as it was written.
    is_spelled = after.text.count(new) > before.text.count(new) or new in old
    is_renamed = _names(before) != _names(after) or not any(old in n for n in _names(before))
    is_linked = len(before.references) == len(after.references)
    return (
        is_spelled
        and is_linked
        and outline(before) == outline(after)
        and (is_renamed or not is_name)
    )


def _names(parsed: ParsedText) -> list[str]:
    named = (*parsed.parameters, *parsed.unheaded, *parsed.attributes, *parsed.methods)
    return [*(entry.name for entry in named), *(link.name for link in parsed.references)]


def _deletion(module: Module, text: Text, line: int, fix: Fix) -> list[LineChange]:
    """Delete an entry, and its heading if it is the only one."""
    lines, gone = module.lines, {line, *fix.other_lines}
    for number in gone - {line}:
        row = lines[number - 1]
        is_type_field = row.lstrip().startswith((":", "@")) and fix.old in row
        # A line that is not indented under the entry may be a sentence of its own.
        if row.strip() and _indent(row) <= _indent(lines[line - 1]) and not is_type_field:
            return []
    for numbers in (gone | {*_empty_heading(lines, gone, line)}, gone):
        with suppress(UnsafeRepair):
            changes, before, after = vetted(module, text, [*_deleting(lines, numbers)])
            # A line that only looks like a heading, such as "Close first:", is prose.
            loses_prose = numbers != gone and before.sections == after.sections
            if _contents(before, fix.old) == _contents(after, fix.old) and not loses_prose:
                return changes
    return []


def _deleting(lines: Sequence[str], numbers: set[int]) -> Iterator[LineChange]:
    for first in sorted(number for number in numbers if number - 1 not in numbers):
        end = first
        while end in numbers:
            end += 1
        yield LineChange(first, [*lines[first - 1 : end - 1]], [])


def _contents(parsed: ParsedText, without: str) -> object:
    """Give all that a text says, but for one entry."""
    named = (*parsed.parameters, *parsed.attributes, *parsed.methods)
    entries = [(e.name, e.type.text, e.description.text) for e in named if e.name != without]
    results = [(e.type.text, e.description.text) for e in (*parsed.returns, *parsed.yields)]
    return entries, results, [e.name for e in parsed.raises], [e.source for e in parsed.examples]


def _empty_heading(lines: Sequence[str], gone: set[int], first: int) -> range:
    """Give the lines of a heading that has no entry left, with a blank line before it."""
    above = lines[first - 2]
    is_underlined = set(above.strip()) == {"-"}
    rest = (text for n, text in enumerate(lines[first:], first + 1) if n not in gone)
    following, beyond = [*islice(filter(str.strip, rest), 2), "", ""][:2]
    is_last = following.strip() in ('"""', "'''")
    if is_underlined:
        is_empty = is_last or set(beyond.strip()) == {"-"}
    else:
        # Entries may stand at the indentation of their heading.
        is_outside = _indent(following) < _indent(lines[first - 1]) or is_last
        is_empty = bool(_HEADING.fullmatch(above.strip())) and is_outside
    top = first - 1 - is_underlined
    return range(top - (not lines[top - 2].strip()), first) if is_empty else range(0)


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())
