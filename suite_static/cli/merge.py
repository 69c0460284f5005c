"""`suite-static merge`: join the JSON reports of shards into any format."""

import argparse
from pathlib import Path

from suite_static.cli.arguments import add_report_arguments


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        type=Path,
        metavar="REPORT",
        help="every shard's JSON report, or one whole report to convert",
    )
    add_report_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    from suite_static.cli.output import wants_colour, write_output
    from suite_static.output import render
    from suite_static.output.merging import merge

    report = merge(*arguments.paths)
    colour = wants_colour(arguments.output)
    text = render(report, arguments.format, colour=colour, suggestions=bool(arguments.suggestions))
    write_output(text, arguments.output)
    return report.exit_code
