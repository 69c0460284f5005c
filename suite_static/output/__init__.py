"""Reports in each format. A format's module is imported only when it is asked for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from suite_static.errors import UsageError
from suite_static.startup import shielded_imports

if TYPE_CHECKING:
    from suite_static.analyzer.results import Report
    from suite_static.output.html_views import Views

FORMATS = ("text", "json", "sarif", "github", "junit", "html", "concise")


def render(
    report: Report,
    format: str = "text",
    *,
    colour: bool = False,
    suggestions: bool = False,
    views: Views | None = None,
) -> str:
    """Return the report in one of `FORMATS`.

    Args:
        report: What a scan found.
        format: The format's name.
        colour: Whether text has terminal colours.
        suggestions: Whether text lists the corner cases that a model suggested testing.
        views: The source and dependencies that the HTML page shows.

    Raises:
        UsageError: The format is unknown.
    """
    with shielded_imports():
        match format:
            case "text":
                from suite_static.output.text import render_text

                return render_text(report, colour=colour, suggestions=suggestions)
            case "concise":
                from suite_static.output.concise import render_concise

                return render_concise(report)
            case "json":
                from suite_static.output.json_report import render_json

                return render_json(report)
            case "sarif":
                from suite_static.output.sarif import render_sarif

                return render_sarif(report)
            case "github":
                from suite_static.output.github import render_github

                return render_github(report)
            case "junit":
                from suite_static.output.junit import render_junit

                return render_junit(report)
            case "html":
                from suite_static.output.html_page import render_html

                return render_html(report, views or {})
    raise UsageError(f"unknown format {format!r}: choose from {', '.join(FORMATS)}")
