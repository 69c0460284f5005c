"""The JSON report."""

import json
import re

from suite_static.analyzer.results import Report

_RISKY = re.compile(r"[^\x00-\x7e]+|#(?=#(?:vso)?\[)")


def render_json(report: Report) -> str:
    """Return the report as pure ASCII, which no terminal or code page can misread."""
    return escape_json(report.model_dump_json(indent=2)) + "\n"


def escape_json(text: str) -> str:
    """Rewrite JSON, value unchanged, so that printing it cannot act on a terminal or a CI log."""
    return _RISKY.sub(lambda found: _escape(found[0]), text)


def _escape(characters: str) -> str:
    return r"\u0023" if characters == "#" else json.dumps(characters)[1:-1]
