"""List folders without following links, and tell those that tools generated."""

import os
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

Generated = Literal["build", "tools"]

_TOOL_DATA = frozenset(
    {
        ".bzr",
        ".direnv",
        ".eggs",
        ".hg",
        ".ipynb_checkpoints",
        ".mypy_cache",
        ".nox",
        ".pixi",
        ".pytest_cache",
        ".pytype",
        ".ruff_cache",
        ".svn",
        ".tox",
        ".venv",
        "__pycache__",
        "__pypackages__",
        "node_modules",
        "site-packages",
    }
)
_BUILD_OUTPUT = frozenset({"build", "dist", "_build", "buck-out"})


def is_package(folder: str) -> bool:
    return os.path.lexists(os.path.join(folder, "__init__.py"))


class Listing(NamedTuple):
    files: list[str]
    folders: list[str]
    names: set[str]


def list_folder(folder: str, suffixes: tuple[str, ...] = (".py",)) -> Listing:
    """List a folder's source files and subfolders.

    Raises:
        OSError: If the folder cannot be listed.
    """
    with os.scandir(folder) as found:
        entries = sorted(found, key=lambda entry: entry.name)
    listing = Listing([], [], {entry.name for entry in entries})
    for entry in entries:
        if not entry.is_dir(follow_symlinks=False):
            if entry.name.endswith(suffixes):
                listing.files.append(entry.path)
        elif entry.name != ".git":
            listing.folders.append(entry.path)
    return listing


def generated_as(folder: str, names: set[str]) -> Generated | None:
    """Tell by its name, and the names in it, whether a folder is a build's or a tool's."""
    parent, name = os.path.split(folder)
    if name in _TOOL_DATA or name.endswith(".egg-info"):
        return "tools"
    if "__init__.py" in names:
        return None
    if "pyvenv.cfg" in names or "conda-meta" in names:
        return "tools"
    return "build" if name in _BUILD_OUTPUT and not is_package(parent) else None


def own_listing(folder: str, suffixes: tuple[str, ...] = (".py",), named: bool = False) -> Listing:
    """List a folder, which is empty if it cannot be read or if it is generated and not named."""
    with suppress(OSError):
        listing = list_folder(folder, suffixes)
        if named or not generated_as(folder, listing.names):
            return listing
    return Listing([], [], set())


def source_files(
    top: str, suffixes: tuple[str, ...] = (".py",), generated_too: bool = False
) -> Iterator[str]:
    """Yield every source file under a folder, whatever ignore files say."""
    pending = [top]
    while pending:
        listing = own_listing(pending.pop(), suffixes, generated_too)
        yield from listing.files
        pending.extend(reversed(listing.folders))
