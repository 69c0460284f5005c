"""The base commit, as the files in which it differs from the working tree."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from suite_static.analyzer.syntax.facts import UnreadableFile
from suite_static.analyzer.syntax.formats import SCANNED_SUFFIXES, is_project_file
from suite_static.engine import Discovery, Engine, SourceFile, display_path
from suite_static.engine.folders import own_listing
from suite_static.engine.git import checkout_top
from suite_static.errors import UsageError
from suite_static.resolvers.workspace.files import is_within, read_regular_file
from suite_static.resolvers.workspace.searches import is_manifest
from suite_static.workflow.diff.git import Repository, is_blob


@dataclass
class Base:
    commits: list[str] = field(default_factory=list)
    files: dict[str, SourceFile] = field(default_factory=dict)
    """The files of the projects that matter to checks, on either side, by absolute path."""
    old: dict[str, bytes | None] = field(default_factory=dict)
    """What each file that differs held then. None if there was no such file."""
    deleted: set[str] = field(default_factory=set)
    listings: list[tuple[Repository, str, Mapping[str, str]]] = field(default_factory=list)
    """Each repository, with its commit and the ids of that commit's files."""

    def differing(self, paths: Iterable[str]) -> dict[str, bytes | None]:
        """Give what files such as settings held then, for those that now hold something else."""
        texts: dict[str, bytes | None] = {}
        for path in paths:
            then = None
            for repository, commit, blobs in self.listings:
                if path in blobs:
                    [then] = repository.read_blobs(commit, [blobs[path]])
            is_inside = any(is_within(path, repository.top) for repository, *_ in self.listings)
            if is_inside and not os.path.islink(path) and _lines(then) != _lines(_on_disk(path)):
                texts[path] = then
        return texts

    def had(self, path: str) -> bool:
        return self.old.get(path, b"") is not None

    def present_files(self) -> list[SourceFile]:
        present = self.files.keys() - self.deleted
        return [file for path, file in self.files.items() if path in present and holds_text(path)]


def read_base(engine: Engine, found: Discovery, ref: str) -> Base:
    """Compare whole projects, since what a scanned file depends on may lie anywhere, or be gone."""
    base = Base()
    roots = sorted({file.root for file in found.files}, reverse=True)
    for root in reversed(roots):
        base.files |= {file.path: file for file in engine.project_files(root)}
        manifests = filter(is_manifest, own_listing(root, ("",), named=True).files)
        base.files |= {path: SourceFile(path, display_path(path), root) for path in manifests}
    base.files |= {file.path: file for file in found.files}
    added = {path for path in base.files if not os.path.islink(path)}
    for outer in _repositories(found):
        base.commits.append(outer.base_commit(ref))
        for repository, commit, blobs in _with_submodules(outer, base.commits[-1]):
            base.listings.append((repository, commit, blobs))
            added -= blobs.keys()
            mattering = [*filter(_matters, blobs)]
            for path in mattering:
                home = next((root for root in roots if is_within(path, root)), None)
                if home and path not in base.files:
                    base.files[path] = SourceFile(path, display_path(path), home)
            _note_differences(engine, base, repository, commit, blobs)
            # A text may name any file. Of the other kinds, it matters only that they were there.
            others = blobs.keys() - base.files.keys() - {*mattering}
            if gone := {path for path in others if not os.path.lexists(path)}:
                gone -= repository.not_checked_out()
                base.old |= dict.fromkeys(gone, b"")
                base.deleted |= gone
    base.old |= dict.fromkeys(added)
    return base


def stand_in(engine: Engine, path: str, text: bytes) -> SourceFile:
    """Hold an old version in memory, in a project of its own that is not on the disk."""
    root = os.path.abspath(os.path.join(os.sep, "<base>"))
    return engine.add_source(root + os.path.splitdrive(path)[1], text, root)


def _matters(path: str) -> bool:
    """Tell whether a check can depend on the file, or on its being there."""
    return (path.endswith(SCANNED_SUFFIXES) or not holds_text(path)) and path.isprintable()


def holds_text(path: str) -> bool:
    """Tell whether a file is code or a page, and not one that only bears on those."""
    return not (is_manifest(path) or is_project_file(path) or path.endswith(".pyx"))


def _repositories(found: Discovery) -> list[Repository]:
    tops = {named: checkout_top(named) for named in sorted(found.named)}
    for named, top in tops.items():
        if top is None:
            raise UsageError(f"--diff: {display_path(named)} is not in a git repository")
    inside = sorted({top for top in tops.values() if top})
    # The ref belongs to the outer repository, whose commit names that of each submodule.
    return [Repository(t) for t in inside if not any(t != o and is_within(t, o) for o in inside)]


def _with_submodules(
    repository: Repository, commit: str
) -> Iterator[tuple[Repository, str, dict[str, str]]]:
    blobs, submodules = repository.list_commit(commit)
    yield repository, commit, blobs
    for top, pinned in submodules.items():
        if top == os.path.realpath(top) == checkout_top(top):
            with suppress(UsageError):  # without that commit, all its files count as new
                yield from _with_submodules(Repository(top, within=repository), pinned)


def _note_differences(
    engine: Engine, base: Base, repository: Repository, commit: str, blobs: Mapping[str, str]
) -> None:
    """Read the committed version of each file that now differs by more than its line ends."""
    now = {path: content_now(engine, base.files[path]) for path in base.files.keys() & blobs.keys()}
    gone = {path for path, data in now.items() if data is None and not os.path.lexists(path)}
    for path in gone & repository.not_checked_out() if gone else ():
        del now[path], base.files[path]
    suspects = sorted(
        path for path, data in now.items() if data is None or not is_blob(data, blobs[path])
    )
    texts = repository.read_blobs(commit, [blobs[path] for path in suspects]) if suspects else []
    for path, text in zip(suspects, texts, strict=True):
        if (data := now[path]) is None or data.splitlines() != text.splitlines():
            base.old[path] = text
    base.deleted |= gone & now.keys()


def _on_disk(path: str) -> bytes | None:
    try:
        return read_regular_file(path)
    except UnreadableFile:
        return None


def _lines(data: bytes | None) -> list[bytes] | None:
    return None if data is None else data.splitlines()


def content_now(engine: Engine, file: SourceFile) -> bytes | None:
    try:
        return engine.read(file)
    except UnreadableFile:
        return None
