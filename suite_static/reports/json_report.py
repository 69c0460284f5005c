"""The JSON report."""

import json
import re

from suite_static.analyzer.results import Report

_BEYOND_ASCII = re.compile(r"[^\x00-\x7e]+")


def render_json(report: Report) -> str:
    """Return the report as pure ASCII, which no terminal or code page can misread."""
    text = report.model_dump_json(indent=2)
    return _BEYOND_ASCII.sub(lambda found: json.dumps(found[0])[1:-1], text) + "\n"
