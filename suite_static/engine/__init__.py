"""Find a project's files, and run jobs on them in isolated workers, behind a cache."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from suite_static.engine.core import Engine
    from suite_static.engine.discovery import Discovery
    from suite_static.engine.disk_cache import cache_folder
    from suite_static.engine.roots import project_root
    from suite_static.engine.sources import SourceFile, display_path

__all__ = ["Discovery", "Engine", "SourceFile", "cache_folder", "display_path", "project_root"]

# Loaded on first use, because workers import this package and need none of these.
_HOMES = {
    "Discovery": "discovery",
    "Engine": "core",
    "SourceFile": "sources",
    "cache_folder": "disk_cache",
    "display_path": "sources",
    "project_root": "roots",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
