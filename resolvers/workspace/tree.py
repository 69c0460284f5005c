"""All of a project's files, Python or not, for the few questions that need a walk of the tree."""

import os
import re
from collections.abc import Callable
from functools import cached_property

from suite_static.resolvers.workspace.generated import generated_as
from suite_static.resolvers.workspace.layout import Layout

_MARKERS = ("pyproject.toml", "setup.py", "setup.cfg", ".git")
_MOST_PATHS = 30_000
_MOST_BYTES = 50 * 2**20
# Python is searched by the index. The rest is documentation, data, or someone's private settings.
_NOT_SEARCHED = re.compile(
    r"(?i)\.(?:pyi?|pyc|ipynb|mdx?|markdown|rst|txt|html|po|svg|png|jpe?g|gif|ico|pdf|lock|csv|gz"
    r"|zip|whl|mp4|woff2?|ttf|db|log|example|sample)$|/(?:\.env[^/]*|\.coverage|PKG-INFO)$"
    r"|/(?:docs?|examples?|tests?|site|htmlcov)/"
)


class Tree:
    def __init__(self, root: str, layout: Layout, content: Callable[[str], object]) -> None:
        """`content` gives the bytes of a file that may be read, and else anything else."""
        self._root = root
        self._entries, self._is_folder = layout.entries, layout.is_folder
        self._content = content

    def paths_named(self, name: str) -> list[str]:
        return self._by_name.get(name, [])

    def is_in_other_files(self, text: str) -> bool:
        """Search scripts, data and other languages. In a tree too large to search, it may be."""
        wanted, size = text.encode(errors="replace"), 0
        # A dash goes on with a word, except in a shell's `${NAME-default}`.
        word = rb"%b(?:(?![\w-])|(?=-)(?<=\$\{%b))(?<!\w%b)(?<!\w-%b)"
        as_word = re.compile(word % (4 * (re.escape(wanted),))).search
        for path in self._searched:
            if isinstance(data := self._content(path), bytes):
                size += len(data)
                if as_word(data) or size > _MOST_BYTES:
                    return True
        return len(self._paths) > _MOST_PATHS

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        by_name: dict[str, list[str]] = {}
        for path in self._paths:
            by_name.setdefault(path.rpartition(os.sep)[2], []).append(path)
        return by_name

    @cached_property
    def _searched(self) -> list[str]:
        inside = ((path, path[len(self._root) :].replace(os.sep, "/")) for path in self._paths)
        return [path for path, name in inside if not _NOT_SEARCHED.search(name)]

    @cached_property
    def _paths(self) -> list[str]:
        """A root that is no project may be someone's home, and is not walked."""
        paths = [] if self._entries(self._root).isdisjoint(_MARKERS) else self._held(self._root)
        for path in paths:
            if len(paths) <= _MOST_PATHS and self._is_folder(path):
                paths += [] if generated_as(path, self._entries(path)) else self._held(path)
        return paths

    def _held(self, folder: str) -> list[str]:
        prefix = os.path.join(folder, "")
        return [prefix + name for name in sorted(self._entries(folder) - {".git"})]
