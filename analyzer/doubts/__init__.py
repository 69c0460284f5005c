"""Named reasons to hesitate, and the one place where they decide what is reported."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

Outcome = Literal["finding", "suspicion", "silence"]


class Doubt(Struct, frozen=True):
    """Why a contradiction may be none, or why a claim could not be compared with the code."""

    name: str
    words: str
    """A clause that a user reads after "but", such as "the text is free-form here"."""
    example: str
    """A whole module in which the doubt arises. It is tested."""
    silences: bool = False
    """The text is then usually right, so that not even a suspicion is shown."""
    beside: tuple[tuple[str, str], ...] = ()
    """The path and text of any other file that the example needs."""


def outcome_of(doubts: Iterable[Doubt]) -> Outcome:
    """Decide what a contradiction with these doubts becomes."""
    silences = {doubt.silences for doubt in doubts}
    return "silence" if True in silences else "suspicion" if silences else "finding"
