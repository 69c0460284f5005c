"""A documented parameter that the function does not take."""

import re
from collections.abc import Iterator

from suite_static.analyzer.docstrings import ParameterClaim
from suite_static.analyzer.rules._extra_names import belongs_elsewhere, may_be_taken, stands_for
from suite_static.analyzer.rules._parameters import (
    STARRED,
    has_word,
    is_misspelling,
    passed_parameters,
    replacement,
    resembles,
    unusual_decorators,
)
from suite_static.analyzer.rules.rule import Contradiction, Fix, Rule, Subject
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.syntax.facts import Parameter
from suite_static.analyzer.syntax.nodes import dotted, walk

_NOT_NAMES = frozenset(
    [
        "self",
        "cls",
        "none",
        "default",
        "defaults",
        "note",
        "notes",
        "example",
        "examples",
        "optional",
        "returns",
        "return",
        "raises",
        "see",
        "todo",
        "warning",
        "etc",
    ]
)
_NAMED_IN_PROSE = re.compile(
    r"\b[Tt]he (?:optional )?[`*]{1,2}(\w{1,80})[`*]{1,2} (?:argument|parameter)\b"
    r"(?! (?:of|to|in|on) )"
)
_PLACEHOLDER = re.compile(r"\s*+(?:%(?:\([\w.]++\))?s|\$?\{\{? ?[\w.]*+ ?\}\}?|\$\w++)[\s\\]*+")
_MOST_STRAYS = 50
_FEW = 2


def check(subject: Subject) -> Iterator[Contradiction]:
    yield from _in_entries(subject) if subject.claims.parameters else _in_prose(subject)


def _in_prose(subject: Subject) -> Iterator[Contradiction]:
    """Find "the `colour` argument" where there is only a `color`, which is never mentioned."""
    function, claims = subject.function, subject.claims
    if " argument" not in claims.text and " parameter" not in claims.text:
        return
    if unusual_decorators(function) or any(each.kind in STARRED for each in function.parameters):
        return
    spare = [each for each in passed_parameters(function) if not has_word(claims.text, each.name)]
    for passage in (claims.summary, *claims.prose):
        for match in list(_NAMED_IN_PROSE.finditer(passage.text))[:_MOST_STRAYS]:
            name, line = match[1], passage.line_at(match.start(1))
            likely = [each for each in spare if resembles(name, each.name)]
            if len(likely) == 1 and not passage.section and not _occurs(function, name):
                message = _message(name) + f"; did you mean `{likely[0].name}`?"
                yield Contradiction(message, name, line, likely[0].line)


def _occurs(function: Function, name: str) -> bool:
    is_parameter = any(each.name == name for each in function.parameters)
    return is_parameter or any(node.text == name for node in walk(function.body))


def _is_read_as_key(function: Function, name: str) -> bool:
    """Tell whether a function with no `**kwargs` looks the name up in something."""
    has_kwargs = any(each.kind == "kwargs" for each in function.parameters)
    return not has_kwargs and any(n.op == "str" and n.text == name for n in walk(function.body))


def _message(name: str) -> str:
    return f"documents a parameter `{name}` that it does not take"


def _in_entries(subject: Subject) -> Iterator[Contradiction]:
    function = subject.function
    real = {each.name.lstrip("_") for each in function.parameters}
    documented = {claim.name for claim in subject.claims.parameters}
    strays = [
        claim
        for claim in subject.claims.parameters
        if claim.name.lstrip("_") not in real
        and claim.name.lower() not in _NOT_NAMES
        # In ":param size int:" the name is right, and only stands before its type.
        and claim.type.text not in real - documented
    ]
    del strays[_MOST_STRAYS:]
    if not strays or function.accessor == "getter" or function.is_overload:
        return
    spare = [
        each.name
        for each in passed_parameters(function)
        if each.name not in documented and each.kind not in STARRED
    ]
    for claim in strays:
        likely = _likely_names(subject, claim, spare, alone=len(strays) == 1)
        misspelled = len(likely) == 1 and resembles(claim.name, likely[0])
        if not misspelled and _may_be_no_parameter(subject, claim):
            continue
        if claim.stars and len(spare) > _FEW:
            continue  # One entry stands for a long run of options.
        is_for_another = len(likely) == 1 and stands_for(subject, claim, likely[0])
        if not is_for_another and may_be_taken(subject, claim, misspelled):
            continue
        if belongs_elsewhere(subject, claim):
            continue
        message = _message(claim.stars + claim.name)
        fix, line = None, function.line
        if len(likely) == 1:
            meant = next(each for each in function.parameters if each.name == likely[0])
            message, line = f"{message}; did you mean `{meant.name}`?", meant.line
            rivals = any(resembles(each.name, meant.name) for each in strays if each is not claim)
            if not rivals and _is_the_same(subject, claim, meant, len(strays) == len(spare) == 1):
                fix = _renaming(subject, claim, meant.name)
        yield Contradiction(message, claim.name, claim.line, line, fix=fix)


