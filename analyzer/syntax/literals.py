"""Text to the Python value that it spells."""

import ast
import warnings
from typing import Final

NOT_CONSTANT: Final = object()

_LONGEST = 200


def parse_literal(text: str) -> object:
    if len(text) > _LONGEST:
        return NOT_CONSTANT
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, OverflowError, RecursionError, MemoryError):
        return NOT_CONSTANT
