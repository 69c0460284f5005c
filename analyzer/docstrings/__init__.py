"""Docstrings, read into claims."""

from suite_static.analyzer.docstrings.claims import (
    Claims,
    Example,
    ParameterClaim,
    Passage,
    RaiseClaim,
    ResultClaim,
)
from suite_static.analyzer.docstrings.reading import describes_constructor, read_claims

__all__ = [
    "Claims",
    "Example",
    "ParameterClaim",
    "Passage",
    "RaiseClaim",
    "ResultClaim",
    "describes_constructor",
    "read_claims",
]
