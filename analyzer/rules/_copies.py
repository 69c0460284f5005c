"""Tell which of two namesakes or siblings a shared sentence is about."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from suite_static.analyzer.docstrings import plain
from suite_static.analyzer.rules._words import split_words, stem, stems
from suite_static.analyzer.semantics.scopes import Function, Module

_OPPOSITES = (
    "next/prev first/last min/max left/right top/bottom upper/lower start/end start/stop "
    "begin/end open/close enable/disable show/hide read/write encode/decode encrypt/decrypt "
    "compress/decompress serialize/deserialize add/remove push/pop lock/unlock pack/unpack "
    "row/col width/height horizontal/vertical input/output before/after forward/backward "
    "ascending/descending increment/decrement increase/decrease connect/disconnect "
    "subscribe/unsubscribe register/unregister upload/download import/export send/receive "
    "deposit/withdraw source/target sin/cos latitude/longitude even/odd x/y y/z x/z "
    "login/logout activate/deactivate acquire/release load/save keys/values follow/unfollow "
    "positive/negative oldest/newest parent/child head/tail up/down pause/resume"
)
_ACTIONS = (
    "remove delete drop destroy erase discard purge unregister clear",
    "get fetch retrieve inspect read load find list show describe query look view download",
    "create add make insert register append new",
    "update edit modify change rename set patch",
    "start resume",
    "stop pause kill cancel",
    "enable activate",
    "disable deactivate",
)
_ACTION_OF = {stem(verb): kind for kind, verbs in enumerate(_ACTIONS) for verb in verbs.split()}
_PAIRS = [stems(pair) for pair in _OPPOSITES.split()]
_OPPOSITES_OF = {
    word: sorted(other for pair in _PAIRS if word in pair for other in pair - {word})
    for word in set().union(*_PAIRS)
}
_BOILERPLATE = 12
"""A summary that more functions share is meant to be general."""
_PARAGRAPH_END = re.compile(r"\n[ ]*(?:\n|[:@>]|\w+:\n)")


def are_opposites(first: str, second: str) -> bool:
    return second in _OPPOSITES_OF.get(first, ())


def are_different_actions(first: str, second: str) -> bool:
    """Tell whether two stems are verbs that cannot name the same deed."""
    kinds = _ACTION_OF.get(first), _ACTION_OF.get(second)
    # Creating and updating are often one operation.
    return None not in kinds and kinds[0] != kinds[1] and set(kinds) != {2, 3}


def is_action(word: str) -> bool:
    return word in _ACTION_OF


@lru_cache(maxsize=4096)
def name_stems(name: str) -> tuple[str, ...]:
    """Split a name into stems, reading `xmin` as two."""
    spaced = re.sub(r"^([xyz])(?=min|max|label|lim|scale|axis)", r"\1_", name)
    return tuple(map(stem, split_words(spaced)))


def mentions(words: set[str], word: str) -> bool:
    """Look generously for a word: it may be cut short, or run together with another."""
    return word in words or any(
        (len(word) > 2 and word in each) or (len(each) > 2 and word.startswith(each))
        for each in words
    )


def opening(function: Function) -> str:
    """Give the first paragraph of a function's own docstring, without reading the rest."""
    text = function.facts.docstring.text[:1000].strip() if function.facts.docstring else ""
    return " ".join(_PARAGRAPH_END.split(text, 1)[0].split()).rstrip(".")


def twins(function: Function) -> list[Function]:
    """List the module's other functions whose docstrings open with the same paragraph."""
    alike = _by_opening(function.module)[opening(function)]
    return [] if len(alike) > _BOILERPLATE else [each for each in alike if each != function]


def counterparts(function: Function) -> Iterator[tuple[Function, str, str]]:
    """Yield the siblings whose names differ by one opposite word, with this word and theirs."""
    words = name_stems(function.name)
    for place, word in enumerate(words):
        for opposite in _OPPOSITES_OF.get(word, ()):
            key = (function.parent, *words[:place], opposite, *words[place + 1 :])
            if sibling := _by_name(function.module).get(key):
                yield sibling, word, opposite


@lru_cache(maxsize=2)
def _by_opening(module: Module) -> dict[str, list[Function]]:
    by_opening = defaultdict(list)
    for function in module.functions:
        by_opening[opening(function)].append(function)
    by_opening[""] = []
    return by_opening


@lru_cache(maxsize=2)
def _by_name(module: Module) -> dict[tuple[object, ...], Function]:
    return {(each.parent, *name_stems(each.name)): each for each in module.functions}


def said(text: str) -> set[str]:
    """Give the stems of a sentence of a docstring."""
    return stems(plain(text))
