"""Where a sentence ends, and whether it is hedged."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from suite_static.analyzer.docstrings.markup import plain
from suite_static.analyzer.docstrings.parsed import ParsedText, Passage

_LONGEST_PASSAGE = 4000
_END = re.compile(r"[.!?](?<!\be\.g.)(?<!\bi\.e.)(?<!\bvs.)(?<!\bcf.)(?<!\.\..)(?: +|$)")
_HEDGE = re.compile(
    r"\b(?:if|when(?:ever)?|unless|otherwise|else|except|depend\w*|optional\w*|either|in case"
    r"|only|may|might|possibly|sometimes|usually|typically|normally)\b",
    re.IGNORECASE,
)


class Sentence(Struct, frozen=True, gc=False):
    text: str
    """Without markup or the closing full stop."""
    written: str
    """The same, with its markup."""
    passage: Passage
    start: int
    """Where it starts in `passage.text`."""

    @property
    def line(self) -> int:
        return self.passage.line_at(self.start)

    def line_of(self, words: str) -> int:
        """Give the file line on which some of its words stand."""
        return self.passage.line_at(self.start + max(self.written.find(words), 0))


@lru_cache(maxsize=512)
def sentences(passage: Passage) -> tuple[Sentence, ...]:
    text, start, found = passage.text[:_LONGEST_PASSAGE], 0, []
    while start < len(text):
        end = _END.search(text, start)
        written = text[start : end.start() if end else len(text)]
        found.append(Sentence(plain(written), written, passage, start))
        start = end.end() if end else len(text)
    return tuple(found)


def first_sentence(passage: Passage) -> str:
    return next((sentence.text for sentence in sentences(passage)), "")


def own_sentences(parsed: ParsedText) -> Iterator[Sentence]:
    """Yield the sentences that speak of the owner as it is now: not See Also, or a version note."""
    for passage in (parsed.summary, *parsed.prose):
        if passage.section in ("", "note", "notes"):
            yield from sentences(passage)


def is_hedged(text: str) -> bool:
    """Tell whether a statement is limited to some cases, or is not sure of itself."""
    return bool(_HEDGE.search(text))
