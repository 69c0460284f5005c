"""A documented type of result that leaves out a None which the code returns on purpose."""

from collections.abc import Iterator

from suite_static.analyzer.rules._none_paths import empty_returns, firm_promise, gives_a_value
from suite_static.analyzer.rules._wrappers import keeps_result
from suite_static.analyzer.rules.rule import Contradiction, Rule, Subject


def check(subject: Subject) -> Iterator[Contradiction]:
    function = subject.function
    empty = empty_returns(function)
    promise = firm_promise(subject) if empty and gives_a_value(function) else None
    if promise and keeps_result(subject.program, function):
        message = "says that it returns a value, but this path returns None"
        yield Contradiction(message, "return", promise.line, empty[0].line)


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
