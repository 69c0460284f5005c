"""`suite-static answer`: take a coding agent's verdicts on the questions."""

import argparse
import json
import sys
from pathlib import Path

from suite_static.cli import arguments as shared
from suite_static.errors import UsageError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        'An answer is {"id": ..., "verdict": {...}}, one on each line or all in a list. '
        "Exit codes: 0 all were stored; 1 one gave a finding; 2 one was refused."
    )
    parser.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="standard input if none"
    )
    for name in ("cache_dir", "jobs"):
        shared.add_option(parser, name)


def run(arguments: argparse.Namespace) -> int:
    from suite_static.agent.answers import exit_code, take_answers
    from suite_static.agent.reading import answers_in
    from suite_static.cli.output import write_output

    name = arguments.file
    try:
        data = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
    except OSError as error:
        raise UsageError(f"cannot read {name}: {error.strerror}") from error
    answers = list(answers_in(data.decode(json.detect_encoding(data), "replace")))
    if not answers:
        raise UsageError(f"no answer in {'standard input' if name == '-' else name}")
    receipts = take_answers(answers, shared.chosen_options(arguments))
    write_output("\n".join(map(str, receipts)))
    return exit_code(receipts)
