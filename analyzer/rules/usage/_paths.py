"""Follow a text's path through the tree, and guess what a lost one has become."""

import os
from collections.abc import Sequence
from functools import cached_property

from suite_static.analyzer.claims.usage.files import PathClaim
from suite_static.analyzer.claims.usage.likeness import may_be_renamed
from suite_static.analyzer.claims.words import (
    is_misspelling,
    is_same_series,
    likeliest,
    lookalikes,
    split_words,
)
from suite_static.analyzer.inventory.files import ends_a_path, nearest_path
from suite_static.analyzer.inventory.manifests import folders_above
from suite_static.analyzer.rules.rule import Subject

_EVERYONES = (
    *("app", "config", "data", "doc", "docs", "lib", "scripts", "source", "src", "templates"),
    *("test", "tests", "tools", "workflows"),
)
"""The folders that the reader's own project is likely to have too."""
_TEXTS = {"", ".md", ".rst", ".txt", ".in", ".yml", ".yaml"}
"""The suffixes between which a file changes, and stays the same file."""


class FollowedPath:
    def __init__(self, subject: Subject, claim: PathClaim, root: str) -> None:
        """`root` is the folder of the project's manifest."""
        self._program, self._files, self.claim = subject.program, subject.program.workspace, claim
        self._claims = subject.claims(PathClaim)
        starts = [*folders_above(self._program, subject.source)]
        is_relative = claim.use == "include" or (claim.use == "link" and claim.path[:3] == "../")
        starts = starts[:1] if is_relative else starts
        reached = [(start, *nearest_path(self._program, start, claim.path)) for start in starts]
        # `known` leads from `start` to the folder `place`, which lacks `rest`.
        self.start, self.place, self.rest = min(reached, key=lambda found: len(found[2]))
        self.known = claim.parts[: max(len(claim.parts) - len(self.rest), 0)]
        self.found = None if self.rest else self.place
        if self.rest and claim.use not in ("link", "include"):
            self.found = ends_a_path(self._program, claim.path, may_skip=not self.known)
        if not self.known and (claim.repository or not claim.is_markup):
            self.start = self.place = root

    @property
    def is_in_own_folder(self) -> bool:
        """It leads into a folder that is particular to the project, and is no manual's topic."""
        is_in_docs = "doc" in self.start.removeprefix(self._files.root)
        is_particular = any(part not in _EVERYONES and part[0] != "." for part in self.known)
        is_run = self.claim.use == "script" and bool(self.known)
        return (is_particular or is_run) and not is_in_docs

    @property
    def is_usual(self) -> bool:
        """Any project may have a `conf.py`, or a `test_api.py`."""
        return len(split_words(self.rest[-1].removeprefix("test_"))) <= 2

    @property
    def namesakes(self) -> list[str]:
        name = self.rest[-1]
        spellings = {name.replace(".yaml", ".yml"), name.replace(".yml", ".yaml")}
        return [path for spelling in spellings for path in self._files.paths_named(spelling)]

    def without_slip(self) -> str | None:
        name = self.rest[0]
        # A bare `security.md` or `_tox.ini` is not meant for `SECURITY.md` or `tox.ini`.
        alike = (a for a in self._alike if self.known or a.lower() != name.lower().lstrip("_."))
        return self._with_name(min((a for a in alike if _is_slip(name, a)), default=None))

    def renamed(self) -> str | None:
        """Find a like name that the text does not use as well."""
        unnamed = [a for a in self._alike if not any(a in claim.parts for claim in self._claims)]
        return self._with_name(likeliest(self.rest[0], unnamed) or min(unnamed, default=None))

    def renamed_since(self, before: Sequence[str]) -> str | None:
        """Choose among what a change brought to the folder that held these paths."""
        name, folder = self.claim.parts[-1], os.path.dirname(before[0])
        fresh = self._files.entries(folder) - {*map(os.path.basename, before)}
        suffix = os.path.splitext(name)[1]
        same_kind = [other for other in fresh if os.path.splitext(other)[1] == suffix]
        meant = likeliest(name, fresh) or (same_kind[0] if len(same_kind) == 1 else None)
        return meant and meant.join(self.claim.path.rsplit(name, 1))

    def moved(self, is_near: bool = False) -> str | None:
        """Give the way to the only file of this name. `is_near` keeps to the path's top folder."""
        ways = [os.path.relpath(path, self.start).split(os.sep) for path in self.namesakes]
        if is_near and self.claim.parts[1:]:
            is_telling = self.claim.is_file and (self.is_in_own_folder or not self.is_usual)
            ways = [way for way in ways if is_telling and way[:1] == self.known[:1]]
        return "/".join(ways[0]) if len(ways) == len(self.namesakes) == 1 else None

    @cached_property
    def _alike(self) -> list[str]:
        """The like names in the folder where the path is lost, from which its rest leads on."""
        name, *further = self.rest
        stem, suffix = os.path.splitext(name)
        entries = {other: os.path.splitext(other) for other in self._files.entries(self.place)}
        stems = {s: other for other, (s, end) in entries.items() if end == suffix}
        alike = [stems[s] for s in lookalikes(stem, stems)]
        alike = [other for other in alike if may_be_renamed(name, other) or _is_slip(name, other)]
        # `guide.rst` for `guide.md`, or `LICENSE` for `LICENSE.txt`
        twins = {a: end for a, (s, end) in entries.items() if s == stem and (end or s.isupper())}
        alike += [a for a, end in twins.items() if self.known or {suffix, end} <= _TEXTS]
        ways = {other: "/".join([other, *further]) for other in alike}
        return [a for a in alike if not nearest_path(self._program, self.place, ways[a])[1]]

    def _with_name(self, name: str | None) -> str | None:
        tail = "/".join(self.rest)
        return name and "/".join([name, *self.rest[1:]]).join(self.claim.path.rsplit(tail, 1))


def _is_slip(name: str, other: str) -> bool:
    name, other = name.replace(".yaml", ".yml"), other.replace(".yaml", ".yml")
    (old, suffix), (new, end) = os.path.splitext(name), os.path.splitext(other)
    is_long = len(old) > (4 if old[-1:] == new[-1:] else 5)  # `tasks.py` is no slip for `task.py`.
    is_mistyped = is_long and is_misspelling(old, new) and not is_same_series(old, new)
    return suffix == end and (is_mistyped or old.lower() == new.lower())
