"""The ways in which an edge can be found."""

from typing import Literal, get_args

How = Literal["index", "jedi", "override", "guess"]
"""Surest first."""
CERTAIN = ("index", "jedi")
"""These find the callee as it is declared. The rest find one of several that may run."""


def rank(how: str) -> int:
    """Order the ways, from 0 for the surest."""
    return get_args(How).index(how)
