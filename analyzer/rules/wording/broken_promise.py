"""A plain promise that the code plainly breaks."""

from collections.abc import Iterator

from suite_static.analyzer.claims.words import stems
from suite_static.analyzer.docstrings.prose.promises import OPERATIONS, Promise, promises
from suite_static.analyzer.doubts.general import LOOSE_PROSE
from suite_static.analyzer.rules.rule import Contradiction, Rule, Silence, Subject
from suite_static.analyzer.semantics.calculations import calculation_of
from suite_static.analyzer.semantics.effects import argument_in, changed_arguments, outside_effects
from suite_static.analyzer.semantics.signatures import passed_parameters
from suite_static.analyzer.semantics.summaries import Evidence

_Broken = Iterator[tuple[str, Evidence]]
_BUILDERS = frozenset({"sorted", "reversed", "list", "set", "dict"})
_EFFECTS = {"network": "use the network", "files": "change files", "processes": "start a process"}


def check(subject: Subject) -> Iterator[Contradiction | Silence]:
    for promise in () if subject.from_class else promises(subject.parsed):
        if broken := next(_TESTS[promise.kind](subject, promise), None):
            message, evidence = broken
            yield subject.contradiction(
                message, "summary", promise.line, evidence, doubts=[LOOSE_PROSE]
            )
            return
        yield Silence("summary", f"it {promise}, and nothing in the code plainly breaks that")


def _other_operation(subject: Subject, promise: Promise) -> _Broken:
    function = subject.function
    names = stems(" ".join(parameter.name for parameter in function.parameters))
    found = calculation_of(subject.program, function) if promise.other_words <= names else None
    if found and found.operation == promise.what:
        if promise.operands[::-1] == found.operands != promise.operands:
            yield "has the operands the other way round from the code", found.evidence
    elif found and any({promise.what, found.operation} <= group.keys() for group in OPERATIONS):
        yield f'promises "{promise.what}", but the code gives "{found.operation}"', found.evidence


def _has_effect(subject: Subject, promise: Promise) -> _Broken:
    # A read-only property is one that cannot be set.
    effects = (
        () if subject.function.accessor else outside_effects(subject.program, subject.function)
    )
    for effect in effects:
        if effect.kind == promise.what:
            message = f"promises not to {_EFFECTS[effect.kind]}, but it calls `{effect.what}`"
            yield message, effect.evidence


def _changes_argument(subject: Subject, promise: Promise) -> _Broken:
    function = subject.function
    first = [] if function.receives else passed_parameters(function)[:1]
    meant = [promise.what] if promise.what else [parameter.name for parameter in first]
    for effect in changed_arguments(subject.program, function):
        if effect.what.lower() in meant:
            message = f"promises to leave `{effect.what}` as it was, but the code changes it"
            yield message, effect.evidence


def _returns_original(subject: Subject, promise: Promise) -> _Broken:
    function = subject.function
    # A method that only hands its argument back is usually a hook for subclasses to fill.
    is_all_it_does = not function.owner and len(function.body.children) == 1
    for site in function.flow.returns if len(function.flow.returns) == 1 else ():
        name = argument_in(function, site.node.value)
        changes = changed_arguments(subject.program, function) if name else ()
        if name and (is_all_it_does or any(name == effect.what for effect in changes)):
            message = f"promises a new object, but the code returns `{name}` itself"
            yield message, Evidence(function, site.node.line)


def _changes_nothing(subject: Subject, promise: Promise) -> _Broken:
    function, statements = subject.function, subject.function.body.children
    is_only_a_value = len(statements) == 1 and statements[0].op in ("return", "assign")
    calls = (site.node.callee.text for site in function.flow.calls)
    if is_only_a_value and not function.flow.stores and _BUILDERS.issuperset(calls):
        message = "promises a change in place, but the code only builds a new object"
        yield message, Evidence(function, statements[0].line)


def _raises_on_miss(subject: Subject, promise: Promise) -> _Broken:
    function = subject.function
    *before, last = function.body.children or [function.body]
    is_lookup = last.op == "return" and last.value.op == "index" and not before
    is_search = last.op == "raise" and [statement.op for statement in before] == ["for"]
    returned = (site.node.value.op for site in function.flow.returns)
    if (is_lookup and argument_in(function, last.value.value)) or (
        is_search and all(op == "name" for op in returned)
    ):
        yield "promises None for a miss, but the code raises", Evidence(function, last.line)


_TESTS = {
    "operation": _other_operation,
    "no effect": _has_effect,
    "unchanged": _changes_argument,
    "copy": _returns_original,
    "in place": _changes_nothing,
    "none on miss": _raises_on_miss,
}

RULE = Rule(
    name="broken-promise",
    summary="The docstring makes a plain promise that the code plainly breaks.",
    explanation=(
        'A promise of no effect, such as "read-only" or "makes no network calls", is followed '
        "through the callees to a call that uses the network, changes files or starts a process. "
        "A promise of a copy, or of a change in place, is held against what happens to arguments. "
        "For a body that is one operation on its arguments, the operation is compared too: sum or "
        "product, the order of the operands, largest or smallest, the direction of a sort, even or "
        "odd, first or last, upper or lower case, None or an exception on a miss. "
        "Anything with a condition, or more words, is left to a model."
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
