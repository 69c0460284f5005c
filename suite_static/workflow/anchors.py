"""Name a file in a way that holds in every clone and from every working directory."""

from contextlib import suppress
from pathlib import PurePath

from suite_static.engine.git import checkout_top
from suite_static.engine.roots import has_marker
from suite_static.engine.sources import path_from, working_directory


def anchor_of(root: str) -> str:
    """Choose the folder from which a project's files are named: its checkout, if it is in one."""
    upwards = (root, *map(str, PurePath(root).parents))
    return checkout_top(root) or next(filter(has_marker, upwards), root)


def working_folder() -> str | None:
    """Name the working directory from the top of its checkout, if it is in one."""
    with suppress(OSError):
        if top := checkout_top(here := working_directory()):
            return path_from(top, here)
    return None
