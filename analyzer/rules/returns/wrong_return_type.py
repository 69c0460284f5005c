"""A documented type of result that the annotation or the body rules out."""

from collections.abc import Iterator

from msgspec.structs import replace

from suite_static.analyzer.claims.words import has_word
from suite_static.analyzer.docstrings import read_type
from suite_static.analyzer.docstrings.prose.results import (
    PromisedResult,
    mentions_other_results,
    none_claim,
)
from suite_static.analyzer.rules.returns._comparing import agreement, is_checkable
from suite_static.analyzer.rules.returns._promises import (
    ABOUT,
    Verdict,
    describes_result,
    is_placeholder,
    promises,
    reported,
)
from suite_static.analyzer.rules.rule import Contradiction, Rule, Silence, Subject
from suite_static.analyzer.semantics.constants import NOT_CONSTANT, literal
from suite_static.analyzer.semantics.returns import (
    Exit,
    Result,
    declared_result,
    exits_of,
    is_on_request,
    may_be_replaced,
    result_at,
    returns_of,
)
from suite_static.analyzer.semantics.roles import is_trivial
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.types import describe, same_words
from suite_static.analyzer.semantics.values import GENERATOR, Instance, is_certain, is_nothing

_Judged = list[tuple[Exit, Result]]
_PLAIN_TO_SEE = ("list", "tuple", "set", "dict", "comprehension", "str", "bytes", "fstring")


def check(subject: Subject) -> Iterator[Contradiction | Silence]:
    for verdict in _verdicts(subject):
        yield (found := reported(subject, verdict))
        if isinstance(found, Contradiction):
            return


def _verdicts(subject: Subject) -> Iterator[Verdict]:
    for promise in promises(subject):
        yield _compare(subject, promise)
        if promise.keys:
            yield _against_keys(subject, promise)
    if describes_result(subject) and (line := none_claim(subject.parsed)):
        yield _against_none(subject, line)


def _compare(subject: Subject, promise: PromisedResult) -> Verdict:
    function, annotation = subject.function, subject.function.facts.returns
    is_generator = bool(function.flow.yields)
    if promise.verb == "yields" and not is_generator:
        if subject.parsed.returns:
            return "the Returns section describes the result"
        iterator = read_type("iterator")
        wanted = PromisedResult("yields", "type", promise.line, iterator, iterator)
        return _against_exits(subject, wanted, "says that it yields values", "returns")
    if not is_checkable(promise):
        return f"line {promise.line} names no type that can be checked"
    said = f"says that it {promise.verb} {promise.type}"
    if promise.verb == "yields":
        if promise.type.kinds & {"iterator", "iterable"}:
            return "the Yields section may give the generator's own type"
        return _against_exits(subject, promise, said, "yields")
    if is_generator:
        return _against_generator(subject, promise, said)
    if promise.source != "type" and "list" in promise.type.kinds and _passes_on(subject):
        # In English, a service's reply is "a list of" what one of its fields lists.
        promise = replace(promise, accepted=promise.accepted | read_type("dict"))
    if annotation and not same_words(promise.type, annotation):
        declared = declared_result(subject.program, function)
        if agreement(subject, promise, declared) is False:
            message = f"{said}, but it is annotated as {describe(declared)}"
            evidence = Evidence(function, annotation.line)
            return _finding(subject, promise, message, evidence)
    return _against_exits(subject, promise, said, "returns")


def _against_generator(subject: Subject, promise: PromisedResult, said: str) -> Verdict:
    """A generator's "Returns" often describes its items, so only a container is held against it."""
    function, first = subject.function, exits_of(subject.function)[0]
    is_container = promise.type.kinds <= {"list", "dict"} and not subject.parsed.yields
    is_admitted = has_word(subject.parsed.summary.text.lower(), "generator")
    if is_admitted or not is_container or any(site.node.children for site in function.flow.returns):
        return "it is a generator, and the text may describe its items"
    items = result_at(subject.program, function, first).values
    # A tuple passes for any word in a sentence, but tuples one by one are no list of them.
    items = tuple(item for item in items if not (isinstance(item, Instance) and item.fixed))
    if agreement(subject, promise, (Instance(GENERATOR),)) or agreement(subject, promise, items):
        return "agrees with the generator or its items"
    evidence = Evidence(function, first.line)
    return _finding(subject, promise, f"{said}, but it is a generator", evidence)


