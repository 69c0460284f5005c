"""The JSON report."""

import json
import re

from suite_static.analyzer.audit_results import Audit
from suite_static.analyzer.results import Report

_NOT_ASCII = re.compile(r"[^\x00-\x7e]")
_LOG_COMMAND = re.compile(r"#(?=#(?:vso)?\[)")


def render_json(report: Report) -> str:
    """Return the report as pure ASCII, which no terminal or code page can misread."""
    if isinstance(report, Audit):
        parts = {"schema_version", "surprises", "capabilities", "not_analysed"}
        return escape_json(report.model_dump_json(indent=2, include=parts)) + "\n"
    return escape_json(report.model_dump_json(indent=2)) + "\n"


def escape_json(text: str) -> str:
    """Rewrite JSON, value unchanged, so that printing it cannot act on a terminal or a CI log."""
    if not text.isascii() or "\x7f" in text:
        text = _NOT_ASCII.sub(lambda found: json.dumps(found[0])[1:-1], text)
    return _LOG_COMMAND.sub(r"\\u0023", text)
