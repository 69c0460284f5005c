"""A plain promise that the code plainly breaks."""

from collections.abc import Iterator

from suite_static.analyzer.claims.promises import OPERATIONS, PromiseClaim
from suite_static.analyzer.claims.words import stems
from suite_static.analyzer.rules.rule import Answer, Rule, Subject
from suite_static.analyzer.semantics.calculations import (
    calculation_of,
    raising_lookup,
    returned_argument,
)
from suite_static.analyzer.semantics.effects import changed_arguments, outside_effects
from suite_static.analyzer.semantics.signatures import passed_parameters
from suite_static.analyzer.semantics.summaries import Evidence

_Broken = Iterator[tuple[str, Evidence]]
_EFFECTS = {"network": "use the network", "files": "change files", "processes": "start a process"}


def check(subject: Subject) -> Iterator[Answer]:
    for promise in () if subject.from_class else subject.claims(PromiseClaim):
        for message, evidence in _TESTS[promise.kind](subject, promise):
            yield subject.contradiction(message, "summary", promise, evidence)
            return


def _other_operation(subject: Subject, promise: PromiseClaim) -> _Broken:
    function = subject.function
    names = stems(" ".join(parameter.name for parameter in function.parameters))
    found = calculation_of(subject.program, function) if promise.other_words <= names else None
    if not found or found.operation == promise.what:
        return
    if any({promise.what, found.operation} <= group.keys() for group in OPERATIONS):
        yield f'promises "{promise.what}", but the code gives "{found.operation}"', found.evidence


def _has_effect(subject: Subject, promise: PromiseClaim) -> _Broken:
    # A read-only property is one that cannot be set.
    effects = (
        () if subject.function.accessor else outside_effects(subject.program, subject.function)
    )
    for effect in effects:
        if effect.kind == promise.what:
            message = f"promises not to {_EFFECTS[effect.kind]}, but it calls `{effect.what}`"
            yield message, effect.evidence


def _changes_argument(subject: Subject, promise: PromiseClaim) -> _Broken:
    function = subject.function
    first = [] if function.receives else passed_parameters(function)[:1]
    meant = [promise.what] if promise.what else [parameter.name for parameter in first]
    for effect in changed_arguments(subject.program, function):
        if promise.what == "*" or effect.what.lower() in meant:
            message = f"promises to leave `{effect.what}` as it was, but the code changes it"
            yield message, effect.evidence


def _returns_original(subject: Subject, promise: PromiseClaim) -> _Broken:
    function = subject.function
    if returned := returned_argument(function):
        name, line = returned
        # A method that only hands its argument back is usually a hook for subclasses to fill.
        is_all_it_does = (
            not function.owner and not function.flow.calls and len(function.flow.reads) == 1
        )
        if is_all_it_does or name in (e.what for e in changed_arguments(subject.program, function)):
            message = f"promises a new object, but the code returns `{name}` itself"
            yield message, Evidence(function, line)


def _raises_on_miss(subject: Subject, promise: PromiseClaim) -> _Broken:
    if line := raising_lookup(subject.function):
        yield "promises None for a miss, but the code raises", Evidence(subject.function, line)


_TESTS = {
    "operation": _other_operation,
    "no effect": _has_effect,
    "unchanged": _changes_argument,
    "copy": _returns_original,
    "none on miss": _raises_on_miss,
}

RULE = Rule(
    name="broken-promise",
    summary="The docstring makes a plain promise that the code plainly breaks.",
    explanation=(
        "It gives only suspicions, since it reads prose. A promise of no effect, such as "
        '"read-only" or "makes no network calls", is followed through the callees to a call that '
        "uses the network, changes files or starts a process. A promise of a copy, or to leave an"
        " argument alone, is held against what happens to it. A body that is one operation on its"
        " arguments is compared with the operation that the summary names, such as a sum or a "
        "product."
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
        '''
from urllib.request import urlopen

def _refresh(url):
    return urlopen(url).read()

def cached(cache, url):
    """Look the page up. Makes no network calls."""
    return cache.get(url) or _refresh(url)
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
