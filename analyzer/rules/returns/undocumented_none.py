"""A documented type of result that leaves out a None which the code returns on purpose."""

from collections.abc import Iterator

from suite_static.analyzer.rules.returns._results import contradiction, none_doubts, result_claims
from suite_static.analyzer.rules.rule import Answer, Rule, Subject
from suite_static.analyzer.semantics.returns import exits_of, has_results
from suite_static.analyzer.semantics.summaries import Evidence


def check(subject: Subject) -> Iterator[Answer]:
    function, claims = subject.function, result_claims(subject)
    exits = exits_of(function) if claims and has_results(function) else []
    for exit in [e for e in exits if e.kind == "return" and e.is_empty and not e.variable][:1]:
        message = "says that it returns a value, but this path returns None"
        evidence = Evidence(function, exit.line)
        yield contradiction(subject, message, claims[0], evidence, none_doubts(subject))


RULE = Rule(
    name="undocumented-none",
    summary="The Returns section promises a value, but one path has `return None`.",
    explanation=(
        "The docstring gives its result without any condition or mention of `None`. The rule is "
        "off by default, because many projects leave such an edge case out on purpose."
    ),
    check=check,
    should_fail=(
        '''
def port(address):
    """Read the port.

    :returns: The port number.
    :rtype: int
    """
    if ":" not in address:
        return None
    return int(address.rpartition(":")[2])
''',
    ),
    should_pass=(
        '''
def port(address):
    """Read the port.

    Returns:
        Optional[int]: The port number.
    """
    if ":" not in address:
        return None
    return int(address.rpartition(":")[2])
''',
    ),
    on_by_default=False,
)
