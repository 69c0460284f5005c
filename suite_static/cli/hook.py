"""`suite-static hook AGENT`: check the uncommitted change when a coding agent is about to stop."""

import argparse
import json
import sys

from suite_static.agent.agents import AGENTS
from suite_static.cli.arguments import add_option, chosen_options


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "The agent's JSON is on standard input. `suite-static setup` installs this."
    parser.add_argument("agent", choices=AGENTS, metavar="AGENT", help=", ".join(AGENTS))
    for name in ("untrusted", "cache_dir", "jobs"):
        add_option(parser, name)


def run(arguments: argparse.Namespace) -> int:
    from suite_static.agent.hook import reply_to
    from suite_static.cli.output import tell, write_output

    agent = AGENTS[arguments.agent]
    reply = reply_to(sys.stdin.buffer.read(), agent, chosen_options(arguments))
    if reply.to_agent:
        write_output(json.dumps(agent.go_on(reply.to_agent)))
    elif reply.to_user:
        tell(reply.to_user)
        if agent.shows_messages:
            write_output(json.dumps({"systemMessage": f"suite-static: {reply.to_user}"}))
    return 0  # An agent reads any other code as a broken hook, or as an order to go on.
