"""Slips that maintainers really make, each beside the sound text that it is close to."""

import pytest

from support.projects import violations_in

GENERATOR = '''
def pairs(table):
    """Return {} of (key, value) pairs."""
    for key in table:
        yield key, table[key]
'''
NAMED_DEFAULT = '''
def shade(colour, opacity=0.5):
    """Shade it.

    :param opacity: How much shows through. The default opacity is {}.
    """
    return colour, opacity
'''
GIVEN_TWICE = '''
def align(mesh, other, steps=3):
    return mesh, other, steps

def fit(other, **options):
    """Fit it.

    :param other: What to fit to.
    :param {}: What the alignment needs.
    """
    return align(mesh=None, other=other, **options)
'''
OPTIONS = '''
class Resolver:
    pass

def run(params: {}):
    """Run it.

    Args:
        circuit: What to run.
        noise: How much to add.
    """
    return params
'''
REPEATED = '''
def clip(value, low, high):
    """Clip it.

    :param value: Any number.
    :param low: The floor.
    :param {}: The ceiling.
    """
    return max(low, min(value, high))
'''
MIXED_STYLES = '''
def join(left, right):
    """Join them.

    Parameters
    ----------
    left : str
        The start.

    :param left: What comes first.

    {} : str
        The end.
    """
    return left + right
'''
ENTRY = '''
def wait(delay=0.5):
    """Wait.

    {}
    """
    return [delay]
'''
PRIVATE = '''
def _halve(number):
    """Halve it.

    >>> {}(4)
    2
    """
    return number // 2
'''
SIBLINGS = '''
class Box:
    def width(self):
        """Measure across.

        :return: Value of width.
        """
        return self.sides[0]

    def depth(self):
        """Measure backwards.

        {}
        """
        return self.sides[1]
'''
COUSINS = '''
class RoadMap:
    def copy(self) -> "RoadMap":
        """Copy it.

        :return: A road map.
        """
        return RoadMap()

class StarChart:
    def copy(self) -> "{}":
        """Copy it.

        :return: A road map.
        """
        return self.make()
'''
ASSERTED = '''
def remove(tree, node):
    """Remove a node.

    :raises {}: If the node is the root of the tree.
    """
    if node is tree.root:
        raise RuntimeError("the root node must stay")
    if node.is_locked:
        raise RuntimeError("locked")
    tree.drop(node)
'''
ALIASED = '''
from aliases import keep_old_names

def area():
    """Like :func:`sample.surface`."""

keep_old_names({}, surface="shapes.area")
'''
CHECKED_TWICE = '''
def _pack(size):
    if not isinstance(size, int):
        raise ValueError("size must be an int")
    return bytes(size)

def frame(body, size):
    """Build a frame.

    :raises ValueError: If an argument is out of range or has the wrong type.
    """
    if not isinstance(body, bytes):
        raise {}("body must be bytes")
    return _pack(size) + body
'''
TWO_CHECKS = '''
class DiskError(Exception): ...
class BadInput(Exception): ...

def _write(data):
    if not data.flush():
        raise DiskError("no space")

def store(data):
    """Store it.

    :raises {}: If the data has the wrong shape.
    """
    if data.shape != (2, 2):
        raise BadInput("wrong shape")
    if data.is_open:
        raise BadInput("still open")
    _write(data)
'''


@pytest.mark.parametrize(
    ("rule", "source", "wrong", "right"),
    [
        ("wrong-return-type", GENERATOR, "a list", "an iterator"),
        ("wrong-default", NAMED_DEFAULT, "1.0", "0.5"),
        ("unknown-parameter", GIVEN_TWICE, "mesh", "steps"),
        ("unknown-parameter", OPTIONS, "Resolver", "dict"),
        ("copied-docstring", REPEATED, "low", "high"),
        ("unknown-parameter", MIXED_STYLES, "rite", "right"),
        ("copied-docstring", SIBLINGS, ":return: Value of width.", ":return: Value of depth."),
        ("copied-docstring", SIBLINGS, ">>> box.width()\n        3", ">>> box.width()"),
        ("copied-docstring", COUSINS, "StarChart", "RoadMap"),
        ("unknown-parameter", ENTRY, "Args:\n        float: How long.", "Args:\n        delay: A."),
        ("wrong-default", ENTRY, ":param 'delay': Default 2.", ":param 'delay': Default 0.5."),
        ("wrong-exception", ASSERTED, "AssertionError", "RuntimeError"),
        ("wrong-exception", TWO_CHECKS, "DiskError", "BadInput"),
        ("wrong-exception", CHECKED_TWICE, "RuntimeError", "ValueError"),
        ("dangling-reference", ALIASED, "'shapes'", "__name__"),
        ("dangling-reference", ALIASED, "module='shapes'", "module=__name__"),
    ],
)
def test_only_the_slip_is_reported(tmp_path, rule, source, wrong, right):
    assert violations_in(tmp_path, source.format(wrong), [rule])
    assert violations_in(tmp_path, source.format(right), [rule]) == []


def test_an_entry_in_two_styles_is_not_taken_for_the_next(tmp_path):
    assert violations_in(tmp_path, MIXED_STYLES.format("right"), ["copied-docstring"]) == []


@pytest.mark.parametrize(
    ("rule", "source", "sure", "unsure"),
    [
        ("wrong-type", ENTRY, ":param int delay: How long.", ":param str delay: How long."),
        ("unknown-parameter", ENTRY, "Args:\n        Delay: A.", "Args:\n        Pause: A."),
        ("wrong-return-type", ENTRY, ":return: dict. The times.", ":return: A dict of times."),
        ("broken-example", PRIVATE, "halve", "_halv"),
    ],
)
def test_only_what_is_sure_is_a_finding(tmp_path, rule, source, sure, unsure):
    for words, outcome in ((sure, "finding"), (unsure, "suspicion")):
        found = violations_in(tmp_path, source.format(words), [rule])
        assert [violation.contradiction.outcome for violation in found] == [outcome]
