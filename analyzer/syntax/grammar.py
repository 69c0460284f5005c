"""Python's own verdict on a piece of source. Nothing is compiled or run."""

import ast
import warnings

from suite_static.analyzer.syntax.facts import UnreadableFile


def syntax_error(source: str) -> UnreadableFile | None:
    """Say why source does not parse. The error has no line if the source is too odd to tell."""
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(source)
    except SyntaxError as error:
        return UnreadableFile(f"syntax error: {error.msg}", error.lineno)
    except (ValueError, RecursionError, MemoryError):
        return UnreadableFile("is nested too deeply")
    return None
