"""A plain promise in the summary that a simple body plainly breaks."""

import re
from collections.abc import Iterator

from suite_static.analyzer.docstrings import Claims, plain
from suite_static.analyzer.rules._calculations import broken_calculation
from suite_static.analyzer.rules._misses import broken_miss
from suite_static.analyzer.rules._mutation import broken_mutation
from suite_static.analyzer.rules._results import is_simple
from suite_static.analyzer.rules._words import first_sentence
from suite_static.analyzer.rules.rule import Contradiction, Rule, Subject
from suite_static.analyzer.semantics.scopes import Function

_MOST_SENTENCES = 3
_MOST_LINES = 20
_CUE = re.compile(
    r"\b(?:sum|add|total|plus|differ|subtract|minus|product|multipl|times|quotient|ratio|divi|"
    r"remainder|power|squar|cub|twice|doubl|tripl|hal[fv]|averag|mean|median|larg|bigg|great|high|"
    r"long|max|small|short|cheap|less|low|min|[id][ne]cre|[ad]e?scend|a.to.z|z.to.a|a-z|z-a|first|"
    r"alphabetical|reverse|newest|latest|most|earliest|oldest|"
    r"upper|cap|even|odd|positive|negative|second|last|final|"
    r"empty|starts?|begins?|ends?|all|every|any|at least|ceil|floor|round|leading|trailing|keys|"
    r"values|union|intersection|copy|a new|in.?place|modif|mutat|chang|alter|unchanged|unmodified|"
    r"untouched|none|rais)|-1|\w ?[-+*/] \w"
)
"""Some part of every promise. Most sentences have none, and then the body is never looked at."""


def check(subject: Subject) -> Iterator[Contradiction]:
    function = subject.function
    if subject.from_class or function.name == "__init__" or _is_long(function):
        return
    for line, sentence, is_opening in _sentences(subject.claims):
        if not is_simple(function):
            return
        for test in (broken_miss, broken_mutation, broken_calculation)[: 2 + is_opening]:
            if breach := test(subject.program, function, sentence):
                problem, where = breach
                if any(map(subject.program.overrides, where.via)):
                    return
                via = tuple(each.full_name for each in where.via)
                holder = where.function.module
                path = None if holder is function.module else holder.path
                yield Contradiction(problem, "summary", line, where.node.line, path, via)
                return


def _is_long(function: Function) -> bool:
    docstring = function.facts.docstring
    return not docstring or function.facts.end_line - docstring.end_line > _MOST_LINES


def _sentences(claims: Claims) -> Iterator[tuple[int, str, bool]]:
    """Yield each sentence's line, its lower-case text and whether it says what the result is."""
    results = [each.description for each in claims.returns] if len(claims.returns) == 1 else []
    more = [each for each in claims.prose[:1] if not each.section]
    for passage in (claims.summary, *results, *more):
        start = 0
        for _ in range(_MOST_SENTENCES):
            sentence = first_sentence(passage.text[start:])
            if not sentence:
                break
            if _CUE.search(sentence.lower()):
                text = " ".join(plain(sentence).lower().split())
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
