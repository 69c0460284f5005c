"""A documented exception that the function does not raise."""

from collections.abc import Iterator

from suite_static.analyzer.docstrings.prose.exceptions import exception_claims
from suite_static.analyzer.rules.raises._diagnosis import diagnose
from suite_static.analyzer.rules.rule import Contradiction, Rule, Silence, Subject


def check(subject: Subject) -> Iterator[Contradiction | Silence]:
    for claim in exception_claims(subject.parsed):
        name, found = claim.short_name, diagnose(subject.program, subject, claim)
        if found.kind == "never raised" and found.evidence:
            message = f"says that it raises {name}, but {found.text}"
            yield subject.contradiction(message, name, claim.line, found.evidence)
        else:
            yield Silence(name, "see wrong-exception" if found.evidence else found.text)


RULE = Rule(
    name="never-raised",
    summary="A documented exception is not raised.",
    explanation=(
        "Calls, properties, operators, overrides, decorators and handlers are followed. The rule "
        "speaks when nothing in reach can raise the class: a library cannot raise the project's "
        "own exception unless it is handed a callback, while a call of a parameter may raise "
        "anything. It also speaks when the test for the documented condition ends in a `return` of "
        "nothing or of a default. Stubs and abstract methods promise for their overrides."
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
        '''
class Vacant(Exception):
    pass

def tenant(database, flat):
    """Say who lives in a flat.

    Raises:
        Vacant: If nobody does.
    """
    return database.execute("select name from tenants where flat = ?", (flat,)).fetchone()
''',
        '''
def shelf_of(shelves, title, default=None):
    """Find where a book stands. Raises KeyError if the title is not in the shelves."""
    if title not in shelves:
        return default
    return shelves[title]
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
