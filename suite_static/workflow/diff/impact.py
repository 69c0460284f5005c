"""Follow the call graph backwards, from what changed to the documented functions that reach it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from suite_static.analyzer.syntax.formats import is_page
from suite_static.engine import Engine, SourceFile, display_path
from suite_static.workflow.diff.changes import Changes, Place
from suite_static.workflow.diff.links import (
    LinkRequest,
    Links,
    find_users,
    link_file,
    mentioning_lines,
)
from suite_static.workflow.diff.mentions import find_mentions
from suite_static.workflow.diff.search import Search

_MOST_FURTHER_CALLS = 3


@dataclass(frozen=True)
class Cause:
    """How a change reaches a document that did not change itself."""

    name: str
    """The function, variable or class that changed."""
    change: str
    """What became of it, in words."""
    chain: tuple[Place, ...]
    """The functions between the document and the change, then the change. What is gone has the
    line 0."""
    via: tuple[str, ...] = ()
    """The names of those functions."""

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
        self._names: dict[Place, str] = {}
        self._documented = set(changes.documented)
        self._values: dict[str, list[int]] = defaultdict(list)
        for path, line in sorted(changes.values):
            self._values[path].append(line)

    def causes(self, candidates: Sequence[SourceFile]) -> dict[Place, Cause]:
        """Find what depends on the change. A page is given by the lines that name it."""
        if not self._engine.options.max_depth:
            return {}
        callers = self._callers({*candidates})
        return self._other_texts(candidates) | callers if self._search.is_thorough else callers

    def reasons(self, causes: Mapping[Place, Cause]) -> dict[str, dict[int, str]]:
        """Say why each affected document is to be checked, by file and line."""
        changes = self._changes
        reasons = {
            (path, 1 if is_page(path) else line): str(cause)
            for (path, line), cause in causes.items()
        }
        for place in self._unfollowed - reasons.keys():
            reasons[place] = "its dependencies could not be followed"
        for place in (*changes.functions, *changes.texts):
            reasons[place] = "it is new" if place in changes.added else "it changed"
        by_file: dict[str, dict[int, str]] = defaultdict(dict)
        for (path, line), reason in reasons.items():
            by_file[path][line] = reason
        return by_file

    def _callers(self, candidates: set[SourceFile]) -> dict[Place, Cause]:
        """Pass each cause on to callers, a level at a time, so that the nearest one is named."""
        changes, depth = self._changes, self._engine.options.max_depth
        self._names |= changes.methods
        level = {
            place: Cause(owner, f"class {owner} changed", ((place[0], 0),))
            for place, name in changes.methods.items()
            for owner in [name.rpartition(".")[0]]
        }
        level |= self._users_of_lost_names()
        # For a judge, a change to undocumented code is followed on until it meets a docstring.
        last = depth + _MOST_FURTHER_CALLS * self._search.is_thorough
        changed = (changes.functions | changes.values).items()
        classes: dict[Place, Cause] = {}
        for place, links in self._users(changed, candidates if last == 1 else None, True):
            if cause := next(self._changed_dependencies(links), None):
                level[place] = cause
                if links.class_line and self._search.is_thorough:
                    classes[place[0], links.class_line] = replace(
                        cause, chain=(place, *cause.chain), via=(links.qualname,)
                    )
        causes = classes | level
        for distance in range(2, last + 1):
            if distance > depth:
                met = {cause.chain[-1] for at, cause in causes.items() if at in self._documented}
                met |= changes.documented
                level = {at: cause for at, cause in level.items() if cause.chain[-1] not in met}
            if not level:
                break
            names = [(place, self._names[place]) for place in level]
            level = {
                place: replace(
                    cause, chain=(callee, *cause.chain), via=(self._names[callee], *cause.via)
                )
                for place, links in self._users(names, candidates if distance == last else None)
                if place not in causes
                for callee in reversed(links.callees)
                if (cause := level.get(callee))
            }
            causes |= level
        return causes

    def _other_texts(self, candidates: Sequence[SourceFile]) -> dict[Place, Cause]:
        """Find the classes of changed members, and the pages that name changed functions."""
        changes = self._changes
        causes = {owner: self._cause_at(member) for member, owner in changes.owners.items()}
        edited = sorted(changes.functions.keys() - changes.added)
        names = [changes.functions[place] for place in edited]
        work = [
            (file, named)
            for file in candidates
            if is_page(file.path) and (named := self._search.named_in(file, names))
        ]
        for (file, named), (_, found) in zip(
            work, self._engine.map(find_mentions, work), strict=True
        ):
            for line, index in found if isinstance(found, list) else ():
                causes[file.path, line] = self._cause_at(edited[names.index(named[index])])
        return causes

    def _cause_at(self, place: Place) -> Cause:
        name = self._changes.functions.get(place) or self._changes.values[place]
        event = "is new" if place in self._changes.added else "changed"
        return Cause(name, f"{name} {event} ({display_path(place[0])}:{place[1]})", (place,))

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
                for links in found:
                    self._names[place := (file.path, links.line)] = links.qualname
                    self._documented.update([place] * links.is_documented)
                    yield place, links
            else:
                failed.append((file, request))
        # What parses, and yet gave no links, may be affected.
        for file, lines in self._engine.map(mentioning_lines, failed):
            if isinstance(lines, list):
                self._unfollowed.update((file.path, line) for line in lines)

    def _changed_dependencies(self, links: Links) -> Iterator[Cause]:
        yield from map(self._cause_at, filter(self._changes.functions.__contains__, links.callees))
        for path, first, last in links.constants:
            for line in self._values.get(path, ()):
                if first <= line <= last:
                    yield self._cause_at((path, line))

    def _users_of_lost_names(self) -> dict[Place, Cause]:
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
                self._names[file.path, line] = qualname
                causes[file.path, line] = Cause(name, change, ((path, 0),))
        return causes
