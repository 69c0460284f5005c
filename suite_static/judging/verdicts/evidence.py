"""Find a model's quotation in the text that it was shown.

Spacing, wrapping, kinds of quote and elisions are forgiven. A changed or added word is not.
"""

import re
from collections.abc import Iterator

from suite_static.judging.prompt.excerpts import Excerpt

_TOKEN = re.compile(r"\w+|[^\w\s]")
_ELISION = re.compile(r"\[\.\.\.\]|\.\.\.+|…|\n")
_CODE_FENCE = re.compile(r"^```\w*\n|\n?```$")
_TYPOGRAPHY = str.maketrans('"\u2018\u2019\u201c\u201d\u2013\u2014', "'''''--")
_NOISE = {"`", "\\"}
_PROSE_NOISE = _NOISE | set("'*.,:;")
_NEGATIONS = {"not", "never", "no", "t"}
_SHORT_GAP = 3


def locate(quote: str, excerpt: Excerpt, *, prose: bool = False) -> int | None:
    """Return the index of the excerpt's line where the quotation starts, or None."""
    found = list(_tokens(excerpt.text, prose))
    words = [word for word, _ in found]
    for pieces in _readings(quote.strip(), prose):
        start = _tightest(pieces, words)
        if start is not None:
            return _prefer_exact(quote, excerpt, found[start][1])
    return None


def _prefer_exact(quote: str, excerpt: Excerpt, row: int) -> int:
    """Of lines that differ only in what is forgiven, take the one that was really quoted."""
    rows = [text.strip() for text in excerpt.text.split("\n")]
    return rows.index(quote.strip()) if quote.strip() in rows else row


def _readings(quote: str, prose: bool) -> Iterator[list[list[str]]]:
    """The quotation as one run of tokens, then as several with gaps between them."""
    quote = _CODE_FENCE.sub("", quote)
    for text in dict.fromkeys((quote, quote.replace("\\n", "\n"), quote.strip("\"'"))):
        for parts in ([text], _ELISION.split(text)):
            pieces = [[word for word, _ in _tokens(part, prose)] for part in parts]
            pieces = [piece for piece in pieces if piece]
            has_word = any(re.match(r"\w", word) for piece in pieces for word in piece)
            # Single words, far apart, can be found in almost anything.
            if has_word and (len(pieces) == 1 or max(map(len, pieces)) > 1):
                yield pieces


def _tokens(text: str, prose: bool) -> Iterator[tuple[str, int]]:
    text = text.translate(_TYPOGRAPHY)
    if prose:
        text = re.sub(r":\w+:(?=`)|(?<=`)~", "", text.casefold())
    text = re.sub(r",(?=\s*(?:[)\]}]|\Z))", "", text)
    noise = _PROSE_NOISE if prose else _NOISE
    for row, line in enumerate(text.split("\n")):
        yield from ((word, row) for word in _TOKEN.findall(line) if word not in noise)


def _tightest(pieces: list[list[str]], words: list[str]) -> int | None:
    spans = []
    for start in _occurrences(pieces[0], words, 0):
        end = _end_of(pieces[1:], words, start + len(pieces[0]))
        if end is not None:
            spans.append((end - start, start))
    return min(spans)[1] if spans else None


def _end_of(pieces: list[list[str]], words: list[str], end: int) -> int | None:
    for piece in pieces:
        start = next(_occurrences(piece, words, end), None)
        if start is None or (start - end <= _SHORT_GAP and _NEGATIONS & {*words[end:start]}):
            return None
        end = start + len(piece)
    return end


def _occurrences(piece: list[str], words: list[str], first: int) -> Iterator[int]:
    for start in range(first, len(words) - len(piece) + 1):
        if words[start] == piece[0] and words[start : start + len(piece)] == piece:
            yield start
