"""A documented default that is not the real one."""

from collections.abc import Iterator

from suite_static.analyzer.docstrings import read_type
from suite_static.analyzer.docstrings.claims import ParameterClaim
from suite_static.analyzer.docstrings.defaults import (
    StatedDefault,
    defaults_in_prose,
    stated_defaults,
)
from suite_static.analyzer.rules._fallbacks import fallbacks, keyword_fallback
from suite_static.analyzer.rules._parameters import (
    PLACEHOLDERS,
    documented_parameters,
    has_word,
    line_holding,
    passed_parameters,
    replacement,
    starred,
)
from suite_static.analyzer.rules._sameness import is_same_value
from suite_static.analyzer.rules.rule import Contradiction, Rule, Subject
from suite_static.analyzer.semantics.constants import NOT_CONSTANT, constant, literal, parse_literal
from suite_static.analyzer.syntax.facts import Parameter
from suite_static.analyzer.syntax.nodes import Node, dotted

_WORDS = {"true": True, "false": False, "None": None, "zero": 0}


def check(subject: Subject) -> Iterator[Contradiction]:
    function, text = subject.function, subject.claims.text
    if ("efault" not in text and " used" not in text) or function.is_overload:
        return
    entries = {parameter.name: claim for claim, parameter in documented_parameters(subject)}
    in_prose = _in_prose(subject)
    for parameter in passed_parameters(function):
        claim = entries.get(parameter.name)
        stated = (claim and stated_defaults(claim)) or in_prose.get(parameter.name)
        if not stated or (claim and claim.shared):
            continue
        if parameter.default:
            yield from _against_signature(subject, parameter, parameter.default, stated, claim)
    for claim in subject.claims.parameters if starred(function, "kwargs") else ():
        if claim.name not in entries and not claim.stars and (stated := stated_defaults(claim)):
            default = keyword_fallback(function, claim.name)
            if default and (actual := literal(default)) is not None:
                yield from _compared(subject, claim.name, stated, actual, default, claim)


def _in_prose(subject: Subject) -> dict[str, list[StatedDefault]]:
    if subject.from_class:
        return {}
    found = defaults_in_prose(subject.claims)
    parameters = passed_parameters(subject.function)
    # A bare "Defaults to 5." is clear only when there is nothing else that it could be about.
    if "" in found and len(parameters) == 1 and not subject.claims.parameters:
        name = parameters[0].name
        return {name: found[""], **found} if has_word(subject.claims.text, name) else found
    return found


def _against_signature(
    subject: Subject,
    parameter: Parameter,
    default: Node,
    stated: list[StatedDefault],
    claim: ParameterClaim | None,
) -> Iterator[Contradiction]:
    function, name = subject.function, parameter.name
    written = dotted(default)
    if written and any(each.value.rpartition(".")[2] == default.text for each in stated):
        return
    if written and (other := _other_member(written, stated)):
        yield _finding(subject, name, other, written, default.line)
        return
    values = [_value(each, claim) for each in stated]
    if written and all(value is NOT_CONSTANT for value in values):
        return
    actual = constant(subject.program, function.parent, default)
    if written and isinstance(actual, int) and any(isinstance(each, str) for each in values):
        return  # The word may be the name of the numbered constant.
    # An empty default beside a documented word or collection means "not given", as None does.
    if actual is None or (actual in ("", (), [], {}) and all(map(_is_substantial, values))):
        stated = [each for each, value in zip(stated, values, strict=True) if value is not None]
        found = fallbacks(subject.program, function, name) if stated else []
        if len(found) == 1 and found[0][0] is not None:
            yield from _compared(subject, name, stated, *found[0], claim)
    elif actual not in PLACEHOLDERS:
        stated = [each for each in stated if not each.effective]
        for finding in _compared(subject, name, stated, actual, default, claim):
            # A default such as -1 or "auto" may only stand for the documented one.
            if not _is_replaced(subject, name, values):
                yield finding


def _is_substantial(value: object) -> bool:
    if isinstance(value, str):
        return any(map(str.isalnum, value))
    return isinstance(value, tuple | list | dict) and bool(value)


def _compared(
    subject: Subject,
    name: str,
    stated: list[StatedDefault],
    actual: object,
    node: Node,
    claim: ParameterClaim | None,
) -> Iterator[Contradiction]:
    if actual is NOT_CONSTANT or any(each.conditional for each in stated):
        return
    pairs = [(each, _value(each, claim, actual)) for each in stated]
    pairs = [(each, value) for each, value in pairs if value is not NOT_CONSTANT]
    if all(each.in_passing and type(value) is not type(actual) for each, value in pairs):
        return
    # A flag's default in the type is wrong even where the description has the right one.
    if pairs and claim and "efault" in claim.type.text and pairs[0][0].line in claim.type.lines:
        pairs = pairs[:1] if type(actual) is type(pairs[0][1]) is bool else pairs
    if pairs and not any(is_same_value(value, actual, each) for each, value in pairs):
        first = pairs[0][0]
        yield _finding(subject, name, first, _spelled_like(first.value, actual), node.line)


