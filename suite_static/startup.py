"""Keep a scanned tree on `sys.path` from shadowing the modules that we import.

This runs before any protection does, so it imports only what is built into the interpreter.
"""

import _thread
import os
import sys
from _frozen_importlib_external import PathFinder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from importlib.machinery import ModuleSpec
    from types import FrameType, ModuleType
    from typing import Any

_PACKAGE = os.path.dirname(os.path.abspath(__file__))
_STDLIB = os.path.dirname(os.path.abspath(os.__file__))


def is_site_folder(entry: str) -> bool:
    """Tell whether an import path entry is a folder that packages are installed into."""
    # `pip install --target` makes one of any name. A checkout keeps `analyzer` elsewhere.
    holds_us = entry == os.path.dirname(_PACKAGE) and os.path.isdir(f"{_PACKAGE}/analyzer")
    return holds_us or os.path.basename(entry) in ("site-packages", "dist-packages")


def installed_path() -> list[str]:
    """Return the standard library's entries of `sys.path`, then the folders of packages."""
    entries = [
        os.path.normpath(entry)
        for entry in sys.path
        if isinstance(entry, str) and os.path.isabs(entry)
    ]
    standard = [entry for entry in entries if _is_standard(entry)]
    return list(dict.fromkeys([*standard, *filter(is_site_folder, entries)]))


def _is_standard(entry: str) -> bool:
    home = os.path.dirname(_STDLIB)
    archive = f"python{sys.version_info.major}{sys.version_info.minor}.zip"
    if entry in (_STDLIB, os.path.join(home, archive), os.path.join(home, "DLLs")):
        return True
    return os.path.basename(entry) == "lib-dynload" and entry.startswith(
        (home, sys.base_exec_prefix)
    )


def _imports_for_us(frame: "FrameType | None") -> bool:
    """Tell whether the import on this stack is ours or a library's, rather than the caller's."""
    installed = tuple(entry + os.sep for entry in installed_path())
    by_name = False
    while frame is not None:
        module = str(frame.f_globals.get("__name__"))
        package = module.partition(".")[0]
        if package == "suite_static":
            return True
        if package in ("importlib", "_frozen_importlib", "_frozen_importlib_external"):
            # Frameworks load the caller's modules through `import_module` and `find_spec`,
            # so such a look-up is ours only if our code is further up the stack.
            by_name = by_name or "_bootstrap" not in frame.f_code.co_filename
        elif not str(frame.f_globals.get("__file__")).startswith(installed):
            return False
        elif not by_name:
            return True
        frame = frame.f_back
    return False


class _InstalledFinder(PathFinder):
    @classmethod
    def find_spec(
        cls,
        fullname: str,
        path: "Sequence[str] | None" = None,
        target: "ModuleType | None" = None,
    ) -> "ModuleSpec | None":
        if path is None and _imports_for_us(sys._getframe(1)):
            path = installed_path()
        return PathFinder.find_spec(fullname, path, target)

    @staticmethod
    def find_distributions(*args: "Any", **kwargs: "Any") -> "Any":
        # A `.dist-info` folder in the tree could name a plugin, which pydantic would load.
        context = args[0] if args else kwargs.get("context")
        if context and context.path is sys.path and _is_ours_on_stack(sys._getframe(1)):
            return PathFinder.find_distributions(
                type(context)(name=context.name, path=installed_path())
            )
        return PathFinder.find_distributions(*args, **kwargs)


def _is_ours_on_stack(frame: "FrameType | None") -> bool:
    while frame is not None:
        if str(frame.f_globals.get("__name__")).partition(".")[0] == "suite_static":
            return True
        frame = frame.f_back
    return False


class shielded_imports:
    """Within this block, our code and installed libraries import only what is installed.

    The caller's own imports, in callbacks or other threads, work as usual, and `sys.path` is never
    changed. Blocks may nest and overlap across threads.
    """

    _lock = _thread.allocate_lock()
    _open = 0

    def __enter__(self) -> None:
        self._count(+1)

    def __exit__(self, *exception: object) -> None:
        self._count(-1)

    @classmethod
    def _count(cls, step: int) -> None:
        with cls._lock:
            cls._open += step
            wanted = _InstalledFinder if cls._open else PathFinder
            finders: list[Any] = sys.meta_path
            for place, finder in enumerate(finders):
                if finder is PathFinder or finder is _InstalledFinder:
                    finders[place] = wanted
