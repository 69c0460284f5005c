"""`suite-static prompt`: print what a model would be sent for one function."""

import argparse
import os

from suite_static.cli.arguments import (
    add_engine_arguments,
    add_model_arguments,
    add_output_argument,
    add_prompt_arguments,
    chosen_options,
)
from suite_static.cli.output import tell, write_output
from suite_static.errors import SuiteStaticError, UsageError, did_you_mean


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("target", metavar="FILE::QUALNAME", help="such as cards.py::Deck.deal")
    add_prompt_arguments(parser)
    add_output_argument(parser)
    add_engine_arguments(parser)
    add_model_arguments(parser.add_argument_group("accepted, but the same for every model"))


def run(arguments: argparse.Namespace) -> int:
    from suite_static.analyzer.results import FileError
    from suite_static.engine import Engine
    from suite_static.judging.prompt.context import (
        PromptRequest,
        PromptSubject,
        list_functions,
        prompts_for,
    )
    from suite_static.workflow.settings import options_for

    path, _, qualname = arguments.target.rpartition("::")
    if not path or not qualname:
        raise UsageError(f"write FILE::QUALNAME, such as cards.py::deal, not {arguments.target!r}")
    if not os.path.exists(path) or os.path.isdir(path):
        raise UsageError(f"{path}: no such file")
    options = options_for([path], chosen_options(arguments))
    with Engine(options) as engine:
        found = engine.discover([path])
        if not found.files:
            raise SuiteStaticError(f"{path}: {found.errors[0].message}")
        [(file, listed)] = engine.map(list_functions, [(found.files[0], None)])
        if isinstance(listed, FileError):
            raise SuiteStaticError(f"{path}: {listed.message}")
        chosen = _choose(listed, path, qualname)
        functions = tuple(PromptSubject(line, name, kind) for name, line, kind, _ in chosen)
        wanted = PromptRequest(
            functions, options.verdict, options.max_depth, options.max_prompt_tokens
        )
        [(_, prompts)] = engine.map(prompts_for, [(file, wanted)])
    if isinstance(prompts, FileError):
        raise SuiteStaticError(f"{path}: {prompts.message}")
    if len(prompts) > 1:
        tell(f"{len(prompts)} definitions have this name; each gets a prompt of its own")
    for problem in filter(None, (prompt.problem for prompt in prompts)):
        tell(f"a scan would not send this: {problem}")
    write_output(
        "\n\n".join(f"{prompt.system}\n\n{prompt.user}" for prompt in prompts), arguments.output
    )
    return 0


def _choose(
    listed: list[tuple[str, int, str, bool]], path: str, qualname: str
) -> list[tuple[str, int, str, bool]]:
    """The documented definitions of that name, or else the last one."""
    named = [entry for entry in listed if entry[0] == qualname]
    if not named:
        names = [name for name, *_ in listed]
        inner = [name for name in names if name.endswith(f".{qualname}")]
        hint = f" Did you mean {inner[0]}?" if inner else did_you_mean(qualname, names)
        raise UsageError(f"{path} has no function {qualname}.{hint}")
    documented = [entry for entry in named if entry[3]]
    if not documented:
        tell(f"a scan would not send this: {qualname} has no docstring")
    return documented or named[-1:]
