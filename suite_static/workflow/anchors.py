"""Name a file in a way that holds in every clone and from every working directory."""

import os
from pathlib import PurePath

from suite_static.engine.roots import has_marker


def checkout_top(path: str) -> str | None:
    """Find the top folder of the git checkout that holds an absolute path."""
    return next((each for each in _upwards(path) if os.path.lexists(f"{each}/.git")), None)


def anchor_of(root: str) -> str:
    """Choose the folder from which a project's files are named: its checkout, if it is in one."""
    return checkout_top(root) or next(filter(has_marker, _upwards(root)), root)


def anchored(path: str, anchor: str) -> str:
    return path.removeprefix(anchor).lstrip(os.sep).replace(os.sep, "/")


def _upwards(path: str) -> list[str]:
    return [path, *map(str, PurePath(path).parents)]
