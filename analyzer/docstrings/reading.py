"""Read a docstring into claims."""

from suite_static.analyzer.docstrings.claims import Claims
from suite_static.analyzer.facts import Docstring


def read_claims(docstring: Docstring) -> Claims:
    return Claims(text=docstring.text)


def describes_constructor(docstring: Docstring) -> bool:
    return bool(read_claims(docstring).parameters)
