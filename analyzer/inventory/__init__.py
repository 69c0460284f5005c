"""What a project offers to those who type from its docs. Each part is read when first asked for."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Literal

from msgspec import Struct

from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Module, Scope
from suite_static.analyzer.semantics.summaries import Evidence

ANY = "*"
"""In a name, the part that is computed."""


class Listing(Struct, frozen=True):
    """The names of one kind that a project offers, each with the line that offers it."""

    offers: Mapping[str, Evidence]
    home: Evidence | None = None
    """Where one more would be declared."""
    is_open: bool = False
    """There may be others, of which nothing is known."""

    def itself(self) -> "Listing":
        """Stand in where a listing is asked for only when it is needed."""
        return self

    def computed_part(self, name: str) -> str | None:
        """Give what a name would need in place of `ANY`, if one that is computed can be it."""
        ends = ((p.partition(ANY)[0], p.rpartition(ANY)[2]) for p in self.offers if ANY in p)
        fitting = [(a, b) for a, b in ends if name.startswith(a) and name.endswith(b)]
        return min(
            (name.removeprefix(a).removesuffix(b) for a, b in fitting), key=len, default=None
        )


def modules_matching(program: Program, *patterns: str) -> list[Module]:
    """List the modules, other than tests, whose text matches one of the patterns.

    One that starts with a literal is searched for many times faster than a choice of several.
    """
    paths = {path for one in patterns for path in program.workspace.matching(one, "product")}
    # A template that is no Python may match. Searches of the text still see what it spells.
    return [*filter(None, (program.module_at(path, is_needed=False) for path in sorted(paths)))]


def any_module_matches(program: Program, *patterns: str) -> bool:
    """Ask the same without loading a module, and stop at the first pattern that is found."""
    return any(program.workspace.matching(pattern, "product") for pattern in patterns)


def written_in(
    module: Module, sign: str, pattern: re.Pattern[str]
) -> Iterator[tuple[str, Evidence]]:
    """Yield what a pattern captures in the lines that have a sign, but for comments."""
    for number, line in module.lines_with(sign):
        for found in pattern.finditer(line) if not line.lstrip().startswith("#") else ():
            yield found[found.lastindex or 0], Evidence(module, number)


def scopes_matching(program: Program, *patterns: str) -> Iterator[Scope]:
    """Yield the modules and definitions whose text matches a pattern, to save reading the others.

    Each must have no groups, and stay within a line.
    """
    for module in modules_matching(program, *patterns):
        yield module
        lines = sorted(
            1 + count
            for pattern in patterns
            for count in accumulate(t.count("\n") for t in re.split(pattern, module.source)[:-1])
        )
        for scope in module.definitions:
            first = bisect_left(lines, scope.facts.start_line)
            if first < len(lines) and lines[first] <= scope.facts.end_line:
                yield scope


def files_naming(program: Program, name: str, how: Literal["pages", "code"]) -> list[str]:
    """List the pages or modules that have a whole name, with dashes or with underscores."""
    written = "[-_]".join(map(re.escape, re.split(r"(?<=\w)[-_]", name)))
    return program.workspace.matching(rf"{written}(?![\w-])(?<![\w-].{{{len(name)}}})", how)


def is_documented(program: Program, name: str) -> bool:
    return bool(files_naming(program, name, "pages"))


def line_with(file: Module, *texts: str) -> Evidence:
    """Find the first of some texts in a file whose parser keeps no positions."""
    found = (n for text in texts for n, line in enumerate(file.lines, 1) if text in line)
    return Evidence(file, next(found, 1))
