"""Follow the call graph from documented functions to what changed."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from suite_static.engine import Engine, SourceFile, display_path
from suite_static.workflow.diff.changes import Changes, Place
from suite_static.workflow.diff.links import Links, find_users, link_file
from suite_static.workflow.diff.outline import outline_file


@dataclass(frozen=True)
class _Cause:
    change: str
    via: tuple[str, ...] = ()
    """The functions between the one that is selected and the change."""

    def __str__(self) -> str:
        return self.change + (f", reached via {' -> '.join(self.via)}" if self.via else "")


class Impact:
    def __init__(
        self, engine: Engine, changes: Changes, on_progress: Callable[[int, int], None]
    ) -> None:
        self._engine = engine
        self._changes = changes
        self._on_progress = on_progress
        self._files: dict[str, SourceFile] = {}
        self._links: dict[Place, Links] = {}
        self._unlinked: list[SourceFile] = []
        self._unfollowed: set[Place] = set()
        self._values: dict[str, list[tuple[int, str]]] = defaultdict(list)
        for (path, line), name in sorted(changes.values.items()):
            self._values[path].append((line, name))

    def reasons(self, candidates: Sequence[SourceFile]) -> dict[str, dict[int, str]]:
        """Say why each affected function is to be checked, by file and `def` line."""
        changes, depth = self._changes, self._engine.options.max_depth
        reasons: dict[Place, object] = {}
        if depth and (changes.functions or changes.values or changes.methods or changes.lost):
            documented = self._load(candidates, depth)
            reasons |= self._spread(self._direct_causes(), depth)
            reasons = {place: each for place, each in reasons.items() if place in documented}
            reasons |= dict.fromkeys(self._unknown(), "its dependencies could not be followed")
        for place in changes.functions:
            reasons[place] = "it is new" if place in changes.added else "it changed"
        by_file: dict[str, dict[int, str]] = defaultdict(dict)
        for (path, line), reason in reasons.items():
            by_file[path][line] = str(reason)
        return by_file

    def _load(self, candidates: Sequence[SourceFile], depth: int) -> set[Place]:
        """Link the documented functions, which are returned, and all but their last callees."""
        self._files = {file.path: file for file in candidates}
        level = documented = self._link([(file, None) for file in candidates])
        for _ in range(depth - 1):
            wanted: dict[str, set[int]] = defaultdict(set)
            for caller in level:
                for path, line in self._links[caller].callees:
                    if (path, line) not in self._links:
                        wanted[path].add(line)
                    if path not in self._files:
                        root = self._files[caller[0]].root
                        self._files[path] = SourceFile(path, display_path(path), root)
            if not wanted:
                break
            level = self._link([(self._files[at], sorted(wanted[at])) for at in sorted(wanted)])
        return set(documented)

    def _link(self, work: list[tuple[SourceFile, list[int] | None]]) -> list[Place]:
        fresh: dict[Place, Links] = {}
        results = self._engine.map(link_file, work, self._on_progress)
        for (file, lines), (_, found) in zip(work, results, strict=True):
            if isinstance(found, list):
                fresh |= {(file.path, links.line): links for links in found}
            elif lines is None:
                self._unlinked.append(file)
            else:
                self._unfollowed.update((file.path, line) for line in lines)
        self._links |= fresh
        return list(fresh)

    def _unknown(self) -> list[Place]:
        """List the functions of files that parse but gave no links: they may be affected."""
        outlines = self._engine.map(outline_file, [(file, None) for file in self._unlinked])
        return [
            (file.path, part.line)
            for file, parts in outlines
            if isinstance(parts, list)
            for part in parts
            if part.kind == "function"
        ]

    def _direct_causes(self) -> dict[Place, _Cause]:
        causes = {
            place: _Cause(f"class {name} changed") for place, name in self._changes.methods.items()
        }
        causes |= self._users_of_lost_names()
        for place, links in self._links.items():
            if change := next(iter(self._changed_dependencies(links)), None):
                causes[place] = _Cause(change)
        return causes

    def _changed_dependencies(self, links: Links) -> Iterable[str]:
        for path, line in links.callees:
            if (path, line) in self._unfollowed:
                yield f"what {display_path(path)}:{line} calls could not be followed"
            if name := self._changes.functions.get((path, line)):
                event = "is new" if (path, line) in self._changes.added else "changed"
                yield f"{name} {event} ({display_path(path)}:{line})"
        for path, first, last in links.constants:
            for line, name in self._values.get(path, ()):
                if first <= line <= last:
                    yield f"{name} changed ({display_path(path)}:{line})"

    def _users_of_lost_names(self) -> dict[Place, _Cause]:
        # Methods come last: they match by name alone, so they make the weakest reason.
        lost = sorted(self._changes.lost, key=lambda each: ("." in each[1], each))
        linked = {path for path, _ in self._links} if lost else set()
        work = [(self._files[path], lost) for path in sorted(linked)]
        causes = {}
        for file, users in self._engine.map(find_users, work, self._on_progress):
            for line, index in users if isinstance(users, list) else ():
                path, name = lost[index]
                event = self._changes.lost[path, name]
                causes[file.path, line] = _Cause(f"{name} {event} ({display_path(path)})")
        return causes

    def _spread(self, causes: dict[Place, _Cause], depth: int) -> dict[Place, _Cause]:
        """Pass each cause on to callers, a level at a time, so that the nearest one is named."""
        level = causes = {place: each for place, each in causes.items() if place in self._links}
        for _ in range(depth - 1):
            level = {
                place: replace(level[to], via=(self._links[to].qualname, *level[to].via))
                for place, links in self._links.items()
                if place not in causes
                for to in reversed(links.callees)
                if to in level
            }
            if not level:
                break
            causes = causes | level
        return causes
