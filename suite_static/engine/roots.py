"""Find the project that a path belongs to."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import chain

from suite_static.analyzer.syntax.facts import UnreadableFile
from suite_static.engine.folders import is_package, own_listing, source_files
from suite_static.engine.sources import absolute_path
from suite_static.errors import UsageError
from suite_static.resolvers.workspace.files import is_within, read_regular_file

_SITE_FOLDERS = ("site-packages", "dist-packages")
_CHECKOUT_MARKERS = (".git", ".hg")
_PROJECT_MARKERS = ("pyproject.toml", "setup.py", "setup.cfg")
_SOURCE_FOLDERS = ("src", "lib")
_IMPORT = re.compile(rb"^[ \t]*(?:from|import)[ \t]+(\w+)", re.MULTILINE)
_MONOREPO_DEPTH = 3
_ceiling: ContextVar[str | None] = ContextVar("ceiling", default=None)


@contextmanager
def confined_to(folder: str) -> Iterator[None]:
    """In this block, no project and no settings are looked for above a folder."""
    token = _ceiling.set(folder)
    try:
        yield
    finally:
        _ceiling.reset(token)


def is_ceiling(folder: str) -> bool:
    return folder == _ceiling.get()


def check_reach(path: str) -> None:
    """Refuse a path that leads out of the folder of `confined_to`."""
    if (ceiling := _ceiling.get()) and not is_within(os.path.realpath(path), ceiling):
        raise UsageError(f"{path} is outside {ceiling}, the only folder that this server reads")


def project_root(path: str | os.PathLike[str]) -> str:
    """Return the folder within which the calls of a file or folder resolve."""
    return RootFinder().root_of(absolute_path(path))


def has_marker(folder: str) -> bool:
    """Tell whether the folder declares itself a project or a checkout."""
    # Inside a package, `setup.py` is an ordinary module.
    markers = ("pyproject.toml",) if is_package(folder) else _PROJECT_MARKERS
    return _holds(folder, _CHECKOUT_MARKERS + markers)


class RootFinder:
    """Finds roots, and remembers them for the next path of the same run."""

    def __init__(self) -> None:
        self._widened: dict[str, str] = {}

    def root_of(self, path: str) -> str:
        named_folder = os.path.isdir(path)
        start = path if named_folder else os.path.dirname(path)
        marked = next(filter(has_marker, _ancestors(start)), None)
        base = _above_packages(start, marked)
        if marked is None:
            return base
        if named_folder and base == start and _stands_apart(start, marked):
            return start
        if marked not in self._widened:
            self._widened[marked] = _monorepo_around(marked)
        return self._widened[marked]


def _holds(folder: str, names: tuple[str, ...]) -> bool:
    return any(os.path.lexists(os.path.join(folder, name)) for name in names)


def _ancestors(folder: str) -> Iterator[str]:
    """Yield the folder and those above it. What is installed belongs to no project around it."""
    while os.path.basename(folder) not in _SITE_FOLDERS:
        yield folder
        if is_ceiling(folder):
            return
        folder, name = os.path.split(folder)
        if not name:
            return


def _above_packages(start: str, marked: str | None) -> str:
    """Return the folder that holds the outermost package around `start`, or else `start`."""
    base = start
    for folder in _ancestors(start):
        if is_package(folder):
            base = folder if is_ceiling(folder) else os.path.dirname(folder)
        elif not os.path.basename(folder).isidentifier():
            break
        if folder == marked:
            break
    return base


def _stands_apart(folder: str, marked: str) -> bool:
    """Tell whether a plain folder has nothing to do with the marked folder far above it."""
    steps = os.path.relpath(folder, marked).split(os.sep)
    if len(steps) == 1 or steps[0] in _SOURCE_FOLDERS:
        return False
    return not _imports_from(folder, marked)


def _monorepo_around(project: str) -> str:
    """Return the nearest marked folder above that supplies the project's imports, or itself."""
    for folder in _ancestors(project):
        if folder != project and has_marker(folder) and _imports_from(project, folder):
            return folder
        if _holds(folder, _CHECKOUT_MARKERS):
            break
    return project


def _imports_from(folder: str, outer: str) -> bool:
    """Tell whether a folder imports something that only the project around it supplies.

    Manifests cannot tell: siblings are often found through the path, and declared nowhere.
    """
    supplied = _importable_names(outer) - sys.stdlib_module_names - _top_level_names(folder)
    if not supplied:
        return False
    loose, subfolders, _ = own_listing(folder, named=True)
    for path in chain(loose, *map(source_files, subfolders)):
        with suppress(UnreadableFile):
            imported = () if os.path.islink(path) else _IMPORT.findall(read_regular_file(path))
            if any(name.decode() in supplied for name in imported):
                return True
    return False


def _importable_names(root: str) -> set[str]:
    """Return the top-level names of a root and of the projects nested in it."""
    names = _top_level_names(root)
    level = [root]
    for _ in range(_MONOREPO_DEPTH):
        listings = (own_listing(folder, named=folder == root) for folder in level)
        level = [path for listing in listings for path in listing.folders if not is_package(path)]
        for project in filter(has_marker, level):
            names |= _top_level_names(project)
    return names


def _top_level_names(project: str) -> set[str]:
    names: set[str] = set()
    for folder in (project, *(os.path.join(project, name) for name in _SOURCE_FOLDERS)):
        try:
            names.update(name.removesuffix(".py") for name in os.listdir(folder))
        except OSError:
            continue
    return names
