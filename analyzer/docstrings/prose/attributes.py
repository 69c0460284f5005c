"""What the documentation of one attribute or option says of it."""

import re
from collections.abc import Iterator

from suite_static.analyzer.docstrings.markup import split_at_colon
from suite_static.analyzer.docstrings.parsed import NamedEntry, ParsedText, Passage
from suite_static.analyzer.docstrings.prose.choices import StatedChoice
from suite_static.analyzer.docstrings.prose.defaults import StatedDefault, defaults_in
from suite_static.analyzer.docstrings.prose.types import read_type

_ABSENT = re.compile(r"\b(?:deprecated|removed|no longer|subclass(?:es)?)\b", re.IGNORECASE)
_ITEM = r"""[`'"]{0,2}[\w.+-]*\w[`'"]{0,2}"""
_LIST = re.compile(
    rf"(?:^|(?<=[(\[{{<])|(?<=[:.;] )|(?<=\bof )|(?<=\bare )|(?<=\bbe )|(?<=ither )|(?<=\bfrom ))"
    rf"{_ITEM}(?:(?: \(default\))?(?:,? or |,? and |, ?| ?\| ?){_ITEM})++(?=$|[.;)\]}}>]| [(\[])"
)
_WORD = re.compile(r"\(default\)|\b(?:or|and|etc)\b|([\w.+-]*\w)")
_PLACEHOLDER = re.compile(r"\{[^{}'\"]*\}|%[(a-z]|\$")
_LONGEST_HELP = 2000


def as_entry(parsed: ParsedText, name: str) -> NamedEntry:
    """Read a text that is all about one name. It may open with a type, as in "int: How many"."""
    passages = [text for text in (parsed.summary, *parsed.prose) if text and not text.section]
    parts = tuple(part for text in passages for part in text.parts)
    lines = tuple(line for text in passages for line in text.lines)
    head, _ = split_at_colon(parsed.summary.text) or ("", "")
    is_type = head and not read_type(head).vague and None not in read_type(head).kinds
    written = Passage(head, (head,), lines[:1]) if is_type and not head.istitle() else Passage()
    description = Passage(" ".join(parts), parts, lines)
    return NamedEntry(name, "", description.line, written, description)


def defaults_in_help(parsed: ParsedText) -> list[StatedDefault]:
    """List the defaults that a help text spells out, and not those that are filled in."""
    stated = defaults_in(as_entry(parsed, "").description)
    return [] if any(_PLACEHOLDER.search(default.written) for default in stated) else stated


def allows_absence(entry: NamedEntry) -> bool:
    """Tell whether an entry says that its attribute is gone, or is for subclasses to set."""
    return bool(_ABSENT.search(entry.description.text))


def word_lists(passage: Passage) -> Iterator[list[StatedChoice]]:
    """Find the lists of single words, quoted or not, as in "Format: json, yaml or toml"."""
    for found in _LIST.finditer(passage.text, 0, _LONGEST_HELP):
        words = _WORD.finditer(passage.text, found.start(), found.end())
        yield [StatedChoice(word[1], passage.line_at(word.start())) for word in words if word[1]]
