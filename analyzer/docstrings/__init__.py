"""Docstrings, read into claims.

The reader is our own because a finding has to quote one line: docstring-parser and griffe keep no
line for an entry or for the sentences in it. They also expect one tidy style for a whole docstring,
whereas this reader goes section by section, so that mixed and sloppy docstrings read like the rest.
"""

from suite_static.analyzer.docstrings.markup import plain
from suite_static.analyzer.docstrings.parsed import (
    Example,
    NamedEntry,
    ParsedText,
    Passage,
    RaiseEntry,
    ResultEntry,
)
from suite_static.analyzer.docstrings.reading import describes_constructor, parse_docstring
from suite_static.analyzer.docstrings.types import DocType, TypeTerm, read_type

__all__ = [
    "DocType",
    "Example",
    "NamedEntry",
    "ParsedText",
    "Passage",
    "RaiseEntry",
    "ResultEntry",
    "TypeTerm",
    "describes_constructor",
    "parse_docstring",
    "plain",
    "read_type",
]
