"""The project's files."""

import os
from fnmatch import fnmatchcase

from suite_static.analyzer.inventory.manifests import (
    canonical_name,
    folders_above,
    manifest_for,
    project_file,
)
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Module
from suite_static.analyzer.syntax.formats import PAGE_SUFFIXES


def nearest_path(program: Program, folder: str, path: str) -> tuple[str, list[str]]:
    """Follow a relative path as far as it goes. Give the place reached, and the parts left over."""
    parts = [part for part in path.split("/") if part not in ("", ".")]
    while parts:
        if parts[0] == ".." and folder != program.workspace.root:
            folder = os.path.dirname(folder)
        elif program.workspace.has_file(parts[0], folder):
            folder = os.path.join(folder, parts[0])
        else:
            break
        del parts[0]
    return folder, parts


def locate(program: Program, asker: Module, path: str) -> str | None:
    """Find a path from a file's own folder, or from one above it."""
    reached = (nearest_path(program, folder, path) for folder in folders_above(program, asker))
    return next((place for place, missing in reached if not missing), None)


def ends_a_path(program: Program, path: str, may_skip: bool) -> str | None:
    """Find a file whose path ends so. With `may_skip`, it may have more folders in between."""
    *folders, name = [part for part in path.split("/") if part.strip(".")] or [""]
    for found in program.workspace.paths_named(name):
        above = found.split(os.sep)[:-1]
        parts = iter(above if may_skip else above[len(above) - len(folders) :])
        if all(folder in parts for folder in folders):
            return found
    return None


def is_seen_from_above(program: Program, asker: Module, parts: list[str]) -> bool:
    """Recognise `kiln/setup.py` for `setup.py`, as it is named from outside a clone of `kiln`."""
    manifest = manifest_for(program, asker)
    is_named = len(parts) > 1 and canonical_name(parts[0]) == manifest.name
    return is_named and not nearest_path(program, manifest.folder, "/".join(parts[1:]))[1]


def has_source_page(program: Program, folder: str, name: str) -> bool:
    """Tell whether a site's build makes an `.html` file from a page in this folder."""
    stem, suffix = os.path.splitext(name)
    sources = (program.workspace.has_file(stem + end, folder) for end in PAGE_SUFFIXES)
    return suffix == ".html" and any(sources)


def is_ignored(program: Program, folder: str, parts: list[str]) -> bool:
    """Tell whether git may ignore a path. It errs towards yes: no pattern is anchored."""
    while True:
        file = project_file(program, folder, ".gitignore")
        starts = ["/".join(parts[:end]) for end in range(1, len(parts) + 1)]
        for line in reversed(file.lines) if file else ():
            if line.startswith("!") and fnmatchcase(starts[-1], line[1:].strip().lstrip("/")):
                return False
            pattern = line.strip().removeprefix("**/").removesuffix("/*").strip("/")
            if any(fnmatchcase(name, pattern) for name in (*parts, *starts)):
                return True
        if folder == program.workspace.root:
            return False
        folder, name = os.path.split(folder)
        parts = [name, *parts]
