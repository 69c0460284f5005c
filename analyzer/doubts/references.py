"""Doubts about the names that a text gives, and about its examples."""

from suite_static.analyzer.doubts import Doubt

ABOUT_THE_PAST = Doubt(
    "about-the-past",
    "the text speaks of an earlier version or of a plan",
    '"""The class :class:`sample.Trolley` was removed."""',
    silences=True,
)
PLACEHOLDER = Doubt(
    "placeholder",
    "the name stands for one of the reader's own",
    '"""Name it :class:`sample.MyCart`."""',
    silences=True,
)
EXCUSED = Doubt(
    "excused-in-sphinx",
    "the Sphinx configuration says to ignore this link",
    '"""See :class:`sample.Trolley`."""',
    silences=True,
    beside=(("docs/conf.py", 'nitpick_ignore = [("py:class", "sample.Trolley")]'),),
)
OTHER_LIBRARY = Doubt(
    "other-library",
    "the name may be another library's",
    '"""See :func:`numpy.linspace`."""',
    silences=True,
)
NO_OWNER = Doubt(
    "no-owner",
    "the name has no module or class in front, so it may be another library's",
    '"""See :func:`open_cart`."""',
)
NOT_PYTHON = Doubt(
    "not-python",
    "it may not be meant as Python: a label, the name of a logger or a setting, or pseudo-code",
    '"""Logs to ``sample.audit``."""',
    silences=True,
)

SHOWN_AS_WRONG = Doubt(
    "shown-as-wrong",
    "the example may be wrong on purpose",
    '"""Carts.\n\n>>> pay(1)  # wrong\n"""\ndef pay(): ...',
    silences=True,
)
ABRIDGED = Doubt(
    "abridged",
    "the example may be a sketch, which is not meant to run as it stands",
    '"""Carts.\n\nSo::\n\n    pay(1)  # ...\n"""\ndef pay(cart, card): ...',
)
GUESSED_NAME = Doubt(
    "guessed-name",
    "the example does not say what the name stands for, so that was guessed",
    '"""Carts.\n\n>>> open_carts()\n"""\ndef open_cart(): ...',
)
