"""The words of names, sentences and code, in a form that can be compared."""

import re
from collections.abc import Iterable
from functools import lru_cache

from suite_static.analyzer.syntax.nodes import Node, walk

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)[.!?](?:\s|$)")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|(?<!s)s)$")
_LONGEST_SENTENCE = 300
_SAME = {
    "previous": "prev",
    "column": "col",
    "columns": "col",
    "minimum": "min",
    "maximum": "max",
    "uppercase": "upper",
    "lowercase": "lower",
    "indices": "index",
    "children": "child",
}


def split_words(text: str) -> list[str]:
    """Split at spaces, punctuation, underscores and changes of case, into lower-case words."""
    return [word.lower() for word in _WORD.findall(text)]


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """Give one spelling for a word's plural, past and so on. It need not be a word."""
    word = _SAME.get(word) or _ENDING.sub("", re.sub(r"(?<=\w\w)ie[sd]$", "y", word))
    if len(word) > 3 and (word[-1] == "e" or word[-1] == word[-2]):
        return word[:-1]
    return word


def stems(text: str) -> set[str]:
    return set(map(stem, split_words(text)))


def stems_in_code(nodes: Iterable[Node]) -> set[str]:
    """Gather the words of the names and strings under some nodes."""
    return stems(" ".join(node.text[:200] for root in nodes for node in walk(root)))


def first_sentence(text: str) -> str:
    """Cut a text at its first full stop. An overlong sentence gives nothing."""
    end = _SENTENCE_END.search(text, 0, _LONGEST_SENTENCE + 2)
    sentence = text[: end.start()] if end else text
    return sentence if len(sentence) <= _LONGEST_SENTENCE else ""
