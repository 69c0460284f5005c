"""A documented type of a parameter that the code rules out."""

import re
from collections.abc import Iterator

from suite_static.analyzer.docstrings import DocType, ParameterClaim, TypeTerm, plain, read_type
from suite_static.analyzer.rules._parameters import (
    PLACEHOLDERS,
    documented_parameters,
    has_word,
    unusual_decorators,
)
from suite_static.analyzer.rules._probing import refusal
from suite_static.analyzer.rules._types import builtin_word, can_agree, shown, with_items
from suite_static.analyzer.rules.rule import Contradiction, Rule, Subject
from suite_static.analyzer.semantics.constants import NOT_CONSTANT, literal
from suite_static.analyzer.semantics.values import Instance, Values, is_certain
from suite_static.analyzer.syntax.facts import Parameter
from suite_static.analyzer.syntax.nodes import Node, walk
from suite_static.analyzer.syntax.type_strings import parse_type_string

_IN_WORDS = re.compile(
    r"(?:An?|The) instance of (?:an? )?(?P<one>(?::[a-z:]{1,20})?`[^`]{1,80}`)(?! or|,|'s)"
    r"|(?:(?:This|It) )?(?:[Cc]an|[Mm]ay|[Mm]ust) be (?:either )?"
    r"(?P<many>[^.:;]{1,120} or [^.:;]{1,60})(?:\.|$)"
)
_PROBES: dict[str | None, type] = {
    **dict.fromkeys(("str", "string"), str),
    **dict.fromkeys(("dict", "dictionary"), dict),
    **dict.fromkeys(("int", "integer"), int),
    "list": list,
    "tuple": tuple,
    "float": float,
    "bytes": bytes,
}
_SCALARS = ("bool", "boolean", "int", "integer", "float")
_PLACEHOLDERS = (*PLACEHOLDERS, "auto", -1)
_ALLOWS_ONE = re.compile(r"\b(?:single|scalar|one value)\b")
_REFUSED = re.compile(r"(?i)\b(?:not (?:yet )?|no longer |un)(?:supported|implemented)|TypeError")


def check(subject: Subject) -> Iterator[Contradiction]:
    for claim, parameter in documented_parameters(subject):
        text, line = _stated_type(claim)
        documented = read_type(text)
        if all(term.name == "None" for term in documented.terms):
            continue
        found = (
            _against_annotation(subject, parameter, documented)
            or (claim.type and _against_default(subject, parameter, documented, claim))
            or (not _owns_up(claim) and _against_use(subject, parameter, documented))
        )
        if found:
            problem, code_line = found
            message = f"documents `{parameter.name}` as {shown(documented)}, but {problem}"
            yield Contradiction(message, parameter.name, line, code_line)


def _stated_type(claim: ParameterClaim) -> tuple[str, int]:
    if claim.type:
        return claim.type.text, claim.type.line
    match = _IN_WORDS.match(claim.description.text)
    return (match["one"] or match["many"], claim.description.line) if match else ("", 0)


def _owns_up(claim: ParameterClaim) -> bool:
    """Tell whether an entry says itself that some of what it lists is refused."""
    return bool(_REFUSED.search(claim.description.text))


def _against_annotation(
    subject: Subject, parameter: Parameter, documented: DocType
) -> tuple[str, int] | None:
    annotation, function = parameter.annotation, subject.function
    if annotation is None or documented.vague or _say_the_same(documented, annotation):
        return None
    values = subject.program.annotation(function.parent, annotation)
    given = tuple(
        each for each in values if not (isinstance(each, Instance) and each.cls == "None")
    )
    if not is_certain(given) or can_agree(
        subject.program, function, documented, _widened(given), loose=True
    ):
        return None
    return f"it is annotated as {with_items(given)}", parameter.line


def _say_the_same(documented: DocType, annotation: Node) -> bool:
    """Settle the usual case, where both say the same, without reading any other file."""
    outer = _outer_names(annotation)
    anywhere = " ".join(node.text for node in walk(annotation)).lower()
    anywhere = anywhere.replace("float", "float int integer")
    return any(
        _word(term) in outer
        and all(has_word(anywhere, _word(item)) for each in term.arguments for item in each.terms)
        for term in documented.terms
        if _word(term) != "none"
    )


def _word(term: TypeTerm) -> str:
    return builtin_word(term) or term.name.rpartition(".")[2].lower()


def _outer_names(annotation: Node) -> set[str]:
    """Name the alternatives of an annotation: "list" and "int" for `list[str] | int`."""
    node = parse_type_string(annotation.text) if annotation.op == "str" else annotation
    if node.op == "index":
        is_union = node.children[0].text in ("Optional", "Union")
        return _outer_names(node.children[1 if is_union else 0])
    if node.op in ("binary", "tuple"):
        return set().union(*map(_outer_names, node.children))
    return {node.text.lower()}


