"""A documented parameter that the function does not take."""

import re
from collections.abc import Iterator

from suite_static.analyzer.docstrings import ParameterClaim
from suite_static.analyzer.nodes import walk
from suite_static.analyzer.program import Program
from suite_static.analyzer.rules._parameters import (
    STARRED,
    has_metaclass,
    has_string,
    has_word,
    inner_scopes,
    passed_parameters,
    replacement,
    resembles,
    source_of,
    starred,
    unusual_decorators,
)
from suite_static.analyzer.rules.rule import Contradiction, Fix, Rule, Subject
from suite_static.analyzer.scopes import Class, Function
from suite_static.analyzer.values import ClassValue, FunctionValue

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
_NAMES_FOR_THE_REST = re.compile(r"(?:\w*_)?(?:kw|kws|kwds?|kwargs?|kargs|keywords|args)")
_WITHDRAWN = re.compile(r"\b(?:removed|no longer|deprecated)\b", re.I)
_TEMPLATE = re.compile(r"[A-Z]+_[A-Z_]+|%\(\w+\)s|\$?\{\w+\}")
_NAMED_IN_PROSE = re.compile(
    r"\b[Tt]he (?:optional )?[`*]{1,2}(\w{1,80})[`*]{1,2} (?:argument|parameter)\b"
    r"(?! (?:of|to|in|on) )"
)
_DEEPEST = 3
_MOST_STRAYS = 50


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


def _message(name: str) -> str:
    return f"documents a parameter `{name}` that it does not take"


def _in_entries(subject: Subject) -> Iterator[Contradiction]:
    function = subject.function
    real = {each.name.lstrip("_") for each in function.parameters}
    strays = [
        claim
        for claim in subject.claims.parameters
        if claim.name.lstrip("_") not in real and claim.name.lower() not in _NOT_NAMES
    ]
    del strays[_MOST_STRAYS:]
    if not strays or function.accessor == "getter" or function.is_overload:
        return
    documented = {claim.name for claim in subject.claims.parameters}
    spare = [
        each.name
        for each in passed_parameters(function)
        if each.name not in documented and each.kind not in STARRED
    ]
    for claim in strays:
        likely = _likely_names(claim, spare, alone=len(strays) == 1)
        misspelled = len(likely) == 1 and resembles(claim.name, likely[0])
        if _may_be_taken(subject, claim, misspelled) or _belongs_elsewhere(subject, claim):
            continue
        message = _message(claim.stars + claim.name)
        fix, line = None, function.line
        if len(likely) == 1:
            message += f"; did you mean `{likely[0]}`?"
            line = next(each.line for each in function.parameters if each.name == likely[0])
            rivals = any(resembles(each.name, likely[0]) for each in strays if each is not claim)
            fix = None if rivals else _renaming(subject, claim, likely[0], misspelled)
        yield Contradiction(message, claim.name, claim.line, line, fix=fix)


def _likely_names(claim: ParameterClaim, spare: list[str], alone: bool) -> list[str]:
    if claim.stars:
        return []
    similar = [name for name in spare if name == claim.type.text or resembles(claim.name, name)]
    return similar or (spare if alone else [])


def _renaming(subject: Subject, claim: ParameterClaim, name: str, misspelled: bool) -> Fix | None:
    """Offer the new name, unless a `:type:` field or the entry's own type would be left wrong."""
    if claim.type.text == name or (claim.type and claim.type.line != claim.line):
        return None
    places = [each.name for each in subject.claims.parameters]
    real = [each.name for each in passed_parameters(subject.function)]
    if not misspelled and places.index(claim.name) != real.index(name):
        return None
    line = subject.function.module.lines[claim.line - 1]
    return replacement(line, claim.name, name, after="", safe=True)


def _may_be_taken(subject: Subject, claim: ParameterClaim, misspelled: bool) -> bool:
    """Tell whether `*args` or `**kwargs` could stand for the documented name."""
    function = subject.function
    positional, keywords = starred(function, "args"), starred(function, "kwargs")
    if claim.stars or _NAMES_FOR_THE_REST.fullmatch(claim.name):
        return bool(positional or keywords)
    if positional and claim.section != "keywords" and not misspelled:
        return True
    if keywords is None:
        return False
    if resembles(claim.name, keywords.name) or has_word(claim.description.text, "keyword"):
        return True
    takes = _takes_keyword(subject.program, function, claim.name, _DEEPEST)
    # Keywords that are never read are ignored, not refused.
    return takes or (not misspelled and keywords.name not in function.flow.reads)


