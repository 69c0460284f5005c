"""A summary that describes a sibling function, and not its own."""

import re
from collections import Counter
from difflib import SequenceMatcher

from suite_static.analyzer.docstrings import plain
from suite_static.analyzer.rules._copies import (
    are_different_actions,
    are_opposites,
    counterparts,
    is_action,
    mentions,
    name_stems,
    opening,
    said,
    twins,
)
from suite_static.analyzer.rules._parameters import source_of
from suite_static.analyzer.rules._words import (
    first_sentence,
    split_words,
    stem,
    stems,
    stems_in_code,
)
from suite_static.analyzer.rules.rule import Contradiction, Subject
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.syntax.nodes import walk

_EMPTY_WORDS = stems(
    "a an the of to from for in on at by with as and or is are be has have if it this that all not "
    "no do return get set make create build new value data object type item list base test"
)
_LINKS = stems("of for in on at by with is are if that")
"""What may follow a sentence's topic. Before "to" or "from" stands an input, which twins share."""
_SIZE = re.compile(r"(?<=\d) ?x ?(?=\d)")
_LEADS = stems("return get give fetch go move to the a an")


def copied_summary(subject: Subject) -> Contradiction | None:
    function = subject.function
    found = [(each, _word_for_twin(function, each)) for each in twins(function)]
    found += [(each, _reworded(function, each, *words)) for each, *words in counterparts(function)]
    for twin, word in found:
        if word:
            message = (
                f'speaks of "{word}", so it describes `{twin.qualname}` '
                f"and not `{function.qualname}`"
            )
            return Contradiction(message, "summary", subject.claims.summary.line, function.line)
    return None


def _spoken(function: Function) -> list[str]:
    """Give the words that say what a function is for: the start of its first sentence."""
    return split_words(_SIZE.sub(" ", plain(first_sentence(opening(function)))).partition(": ")[0])


def _word_for_twin(function: Function, twin: Function) -> str | None:
    """Find the word of their shared summary that is true of the twin alone."""
    if function.parent is twin.parent:
        names = function.name, twin.name
    elif function.name == twin.name and function.owner and twin.owner:
        names = function.owner.name, twin.owner.name
    else:
        return None
    mine, theirs = (Counter(name_stems(name)) for name in names)
    only_mine, only_theirs = {*(mine - theirs)}, {*(theirs - mine)}
    is_close = len(only_mine) == len(only_theirs) == 1
    words = _spoken(function)
    if mine == theirs:
        return _twins_direction(split_words(names[0]), split_words(names[1]), words)
    spare = {*(Counter(map(stem, words)) - theirs)} | _linked_words(function)
    if not only_mine or any(mentions(spare, word) for word in only_mine - _EMPTY_WORDS):
        return None
    if (function.parent is not twin.parent and not is_close) or _hands_over(function, twin):
        return None
    is_all_said = only_theirs - _EMPTY_WORDS <= {*map(stem, words)}
    for place, word in enumerate(words):
        if (
            stem(word) in only_theirs
            and is_close
            and _is_opposed(function, min(only_mine), word, place)
        ):
            return word
        is_twins = (stem(word) in only_theirs and is_all_said) or _is_made_by(twin, word)
        if not is_twins or not place or not _is_topic(twin, words, place):
            continue
        if _is_foreign(function, twin, stem(word), only_mine, is_close):
            return word
    return None


def _linked_words(function: Function) -> set[str]:
    """Gather the words of a link that closes the summary, where a function may name itself."""
    return stems(" ".join(re.findall(r"https?://\S+", opening(function))))


def _is_topic(twin: Function, words: list[str], place: int) -> bool:
    """Tell whether a word names the thing itself. One that only qualifies it may fit both."""
    if place + 1 == len(words) or stem(words[place + 1]) in _LINKS:
        return True
    nouns = {word for word in name_stems(twin.name) if not is_action(word)} - _EMPTY_WORDS
    if nouns == {stem(words[place])} and words[place + 1] not in ("to", "from"):
        return True
    return stem(words[place]) in stems(" ".join(each.name for each in twin.parameters))


def _own_words(function: Function, twin: Function) -> set[str]:
    """Gather the words of the lines, comments and docstring included, that the twin lacks."""
    mine, theirs = ({*map(str.strip, source_of(each).splitlines())} for each in (function, twin))
    summary = opening(function)
    return stems(" ".join(line for line in mine - theirs if line.strip("\"'. ") not in summary))


