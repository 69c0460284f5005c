"""A documented default that is not the real one."""

from collections.abc import Iterator

from suite_static.analyzer.docstrings.prose.defaults import (
    StatedDefault,
    defaults_in_prose,
    stated_defaults,
)
from suite_static.analyzer.docstrings.prose.parameters import mentions
from suite_static.analyzer.docstrings.prose.values import spelled_like
from suite_static.analyzer.rules.parameters._entries import (
    Verdict,
    entries,
    is_class_text,
    marks_absence,
    on_functions,
)
from suite_static.analyzer.rules.rule import Fix, Rule, Silence, Subject
from suite_static.analyzer.semantics.constants import NOT_CONSTANT, constant
from suite_static.analyzer.semantics.decorators import wrapping_of
from suite_static.analyzer.semantics.defaults import declared_default, fallbacks_of, replacements_of
from suite_static.analyzer.semantics.keywords import keyword_uses
from suite_static.analyzer.semantics.refusals import refusal_of
from suite_static.analyzer.semantics.scopes import Function, Scope
from suite_static.analyzer.semantics.signatures import Signature
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.values import Foreign
from suite_static.analyzer.syntax.nodes import Node, dotted


def compare(subject: Subject, signature: Signature) -> Iterator[Verdict]:
    function = signature.function
    for name, stated in _stated(subject, signature).items():
        if parameter := signature.named(name):
            scope = signature.scope_of(parameter)
            yield from compare_default(subject, name, stated, scope, parameter.default, function)
        elif function and signature.starred("kwargs"):
            uses = [*keyword_uses(subject.program, function, name)]
            if len(uses) == 1 and (use := uses[0]).scope:
                yield from compare_default(subject, name, stated, use.scope, use.default)


def _stated(subject: Subject, signature: Signature) -> dict[str, list[StatedDefault]]:
    parsed, parameters = subject.parsed, signature.parameters
    found = {} if is_class_text(subject) else defaults_in_prose(parsed)
    # A bare "Defaults to 5." is clear only when there is nothing else that it could be about.
    bare = found.pop("", None)
    if bare and len(parameters) == 1 and not parsed.parameters:
        found = {m.name: bare for m in mentions(parsed) if m.name == parameters[0].name} | found
    alone = [entry for entry, _ in entries(subject, signature)]
    for entry in parsed.parameters:
        if entry.shared or entry.stars:
            found.pop(entry.name, None)
        elif (entry in alone or not signature.named(entry.name)) and (
            stated := stated_defaults(entry)
        ):
            found[entry.name] = stated
    return found


def compare_default(
    subject: Subject,
    name: str,
    stated: list[StatedDefault],
    scope: Scope,
    default: Node | None,
    function: Function | None = None,
) -> Iterator[Verdict]:
    """Compare with a default that is written in `scope`. `function` is the body that gets it."""
    program = subject.program
    if not stated:
        return
    if (default := default and declared_default(program, scope, default)) is None:
        yield Silence(name, "it has no default of its own")
        return
    if (written := dotted(default)) and (
        verdict := _by_name(subject, name, stated, written, scope, default)
    ):
        yield verdict
        return
    actual = constant(program, scope, default)
    values = [claim.value for claim in stated]
    if actual is None or (actual in ("", (), [], {}) and all(map(_is_substantial, values))):
        yield _when_not_given(subject, name, [c for c in stated if c.value is not None], function)
    elif marks_absence(actual) and not stated[0].shows(str(actual)):
        yield Silence(name, f"{actual!r} only marks it as not given")
    elif written and isinstance(actual, int) and any(isinstance(value, str) for value in values):
        yield Silence(name, f"the word may stand for the numbered constant `{written}`")
    elif function and any(
        _is_among(constant(program, function, node), values)
        for node in replacements_of(function, name)
    ):
        yield Silence(name, "agrees: the body puts the documented value in its place")
    else:
        literal = [claim for claim in stated if not claim.effective]
        yield _by_value(subject, name, literal, actual, Evidence(scope, default.line))


def _is_substantial(value: object) -> bool:
    """Beside a value that is not empty, an empty default means "not given", as None does."""
    if isinstance(value, str):
        return any(map(str.isalnum, value))
    return value is not NOT_CONSTANT and bool(value)


def _is_among(value: object, documented: list[object]) -> bool:
    return value is not NOT_CONSTANT and value is not None and value in documented


