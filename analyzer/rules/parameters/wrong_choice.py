"""A documented choice of values that the code does not share."""

from collections.abc import Iterator

from suite_static.analyzer.docstrings import NamedEntry, read_type
from suite_static.analyzer.docstrings.prose.choices import (
    StatedChoice,
    choices_in_prose,
    is_pattern,
    stated_choices,
)
from suite_static.analyzer.docstrings.prose.parameters import speaks_of
from suite_static.analyzer.docstrings.prose.words import resembles
from suite_static.analyzer.rules.parameters._entries import (
    Verdict,
    entries,
    marks_absence,
    on_functions,
)
from suite_static.analyzer.rules.rule import Rule, Silence, Subject
from suite_static.analyzer.semantics.decorators import mentioned_names
from suite_static.analyzer.semantics.parameters import uses_of
from suite_static.analyzer.semantics.refusals import refusal_of
from suite_static.analyzer.semantics.scopes import Function, Scope
from suite_static.analyzer.semantics.signatures import STARS, Signature
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.values import is_nothing
from suite_static.analyzer.syntax.facts import Parameter
from suite_static.analyzer.syntax.nodes import EMPTY, Node, walk

_NOBODYS_CHOICE = "no such choice"
_MOST_CHOICES = 40

_Problems = dict[str, tuple[str, Evidence]]
"""For each wrong value, what is wrong and where."""


def compare(subject: Subject, signature: Signature) -> Iterator[Verdict]:
    listed = {parameter.name: entry for entry, parameter in entries(subject, signature)}
    in_prose = choices_in_prose(subject.parsed) if signature.parameters else {}
    for parameter in signature.parameters:
        entry = listed.get(parameter.name)
        stated = stated_choices(entry) if entry else in_prose.get(parameter.name, [])
        if stated and parameter.kind not in STARS:
            scope = signature.scope_of(parameter)
            found = list(compare_choices(subject, stated, scope, parameter, signature.function))
            if entry and not found:
                found += _against_default(subject, entry, scope, parameter)
            yield from found or [Silence(parameter.name, "no documented value is surely refused")]


def compare_choices(
    subject: Subject,
    stated: list[StatedChoice],
    scope: Scope,
    parameter: Parameter,
    function: Function | None,
) -> Iterator[Verdict]:
    choices = {choice.value: choice for choice in reversed(stated)}
    if not 1 < len(choices) <= _MOST_CHOICES:
        return
    name, values = parameter.name, [*choices]
    problems = _against_annotation(subject, values, scope, parameter)
    if function and not problems:
        problems = _refused(subject, values, function, name) or _misspelled(
            subject, values, function, name
        )
    # Only if others in the same spelling are right is the list surely one of values.
    spellings = {choice.quoted for choice in choices.values() if choice.value not in problems}
    for value, (problem, evidence) in problems.items():
        choice = choices[value]
        if choice.quoted in spellings and (choice.quoted or value not in ("None", "True", "False")):
            message = f"offers {value!r} for `{name}`, but {problem}"
            yield subject.contradiction(
                message, f"{name}={value}", choice.line, evidence, words=value
            )


def _against_annotation(
    subject: Subject, values: list[str], scope: Scope, parameter: Parameter
) -> _Problems:
    members = subject.program.annotation(scope, parameter.annotation or EMPTY)
    literals = [getattr(member, "literal", None) for member in members if not is_nothing(member)]
    allowed = [node.text for node in literals if node]
    if not allowed or len(allowed) < len(literals):
        return {}
    problem = f"its annotation allows only {', '.join(map(repr, allowed))}"
    wrong = (value for value in values if value not in allowed)
    return dict.fromkeys(wrong, (problem, Evidence(scope, parameter.line)))


def _refused(subject: Subject, values: list[str], function: Function, name: str) -> _Problems:
    program = subject.program
    # A string that the code tests for, or a decorator names, can only be refused on purpose.
    known = {*_tested_strings(function.body), *mentioned_names(program, function)}
    untested = [value for value in values if value not in known]
    if not untested or not (usual := refusal_of(program, function, name, _NOBODYS_CHOICE)):
        return {}
    refusals = {value: refusal_of(program, function, name, value) for value in values}
    if all(refusal == usual for refusal in refusals.values()):
        return {}  # No string will do, so these are its keys or its items.
    return {
        value: ("the code refuses it", refusal)
        for value in untested
        if (refusal := refusals[value]) and value not in _tested_strings(refusal.scope.body)
    }


def _tested_strings(root: Node) -> dict[str, Node]:
    tests = (node for node in walk(root) if node.op in ("compare", "pattern"))
    return {node.text: node for test in tests for node in walk(test) if node.op == "str"}


def _misspelled(subject: Subject, values: list[str], function: Function, name: str) -> _Problems:
    """Find a choice that is spelled differently in the tests that are a parameter's only use."""
    uses = uses_of(subject.program, function, name)
    if any(use.holder.op != "compare" or use.node.text != name for use in uses):
        return {}
    if any(
        use.holder.text in ("in", "not in") and use.holder.value is not use.node for use in uses
    ):
        return {}  # The test is for a part of the value.
    tested = {text: node for use in uses for text, node in _tested_strings(use.holder).items()}
    return {
        value: (f"the code tests for {text!r}", Evidence(function, node.line))
        for text, node in tested.items()
        for value in values
        if text not in values and value not in tested and resembles(value, text)
    }


def _against_default(
    subject: Subject, entry: NamedEntry, scope: Scope, parameter: Parameter
) -> Iterator[Verdict]:
    default, documented = parameter.default, read_type(entry.type.text)
    if default is None or default.op != "str" or not default.text or marks_absence(default.text):
        return
    is_open = documented.vague or any(is_pattern(c.strip("'\"")) for c in documented.choices)
    is_closed = not is_open and documented.kinds <= {"none"} and len(documented.choices) > 1
    if is_closed and not (speaks_of(entry, default.text) or speaks_of(entry, "any other")):
        name, listed = parameter.name, ", ".join(documented.choices)
        message = f"limits `{name}` to {listed}, but its default is {default.text!r}"
        yield subject.contradiction(message, name, entry.type.line, Evidence(scope, default.line))


RULE = Rule(
    name="wrong-choice",
    summary="The documented values of a parameter are not those that the code accepts.",
    explanation=(
        "Each documented string is tried against the function's own tests and those of its "
        "callees, and against a `Literal` annotation. It is reported if it is sure to be refused, "
        "or if the code spells it differently. So is a closed list of values that leaves out the "
        "default. Other values that the code accepts and the docstring omits are not reported."
    ),
    check=on_functions(compare),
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
