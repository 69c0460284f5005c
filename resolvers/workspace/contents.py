"""What a project's files hold: each is read once, and only if no link leads it out of bounds."""

import os
from collections.abc import Callable, Sequence
from functools import cache
from hashlib import sha256

from suite_static.analyzer.syntax.extraction.decoding import decode_source
from suite_static.analyzer.syntax.facts import UnreadableFile
from suite_static.analyzer.syntax.formats import is_page, is_project_file
from suite_static.analyzer.syntax.pages import decode_page
from suite_static.resolvers.workspace.files import is_within, read_regular_file
from suite_static.resolvers.workspace.layout import STDLIB

Digested = dict[str, tuple[bytes | UnreadableFile, str]]
"""By path, a file's bytes or why it has none, and a digest of that."""


class Contents:
    def __init__(
        self,
        root: str,
        trusted: Sequence[str],
        in_tree: Sequence[str],
        confines: Callable[[str], str],
        on_disk: Digested,
    ) -> None:
        """`confines` names the folder that a link in the project must stay in."""
        self._root, self._trusted, self._in_tree = root, trusted, in_tree
        self._confines = confines
        self._on_disk = on_disk
        self._given: Digested = {}
        self._texts: dict[str, str] = {}
        self._real_folder = cache(os.path.realpath)
        self.allowed: set[str] = set()
        """The files that may be read wherever they lead."""

    def give(self, path: str, content: bytes | UnreadableFile) -> None:
        self._given[path] = _digested(content)

    def forget(self, path: str) -> None:
        for table in (self._on_disk, self._given, self._texts):
            table.pop(path, None)

    def get(self, path: str) -> bytes | UnreadableFile:
        return self._entry(path)[0]

    def digest(self, path: str) -> str:
        return self._entry(path)[1]

    def read(self, path: str) -> bytes:
        """Return a file's bytes, or raise `UnreadableFile`."""
        if isinstance(content := self.get(path), UnreadableFile):
            raise UnreadableFile(content.message)
        return content

    def source(self, path: str) -> str:
        """Return a file's text, or raise `UnreadableFile`."""
        return self.text(path) or _decode(path, self.read(path))

    def text(self, path: str) -> str:
        """Return a file's text, which is empty if it cannot be read."""
        if path not in self._texts:
            content = self.get(path)
            self._texts[path] = text_or_nothing(path, content) if isinstance(content, bytes) else ""
        return self._texts[path]

    def _entry(self, path: str) -> tuple[bytes | UnreadableFile, str]:
        if path in self._given:
            return self._given[path]
        if path not in self._on_disk:
            try:
                if path not in self.allowed and not self._is_in_bounds(path):
                    raise UnreadableFile("is a link that leaves the project, so it was not read")
                self._on_disk[path] = _digested(read_regular_file(path))
            except UnreadableFile as problem:
                self._on_disk[path] = _digested(UnreadableFile(problem.message))
        return self._on_disk[path]

    def _is_in_bounds(self, path: str) -> bool:
        root = self._root
        folder, name = os.path.split(path)
        is_link = os.path.islink(path)
        real = os.path.realpath(path) if is_link else os.path.join(self._real_folder(folder), name)
        if is_within(path, root):
            if real == self._real_folder(root) + path[len(root.rstrip(os.sep)) :]:
                return True
            if is_within(real, self._real_folder(self._confines(path))):
                return True
        if any(is_within(path, folder) and is_within(real, folder) for folder in self._in_tree):
            return True
        # An installer may fill site-packages with links into a store of its own.
        installed = (home for home in (*self._trusted, STDLIB) if is_within(path, home))
        return any(not is_within(root, home) or not is_within(path, root) for home in installed)


def text_or_nothing(path: str, data: bytes) -> str:
    try:
        return _decode(path, data)
    except UnreadableFile:
        return ""


def _decode(path: str, data: bytes) -> str:
    return decode_page(data) if is_page(path) or is_project_file(path) else decode_source(data)


def _digested(content: bytes | UnreadableFile) -> tuple[bytes | UnreadableFile, str]:
    data = content if isinstance(content, bytes) else content.message.encode()
    return content, sha256(data).hexdigest()[:32]
