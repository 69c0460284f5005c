"""The caller's view of the projects in a run: which files they hold, read without parsing."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Mapping
from copy import copy
from functools import partial

from suite_static.engine import environments
from suite_static.engine.discovery import Discovery, is_searched, project_files
from suite_static.engine.installation import site_folders
from suite_static.engine.limits import Limits
from suite_static.engine.protocol import Session
from suite_static.engine.sources import SourceFile
from suite_static.options import Options
from suite_static.resolvers.workspace.contents import Digested
from suite_static.resolvers.workspace.files import is_within
from suite_static.resolvers.workspace.snapshot import Workspace


class Projects:
    def __init__(self, options: Options, limits: Limits, is_live: bool = False) -> None:
        self._is_live = is_live
        self._chosen = options.site_packages
        self.named: set[str] = set()
        self._untrusted = options.untrusted
        self._limits = limits
        self._found: defaultdict[str, set[str]] = defaultdict(set)
        self._allowed: dict[str, list[str]] = {}
        self._overlays: dict[str, dict[str, bytes | None]] = {}
        self._left_out: set[str] = set()
        self._walked: dict[str, list[str]] = {}
        self._on_disk: defaultdict[str, Digested] = defaultdict(dict)
        self.start_over()

    def start_over(self) -> None:
        self._workspaces: dict[str, Workspace] = {}
        installed, in_tree = self._find_packages()
        self.session = Session(
            installed, in_tree, self._allowed, self._overlays, self._limits, self._is_live
        )

    def _find_packages(self) -> tuple[list[str], dict[str, list[str]]]:
        if self._chosen:
            return environments.named_packages(self._chosen), {}
        trees = [*self._found, *self.named] if self._untrusted else []
        installed = [*dict.fromkeys([*environments.active_packages(trees), *site_folders()])]
        roots = () if self._untrusted else self._found
        return installed, {root: environments.project_packages(root) for root in roots}

    def add_discovery(self, found: Discovery) -> None:
        self._left_out |= found.hidden_by_tree | found.hidden_by_user | found.vendored
        fresh = [file for file in found.files if file.path not in self._found[file.root]]
        if not fresh and found.named <= self.named:
            return
        self.named |= found.named
        self._on_disk.clear()  # Which folders are trusted may change.
        for file in found.files:
            self._found[file.root].add(file.path)
            if file.path in found.named and os.path.islink(file.path):
                self._allowed.setdefault(file.root, []).append(file.path)
        self._walked = {
            root: sorted(filter(is_searched, {*paths, *self._found[root]}))
            for root, paths in found.whole_projects.items()
        }
        self.start_over()

    def add_overlay(self, file: SourceFile, data: bytes) -> None:
        overlays = self._overlays.setdefault(file.root, {})
        if overlays.get(file.path) == data:
            return
        is_known = overlays[file.path] is not None if file.path in overlays else self._has(file)
        if not is_known and file.path not in self._found[file.root]:
            self._walked.pop(file.root, None)
        self._found[file.root].add(file.path)
        overlays[file.path] = data
        if is_known:
            self._edit(file.root, file.path)
        else:
            self.start_over()

    def drop_overlay(self, file: SourceFile) -> None:
        self._overlays[file.root].pop(file.path, None)
        if os.path.lexists(file.path):
            self._edit(file.root, file.path)
        else:
            self._found[file.root].discard(file.path)
            self._walked.pop(file.root, None)
            self.start_over()

    def read_again(self, root: str, path: str) -> None:
        """Take note that a file changed on the disk."""
        if path not in self._overlays.get(root, ()):
            self._edit(root, path)

    def walk_again(self) -> dict[str, list[str]]:
        """List each root's files afresh, and start over if any came or went."""
        before = {root: self.files(root) for root in self._walked}
        self._walked = {}
        for found in self._found.values():
            found -= {path for path in found if not os.path.lexists(path)}
        now = {root: self.files(root) for root in self._found}
        if any(now[root] != paths for root, paths in before.items()):
            self.start_over()
        return now

    def _has(self, file: SourceFile) -> bool:
        """Tell whether a project that is under way has the file already."""
        if file.root not in self._found or not os.path.lexists(file.path):
            return False
        is_found = file.path in self._found[file.root] or not is_searched(file.path)
        return is_found or file.path in self.files(file.root)

    def _edit(self, root: str, path: str) -> None:
        """Keep the project, here and in the workers, and drop only what read the file."""
        revisions = self.session.revisions
        revisions[root, path] = revisions.get((root, path), 0) + 1
        if root in self._workspaces:
            self._workspaces[root].edit(path, self._overlays.get(root, {}).get(path))

    def at_version(self, files: Mapping[str, bytes | None]) -> Projects:
        other = copy(self)
        other._overlays = {}
        for root in self._found:
            inside = {path: data for path, data in files.items() if is_within(path, root)}
            other._overlays[root] = self._overlays.get(root, {}) | inside
        other.start_over()
        return other

    def workspace(self, root: str) -> Workspace:
        if root not in self._workspaces:
            installed, in_tree = self.session.site_packages, self.session.in_tree.get(root, ())
            on_disk = None if self._is_live else self._on_disk[root]
            workspace = Workspace(root, partial(self.files, root), installed, in_tree, on_disk)
            for path in self._allowed.get(root, ()):
                workspace.allow(path)
            for path, data in self._overlays.get(root, {}).items():
                workspace.overlay(path, data)
            self._workspaces[root] = workspace
        return self._workspaces[root]

    def files(self, root: str) -> list[str]:
        if root not in self._walked:
            found = self._found[root]
            self._walked[root] = project_files(root, found, self.named, self._untrusted)
        overlays = self._overlays.get(root, {})
        paths = (*self._walked[root], *filter(is_searched, overlays))
        return sorted({path for path in paths if overlays.get(path, b"") is not None})

    def answers_for(self, root: str, path: str) -> bool:
        """Tell whether a fault in a dependency is the project's own and has not been excluded."""
        if path in self._left_out or not is_within(path, root):
            return False
        return not any(
            is_within(path, folder) and not is_within(root, folder)
            for folder in self.workspace(root).site_packages
        )
