"""A function that is called a coroutine, but whose result cannot be awaited."""

from collections.abc import Iterator

from suite_static.analyzer.claims.coroutines import CoroutineClaim
from suite_static.analyzer.doubts.results import UNKNOWN_RESULT
from suite_static.analyzer.rules.returns._results import ABOUT, contradiction, subclass_doubts
from suite_static.analyzer.rules.rule import Agreement, Answer, Rule, Subject, Unsettled
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.returns import returns_of
from suite_static.analyzer.semantics.values import COROUTINE, GENERATOR, Instance, Value


def check(subject: Subject) -> Iterator[Answer]:
    function, program = subject.function, subject.program
    for claim in () if subject.from_class else subject.claims(CoroutineClaim)[:1]:
        yields = function.flow.yields
        # A plain generator that is driven with `send` goes by the name of coroutine too.
        if function.is_async != bool(yields):
            yield Agreement(ABOUT, "it is a coroutine")
            return
        results = [] if yields else [result for _, result in returns_of(program, function)]
        if not all(_is_plain(program, value) for result in results for value in result.values):
            yield Unsettled(ABOUT, UNKNOWN_RESULT)
        elif yields or results:
            message = "says that it is a coroutine, but its result cannot be awaited"
            doubts = subclass_doubts(subject, results)
            yield contradiction(subject, message, claim, subject.heading(claim.line), doubts)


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
