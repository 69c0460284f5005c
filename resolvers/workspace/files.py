"""Read a source file without trusting it."""

import os
import stat

from suite_static.analyzer.syntax.facts import UnreadableFile
from suite_static.analyzer.syntax.formats import is_notebook

MAX_FILE_BYTES = 10 * 2**20
MAX_NOTEBOOK_BYTES = 100 * 2**20
"""Most of a notebook is its stored pictures."""


def is_within(path: str, folder: str) -> bool:
    """Tell whether an absolute path is the folder or lies under it, going by the names alone."""
    return path == folder or path.startswith(folder.rstrip(os.sep) + os.sep)


def is_test(root: str, path: str) -> bool:
    file = os.path.basename(path)
    return file.startswith("test_") or file == "conftest.py" or is_in_tests(root, path)


def is_in_tests(root: str, path: str) -> bool:
    """Tell whether a file is in a folder of tests. A `test` below the top may be published."""
    folders = path.removeprefix(root).lstrip(os.sep).split(os.sep)[:-1]
    return "tests" in folders or folders[:1] == ["test"]


def read_regular_file(path: str) -> bytes:
    """Read a file, refusing what would block or fill the memory."""
    try:
        if not stat.S_ISREG(os.stat(path).st_mode):
            raise UnreadableFile("is not a regular file")
        with open(path, "rb", buffering=0, opener=_open_without_waiting) as file:
            status = os.fstat(file.fileno())
            if not stat.S_ISREG(status.st_mode):
                raise UnreadableFile("is not a regular file")
            limit = MAX_NOTEBOOK_BYTES if is_notebook(path) else MAX_FILE_BYTES
            if status.st_size > limit:
                raise UnreadableFile(f"is larger than {limit // 2**20} MB")
            return file.readall()
    except OSError as error:
        what = "is a link that cannot be followed" if os.path.islink(path) else "cannot be read"
        raise UnreadableFile(f"{what}: {error.strerror}") from error


def _open_without_waiting(path: str, flags: int) -> int:
    return os.open(path, flags | getattr(os, "O_NONBLOCK", 0))
