"""The help of an option or a field, against its real default and choices."""

from collections.abc import Iterator

from suite_static.analyzer.claims.choices import WordListClaim
from suite_static.analyzer.doubts.parameters import NO_ONE_DEFAULT, REQUIRED
from suite_static.analyzer.rules.parameters.wrong_default import compare_default, stated_defaults
from suite_static.analyzer.rules.rule import Agreement, Answer, Extension, Subject
from suite_static.analyzer.semantics.defaults import default_of
from suite_static.analyzer.semantics.help_texts import Option, options_in


def _option(subject: Subject) -> Option:
    assert subject.node
    return options_in(subject.owner)[subject.node]


def check_default(subject: Subject) -> Iterator[Answer]:
    for claims in stated_defaults(subject, "attribute").values():
        option = _option(subject)
        default = default_of(subject.program, option.declaration)
        # The help gives the default either as it is typed, or as the `type` turns it out.
        is_converted = (
            option.converts
            and default
            and isinstance(default.value, str) != isinstance(claims[0].value, str)
            and isinstance(claims[0].value, str | int | float | list | tuple)
        )
        is_other = option.stores_other or is_converted or (default and default.value == "")
        doubts = [NO_ONE_DEFAULT] * bool(is_other) + [REQUIRED] * option.is_implicit
        yield compare_default(subject, claims, option.declaration, doubts)


def check_choices(subject: Subject) -> Iterator[Answer]:
    for claim in subject.claims(WordListClaim):
        option = _option(subject)
        real, evidence = option.choices(subject.program)
        strays = [
            offer for offer in claim.choices if offer.words.lower() not in map(str.lower, real)
        ]
        # Only a list that is mostly the real choices is known to be a list of choices.
        if len(claim.choices) - len(strays) < max(len(strays), min(2, len(real) - 1), 1):
            continue
        for stray in strays:
            accepted = ", ".join(map(repr, real))
            message = f"offers {stray.words!r} for `{option.name}`, which takes only {accepted}"
            yield subject.contradiction(message, f"{option.name}={stray.words}", stray, evidence)
        if not strays:
            yield Agreement(option.name, "it takes each choice that the help lists")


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