def _may_be_no_parameter(subject: Subject, claim: ParameterClaim) -> bool:
    """Tell whether the entry may be a label such as "Output:", a key or a class's attribute."""
    if any(f"{quote}{claim.name}{quote}:" in subject.claims.text for quote in "'\""):
        return True
    if claim.section == "keywords" and _is_read_as_key(subject.function, claim.name):
        return True
    if claim.name.istitle() and claim.name.isalpha() and len(claim.name) > 3 and not claim.type:
        return True
    if _follows_placeholder(subject, claim) or (subject.from_class and claim.name.endswith("_")):
        return True
    stores = subject.function.flow.stores if subject.from_class else ()
    return any(
        target.text == claim.name and binding.node.op != "name" for target, binding in stores
    )


def _follows_placeholder(subject: Subject, claim: ParameterClaim) -> bool:
    """Tell whether a template fills in text above the entry, which may open another section."""
    function = subject.function
    scope = function.owner if subject.from_class and function.owner else function
    return any(map(_PLACEHOLDER.fullmatch, function.module.lines[scope.line : claim.line]))


def _likely_names(
    subject: Subject, claim: ParameterClaim, spare: list[str], alone: bool
) -> list[str]:
    if claim.stars:
        return []
    similar = [name for name in spare if resembles(claim.name, name)]
    if similar or not alone or len(spare) != 1:
        return similar
    return spare if _is_in_place_of(subject, claim, spare[0]) else []


def _is_in_place_of(subject: Subject, claim: ParameterClaim, name: str) -> bool:
    real = [each.name for each in passed_parameters(subject.function)]
    return subject.claims.parameters.index(claim) == real.index(name)


def _is_the_same(subject: Subject, claim: ParameterClaim, meant: Parameter, only: bool) -> bool:
    """Tell whether the entry surely describes `meant`, so that a new name is all that it needs."""
    old, new = claim.name.lower(), meant.name.lower()
    old_words, new_words = old.split("_"), new.split("_")
    # Shared words prove nothing: `min_length` is no misspelling of `max_length`.
    old_rest = "".join(each for each in old_words if each not in new_words)
    new_rest = "".join(each for each in new_words if each not in old_words)
    if is_misspelling(old_rest, new_rest):
        return True
    if not only or not _is_in_place_of(subject, claim, meant.name):
        return False
    if not old_rest or not new_rest:
        return True
    # An entry that still speaks of the old thing needs rewriting, which a new name would hide.
    entry = f"{claim.type.text} {claim.description.text}".lower()
    if has_word(entry, old):
        return False
    same_type = meant.annotation is not None and dotted(meant.annotation) == claim.type.text
    is_spoken_of = len(new) > 2 and has_word(entry, new.replace("_", " "))
    return same_type or is_spoken_of or new.startswith(old)


def _renaming(subject: Subject, claim: ParameterClaim, name: str) -> Fix | None:
    """Offer the new name, unless a `:type:` field would be left wrong."""
    if claim.type and claim.type.line != claim.line:
        return None
    line = subject.function.module.lines[claim.line - 1]
    return replacement(line, claim.name, name, after="", safe=True)


RULE = Rule(
    name="unknown-parameter",
    summary="The docstring describes a parameter that the function does not take.",
    explanation=(
        "A caller who trusts the docstring gets a TypeError. `**kwargs` is followed into callees, "
        "and the name is reported only if all of them refuse it, or if its entry is plainly meant "
        "for a parameter that has none. Names that `*args`, a decorator, "
        "an overload or a returned function may take are left alone. Where one real parameter is "
        "the likely meaning, the finding names it. The entry is renamed only if it is misspelled, "
        "or stands in that parameter's place and fits it."
    ),
    check=check,
    should_fail=(
        '''
def connect(host, timeout=10):
    """Open a connection.

    Args:
        hostname (str): Where to connect.
        timeout (int): How long to wait.
    """
    return host, timeout
''',
        '''
def _send(url, retries=0):
    return url, retries

def fetch(url, **options):
    """Fetch a page.

    :param url: The address.
    :param timeout: How long to wait.
    """
    return _send(url, **options)
''',
        '''
class Grid:
    """A grid of cells.

    Parameters
    ----------
    rows, columns : int
        Its size.
    """

    def __init__(self, rows):
        self.rows = rows
''',
    ),
    should_pass=(
        '''
def _send(url, timeout=0):
    return url, timeout

def fetch(url, **options):
    """Fetch a page.

    :param url: The address.
    :param timeout: How long to wait.
    """
    return _send(url, **options)
''',
        '''
def double(number):
    """Double a number.

    Parameters
    ----------
    number : int
        Any number.
    Returns
    -------
    int
        Twice as much.
    """
    return number * 2
''',
        '''
def retried(function):
    def wrapper(*args, attempts=3, **kwargs):
        return [function(*args, **kwargs) for _ in range(attempts)]
    return wrapper

@retried
def ping(host):
    """Ping a host.

    Args:
        host: Which one.
        attempts: How often to try.
    """
    print(host)
''',
    ),
)
