"""A Returns section that lists other values than the returned tuple holds."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from suite_static.analyzer.claims.results import ResultClaim
from suite_static.analyzer.doubts.results import GROUPED_RESULTS, UNKNOWN_RESULT
from suite_static.analyzer.rules.returns._results import (
    ABOUT,
    agreement,
    contradiction,
    result_claims,
    subclass_doubts,
    with_estimates,
)
from suite_static.analyzer.rules.rule import Agreement, Answer, Rule, Subject, Unsettled
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.returns import (
    Result,
    annotation_line,
    declared_result,
    exits_of,
    returns_of,
)
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.types import spelled
from suite_static.analyzer.semantics.values import Instance, Value, is_certain, is_nothing, union

_SINGLE = ("int", "float", "bool", "str", "bytes", "set")


def check(subject: Subject) -> Iterator[Answer]:
    for claim in result_claims(subject):
        if (claim.verb == "yields") != bool(subject.function.flow.yields):
            continue
        if answer := _against_names(subject, claim):
            yield answer
            return
        # The length of a type such as `tuple[int, int]` is wrong-return-type's to compare.
        if len(claim.places) > 1 and not (
            len(claim.type.terms) == 1 and claim.type.terms[0].length
        ):
            yield from filter(None, [with_estimates(subject, partial(_compare, subject, claim))])
            return


def _against_names(subject: Subject, claim: ResultClaim) -> Answer | None:
    """Compare the documented names with the variables that every exit puts in its tuple."""
    documented = tuple(place.name for place in claim.places) or claim.order
    if not documented:
        return None
    exits = [exit for exit in exits_of(subject.function) if not exit.is_empty]
    if len({exit.names for exit in exits}) != 1:
        return None
    given, evidence = exits[0].names, Evidence(subject.function, exits[0].line)
    if given != documented and sorted(given) == sorted(documented) and all(given):
        message = f"documents the results as ({', '.join(documented)})"
        message += f", but the code gives ({', '.join(given)})"
        # The items of a tuple are listed in order, even in a sentence.
        is_tuple = claim.places or claim.type.kinds == {"tuple"}
        listing = replace(claim, reading="structured" if is_tuple else "prose")
        return contradiction(subject, message, listing, evidence)
    return None


def _compare(subject: Subject, claim: ResultClaim, program: Program) -> Answer:
    function = subject.function
    results = [result for _, result in returns_of(program, function) if not result.is_none]
    line = annotation_line(function)
    if line and claim.verb == "returns" and not all(is_certain(r.values) for r in results):
        results = [Result(declared_result(program, function), Evidence(function, line))]
    values = [value for value in union(r.values for r in results) if not is_nothing(value)]
    lengths = {_length(value, claim) for value in values}
    count = len(claim.places)
    if not lengths or None in lengths:
        return Unsettled(ABOUT, UNKNOWN_RESULT)
    tuples = [value for value in values if isinstance(value, Instance)]
    for at, place in enumerate(claim.places) if lengths == {count} else ():
        items = union(made.items[at] for made in tuples)
        if agreement(subject, place, items) is False:
            message = f"documents result {at + 1} as {place.quoted}, but it is {spelled(items)}"
            doubts = subclass_doubts(subject, results)
            return contradiction(subject, message, place, results[0].evidence, doubts)
    if count in lengths:
        return Agreement(ABOUT, f"the code gives {count} results")
    length = max(filter(None, lengths))
    is_grouped = len(lengths) > 1 or _may_be_grouped(claim, length, tuples)
    doubts = [GROUPED_RESULTS] if is_grouped else subclass_doubts(subject, results)
    message = f"documents {count} results, but the code gives {length}"
    return contradiction(subject, message, claim, results[-1].evidence, doubts)


def _length(value: Value, claim: ResultClaim) -> int | None:
    if isinstance(value, Instance) and value.fixed:
        return len(value.items)
    # Entries without names may be alternatives.
    is_single = isinstance(value, Instance) and value.cls in _SINGLE
    return 1 if is_single and claim.places[0].name else None


def _may_be_grouped(claim: ResultClaim, length: int, tuples: list[Instance]) -> bool:
    places = claim.places
    if length > 1 and any("tuple" in place.type.kinds for place in places):
        return True
    if length > len(places):
        return not places[0].name
    items = (item for made in tuples for values in made.items for item in values)
    inner = sum(len(item.items) - 1 for item in items if isinstance(item, Instance) and item.fixed)
    return length + inner == len(places) or any(place.is_conditional for place in places)


RULE = Rule(
    name="wrong-return-tuple",
    summary="The documented results are not those of the returned tuple.",
    explanation=(
        "Several entries in Returns or Yields, or a list of names under a `tuple`, describe a "
        "tuple. Its length, the order of its names and the type of each place are compared with "
        'the code. An entry that is marked "optional" or "only if" may be absent. A sentence that'
        " lists the returned variables in another order, without calling them a tuple, gives a "
        "suspicion."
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