def _finding(
    subject: Subject, name: str, stated: StatedDefault, actual: str, code_line: int
) -> Contradiction:
    line = line_holding(subject, stated.line, stated.value, after="default")
    text = subject.function.module.lines[line - 1]
    after = "default" if stated.value.lower() in text.lower().partition("default")[2] else ""
    fix = replacement(text, stated.value, actual, after, safe=False)
    message = f"documents the default of `{name}` as {stated.value}, but it is {actual}"
    return Contradiction(message, name, line, code_line, fix=fix)


def _value(stated: StatedDefault, claim: ParameterClaim | None, actual: object = None) -> object:
    text = stated.value
    value = parse_literal(text.replace(",", "") if text[0].isdigit() else text)
    if value is not NOT_CONSTANT:
        return NOT_CONSTANT if value is ... else value
    if text in _WORDS:
        return _WORDS[text]
    if not isinstance(actual, str) or not actual:
        return NOT_CONSTANT
    # Unquoted text is a value only where it cannot be a name or a description.
    choices = read_type(claim.type.text).choices if claim else ()
    is_choice = any(choice[1:-1] == text for choice in choices)
    is_path = stated.marked and "/" in text and "/" in actual and " " not in text
    return text if is_choice or is_path else NOT_CONSTANT


def _other_member(written: str, stated: list[StatedDefault]) -> StatedDefault | None:
    """Find `Color.RED` documented where the default is `Color.BLUE`."""
    owner, _, member = written.rpartition(".")
    first = stated[0]
    documented_owner, _, documented = first.value.rpartition(".")
    is_sibling = owner and documented_owner == owner and documented.isupper() and member.isupper()
    return first if is_sibling and len(stated) == 1 and not first.conditional else None


def _is_replaced(subject: Subject, name: str, documented: list[object]) -> bool:
    flow = subject.function.flow
    given = [each.node for each in flow.bindings.get(name, ()) if each.kind == "assign"]
    given += [each.node for target, each in flow.stores if target.text.lstrip("_") == name]
    branches = [
        child
        for each in given
        for child in (each.children if each.op in ("ternary", "bool") else [each])
    ]
    return any(
        value is not NOT_CONSTANT and value is not None and value in documented
        for value in map(literal, branches)
    )


def _spelled_like(written: str, actual: object) -> str:
    if isinstance(actual, str) and written[0] == '"' and repr(actual) == f"'{actual}'":
        return f'"{actual}"' if '"' not in actual else repr(actual)
    is_bare = isinstance(actual, str) and parse_literal(written) is NOT_CONSTANT
    return str(actual) if is_bare and written not in _WORDS else repr(actual)


RULE = Rule(
    name="wrong-default",
    summary="The documented default of a parameter is not the real one.",
    explanation=(
        "Defaults are compared by value, so `1e3` agrees with `1000`. Constants are followed. If "
        "the signature says `None`, the documented value is compared with what the body falls "
        "back on. A default that depends on a condition or is described in words is left alone, "
        "as is one given for a required parameter, which is often the caller's or the object's. "
        "The fix changes the docstring; it is unsafe because the code may be the wrong side."
    ),
    check=check,
    should_fail=(
        '''
def wrap(text, width=100):
    """Cut the text short.

    Args:
        width (int): The longest line. Defaults to 88.
    """
    return text[:width]
''',
        '''
RETRIES = 5

def fetch(url, retries=RETRIES):
    """Fetch a page.

    Parameters
    ----------
    retries : int, default=3
        How often to try again.
    """
    return [url] * retries
''',
        '''
def decode(data, encoding=None):
    """Decode the data.

    :param encoding: The codec (default: ``"utf-8"``).
    """
    if encoding is None:
        encoding = "ascii"
    return data.decode(encoding)
''',
        '''
def join(parts, separator=";"):
    """Join the parts. `separator` defaults to ","."""
    return separator.join(parts)
''',
    ),
    should_pass=(
        '''
def wait(timeout=None, step=1000):
    """Work out the steps.

    Args:
        timeout: In seconds. Defaults to 30.
        step: Defaults to 1e3.
    """
    timeout = timeout or 30
    return timeout / step
''',
        '''
def resize(image, order=1):
    """Resize an image.

    :param order: The default is 0 for masks and 1 otherwise.
    """
    return image, order
''',
    ),
)
