"""The words of names and sentences, in a form that can be compared."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from keyword import iskeyword

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_LETTER = re.compile(r"\w")
_LONGEST_WORD = 80


def split_words(text: str) -> list[str]:
    """Split at spaces, punctuation, underscores and changes of case, into lower-case words."""
    return [word.lower() for word in _WORD.findall(text)]


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """Give one spelling for a word's plural, past and so on. It need not be a word."""
    import snowballstemmer

    return str(snowballstemmer.stemmer("english").stemWord(word[:_LONGEST_WORD]))


def stems(text: str) -> set[str]:
    return set(map(stem, split_words(text)))


def has_word(text: str, word: str) -> bool:
    return word in text and find_word(text, word) >= 0


def find_word(text: str, word: str, after: str = "") -> int:
    """Locate a whole word, best one that follows `after` in any case. -1 if there is none."""
    for start in (max(text.lower().find(after), 0) if after else 0, 0):
        at = text.find(word, start)
        while at >= 0:
            if not (_LETTER.match(text, at + len(word)) or (at and _LETTER.match(text, at - 1))):
                return at
            at = text.find(word, at + 1)
    return -1


def resembles(first: str, second: str) -> bool:
    """Tell whether one name could be a misspelling of the other, or a shorter form of it."""
    short, long = sorted((first.lower(), second.lower()), key=len)
    is_word = f"_{short}_" in f"_{long}_"
    # Two letters match by chance, but a keyword can only be short for some other name.
    is_part = (is_word or long.startswith(short)) if short[2:] else is_word and iskeyword(short)
    return is_part or is_misspelling(short.replace("_", ""), long.replace("_", ""))


def is_misspelling(first: str, second: str) -> bool:
    """Tell whether two words differ by a slip: one edit, or two in a long word. Case is no edit."""
    first, second = first.lower()[:_LONGEST_WORD], second.lower()[:_LONGEST_WORD]
    longest = max(len(first), len(second))
    return _distance(first, second) <= (longest > 3) + (longest > 9)


def _distance(first: Sequence[str], second: Sequence[str]) -> int:
    import rapidfuzz

    return rapidfuzz.distance.OSA.distance(first, second)


def closest(word: str, candidates: Iterable[str]) -> str | None:
    """Find the one candidate of which `word` may be a misspelling."""
    alike = {other for other in candidates if other != word and is_misspelling(word, other)}
    return alike.pop() if len(alike) == 1 else None


def likeliest(name: str, candidates: Iterable[str]) -> str | None:
    """Find what a stale name has become: respelt, or with one word added, dropped or replaced."""
    from rapidfuzz.fuzz import ratio

    alike = lookalikes(name, candidates)
    alike = [other for other in alike if is_misspelling(name, other)] or alike
    return max(alike, key=lambda other: ratio(name, other), default=None)


def lookalikes(name: str, candidates: Iterable[str]) -> list[str]:
    """List, in order, the candidates among which `likeliest` chooses."""
    words, folded = split_words(name), name.lower()[:_LONGEST_WORD]
    # Quick tests come first, since the candidates may be all the names of a project.
    shares_word = re.compile("|".join(words), re.IGNORECASE).search
    return sorted(
        other
        for other in {*candidates} - {name}
        if (abs(min(len(other), _LONGEST_WORD) - len(folded)) <= 2 and is_misspelling(name, other))
        or (shares_word(other) and _is_reworded(words, split_words(other)))
    )


def spelt_like(name: str, words: frozenset[str]) -> list[str]:
    """List the other words that share nearly all of a name's letters. It is quick for very many."""
    from rapidfuzz import fuzz, process, utils

    plain, table = utils.default_process(name[:_LONGEST_WORD]), _by_length(words)
    # A word that is much longer or shorter cannot reach the score.
    near = (
        table[size] for size in table if 200 * min(size, len(plain)) >= 85 * (size + len(plain))
    )
    return sorted(
        written[at]
        for written, spellings in near
        for *_, at in process.extract(
            plain, spellings, scorer=fuzz.ratio, score_cutoff=85, limit=None
        )
        if written[at] != name
    )


@lru_cache(maxsize=4)
def _by_length(words: frozenset[str]) -> dict[int, tuple[list[str], list[str]]]:
    """Give the words as written and as compared, so that each search need not prepare them."""
    from rapidfuzz.utils import default_process

    table: dict[int, tuple[list[str], list[str]]] = {}
    for word in words:
        written, spellings = table.setdefault(len(plain := default_process(word)), ([], []))
        written.append(word)
        spellings.append(plain)
    return table


def is_capitalised(name: str) -> bool:
    return name.lstrip("_")[:1].isupper()


def _is_reworded(first: list[str], second: list[str]) -> bool:
    if len(first) == len(second) < 3:
        return first == second
    return bool(first and second) and _distance(first, second) <= 1


def is_same_series(first: str, second: str) -> bool:
    """Tell whether two names differ only in their number or letter: `row1`, `row_b`."""
    return len({re.sub(r"(?:\d+|_[a-z])$", "", name) for name in (first, second)}) == 1
