"""A documented result from a function that never gives one."""

from collections.abc import Iterator

from suite_static.analyzer.claims.words import split_words
from suite_static.analyzer.docstrings.prose.results import PromisedResult
from suite_static.analyzer.rules.returns._promises import (
    ABOUT,
    Verdict,
    is_placeholder,
    promises,
    reported,
)
from suite_static.analyzer.rules.rule import Contradiction, Rule, Silence, Subject
from suite_static.analyzer.semantics.decorators import wrapping_of
from suite_static.analyzer.semantics.returns import (
    exits_of,
    may_be_replaced,
    may_give_only_none,
    never_returns,
    returns_of,
)
from suite_static.analyzer.semantics.roles import is_stub
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.syntax.nodes import is_none, walk

_HTTP_METHODS = ("get", "post", "put", "patch", "delete", "head")
_SENDING = ("send", "write", "reply", "respond", "response", "emit")


def check(subject: Subject) -> Iterator[Contradiction | Silence]:
    made = promises(subject)
    if made and not subject.function.flow.yields:
        yield reported(subject, _compare(subject, made[0]))


def _compare(subject: Subject, promise: PromisedResult) -> Verdict:
    function, annotation = subject.function, subject.function.facts.returns
    if not promise.promises_value:
        return "no value is promised"
    evidence = _only_none(subject, promise)
    # A stub's body proves nothing, but its annotation binds the overrides too.
    if (
        isinstance(evidence, str)
        and annotation
        and is_none(annotation)
        and promise.source == "type"
    ):
        evidence = Evidence(function, annotation.line)
    if isinstance(evidence, str):
        return evidence
    verb = "yields values" if promise.verb == "yields" else "returns a value"
    message = f"says that it {verb}, but it only ever returns None"
    return subject.contradiction(message, ABOUT, promise.line, evidence)


def _only_none(subject: Subject, promise: PromisedResult) -> Evidence | str:
    function, program = subject.function, subject.program
    if not may_give_only_none(program, function):
        return "agrees: it can return a value"
    results = [result for _, result in returns_of(program, function)]
    if value := next((result for result in results if not result.is_none), None):
        return f"agrees: line {value.evidence.line} may return a value"
    if not results:
        return _only_raises(subject) if promise.source == "type" else "it never returns"
    if never_returns(program, function):
        return "it never returns"
    if not promise.is_entry and _is_handler(subject):
        return "the summary may speak of a reply that is sent"
    if is_placeholder(subject):
        return "the docstring speaks for subclasses"
    if any(may_be_replaced(program, result) for result in results):
        return "the result comes from a method that a subclass overrides"
    if any(_completes(override, promise) for override in program.overrides(function)):
        return "the docstring may speak for an override, which returns a value"
    return max((result.evidence for result in reversed(results)), key=lambda found: len(found.via))


def _only_raises(subject: Subject) -> Evidence | str:
    """Find the branch that drops its result and runs on into the `raise` meant for the others."""
    function = subject.function
    statements = function.body.children[-2:-1]
    blocks = [n for s in statements for n in walk(s) if n.op == "block" and n.children]
    last = next((b.children[-1] for b in blocks if b.children[-1].op == "call"), None)
    if last is None or is_stub(function) or subject.program.overrides(function):
        return "it never returns"
    return Evidence(function, last.line)


def _completes(override: Function, promise: PromisedResult) -> bool:
    """Tell whether an override adds the result to its base's work."""
    given = [exit.node for exit in exits_of(override) if not exit.is_empty]
    calls = (site.node for site in override.flow.calls)
    inherited = [call for call in calls if call.callee.text == override.name]
    is_extension = any(call in override.body.children for call in inherited)
    return bool(given) and (is_extension or promise.source != "type")


def _is_handler(subject: Subject) -> bool:
    """Tell whether "Return the page" may speak of a response, or of what a test expects."""
    function = subject.function
    first, *others = [w for w in split_words(function.name) if w not in ("on", "do")] or [""]
    if first in ("test", "return") or (first in _HTTP_METHODS and not others):
        return bool(function.flow.calls)
    last = [word for s in function.flow.calls[-1:] for word in split_words(s.node.callee.text)]
    return (
        any(word in _SENDING for word in last)
        or wrapping_of(subject.program, function).is_registered
    )


RULE = Rule(
    name="no-return-value",
    summary="A result is documented, but the function never returns one.",
    explanation=(
        'The promise may be a Returns or Yields section, or a summary such as "Return the '
        'total". Calls in a `return` are followed. Stubs, abstract methods and defaults for '
        "subclasses are left alone, as is a result without a type that mentions `None`."
    ),
    check=check,
    should_fail=(
        '''
def total(prices):
    """Add up the prices.

    Returns:
        float: The sum.
    """
    result = sum(prices)
    print(result)
''',
        '''
def ranked(scores: list[int]):
    """Return the scores in order."""
    return scores.sort()
''',
        '''
def store(rows, row):
    rows.append(row)

def add(rows, row):
    """Add a row.

    :returns: The number of rows.
    :rtype: int
    """
    return store(rows, row)
''',
    ),
    should_pass=(
        '''
class Shape:
    def area(self):
        """Measure the shape.

        Returns
        -------
        float
            The area.
        """
        raise NotImplementedError
''',
        '''
def clear(rows):
    """Remove every row.

    Returns:
        None
    """
    rows.clear()
''',
    ),
)
