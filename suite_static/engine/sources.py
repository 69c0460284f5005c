"""A file to scan, and how its path is shown."""

import os
from dataclasses import dataclass
from functools import lru_cache

from suite_static.resolvers.workspace.files import is_within


@dataclass(frozen=True)
class SourceFile:
    path: str
    """Absolute."""
    display: str
    """As reports show it."""
    root: str
    """The folder of the project in which its calls resolve."""


def absolute_path(path: str | os.PathLike[str]) -> str:
    """Return the path with links resolved in its folders, so that one file has one name."""
    if os.path.isdir(path):
        return os.path.realpath(path)
    folder, name = os.path.split(path)
    return os.path.normpath(os.path.join(os.path.realpath(folder), name))


def display_path(path: str | os.PathLike[str]) -> str:
    """Return the path with forward slashes, relative to the working directory if under it."""
    absolute = os.path.abspath(path)
    try:
        here = working_directory()
    except OSError:
        return path_from(None, absolute)
    return path_from(here, absolute) or "."


def path_from(folder: str | None, path: str) -> str:
    """Spell an absolute path as text with forward slashes, from `folder` if it lies in there."""
    if folder and is_within(path, folder):
        path = path[len(folder) :].lstrip(os.sep)
    if not is_text(path):
        path = os.fsencode(path).decode(errors="backslashreplace")
    return path.replace(os.sep, "/")


def working_directory() -> str:
    """Spell the working directory as files' paths are. Windows keeps the case that was typed."""
    return _real_path(os.getcwd())


@lru_cache(maxsize=1)
def _real_path(folder: str) -> str:
    return os.path.realpath(folder)


def is_text(path: str) -> bool:
    """Tell whether a name from the file system is valid Unicode."""
    try:
        path.encode()
    except UnicodeEncodeError:
        return False
    return True
