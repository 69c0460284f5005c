"""The table of commands. Each is a module with `configure(parser)` and `run(arguments)`."""

import argparse
from collections.abc import Container
from importlib import import_module

from suite_static import __version__

COMMANDS = {
    "scan": "check every documented function under the given paths",
    "audit": "list what code that you do not trust can do, and what its words do not say",
    "questions": "print what is still to be judged, riskiest first, for a coding agent",
    "answer": "take a coding agent's verdicts on the questions",
    "setup": "install the skill, the hook and the MCP server for a coding agent",
    "hook": "check the uncommitted change when a coding agent is about to stop",
    "mcp": "serve questions, answers and findings to a coding agent, over MCP",
    "explain": "show what was read and known for one function, and why each rule spoke or not",
    "graph": "print the call graph",
    "prompt": "print what a model would be sent for one function",
    "rules": "list the checks, or explain one",
    "server": "show findings in an editor, as a language server",
    "merge": "join the JSON reports of shards",
    "review": "post a JSON report as the review of a GitHub pull request",
    "batch": "submit exported requests to a provider, and collect the answers",
    "reliability": "measure how steadily a model judges one expectation",
    "lint-spec": "point out wording in an expectation that can be read two ways",
    "completion": "print a shell completion script",
}


def build_parser(wanted: Container[str] = COMMANDS) -> argparse.ArgumentParser:
    """Build the parser, loading only the `wanted` commands so that the others cost no time."""
    parser = argparse.ArgumentParser(
        prog="suite-static",
        description="Find Python functions that do not do what their docstring says, "
        "without running them.",
        epilog="Run `suite-static COMMAND --help` for a command's options.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"suite-static {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        description = f"{summary[0].upper()}{summary[1:]}."
        command = commands.add_parser(
            name, help=summary, description=description, allow_abbrev=False
        )
        if name in wanted:
            module = import_module(f"suite_static.cli.{name.replace('-', '_')}")
            module.configure(command)
            command.set_defaults(run=module.run, parser=command)
    return parser
