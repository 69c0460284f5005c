"""Choose a format, and write the report to a file or to standard output."""

from __future__ import annotations

import os
import sys
from typing import TYPE_CHECKING, TextIO

from suite_static.errors import UsageError

if TYPE_CHECKING:
    from pathlib import Path

    from suite_static.analyzer.results import Report

FORMATS = ("text", "json", "sarif", "github", "junit", "html")


def render(
    report: Report,
    format: str = "text",
    *,
    colour: bool = False,
    suggestions: bool = False,
    views: object = None,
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
    match format:
        case "text":
            from suite_static.reports.text import render_text

            return render_text(report, colour=colour, suggestions=suggestions)
        case "json":
            from suite_static.reports.json_report import render_json

            return render_json(report)
    raise UsageError(f"unknown format {format!r}: choose from {', '.join(FORMATS)}")


def write_report(
    report: Report,
    format: str,
    output: Path | None,
    *,
    suggestions: bool = False,
    views: object = None,
) -> None:
    """Write the report to `output` as UTF-8, or to standard output when that is None.

    Raises:
        UsageError: The report cannot be written.
    """
    colour = output is None and wants_colour(sys.stdout)
    text = render(report, format, colour=colour, suggestions=suggestions, views=views)
    try:
        if output is None:
            _print(text)
        else:
            output.parent.mkdir(parents=True, exist_ok=True)
            output.write_text(text, encoding="utf-8", newline="\n")
    except OSError as error:
        place = output or "standard output"
        raise UsageError(f"cannot write the report to {place}: {error.strerror}") from error


def wants_colour(stream: TextIO) -> bool:
    """Say whether the stream is a terminal whose user has not turned colour off."""
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def _print(text: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    try:
        sys.stdout.write(text.encode(encoding, "backslashreplace").decode(encoding))
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has seen enough, as `head` does. Python would flush again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
