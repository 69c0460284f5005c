"""Read reStructuredText by its indentation, as docstrings are. docutils would run directives."""

import re
from collections.abc import Iterator
from itertools import takewhile

from msgspec.structs import replace

from suite_static.analyzer.docstrings.examples import take_examples
from suite_static.analyzer.docstrings.pages.page import Heading, PageComment, ParsedPage
from suite_static.analyzer.docstrings.parsed import Reference
from suite_static.analyzer.docstrings.references import NAME, summarised_names
from suite_static.analyzer.docstrings.rows import NOTHING, Row, end_of_block, passage

_DIRECTIVE = re.compile(r"\.\. +(?:py:)?([\w:-]{1,40}?) ?::(?: +(.*)|$)")
_NOT_A_COMMENT = re.compile(r"\.\. +[_\[|]")
_ADORNMENT = re.compile(r"""([-=~^"'`#*+:._])\1{2,}""")
_DOTTED = re.compile(r"[^\W\d][\w.]*")
# ":members: add, pay" or "members: [add, pay]"
_OPTION = re.compile(r":?([\w-]+):")
_AUTODOC = {
    "automodule": "mod", "autoclass": "class", "autoexception": "exc", "autofunction": "func",
    "automethod": "meth", "autoattribute": "attr", "autoproperty": "attr", "autodata": "data",
    "autodecorator": "func", "automodapi": "mod", "autodoc2-object": "obj",
    "autopydantic_model": "class", "autopydantic_settings": "class",
}  # fmt: skip
_TABS = ("tab", "tab-item", "group-tab", "code-tab")
_NO_PROSE = ("raw", "math", "graphviz", "parsed-literal", "toctree", "mermaid", "productionlist")


def read_restructured(page: ParsedPage, rows: list[Row]) -> None:
    written = [replace(row) for row in rows]
    examples = take_examples(rows)
    hidden: set[int] = set()
    languages: list[tuple[int, str]] = []
    styles: dict[tuple[str, bool], int] = {}
    for at, row in enumerate(rows):
        if row.text == ".." or row.text.startswith(".. "):
            end = end_of_block(written, at + 1, row.indent)
            directive = _DIRECTIVE.match(row.text)
            name, argument = (directive[1], directive[2] or "") if directive else ("", "")
            if name == "highlight":
                languages.append((row.line, argument.lower()))
            if name in _NO_PROSE or not (directive or _NOT_A_COMMENT.match(row.text)):
                body = passage(written[at:end])
                page.comments += [] if name else [PageComment(row.line, body.lines[-1], body.text)]
                hidden.update(body.lines)
                for inner in rows[at:end]:
                    inner.text = ""
            elif directive:
                note_directive(page, name, argument, written[at:end])
                row.text = "" if name in _AUTODOC or name.endswith("module") else row.text
        elif (
            at
            and _ADORNMENT.fullmatch(row.text)
            and 0 < len(rows[at - 1].text) <= 2 * len(row.text)
        ):
            is_overlined = at > 1 and written[at - 2].text == row.text
            level = styles.setdefault((row.text[0], is_overlined), len(styles) + 1)
            page.headings.append(Heading(rows[at - 1].line, level, rows[at - 1].text))
            for part in rows[at - 1 - is_overlined : at + 1]:
                part.text = ""
    for example in (example for example in examples if example.lines[0] not in hidden):
        usual = next((name for line, name in languages[::-1] if line < example.lines[0]), "")
        is_unlabelled = example.kind == "literal" and not example.language
        if example.lead_in.line in hidden:
            example = replace(example, lead_in=NOTHING)
        page.examples.append(replace(example, language=usual) if is_unlabelled else example)


def note_directive(page: ParsedPage, name: str, argument: str, rows: list[Row]) -> None:
    """Record what a Sphinx directive says of names. MyST writes the same ones as fences."""
    lines = range(rows[0].line, rows[-1].line + 1)
    page.notes.append((lines, name))
    target = _DOTTED.match(argument)
    classes = [cls for inside, cls in page.classes if lines.start in inside]
    if name in _TABS:
        page.tabs.append((lines, argument))
    if name in ("class", "autoclass", "exception", "autoexception") and target:
        page.classes.append((lines, target[0]))
    if name in ("module", "currentmodule", "automodule"):
        page.modules.append((lines.start, target[0] if target else ""))
    if name == "autosummary":
        entries = summarised_names(rows[1:])
        page.references += [replace(entry, is_imported=not classes) for entry in entries]
    if name in _AUTODOC and target and "::" not in argument and "{" not in argument:
        full = f"{classes[-1]}.{target[0]}" if classes and "." not in target[0] else target[0]
        role = _AUTODOC[name]
        page.references.append(Reference(full, role, lines.start, is_imported=role != "mod"))
        page.references += listed_members(full, "obj", rows[1:])


def listed_members(owner: str, role: str, rows: list[Row]) -> Iterator[Reference]:
    """Read the option `members` of autodoc or of mkdocstrings, which may go on for many lines."""
    option = ""
    for row in takewhile(lambda row: row.text, rows):
        names = row.text.partition("#")[0]
        if opening := _OPTION.match(names):
            option, names = opening[1], names[opening.end() :]
        for name in re.findall(NAME, names) if option in ("members", "private-members") else ():
            if name.lower() not in ("true", "false", "yes", "no", "null"):
                yield Reference(f"{owner}.{name}", role, row.line)
