"""A Returns section that lists other values than the returned tuple holds."""

import re
from collections.abc import Iterator
from keyword import iskeyword

from suite_static.analyzer.docstrings import ResultClaim
from suite_static.analyzer.rules._result_claims import Promise, entry_text, written_type
from suite_static.analyzer.rules._result_types import Comparison
from suite_static.analyzer.rules._returned import (
    Evidence,
    Result,
    alternatives,
    may_be_replaced,
    result_of,
)
from suite_static.analyzer.rules._types import builtin_word, shown, with_items
from suite_static.analyzer.rules._wrappers import keeps_result
from suite_static.analyzer.rules.rule import Contradiction, Rule, Subject
from suite_static.analyzer.semantics.values import UNKNOWN, Instance, is_certain, is_nothing, union
from suite_static.analyzer.syntax.nodes import Node

_SOMETIMES = re.compile(r"\b(?:if|when|only|optional\w*|otherwise|unless|depend\w*)\b|^or\b", re.I)
_LOST_ENTRY = re.compile(r"^\w+(?:, \w+)* ?: ")
_SINGLE = ("int", "float", "bool", "str", "bytes")


def check(subject: Subject) -> Iterator[Contradiction]:
    function, program, flow = subject.function, subject.program, subject.function.flow
    entries = subject.claims.yields if flow.yields else subject.claims.returns
    names = [name.strip("()[] ") for entry in entries for name in entry.name.split(",")]
    if len(names) < 2 or not _are_places(entries, names):
        return
    sites = flow.yields or flow.returns
    if any(site.node.op == "yield_from" for site in sites):
        return
    nodes = [each for site in sites for each in alternatives(site.node)]
    results = _results(subject, entries, nodes)
    if not results:
        return
    found = _other_count(entries, len(names), results) or _other_places(
        subject, entries, names, results
    )
    is_fixed = found and not any(may_be_replaced(program, function, node) for node in nodes)
    if found and is_fixed and keeps_result(program, function):
        line, message = found
        yield results[0].evidence.against(function, line, "return", message)


def _results(subject: Subject, entries: tuple[ResultClaim, ...], nodes: list[Node]) -> list[Result]:
    """Evaluate what is returned, but only the places whose documented types can be checked."""
    function, program = subject.function, subject.program
    results = []
    for node in nodes:
        if node.op == "tuple" and all(child.op != "star" for child in node.children):
            items = [UNKNOWN] * len(node.children)
            for place, entry in enumerate(entries if len(entries) == len(items) else ()):
                if len(nodes) == 1 and _comparison(subject, entry).is_checkable:
                    items[place] = program.infer(function, node.children[place])
            made = Instance("tuple", tuple(items), fixed=True, literal=node)
            results.append(Result((made,), Evidence(function, node.line)))
        elif not is_certain((result := result_of(program, function, node)).values):
            return []
        elif not all(map(is_nothing, result.values)):
            results.append(result)
    return results


def _comparison(subject: Subject, entry: ResultClaim) -> Comparison:
    documented = written_type(entry)
    return Comparison(
        subject, documented, Promise("type", documented, entry.line, entry_text(entry))
    )


def _are_places(entries: tuple[ResultClaim, ...], names: list[str]) -> bool:
    """Tell whether the entries are the places of one tuple, rather than alternatives or a whole."""
    if any(name and (not name.isidentifier() or iskeyword(name)) for name in names):
        return False
    if len(entries) == 1:
        return True
    # A line that was wrapped, or a remark, is read as an entry without a name.
    if any(not entry.name for entry in entries) and any(entry.name for entry in entries):
        return False
    first = {builtin_word(term) for term in written_type(entries[0]).terms}
    return all(entry.type for entry in entries) and "tuple" not in first


def _other_count(
    entries: tuple[ResultClaim, ...], count: int, results: list[Result]
) -> tuple[int, str] | None:
    lengths = set()
    for value in union(each.values for each in results):
        if isinstance(value, Instance) and value.fixed:
            lengths.add(len(value.items))
        elif isinstance(value, Instance) and value.cls in _SINGLE and entries[0].name:
            lengths.add(1)
        elif not is_nothing(value):
            return None
    may_be_fewer = any(_SOMETIMES.search(entry_text(entry)) for entry in entries)
    if any(_LOST_ENTRY.search(row) for entry in entries for row in entry.description.parts):
        return None
    if len(lengths) != 1 or count in lengths or (may_be_fewer and min(lengths) < count):
        return None
    # An entry without a name may stand for a group of results.
    if not entries[0].name and count < min(lengths):
        return None
    if any(builtin_word(term) == "tuple" for e in entries[1:] for term in written_type(e).terms):
        return None
    return entries[0].line, f"documents {count} results, but the code gives {min(lengths)}"


def _other_places(
    subject: Subject, entries: tuple[ResultClaim, ...], names: list[str], results: list[Result]
) -> tuple[int, str] | None:
    only, *others = union(each.values for each in results)
    if others or not isinstance(only, Instance) or not only.fixed or len(only.items) != len(names):
        return None
    given = (
        [child.text for child in only.literal.children if child.op == "name"]
        if only.literal
        else []
    )
    if given != names and sorted(given) == sorted(names) and not results[0].evidence.via:
        order = f"documents the results as ({', '.join(names)})"
        return entries[0].line, f"{order}, but the code gives ({', '.join(given)})"
    if len(entries) != len(names):
        return None
    for place, (entry, items) in enumerate(zip(entries, only.items, strict=True), 1):
        if _comparison(subject, entry).rules_out(items):
            said = f"documents result {place} as {shown(written_type(entry))}"
            return entry.line, f"{said}, but it is {with_items(items)}"
    return None


RULE = Rule(
    name="wrong-return-tuple",
    summary="The documented results are not those of the returned tuple.",
    explanation=(
        "A Returns or Yields section with several entries describes a tuple. Its length, the "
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
