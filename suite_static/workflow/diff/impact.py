"""Follow the call graph backwards, from what changed to the documented functions that reach it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from suite_static.engine import Engine, SourceFile, display_path
from suite_static.workflow.diff.changes import Changes, Place
from suite_static.workflow.diff.links import (
    LinkRequest,
    Links,
    find_users,
    link_file,
    mentioning_lines,
)
from suite_static.workflow.diff.search import Search


@dataclass(frozen=True)
class _Cause:
    qualname: str
    """The function that is affected."""
    change: str
    via: tuple[str, ...] = ()
    """The functions between it and the change."""

    def __str__(self) -> str:
        return self.change + (f", reached via {' -> '.join(self.via)}" if self.via else "")


class Impact:
    def __init__(
        self,
        engine: Engine,
        changes: Changes,
        files: Sequence[SourceFile],
        on_progress: Callable[[int, int], None],
    ) -> None:
        self._engine = engine
        self._changes = changes
        self._on_progress = on_progress
        self._search = Search(engine, files)
        self._unfollowed: set[Place] = set()
        self._values: dict[str, list[tuple[int, str]]] = defaultdict(list)
        for (path, line), name in sorted(changes.values.items()):
            self._values[path].append((line, name))

    def reasons(self, candidates: Sequence[SourceFile]) -> dict[str, dict[int, str]]:
        """Say why each affected document is to be checked, by file and line."""
        changes = self._changes
        reasons = {place: str(cause) for place, cause in self._causes({*candidates}).items()}
        for place in self._unfollowed - reasons.keys():
            reasons[place] = "its dependencies could not be followed"
        for place in (*changes.functions, *changes.texts):
            reasons[place] = "it is new" if place in changes.added else "it changed"
        by_file: dict[str, dict[int, str]] = defaultdict(dict)
        for (path, line), reason in reasons.items():
            by_file[path][line] = reason
        return by_file

    def _causes(self, candidates: set[SourceFile]) -> dict[Place, _Cause]:
        """Pass each cause on to callers, a level at a time, so that the nearest one is named."""
        changes, depth = self._changes, self._engine.options.max_depth
        if not depth:
            return {}
        level = {
            place: _Cause(name, f"class {name.rpartition('.')[0]} changed")
            for place, name in changes.methods.items()
        }
        level |= self._users_of_lost_names()
        changed = (changes.functions | changes.values).items()
        for place, links in self._users(changed, candidates if depth == 1 else None, True):
            if change := next(self._changed_dependencies(links), None):
                level[place] = _Cause(links.qualname, change)
        causes = dict(level)
        for remaining in reversed(range(depth - 1)):
            names = [(place, cause.qualname) for place, cause in level.items()]
            level = {
                place: _Cause(links.qualname, cause.change, (cause.qualname, *cause.via))
                for place, links in self._users(names, None if remaining else candidates)
                if place not in causes
                for callee in reversed(links.callees)
                if (cause := level.get(callee))
            }
            if not level:
                break
            causes |= level
        return causes

    def _users(
        self,
        names: Iterable[tuple[Place, str]],
        ends: set[SourceFile] | None,
        is_direct: bool = False,
    ) -> Iterator[tuple[Place, Links]]:
        """Link what may use the names. With `ends`, only the documented functions in those."""
        words = self._search.words_by_file({(path, name) for (path, _), name in names}, is_direct)
        # Jedi's edges reach prompts and are slow, and a static finding is found without edges.
        # A model also judges an override by the docstring that it inherits.
        thorough = self._search.is_thorough
        shape = (
            ends is not None and not thorough,
            thorough,
            is_direct and bool(self._changes.values),
        )
        work = [
            (file, LinkRequest(tuple(sorted(words[file])), *shape))
            for file in words
            if ends is None or file in ends
        ]
        failed = []
        for (file, request), (_, found) in zip(
            work, self._engine.map(link_file, work, self._on_progress), strict=True
        ):
            if isinstance(found, list):
                yield from (((file.path, links.line), links) for links in found)
            else:
                failed.append((file, request))
        # What parses, and yet gave no links, may be affected.
        for file, lines in self._engine.map(mentioning_lines, failed):
            if isinstance(lines, list):
                self._unfollowed.update((file.path, line) for line in lines)

    def _changed_dependencies(self, links: Links) -> Iterator[str]:
        for path, line in links.callees:
            if name := self._changes.functions.get((path, line)):
                event = "is new" if (path, line) in self._changes.added else "changed"
                yield f"{name} {event} ({display_path(path)}:{line})"
        for path, first, last in links.constants:
            for line, name in self._values.get(path, ()):
                if first <= line <= last:
                    yield f"{name} changed ({display_path(path)}:{line})"

    def _users_of_lost_names(self) -> dict[Place, _Cause]:
        # Methods come last: they match by name alone, so they make the weakest reason.
        lost = sorted(self._changes.lost, key=lambda place: ("." in place[1], place))
        # Python calls a class's special methods for whoever uses the class.
        written = {(path, re.sub(r"\.__\w+__$", "", name)) for path, name in lost}
        work = [(file, lost) for file in self._search.words_by_file(written)]
        causes = {}
        for file, users in self._engine.map(find_users, work, self._on_progress):
            for line, qualname, index in users if isinstance(users, list) else ():
                path, name = lost[index]
                what = "a star import" if name == "*" else name
                change = f"{what} {self._changes.lost[path, name]} ({display_path(path)})"
                causes[file.path, line] = _Cause(qualname, change)
        return causes
