"""Tell the folders that a build or a tool made from the project's own."""

import os
from collections.abc import Container
from typing import Literal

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


def generated_as(folder: str, names: Container[str]) -> Generated | None:
    """Tell by its name, and the names in it, whether a folder is a build's or a tool's."""
    parent, name = os.path.split(folder)
    if name in _TOOL_DATA or name.endswith(".egg-info"):
        return "tools"
    if "__init__.py" in names:
        return None
    if "pyvenv.cfg" in names or "conda-meta" in names:
        return "tools"
    return "build" if name in _BUILD_OUTPUT and not is_package(parent) else None
