"""Doubts that any rule can have."""

from suite_static.analyzer.doubts import Doubt

LOOSE_PROSE = Doubt(
    "loose-prose",
    "this was read from loose prose, which may mean something else",
    '''
def tidy(rows):
    """Sort the rows. The input is not modified."""
    rows.sort()
    return rows
''',
)
