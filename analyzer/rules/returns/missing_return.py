"""A documented result that one path through the function does not give."""

from collections.abc import Iterator

from suite_static.analyzer.docstrings.prose.results import PromisedResult, explains_none
from suite_static.analyzer.rules.returns._promises import (
    ABOUT,
    Verdict,
    promises,
    reported,
    why_none_is_allowed,
)
from suite_static.analyzer.rules.rule import Contradiction, Rule, Silence, Subject
from suite_static.analyzer.semantics.fallthrough import Fallthrough, fallthroughs
from suite_static.analyzer.semantics.returns import Exit, declared_result, exits_of
from suite_static.analyzer.semantics.signatures import passed_parameters
from suite_static.analyzer.semantics.values import is_nothing
from suite_static.analyzer.syntax.nodes import is_none, walk


def check(subject: Subject) -> Iterator[Contradiction | Silence]:
    if (made := promises(subject)) and not subject.function.flow.yields:
        yield reported(subject, _compare(subject, made, exits_of(subject.function)))


def _compare(subject: Subject, made: tuple[PromisedResult, ...], exits: list[Exit]) -> Verdict:
    function, program, promise = subject.function, subject.program, made[0]
    empty = [exit for exit in exits if exit.is_empty and not exit.variable]
    if not empty or all(exit.is_empty for exit in exits):
        return "no path returns None in place of a value"
    denial = next((other for other in made if other.denies_none), None)
    if denial and empty[0].kind == "return" and not explains_none(subject.parsed):
        message = "rules out None as a result, but this path returns it"
        return Contradiction(message, ABOUT, denial.line, empty[0].line)
    if empty[-1].kind != "end":
        return "None is returned on purpose, which undocumented-none reports"
    if reason := why_none_is_allowed(subject):
        return reason
    if not promise.is_entry and promise.type.vague:
        return "a summary without a type is often said of a look-up that may find nothing"
    paths = fallthroughs(program, function)
    path = next((path for path in paths if _is_oversight(subject, promise, path)), None)
    if path is None:
        return "the end of the body may be out of reach, or reached on purpose"
    if any(map(is_nothing, declared_result(program, function))):
        return "the annotation allows None"
    if program.overrides(function):
        return "the docstring may speak for an override"
    message = "says that it returns a value, but it can run past this and return None"
    return Contradiction(message, ABOUT, promise.line, path.statement.line, wrong_side="code")


def _is_oversight(subject: Subject, promise: PromisedResult, path: Fallthrough) -> bool:
    """Tell whether a plain call takes the path, or False is due in place of None.

    A None for a missing argument, or for a state that is not there, is mostly on purpose.
    """
    if not path.tests or (path.statement.op == "if" and "bool" in promise.type.kinds):
        return True
    names = {node.text for test in path.tests for node in walk(test) if node.op == "name"}
    tested = [p for p in passed_parameters(subject.function) if p.name in names]
    if path.statement.op == "for":
        return bool(tested)
    if (test := path.tests[0]).text == "is not" and is_none(test.children[1]):
        return False  # None is given back for None.
    is_class_test = test.callee.text == "isinstance"
    return (bool(tested) or is_class_test) and not any(parameter.default for parameter in tested)


RULE = Rule(
    name="missing-return",
    summary="A result is documented, but one path returns None.",
    explanation=(
        "The Returns section promises a value without any condition, and a path runs off the end "
        "of the body. Any mention of `None` or of a condition is enough to pass, and an `elif` "
        "chain is taken to cover every case. A last `if` counts when it tests a required argument, "
        "or when the result is a `bool`. A deliberate `return None` counts only where the "
        'docstring rules it out, as in "an empty list if there are none" or "False otherwise".'
    ),
    check=check,
    should_fail=(
        '''
def shortened(text, width):
    """Cut the text to a width.

    Returns:
        str: The text, at most `width` long.
    """
    if len(text) > width:
        return text[:width]
''',
        '''
def tags(post):
    """List the tags.

    :returns: The tags, or an empty list if the post has none.
    """
    if "tags" not in post:
        return None
    return post["tags"].split()
''',
    ),
    should_pass=(
        '''
def find(rows, key):
    """Look a row up.

    Returns
    -------
    dict or None
        The first row that has the key.
    """
    for row in rows:
        if key in row:
            return row
''',
        '''
def sign(number):
    """Name the sign.

    Returns:
        str: A word.
    """
    if number < 0:
        return "minus"
    elif number >= 0:
        return "plus"
''',
    ),
)
