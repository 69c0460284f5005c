"""Find the sibling function that a sentence was copied from, and the word that gives it away."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from functools import lru_cache

from suite_static.analyzer.claims.vocabulary import (
    EMPTY_WORDS,
    are_different_actions,
    is_action,
    key_words,
    mentions,
    opposites,
    summary_of,
    topic_words,
)
from suite_static.analyzer.claims.words import split_words, stems
from suite_static.analyzer.docstrings import parse_docstring
from suite_static.analyzer.semantics.scopes import Function, Module
from suite_static.analyzer.syntax.nodes import Node, walk

_BOILERPLATE = 12
"""A summary that more functions share is meant to be general."""


def is_opposite(function: Function, word: str) -> bool:
    """Tell whether a word is the opposite of one in a function's name."""
    return any(key_words(word)[-1] in opposites(own) for own in key_words(function.name))


def summary_origins(function: Function) -> Iterator[tuple[Function, str]]:
    """Yield each sibling of which the summary is true, with the word that fits only that one."""
    alike = _by_summary(function.module)[_summary(function)]
    for twin in alike if len(alike) <= _BOILERPLATE else ():
        if twin is not function and (word := _word_of_twin(function, twin)):
            yield twin, word


def result_origins(function: Function, sentence: str) -> Iterator[tuple[Function, str]]:
    """Yield each sibling that describes its result in the same words, which fit only that one."""
    said = [word for word in split_words(sentence) if key_words(word)[-1] not in EMPTY_WORDS]
    own = key_words(_summary(function))
    known = {*own, *key_words(function.qualname)}
    foreign = [word for word in said if len(word) > 1 and not mentions(known, key_words(word)[-1])]
    # A method that gives its own class may have been copied from another class, with its name.
    gives_own_class = function.facts.returns and function.facts.returns.text == function.parent.name
    for twin in function.module.documented if foreign else ():
        is_cousin = twin.parent is not function.parent
        is_related = not is_cousin or (gives_own_class and twin.name == function.name)
        if not is_related or sentence[:40] not in twin.docstrings[-1].text:
            continue
        theirs, stemmed = key_words(_summary(twin)), key_words(" ".join(said))
        # The sentence spells the twin's name, or repeats a summary that was then reworded here.
        is_named = _telling(sentence) == _telling((twin.parent if is_cousin else twin).name)
        is_reworded = (
            len(said) > 1
            and not is_cousin
            and {*stemmed} <= {*theirs}
            and SequenceMatcher(None, own, theirs).ratio() > 0.7
        )
        if (is_named or is_reworded) and not is_written_with(function, twin):
            code = _words_under([function.body])
            yield from ((twin, word) for word in foreign if not mentions(code, key_words(word)[-1]))


def is_look_alike(function: Function, sibling: Function) -> bool:
    """Tell whether two siblings have like names and parameters, yet neither is a variant."""
    mine, theirs = stems(function.name), stems(sibling.name)
    is_variant = function.name in sibling.name or sibling.name in function.name
    if sibling.parent is not function.parent or is_variant or all(map(str.isdigit, mine ^ theirs)):
        return False
    is_named_alike = 2 * len(mine & theirs) >= max(len(mine), len(theirs))
    counts = {sum(p.default is None for p in found.parameters) for found in (function, sibling)}
    return is_named_alike and len(counts) == 1 and not is_written_with(function, sibling)


@lru_cache(maxsize=2)
def _by_summary(module: Module) -> dict[str, list[Function]]:
    by_summary = defaultdict(list)
    for function in module.functions:
        by_summary[_summary(function)].append(function)
    return by_summary


def _telling(text: str) -> list[str]:
    return [word for word in key_words(text) if word not in EMPTY_WORDS]


def _summary(function: Function) -> str:
    return summary_of(function.facts.docstring)


