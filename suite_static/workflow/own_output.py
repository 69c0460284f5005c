"""Tell a file that a scan reads from an earlier output of ours that has such a name."""

import re
from pathlib import Path

from suite_static.analyzer.syntax.formats import SCANNED_SUFFIXES, is_page, is_project_file
from suite_static.resolvers.workspace.searches import is_manifest

_BYTES_READ = 2**24
_PLACE = r"[^\n]*?\.\w+(?::cell \d+)?:\d+"
_REMARK = r"\S+: not checked: |(?:warning|error|uncertain): |Fixed since "
_HEADLINE = r"(?:Shard \d+/\d+\. )?Checked [\d,]+ documented function"
# How each output begins. A page may quote one, but does not open with it.
_OPENINGS = {
    "json": r'\{\s*"(?:schema": ?1|format": "suite-static |version": 1,\s*"model")',
    "batch": r'\{[^\n]*"custom_id":',
    "sarif": r'\{\s*"\$schema": ?"[^"]*sarif',
    "junit and html": r"(?:<\?xml|<!(?i:doctype))[\s\S]*suite-static",
    "text": rf"(?:(?:{_PLACE}: |{_REMARK})[\s\S]*\n)?{_HEADLINE}",
    "audit": rf"(?:(?:{_PLACE}: |It can |Not analysed)[\s\S]*\n)?Audited [\d,]+ Python file",
    "concise": rf"{_PLACE}:\d+: [a-z-]+ ",
    "github": r"::(?:error|warning|notice)[ :]",
    "adjacency": r'\{\n  "[\w.]+": (?:\[\]|\{\}|[\[{]\n    "[\w.]+"[,:\n])',
    "dot and mermaid": r"digraph calls \{\n|graph LR\n  n0\[",
    "explain": rf"{_PLACE} \w+[^\n]*\n\nThe text claims",
    "prompt and questions": r"You check one |Each question below stands alone|No question is open",
    "estimate": r"Model:? +\S+\nFunctions:? +\d",
    "lint-spec": r"(?:<text \d+>|\S+):(?: no loose wording found|\d+:\d+: )",
    "reliability": r"\S+/\S+\n  verdicts  ",
}


def is_users_file(path: Path) -> bool:
    """Tell whether a file is of a kind that a scan reads, and holds no output of ours."""
    if not path.is_file():
        return False
    try:
        with path.open("rb") as stream:
            text = stream.read(_BYTES_READ).decode(errors="replace").replace("\r\n", "\n")
    except OSError:
        return any(map(_is_read, (path, path.resolve())))
    if not (text.startswith("#!") or any(map(_is_read, (path, path.resolve())))):
        return False
    if not text:  # The concise report of a clean scan is empty, but so is many an `__init__.py`.
        return not is_page(path.name)
    is_notebook = text.startswith("{") and '"cells":' in text and '"nbformat"' in text
    return is_notebook or not any(re.match(opening, text) for opening in _OPENINGS.values())


def _is_read(path: Path) -> bool:
    is_source = path.name.lower().endswith((*SCANNED_SUFFIXES, ".pyw", ".pyx"))
    return is_source or is_manifest(path.name) or is_project_file(path.name)
