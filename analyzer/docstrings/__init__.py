"""Docstrings, read into claims.

The reader is our own because a finding has to quote one line: docstring-parser and griffe keep no
line for an entry or for the sentences in it. They also expect one tidy style for a whole docstring,
whereas this reader goes section by section, so that mixed and sloppy docstrings read like the rest.
"""

from suite_static.analyzer.docstrings.claims import (
    Claims,
    Example,
    ParameterClaim,
    Passage,
    RaiseClaim,
    ResultClaim,
)
from suite_static.analyzer.docstrings.markup import plain
from suite_static.analyzer.docstrings.prose.types import DocType, TypeTerm, read_type
from suite_static.analyzer.docstrings.reading import describes_constructor, read_claims

__all__ = [
    "Claims",
    "DocType",
    "Example",
    "ParameterClaim",
    "Passage",
    "RaiseClaim",
    "ResultClaim",
    "TypeTerm",
    "describes_constructor",
    "plain",
    "read_claims",
    "read_type",
]
