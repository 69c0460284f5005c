"""Name a file in a way that holds in every clone and from every working directory."""

import os
from pathlib import PurePath

from suite_static.engine.git import checkout_top
from suite_static.engine.roots import has_marker


def anchor_of(root: str) -> str:
    """Choose the folder from which a project's files are named: its checkout, if it is in one."""
    upwards = (root, *map(str, PurePath(root).parents))
    return checkout_top(root) or next(filter(has_marker, upwards), root)


def anchored(path: str, anchor: str) -> str:
    return path.removeprefix(anchor).lstrip(os.sep).replace(os.sep, "/")
