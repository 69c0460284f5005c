"""Patterns in .gitignore syntax, from ignore files and from excludes."""

import os
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from suite_static.engine.wildcards import translate
from suite_static.resolvers.workspace.files import is_within

_MAX_IGNORE_FILE_BYTES = 1_000_000
_WITHOUT_TRAILING_SPACES = re.compile(r"(?:\\.?| *+[^ \\]| ++(?=\\))*+", re.DOTALL)


class _Pattern(NamedTuple):
    regex: str
    hides: bool
    anchored: bool
    """It is matched against the whole path, and not against the last name in it."""
    only_folders: bool


class _Matcher:
    """Finds the last of some patterns that matches a path, without trying each in turn."""

    def __init__(self, patterns: Sequence[_Pattern]) -> None:
        self._patterns = patterns
        self._by_path, self._by_name = self._compiled(True), self._compiled(False)

    def verdict(self, relative: str, is_folder: bool) -> bool | None:
        end = "\0/" if is_folder else "\0"
        name = relative.rpartition("/")[2]
        matches = (self._by_path.fullmatch(relative + end), self._by_name.fullmatch(name + end))
        places = [int(match.lastgroup[1:]) for match in matches if match and match.lastgroup]
        return self._patterns[max(places)].hides if places else None

    def _compiled(self, anchored: bool) -> re.Pattern[str]:
        choices = [
            f"{pattern.regex}\0/{'' if pattern.only_folders else '?'}(?P<_{place}>)"
            for place, pattern in enumerate(self._patterns)
            if pattern.anchored == anchored
        ]
        return re.compile("|".join(reversed(choices)))


class Patterns:
    """Patterns that apply to the paths under one folder."""

    def __init__(self, folder: str, lines: Iterable[str], spare: str | None = None) -> None:
        """Compile the lines, leaving out those that would hide the folder `spare` as a whole."""
        self._folder = folder
        lines = list(lines)
        self._matcher = _Matcher([*filter(None, map(_parse, lines))])
        # A name that only `*` matches stands for all that the folder holds.
        anything = os.path.join(spare or folder, "\1")
        if spare and self._relative(spare) and self.hides(anything, True):
            kept = (line for line in lines if not Patterns(folder, [line]).hides(anything, True))
            self._matcher = _Matcher([*filter(None, map(_parse, kept))])

    def verdict(self, path: str, is_folder: bool) -> bool | None:
        """Tell whether the path itself is hidden, or return None if no pattern speaks of it."""
        relative = self._relative(path)
        return self._matcher.verdict(relative, is_folder) if relative else None

    def hides(self, path: str, is_folder: bool) -> bool:
        """Tell whether the path, or a folder above it, is hidden."""
        relative = self._relative(path)
        while relative and not self._matcher.verdict(relative, is_folder):
            relative, is_folder = relative.rpartition("/")[0], True
        return bool(relative)

    def _relative(self, path: str) -> str:
        inside = path[len(self._folder) :] if is_within(path, self._folder) else ""
        return inside.lstrip(os.sep).replace(os.sep, "/")


def _parse(line: str) -> _Pattern | None:
    trimmed = _WITHOUT_TRAILING_SPACES.match(line)
    text = trimmed[0].removeprefix("!") if trimmed else ""
    body = text.removesuffix("/")
    if line.startswith("#") or not body:
        return None
    return _Pattern(translate(body.removeprefix("/")), line[0] != "!", "/" in body, body != text)


def read_ignore_file(path: str, folder: str, spare: str | None = None) -> tuple[Patterns, ...]:
    """Return the patterns that a regular file gives for `folder`, if there is one at `path`."""
    if not os.path.isfile(path) or os.path.islink(path):
        return ()
    try:
        with open(path, encoding="utf-8-sig", errors="surrogateescape") as file:
            lines = file.read(_MAX_IGNORE_FILE_BYTES).split("\n")
    except OSError:
        return ()
    return (Patterns(folder, lines, spare),)


def is_ignored(ignore_files: tuple[Patterns, ...], path: str, is_folder: bool) -> bool:
    """Apply nested ignore files: the innermost one that speaks of the path decides."""
    for patterns in reversed(ignore_files):
        verdict = patterns.verdict(path, is_folder)
        if verdict is not None:
            return verdict
    return False
