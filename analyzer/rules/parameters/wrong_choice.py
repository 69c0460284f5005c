"""A documented choice of values that the code does not share."""

from collections.abc import Iterator

from suite_static.analyzer.claims.choices import ChoiceClaim
from suite_static.analyzer.claims.words import resembles
from suite_static.analyzer.doubts import Doubt
from suite_static.analyzer.doubts.parameters import NOT_REFUSED
from suite_static.analyzer.rules.parameters._signatures import with_signature
from suite_static.analyzer.rules.rule import Agreement, Answer, Rule, Subject
from suite_static.analyzer.semantics.declarations import Declaration, declared, literal_choices
from suite_static.analyzer.semantics.decorators import mentioned_names
from suite_static.analyzer.semantics.refusals import compared_strings, is_tested_for, refusal_of
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.semantics.signatures import Signature
from suite_static.analyzer.semantics.summaries import Evidence

_NOBODYS_CHOICE = "no such choice"
_MOST_CHOICES = 40

_Problems = dict[str, tuple[str, Evidence, list[Doubt]]]
"""For each wrong value: what is wrong, where, and any doubts."""


def compare(subject: Subject, signature: Signature) -> Iterator[Answer]:
    offered: dict[str, dict[str, ChoiceClaim]] = {}
    for claim in subject.claims(ChoiceClaim):
        offered.setdefault(claim.name, {}).setdefault(claim.words, claim)
    for name, choices in offered.items():
        if 1 < len(choices) <= _MOST_CHOICES and (parameter := declared(signature, name)):
            found = [*_against_code(subject, choices, parameter)]
            yield from found or [Agreement(name, "no documented value is surely refused")]


def _against_code(
    subject: Subject, choices: dict[str, ChoiceClaim], parameter: Declaration
) -> Iterator[Answer]:
    name, values, function = parameter.name, [*choices], parameter.function
    problems: _Problems = {}
    if allowed := literal_choices(subject.program, parameter):
        problem = f"its annotation allows only {', '.join(map(repr, allowed))}"
        problems = {v: (problem, parameter.evidence, []) for v in values if v not in allowed}
    if function and not problems:
        problems = _refused(subject, values, function, name)
        problems = problems or _misspelled(subject, values, function, name)
    # Only if others in the same spelling are right is the list surely one of values.
    spellings = {claim.reading for value, claim in choices.items() if value not in problems}
    for value, (problem, evidence, doubts) in problems.items():
        claim = choices[value]
        is_string = claim.reading == "structured" or value not in ("None", "True", "False")
        if is_string and claim.reading in spellings:
            message = f"offers {value!r} for `{name}`, but {problem}"
            yield subject.contradiction(message, f"{name}={value}", claim, evidence, doubts=doubts)


def _refused(subject: Subject, values: list[str], function: Function, name: str) -> _Problems:
    program = subject.program
    # A string that the code tests for, or a decorator names, can only be refused on purpose.
    named = mentioned_names(program, function)
    untested = [v for v in values if v not in named and not is_tested_for(function, v)]
    if not untested or not (usual := refusal_of(program, function, name, _NOBODYS_CHOICE)):
        return {}
    refusals = {value: refusal_of(program, function, name, value) for value in values}
    if all(refusal == usual for refusal in refusals.values()):
        return {}  # No string will do, so these are its keys or its items.
    return {
        value: ("the code refuses it", refusal, [])
        for value in untested
        if (refusal := refusals[value]) and not is_tested_for(refusal.scope, value)
    }


def _misspelled(subject: Subject, values: list[str], function: Function, name: str) -> _Problems:
    tested = compared_strings(subject.program, function, name)
    return {
        value: (f"the code tests for {text!r}", evidence, [NOT_REFUSED])
        for text, evidence in tested.items()
        for value in values
        if text not in values and value not in tested and resembles(value, text)
    }


RULE = Rule(
    name="wrong-choice",
    summary="The documented values of a parameter are not those that the code accepts.",
    explanation=(
        "Each documented string is tried against the function's own tests and those of its "
        "callees, and against a `Literal` annotation. A quoted value that is sure to be refused "
        "is a finding. A suspicion is one in a sentence or without quotation marks, or one that "
        "the code only spells differently. Values that the code accepts and the docstring omits "
        "are not reported."
    ),
    check=with_signature(compare),
    kinds=("function", "class"),
    should_fail=(
        '''
def _report(problem, action):
    if action == "raise":
        raise KeyError(problem)
    elif action == "warn":
        print(problem)
    else:
        raise ValueError(action)

def select(key, missing="raise"):
    """Select a key.

    Parameters
    ----------
    missing : {"raise", "warning"}
        What to do about a missing key.
    """
    _report(key, missing)
''',
        '''
from typing import Literal

def align(text: str, side: Literal["left", "right"]):
    """Align the text.

    Args:
        side: One of "left", "center" or "right".
    """
    return text.ljust(9) if side == "left" else text.rjust(9)
''',
        '''
def average(numbers, method="mean"):
    """Average the numbers.

    :param method: Either ``'mean'`` or ``'median'``.
    """
    if method not in ("mean", "mode"):
        raise ValueError(method)
    return numbers
''',
        '''
def pad(text, side):
    """Pad the text. `side` can be "start" or "end"."""
    return {"start": " " + text, "stop": text + " "}[side]
''',
    ),
    should_pass=(
        '''
def average(numbers, method="mean"):
    """Average the numbers.

    :param method: Either 'mean' or 'average'.
    """
    if method == "average":
        method = "mean"
    if method not in ("mean", "mode"):
        raise ValueError(method)
    return numbers
''',
        '''
def order(items, direction="up"):
    """Sort the items.

    Parameters
    ----------
    direction : {"up", "down"}
        Which way.
    """
    return sorted(items, reverse=direction != "up")
''',
    ),
)
