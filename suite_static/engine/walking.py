"""List folders without following links or entering what tools generated."""

import os
from collections.abc import Iterator
from typing import NamedTuple

_NEVER_SOURCE = frozenset(
    {
        ".bzr",
        ".direnv",
        ".eggs",
        ".git",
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


def list_folder(folder: str, suffixes: tuple[str, ...] = (".py",), named: bool = False) -> Listing:
    """List a folder's source files and subfolders. Unless named, a generated one has none.

    Raises:
        OSError: If the folder cannot be listed.
    """
    if not named and _is_tool_data(os.path.basename(folder)):
        return Listing([], [], set())
    with os.scandir(folder) as found:
        entries = sorted(found, key=lambda entry: entry.name)
    listing = Listing([], [], {entry.name for entry in entries})
    if named or not _is_environment_or_build(folder, listing.names):
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                listing.folders.append(entry.path)
            elif entry.name.endswith(suffixes):
                listing.files.append(entry.path)
    return listing


def _is_tool_data(name: str) -> bool:
    return name in _NEVER_SOURCE or name.endswith(".egg-info")


def _is_environment_or_build(folder: str, names: set[str]) -> bool:
    if "__init__.py" in names:
        return False
    if "pyvenv.cfg" in names or "conda-meta" in names:
        return True
    parent, name = os.path.split(folder)
    return name in _BUILD_OUTPUT and not is_package(parent)


def subfolders(folder: str, named: bool = False) -> list[str]:
    try:
        return list_folder(folder, named=named).folders
    except OSError:
        return []


def python_files(
    top: str, suffixes: tuple[str, ...] = (".py",), named: bool = False
) -> Iterator[str]:
    """Yield every source file under a folder, whatever ignore files say."""
    pending = [top]
    while pending:
        folder = pending.pop()
        try:
            listing = list_folder(folder, suffixes, named and folder == top)
        except OSError:
            continue
        yield from listing.files
        pending.extend(reversed(listing.folders))
