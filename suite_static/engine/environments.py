"""Find the folders that hold a project's third-party packages. Nothing in them is ever run."""

import os
from collections.abc import Iterable
from pathlib import Path

from suite_static.resolvers.workspace.files import is_within

_FOLDERS = (".venv", "venv")
_VARIABLES = ("VIRTUAL_ENV", "CONDA_PREFIX")
_LAYOUTS = ("lib*/*/site-packages", "Lib/site-packages")


def named_packages(folder: Path) -> list[str]:
    """Take `--site-packages` as an environment's folder, or else as the packages' own."""
    return _site_folders(folder) or [os.path.realpath(folder)]


def active_packages(distrusted: Iterable[str]) -> list[str]:
    """Find the packages of the activated environment, unless it lies in a distrusted project."""
    trees = [str(_up_to_repository(root)[-1]) for root in distrusted]
    for folder in filter(None, map(os.environ.get, _VARIABLES)):
        found = _site_folders(Path(folder))
        paths = (os.path.abspath(folder), *found)
        if found and not any(is_within(path, tree) for path in paths for tree in trees):
            return found
    return []


def project_packages(root: str) -> list[str]:
    """Find the packages of an environment in a project, or above it in its repository."""
    homes = _up_to_repository(root)
    for folder in (home / name for home in homes for name in _FOLDERS):
        # The tree does not get to point us at other places by a link.
        if found := [path for path in _site_folders(folder) if is_within(path, str(homes[-1]))]:
            return found
    return []


def holds_packages(folder: str) -> bool:
    return any(any(Path(folder).glob(pattern)) for pattern in ("*.py", "*/*.py", "*.dist-info"))


def _site_folders(environment: Path) -> list[str]:
    try:
        found = [path for layout in _LAYOUTS for path in environment.glob(layout) if path.is_dir()]
    except OSError:
        return []
    return sorted({os.path.realpath(path) for path in found})


def _up_to_repository(root: str) -> list[Path]:
    folders = [Path(root), *Path(root).parents]
    top = next((at for at, folder in enumerate(folders) if os.path.lexists(folder / ".git")), 0)
    return folders[: top + 1]