def _against_exits(subject: Subject, promise: PromisedResult, said: str, verb: str) -> Verdict:
    function, program = subject.function, subject.program.as_documented()
    exits = [exit for exit in exits_of(function) if not exit.is_empty]
    judged: dict[bool | None, _Judged] = {True: [], False: [], None: []}
    for exit in exits:
        # A type checker has seen the rest of an annotated body, and it costs other files to follow.
        if function.facts.returns and not _is_plain_to_see(exit):
            judged[None].append((exit, Result((), Evidence(function, exit.line))))
        elif not (result := result_at(program, function, exit)).is_none:
            if promise.type.kinds == {"int"} and exit.node.op == "binary" and exit.node.text == "/":
                result = Result((Instance("float"),), result.evidence)
            judged[agreement(subject, promise, result.values)].append((exit, result))
    agreeing, odd, unknown = judged[True], judged[False], judged[None]
    is_whole = not agreeing and not unknown
    shown = [
        (exit, result)
        for exit, result in reversed(odd)
        # An attribute that starts out empty may get its real value from outside the class.
        if not ((not is_whole or exit.node.op == "attr") and _is_marker(exit, result))
        # A variable's first value may never reach the exit.
        and not (agreeing and exit.variable)
        # The text is about a plain call.
        and (is_whole or not is_on_request(function, exit))
        and not (function.owner and exit.node.op == "name" and exit.node.text.isupper())
        and not may_be_replaced(program, result)
    ]
    if not shown:
        return _why_silent(promise, odd, unknown)
    exit, result = min(shown, key=lambda pair: len(pair[1].evidence.via))
    if is_placeholder(subject):
        return "the body is a default for subclasses to replace"
    if (agreeing or len(unknown) >= len(odd)) and _has_other_cases(subject, promise):
        return f"line {exit.line} may be a case that the docstring describes elsewhere"
    given = describe(tuple(value for value in result.values if not is_nothing(value)))
    message = f"{said}, but {'it' if is_whole else 'this path'} {verb} {given}"
    if not is_certain(result_at(subject.program, function, exit).values) and exit.node.text != "/":
        message += ", given the documented types of parameters"
    return _finding(subject, promise, message, result.evidence)


def _finding(
    subject: Subject, promise: PromisedResult, message: str, evidence: Evidence
) -> Verdict:
    words = next((term.name for term in promise.type.terms), "")
    return subject.contradiction(message, ABOUT, promise.line, evidence, words=words)


def _why_silent(promise: PromisedResult, odd: _Judged, unknown: _Judged) -> str:
    if odd:
        return f"line {odd[0][0].line} gives a placeholder, a special case or a subclass's choice"
    if unknown:
        return f"the type of what line {unknown[0][0].line} gives was not worked out"
    return f"agrees: nothing that it gives rules out {promise.type}"


def _against_keys(subject: Subject, promise: PromisedResult) -> Verdict:
    function = subject.function
    results = [result_at(subject.program, function, exit) for exit in exits_of(function)]
    filled = [result for result in results if not result.is_none]
    if not filled or any(result.keys is None for result in filled):
        return "the keys of the result are not all written out"
    real = {key for result in filled for key in result.keys or ()}
    missing = [(key, line) for key, line in promise.keys if key not in real]
    unlisted = sorted(key for key in real if not has_word(subject.parsed.text, key))
    if not missing or not real or may_be_replaced(subject.program, filled[-1]):
        return "agrees with the keys of the result"
    if len(missing) == len(promise.keys) and not unlisted:
        return "the listed keys may be those of an inner dict"
    key, line = missing[0]
    message = f"documents the key `{key}`, but the result has no such key"
    message += f"; it has `{unlisted[0]}`" if unlisted else ""
    return subject.contradiction(message, ABOUT, line, filled[-1].evidence, words=key)