def _word_of_twin(function: Function, twin: Function) -> str | None:
    """Find the word of their shared summary that is true of the twin alone."""
    if function.parent is twin.parent:
        names = function.name, twin.name
    elif function.name == twin.name and function.owner and twin.owner:
        names = function.owner.name, twin.owner.name
    else:
        return None
    mine, theirs = (Counter(key_words(name)) for name in names)
    only_mine, only_theirs = {*(mine - theirs)}, {*(theirs - mine)}
    is_close = len(only_mine) == len(only_theirs) == 1
    words = topic_words(_summary(function))
    said = [key_words(word)[-1] for word in words]
    spare = {*(Counter(key_words(_summary(function))) - theirs)}
    if only_mine <= spare or any(mentions(spare, word) for word in only_mine - EMPTY_WORDS):
        return None
    if (function.parent is not twin.parent and not is_close) or is_written_with(function, twin):
        return None
    is_all_said = only_theirs - EMPTY_WORDS <= {*said}
    taken = key_words(" ".join(parameter.name for parameter in twin.parameters))
    for place, word in enumerate(said):
        if word in only_theirs and is_close and _is_opposed(function, min(only_mine), said, place):
            return words[place]
        # The first word is a verb, and before "to" or "from" stands an input.
        is_input = said[place + 1 : place + 2] in (["to"], ["from"]) and word not in taken
        is_theirs = place and not is_input and is_all_said and word in only_theirs
        if is_theirs and _is_foreign(function, twin, word, only_mine):
            return words[place]
    return None


def is_written_with(function: Function, sibling: Function) -> bool:
    """Tell whether one of two siblings is written in terms of the other, or just like it."""
    mine, theirs = ([(n.op, n.text) for n in walk(f.body)] for f in (function, sibling))
    return mine == theirs or (
        function.name != sibling.name
        and any(
            op in ("name", "attr") and text == other.name
            for nodes, other in ((mine, sibling), (theirs, function))
            for op, text in nodes
        )
    )


def _is_opposed(function: Function, own: str, said: list[str], place: int) -> bool:
    name = key_words(function.name)
    if own not in name and said[place] in _words_in(function):
        return False  # A class named for one direction may well have a method for the other.
    if said[place] in opposites(own):
        return True
    verbs = list(filter(is_action, said))
    is_other_verb = bool(verbs) and all(are_different_actions(own, verb) for verb in verbs)
    return name[:1] == (own,) and place == 0 and is_other_verb


def _is_foreign(function: Function, twin: Function, word: str, only_mine: set[str]) -> bool:
    """Tell whether a word of the twin's name has nothing to do with a function."""
    if word in EMPTY_WORDS or len(word) < 2 or function.name[:2] == "__" or not only_mine:
        return False
    if mentions(_words_in(function), word) or word in _details(function) - _details(twin):
        return False
    if function.parent is twin.parent and stems(function.name) & stems(twin.name):
        return True
    # Names with nothing in common may be synonyms, unless each body goes by its own.
    distinct = {own for own in only_mine - EMPTY_WORDS if len(own) > 2 and not is_action(own)}
    is_twins = mentions(_words_under([twin.body]), word) and not is_action(word)
    return is_twins and bool(distinct & _words_under([function.body]))


def _words_in(function: Function) -> set[str]:
    """Gather the words of a function's name, signature and body, and of its class's header."""
    facts, owner = function.facts, function.owner
    nodes = [function.body, *facts.decorators, *(owner.facts.bases if owner else ())]
    nodes += filter(None, [facts.returns, *(found.annotation for found in facts.parameters)])
    names = " ".join([function.qualname, *(found.name for found in facts.parameters)])
    return _words_under(nodes) | {*key_words(names)}


def _words_under(roots: Iterable[Node]) -> set[str]:
    return {word for root in roots for node in walk(root) for word in key_words(node.text[:200])}


def _details(function: Function) -> set[str]:
    """Gather the words of the docstring after its summary."""
    parsed = parse_docstring(function.docstrings[-1])
    return {word for passage in parsed.details() for word in key_words(passage.text)}
