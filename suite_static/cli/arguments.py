"""Flags that several commands share. A flag left out is None, which means "not chosen"."""

import argparse
from pathlib import Path
from typing import Any

from suite_static.output import FORMATS


def add_model_arguments(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--model",
        metavar="PROVIDER/NAME",
        help="openai/..., anthropic/..., ollama/... or openrouter/... (or SUITE_STATIC_MODEL)",
    )
    parser.add_argument(
        "--base-url", metavar="URL", help="the model's endpoint (or SUITE_STATIC_BASE_URL)"
    )


def add_prompt_arguments(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--verdict", choices=("json", "pass-fail"), help="the reply format to ask for (json)"
    )
    parser.add_argument(
        "--max-depth", type=int, metavar="N", help="levels of dependencies to follow (2)"
    )
    parser.add_argument(
        "--max-prompt-tokens", type=int, metavar="N", help="the size of one prompt (4000)"
    )


def add_report_arguments(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--format", choices=FORMATS, default="text", help="text by default")
    add_output_argument(parser)
    parser.add_argument(
        "--suggestions",
        action="store_true",
        help="list the corner cases that a model thinks worth a unit test",
    )


def add_output_argument(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--output", type=Path, metavar="FILE", help="write here, not to stdout")


def add_engine_arguments(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--untrusted",
        action="store_true",
        help="ignore the tree's own settings, ignore files and suppression comments",
    )
    parser.add_argument(
        "--jobs", type=int, metavar="N", help="worker processes (as needed, up to 4)"
    )
    parser.add_argument("--no-cache", action="store_true", help="neither read nor write the cache")
    parser.add_argument(
        "--cache-dir",
        type=Path,
        metavar="DIR",
        help="in place of your user cache folder (or SUITE_STATIC_CACHE_DIR)",
    )
    parser.add_argument(
        "--site-packages",
        type=Path,
        metavar="DIR",
        help="where third-party packages are read from, as text (our own environment)",
    )


def chosen_options(arguments: argparse.Namespace) -> dict[str, Any]:
    """Pick out the flags that were given and that are fields of `Options`."""
    from suite_static.options import OPTION_NAMES

    given = vars(arguments).items()
    return {name: value for name, value in given if name in OPTION_NAMES and value is not None}
