"""A documented type of result that the annotation or the body rules out."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from suite_static.analyzer.claims.results import ResultClaim, as_iterator
from suite_static.analyzer.claims.words import is_misspelling, lookalikes, stems
from suite_static.analyzer.doubts import Doubt
from suite_static.analyzer.doubts import results as doubts
from suite_static.analyzer.doubts.general import LIBRARY_CLASS
from suite_static.analyzer.rules.returns._results import (
    ABOUT,
    agreement,
    contradiction,
    result_claims,
    subclass_doubts,
    with_estimates,
)
from suite_static.analyzer.rules.rule import (
    Agreement,
    Answer,
    Contradiction,
    Rule,
    Side,
    Subject,
    Unsettled,
)
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.returns import (
    Exit,
    Result,
    also_returns,
    annotation_line,
    declared_items,
    declared_result,
    exits_of,
    is_marker,
    is_on_request,
    result_at,
    returns_of,
)
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.types import class_name, is_unknown_name, same_words, spelled
from suite_static.analyzer.semantics.values import (
    GENERATOR,
    Instance,
    is_nothing,
)


def check(subject: Subject) -> Iterator[Answer]:
    for answer in filter(None, _answers(subject)):
        yield answer
        if isinstance(answer, Contradiction) and answer.outcome != "silence":
            return


def _answers(subject: Subject) -> Iterator[Answer | None]:
    claims = result_claims(subject)
    is_generator = bool(claims and subject.function.flow.yields)
    has_both = len({claim.verb for claim in claims if claim.is_entry}) > 1
    for claim in claims:
        if claim.verb == "yields" and not is_generator:
            if not any(other.verb == "returns" and other.is_entry for other in claims):
                yield _against_exits(subject, as_iterator(claim), "returns", subject.program)
        elif not claim.is_checkable:
            pass
        elif claim.verb == "returns" and is_generator:
            yield None if has_both else _against_generator(subject, claim)
        # A Yields section may give the type of the generator itself.
        elif not (is_generator and claim.type.kinds & {"iterator", "iterable"}):
            against_exits = partial(_against_exits, subject, claim, claim.verb)
            yield _against_annotation(subject, claim) or with_estimates(subject, against_exits)
            yield _unknown_class(subject, claim)
        yield _against_keys(subject, claim) if claim.keys else None


def _report(
    subject: Subject,
    claim: ResultClaim,
    instead: str,
    evidence: Evidence,
    found: list[Doubt],
    side: Side = "unclear",
) -> Contradiction:
    words = next((term.name for term in claim.type.terms), "")
    message = f"says that it {claim.verb} {claim.quoted}, but {instead}"
    return contradiction(subject, message, replace(claim, words=words), evidence, found, side)


def _against_annotation(subject: Subject, claim: ResultClaim) -> Answer | None:
    function, program = subject.function, subject.program
    if not (annotation := function.facts.returns) or same_words(claim.type, annotation):
        return None
    read = declared_items if claim.verb == "yields" else declared_result
    if agreement(subject, claim, declared := read(program, function)) is not False:
        return None
    instead = (
        f"it is annotated {'to yield' if claim.verb == 'yields' else 'as'} {spelled(declared)}"
    )
    evidence = Evidence(function, annotation_line(function) or function.line)
    return _report(subject, claim, instead, evidence, [])


def _against_generator(subject: Subject, claim: ResultClaim) -> Answer | None:
    """A generator's "Returns" often describes its items, so only a container is held against it."""
    function, first = subject.function, exits_of(subject.function)[0]
    is_said = claim.mentions("generator") or claim.mentions("Generator")
    if not claim.type.kinds <= {"list", "dict"} or is_said or also_returns(function):
        return None
    items = result_at(subject.program, function, first).values
    # A tuple passes for any word in a sentence, but tuples one by one are no list of them.
    items = tuple(item for item in items if not (isinstance(item, Instance) and item.fixed))
    verdict = agreement(subject, claim, items)
    if verdict or agreement(subject, claim, (Instance(GENERATOR),)):
        return Agreement(ABOUT, "it is a generator, and the text describes it or its items")
    found = [doubts.FOR_THE_ITEMS] if items and verdict is None else []
    return _report(subject, claim, "it is a generator", Evidence(function, first.line), found)


