"""A documented type of a parameter that the code rules out."""

from collections.abc import Iterator

from suite_static.analyzer.docstrings import DocType, NamedEntry, read_type
from suite_static.analyzer.docstrings.prose.parameters import (
    admits_refusal,
    allows_one_item,
    speaks_of,
    stated_type,
)
from suite_static.analyzer.rules.parameters._entries import (
    Verdict,
    entries,
    marks_absence,
    on_functions,
)
from suite_static.analyzer.rules.rule import Rule, Silence, Subject
from suite_static.analyzer.semantics.constants import NOT_CONSTANT, literal
from suite_static.analyzer.semantics.decorators import wrapping_of
from suite_static.analyzer.semantics.parameters import uses_of
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.refusals import refusal_of
from suite_static.analyzer.semantics.scopes import Function, Scope
from suite_static.analyzer.semantics.signatures import Signature
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.types import can_agree, describe, find_class, same_words
from suite_static.analyzer.semantics.values import (
    CALLABLE,
    Instance,
    Values,
    is_certain,
    is_nothing,
)
from suite_static.analyzer.syntax.facts import Parameter
from suite_static.analyzer.syntax.nodes import Node

_BUILTINS = {cls.__name__: cls for cls in (str, bytes, int, float, list, tuple, dict)} | {
    "string": str
}

_Problem = tuple[str, Evidence] | None


def compare(subject: Subject, signature: Signature) -> Iterator[Verdict]:
    for entry, parameter in entries(subject, signature):
        text, line = stated_type(entry)
        documented, scope = read_type(text), signature.scope_of(parameter)
        if documented.kinds <= {"none"}:
            continue
        name, function = parameter.name, signature.function
        problem = (
            _against_annotation(subject, documented, scope, parameter)
            or _against_default(subject, documented, entry, scope, parameter.default)
            or (
                function
                and not admits_refusal(entry)
                and _against_body(subject, documented, function, name)
            )
        )
        if problem:
            message = f"documents `{name}` as {documented}, but {problem[0]}"
            yield subject.contradiction(message, name, line, problem[1], words=text)
        else:
            yield Silence(name, f"agrees: nothing rules out {documented}")


def _against_annotation(
    subject: Subject, documented: DocType, scope: Scope, parameter: Parameter
) -> _Problem:
    program, annotation = subject.program, parameter.annotation
    if annotation is None or documented.vague or same_words(documented, annotation):
        return None
    if annotation.value.text == "Literal" and marks_absence(annotation.children[1].text):
        return None
    given = tuple(value for value in program.annotation(scope, annotation) if not is_nothing(value))
    if not is_certain(given) or _takes_others(program, subject.author, documented, given):
        return None
    if can_agree(program, subject.author, documented, given, loose=True):
        return None
    return f"it is annotated as {describe(given)}", Evidence(scope, parameter.line)


def _takes_others(program: Program, scope: Scope, documented: DocType, given: Values) -> bool:
    """Tell whether a side is a C type, which converts, or a class may serve as a callable."""
    classes = [value.cls for value in given if isinstance(value, Instance)]
    named = [find_class(program, scope, term.name) for term in documented.terms if not term.kind]
    return (CALLABLE in classes and bool(named)) or any(
        str(ancestor).lstrip("_").startswith("ctypes.")
        for cls in (*classes, *named)
        for ancestor in (program.ancestors(cls) if cls else ())
    )


def _against_default(
    subject: Subject, documented: DocType, entry: NamedEntry, scope: Scope, default: Node | None
) -> _Problem:
    value = literal(default) if default and entry.type else None
    # False, "" and () are common ways to say "none".
    is_blank = not value and type(value) not in (int, float)
    # These leave the choice to the code. Unlike a marker, they are values that a text may list.
    is_automatic = str(value).lower() == "auto" or value == -1
    if default is None or value is NOT_CONSTANT or is_blank or is_automatic or marks_absence(value):
        return None
    is_number = type(value) in (int, float)
    spelled = Node("number", default.line, str(value).lstrip("-")) if is_number else default
    own = Instance(default.op if default.op == "set" else type(value).__name__, literal=spelled)
    # A number stands for an array that is full of it.
    if None in documented.kinds or (is_number and "array" in documented.kinds):
        return None
    if can_agree(subject.program, subject.author, documented, (own,), loose=True):
        return None
    # An entry that explains the odd value has only left it out of the type.
    if (isinstance(value, str | bool) or value == 0) and speaks_of(entry, str(value)):
        return None
    if documented.kinds & {"list", "tuple", "set"} and (
        isinstance(value, str) or allows_one_item(entry) or speaks_of(entry, str(value))
    ):
        return None
    return f"its default is {value!r}", Evidence(scope, default.line)


def _against_body(subject: Subject, documented: DocType, function: Function, name: str) -> _Problem:
    program, flow = subject.program, function.flow
    uses = [use for use in uses_of(program, function, name) if use.node.text == name]
    if documented.ambiguous or not (flow.returns or flow.falls_off_end):
        return None
    is_scalar = not documented.vague and documented.kinds <= {"bool", "int", "float"}
    is_indexed = any(use.holder.op == "index" and use.holder.value is use.node for use in uses)
    is_class_tested = any(use.holder.callee.text == "isinstance" for use in uses)
    if (
        not ((is_scalar and is_indexed) or is_class_tested)
        or not wrapping_of(program, function).keeps_arguments
    ):
        return None
    if is_scalar and not is_class_tested:
        refusal = refusal_of(program, function, name, int)
        return ("the code indexes it", refusal) if refusal else None
    for cls in (_BUILTINS.get(term.kind or "") for term in documented.terms if not term.is_plural):
        if cls and (refusal := refusal_of(program, function, name, cls)):
            return f"the code refuses any {cls.__name__}", refusal
    return None


RULE = Rule(
    name="wrong-type",
    summary="The documented type of a parameter cannot agree with the code.",
    explanation=(
        "The type is compared with the annotation, the default, and the `isinstance` tests that "
        "end in an exception. Aliases and subclasses agree, any collection agrees with any other, "
        'and a loose or unknown word such as "array-like" agrees with everything.'
    ),
    check=on_functions(compare),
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
