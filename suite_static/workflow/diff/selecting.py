"""`--diff`: select the functions that changed since a commit, and those that depend on them."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress

from suite_static.analyzer.syntax.facts import UnreadableFile
from suite_static.engine import Discovery, Engine, SourceFile
from suite_static.engine.git import checkout_top
from suite_static.engine.sources import display_path
from suite_static.errors import UsageError
from suite_static.resolvers.workspace.files import is_within
from suite_static.workflow.diff.changes import compare
from suite_static.workflow.diff.git import Repository, is_blob
from suite_static.workflow.diff.impact import Impact
from suite_static.workflow.diff.outline import Part, outline_file

Committed = Mapping[str, tuple[Repository, str]]
"""By absolute path, the repository and id of each file in the base commit."""


def select_changes(
    engine: Engine,
    found: Discovery,
    candidates: Sequence[SourceFile],
    on_progress: Callable[[int, int], None],
) -> tuple[dict[str, dict[int, str]], list[str]]:
    """Give the reasons to check functions, by file and `def` line, and the commits compared with.

    A file that changed is listed even when none of its functions did.
    """
    committed: dict[str, tuple[Repository, str]] = {}
    bases = []
    for repository in _repositories(found):
        bases.append(repository.base_commit(engine.options.diff or ""))
        committed |= _files_at(repository, bases[-1])
    files = _files_to_compare(found, committed)
    old_texts = _old_texts(engine, files, committed)
    changed = [file for file in files if file.path in old_texts or file.path not in committed]
    stand_ins = {path: _stand_in(engine, committed[path], text) for path, text in old_texts.items()}
    old = _outlines(engine, stand_ins, on_progress)
    new = _outlines(engine, {f.path: f for f in changed if _exists(engine, f)}, on_progress)
    reasons = Impact(engine, compare(old, new), on_progress).reasons(candidates)
    return {file.path: {} for file in changed} | reasons, bases


def _repositories(found: Discovery) -> list[Repository]:
    tops = {named: checkout_top(named) for named in sorted(found.named)}
    for named, top in tops.items():
        if top is None:
            raise UsageError(f"--diff: {display_path(named)} is not in a git repository")
    inside = sorted({top for top in tops.values() if top})
    # The ref belongs to the outer repository, whose commit names that of each submodule.
    return [Repository(t) for t in inside if not any(t != o and is_within(t, o) for o in inside)]


def _files_at(repository: Repository, commit: str) -> Committed:
    files, submodules = repository.list_commit(commit)
    committed = {path: (repository, identity) for path, identity in files.items()}
    for top, pinned in submodules.items():
        if top == os.path.realpath(top) == checkout_top(top):
            with suppress(UsageError):  # without that commit, all its files count as new
                committed |= _files_at(Repository(top, within=repository), pinned)
    return committed


def _files_to_compare(found: Discovery, committed: Committed) -> list[SourceFile]:
    """Add the rest of each project to the scanned files: a callee may lie anywhere, or be gone."""
    files = {file.path: file for file in found.files}
    roots = sorted({file.root for file in found.files}, reverse=True)
    for path in committed:
        if path.endswith(".py") and path not in files:
            root = next((root for root in roots if is_within(path, root)), None)
            if root and path.isprintable():
                files[path] = SourceFile(path, display_path(path), root)
    return list(files.values())


def _old_texts(engine: Engine, files: list[SourceFile], committed: Committed) -> dict[str, bytes]:
    """Read the committed version of each file that now differs by more than its line ends."""
    suspects: dict[Repository, list[tuple[str, str, bytes]]] = {}
    for file in (file for file in files if file.path in committed):
        repository, identity = committed[file.path]
        if not is_blob(data := _content(engine, file), identity):
            suspects.setdefault(repository, []).append((file.path, identity, data))
    return dict(pair for each in suspects.items() for pair in _differing(*each))


def _differing(
    repository: Repository, suspects: list[tuple[str, str, bytes]]
) -> Iterator[tuple[str, bytes]]:
    blobs = repository.read_blobs([identity for _, identity, _ in suspects])
    for (path, _, data), blob in zip(suspects, blobs, strict=True):
        if data.splitlines() != blob.splitlines():
            yield path, blob


def _content(engine: Engine, file: SourceFile) -> bytes:
    try:
        return engine.read(file)
    except UnreadableFile:
        return b"\0"


def _exists(engine: Engine, file: SourceFile) -> bool:
    return _content(engine, file) != b"\0"


def _stand_in(engine: Engine, origin: tuple[Repository, str], text: bytes) -> SourceFile:
    """Hold an old version in memory, as a project of its own that is not on the disk."""
    repository, identity = origin
    root = os.path.join(repository.top, ".git", "suite-static")
    return engine.add_source(os.path.join(root, f"blob_{identity}.py"), text, root)


def _outlines(
    engine: Engine, files: Mapping[str, SourceFile], on_progress: Callable[[int, int], None]
) -> dict[str, list[Part]]:
    """Outline the files. One that cannot be parsed defines nothing."""
    results = engine.map(outline_file, [(file, None) for file in files.values()], on_progress)
    pairs = zip(files, results, strict=True)
    return {path: parts for path, (_, parts) in pairs if isinstance(parts, list)}