def _twins_direction(mine: list[str], theirs: list[str], words: list[str]) -> str | None:
    """Find "a to b" in the summary of `b_to_a`, whose twin is `a_to_b`."""
    if "to" not in mine[1:-1] or "to" not in words:
        return None
    at, said_at = mine.index("to"), words.index("to")
    source, target = mine[at - 1], mine[at + 1]
    before, after = words[:said_at], words[said_at + 1 :]
    is_turned = (
        target in before and source in after and source not in before and target not in after
    )
    return (
        f"{target} to {source}"
        if is_turned and theirs[at - 1 : at + 2] == [target, "to", source]
        else None
    )


def looks_alike(function: Function, sibling: Function) -> bool:
    """Tell whether two functions have like names and parameters, yet neither is a variant."""
    mine, theirs = stems(function.name), stems(sibling.name)
    is_variant = function.name in sibling.name or sibling.name in function.name
    if is_variant or all(word.isdigit() for word in mine ^ theirs):
        return False
    is_named_alike = 2 * len(mine & theirs) >= max(len(mine), len(theirs))
    counts = [sum(p.default is None for p in each.parameters) for each in (function, sibling)]
    return is_named_alike and counts[0] == counts[1] and not _hands_over(function, sibling)


def _hands_over(function: Function, twin: Function) -> bool:
    """Tell whether one of two siblings is written in terms of the other, or just like it."""
    mine, theirs = ([(n.op, n.text) for n in walk(each.body)] for each in (function, twin))
    if mine == theirs:
        return True
    return function.name != twin.name and any(
        op in ("name", "attr") and text == other.name
        for nodes, other in ((mine, twin), (theirs, function))
        for op, text in nodes
    )


def _is_opposed(function: Function, own: str, word: str, place: int) -> bool:
    if own not in name_stems(function.name) and stem(word) in surroundings(function):
        # A class named for one direction may well have a method for the other.
        return False
    if are_opposites(own, stem(word)):
        return f"un{word}" not in _spoken(function)  # "Packed data to unpacked" has both sides.
    verbs = [each for each in map(stem, _spoken(function)) if is_action(each)]
    is_own_verb = name_stems(function.name)[:1] == (own,)
    return (
        is_own_verb
        and place == 0
        and all(are_different_actions(own, each) for each in verbs)
        and bool(verbs)
    )


def _is_made_by(twin: Function, word: str) -> bool:
    """Tell whether a word names a class that the twin calls."""
    callees = (site.node.children[0].text for site in twin.flow.calls)
    return len(word) > 5 and any(name[:1].isupper() and name.lower() == word for name in callees)


def _is_foreign(
    function: Function, twin: Function, word: str, only_mine: set[str], is_close: bool
) -> bool:
    """Tell whether a word has nothing to do with a function."""
    if word in _EMPTY_WORDS or is_action(word) or len(word) < 3 or function.name[:2] == "__":
        return False
    if mentions(surroundings(function), word) or word in _own_words(function, twin):
        return False
    code, twin_code = stems_in_code([function.body]), stems_in_code([twin.body])
    telling = {own for own in only_mine - _EMPTY_WORDS if len(own) > 2 and not is_action(own)}
    if mentions(twin_code, word) and telling & code:
        return is_close or not all(mentions(twin_code, own) for own in telling & code)
    return is_close and bool(telling) and _is_formula(function) and _is_formula(twin)


def _is_formula(function: Function) -> bool:
    """Tell whether a body is one calculation, so that two which differ give different things."""
    statements = function.body.children
    is_single = len(statements) == 1 and statements[0].op == "return"
    return is_single and any(each.op == "binary" for each in statements[0].children)


def _reworded(function: Function, sibling: Function, own: str, opposite: str) -> str | None:
    """Find the opposite word in a summary that is a light rewording of the sibling's."""
    words, their_words = _spoken(function), _spoken(sibling)
    if mentions(said(opening(function)), own) or opposite not in map(stem, their_words):
        return None
    if not {*name_stems(sibling.name)} - _EMPTY_WORDS <= {*map(stem, words)}:
        return None
    if SequenceMatcher(None, words, their_words).ratio() < 0.6 or len(words) > len(their_words) + 2:
        return None
    # "Undo the lock" and "Stop showing" say the same as "unlock" and "hide".
    at = next((place for place, word in enumerate(words) if stem(word) == opposite), None)
    if at is None or not {*map(stem, words[:at])} <= {*map(stem, their_words)} | _LEADS:
        return None
    return words[at]


def surroundings(function: Function) -> set[str]:
    """Gather the words of a function's name, signature and body, and of its class's header."""
    facts, owner = function.facts, function.owner
    nodes = [function.body, *facts.decorators, *(owner.facts.bases if owner else ())]
    nodes += filter(None, [facts.returns, *(each.annotation for each in facts.parameters)])
    names = " ".join([function.qualname, *(each.name for each in facts.parameters)])
    return stems_in_code(nodes) | stems(names)