def _widened(values: Values) -> Values:
    """An annotation of `float` admits an `int` too."""
    is_float = any(isinstance(each, Instance) and each.cls == "float" for each in values)
    return (*values, Instance("numbers.Integral")) if is_float else values


def _against_default(
    subject: Subject, parameter: Parameter, documented: DocType, claim: ParameterClaim
) -> tuple[str, int] | None:
    default = parameter.default
    value = literal(default) if default else None
    if default is None or value is None or value is NOT_CONSTANT or value in _PLACEHOLDERS:
        return None
    if not all(map(builtin_word, documented.terms)):
        return None
    # False, "" and () are common ways to say "none".
    if not value and type(value) not in (int, float):
        return None
    own = Instance(default.op if default.op == "set" else type(value).__name__, literal=default)
    if isinstance(value, int | float) and not isinstance(value, bool):
        own = Instance(own.cls, literal=Node("number", default.line, str(abs(value))))
    if can_agree(subject.program, subject.function, documented, (own,), loose=True):
        return None
    # An entry that explains the odd value has only left it out of the type.
    entry = plain(f"{claim.type.text} {claim.description.text}")
    if (isinstance(value, str | bool) or value == 0) and has_word(entry, str(value)):
        return None
    is_collection = any(builtin_word(term) in ("list", "tuple", "set") for term in documented.terms)
    if is_collection and (isinstance(value, str) or _ALLOWS_ONE.search(claim.description.text)):
        return None
    return f"its default is {value!r}", default.line


def _against_use(
    subject: Subject, parameter: Parameter, documented: DocType
) -> tuple[str, int] | None:
    function, name = subject.function, parameter.name
    words = [builtin_word(term) for term in documented.terms]
    if documented.ambiguous or unusual_decorators(function):
        return None
    is_scalar = not documented.vague and all(word in _SCALARS for word in words)
    if is_scalar and (line := _line_of_indexing(subject, name)):
        return "the code indexes it", line
    can_finish = function.flow.returns or function.flow.falls_off_end
    if not can_finish or not _is_class_tested(subject, name):
        return None
    for word in words:
        if word in _PROBES and (found := refusal(subject.program, function, name, _PROBES[word])):
            return f"the code refuses any {_PROBES[word].__name__}", found.line
    return None


def _is_class_tested(subject: Subject, name: str) -> bool:
    flow = subject.function.flow
    return "isinstance" in flow.reads and any(
        [child.text for child in site.node.children[:2]] == ["isinstance", name]
        for site in flow.calls
    )


def _line_of_indexing(subject: Subject, name: str) -> int | None:
    """Find `name[0]` in a statement that always runs, before anything has tested the name."""
    flow = subject.function.flow
    lines = subject.function.module.lines
    is_indexed = any(f"{name}[" in lines[read.line - 1] for read in flow.reads.get(name, ()))
    if len(flow.bindings[name]) > 1 or not is_indexed:
        return None
    for statement in subject.function.body.children:
        nodes = list(walk(statement))
        uses = [node for node in nodes if node.children and node.children[0] in flow.reads[name]]
        if any(node.op in ("if", "ternary", "bool", "try") for node in nodes):
            if any(node in flow.reads[name] for node in nodes):
                return None
        elif indexed := [
            node for node in uses if node.op == "index" and node.children[1].op == "number"
        ]:
            return indexed[0].line
    return None


RULE = Rule(
    name="wrong-type",
    summary="The documented type of a parameter cannot agree with the code.",
    explanation=(
        "The type is compared with the annotation, the default, and the `isinstance` tests that "
        "end in an exception. Aliases and subclasses agree, any collection agrees with any other, "
        'and a loose or unknown word such as "array-like" agrees with everything.'
    ),
    check=check,
    should_fail=(
        '''
def repeat(text: str, times: int):
    """Repeat the text.

    Args:
        times (str): How often.
    """
    return text * times
''',
        '''
def pad(rows, fill=0):
    """Pad the rows.

    Parameters
    ----------
    fill : str
        What goes in the gaps.
    """
    return [*rows, fill]
''',
        '''
class Query:
    pass

def run(query):
    """Run a query.

    :param query: What to run.
    :type query: Query or str
    """
    if not isinstance(query, Query):
        raise TypeError(query)
    return query
''',
        '''
class Post:
    pass

class Forum:
    pass

def replies(post: Post):
    """List the replies.

    :param post: An instance of :class:`Forum`.
    """
    return [post]
''',
    ),
    should_pass=(
        '''
from collections.abc import Sequence

Name = str

def greet(names: Sequence[Name], pause: float = 1, size=(1, 2)):
    """Greet everyone.

    Args:
        names (list of str): Whom to greet.
        pause (int): Seconds between greetings.
        size (array-like): How large.
    """
    return names, pause, size
''',
        '''
class Shape:
    pass

class Circle(Shape):
    pass

def draw(shape: Shape):
    """Draw a shape.

    :param Circle shape: What to draw.
    """
    print(shape)
''',
    ),
)
