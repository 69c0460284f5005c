"""What the rules about parameters have in common."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from suite_static.analyzer.docstrings import ParameterClaim
from suite_static.analyzer.rules.rule import Fix, Subject
from suite_static.analyzer.semantics.scopes import Class, Function
from suite_static.analyzer.syntax.facts import Parameter
from suite_static.analyzer.syntax.nodes import Node, walk

STARRED = ("args", "kwargs")
PLACEHOLDERS = ("warn", "deprecated", "legacy", "default")
"""Defaults that only mark an argument as not given."""
_WORD_CHARACTER = re.compile(r"\w")
_PLAIN_DECORATORS = frozenset(
    [
        "staticmethod",
        "classmethod",
        "abstractmethod",
        "abstractclassmethod",
        "final",
        "override",
        "cache",
        "lru_cache",
        "contextmanager",
        "asynccontextmanager",
        "no_type_check",
    ]
)


def passed_parameters(function: Function) -> tuple[Parameter, ...]:
    """List the parameters that a caller fills, which leaves out `self` and `cls`."""
    parameters = function.parameters
    has_receiver = function.receives and parameters and parameters[0].kind not in STARRED
    return parameters[1:] if has_receiver else parameters


def starred(function: Function, kind: str) -> Parameter | None:
    return next((each for each in function.parameters if each.kind == kind), None)


def documented_parameters(subject: Subject) -> Iterator[tuple[ParameterClaim, Parameter]]:
    """Pair each entry with the named parameter that it alone describes."""
    claims = subject.claims.parameters
    if not claims or subject.function.is_overload:
        return
    real = {each.name: each for each in passed_parameters(subject.function)}
    entries: dict[str, list[ParameterClaim]] = {}
    for claim in claims:
        entries.setdefault(claim.name, []).append(claim)
    for name, (claim, *others) in entries.items():
        if not others and name in real and real[name].kind not in STARRED:
            yield claim, real[name]


def unusual_decorators(function: Function) -> list[Node]:
    """List the decorators that might do something with the arguments."""
    pairs = zip(function.facts.decorators, function.decorator_names, strict=True)
    return [node for node, name in pairs if name not in _PLAIN_DECORATORS]


def has_metaclass(cls: Class) -> bool:
    return any(
        base.op == "keyword" and base.children[0].text != "ABCMeta" for base in cls.facts.bases
    )


def inner_scopes(function: Function) -> list[Class | Function]:
    """List the definitions nested in a function, at any depth."""
    if not any(each.kind == "def" for all_ in function.flow.bindings.values() for each in all_):
        return []
    first, last = function.line, function.facts.end_line
    return [each for each in function.module.definitions if first < each.line <= last]


def source_of(scope: Class | Function) -> str:
    return "\n".join(scope.module.lines[scope.facts.start_line - 1 : scope.facts.end_line])


def has_word(text: str, word: str) -> bool:
    at = text.find(word)
    while at >= 0:
        if not _WORD_CHARACTER.search(
            text[at - 1 : at] + text[at + len(word) : at + len(word) + 1]
        ):
            return True
        at = text.find(word, at + 1)
    return False


def has_string(root: Node, text: str) -> bool:
    return any(node.op == "str" and node.text == text for node in walk(root))


def resembles(first: str, second: str) -> bool:
    """Tell whether one word could be a misspelling, or an old spelling, of the other."""
    first, second = first.lower()[:80], second.lower()[:80]
    shorter, longer = sorted((first, second), key=len)
    if len(shorter) > 2 and (longer.startswith(shorter) or shorter in longer.split("_")):
        return True
    return is_misspelling(first, second)


def is_misspelling(first: str, second: str) -> bool:
    return SequenceMatcher(None, first[:80], second[:80]).ratio() >= 0.8


def receiving_parameter(call: Node, argument: Node, callee: Function, bound: bool) -> str | None:
    """Name the parameter of `callee` that gets one of a call's arguments."""
    parameters = passed_parameters(callee) if bound else callee.parameters
    by_place = [each.name for each in parameters if each.kind.startswith("positional")]
    for place, given in enumerate(call.children[1:]):
        if given is argument:
            return by_place[place] if place < len(by_place) else None
        if given.op == "keyword" and given.children[0] is argument:
            named = any(each.name == given.text and each.kind not in STARRED for each in parameters)
            return given.text if named else None
        if given.op == "star":
            by_place = []
    return None


def line_holding(subject: Subject, line: int, text: str, after: str = "") -> int:
    """Find `text` on a docstring line or those that a backslash joins to it, best past `after`."""
    lines, last = subject.function.module.lines, line
    while last < len(lines) and lines[last - 1].endswith("\\"):
        last += 1
    joined = range(line, last + 1)
    start = next((at for at in joined if after in lines[at - 1].lower()), line)
    return next(
        (at for at in (*range(start, last + 1), *joined) if has_word(lines[at - 1], text)), line
    )


def replacement(line: str, old: str, new: str, after: str, safe: bool) -> Fix | None:
    """Replace the first `old` that follows `after`, with as much context as makes it unique."""
    start = max(line.lower().find(after), 0)
    match = re.compile(rf"(?<!\w){re.escape(old)}(?!\w)").search(line, start)
    if match is None or "\\" in new or '"""' in new or "'''" in new:
        return None
    if len(re.findall(rf"(?<!\w){re.escape(old)}(?!\w)", line)) == 1:
        return Fix(old, new, safe)
    lead, tail = line[: match.start()].lstrip(), line[match.end() :].rstrip()
    return Fix(lead + old + tail, lead + new + tail, safe)