def _against_exits(
    subject: Subject, claim: ResultClaim, verb: str, program: Program
) -> Answer | None:
    function = subject.function
    judged: dict[bool | None, list[tuple[Exit, Result]]] = {True: [], False: [], None: []}
    is_annotated = bool(annotation_line(function))
    for exit in exits_of(function):
        # A type checker has seen the rest of an annotated body, and it costs other files to follow.
        if is_annotated and not exit.is_local and not exit.is_empty:
            judged[None].append((exit, Result((), Evidence(function, exit.line))))
        elif not (result := result_at(program, function, exit)).is_none:
            if claim.type.kinds == {"int"} and exit.is_quotient:
                result = Result((Instance("float"),), result.evidence)
            judged[agreement(subject, claim, result.values)].append((exit, result))
    agreeing, odd, unknown = judged[True], judged[False], judged[None]
    if not odd and unknown and not is_annotated:
        return Unsettled(ABOUT, doubts.UNKNOWN_RESULT)
    if not odd:
        return (
            Agreement(ABOUT, f"nothing rules out {claim.quoted}") if agreeing or unknown else None
        )
    is_whole, reports = not agreeing and not unknown, []
    for exit, result in reversed(odd):
        found = subclass_doubts(subject, [result])
        if (not is_whole or exit.is_attribute) and is_marker(function, exit, result):
            found.append(doubts.MARKER_VALUE)
        if (agreeing and exit.variable) or (not is_whole and is_on_request(function, exit)):
            found.append(doubts.OTHER_CASE)
        if agreeing or len(unknown) >= len(odd):
            is_switched = any(p.name.startswith("return") for p in function.parameters)
            has_cases = is_switched or claim.is_conditional or claim.has_other_cases
            found += [doubts.OTHER_CASE] if has_cases else [doubts.SIDE_PATH] * bool(agreeing)
        if exit.is_attribute:
            found.append(doubts.SET_ELSEWHERE)
        given = spelled(tuple(value for value in result.values if not is_nothing(value)))
        instead = f"{'it' if is_whole else 'this path'} {verb} {given}"
        reports.append(_report(subject, claim, instead, result.evidence, found))
    return min(
        reports,
        key=lambda report: (report.outcome == "silence", len(report.doubts), len(report.via)),
    )


def _unknown_class(subject: Subject, claim: ResultClaim) -> Answer | None:
    """Catch a documented class that exists nowhere, beside one that is named much like it."""
    program, function = subject.program, subject.function
    for name in () if subject.is_inherited else claim.type.class_names:
        if not is_unknown_name(program, name) or program.defines(f"_{name}"):
            continue
        for _, result in returns_of(program, function):
            given = (class_name(v.cls) for v in result.values if isinstance(v, Instance))
            for real in filter(program.defines, lookalikes(name, given)):
                found = [] if is_misspelling(name, real) else [LIBRARY_CLASS]
                instead = f"there is no class `{name}`: it {claim.verb} {real}"
                return _report(subject, claim, instead, result.evidence, found, "docs")
        for real in program.names_like(name):
            if is_misspelling(name, real) and stems(name) != stems(real) and real[0].isupper():
                instead = f"there is no class `{name}`; did you mean `{real}`?"
                heading = subject.heading(claim.line)
                return _report(subject, claim, instead, heading, [LIBRARY_CLASS], "docs")
    return None


def _against_keys(subject: Subject, claim: ResultClaim) -> Answer | None:
    function = subject.function
    filled = [result for _, result in returns_of(subject.program, function) if not result.is_none]
    real = {key for result in filled for key in result.keys or ()}
    if not real or any(result.keys is None for result in filled):
        return Unsettled(ABOUT, doubts.UNKNOWN_RESULT) if filled else None
    missing = [(key, line) for key, line in claim.keys if key not in real]
    if not missing:
        return Agreement(ABOUT, "the result has the listed keys")
    unlisted = sorted(key for key in real if not claim.mentions(key))
    is_inner = len(missing) == len(claim.keys) and not unlisted
    found = [doubts.GROUPED_RESULTS] if is_inner else subclass_doubts(subject, filled[-1:])
    key, line = missing[0]
    message = f"documents the key `{key}`, but the result has no such key"
    message += f"; it has `{unlisted[0]}`" if unlisted else ""
    listing = replace(claim, line=line, words=key, reading="structured")
    return contradiction(subject, message, listing, filled[-1].evidence, found)


RULE = Rule(
    name="wrong-return-type",
    summary="The documented type of the result cannot agree with the code.",
    explanation=(
        "The documented type, with its items and the listed keys of a dict, is compared with the "
        "annotation and with what each `return` or `yield` gives, through calls. A class need not"
        " be installed: an `np.ndarray` is never a `str`. Subclasses agree, and so does a loose "
        "or unknown word, unless it is a misspelt class of the project. A written type that every"
        " path contradicts is a finding. It is a suspicion if the type is read from a phrase such"
        ' as "a list of", if other paths agree, or if the value comes from an attribute, from '
        "the documented type of a parameter or from a method such as `.keys()` of an unknown "
        "object. A side path passes if it gives an empty value, or if the text hints at other "
        "cases."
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
