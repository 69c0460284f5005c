"""`suite-static explain`: what was read and known for one text, and each rule's answer."""

from __future__ import annotations

import argparse
import os
from collections.abc import Iterator
from textwrap import wrap
from typing import TYPE_CHECKING

from suite_static.cli.arguments import add_engine_arguments, add_output_argument, chosen_options
from suite_static.cli.output import write_output
from suite_static.errors import SuiteStaticError, UsageError, did_you_mean

if TYPE_CHECKING:
    from suite_static.analyzer.explaining import Explanation

_MOST_FACTS = 40


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "target",
        metavar="FILE::QUALNAME",
        help="such as cards.py::Deck.deal; a file alone for its module docstring or its page",
    )
    add_output_argument(parser)
    add_engine_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    from suite_static.analyzer.explaining import documented_names, explain_name
    from suite_static.analyzer.results import FileError
    from suite_static.engine import Engine
    from suite_static.output.text_safety import visible
    from suite_static.workflow.settings import options_for

    path, _, qualname = arguments.target.partition("::")
    if not os.path.isfile(path):
        raise UsageError(f"{path}: no such file")
    with Engine(options_for([path], chosen_options(arguments))) as engine:
        found = engine.discover([path])
        if not found.files:
            raise SuiteStaticError(f"{path}: {found.errors[0].message}")
        [(file, names)] = engine.map(documented_names, [(found.files[0], None)])
        if isinstance(names, FileError):
            raise SuiteStaticError(f"{path}: {names.message}")
        if qualname not in names:
            raise UsageError(_not_documented(path, qualname, names))
        [(_, explanations)] = engine.map(explain_name, [(file, qualname)])
    if isinstance(explanations, FileError):
        raise SuiteStaticError(f"{path}: {explanations.message}")
    texts = ("\n".join(map(visible, _lines(file.display, found))) for found in explanations)
    write_output("\n\n".join(texts), arguments.output)
    return 0


def _not_documented(path: str, qualname: str, names: list[str]) -> str:
    if not qualname:
        return f"{path} has no module docstring. Write FILE::QUALNAME, such as cards.py::deal."
    inner = [name for name in names if name.endswith(f".{qualname}")]
    hint = f" Did you mean {inner[0]}?" if inner else did_you_mean(qualname, names)
    return f"{path} documents nothing named {qualname}.{hint}"


def _lines(path: str, explanation: Explanation) -> Iterator[str]:
    yield f"{path}:{explanation.line} {explanation.kind} {explanation.qualname}".rstrip()
    yield from ("", "The text claims")
    yield from (f"  line {line}: {claim}" for line, claim in explanation.claims)
    if not explanation.claims:
        yield "  nothing that a static rule can check"
    if facts := explanation.facts:
        yield from ("", "The code")
        yield from (f"  {fact}" for fact in facts[:_MOST_FACTS])
        if len(facts) > _MOST_FACTS:
            yield f"  and {len(facts) - _MOST_FACTS} more"
    yield from ("", "The rules")
    yield from _answers(explanation)


def _answers(explanation: Explanation) -> Iterator[str]:
    from suite_static.analyzer.rules import all_rules

    idle = []
    for rule, answers in explanation.answers.items():
        if answers:
            yield f"  {rule}" + ("" if all_rules()[rule].on_by_default else " (off by default)")
            yield from (f"    {answer}" for answer in dict.fromkeys(answers))
        else:
            idle.append(rule)
    if idle:
        sentence = f"  These found no claim of theirs to dispute: {', '.join(idle)}"
        yield from wrap(sentence, 100, subsequent_indent="    ", break_on_hyphens=False)
