"""Divide a tree's files into the Python that an audit reads, and the code that it cannot."""

import os
import re
from dataclasses import replace
from typing import Literal

from suite_static.analyzer.audit_results import NotAnalysed
from suite_static.analyzer.syntax.facts import UnreadableFile
from suite_static.engine import Discovery, Engine, SourceFile, display_path
from suite_static.workflow.selection import Paths, no_python_file, walk_paths
from suite_static.workflow.settings import TreeSettings

_PYTHON = (".py", ".pyw", ".pth")
# "fast.cpython-311-darwin.so", "libz.so.1.3"
_COMPILED = re.compile(
    r"\.(?:so[.\d]*|pyd|py[coz]|dll|dylib|exe|wasm|jar|whl|egg|zip|pkl|pickle)$", re.IGNORECASE
)
_OTHER_CODE = re.compile(r"\.(?:ipynb|pyx|cc?|cpp|rs|go|js|sh|bat|cmd|ps1)$", re.IGNORECASE)
_EXECUTABLES = (b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
_REASONS = {"compiled": "compiled or packed code", "other-code": "code that is no Python module"}


def audited_files(engine: Engine, paths: Paths) -> tuple[Discovery, dict[str, NotAnalysed]]:
    """Give every file that holds code, and by its absolute path each that is not to be parsed."""
    found = walk_paths(engine, paths, TreeSettings(engine.options), suffixes=("",))
    kinds = {file: kind for file in found.files if (kind := _kind_of(engine, file))}
    unread = {
        file.path: NotAnalysed(path=file.display, kind=kind, reason=_REASONS[kind])
        for file, kind in kinds.items()
        if kind != "python"
    }
    for path in found.passed_over:
        reason = "taken for generated, and not known to be tracked; name it to have it read"
        unread[path] = NotAnalysed(path=display_path(path), kind="passed-over", reason=reason)
    errors = []
    for error in found.errors:
        is_folder = os.path.isdir(error.path) and not os.path.islink(error.path)
        if is_folder or error.path.lower().endswith(_PYTHON):
            errors.append(error)
        else:
            unread[os.path.abspath(error.path)] = NotAnalysed(
                path=error.path, kind="passed-over", reason=error.message
            )
    if not (kinds or unread or errors):
        raise no_python_file(paths)
    return replace(found, files=list(kinds), errors=errors), unread


def _kind_of(engine: Engine, file: SourceFile) -> Literal["python", "compiled", "other-code", ""]:
    if file.path.lower().endswith(_PYTHON):
        return "python"
    if _COMPILED.search(file.path):
        return "compiled"
    if _OTHER_CODE.search(file.path):
        return "other-code"
    if os.path.splitext(file.path)[1]:
        return ""
    try:
        start = engine.read(file)[:200]
    except UnreadableFile:
        return "compiled"  # It is too large for a script, or closed to us.
    if start.startswith(b"#!"):
        return "python" if b"python" in start.partition(b"\n")[0] else "other-code"
    return "compiled" if start.startswith(_EXECUTABLES) else ""
