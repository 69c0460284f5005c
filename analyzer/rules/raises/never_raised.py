"""A documented exception that nothing in reach can raise."""

from collections.abc import Iterator

from suite_static.analyzer.rules._escapes import Search
from suite_static.analyzer.rules._exceptions import Wanted, swallows
from suite_static.analyzer.rules._raise_claims import promised_exceptions
from suite_static.analyzer.rules._raise_sites import is_written_as
from suite_static.analyzer.rules._stubs import invites_overriding
from suite_static.analyzer.rules._wrong_raises import wrong_raise
from suite_static.analyzer.rules.rule import Contradiction, Rule, Subject

# These can come from anywhere, or speak for other implementations.
_EVERYWHERE = (
    *("Exception", "BaseException", "KeyboardInterrupt", "MemoryError", "RecursionError"),
    "NotImplementedError",
)


def check(subject: Subject) -> Iterator[Contradiction]:
    for promised in promised_exceptions(subject.claims):
        name = promised.short_name
        if name in _EVERYWHERE or _is_plainly_raised(subject, name):
            continue
        found = _why_not(subject, Wanted(subject.program, subject.function, promised.name))
        if found and not wrong_raise(subject, promised):
            reason, line = found
            message = f"says that it raises {name}, but {reason}"
            yield Contradiction(message, name, promised.line, line)


def _is_plainly_raised(subject: Subject, name: str) -> bool:
    """Settle the usual case without reading any other file."""
    return any(
        is_written_as(site, name) and all(each.kind != "try" for each in site.enclosures())
        for site in subject.function.flow.raises
    )


def _why_not(subject: Subject, wanted: Wanted) -> tuple[str, int] | None:
    function = subject.function
    if wanted.is_missing():
        lines = (site.node.line for site in function.flow.raises)
        return "the project has no such class", next(lines, function.line)
    # A class's docstring speaks for all its methods.
    if subject.from_class or invites_overriding(subject) or _hands_on_the_work(subject):
        return None
    if Search(wanted).escapes(function):
        return None
    for statement in function.body.children:
        if statement.op == "try" and swallows(wanted, function, statement):
            return "it is caught here", statement.children[1].line
    return "nothing that it runs can raise that", function.body.children[-1].line


def _hands_on_the_work(subject: Subject) -> bool:
    """Tell whether the docstring may speak for a setter or for an inner function."""
    function = subject.function
    siblings = function.owner.flow.bindings.get(function.name, ()) if function.owner else ()
    has_inner = any(each[0].kind == "def" for each in function.flow.bindings.values())
    return has_inner or bool(function.flow.yields) or len(siblings) > 1


RULE = Rule(
    name="never-raised",
    summary="A documented exception cannot be raised.",
    explanation=(
        "Calls, properties, overrides and handlers are followed, and operators and subscripts may "
        "raise their usual exceptions. A decorator, or a call that leaves the project or cannot "
        "be resolved, may raise anything, so the rule speaks only when it has seen all the code. "
        "Stubs and abstract methods promise for their overrides, and pass."
    ),
    check=check,
    should_fail=(
        '''
def withdraw(balance, amount):
    """Take money out.

    Raises:
        ValueError: If the amount is more than the balance.
    """
    return balance - amount
''',
        '''
def price(prices, name):
    """Look a price up.

    :raises KeyError: If there is no such item.
    """
    try:
        return prices[name]
    except KeyError:
        return 0
''',
    ),
    should_pass=(
        '''
import json

def parse(text):
    """Parse the settings.

    Raises
    ------
    ValueError
        If the text is not JSON.
    """
    return json.loads(text)
''',
        '''
def first(rows):
    """Give the first row. Raises IndexError if there is none."""
    return rows[0]
''',
    ),
)
