"""How lately each line of a file was edited, from the latest commits of its repository."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from difflib import SequenceMatcher

from suite_static.analyzer.syntax.facts import UnreadableFile
from suite_static.engine import Engine, SourceFile
from suite_static.engine.git import Git, checkout_top
from suite_static.errors import UsageError
from suite_static.workflow.diff.git import Repository, is_blob

Ages = list[int]
"""For each line, the number of the commit that last edited it. Older lines have 0, or no item."""

_MOST_COMMITS = 200
_UNCOMMITTED = _MOST_COMMITS + 1
_MARK = re.compile(
    rb'^(?:([0-9a-f]{40,64})|diff --git .* "?b/(.+?)"?'
    rb"|@@ -\d+(?:,(\d+))? \+(\d+)(?:,(\d+))? @@.*)$",
    re.M,
)


def line_ages(engine: Engine, files: Iterable[SourceFile]) -> dict[str, Ages]:
    """Give the ages by path. Without git or without a history there are none."""
    by_top = defaultdict(list)
    for file in (file for file in files if file.path.endswith(".py")):
        by_top[checkout_top(file.path)].append(file)
    ages: dict[str, Ages] = defaultdict(list)
    for top, inside in by_top.items():
        with suppress(UsageError, UnreadableFile):
            for path, *hunk in (
                [*_committed(top), *_uncommitted(engine, top, inside)] if top else ()
            ):
                _apply(ages[path], *hunk)
    return ages


def _apply(ages: Ages, commit: int, start: int, removed: int, added: int) -> None:
    ages += [0] * (start + removed + 1 - len(ages))
    ages[start : start + removed] = [commit] * added
    ages[start] = commit  # A deletion counts for the line that follows it.


def _committed(top: str) -> Iterator[tuple[str, int, int, int, int]]:
    """Yield each hunk, oldest first. `git blame` would cost a process for each file."""
    git = Git(top, top)
    listed = git.require("rev-list", "--first-parent", "--parents", f"-{_MOST_COMMITS}", "HEAD")
    pairs = b"".join(b" ".join(row.split()[:2]) + b"\n" for row in reversed(listed.splitlines()))
    flags = ("--stdin", "-r", "--unified=0", "--no-ext-diff", "--no-textconv", "--no-renames")
    commit, path = 0, ""
    for mark in _MARK.finditer(git.require("diff-tree", *flags, "--", "*.py", stdin=pairs)):
        if mark[1]:
            commit += 1
        elif mark[2]:
            name = mark[2].decode("unicode_escape").encode("latin-1")  # Git quotes as C does.
            path = os.path.normpath(os.path.join(top, os.fsdecode(name)))
        else:
            removed, line, added = (int(number or 1) for number in mark.groups()[2:])
            yield path, commit, line - bool(added), removed, added


def _uncommitted(
    engine: Engine, top: str, files: list[SourceFile]
) -> Iterator[tuple[str, int, int, int, int]]:
    repository = Repository(top)
    blobs, _ = repository.list_commit("HEAD")
    edited = [f for f in files if f.path in blobs and not is_blob(engine.read(f), blobs[f.path])]
    texts = repository.read_blobs("HEAD", [blobs[file.path] for file in edited])
    for file, text in zip(edited, texts, strict=True):
        matcher = SequenceMatcher(None, text.splitlines(), engine.read(file).splitlines())
        for tag, old_start, old_end, start, end in matcher.get_opcodes():
            if tag != "equal":
                yield file.path, _UNCOMMITTED, start, old_end - old_start, end - start