def _by_name(
    subject: Subject, name: str, stated: list[StatedDefault], written: str, scope: Scope, node: Node
) -> Verdict | None:
    """Settle a default that is a name by the name alone: the same, or another member of its set."""
    if any(claim.written.rpartition(".")[2].lower() == node.text.lower() for claim in stated):
        return Silence(name, f"agrees: it is `{written}`")
    owner, _, member = stated[0].written.rpartition(".")
    is_sibling = written == f"{owner}.{node.text}" and member.isupper() and node.text.isupper()
    short, long = sorted((member, node.text), key=len)
    may_be_alias = len(short) == 1 or long.startswith(short)  # `re.S`, `logging.WARN`
    if is_sibling and not may_be_alias and len(stated) == 1 and not stated[0].conditional:
        return _finding(subject, name, stated[0], written, Evidence(scope, node.line))
    return None


def _when_not_given(
    subject: Subject, name: str, stated: list[StatedDefault], function: Function | None
) -> Verdict:
    program, first = subject.program, next(iter(stated), None)
    if first is None:
        return Silence(name, "agrees: it is None")
    if function is None or not wrapping_of(program, function).keeps_arguments:
        return Silence(name, "code that is not seen here may fill in a missing value")
    fallbacks = fallbacks_of(function, name)
    if len(fallbacks) == 1 and (actual := constant(program, function, fallbacks[0])) is not None:
        return _by_value(subject, name, stated, actual, Evidence(function, fallbacks[0].line))
    is_plain = not (first.conditional or first.in_passing)
    if is_plain and (refusal := refusal_of(program, function, name, None)):
        return _finding(subject, name, first, "None", refusal, ", which the code refuses")
    return Silence(name, "no one constant takes the place of a missing value")


def _by_value(
    subject: Subject, name: str, stated: list[StatedDefault], actual: object, evidence: Evidence
) -> Verdict:
    if actual is NOT_CONSTANT:
        return Silence(name, "the real default is not a constant")
    if stated and stated[0].conditional:
        return Silence(name, "the documented default depends on a condition")
    # A flag's default in the type is wrong even where the description has the right one.
    is_flag = stated and stated[0].in_type and type(actual) is type(stated[0].value) is bool
    answers = [(claim, claim.agrees_with(actual)) for claim in stated[: 1 if is_flag else None]]
    if any(agrees for _, agrees in answers):
        return Silence(name, f"agrees: it is {actual!r}")
    for claim, agrees in answers:
        if agrees is False and not claim.conditional and not _is_variable(subject, claim, name):
            return _finding(subject, name, claim, spelled_like(claim.written, actual), evidence)
    return Silence(name, "the documented default is a name or a description")


def _is_variable(subject: Subject, claim: StatedDefault, name: str) -> bool:
    """Tell whether a bare word may be the name of something that holds the default."""
    word = claim.written
    is_bare = claim.value is NOT_CONSTANT and word.isidentifier() and not claim.shows(word)
    if not is_bare or (word == name and claim.marked):
        return False
    return not all(isinstance(v, Foreign) for v in subject.program.lookup(subject.owner, word))


def _finding(
    subject: Subject,
    name: str,
    stated: StatedDefault,
    actual: str,
    evidence: Evidence,
    remark: str = "",
) -> Verdict:
    shown = f"{stated.written} {stated.unit.lstrip('([')}" if stated.is_scaled else stated.written
    message = f"documents the default of `{name}` as {shown}, but it is {actual}{remark}"
    needs_rewording = remark or stated.is_scaled or "\\" in actual
    fix = None if needs_rewording else Fix(stated.written, actual, False, after="default")
    return subject.contradiction(
        message, name, stated.line, evidence, words=stated.written, fix=fix
    )


RULE = Rule(
    name="wrong-default",
    summary="The documented default of a parameter is not the real one.",
    explanation=(
        "Defaults are compared by value, so `1e3` agrees with `1000`. Constants, `**kwargs` and "
        "calls such as `Query(5)` are followed. If the signature says `None`, the documented "
        "value is compared with what the body falls back on, and is wrong if the body refuses "
        "`None`. A default that depends on a condition or is described in words is left alone, "
        "as is one given for a required parameter, which is often the caller's or the object's. "
        "The fix changes the docstring; it is unsafe because the code may be the wrong side."
    ),
    check=on_functions(compare),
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
