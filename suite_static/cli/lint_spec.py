"""`suite-static lint-spec`: point out wording that can be read two ways."""

import argparse
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from suite_static.cli.arguments import add_model_arguments, add_output_argument
from suite_static.cli.output import write_output
from suite_static.errors import UsageError

if TYPE_CHECKING:
    from suite_static.behavioral.linting import SpecReport


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("texts", nargs="*", metavar="TEXT", help="an expectation, in quotes")
    parser.add_argument(
        "--file",
        action="append",
        default=[],
        type=Path,
        metavar="FILE",
        help="a file that holds one expectation; - is stdin (repeatable)",
    )
    add_model_arguments(parser.add_argument_group("with a model, a rewrite is proposed"))
    parser.add_argument("--format", choices=("text", "json"), default="text", help="(text)")
    add_output_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    from suite_static.behavioral.command_input import as_usage_errors
    from suite_static.behavioral.linting import lint_spec
    from suite_static.output.text_safety import visible

    model = arguments.model or os.environ.get("SUITE_STATIC_MODEL") or None
    with as_usage_errors():
        reports = [
            (source, lint_spec(text, model, base_url=arguments.base_url))
            for source, text in _expectations(arguments)
        ]
    if arguments.format == "json":
        listed = [{"source": source, **report.model_dump()} for source, report in reports]
        text = json.dumps({"schema": 1, "expectations": listed}, indent=2)
    else:
        text = "\n".join(visible(line) for entry in reports for line in _lines(*entry))
    write_output(text, arguments.output)
    if any(report.findings for _, report in reports):
        return 1
    return 3 if any(report.error for _, report in reports) else 0


def _expectations(arguments: argparse.Namespace) -> list[tuple[str, str]]:
    from suite_static.behavioral.command_input import read_text

    for text in arguments.texts:
        # Linting a file's name would find nothing, and look like a clean result.
        if text == "-" or os.path.isfile(text):
            raise UsageError(f"to read an expectation from {text}, write --file {text}")
    found = [(f"<text {number}>", text) for number, text in enumerate(arguments.texts, 1)]
    found += [(str(path), read_text(path)) for path in arguments.file]
    if not found:
        raise UsageError("give an expectation in quotes, or --file FILE")
    for source, text in found:
        if not text.strip():
            raise UsageError(f"{source} is empty")
    return found


def _lines(source: str, report: "SpecReport") -> Iterator[str]:
    for finding in report.findings:
        yield f"{source}:{finding.line}:{finding.column}: {finding.rule}: {finding.message}"
        yield f"    {finding.suggestion}"
    if not report.findings:
        yield f"{source}: no loose wording found"
    if report.rewrite:
        yield f"{source}: the model proposes:"
        yield from (f"    {line}" for line in report.rewrite.splitlines())
    if report.error:
        yield f"{source}: no rewrite: {report.error}"
