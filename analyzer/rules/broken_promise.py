"""A plain promise in the summary that a simple body plainly breaks."""

import re
from collections.abc import Iterator

from suite_static.analyzer.docstrings import Claims, Passage, plain
from suite_static.analyzer.rules._calculations import broken_calculation
from suite_static.analyzer.rules._misses import broken_miss
from suite_static.analyzer.rules._mutation import broken_mutation
from suite_static.analyzer.rules._results import is_simple
from suite_static.analyzer.rules._words import first_sentence
from suite_static.analyzer.rules.rule import Contradiction, Rule, Subject

_MOST_SENTENCES = 3


def check(subject: Subject) -> Iterator[Contradiction]:
    function = subject.function
    if subject.from_class or function.name == "__init__" or not is_simple(function):
        return
    for line, sentence, is_opening in _sentences(subject.claims):
        for test in (broken_miss, broken_mutation, broken_calculation)[: 2 + is_opening]:
            if breach := test(subject.program, function, sentence):
                problem, where = breach
                holder = where.function.module
                path = None if holder is function.module else holder.path
                message = f"The docstring {problem}."
                yield Contradiction(message, "summary", line, where.node.line, path, where.via)
                return


def _sentences(claims: Claims) -> Iterator[tuple[int, str, bool]]:
    """Yield each sentence's line, its lower-case text and whether it says what the result is."""
    results = [each.description for each in claims.returns] if len(claims.returns) == 1 else []
    more = [each for each in claims.prose[:1] if not each.section]
    passage: Passage
    for passage in (claims.summary, *results, *more):
        start = 0
        for _ in range(_MOST_SENTENCES):
            sentence = first_sentence(passage.text[start:])
            if not sentence:
                break
            text = re.sub(r"\s+", " ", plain(sentence)).lower().strip()
            yield passage.line_at(start), text, start == 0 and passage not in more
            start += len(sentence) + 2


RULE = Rule(
    name="broken-promise",
    summary="The summary makes a plain promise that a simple body plainly breaks.",
    explanation=(
        "The promises are a fixed table: the operation and the order of its operands, largest or "
        "smallest, sort direction, a copy or a change in place, None or an exception on a miss, "
        "and pairs such as upper and lower case, even and odd, first and last. The result is "
        "followed through locals and simple callees. Negations, conditions and longer bodies are "
        "left to a model."
    ),
    check=check,
    should_fail=(
        '''
def multiply(x, y):
    """Multiplies x by y."""
    return x + y
''',
        '''
def ranking(scores):
    """Return the scores from highest to lowest."""
    return sorted(scores)
''',
        '''
def ordered(cards):
    """Return a sorted copy of the cards."""
    cards.sort()
    return cards
''',
        '''
def find(users, name):
    """Return the user, or None if there is no such name."""
    return users[name]
''',
    ),
    should_pass=(
        '''
def multiply(x, y):
    """Multiply two probabilities, given as logarithms."""
    return x + y
''',
        '''
def workers(cores, limit):
    """Return the maximum number of workers to start."""
    return min(cores, limit)
''',
    ),
)
