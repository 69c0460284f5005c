"""Join flags, environment and the scanned tree's settings, which win in that order."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from suite_static.analyzer.model_rules import MODEL_RULES
from suite_static.engine.patterns import Patterns
from suite_static.engine.roots import is_ceiling
from suite_static.engine.sources import absolute_path
from suite_static.options import Options, make_options
from suite_static.workflow.rule_choice import check_names, expand, selected_by, turned_on_by
from suite_static.workflow.settings_file import ProjectSettings, read_settings

_NO_SETTINGS = ProjectSettings()


def options_for(paths: Sequence[str | os.PathLike[str]], chosen: Mapping[str, Any]) -> Options:
    """Validate the caller's choices, and take `max-depth` from the first path's settings."""
    options = make_options(chosen)
    check_names(options.select or (), "--select")
    check_names(options.ignore, "--ignore")
    if not paths:
        return options
    first = absolute_path(paths[0])
    folder = first if os.path.isdir(first) else os.path.dirname(first)
    depth = TreeSettings(options).governing(folder).max_depth
    return options if depth is None else make_options(chosen, {"max_depth": depth})


@dataclass(frozen=True)
class FileRules:
    """The rules for one file."""

    active: frozenset[str]
    muted: frozenset[str]
    """Off only because the tree says so. They still run, so that what they find is counted."""
    fails_on_suspicions: bool = False

    @cached_property
    def static(self) -> tuple[str, ...]:
        """The checks to run."""
        return tuple(sorted((self.active | self.muted).difference(MODEL_RULES)))


_shared_rules = cache(FileRules)


class TreeSettings:
    """Finds each file's settings: the nearest table at or above it, within its repository."""

    def __init__(self, options: Options, texts: Mapping[str, bytes | None] = {}) -> None:
        """`texts` stand in for files on the disk, by absolute path."""
        self._texts = texts
        self._options = options
        self._by_folder: dict[str, ProjectSettings] = {}
        self._excludes: dict[str, tuple[Patterns, ...]] = {}
        self._bases: dict[ProjectSettings, frozenset[str]] = {}

    def governing(self, folder: str) -> ProjectSettings:
        if self._options.untrusted:
            return _NO_SETTINGS
        if folder not in self._by_folder:
            settings = read_settings(folder, self._texts)
            if settings is None and not _is_top(folder):
                settings = self.governing(os.path.dirname(folder))
            self._by_folder[folder] = settings or _NO_SETTINGS
        return self._by_folder[folder]

    def excludes(self, folder: str) -> tuple[str, Sequence[str]]:
        """Give the patterns that apply to a named folder, after the folder they start from."""
        settings = self.governing(folder)
        return settings.folder, settings.exclude

    def settings_exclude(self, path: str) -> bool:
        """Say whether any settings above a file, in its repository, leave it out."""
        return any(
            patterns.hides(path, False) for patterns in self._excludes_at(os.path.dirname(path))
        )

    def _excludes_at(self, folder: str) -> tuple[Patterns, ...]:
        if folder not in self._excludes:
            found = () if _is_top(folder) else self._excludes_at(os.path.dirname(folder))
            # From the top down, so that settings inside an excluded folder are never opened.
            if not any(patterns.hides(folder, True) for patterns in found):
                settings = self.governing(folder)
                if settings.folder == folder and settings.exclude:
                    found += (Patterns(folder, settings.exclude),)
            self._excludes[folder] = found
        return self._excludes[folder]

    def start_at(self, folders: Iterable[str]) -> None:
        """Leave the excludes at and above these folders to the walk, which has applied them."""
        self._excludes |= dict.fromkeys(folders, ())

    def baselines(self, paths: Iterable[str]) -> list[Path]:
        """List the baselines that apply to some files."""
        if self._options.baseline or self._options.write_baseline:
            return [self._options.baseline] if self._options.baseline else []
        named = (self.governing(os.path.dirname(path)).baseline for path in paths)
        return sorted({path for path in named if path})

    def rules(self, path: str) -> FileRules:
        settings = self.governing(os.path.dirname(path))
        active = self._base(settings)
        for patterns, names in settings.per_file_selects if self._options.select is None else ():
            if patterns.hides(path, False):
                active |= turned_on_by(names) - expand(self._options.ignore)
        for patterns, names in settings.per_file_ignores:
            if patterns.hides(path, False):
                active -= expand(names)
        fail_on = self._options.fail_on or settings.fail_on
        return _shared_rules(active, self._base(_NO_SETTINGS) - active, fail_on == "suspected")

    def _base(self, settings: ProjectSettings) -> frozenset[str]:
        if settings not in self._bases:
            select, ignore = self._options.select, self._options.ignore
            if select is None:
                select, ignore = settings.select, ignore + settings.ignore
            self._bases[settings] = selected_by(select) - expand(ignore)
        return self._bases[settings]


def _is_top(folder: str) -> bool:
    is_last = os.path.dirname(folder) == folder or is_ceiling(folder)
    return is_last or os.path.lexists(os.path.join(folder, ".git"))
