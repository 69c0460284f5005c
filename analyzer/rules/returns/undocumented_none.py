"""A documented type of result that leaves out a None which the code returns on purpose."""

from collections.abc import Iterator

from suite_static.analyzer.rules.returns._promises import (
    ABOUT,
    promises,
    reported,
    why_none_is_allowed,
)
from suite_static.analyzer.rules.rule import Contradiction, Rule, Silence, Subject
from suite_static.analyzer.semantics.returns import exits_of


def check(subject: Subject) -> Iterator[Contradiction | Silence]:
    made = promises(subject)
    exits = exits_of(subject.function) if made else []
    empty = [e for e in exits if e.kind == "return" and e.is_empty and not e.variable]
    if empty and not all(exit.is_empty for exit in exits):
        message = "says that it returns a value, but this path returns None"
        found = Contradiction(message, ABOUT, made[0].line, empty[0].line)
        yield reported(subject, why_none_is_allowed(subject) or found)
    elif made:
        yield Silence(ABOUT, "no path returns None in place of a value")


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
