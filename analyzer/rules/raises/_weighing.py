"""Weigh whether a line is the one that answers a documented condition, in place of its `raise`.

A line that has nothing to do with the condition is set aside. For the rest, signs for and against
are added up, with weights tuned on seeded edits and unchanged code: see docs/figures.md.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import inf

from msgspec import Struct

from suite_static.analyzer.claims.vocabulary import mentions
from suite_static.analyzer.docstrings.prose.conditions import Gist, gist, telling_words
from suite_static.analyzer.docstrings.prose.exceptions import exception_claims
from suite_static.analyzer.rules.raises._expectation import Expectation
from suite_static.analyzer.rules.raises._reasons import (
    Reason,
    gist_of_code,
    reason_for,
    statements_before,
)
from suite_static.analyzer.semantics.calls import Frame
from suite_static.analyzer.semantics.decorators import wrapping_of
from suite_static.analyzer.semantics.exceptions import exception_classes
from suite_static.analyzer.semantics.flow import Site
from suite_static.analyzer.semantics.returns import declared_result, has_results
from suite_static.analyzer.semantics.values import is_nothing
from suite_static.analyzer.syntax.nodes import dotted, walk

ENOUGH = 3
_NEARBY = 2
"""In calls."""
_ENOUGH_WORDS = 7
"""A longer condition goes on to explain itself, which the code does not."""
_COMMON = ("ValueError", "TypeError", "RuntimeError")
"""Mostly documented for a function's own checks, and seldom for what a callee raises."""


class Suspect(Struct, frozen=True):
    """A `raise` of an undocumented class, or a `return` that gives up."""

    frame: Frame
    site: Site
    raised: str
    """Empty for a `return`."""
    is_only: bool
    """The function has no other suspect of this kind."""


def weigh(expected: Expectation, suspect: Suspect) -> float:
    """Give a line's points, or 0 once it is clear that they stay below `ENOUGH`."""
    reason = reason_for(suspect.frame.function, suspect.site)
    case = max(expected.cases, key=lambda case: _fit(expected, case, reason))
    said, found, fit = case | expected.implied, reason.whole, _fit(expected, case, reason)
    words, situations = _shared(said, found), said.situations & found.situations
    is_unrelated = not (words or situations or _is_vague(case))
    if "class" in found.situations - case.situations and (
        suspect.raised == "TypeError" or is_unrelated
    ):
        return 0  # Few docstrings mention a check of an argument's class.
    is_own_situation = situations and not suspect.frame.calls
    if not expected.first_source and (suspect.is_only or words or is_own_situation):
        return ENOUGH + max(0, fit)
    # A test that an argument was given shares its name with every other condition on it.
    if _is_for_presence(reason) and not (_is_vague(case) or case.situations & found.situations):
        words, situations = words - _parameters(expected), frozenset()
    # A situation such as "out of bounds" says little where the text names what is.
    is_related = words or (situations and (len(case.words) < 3 or "failure" in case.situations))
    is_in_handler = _is_in_its_handler(expected, suspect)
    if not (is_related or is_in_handler or _is_vague(case)):
        return 0
    points = fit + is_in_handler + _of_line(expected, suspect) + _of_text(expected, reason, fit)
    return points - _of_sources(expected, suspect, case, reason) if points >= ENOUGH else 0


def _fit(expected: Expectation, case: Gist, reason: Reason) -> float:
    """Score how well one case of a condition describes the reason for which a line runs."""
    function, implied, found = expected.subject.function, expected.implied, reason.whole
    topic = telling_words([function.name])  # Any of its lines may repeat that.
    parameters = case.words & _parameters(expected)
    words, situations = _shared(case, found), case.situations & found.situations
    share_of_text = (len(words) + len(situations)) / max(2, min(len(case), _ENOUGH_WORDS))
    parts = (part for part in (reason.test, reason.message) if part.words)
    shares_of_code = (len(_shared(part, case | implied)) / len(part.words) for part in parts)
    return (
        1.5 * min(1, share_of_text)
        + 1.5 * max(shares_of_code, default=0)
        + 0.75 * min(3, len(words - topic - reason.usual))
        + 0.5 * bool(situations or implied.situations & found.situations)
        + 0.5 * bool(_shared(implied, found) - topic)
        + 0.5 * _is_vague(case)
        + 0.5 * bool(words and situations and words == case.words)
        - 0.35 * min(4, len(case.words - words - topic))
        - 0.75 * bool(case.situations and not situations)
        - 0.75 * bool(parameters - topic and not parameters & words)
    )


def _parameters(expected: Expectation) -> frozenset[str]:
    return telling_words(parameter.name for parameter in expected.subject.function.parameters)


def _shared(said: Gist, found: Gist) -> set[str]:
    return {word for word in said.words if mentions(found.words, word)}


def _is_for_presence(reason: Reason) -> bool:
    return reason.test.situations - {"empty"} == {"none"}