def _takes_keyword(program: Program, function: Function, name: str, depth: int) -> bool:
    """Follow `**kwargs`. False only if it goes nowhere but into callees that refuse `name`."""
    if any(each.name == name for each in function.parameters):
        return True
    keywords = starred(function, "kwargs")
    if keywords is None:
        return False
    reads = function.flow.reads.get(keywords.name, [])
    if not depth or inner_scopes(function) or (not reads and depth < _DEEPEST):
        return True
    calls = [
        site.node
        for site in function.flow.calls
        if any(kid.op == "star" and kid.kids[0] in reads for kid in site.node.kids)
    ]
    if len(calls) != len(reads):
        return True
    for call in calls:
        callees = program.callees(function, call)
        if callees.unresolved or callees.foreign or not callees.functions:
            return True
        targets = [each.function for each in callees.functions]
        if any(_callee_takes(program, each, name, depth) for each in targets):
            return True
        overrides = (each for target in targets for each in program.overrides(target))
        if any(_callee_takes(program, each, name, depth) for each in overrides):
            return True
    return False


def _callee_takes(program: Program, callee: Function, name: str, depth: int) -> bool:
    return bool(unusual_decorators(callee)) or _takes_keyword(program, callee, name, depth - 1)


def _belongs_elsewhere(subject: Subject, claim: ParameterClaim) -> bool:
    """Tell whether the entry may describe something other than this function's signature."""
    function, name = subject.function, claim.name
    described = claim.description.text
    if _WITHDRAWN.search(described) or _TEMPLATE.fullmatch(described):
        return True
    # ":param type: int" is a slip for a type field.
    if has_string(function.body, name) or (name == "type" and " " not in described):
        return True
    twins = [each for each in function.module.functions if each.qualname == function.qualname]
    relatives = [*twins, *inner_scopes(function)]
    owner = function.owner
    if subject.from_class and owner and _is_for_the_class(subject.program, owner, name):
        return True
    if any(each.name == name for scope in relatives for each in scope.facts.parameters):
        return True
    if any(node.op == "param" and node.text == name for node in walk(function.body)):
        return True
    return _decorator_may_add(subject.program, function, name)


def _is_for_the_class(program: Program, cls: Class, name: str) -> bool:
    """Tell whether a class's entry may be for an attribute, another method or a subclass."""
    if name in cls.flow.bindings or any(has_string(each, name) for each in cls.facts.decorators):
        return True
    family = [each for each in program.ancestors(cls) if isinstance(each, Class)]
    if any(map(has_metaclass, family)):
        return True
    if any(_has_method_taking(each, ("__new__", "__call__"), (name, "**")) for each in family):
        return True
    return any(_has_method_taking(each, ("__init__",), (name,)) for each in program.subclasses(cls))


def _has_method_taking(cls: Class, methods: tuple[str, ...], names: tuple[str, ...]) -> bool:
    return any(
        ("**" if parameter.kind == "kwargs" else parameter.name) in names
        for method in cls.module.functions
        if method.parent is cls and method.name in methods
        for parameter in method.parameters
    )


def _decorator_may_add(program: Program, function: Function, name: str) -> bool:
    for node in unusual_decorators(function):
        if any(each.text == name for each in walk(node)):
            return True
        values = program.infer(function.parent, node.kids[0] if node.op == "call" else node)
        for value in values:
            if not isinstance(value, FunctionValue | ClassValue):
                return True
            decorator = value.function if isinstance(value, FunctionValue) else value.cls
            source = source_of(decorator)
            if has_word(source, name) or not _keeps_arguments(source):
                return True
    return False


def _keeps_arguments(decorator_source: str) -> bool:
    """Tell whether a decorator has no wrapper, or only one that hands on all it is given."""
    wrappers = decorator_source.count("def ") > 1 or "lambda" in decorator_source
    hands_on = re.search(
        r"(?<!def )\b\w+\((?:self, |cls, )?\*\w+, \*\*\w+\)(?!:)", decorator_source
    )
    return not wrappers or bool(hands_on)


RULE = Rule(
    name="unknown-parameter",
    summary="The docstring describes a parameter that the function does not take.",
    explanation=(
        "A caller who trusts the docstring gets a TypeError. `**kwargs` is followed into callees, "
        "and the name is reported only if all of them refuse it. Names that `*args`, a decorator, "
        "an overload or a returned function may take are left alone. Where one real parameter is "
        "the likely meaning, the finding names it, and the entry can be renamed safely."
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
