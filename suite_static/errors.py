"""The exceptions that the library raises."""

from collections.abc import Iterable


class SuiteStaticError(Exception):
    """The root of our exceptions."""


class UsageError(SuiteStaticError, ValueError):
    """An option, a setting or an input file is wrong. The command exits with 2."""


class PathNotFoundError(UsageError, FileNotFoundError):
    """A path to scan does not exist."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Name the nearest spelling in a sentence to append, or give "" when nothing is near."""
    from difflib import get_close_matches

    nearest = get_close_matches(word, sorted(known), n=1)
    return f" Did you mean {nearest[0]}?" if nearest else ""