def _is_vague(case: Gist) -> bool:
    """Tell whether it would fit any line, as "if the input is invalid" does."""
    return len(case) < 2


def _of_line(expected: Expectation, suspect: Suspect) -> float:
    program, function = expected.subject.program, expected.subject.function
    test = next((around.node for around in suspect.site.enclosures() if around.kind == "if"), None)
    names = {node.text for node in walk(test) if node.op == "name"} if test else set()
    points = (
        1.75 * suspect.is_only
        - 1.5 * bool(suspect.frame.calls)
        - 2 * (suspect.raised == "AssertionError")  # It stands for a broken invariant.
        - 0.5 * (names == {"self"})  # A check of the object's state often goes unmentioned.
    )
    if suspect.raised:
        return points
    # Leaving early is usual where nothing is returned anyway, None is declared, or work came first.
    declared = declared_result(program, function)
    of_result = has_results(function) * (1 if any(map(is_nothing, declared)) else 2.5)
    is_after_call = any(node.op == "call" for node in statements_before(function, suspect.site))
    return points + of_result - 1.5 * is_after_call


def _of_text(expected: Expectation, reason: Reason, fit: float) -> float:
    subject, claim = expected.subject, expected.claim
    others = (c for c in exception_claims(subject.parsed) if c.short_name != claim.short_name)
    fits = (_fit(Expectation(subject, other), gist(other.condition), reason) for other in others)
    return (
        1.5 * (expected.exception.name in _COMMON)
        + 0.75 * (expected.exception.origin != "builtin")
        - 0.5 * any(other > max(0, fit) for other in fits)
        - 1 * claim.is_in_entry
    )


def _of_sources(expected: Expectation, suspect: Suspect, case: Gist, reason: Reason) -> float:
    """Count what speaks for the places that really can raise the class."""
    program, function = expected.subject.program, expected.subject.function
    statements = [source.frame for source in expected.sources if source.kind == "raise"]
    if any(frame.function in wrapping_of(program, function).wrappers for frame in statements):
        return inf  # A decorator is there for its check, whatever its message says.
    itself = (function, *function.nested)
    own = {source.kind for source in expected.sources if source.frame.function in itself}
    is_near = any(len(frame.calls) <= _NEARBY and frame.is_certain for frame in statements)
    others, words = [*_true_reasons(expected)], _shared(case, reason.whole)
    calls = [_shared(case, call) for call in _unseen_calls(expected, case)]
    # A subscript explains a KeyError better than a test for anything but a missing key does.
    is_implicit = ("builtin" in own or bool(calls)) and expected.exception.name not in _COMMON
    situations = (case | expected.implied).situations
    return (
        0.3 * max([0, *(_fit(expected, case, other) for other in others)])
        + 0.5 * any(words and words <= _shared(case, other.whole) for other in others)
        + 4 * any(words < named for named in calls)
        + 3 * (is_implicit and bool(situations) and not situations & reason.test.situations)
        + 2 * (is_implicit and words in calls and not case.situations & reason.test.situations)
        + (1.5 if suspect.frame.calls else 0.5) * bool(statements)
        + 1.5 * (is_near and _is_vague(case))
        + 2 * (is_near and not suspect.raised)
        + 2 * ("raise" in own)
    )


def _true_reasons(expected: Expectation) -> Iterator[Reason]:
    """Yield the reasons of the nearby statements that may raise the class."""
    function = expected.subject.function
    for source in expected.sources:
        calls = source.frame.calls
        # An override that still raises it does not excuse this function.
        start = calls[0][0] if calls else source.frame.function
        if source.statement and len(calls) <= _NEARBY and start in (function, *function.nested):
            reason = reason_for(source.frame.function, source.statement.site)
            # The first call on the way counts too: `merge()` fails "if the merge fails".
            first = [step.operation.node for _, step in calls[:1]]
            given = gist_of_code(*(argument for call in first for argument in call.arguments)).words
            called = gist_of_code(*first).words - telling_words([function.name])
            yield replace(reason, context=reason.context | Gist(given | called))


def _unseen_calls(expected: Expectation, case: Gist) -> Iterator[Gist]:
    """Yield the function's calls into unseen code that the condition seems to name."""
    function = expected.subject.function
    for node in (source.node for source in expected.sources if source.frame.function is function):
        called = Gist(telling_words([dotted(node.callee) or node.callee.text]))
        if node.op == "call" and _shared(case, called):
            yield gist_of_code(node)


def _is_in_its_handler(expected: Expectation, suspect: Suspect) -> bool:
    program, function = expected.subject.program, suspect.frame.function
    guards = [around for around in suspect.site.enclosures() if around.kind in ("if", "handler")]
    handlers = (around.node for around in guards[:1] if around.kind == "handler")
    caught = (exception_classes(program, function, handler.test) for handler in handlers)
    return any(expected.exception.includes(cls) for classes in caught for cls in classes)
