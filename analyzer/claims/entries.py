"""The entries of a text that each describe one parameter or one attribute."""

from collections import Counter
from functools import lru_cache
from typing import Literal

from suite_static.analyzer.docstrings.markup import plain
from suite_static.analyzer.docstrings.parsed import NamedEntry, ParsedText

Role = Literal["parameter", "attribute"]
"""What an entry describes. A text that is all about one variable or option is an attribute's
entry with no name."""


@lru_cache(maxsize=2)
def described(text: ParsedText) -> list[tuple[Role, NamedEntry]]:
    """List the entries, but for those of a name that has two: either may be meant for another."""
    parameters = text.parameters or text.unheaded
    counts = Counter(entry.name for entry in parameters)
    return [
        *(("parameter", entry) for entry in parameters if counts[entry.name] == 1),
        *(("attribute", entry) for entry in text.attributes if not entry.shared),
    ]


def whole_text(entry: NamedEntry) -> str:
    return plain(f"{entry.type.text} {entry.description.text}")


def named(name: str) -> str:
    """Open a claim's description with what it is about."""
    return f"`{name}` " if name else ""
