"""Put everything that was read from a text into words, for `explain`."""

from collections.abc import Iterable, Iterator
from typing import Protocol

from suite_static.analyzer.docstrings.parsed import ParsedText
from suite_static.analyzer.docstrings.prose.exceptions import exception_claims
from suite_static.analyzer.docstrings.prose.promises import promises
from suite_static.analyzer.docstrings.prose.results import promised_results


def list_claims(parsed: ParsedText) -> list[tuple[int, str]]:
    """Give each claim with its line, in line order."""
    return sorted(dict.fromkeys(_claims(parsed)), key=lambda claim: claim[0])


class _Claim(Protocol):
    @property
    def line(self) -> int: ...


def _worded(parsed: Iterable[_Claim], opening: str = "") -> Iterator[tuple[int, str]]:
    return ((claim.line, f"{opening}{claim}") for claim in parsed)


def _claims(parsed: ParsedText) -> Iterator[tuple[int, str]]:
    for read in (promised_results, exception_claims, promises):
        yield from _worded(read(parsed))
