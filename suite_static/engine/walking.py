"""List folders without following links or entering what tools generated."""

import os
from collections.abc import Iterator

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
_ENVIRONMENT_SIGNS = ("pyvenv.cfg", "conda-meta", "bin/activate", "Scripts/activate")


def is_package(folder: str) -> bool:
    return os.path.lexists(os.path.join(folder, "__init__.py"))


def is_generated(folder: str) -> bool:
    """Tell whether a folder is a virtual environment, build output or a tool's own data."""
    parent, name = os.path.split(folder)
    if name in _NEVER_SOURCE or name.endswith(".egg-info"):
        return True
    if is_package(folder):
        return False
    if name in _BUILD_OUTPUT and not is_package(parent):
        return True
    return any(os.path.lexists(os.path.join(folder, sign)) for sign in _ENVIRONMENT_SIGNS)


def list_folder(folder: str, suffixes: tuple[str, ...] = (".py",)) -> tuple[list[str], list[str]]:
    """Return the source files and the subfolders worth entering, each sorted.

    Raises:
        OSError: If the folder cannot be listed.
    """
    files, folders = [], []
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                if not is_generated(entry.path):
                    folders.append(entry.path)
            elif entry.name.endswith(suffixes):
                files.append(entry.path)
    return sorted(files), sorted(folders)


def subfolders(folder: str) -> list[str]:
    try:
        return list_folder(folder)[1]
    except OSError:
        return []


def python_files(top: str, suffixes: tuple[str, ...] = (".py",)) -> Iterator[str]:
    """Yield every source file under a folder, whatever ignore files say."""
    pending = [top]
    while pending:
        try:
            files, folders = list_folder(pending.pop(), suffixes)
        except OSError:
            continue
        yield from files
        pending.extend(reversed(folders))
