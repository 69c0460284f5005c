"""What the words in names and summaries mean: opposites, actions, and words that say nothing."""

import re
from collections.abc import Collection
from functools import lru_cache

from suite_static.analyzer.claims.words import split_words, stem, stems
from suite_static.analyzer.docstrings.markup import plain
from suite_static.analyzer.syntax.facts import Docstring

_OPPOSITES = (
    "next/prev next/previous first/last min/max minimum/maximum left/right top/bottom upper/lower "
    "start/end start/stop begin/end open/close enable/disable show/hide read/write encode/decode "
    "encrypt/decrypt compress/decompress serialize/deserialize add/remove push/pop lock/unlock "
    "pack/unpack row/col row/column width/height horizontal/vertical input/output before/after "
    "forward/backward ascending/descending increment/decrement increase/decrease "
    "connect/disconnect subscribe/unsubscribe register/unregister upload/download import/export "
    "send/receive deposit/withdraw source/target sin/cos latitude/longitude even/odd x/y y/z x/z "
    "login/logout activate/deactivate acquire/release load/save follow/unfollow "
    "positive/negative oldest/newest parent/child head/tail up/down pause/resume"
)
_ACTIONS = (
    "remove delete drop destroy erase discard purge unregister clear",
    "get fetch retrieve inspect read load find list show describe query look view download",
    "create add make insert register append new update edit modify change rename set patch",
    "start resume",
    "stop pause kill cancel",
    "enable activate",
    "disable deactivate",
)
_ACTION_OF = {stem(verb): kind for kind, verbs in enumerate(_ACTIONS) for verb in verbs.split()}
_PAIRS = [stems(pair) for pair in _OPPOSITES.split()]
_SHORT_FORMS = {"minimum": "min", "maximum": "max", "previous": "prev", "column": "col"}
_SHORT_FORMS |= {"w": "width", "h": "height"}
# A blank line, a field such as ":param", or a heading such as "Args:"
_SUMMARY_END = re.compile(r"\n[ ]*(?:\n|[:@>]|\w+:\n)")
# The end of the first sentence or clause
_TOPIC_END = re.compile(r"(?<!e\.g)(?<!i\.e)[.!?:] ")
# The "x" of "3x4", which is no axis
_SIZE = re.compile(r"(?<=\d) ?x ?(?=\d)")

EMPTY_WORDS = stems(
    "a an the of to from for in on at by with as and or is are be has have if it this that all not "
    "no do return get set make create build new value data object type item list base test"
)


@lru_cache(maxsize=4096)
def key_words(text: str) -> tuple[str, ...]:
    """Give the stems of a name or a sentence in order."""
    found = map(stem, split_words(text))
    return tuple(_SHORT_FORMS.get(word, word) for word in found)


@lru_cache(maxsize=4096)
def opposites(word: str) -> tuple[str, ...]:
    return tuple(sorted(other for pair in _PAIRS if word in pair for other in pair - {word}))


def is_action(word: str) -> bool:
    return word in _ACTION_OF


def are_different_actions(first: str, second: str) -> bool:
    return is_action(first) and is_action(second) and _ACTION_OF[first] != _ACTION_OF[second]


def mentions(words: Collection[str], word: str) -> bool:
    """Look generously for a word: it may be cut short, or run together with another."""
    return word in words or any(
        (len(word) > 2 and word in other) or (len(other) > 2 and word.startswith(other))
        for other in words
    )


def summary_of(docstring: Docstring | None) -> str:
    """Give the first paragraph without reading the rest, to compare many docstrings."""
    text = docstring.text[:1000].strip() if docstring else ""
    return " ".join(_SUMMARY_END.split(text, 1)[0].split()).rstrip(".")


def topic_words(summary: str) -> list[str]:
    """Give the words that say what a function is for: the start of its first sentence."""
    return split_words(_SIZE.sub(" ", _TOPIC_END.split(plain(summary), 1)[0]))
