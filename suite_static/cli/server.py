"""`suite-static server`: a language server on standard input and output."""

import argparse
import signal
import sys
from contextlib import redirect_stdout

from suite_static.cli.arguments import add_option, chosen_options
from suite_static.server import OPTIONS


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "A named model is asked only when you run the editor's command for it."
    for name in OPTIONS:
        add_option(parser, name)
    # Clients that know several transports add this flag unasked.
    parser.add_argument("--stdio", action="store_true", help=argparse.SUPPRESS)


def run(arguments: argparse.Namespace) -> int:
    from suite_static.server.protocol import serve
    from suite_static.workflow.settings import options_for

    chosen = chosen_options(arguments)
    options_for([], chosen)
    # An exception would wait for the thread that reads the input. The worker ends when we do.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    outbox = sys.stdout.buffer
    with redirect_stdout(sys.stderr):  # What a library prints must not end up among the messages.
        return 0 if serve(chosen, sys.stdin.buffer, outbox) else 1
