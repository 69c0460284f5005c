"""Doubts about a documented result."""

from suite_static.analyzer.doubts import Doubt

UNKNOWN_RESULT = Doubt(
    "unknown-result",
    "what the code gives could not be worked out",
    '''
def names(rows):
    """:rtype: list"""
    return rows.names()
''',
)
UNREAD_DECORATOR = Doubt(
    "unread-decorator",
    "a decorator could not be followed, and may change the result",
    '''
from elsewhere import traced

@traced
def names(rows):
    """:rtype: list"""
    return set(rows)
''',
)
SIDE_PATH = Doubt(
    "side-path",
    "other paths agree, and this one may be an edge case or out of reach",
    '''
def names(rows):
    """:rtype: list"""
    if rows:
        return list(rows)
    return "nobody"
''',
)
SET_ELSEWHERE = Doubt(
    "set-elsewhere",
    "the value is that of an attribute, which other code may set",
    '''
class Team:
    def __init__(self, members):
        self.members = set(members)

    def names(self):
        """:rtype: list"""
        return self.members
''',
)
ESTIMATED_TYPE = Doubt(
    "estimated-type",
    "this takes a parameter's documented type, or a method's usual meaning, on trust",
    '''
def names(table):
    """:rtype: list"""
    return table.keys()
''',
)
FOR_THE_ITEMS = Doubt(
    "for-the-items",
    "the text may describe each item that it yields",
    '''
def names(rows):
    """:rtype: list"""
    for row in rows:
        yield row.names
''',
)
MARKER_VALUE = Doubt(
    "marker-value",
    "the value stands for nothing or for no limit",
    '''
def names(rows):
    """:rtype: list"""
    return list(rows) if rows else ()
''',
    silences=True,
)
OTHER_CASE = Doubt(
    "other-case",
    "a flag asks for this value, a later line may replace it, or the text tells of other cases",
    '''
def names(rows, count=False):
    """:rtype: list"""
    return len(rows) if count else list(rows)
''',
    silences=True,
)
GROUPED_RESULTS = Doubt(
    "grouped-results",
    "an entry may be optional, or stand for a group of results or a part of one",
    '''
def extent(rows):
    """Measure.

    Returns
    -------
    size : int
    low : int
    high : int
    """
    return len(rows), (min(rows), max(rows))
''',
    silences=True,
)
NONE_ALLOWED = Doubt(
    "none-allowed",
    "the text or the annotation allows None, or the end of the body may be reached on purpose",
    '''
def first(rows):
    """Return the first row, or None."""
    for row in rows:
        if row:
            return row
''',
    silences=True,
)
