"""Doubts that any rule can have."""

from suite_static.analyzer.doubts import Doubt

LOOSE_PROSE = Doubt(
    "loose-prose",
    "the text is free-form here, and may mean something else",
    '''
def tidy(rows):
    """Sort the rows. The input is not modified."""
    rows.sort()
    return rows
''',
)
DECORATED = Doubt(
    "decorated",
    "a decorator may change what goes in or comes out",
    '''
from elsewhere import retried

@retried
def ping():
    """:param attempts: How often to try."""
    return send()
''',
    silences=True,
)
STUB = Doubt(
    "stub",
    "the body only stands in for a real one",
    '''
def save(force=False):
    """:param force: Whether to overwrite."""
    raise NotImplementedError
''',
    silences=True,
)
FOR_OVERRIDES = Doubt(
    "for-overrides",
    "the text may speak for the methods that override this one",
    '''
class Store:
    def save(self, item, force=False):
        """Subclasses should override this.

        :param force: Whether to overwrite.
        """
        print(item)
''',
    silences=True,
)
FOR_OTHER_CODE = Doubt(
    "for-other-code",
    "the text may speak of something else: another member, a base or a part of an argument",
    '''
class Scorer:
    """:param answer: What the pupil wrote."""
    def __init__(self): ...
    def __call__(self, answer): ...
''',
    silences=True,
)
LIBRARY_CLASS = Doubt(
    "library-class",
    "the name may be that of a library's class, or only a description",
    '''
import payments

class CardDeclinedError(Exception): ...

def charge(card):
    """Charge it. Raises CardRefusedError if the bank says no."""
    return payments.charge(card)
''',
)
OPEN_OWNER = Doubt(
    "open-owner",
    "its class, module or package may have more members than the source shows",
    '"""See :meth:`Cart.add_items`."""\nfrom orm import Model\n'
    "class Cart(Model):\n    def add_item(self): ...",
)
MADE_AT_RUN_TIME = Doubt(
    "made-at-run-time",
    "the member may come from a base or a subclass, or be made as the code runs",
    '"""See :meth:`Cart.save`."""\nfrom orm import Model\nclass Cart(Model): ...',
    silences=True,
)
