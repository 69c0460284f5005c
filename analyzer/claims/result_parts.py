"""The parts that a description lists for a result: a dict's keys, or a tuple's places."""

import re

from suite_static.analyzer.docstrings.markup import LONGEST_HEAD
from suite_static.analyzer.docstrings.parsed import Passage

Part = tuple[str, int]
"""A name and its line."""

# "A dict with these keys:"
_LISTS_KEYS = re.compile(r"\b(?:keys|columns|entries|fields)\b(?! (?:are|of|in|is|to|as|that)\b)")
_QUOTED = r"""[*`]*+["'`]?(?<=["'`])([A-Za-z_][\w-]*)["'`][*`]*"""
# "with the keys 'mean' and 'count'"
_KEYS_IN_LINE = re.compile(rf"""\bkeys:? ((?:{_QUOTED}(?:,? and |, |(?=\.|$)))+)(?:\.|$)""")
_BULLET = r"(?:[-*+]|\d\.) +"
# "- low (int): The least", "``low``: The least", "low (int): The least"
_ENTRY = re.compile(
    rf"""(?:{_BULLET}[*`"']*|[*`]*["'`]|(?=\w+ \())"""
    r"""([A-Za-z_]\w*)[*`"']* ?(?:\([^()]*\) ?)?(?::|--? )"""
)
# "- sizes: A dict with the following keys:"
_NESTS = re.compile(r"(?i)dict|mapping|\b(?:keys|fields|following|one of)\b|:$")
# "A tuple containing:"
_LISTS_PLACES = re.compile(r"(?i)(?:an? )?(?:tuple )?(?:containing|with|of)?[\w ]{0,30}:?")
# "the hours, the minutes, and the seconds", at the end of a sentence
_ENUMERATION = re.compile(r"(?:\w+, (?:the )?){0,8}\w+(?:,? and|,) (?:the )?\w+$")


def listed_names(phrase: str) -> tuple[str, ...]:
    """List the single words with which a sentence ends, between commas and "and"."""
    found = _ENUMERATION.search(phrase[-LONGEST_HEAD:])
    words = found[0].replace(",", "").split() if found else ()
    return tuple(word for word in words if word not in ("and", "the"))


def listed_keys(description: Passage) -> list[Part]:
    """List the keys that a description gives a dict: in its sentence, or one on each line."""
    if in_line := _KEYS_IN_LINE.search(description.text[: 4 * LONGEST_HEAD]):
        keys = re.compile(_QUOTED).finditer(description.text, *in_line.span(1))
        return [(key[1], description.line_at(key.start(1))) for key in keys]
    opening, entries = _listing(description)
    # Indentation is lost, so what follows an entry that holds a dict may be that dict's keys.
    rows = zip(description.parts, description.lines, strict=True)
    inner = [line for row, line in rows if entries and line >= entries[0][1] and _NESTS.search(row)]
    outer = [(key, line) for key, line in entries if not inner or line <= inner[0]]
    return outer if _LISTS_KEYS.search(opening) else []


def listed_places(description: Passage) -> list[Part]:
    """List the places that a description of a tuple gives, one on each line."""
    opening, entries = _listing(description)
    bullets = [row for row in description.parts if re.match(_BULLET, row)]
    is_even = len(bullets) in (0, len(entries))
    return entries if is_even and _LISTS_PLACES.fullmatch(opening) else []


def _listing(description: Passage) -> tuple[str, list[Part]]:
    matches = [_ENTRY.match(row[:LONGEST_HEAD]) for row in description.parts]
    first = next((at for at, match in enumerate(matches) if match), 0)
    entries = [(m[1], line) for m, line in zip(matches, description.lines, strict=True) if m]
    return " ".join(description.parts[:first])[: 4 * LONGEST_HEAD], entries
