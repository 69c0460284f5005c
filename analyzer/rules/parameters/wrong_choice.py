"""A documented choice of values that the code does not share."""

from collections.abc import Iterator

from suite_static.analyzer.docstrings import ParameterClaim, read_type
from suite_static.analyzer.docstrings.choices import (
    StatedChoice,
    choices_in_prose,
    is_pattern,
    stated_choices,
)
from suite_static.analyzer.rules._parameters import (
    PLACEHOLDERS,
    STARRED,
    documented_parameters,
    has_word,
    line_holding,
    passed_parameters,
    resembles,
    unusual_decorators,
)
from suite_static.analyzer.rules._probing import Refusal, refusal
from suite_static.analyzer.rules.rule import Contradiction, Rule, Subject
from suite_static.analyzer.semantics.values import Instance
from suite_static.analyzer.syntax.facts import Parameter
from suite_static.analyzer.syntax.nodes import Node, walk

_CALLS_DEEP = 2
_NOBODYS_CHOICE = "no such choice"
_MOST_CHOICES = 40


def check(subject: Subject) -> Iterator[Contradiction]:
    if subject.function.is_overload or not passed_parameters(subject.function):
        return
    entries = {parameter.name: claim for claim, parameter in documented_parameters(subject)}
    in_prose = choices_in_prose(subject.claims)
    for parameter in passed_parameters(subject.function):
        claim = entries.get(parameter.name)
        listed = stated_choices(claim) if claim else in_prose.get(parameter.name, [])
        choices = list({each.value: each for each in reversed(listed)}.values())[::-1]
        if not 1 < len(choices) <= _MOST_CHOICES or parameter.kind in STARRED:
            continue
        found = (
            [*_against_annotation(subject, parameter, choices)]
            or [*_refused(subject, parameter, choices)]
            or [*_never_tested(subject, parameter, choices)]
            or ([*_against_default(subject, parameter, claim)] if claim else [])
        )
        yield from found


def _finding(
    subject: Subject, parameter: Parameter, choice: StatedChoice, problem: str, code_line: int
) -> Contradiction:
    message = f"offers {choice.value!r} for `{parameter.name}`, but {problem}"
    line = line_holding(subject, choice.line, choice.value)
    return Contradiction(message, f"{parameter.name}={choice.value}", line, code_line)


def _outliers(choices: list[StatedChoice], wrong: list[StatedChoice]) -> list[StatedChoice]:
    """Keep the wrong choices only if others are right, which shows that the list is of values."""
    right = [each for each in choices if each not in wrong]
    spellings = {each.quoted for each in right}
    return [
        each
        for each in wrong
        if each.quoted in spellings and (each.quoted or each.value not in ("None", "True", "False"))
    ]


def _against_annotation(
    subject: Subject, parameter: Parameter, choices: list[StatedChoice]
) -> Iterator[Contradiction]:
    if parameter.annotation is None:
        return
    values = subject.program.annotation(subject.function.parent, parameter.annotation)
    allowed = []
    for value in values:
        if not isinstance(value, Instance) or not (value.literal or value.cls == "None"):
            return
        allowed += [value.literal.text] if value.literal else []
    for choice in _outliers(choices, [each for each in choices if each.value not in allowed]):
        problem = f"its annotation allows only {', '.join(map(repr, allowed))}"
        yield _finding(subject, parameter, choice, problem, parameter.line)


def _refused(
    subject: Subject, parameter: Parameter, choices: list[StatedChoice]
) -> Iterator[Contradiction]:
    function = subject.function

    def refuses(value: str) -> Refusal | None:
        return refusal(subject.program, function, parameter.name, value, _CALLS_DEEP)

    # A string that is tested for is known to the code, and so can only be refused on purpose.
    known = _compared_strings(function.body)
    untested = [each for each in choices if each.value not in known]
    if not untested or not (usual := refuses(_NOBODYS_CHOICE)):
        return
    if all(refuses(each.value) == usual for each in choices):
        return  # No string will do, so these are its keys or its items.
    refusals = {
        choice: found
        for choice in untested
        if (found := refuses(choice.value))
        and choice.value not in _compared_strings(found.function.body)
    }
    for choice in _outliers(choices, list(refusals)):
        found = refusals[choice]
        if _is_named_above(subject, choice):
            continue
        plain = _finding(subject, parameter, choice, "the code refuses it", found.line)
        module = found.function.module
        path = None if module is function.module else module.path
        yield Contradiction(
            plain.message, plain.subject, plain.doc_line, found.line, path, found.via
        )


def _compared_strings(body: Node) -> set[str]:
    tests = (node for node in walk(body) if node.op in ("compare", "pattern"))
    return {each.text for test in tests for each in walk(test) if each.op == "str"}


def _is_named_above(subject: Subject, choice: StatedChoice) -> bool:
    decorators = unusual_decorators(subject.function)
    return any(
        node.op == "keyword" and node.text == choice.value
        for each in decorators
        for node in walk(each)
    )


def _never_tested(
    subject: Subject, parameter: Parameter, choices: list[StatedChoice]
) -> Iterator[Contradiction]:
    """Find a choice that is spelled differently in the only tests that read the parameter."""
    flow = subject.function.flow
    reads = flow.reads.get(parameter.name, [])
    tests = [n for n in walk(subject.function.body) if n.op == "compare" and n.children[0] in reads]
    if len(tests) != len(reads) or len(flow.bindings[parameter.name]) > 1:
        return
    tested = {n.text: n for test in tests for n in walk(test.children[1]) if n.op == "str"}
    undocumented = [text for text in tested if not has_word(subject.claims.text, text)]
    for choice in _outliers(choices, [each for each in choices if each.value not in tested]):
        for text in undocumented:
            if resembles(choice.value, text):
                problem = f"the code tests for {text!r}"
                yield _finding(subject, parameter, choice, problem, tested[text].line)


def _against_default(
    subject: Subject, parameter: Parameter, claim: ParameterClaim
) -> Iterator[Contradiction]:
    default, documented = parameter.default, read_type(claim.type.text)
    if default is None or default.op != "str" or default.text in ("", *PLACEHOLDERS):
        return
    if any(is_pattern(each.strip("'\"")) for each in documented.choices):
        return
    is_closed = not documented.vague and all(term.name == "None" for term in documented.terms)
    entry = f"{' '.join(documented.choices)} {claim.description.text}".lower()
    if is_closed and len(documented.choices) > 1 and not has_word(entry, default.text.lower()):
        message = (
            f"limits `{parameter.name}` to {', '.join(documented.choices)}, "
            f"but its default is {default.text!r}"
        )
        yield Contradiction(message, parameter.name, claim.type.line, default.line)


RULE = Rule(
    name="wrong-choice",
    summary="The documented values of a parameter are not those that the code accepts.",
    explanation=(
        "Each documented string is tried against the function's own tests and those of its "
        "callees, and against a `Literal` annotation. It is reported if it is sure to be refused, "
        "or if the code spells it differently. So is a closed list of values that leaves out the "
        "default. Other values that the code accepts and the docstring omits are not reported."
    ),
    check=check,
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
