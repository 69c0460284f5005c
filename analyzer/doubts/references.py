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
ADDED_MODULE = Doubt(
    "added-module",
    "a build or another distribution may add the module",
    '"""See :class:`shop.tills.card.Reader`."""',
    beside=(("shop/__init__.py", ""), ("shop/tills/__init__.py", ""), ("shop/tills/cash.py", "")),
)
PLUGIN_MODULE = Doubt(
    "plugin-module",
    "the package has no modules of its own, so it is there for plugins to fill",
    '"""See :class:`shop.tills.card.Reader`."""',
    silences=True,
    beside=(("shop/__init__.py", ""), ("shop/tills/__init__.py", "")),
)
NOT_PYTHON = Doubt(
    "not-python",
    "the dotted name may be a label, a plural, or that of a logger or a setting",
    '"""Logs to ``sample.audit``."""',
    silences=True,
)
PLAIN_PATH = Doubt(
    "plain-path",
    "it is no link, and may not be meant as a path through the package",
    '"""See ``sample.open_carts``."""\ndef open_cart(): ...',
)
MAY_BE_UNREAL = Doubt(
    "may-be-unreal",
    "the sentence may deny it, or speak of an example, a plan or the past",
    '"""We could add ``sample.Trolley``."""',
)

SHOWN_AS_WRONG = Doubt(
    "shown-as-wrong",
    "the example may be wrong on purpose",
    '"""Carts.\n\n>>> pay(1)  # wrong\n"""\ndef pay(): ...',
    silences=True,
)
SPEAKS_OF_FAILURE = Doubt(
    "speaks-of-failure",
    "the words around the example may mean that it is wrong on purpose",
    '"""Carts.\n\n>>> pay(1)  # not yet\n"""\ndef pay(): ...',
)
PSEUDO_CODE = Doubt(
    "pseudo-code",
    "it may be pseudo-code, a formula or a mere mention",
    '"""Carts.\n\nSee::\n\n    pay()\n"""\ndef pay(cart): ...',
    silences=True,
)
ABRIDGED = Doubt(
    "abridged",
    "the example may leave that out to be brief",
    '"""Carts.\n\nSo::\n\n    pay(1)  # ...\n"""\ndef pay(cart, card): ...',
)
GUESSED_NAME = Doubt(
    "guessed-name",
    "the example does not say what the name stands for, so that was guessed",
    '"""Carts.\n\n>>> open_carts()\n"""\ndef open_cart(): ...',
)
CHOSEN_CLASS = Doubt(
    "chosen-class",
    "the object's class is chosen as the code runs, and may be a plugin's",
    '"""Stores.\n\n>>> connect("bucket").sign()\n"""\nclass Store: ...\n'
    "def connect(kind) -> Store:\n    return load(kind)()",
    silences=True,
)
ADAPTED_CALL = Doubt(
    "adapted-call",
    "the code may look at the callback, or be overridden, and then call it in another way",
    '"""Bells.\n\n>>> def answer(): ...\n>>> ring(answer)\n"""\n'
    "def ring(handler):\n    try:\n        handler(1)\n    except TypeError:\n        pass",
)
RUNS_THE_LOOP = Doubt(
    "runs-the-loop",
    "the project can wrap its coroutines so that they need no `await`",
    '"""Bells.\n\n>>> ring().upper()\n"""\nasync def ring(): ...\n'
    "def wrap(f):\n    return iscoroutinefunction(f) and loop.run_until_complete(f())",
    silences=True,
)
NOT_A_DOCTEST = Doubt(
    "not-a-doctest",
    "the text is not written as a doctest, and its prompts only mark code",
    '"""Carts.\n\n>>> for cart in carts:\n        pay(cart)\n"""',
    silences=True,
)
MAY_NOT_RUN = Doubt(
    "may-not-run",
    "the text may not be meant to run as a doctest",
    '"""Carts.\n\n>>> sum([1,\n... 2])\n3\n>>> sum([1,\n    2])\n3\n"""',
)
