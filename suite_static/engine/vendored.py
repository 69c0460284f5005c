"""Tell vendored code and test fixtures, whose docstrings are not the project's to mend."""

import os
import re
from contextlib import suppress
from functools import cache

from suite_static.analyzer.syntax.facts import UnreadableFile
from suite_static.engine.folders import is_package, own_listing
from suite_static.engine.roots import has_marker
from suite_static.resolvers.workspace.files import is_within, read_regular_file

_SURELY_VENDORED = re.compile(r"_+vendor|_*vendored")
_MAY_BE_VENDORED = re.compile(r"_*(?:vendors?|(?:third|3rd)[-_]?party|extern|externals)")
_FIXTURES = re.compile(r"_*(?:(?:test[-_]?)?fixtures|test[-_]?data)_*")
_TESTS = frozenset({"test", "tests"})
_PAPERWORK = re.compile(
    r"(?i).*\b(?:licen[cs]e|copying)\b(?!.*\.pyi?$).*|vendor\.txt|.*\.dist-info"
)
# __version__ = "1.16.0"
_OWN_VERSION = re.compile(rb"(?m)^__version__ *= *[\"']\d")
_SAYS_SO = re.compile(rb"(?i)\b(?:vendored|vendoring|bundled (?:copies|packages|libraries))\b")


class Vendored:
    """Judges the folders of one project, each once."""

    def __init__(self, root: str) -> None:
        self._root = root
        self._is_inside = cache(self._climb)

    def holds(self, path: str, below: str) -> bool:
        """Tell whether a file is in such a folder. `below` and those above it do not count."""
        return self._is_inside(path.rpartition(os.sep)[0], below)

    def _climb(self, folder: str, below: str) -> bool:
        is_below = is_within(folder, below) and folder != below
        return is_below and (self._judge(folder) or self.holds(folder, below))

    def _judge(self, folder: str) -> bool:
        parent, name = os.path.split(folder)
        if _SURELY_VENDORED.fullmatch(name):
            return True
        is_fixtures = _FIXTURES.fullmatch(name)
        if not (is_fixtures or _MAY_BE_VENDORED.fullmatch(name)):
            return False
        if not _TESTS.isdisjoint(parent.removeprefix(self._root).split(os.sep)):
            return True
        # A package of this name may be the project's own, as a shop's `vendor` is.
        is_at_top = parent == self._root or has_marker(parent)
        if is_at_top and not is_package(folder) and not is_package(parent):
            return True
        return not is_fixtures and _shows_other_authors(folder)


def _shows_other_authors(folder: str) -> bool:
    """Look for a licence, a version of its own, or an `__init__.py` that says what it holds."""
    listing = own_listing(folder, named=True)
    names = listing.names.union(*(own_listing(inner).names for inner in listing.folders))
    tops = [*listing.files, *(os.path.join(inner, "__init__.py") for inner in listing.folders)]
    own = os.path.join(folder, "__init__.py")
    return any(map(_PAPERWORK.fullmatch, names)) or any(
        (_SAYS_SO if path == own else _OWN_VERSION).search(_content(path)) for path in tops
    )


def _content(path: str) -> bytes:
    with suppress(UnreadableFile):
        return b"" if os.path.islink(path) else read_regular_file(path)
    return b""
