"""`suite-static setup AGENT`: install the hook, the skill and the server in this project."""

import argparse

from suite_static.agent.agents import AGENTS


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Run it in the folder where you start the agent. It can be run again."
    parser.add_argument("agent", choices=AGENTS, metavar="AGENT", help=", ".join(AGENTS))


def run(arguments: argparse.Namespace) -> int:
    from suite_static.agent.installing import install
    from suite_static.cli.output import write_output

    write_output("\n".join(install(AGENTS[arguments.agent])))
    return 0
