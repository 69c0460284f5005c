"""Patterns in .gitignore syntax, from ignore files and from excludes."""

import os
import re
from collections.abc import Iterable
from typing import Any

from suite_static.resolvers.workspace.files import is_within

_MAX_IGNORE_FILE_BYTES = 1_000_000
# Matching takes time that grows as a power of the count of wildcards.
_MAX_WILDCARDS = 3
_STARS = re.compile(r"\*+")


class Patterns:
    """Patterns that apply to the paths under one folder."""

    def __init__(self, folder: str, lines: Iterable[str], spare: str | None = None) -> None:
        """Compile the lines, leaving out those that would hide the folder `spare` as a whole."""
        from pathspec import GitIgnoreSpec

        self._folder = folder
        spared = self._relative(spare, True) if spare else None
        patterns: list[Any] = []
        for line in filter(_is_quick, lines):
            try:
                single = GitIgnoreSpec.from_lines([line])
            except (ValueError, re.error):
                continue  # Git, too, passes over a line that it cannot read.
            if not (spared and single.match_file(spared)):
                patterns.extend(single.patterns)
        self._spec = GitIgnoreSpec(patterns)

    def hides(self, path: str, is_folder: bool) -> bool | None:
        """Tell whether the path is hidden, or return None if no pattern speaks of it."""
        relative = self._relative(path, is_folder)
        return self._spec.check_file(relative).include if relative else None

    def _relative(self, path: str, is_folder: bool) -> str | None:
        if path == self._folder or not is_within(path, self._folder):
            return None
        relative = path[len(self._folder) :].lstrip(os.sep).replace(os.sep, "/")
        return relative + "/" if is_folder else relative


def _is_quick(line: str) -> bool:
    segments = line.split("/")
    wildcards = [len(_STARS.findall(each.rstrip("*"))) for each in segments if each != "**"]
    return segments.count("**") + sum(wildcards) <= _MAX_WILDCARDS + 1 and (
        max(wildcards, default=0) <= _MAX_WILDCARDS
    )


def read_ignore_file(folder: str, spare: str | None = None) -> tuple[Patterns, ...]:
    """Return the patterns of the folder's .gitignore, if it has one that is a regular file."""
    path = os.path.join(folder, ".gitignore")
    if not os.path.isfile(path) or os.path.islink(path):
        return ()
    try:
        with open(path, encoding="utf-8-sig", errors="surrogateescape") as file:
            lines = file.read(_MAX_IGNORE_FILE_BYTES).split("\n")
    except OSError:
        return ()
    return (Patterns(folder, lines, spare),)


def ignore_files_above(top: str, root: str) -> tuple[Patterns, ...]:
    """Return the ignore files that reach into `top` from above, outermost first."""
    above: list[str] = []
    folder = top
    while not os.path.lexists(os.path.join(folder, ".git")):
        folder, name = os.path.split(folder)
        if not name:
            above = [each for each in above if is_within(each, root)]
            break
        above.append(folder)
    return tuple(each for folder in reversed(above) for each in read_ignore_file(folder, top))


def is_ignored(ignore_files: tuple[Patterns, ...], path: str, is_folder: bool) -> bool:
    """Apply nested ignore files: the innermost one that speaks of the path decides."""
    for patterns in reversed(ignore_files):
        verdict = patterns.hides(path, is_folder)
        if verdict is not None:
            return verdict
    return False
