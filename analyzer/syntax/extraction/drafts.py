"""Parse a text that is being edited, reusing the top-level definitions that have not changed."""

import re

import libcst as cst

from suite_static.analyzer.syntax.extraction.definitions import parse_module
from suite_static.analyzer.syntax.facts import UnreadableFile

_BEFORE_DEFINITION = re.compile(r"(?<=\n\n)(?=def |class |async def |@)")
_WORTH_SPLITTING = 10_000
_last_parts: dict[str, cst.Module] = {}


def parse_draft(source: str) -> cst.Module:
    """Give the statements that `parse_module` gives. Use it inside `extract_facts`."""
    if len(source) < _WORTH_SPLITTING:
        return parse_module(source)
    parts = _BEFORE_DEFINITION.split(source)
    try:
        trees = {part: _last_parts.get(part) or parse_module(part) for part in parts}
    except UnreadableFile:
        # A cut inside a string, brackets or a run of decorators leaves a part that cannot parse.
        return parse_module(source)
    _last_parts.clear()
    _last_parts.update(trees)
    return cst.Module([statement for part in parts for statement in trees[part].body])
