"""`suite-static reliability`: judge one text many times and count the flips."""

import argparse
import json
import os
from pathlib import Path

from suite_static.cli.arguments import add_output_argument
from suite_static.cli.output import progress_bar, write_output
from suite_static.errors import UsageError

_EXIT_CODES = {"stable": 0, "unstable": 1, "incomplete": 3}


def configure(parser: argparse.ArgumentParser) -> None:
    for name, what in (("actual", "the text under test"), ("expected", "the expectation")):
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument(f"--{name}", metavar="TEXT", help=what)
        source.add_argument(
            f"--{name}-file", type=Path, metavar="FILE", help="the same from a file; - is stdin"
        )
    parser.add_argument(
        "--model",
        action="append",
        metavar="PROVIDER/NAME",
        help="repeat it to compare models (or SUITE_STATIC_MODEL)",
    )
    parser.add_argument(
        "--base-url", metavar="URL", help="the models' endpoint (or SUITE_STATIC_BASE_URL)"
    )
    parser.add_argument("--runs", type=int, default=20, metavar="N", help="for each model (20)")
    parser.add_argument(
        "--by-requirement",
        action="store_true",
        help="judge each listed or AND-joined part alone, to find the one that flips",
    )
    parser.add_argument(
        "--no-explain",
        action="store_true",
        help="where verdicts differ, do not send one more request for the reason to pass",
    )
    parser.add_argument(
        "--concurrency", type=int, default=8, metavar="N", help="requests in flight (8)"
    )
    parser.add_argument("--format", choices=("text", "json"), default="text", help="(text)")
    add_output_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    from suite_static.behavioral.command_input import as_usage_errors, read_text
    from suite_static.behavioral.reliability import measure_reliability
    from suite_static.behavioral.reliability_text import reliability_text

    if not (arguments.model or os.environ.get("SUITE_STATIC_MODEL")):
        raise UsageError("name a model with --model PROVIDER/NAME, or set SUITE_STATIC_MODEL")
    if arguments.actual_file == arguments.expected_file == Path("-"):
        raise UsageError("only one of the two texts can come from stdin")
    actual = read_text(arguments.actual_file) if arguments.actual_file else arguments.actual
    expected = read_text(arguments.expected_file) if arguments.expected_file else arguments.expected
    with as_usage_errors(), progress_bar() as advance:
        report = measure_reliability(
            actual,
            expected,
            arguments.model or (),
            runs=arguments.runs,
            by_requirement=arguments.by_requirement,
            explain=not arguments.no_explain,
            base_url=arguments.base_url,
            concurrency=arguments.concurrency,
            on_progress=lambda done, total: advance("Judging", done, total),
        )
    as_json = arguments.format == "json"
    text = json.dumps(report.model_dump(), indent=2) if as_json else reliability_text(report)
    write_output(text, arguments.output)
    return _EXIT_CODES[report.status]
