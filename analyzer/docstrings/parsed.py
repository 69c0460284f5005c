"""The passages, entries, examples and links of a text. Each knows its line in the file."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

ParameterSection = Literal["args", "keywords", "other", "unheaded"]
_PYTHON = ("", "python", "python3", "py", "py3", "pycon", "ipython", "ipython3", "default")


class Passage(Struct, frozen=True, gc=False):
    """A run of docstring lines, each stripped, with markup left as written."""

    text: str = ""
    """The lines joined by single spaces."""
    parts: tuple[str, ...] = ()
    lines: tuple[int, ...] = ()
    """The file line of each of `parts`."""
    section: str = ""
    """For prose, the lower-case title of its section or directive, such as "notes". In a page,
    the directives and headings that it stands under, one to a line and innermost first."""

    def __bool__(self) -> bool:
        return bool(self.text)

    @property
    def line(self) -> int:
        return self.lines[0] if self.lines else 0

    def line_at(self, offset: int) -> int:
        """Return the file line that holds `text[offset]`."""
        for part, line in zip(self.parts, self.lines, strict=True):
            offset -= len(part) + 1
            if offset < 0:
                return line
        return self.lines[-1] if self.lines else 0


class NamedEntry(Struct, frozen=True, gc=False):
    """One documented parameter. An entry that names several gives one claim for each."""

    name: str
    """Without stars or markup."""
    stars: Literal["", "*", "**"]
    line: int
    type: Passage
    """As written, with any "optional" or default; empty if there is none."""
    description: Passage
    section: ParameterSection = "args"
    shared: bool = False
    """The entry names other parameters too."""


class ResultEntry(Struct, frozen=True, gc=False):
    """One entry of a Returns or Yields section. A NumPy section may have several: a tuple."""

    line: int
    name: str
    """Empty unless the entry is of the form `name : type`; may be "x, y"."""
    type: Passage
    description: Passage


class RaiseEntry(Struct, frozen=True, gc=False):
    """One documented exception. An entry that names several gives one claim for each."""

    name: str
    """Dotted as written, without markup."""
    line: int
    description: Passage
    shared: bool = False


class Example(Struct, frozen=True, gc=False):
    """One doctest statement, or one whole block of code."""

    kind: Literal["doctest", "literal", "fenced", "section"]
    """A literal block follows `::` or a code directive. A section is the bare body of Examples."""
    source: str
    """Dedented and without prompts. It need not be Python."""
    lines: tuple[int, ...]
    """The file line of each line of `source`."""
    output: tuple[str, ...] = ()
    """What a doctest is said to print."""
    output_line: int = 0
    language: str = ""
    """As named by the fence or directive, in lower case."""
    lead_in: Passage = Passage()
    """The paragraph that introduces it."""
    tab: str = ""
    """In a page, the title of the tab that it is in."""
    unprompted: int = 0
    """The line of a doctest's first code that lacks its prompt, which `source` has all the same."""

    @property
    def is_python(self) -> bool:
        """It is not said to be anything else."""
        return self.language in _PYTHON


class Reference(Struct, frozen=True, gc=False):
    """A name that the text links to."""

    name: str
    role: str
    """Sphinx's, such as "meth". "obj" where there is none; "anchor" for mkdocstrings."""
    line: int
    passage: Passage = Passage()
    start: int = 0
    """Where it stands in `passage.text`."""
    is_suffix: bool = False
    """Written with a leading dot: the end of any name in the project."""
    module: str = ""
    """In a page, the module that a directive has made current."""
    is_imported: bool = False
    """autodoc imports it, so that a bare name can only be the current module's."""


class ParsedText(Struct, frozen=True, gc=False, eq=False):
    """It compares by identity, so that what is read from it is quick to look up."""

    text: str = ""
    """The whole docstring, for a quick search."""
    summary: Passage = Passage()
    """The first paragraph, unless the docstring opens with a section."""
    prose: tuple[Passage, ...] = ()
    """The other paragraphs that are neither entries nor examples."""
    parameters: tuple[NamedEntry, ...] = ()
    unheaded: tuple[NamedEntry, ...] = ()
    """With no `parameters`, what looks like entries in the prose. Only a signature can tell."""
    returns: tuple[ResultEntry, ...] = ()
    yields: tuple[ResultEntry, ...] = ()
    raises: tuple[RaiseEntry, ...] = ()
    examples: tuple[Example, ...] = ()
    references: tuple[Reference, ...] = ()
    sections: tuple[str, ...] = ()
    """The lower-case titles of all sections and directives, in order."""
    attributes: tuple[NamedEntry, ...] = ()
    methods: tuple[NamedEntry, ...] = ()

    def details(self) -> Iterator[Passage]:
        """Yield the paragraphs after the summary, and the description of each entry."""
        yield from self.prose
        for entries in (self.parameters, self.returns, self.yields, self.raises):
            yield from (entry.description for entry in entries)
