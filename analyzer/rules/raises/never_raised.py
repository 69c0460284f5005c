"""A documented exception that the function does not raise."""

from functools import partial

from suite_static.analyzer.rules.raises._diagnosis import answers_of
from suite_static.analyzer.rules.rule import Rule

RULE = Rule(
    name="never-raised",
    summary="A documented exception is not raised.",
    explanation=(
        "Calls, properties, operators, overrides, decorators and handlers are followed. It is a "
        "finding if there is no such class, or if nothing in reach can raise it: a library cannot "
        "raise the project's own exception unless it is handed a callback. It is a suspicion if a "
        "call on the way is not resolved, or if the test for the documented condition seems to end "
        "in a `return` of None or of a default. Stubs promise for their overrides."
    ),
    check=partial(answers_of, "never-raised"),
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
