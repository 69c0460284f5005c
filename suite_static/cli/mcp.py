"""`suite-static mcp`: an MCP server on standard input and output."""

import argparse
import os
import signal

from suite_static.cli.arguments import add_option, chosen_options
from suite_static.errors import UsageError
from suite_static.options import make_options


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It needs the extra suite-static[mcp]. Nothing is sent anywhere."
    parser.add_argument(
        "root", nargs="?", default=".", metavar="ROOT", help="the folder that it may read (.)"
    )
    for name in ("untrusted", "cache_dir", "jobs"):
        add_option(parser, name)


def run(arguments: argparse.Namespace) -> int:
    try:
        from suite_static.agent.tools import make_server
    except ImportError as error:
        if (error.name or "").partition(".")[0] != "mcp":
            raise
        raise UsageError("`mcp` needs its extra: install suite-static[mcp]") from error
    chosen = chosen_options(arguments)
    if cache := make_options(chosen).cache_dir:
        chosen["cache_dir"] = cache.absolute()
    try:
        os.chdir(arguments.root)
    except OSError as error:
        raise UsageError(f"cannot serve {arguments.root}: {error.strerror}") from error
    # An exception would wait for the thread that reads the input.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    make_server(chosen).run()
    return 0
