"""A function that is called a coroutine, but whose result cannot be awaited."""

import re
from collections.abc import Iterator

from suite_static.analyzer.docstrings import plain
from suite_static.analyzer.rules._returned import (
    Evidence,
    alternatives,
    may_be_replaced,
    result_of,
)
from suite_static.analyzer.rules._stubs import is_stub
from suite_static.analyzer.rules._types import KNOWN_CLASSES
from suite_static.analyzer.rules._wrappers import keeps_result
from suite_static.analyzer.rules.rule import Contradiction, Rule, Subject
from suite_static.analyzer.semantics.values import GENERATOR, Instance, Value

_CLAIM = re.compile(
    r"^\|coro\||(?:^|(?<=\. ))This (?:(?:function|method) )?is (?:an? )?(?:coroutine|awaitable)\b"
    r"|^(?:An? )?(?:[Aa]sync(?:hronous)? )?[Cc]oroutine(?: that| which| to|:)"
    r"|^Returns? an? (?:coroutine|awaitable)(?=$|[.,]| that| which)"
)
_TYPE = re.compile(r"(?:typing\.|an? )?(?:coroutine|awaitable)(?:\[.*\])?", re.I)


def check(subject: Subject) -> Iterator[Contradiction]:
    function = subject.function
    if (function.is_async and not function.flow.yields) or subject.from_class:
        return
    line = _line_of_claim(subject)
    evidence = _evidence(subject) if line else None
    if line and evidence and keeps_result(subject.program, function):
        message = "says that it is a coroutine, but its result cannot be awaited"
        yield evidence.against(function, line, "return", message)


def _line_of_claim(subject: Subject) -> int | None:
    claims = subject.claims
    if not any(word in claims.text for word in ("oro", "waitable")):
        return None
    for passage in (claims.summary, *claims.prose):
        if match := _CLAIM.search(plain(passage.text)):
            return passage.line_at(match.start())
    types = (entry.type for entry in claims.returns[:1])
    return next((each.line for each in types if _TYPE.fullmatch(plain(each.text))), None)


def _evidence(subject: Subject) -> Evidence | None:
    function, program, flow = subject.function, subject.program, subject.function.flow
    if flow.yields:
        # A plain generator that is driven with `send` goes by the name of coroutine too.
        return Evidence(function, flow.yields[0].node.line) if function.is_async else None
    if is_stub(function) or not (flow.returns or flow.falls_off_end):
        return None
    nodes = [each for site in flow.returns for each in alternatives(site.node)]
    results = [result_of(program, function, node) for node in nodes]
    if not all(_is_plain(value) for each in results for value in each.values):
        return None
    if any(may_be_replaced(program, function, node) for node in nodes):
        return None
    return Evidence(function, function.line)


def _is_plain(value: Value) -> bool:
    if not isinstance(value, Instance) or value.cls not in KNOWN_CLASSES:
        return False
    return value.cls != GENERATOR and not str(value.cls).endswith(("Coroutine", "Awaitable"))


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
