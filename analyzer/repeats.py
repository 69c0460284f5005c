"""Find what several rules report of one mistake, so that it is shown once."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from suite_static.analyzer.checking import Violation


def repeats_among(violations: Iterable[Violation]) -> list[Violation]:
    """List the violations of one document that repeat another. The surest of each set stays."""
    kept: list[Violation] = []
    repeats: list[Violation] = []
    for found in sorted(violations, key=lambda found: bool(found.contradiction.doubts)):
        is_repeat = any(_is_same_mistake(earlier, found) for earlier in kept)
        (repeats if is_repeat else kept).append(found)
    return repeats


def _is_same_mistake(earlier: Violation, later: Violation) -> bool:
    first, second = earlier.contradiction, later.contradiction
    if earlier.rule == later.rule or first.wrong_side != second.wrong_side:
        return False
    is_same_line = first.doc_line == second.doc_line
    # A name that is gone is one mistake, whatever code each rule cites.
    # It may be given with its module in front, so the two need only end in the same place.
    ends_alike = earlier.doc_columns[1] == later.doc_columns[1]
    if first.wrong_side == "docs" and is_same_line and ends_alike:
        return True
    # A changed default may also be of another type, and not among the choices.
    causes = {(found.subject, found.code_path, found.code_line) for found in (first, second)}
    return len(causes) == 1 and (is_same_line or bool(second.doubts))
