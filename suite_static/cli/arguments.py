"""Flags that several commands share. A flag left out is None, which means "not chosen"."""

import argparse
from pathlib import Path
from typing import Any

from suite_static.options import ENVIRONMENT, FLAGS, Options, flag_of
from suite_static.output import FORMATS


def add_options(parser: argparse._ActionsContainer, *groups: str) -> None:
    """Add the flags that `Options` declares in these groups."""
    for name, flag in FLAGS.items():
        if flag.group in groups:
            add_option(parser, name)


def add_option(parser: argparse._ActionsContainer, name: str) -> None:
    flag = FLAGS[name]
    keywords = {**flag.kind.argparse, **({"metavar": flag.metavar} if flag.metavar else {})}
    notes = [str(default)] if (default := getattr(Options, name)) else []
    notes += ["repeatable"] if keywords.get("action") == "append" else []
    notes += [f"or {ENVIRONMENT[name]}"] if flag.variable else []
    text = f"{flag.help} ({', '.join(notes)})" if notes else flag.help
    parser.add_argument(flag_of(name), help=text, **keywords)


def add_model_arguments(parser: argparse._ActionsContainer) -> None:
    add_options(parser, "model")


def add_prompt_arguments(parser: argparse._ActionsContainer) -> None:
    add_options(parser, "prompt")


def add_report_arguments(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--format", choices=FORMATS, default="text", help="text by default")
    add_output_argument(parser)
    add_options(parser, "report")


def add_output_argument(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--output", type=Path, metavar="FILE", help="write here, not to stdout")


def add_engine_arguments(parser: argparse._ActionsContainer) -> None:
    add_options(parser, "engine")


def chosen_options(arguments: argparse.Namespace) -> dict[str, Any]:
    """Pick out the flags that were given and that are fields of `Options`."""
    given = vars(arguments).items()
    return {name: value for name, value in given if name in FLAGS and value is not None}
