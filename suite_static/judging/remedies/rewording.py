"""The engine job that puts a model's words into a docstring, and changes nothing else."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from msgspec import Struct

from suite_static.analyzer.documents import documents_in
from suite_static.analyzer.semantics.scopes import Module
from suite_static.analyzer.syntax.changes import LineChange, splice
from suite_static.analyzer.syntax.facts import UnreadableFile
from suite_static.judging.prompt.excerpts import indent_of
from suite_static.judging.prompt.masking import MASK
from suite_static.judging.prompt.steering import addressed_line
from suite_static.judging.remedies.hazards import hazard_in_examples
from suite_static.judging.remedies.wrapping import continues, rewrapped, shared_start
from suite_static.output.text_safety import visible
from suite_static.workflow.markup import UnsafeRepair
from suite_static.workflow.vetting import outline, vetted

if TYPE_CHECKING:
    from suite_static.resolvers.project import Project

# A token and what may stand between two: first as written, then with markup and marks forgiven.
_READINGS = ((r"\w+|[^\w\s]", r"\s*"), (r"""\w+|[^\w\s`*'".,:;\\]""", r"""[\s`*'".,:;\\]*"""))


class Rewording(Struct, frozen=True):
    line: int
    quote: str
    repair: str


class Reworded(Struct, frozen=True):
    change: LineChange | None = None
    refusal: str = ""


class Refusal(Exception):
    """Why a model's repair or test is not used."""


def reword(project: Project, module: Module, rewording: Rewording) -> Reworded:
    """Give the change to the module's lines, or the reason why the repair cannot be made."""
    if module.is_page or module.cells:
        return Reworded(refusal="the file is not plain Python source")
    try:
        change = _vetted(module, rewording.line, _reworded(module, rewording).split("\n"))
        if splice(module.path, project.workspace.read(module.path), [change]) is None:
            raise Refusal("the file's encoding cannot hold it")
        return Reworded(change)
    except (Refusal, UnsafeRepair) as refusal:
        return Reworded(refusal=str(refusal))
    except UnreadableFile:
        return Reworded(refusal="its words would end the docstring")


def _vetted(module: Module, line: int, new: list[str]) -> LineChange:
    old = module.lines
    head = min(shared_start(old, new), len(old) - 1, len(new) - 1)
    tail = shared_start(old[:head:-1], new[:head:-1])
    change = LineChange(head + 1, old[head : len(old) - tail], new[head : len(new) - tail])
    for text in (text for document in documents_in(module) for text in document.texts):
        if text.docstring.start_line <= line <= text.docstring.end_line:
            [change], before, after = vetted(module, text, [change])
            if outline(before) != outline(after):
                raise Refusal("it would add or remove a part of the docstring")
            return change
    raise Refusal("the docstring is not one string in this file")


def _reworded(module: Module, rewording: Rewording) -> str:
    from suite_static.analyzer.syntax.extraction.literals import find_text

    source, repair = module.source, rewording.repair.replace("\r\n", "\n")
    if MASK in repair or visible(repair, keep="\n") != repair or addressed_line(repair) is not None:
        raise Refusal("its words are not plain documentation")
    line_start = sum(len(line) + 1 for line in module.lines[: rewording.line - 1])
    line_end = line_start + len(module.lines[rewording.line - 1])
    docstrings = (span for span in find_text(source) if span.kind == "docstring")
    span = next((s for s in docstrings if s.start <= line_end and s.end >= line_start), None)
    if span is None:
        raise Refusal("the docstring is not one string in this file")
    opening = source[source.rfind("\n", 0, span.start) + 1 : span.start]
    closing = source[span.end :].partition("\n")[0]
    old, quote = source[span.start : span.end], rewording.quote
    if not re.search(r"""[rR]['"]+$""", opening):
        quote, repair = quote.replace("\\", "\\\\"), repair.replace("\\", "\\\\")
        mark = closing[:3] if opening.endswith(closing[0] * 3) else closing[0]
        repair = repair.replace(mark, f"\\{mark[0]}" * len(mark))
    places = range(line_start - span.start, line_end - span.start)
    new = _replaced(old, places, quote, repair, indent_of(opening))
    if new.endswith(closing[0]) and not old.endswith(closing[0]):
        new += " "
    if re.fullmatch(r"""\s*[rRuU]?('''|\"\"\")""", opening) and len(closing.strip()) == 3:
        before, after = (f"{opening}{text}{closing}".split("\n") for text in (old, new))
        new = "\n".join(rewrapped(before, after))[len(opening) : -len(closing)]
    if hazard := hazard_in_examples(old, new):
        raise Refusal(f"its example, which doctest would run, {hazard}")
    edited = source[: span.start] + new + source[span.end :]
    if span._replace(end=span.start + len(new)) not in find_text(edited):
        raise Refusal("its words would end the docstring")
    return edited


def _replaced(text: str, places: range, quote: str, repair: str, margin: str) -> str:
    """Change only the words that differ, so that the markup and line breaks around them stay."""
    for token, gap in _READINGS:
        old, new = re.findall(token, quote), list(re.finditer(token, repair))
        pattern = gap.join(
            rf"(\b{word}\b)" if word.isalnum() else f"({re.escape(word)})" for word in old
        )
        found = [match for match in re.finditer(pattern, text) if match.start() in places]
        if old and new and found:
            break
    else:
        raise Refusal("the quoted words are not in the docstring in one piece")
    if len(found) > 1:
        raise Refusal("the quoted words are on their line twice")
    words = [match[0] for match in new]
    if words == old:
        raise Refusal("it changes no word")
    # At least one word is left on each side, so that an insertion or a deletion has a place.
    shortest = min(len(old), len(words)) - 1
    head = min(shared_start(old, words), shortest)
    tail = min(shared_start(old[::-1], words[::-1]), shortest - head)
    start, end = found[0].start(head + 1), found[0].end(len(old) - tail)
    piece = repair[new[head].start() : new[-1 - tail].end()]
    rows = text[text.rfind("\n", 0, start) + 1 : text.find("\n", end) % (len(text) + 1)].split("\n")
    rows[0] = rows[0] if "\n" in text[:start] else margin + rows[0]
    result = text[:start] + _indented(piece, rows, margin) + text[end:]
    if result.count("`") % 2 > text.count("`") % 2:
        raise Refusal("it would break the markup")
    return result


def _indented(piece: str, rows: list[str], margin: str) -> str:
    """Fit new words to the rows that they replace. The model saw those without their margin."""
    first, *rest = piece.split("\n")
    if len(rest) == len(rows) - 1:
        indents = [indent_of(row) for row in rows[1:]]
    elif not all(map(continues, rows, rows[1:])) and not rest:
        raise Refusal("it would join separate parts of the docstring")
    else:
        indents = [
            margin + indent_of(row) if indent_of(row) else indent_of(rows[0]) for row in rest
        ]
    lines = (indent + row.strip() for indent, row in zip(indents, rest, strict=True))
    return "\n".join([first, *(line.rstrip() for line in lines)])
