"""Where modules live: a file's dotted name, and the file behind an import."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, cached_property

from suite_static.resolvers.workspace.files import is_within
from suite_static.resolvers.workspace.searches import may_import

Location = tuple[str | None, tuple[str, ...]]
"""A module's file, which a namespace package lacks, and the folders of its submodules."""

STDLIB = os.path.dirname(os.__file__)
_PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg")
_SOURCE_FOLDERS = ("src", "lib", "python")


def own_site_packages() -> list[str]:
    """List the folders that this interpreter's third-party packages are in."""
    return [path for path in sys.path if path.endswith(("site-packages", "dist-packages"))]


class Layout:
    def __init__(
        self,
        root: str,
        list_files: Callable[[], Sequence[str]],
        text: Callable[[str], str],
        site_packages: Sequence[str],
    ) -> None:
        self.root = root
        self.site_packages = tuple(site_packages)
        self._list_files = list_files
        self._text = text
        self._read_packages: set[str] = set()
        self._assumed: dict[str, dict[str, bool]] = {}
        self._listed_folders: set[str] = set()
        self.entries = cache(self._list_folder)
        self.import_root = cache(self._import_root)
        self._up_from = cache(self._folders_up_from)
        self._is_top = cache(self._is_top_folder)
        self._starts_names = cache(self._is_start_of_names)

    def edit(self, path: str, old: str, new: str) -> bool:
        """Take note that a file was edited, and tell whether that may rename modules."""
        package = os.path.dirname(path)
        if package not in self._read_packages or _imports(old, package) == _imports(new, package):
            return False
        self.import_root.cache_clear()
        vars(self).pop("_other_roots", None)
        return True

    def assume(self, path: str, exists: bool) -> None:
        """List a file, with the folders above it, or leave it out, whatever the disk says."""
        folder, name = os.path.split(path)
        self._assumed.setdefault(folder, {})[name] = exists
        if exists and name and folder != self.root:
            self.assume(folder, True)

    def is_folder(self, path: str) -> bool:
        """Tell whether one of a folder's `entries` is a folder too, and no link."""
        return path in self._listed_folders or (path in self._assumed and not os.path.islink(path))

    def module_name(self, path: str) -> str:
        relative = path.removeprefix(self.import_root(os.path.dirname(path))).lstrip(os.sep)
        return os.path.splitext(relative)[0].replace(os.sep, ".").removesuffix(".__init__")

    def find_in_project(self, name: str, folder: str) -> Location | None:
        """Find a top-level module as a file in `folder` would import it."""
        own = self.import_root(folder)
        if name in sys.stdlib_module_names:
            found = None if name in sys.builtin_module_names else self.find(name, [own])
            return found if found and found[0] else None
        usual = [os.path.join(self.root, child) for child in _SOURCE_FOLDERS]
        near = [own, *self._script_folders(folder), *usual, self.root]
        found = self.find(
            name, [candidate for candidate in near if not self._is_package(candidate)]
        )
        if found and found[0]:
            return found
        if (found := self.find(name, near[:1] + self._other_roots) or found) and not found[0]:
            # A plain folder, such as `docs` or `redis`, does not hide an installed package.
            installed = self.find(name, self.site_packages)
            has_code = any(
                is_within(path, candidate) for candidate in found[1] for path in self._folders
            )
            return found if has_code and not (installed and installed[0]) else None
        return found

    def find(self, name: str, folders: Sequence[str]) -> Location | None:
        """Find a module in the first of `folders` that has it, as Python's path finder does."""
        portions = []
        for folder in dict.fromkeys(folders):
            entries, package = self.entries(folder), os.path.join(folder, name)
            if name in entries and self._is_package(package):
                return os.path.join(package, "__init__.py"), (package,)
            if f"{name}.py" in entries:
                return f"{package}.py", ()
            if name in entries and self.entries(package):
                portions.append(package)
        return (None, tuple(portions)) if portions else None

    def confines(self, path: str) -> str:
        """Name the folder that a link at `path` must stay in."""
        # Without a project file, the root is merely whatever folder holds the package.
        top = os.path.join(self.root, os.path.relpath(path, self.root).split(os.sep)[0])
        is_project = not self.entries(self.root).isdisjoint((*_PROJECT_FILES, ".git"))
        return top if not is_project and self._is_package(top) else self.root

    def has_compiled(self, name: str, folders: Sequence[str]) -> bool:
        """Tell whether there is a module of this name that has no Python source."""
        return any(
            entry.startswith(f"{name}.") and entry.endswith((".so", ".pyd", ".pyx", ".pyi"))
            for folder in folders
            for entry in self.entries(folder)
        )

    def _import_root(self, folder: str) -> str:
        packages = [candidate for candidate in self._up_from(folder) if self._is_package(candidate)]
        marked = next(
            candidate for candidate in self._up_from(folder) if self._starts_names(candidate)
        )
        outermost = next(
            (candidate for candidate in packages[::-1] if is_within(candidate, marked)), None
        )
        if outermost is None or not self._imports_itself(outermost):
            return marked
        return os.path.dirname(outermost)

    def _folders_up_from(self, folder: str) -> list[str]:
        folders = [folder]
        while not self._is_top(folders[-1]):
            folders.append(os.path.dirname(folders[-1]))
        return folders

    def _is_top_folder(self, folder: str) -> bool:
        if folder == os.path.dirname(folder):
            return True
        named = os.path.basename(folder).isidentifier()
        inside = folder != self.root and is_within(folder, self.root)
        return not inside and not (named and self._is_package(folder))

    def _is_start_of_names(self, folder: str) -> bool:
        name, parent = os.path.basename(folder), os.path.dirname(folder)
        if self._is_top(folder) or not name.isidentifier():
            return True
        if self._is_package(folder) or self._is_package(parent):
            return False
        return name in _SOURCE_FOLDERS or not self.entries(folder).isdisjoint(_PROJECT_FILES)

    def _imports_itself(self, package: str) -> bool:
        """Tell a top-level package in a plain folder from a part of a namespace package."""
        if self._starts_names(os.path.dirname(package)):
            return True
        self._read_packages.add(package)
        files = (name for name in sorted(self.entries(package)) if name.endswith(".py"))
        return any(_imports(self._text(os.path.join(package, file)), package) for file in files)

    def _script_folders(self, folder: str) -> list[str]:
        return [candidate for candidate in self._up_from(folder) if is_within(candidate, self.root)]

    @cached_property
    def _folders(self) -> list[str]:
        return sorted({os.path.dirname(path) for path in self._list_files()})

    @cached_property
    def _other_roots(self) -> list[str]:
        return sorted({self.import_root(folder) for folder in self._folders})

    def _is_package(self, folder: str) -> bool:
        return "__init__.py" in self.entries(folder)

    def _list_folder(self, folder: str) -> frozenset[str]:
        is_link = folder not in self._listed_folders and os.path.islink(folder)
        if is_link and is_within(folder, self.root) and folder != self.root:
            inside = is_within(os.path.realpath(folder), os.path.realpath(self.root))
            if not inside and not any(
                is_within(folder, candidate) for candidate in self.site_packages
            ):
                return frozenset()
        names = dict(self._assumed.get(folder, {}))
        with suppress(OSError, ValueError), os.scandir(folder) as listing:
            for entry in listing:
                names.setdefault(entry.name, True)
                if entry.is_dir(follow_symlinks=False):
                    self._listed_folders.add(entry.path)
        return frozenset(name for name, exists in names.items() if exists)


def _imports(text: str, package: str) -> bool:
    name = os.path.basename(package)
    pattern = rf"(?:from|\n *import) {re.escape(name)}\b"
    return may_import(text, name) and bool(re.search(pattern, "\n" + text))
