"""`suite-static completion`: print a shell completion script."""

import argparse


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "tcsh"))


def run(arguments: argparse.Namespace) -> int:
    import shtab

    from suite_static.cli.output import write_output
    from suite_static.cli.parser import build_parser
    from suite_static.workflow.rule_choice import choosable_names

    parser = build_parser()
    pending = list(parser._actions)
    while pending:
        action = pending.pop()
        if isinstance(action, argparse._SubParsersAction):
            pending += [inner for command in action.choices.values() for inner in command._actions]
        elif action.metavar in ("RULE", "RULES"):
            action.choices = choosable_names()
        elif action.metavar == "DIR":
            vars(action)["complete"] = shtab.DIRECTORY
        elif action.metavar in ("FILE", "PATH", "ROOT", "REPORT", "FILE::QUALNAME"):
            vars(action)["complete"] = shtab.FILE
    write_output(shtab.complete(parser, arguments.shell))
    return 0
