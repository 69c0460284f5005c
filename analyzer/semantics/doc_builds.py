"""What a project's Sphinx configuration says, read without running it."""

import re
from collections.abc import Iterator
from contextlib import suppress

from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Module
from suite_static.analyzer.syntax.nodes import walk


def is_excused(program: Program, role: str, name: str) -> bool:
    """Tell whether a `conf.py` lists a link under `nitpick_ignore` or `nitpick_ignore_regex`."""
    kind = role if role == "any" else f"py:{role}"
    for conf in filter(None, map(program.module_at, program.workspace.module_files("conf"))):
        if (kind, name) in _pairs(conf, "nitpick_ignore"):
            return True
        for kinds, names in _pairs(conf, "nitpick_ignore_regex"):
            with suppress(re.error, OverflowError):
                if re.fullmatch(kinds, kind) and re.fullmatch(names, name):
                    return True
    return False


def _pairs(conf: Module, setting: str) -> Iterator[tuple[str, str]]:
    """Yield the pairs of strings in the statements that assign a setting or add to it."""
    for statement in conf.body.children:
        nodes = list(walk(statement))
        if any(node.op == "name" and node.text == setting for node in nodes):
            strings = [node.text for node in nodes if node.op == "str"]
            for node in nodes:
                match node.children if node.op in ("tuple", "list") else ():
                    case (kind, name) if kind.op == "str":
                        # In `[("py:class", name) for name in (...)]`, any of them may be meant.
                        names = [name.text] if name.op == "str" else strings
                        yield from ((kind.text, text) for text in names)
