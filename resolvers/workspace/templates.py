"""Tell the files of a cookiecutter or copier template, which are Python only once rendered."""

import re
from pathlib import PurePath

from suite_static.analyzer.syntax.facts import UnreadableFile
from suite_static.resolvers.workspace.files import is_within
from suite_static.resolvers.workspace.snapshot import Workspace

UNRENDERED = "from __unrendered__ import *\n"
"""Stands in for such a file: it documents nothing, and may define any name."""
_SETTINGS = ("cookiecutter.json", "copier.yml", "copier.yaml")
# {{ name }}, {% if %} and {# remark #}, and the square brackets that copier allows
_TAG = re.compile(rb"\{[{%#]|\[%|\[\[ *[\w.]+ *\]\]")
_LINES_AFTER = 2


def is_unrendered(workspace: Workspace, path: str, problem: UnreadableFile) -> bool:
    """Tell whether a template's tags are why a file does not parse. One that parses is code."""
    if not problem.message.startswith(("syntax error", "is not a notebook", "cell ")):
        return False
    folders = [
        str(folder)
        for folder in PurePath(path).parents
        # A template's own pyproject.toml makes it a project, whose settings are then above it.
        if is_within(str(folder), workspace.root) or "{{" in workspace.root
    ]
    if not any(workspace.has_file(name, folder) for folder in folders for name in _SETTINGS):
        return False
    lines = workspace.read(path).splitlines()
    if problem.line and "{{" not in path:  # The template's own tests lie there too.
        lines = lines[problem.line - 1 : problem.line + _LINES_AFTER]
    return any(map(_TAG.search, lines))
