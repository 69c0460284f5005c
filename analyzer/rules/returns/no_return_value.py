"""A documented result from a function that never gives one."""

from collections.abc import Iterator

from suite_static.analyzer.claims.results import ResultClaim
from suite_static.analyzer.doubts import Doubt
from suite_static.analyzer.doubts.general import FOR_OTHER_CODE, FOR_OVERRIDES
from suite_static.analyzer.rules.returns._results import (
    ABOUT,
    contradiction,
    result_claims,
    subclass_doubts,
)
from suite_static.analyzer.rules.rule import Agreement, Answer, Rule, Subject
from suite_static.analyzer.semantics.decorators import wrapping_of
from suite_static.analyzer.semantics.returns import (
    Result,
    annotation_line,
    extends_base,
    has_results,
    is_declared_none,
    may_give_only_none,
    never_returns,
    returns_of,
)
from suite_static.analyzer.semantics.roles import may_send_reply
from suite_static.analyzer.semantics.summaries import Evidence


def check(subject: Subject) -> Iterator[Answer]:
    function, program = subject.function, subject.program
    claim = next(iter(result_claims(subject)), None)
    if not claim or not claim.promises_value or function.flow.yields:
        return
    verb = "yields values" if claim.verb == "yields" else "returns a value"
    message = f"says that it {verb}, but it only ever returns None"
    may_be_none = may_give_only_none(program, function)
    results = [result for _, result in returns_of(program, function)] if may_be_none else []
    is_none = may_be_none and all(result.is_none for result in results)
    evidence = None
    if is_none and results and not never_returns(program, function):
        evidence = max((r.evidence for r in reversed(results)), key=lambda found: len(found.via))
    doubts = _doubts(subject, claim, results) if evidence else []
    # A stub's body proves nothing, but its annotation binds the overrides too.
    if (doubts or not evidence) and claim.form == "type" and is_declared_none(function):
        evidence, doubts = Evidence(function, annotation_line(function) or function.line), []
    if evidence:
        yield contradiction(subject, message, claim, evidence, doubts)
    elif not is_none:
        yield Agreement(ABOUT, "it can return a value")


def _doubts(subject: Subject, claim: ResultClaim, results: list[Result]) -> list[Doubt]:
    function, program = subject.function, subject.program
    if not claim.is_entry and (
        may_send_reply(function) or wrapping_of(program, function).is_registered
    ):
        return [FOR_OTHER_CODE]  # A handler sends what it "returns".
    # An override may add the result to this body's work.
    giving = filter(has_results, program.overrides(function))
    if any(claim.form != "type" or extends_base(override) for override in giving):
        return [FOR_OVERRIDES]
    return subclass_doubts(subject, results)


RULE = Rule(
    name="no-return-value",
    summary="A result is documented, but the function never returns one.",
    explanation=(
        "Calls in a `return` are followed. A Returns or Yields entry with a type gives a finding."
        ' One without a type, or a summary such as "Return the total", gives a suspicion. Stubs, '
        "abstract methods and defaults for subclasses are left alone, as is a result without a "
        "type that mentions `None`."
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
