"""A Returns section that lists other values than the returned tuple holds."""

from collections.abc import Iterator

from suite_static.analyzer.claims.words import has_word
from suite_static.analyzer.docstrings.prose.results import PromisedResult
from suite_static.analyzer.rules.returns._comparing import agreement, is_checkable
from suite_static.analyzer.rules.returns._promises import ABOUT, Verdict, promises, reported
from suite_static.analyzer.rules.rule import Contradiction, Rule, Silence, Subject
from suite_static.analyzer.semantics.returns import (
    Result,
    declared_result,
    exits_of,
    may_be_replaced,
    returns_of,
)
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.types import describe
from suite_static.analyzer.semantics.values import Instance, Value, is_certain, is_nothing, union

_SINGLE = ("int", "float", "bool", "str", "bytes", "set")


def check(subject: Subject) -> Iterator[Contradiction | Silence]:
    for promise in promises(subject):
        if (promise.verb == "yields") != bool(subject.function.flow.yields):
            continue
        if len(promise.places) > 1:
            yield reported(subject, _compare(subject, promise))
            return
        if promise.name and not is_checkable(promise) and not promise.is_conditional:
            yield reported(subject, _against_only_place(subject, promise))


def _against_only_place(subject: Subject, promise: PromisedResult) -> Verdict:
    """Find that the one documented name is only a part of every returned tuple."""
    exits = exits_of(subject.function)
    names = [[child.text for child in e.node.children if child.op == "name"] for e in exits]
    is_part = all(
        e.node.op == "tuple" and promise.name in n for e, n in zip(exits, names, strict=True)
    )
    others = [name for name in names[0] if not has_word(subject.parsed.text, name)] if exits else []
    if not is_part or not others:
        return f"`{promise.name}` may be the whole result"
    message = f"documents only `{promise.name}`, but the code gives `{others[0]}` too"
    return Contradiction(message, ABOUT, promise.line, exits[0].line)


def _compare(subject: Subject, promise: PromisedResult) -> Verdict:
    program = subject.program.as_documented()
    results = [result for _, result in returns_of(program, subject.function) if not result.is_none]
    function, annotation = subject.function, subject.function.facts.returns
    if annotation and promise.verb == "returns" and not all(is_certain(r.values) for r in results):
        declared = declared_result(program, function)
        results = [Result(declared, Evidence(function, annotation.line))]
    values = [value for value in union(r.values for r in results) if not is_nothing(value)]
    lengths = {_length(value, promise) for value in values}
    if not lengths or None in lengths:
        return "the length of the result is not known"
    verdict: Verdict = "the paths give tuples of several lengths"
    if lengths == {len(promise.places)}:
        verdict = _against_places(subject, promise, results, values)
    elif len(lengths) == 1 or len(promise.places) not in lengths:
        verdict = _against_length(subject, promise, results[-1], {n for n in lengths if n})
    if isinstance(verdict, Contradiction) and any(may_be_replaced(program, r) for r in results):
        return "the result comes from a method that a subclass overrides"
    return verdict


def _length(value: Value, promise: PromisedResult) -> int | None:
    if isinstance(value, Instance) and value.fixed:
        return len(value.items)
    # Entries without names may be alternatives.
    return (
        1
        if isinstance(value, Instance) and value.cls in _SINGLE and promise.places[0].name
        else None
    )


def _against_length(
    subject: Subject, promise: PromisedResult, result: Result, lengths: set[int]
) -> Verdict:
    places, length = promise.places, max(lengths)
    if len(promise.type.terms) == 1 and promise.type.terms[0].length:
        return "wrong-return-type compares the length of a `tuple`"
    if length < len(places) and any(place.is_conditional for place in places):
        return "some of the documented results may be absent"
    is_grouped = length > 1 and any("tuple" in place.type.kinds for place in places)
    made = [value.literal for value in result.values if isinstance(value, Instance)]
    inner = [child for node in made if node for child in node.children if child.op == "tuple"]
    is_grouped = is_grouped or length + sum(len(n.children) - 1 for n in inner) == len(places)
    if is_grouped or (length > len(places) and not places[0].name) or len(lengths) > 1:
        return "an entry may stand for a group of results"
    message = f"documents {len(places)} results, but the code gives {length}"
    return subject.contradiction(message, ABOUT, promise.line, result.evidence)


def _against_places(
    subject: Subject, promise: PromisedResult, results: list[Result], values: list[Value]
) -> Verdict:
    tuples = [value for value in values if isinstance(value, Instance)]
    names, evidence = [place.name for place in promise.places], results[0].evidence
    orders = {tuple(n.text for n in t.literal.children) if t.literal else () for t in tuples}
    given = [*orders.pop()]
    if not orders and given != names and sorted(given) == sorted(names) and not evidence.via:
        message = f"documents the results as ({', '.join(names)})"
        message += f", but the code gives ({', '.join(given)})"
        return subject.contradiction(message, ABOUT, promise.line, evidence)
    for at, place in enumerate(promise.places):
        items = union(made.items[at] for made in tuples)
        if agreement(subject, place, items) is False:
            message = f"documents result {at + 1} as {place.type}, but it is {describe(items)}"
            return subject.contradiction(message, ABOUT, place.line, evidence)
    return f"agrees: the code gives {len(names)} results"


RULE = Rule(
    name="wrong-return-tuple",
    summary="The documented results are not those of the returned tuple.",
    explanation=(
        "Several entries in Returns or Yields, or bullets under a `tuple`, describe a tuple. "
        "Its length, the "
        "order of its names and the type of each place are compared with the code. An entry that "
        'is marked "optional" or "only if" may be absent.'
    ),
    check=check,
    should_fail=(
        '''
def bounds(values):
    """Find the extremes.

    Returns
    -------
    low : float
    high : float
    """
    return min(values), max(values), len(values)
''',
        '''
def split(path):
    """Split a path.

    Returns:
        folder (str): All but the last part.
        name (str): The last part.
    """
    folder, _, name = path.rpartition("/")
    return name, folder
''',
    ),
    should_pass=(
        '''
def bounds(values, count=False):
    """Find the extremes.

    Returns
    -------
    low, high : float
    size : int
        Only if `count` is set.
    """
    if count:
        return min(values), max(values), len(values)
    return min(values), max(values)
''',
    ),
)
