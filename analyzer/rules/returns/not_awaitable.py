"""A function that is called a coroutine, but whose result cannot be awaited."""

from collections.abc import Iterator

from suite_static.analyzer.docstrings.prose.results import coroutine_claim
from suite_static.analyzer.rules.returns._promises import ABOUT, Verdict, is_placeholder, reported
from suite_static.analyzer.rules.rule import Contradiction, Rule, Silence, Subject
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.returns import may_be_replaced, returns_of
from suite_static.analyzer.semantics.values import COROUTINE, GENERATOR, Instance, Value


def check(subject: Subject) -> Iterator[Contradiction | Silence]:
    if not subject.from_class and (line := coroutine_claim(subject.parsed)):
        yield reported(subject, _compare(subject, line))


def _compare(subject: Subject, line: int) -> Verdict:
    function, program, yields = subject.function, subject.program, subject.function.flow.yields
    # A plain generator that is driven with `send` goes by the name of coroutine too.
    if function.is_async != bool(yields):
        return "agrees: it is a coroutine"
    results = [] if yields else [result for _, result in returns_of(program, function)]
    for result in results:
        if not all(_is_plain(program, v) for v in result.values) or may_be_replaced(
            program, result
        ):
            return f"what line {result.evidence.line} returns may be awaitable"
    if not (yields or results) or is_placeholder(subject):
        return "the body only stands in for the real one"
    message = "says that it is a coroutine, but its result cannot be awaited"
    return Contradiction(message, ABOUT, line, yields[0].node.line if yields else function.line)


def _is_plain(program: Program, value: Value) -> bool:
    if not isinstance(value, Instance) or not isinstance(value.cls, str):
        return False
    is_awaitable = not {COROUTINE, GENERATOR}.isdisjoint(program.ancestors(value.cls))
    return bool(program.is_class(value.cls)) and not is_awaitable


RULE = Rule(
    name="not-awaitable",
    summary="A function is documented as a coroutine, but its result cannot be awaited.",
    explanation=(
        'The docstring says "This function is a coroutine", or gives the result as an awaitable. '
        "The function is a plain `def` that returns only ordinary values, or an asynchronous "
        "generator. A plain `def` that hands on another function's coroutine passes."
    ),
    check=check,
    should_fail=(
        '''
def close(connection):
    """Close the connection. This function is a coroutine."""
    connection.open = False
''',
    ),
    should_pass=(
        '''
async def _send(data):
    return len(data)

def send(data):
    """Send the data. This function is a coroutine."""
    return _send(data)
''',
    ),
)