def _against_none(subject: Subject, line: int) -> Verdict:
    function, program = subject.function, subject.program
    exits = exits_of(function)
    if not exits or function.flow.yields or any(exit.is_empty for exit in exits):
        return "agrees: it can give None"
    declared = declared_result(program, function)
    held = (item for v in declared if isinstance(v, Instance) for part in v.items for item in part)
    if any(map(is_nothing, held)):
        return "the text may tell of what the result holds, or gives later"
    for exit, result in returns_of(program, function):
        is_made = is_certain(result.values) and all(
            isinstance(value, Instance) and not is_nothing(value) and not value.fixed
            for value in result.values
        )
        if not is_made or may_be_replaced(program, result) or exit.node.op in ("attr", "name"):
            return f"line {exit.line} may give None"
    if is_trivial(function) or is_placeholder(subject) or program.overrides(function):
        return "the docstring may speak for an override"
    message = "says when it returns None, but it never does"
    return subject.contradiction(message, ABOUT, line, result.evidence, words="None")


def _is_plain_to_see(exit: Exit) -> bool:
    node = exit.node
    return node.op in _PLAIN_TO_SEE or (node.op == "call" and node.callee.op == "name")


def _passes_on(subject: Subject) -> bool:
    """Tell whether a function only gives back what some method got, and did not build itself."""
    exits = [exit for exit in exits_of(subject.function) if not exit.is_empty]
    calls = [exit.node.value if exit.node.op == "await" else exit.node for exit in exits]
    if not calls or not all(call.op == "call" and call.callee.op == "attr" for call in calls):
        return False
    results = (result_at(subject.program, subject.function, exit) for exit in exits)
    values = (value for result in results for value in result.values)
    return not any(isinstance(value, Instance) and value.literal for value in values)


def _is_marker(exit: Exit, result: Result) -> bool:
    """Tell whether a result stands for "nothing" or "no limit", as `()` and `float("inf")` do."""
    if exit.node.callee.text == "float" and [n.op for n in exit.node.arguments] == ["str"]:
        return True
    made = (value.literal if isinstance(value, Instance) else None for value in result.values)
    constants = (literal(node) if node else NOT_CONSTANT for node in made)
    return all(constant is not NOT_CONSTANT and not constant for constant in constants)


def _has_other_cases(subject: Subject, promise: PromisedResult) -> bool:
    """Tell whether the docstring admits that some paths give something else."""
    is_switched = any(p.name.startswith("return") for p in subject.function.parameters)
    is_loose = promise.source != "type" or promise.is_conditional
    return is_loose or is_switched or mentions_other_results(subject.parsed)


RULE = Rule(
    name="wrong-return-type",
    summary="The documented type of the result cannot agree with the code.",
    explanation=(
        'The type comes from Returns or Yields, or from a phrase such as "Return a list of", "List '
        'of" or "True if". It is compared, with its items and a dict\'s listed keys, with the '
        "annotation and with what each `return` or `yield` gives. Calls are followed, and a "
        "parameter is taken to be of its documented type. A class need not be installed: an "
        "`np.ndarray` is never a `str`. Subclasses agree, and a loose or unknown word agrees with "
        'everything. "None if ..." is reported when no path can give None. A side path passes if '
        "it gives an empty value, if a flag asks for it, or if the docstring hints at other cases."
    ),
    check=check,
    should_fail=(
        '''
def evens(numbers):
    """Return a list of the even numbers."""
    return (each for each in numbers if each % 2 == 0)
''',
        '''
def _pack(text: str):
    return text.encode()

def header(name: str):
    """Build the header.

    Returns:
        str: The header line.
    """
    return _pack(name)
''',
        '''
def labels(count) -> list[str]:
    """Label the columns.

    :rtype: list[int]
    """
    return [f"c{each}" for each in range(count)]
''',
        '''
def squares(count):
    """Square the first numbers.

    Yields
    ------
    int
        Each square.
    """
    return [each * each for each in range(count)]
''',
        '''
def ports(rows) -> dict[str, str]:
    """List of port names."""
    return dict(rows)
''',
        '''
def load(weights):
    """Sum up a load.

    Returns:
        dict: With the keys "mean" and "count".
    """
    return {"average": sum(weights) / len(weights), "count": len(weights)}
''',
    ),
    should_pass=(
        '''
from collections import Counter

def tally(words):
    """Count the words.

    Returns:
        dict: How often each is used.
    """
    return Counter(words)
''',
        '''
def squares(count):
    """Square the first numbers.

    Yields:
        int: Each square.
    """
    return (each * each for each in range(count))
''',
    ),
)
