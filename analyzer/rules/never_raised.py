"""A documented exception that nothing in reach can raise."""

from collections.abc import Iterator

from suite_static.analyzer.rules._escapes import Search, swallows
from suite_static.analyzer.rules._exceptions import Wanted
from suite_static.analyzer.rules._raise_claims import promised_exceptions
from suite_static.analyzer.rules._stubs import invites_overriding
from suite_static.analyzer.rules._wrong_raises import wrong_raise
from suite_static.analyzer.rules.rule import Contradiction, Rule, Subject

# These can come from anywhere, or speak for other implementations.
_EVERYWHERE = (
    *("Exception", "BaseException", "KeyboardInterrupt", "MemoryError", "RecursionError"),
    "NotImplementedError",
)


def check(subject: Subject) -> Iterator[Contradiction]:
    function, program = subject.function, subject.program
    # A class's docstring speaks for all its methods, and a getter's for the setter too.
    if subject.from_class or function.flow.yields or _hands_on_the_work(subject):
        return
    for promised in promised_exceptions(subject.claims):
        name = promised.short_name
        if name in _EVERYWHERE or invites_overriding(subject):
            continue
        wanted = Wanted(program, function, promised.name)
        if Search(wanted).escapes(function) or wrong_raise(subject, promised):
            continue
        caught = [s for s in function.body.kids if s.op == "try" and swallows(wanted, function, s)]
        line = caught[0].kids[1].line if caught else function.body.kids[-1].line
        reason = "it is caught here" if caught else "nothing that it runs can raise that"
        yield Contradiction(f"says that it raises {name}, but {reason}", name, promised.line, line)


def _hands_on_the_work(subject: Subject) -> bool:
    """Tell whether the docstring may speak for a setter or for an inner function."""
    function = subject.function
    siblings = function.owner.flow.bindings.get(function.name, ()) if function.owner else ()
    has_inner = any(each[0].kind == "def" for each in function.flow.bindings.values())
    return has_inner or len(siblings) > 1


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
