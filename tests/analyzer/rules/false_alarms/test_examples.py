"""Sound docstrings with examples, of kinds that real packages have."""

import pytest

from suite_static.analyzer.rules import all_rules
from support.projects import proofs_in

SOUND = {
    "an example may reach a registered implementation": '''
        from functools import singledispatch
        @singledispatch
        def size(thing):
            """Measure.

            >>> size([1])
            1
            """
            raise TypeError("unknown kind")
    ''',
    "an example letters its variables": '''
        def copy(thing):
            """Copy.

            >>> thing_a = copy(thing_x)
            >>> thing_b = copy(thing_y)
            """
            return thing
    ''',
    "an example writes the class for an instance": '''
        class Corpus:
            def get(self, matches):
                """Find documents.

                >>> Corpus.get(len)
                """
                return [doc for doc in self.docs if matches(doc)]
    ''',
    "a line that does not parse imports a name": '''
        def settings():
            """Collect.

            >>> from sample import settings as setting()
            >>> setting()
            """
            return {}
    ''',
    "an implementation takes less than its protocol's method": '''
        from typing import Protocol
        class Source(Protocol):
            def rows(self, start, end): ...
        def connect() -> Source:
            """Connect.

            >>> connect().rows()
            """
            return find()
    ''',
    "a doctest goes on after a backslash": '''
        def cut(text, rule):
            r"""Cut. For example::

                >>> cut("abc", \\
            rule="b")
            """
            return text.split(rule)
    ''',
    "an example's variable has the name of a global": '''
        class Stack:
            def push(self, item): ...
        class App:
            def route(self, path):
                """Add a route::

                    app.route("/hello")
                """
        app = Stack()
    ''',
    "a copied class names the library that it is from": '''
        class Local:
            """Works like a toolbelt local.

            >>> from toolbelt.local import Local
            """
    ''',
}


@pytest.mark.parametrize("source", SOUND.values(), ids=SOUND)
def test_no_rule_fires(tmp_path, source):
    assert proofs_in(tmp_path, source, all_rules()) == []
