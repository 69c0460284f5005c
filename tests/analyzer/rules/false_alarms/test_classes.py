"""Sound docstrings about classes and their attributes, of kinds that real packages have."""

import pytest

from suite_static.analyzer.rules import all_rules
from support.projects import violations_in

SOUND = {
    "a descriptor of the project's own is no method": '''
        class once:
            def __init__(self, function):
                self.function = function
            def __get__(self, instance, owner):
                return self.function(instance)
        class Book:
            """A book.

            Attributes:
                pages (int): How many.
            """
            @once
            def pages(self):
                return 3
    ''',
    "a class's text may follow its slots": '''
        class Splitter:
            __slots__ = ("separator",)
            """Splits at the ``separator`` (',' by default)."""
    ''',
    "a comment opens with a label": """
        class Target:
            #: List of kinds: see the manual.
            kind: str
    """,
    "an interface lists what its implementations have": '''
        class Handler:
            """Handles.

            Attributes:
                name: What it is called.
            """
            def start(self):
                """Start."""
    ''',
    "a callable object's text describes the call": '''
        class Writer:
            def __init__(self, instance):
                self.instance = instance
            def __call__(self, *args, **kwargs):
                return self.instance.save(*args, **kwargs)
        class TableWriter(Writer):
            """Write the table.

            Args:
                target: The file.
            """
    ''',
    "a record without arguments lists its fields": '''
        class Cluster:
            """A cluster, filled from a dict.

            :param value: Its value.
            :param authors: Who wrote it.
            """
            value: str
            def __init__(self):
                print("new")
    ''',
    "a made-up member resembles a real one": '''
        class Image:
            def __getattr__(self, name):
                return lambda: name
            def conj(self):
                """Conjugate it, before :meth:`Image.conv`."""
    ''',
}


@pytest.mark.parametrize("source", SOUND.values(), ids=SOUND)
def test_no_rule_fires(tmp_path, source):
    assert violations_in(tmp_path, source, all_rules()) == []
