"""The help of an option or a field, against its real default and choices."""

from collections.abc import Iterator

from suite_static.analyzer.docstrings.prose.attributes import as_entry, defaults_in_help, word_lists
from suite_static.analyzer.docstrings.prose.words import split_words
from suite_static.analyzer.rules.parameters._entries import Verdict
from suite_static.analyzer.rules.parameters.wrong_default import compare_default
from suite_static.analyzer.rules.rule import Extension, Silence, Subject
from suite_static.analyzer.semantics.constants import constant
from suite_static.analyzer.semantics.help_texts import Option, options_in
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.values import Instance
from suite_static.analyzer.syntax.nodes import EMPTY, Node

_NEGATIONS = frozenset({"no", "not", "dont", "disable", "skip", "without"})
_PLAIN_ACTIONS = ("store", "store_true", "append", "extend", "count", "BooleanOptionalAction")


def _option(subject: Subject) -> Option:
    return options_in(subject.owner)[subject.node or EMPTY]


def check_default(subject: Subject) -> Iterator[Verdict]:
    option = _option(subject)
    if not (stated := defaults_in_help(subject.parsed)):
        return
    if reason := _why_unclear(subject, option):
        yield Silence(option.name, reason)
    else:
        default = option.call.keyword("default") or option.value
        yield from compare_default(subject, option.name, stated, option.call.scope, default)


def _why_unclear(subject: Subject, option: Option) -> str | None:
    call = option.call
    action, default = call.keyword("action"), call.keyword("default") or option.value or EMPTY
    if (action and action.text not in _PLAIN_ACTIONS) or any(
        map(call.keyword, ("const", "flag_value", "callback"))
    ):
        return "the option does more than store its value"
    if default.op == "str" and not default.text:
        return "an empty default only marks it as not given"
    is_switch = any(node.text in ("True", "False") for node in (default, *default.arguments))
    if is_switch and _NEGATIONS.intersection(split_words(option.name.partition("/")[0])[:1]):
        return "the help of a negative switch may speak of what it turns off"
    key = (call.keyword("dest") or EMPTY).text or option.name.lstrip("-").replace("-", "_")
    settings = (s.node for s in subject.owner.flow.calls if s.node.callee.text == "set_defaults")
    if any(given.text in (key, "**") for node in settings for given in node.arguments):
        return "`set_defaults` may replace the default"
    return None


def check_choices(subject: Subject) -> Iterator[Verdict]:
    option = _option(subject)
    lists = list(word_lists(as_entry(subject.parsed, option.name).description))
    real, line = _choices(subject, option) if lists else ([], 0)
    known = {choice.lower() for choice in real}
    for offered in lists:
        strays = [choice for choice in offered if choice.value.lower() not in known]
        # Only a list that is mostly the real choices is known to be a list of choices.
        if len(offered) - len(strays) < max(len(strays), min(2, len(real) - 1), 1):
            continue
        for stray in strays:
            accepted = ", ".join(map(repr, real))
            message = f"offers {stray.value!r} for `{option.name}`, which takes only {accepted}"
            about, evidence = f"{option.name}={stray.value}", Evidence(option.call.scope, line)
            yield subject.contradiction(message, about, stray.line, evidence, words=stray.value)
        if not strays:
            yield Silence(option.name, "agrees: it takes each choice that the help lists")


def _choices(subject: Subject, option: Option) -> tuple[list[str], int]:
    """List what `choices=`, a `Choice` type or a `Literal` allows, with its line."""
    program, call = subject.program, option.call
    written: Node | None = call.keyword("choices")
    converter = call.keyword("type") or EMPTY
    if converter.callee.text == "Choice" and converter.arguments:
        written = converter.arguments[0]
    elif converter.text not in ("", "str", "choice", "lower", "upper") or converter.arguments:
        return [], 0  # The choices are for the converted value.
    values: object = None
    if written:
        values = constant(program, call.scope, written)
    elif written := option.annotation:
        allowed = program.annotation(call.scope, written)
        members = (v.literal if isinstance(v, Instance) else None for v in allowed)
        values = [member.text if member and member.op == "str" else None for member in members]
    if written and isinstance(values, list | tuple) and all(isinstance(v, str) for v in values):
        return [*values], written.line
    return [], 0


EXTENSIONS = (
    Extension(
        "wrong-default",
        ("help",),
        check_default,
        "The help of an argparse, click or typer option and the description of a `Field` or a "
        "`Query` are compared with its default too.",
        should_fail=(
            """
import argparse

parser = argparse.ArgumentParser()
parser.add_argument("--port", default=9000, help="Where to listen (default: 8000).")
""",
        ),
        should_pass=(
            """
import click

@click.option("--copies", default=None, help="How many (default: 2).")
def receipt(copies):
    print("paid" * (copies or 2))
""",
        ),
    ),
    Extension(
        "wrong-choice",
        ("help",),
        check_choices,
        "A list in an option's help is compared with its `choices`, `Choice` or `Literal`.",
        should_fail=(
            """
import click

@click.option("--to", type=click.Choice(["json", "yaml"]), help="Format: json, yaml or toml.")
def convert(to):
    print(to)
""",
        ),
    ),
)
