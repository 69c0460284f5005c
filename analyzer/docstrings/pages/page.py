"""What the readers find in a page, whatever its markup."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, pairwise

from msgspec import Struct
from msgspec.structs import replace

from suite_static.analyzer.docstrings.parsed import Example, ParsedText, Passage, Reference
from suite_static.analyzer.docstrings.references import linked_names
from suite_static.analyzer.docstrings.rows import Row, passage


class Heading(Struct, frozen=True):
    line: int
    level: int
    title: str


class PageComment(Struct, frozen=True):
    line: int
    end_line: int
    text: str


@dataclass
class ParsedPage:
    text: str
    rows: list[Row]
    """One for each line. The readers blank all but the prose."""
    examples: list[Example] = field(default_factory=list)
    references: list[Reference] = field(default_factory=list)
    """Those that directives make. The rest are in the prose."""
    headings: list[Heading] = field(default_factory=list)
    comments: list[PageComment] = field(default_factory=list)
    modules: list[tuple[int, str]] = field(default_factory=list)
    """From each line on, the module in which names are looked up."""
    classes: list[tuple[range, str]] = field(default_factory=list)
    """The lines of each directive that describes a class, with the class's name."""
    notes: list[tuple[range, str]] = field(default_factory=list)
    """The lines of each directive that has a body, with its name, such as "deprecated"."""
    tabs: list[tuple[range, str]] = field(default_factory=list)
    """The lines of each tab, with its title."""

    @cached_property
    def parsed(self) -> ParsedText:
        examples = sorted(self.examples, key=lambda example: example.lines[0])
        references = [*self.references, *linked_names(self.rows)]
        return ParsedText(
            text=self.text,
            prose=tuple(self._in_section(text, text.line) for text in self._paragraphs()),
            examples=tuple(
                replace(
                    example,
                    lead_in=self._in_section(example.lead_in, example.lines[0]),
                    tab=next((title for span, title in self.tabs if example.lines[0] in span), ""),
                )
                for example in examples
            ),
            references=tuple(
                replace(
                    reference,
                    passage=self._in_section(reference.passage, reference.line),
                    module=self._module_at(reference.line),
                )
                for reference in sorted(references, key=lambda reference: reference.line)
            ),
        )

    def titles_at(self, line: int) -> Iterator[str]:
        """Yield the directives and the headings that a line stands under, innermost first."""
        yield from (name for lines, name in reversed(self.notes) if line in lines)
        level = len(self.headings) + 7
        above = self.headings[: bisect_right(self.headings, line, key=lambda h: h.line)]
        for heading in reversed(above):
            if heading.level < level:
                level = heading.level
                yield heading.title

    def covered_by(self, comment: PageComment) -> range:
        """Give the lines that a comment is about.

        At the top that is the page, and above a heading its section. Otherwise it is the paragraph
        that the comment is in or above, with the code block that comes straight after.
        """
        lines, end = self.text.split("\n"), len(self.rows) + 1
        own = {n for other in self.comments for n in range(other.line, other.end_line + 1)}
        if not any(lines[n - 1].strip() and n not in own for n in range(1, comment.line + 1)):
            return range(1, end)
        code = {line: example for example in self.examples for line in example.lines}
        headings = {heading.line: heading for heading in self.headings}
        start = comment.line
        while start > 1 and self.rows[start - 1].text and self.rows[start - 2].text:
            start -= 1
        is_prose = {row.line: bool(row.text) for row in self.rows}
        paragraphs = int(is_prose[comment.line])
        for previous, line in pairwise(range(comment.line, end)):
            if line in headings:
                level = headings[line].level if not paragraphs else end
                later = (h.line for h in self.headings if h.line > line and h.level <= level)
                return range(start, line if paragraphs else next(later, end))
            paragraphs += is_prose[line] and not is_prose[previous]
            if paragraphs > 1 or (line in code and line == code[line].lines[0]):
                return range(start, line if paragraphs > 1 else self._end_of_block(line))
        return range(start, end)

    def _paragraphs(self) -> list[Passage]:
        """List the paragraphs in line order. A heading counts as one, and so does a whole table."""
        runs = groupby(self.rows, key=lambda row: bool(row.text))
        paragraphs = [passage(rows) for is_filled, rows in runs if is_filled]
        titles = [Passage(h.title, (h.title,), (h.line,)) for h in self.headings if h.title]
        return sorted(paragraphs + titles, key=lambda text: text.line)

    def _end_of_block(self, line: int) -> int:
        """Find the line after a code block, which may hold many doctest statements."""
        end = line
        for example in sorted(self.examples, key=lambda example: example.lines[0]):
            if example.lines[0] == line or (
                line < example.lines[0] <= end + 1 and example.kind == "doctest"
            ):
                end = max(example.lines[-1], example.output_line + len(example.output) - 1) + 1
        return end

    def _in_section(self, text: Passage, line: int) -> Passage:
        return replace(text, section="\n".join(self.titles_at(line)))

    def _module_at(self, line: int) -> str:
        return next((name for start, name in reversed(self.modules) if start <= line), "")
