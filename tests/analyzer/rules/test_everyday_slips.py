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


@pytest.mark.parametrize(
    ("rule", "source", "wrong", "right"),
    [
        ("wrong-return-type", GENERATOR, "a list", "an iterator"),
        ("wrong-default", NAMED_DEFAULT, "1.0", "0.5"),
        ("unknown-parameter", GIVEN_TWICE, "mesh", "steps"),
        ("unknown-parameter", OPTIONS, "Resolver", "dict"),
        ("copied-docstring", REPEATED, "low", "high"),
    ],
)
def test_only_the_slip_is_reported(tmp_path, rule, source, wrong, right):
    assert violations_in(tmp_path, source.format(wrong), [rule])
    assert violations_in(tmp_path, source.format(right), [rule]) == []
