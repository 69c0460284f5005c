"""A file to scan, and how its path is shown."""

import os
from dataclasses import dataclass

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
    shown = os.path.abspath(path)
    try:
        here = os.getcwd()
    except OSError:
        here = None
    if here and is_within(shown, here):
        shown = shown[len(here) :].lstrip(os.sep) or "."
    if not is_text(shown):
        shown = os.fsencode(shown).decode(errors="backslashreplace")
    return shown.replace(os.sep, "/")


def is_text(path: str) -> bool:
    """Tell whether a name from the file system is valid Unicode."""
    try:
        path.encode()
    except UnicodeEncodeError:
        return False
    return True
