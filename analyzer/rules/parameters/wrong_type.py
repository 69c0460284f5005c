"""A documented type of a parameter that the code rules out."""

from collections.abc import Iterator

from suite_static.analyzer.claims.entry_types import TypeClaim
from suite_static.analyzer.doubts import Doubt
from suite_static.analyzer.doubts.parameters import (
    LOOSE_TYPE,
    NAMES_THE_VALUE,
    SPECIAL_DEFAULT,
    STANDS_IN,
)
from suite_static.analyzer.rules.parameters._signatures import with_signature
from suite_static.analyzer.rules.rule import Agreement, Answer, Rule, Subject
from suite_static.analyzer.semantics.constants import NOT_CONSTANT
from suite_static.analyzer.semantics.declarations import Declaration, annotated_values, declared
from suite_static.analyzer.semantics.decorators import wrapping_of
from suite_static.analyzer.semantics.defaults import default_of
from suite_static.analyzer.semantics.needs import needs_of, tests_class
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.refusals import refusal_of
from suite_static.analyzer.semantics.scopes import Scope
from suite_static.analyzer.semantics.signatures import Signature
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.types import can_agree, describe, find_class, same_words
from suite_static.analyzer.semantics.values import CALLABLE, Instance, Values, is_certain

_BUILTINS = {cls.__name__: cls for cls in (str, bytes, int, float, list, tuple, dict)} | {
    "string": str
}

_Problem = tuple[str, Evidence, list[Doubt]] | None
"""What rules the type out, where, and any doubts."""


def compare(subject: Subject, signature: Signature) -> Iterator[Answer]:
    for claim in subject.claims(TypeClaim):
        name, written = claim.name, claim.type.written
        parameter = declared(signature, name) if claim.role == "parameter" else None
        if parameter is None or claim.type.kinds <= {"none"}:
            continue
        comparisons = (_against_annotation, _against_tests, _against_default, _against_needs)
        if found := next(filter(None, (f(subject, claim, parameter) for f in comparisons)), None):
            problem, evidence, doubts = found
            message = f"documents `{name}` as {written}, but {problem}"
            yield subject.contradiction(message, name, claim, evidence, doubts=doubts)
        else:
            yield Agreement(name, f"nothing rules out {written}")


def _against_annotation(subject: Subject, claim: TypeClaim, parameter: Declaration) -> _Problem:
    program, documented, author = subject.program, claim.type, subject.author
    if not parameter.annotation or documented.vague or same_words(documented, parameter.annotation):
        return None
    given = annotated_values(program, parameter)
    if not is_certain(given) or can_agree(program, author, documented, given, loose=True):
        return None
    if _takes_others(program, author, claim, given):
        return None
    default = default_of(program, parameter)
    is_marker = default and default.marks_absence
    doubts = [STANDS_IN] * may_stand_in(claim, given) + [NAMES_THE_VALUE] * bool(is_marker)
    return f"it is annotated as {describe(given)}", parameter.evidence, doubts


def may_stand_in(claim: TypeClaim, given: Values) -> bool:
    """Tell whether just one side is a class of its own, such as a URL beside a `str`."""
    is_plain = all(
        isinstance(v, Instance) and str(v.cls) in (*_BUILTINS, "bool", "set") for v in given
    )
    return is_plain == (None in claim.type.kinds)


def _takes_others(program: Program, scope: Scope, claim: TypeClaim, given: Values) -> bool:
    """Tell whether a side is a C type, which converts, or a class may serve as a callable."""
    classes = [value.cls for value in given if isinstance(value, Instance)]
    named = [find_class(program, scope, term.name) for term in claim.type.terms if not term.kind]
    return (CALLABLE in classes and bool(named)) or any(
        str(ancestor).lstrip("_").startswith("ctypes.")
        for cls in (*classes, *named)
        for ancestor in (program.ancestors(cls) if cls else ())
    )


def _against_tests(subject: Subject, claim: TypeClaim, parameter: Declaration) -> _Problem:
    program, function, name = subject.program, parameter.function, parameter.name
    if not function or claim.type.ambiguous or not tests_class(program, function, name):
        return None
    can_end = function.flow.returns or function.flow.falls_off_end
    if not can_end or not wrapping_of(program, function).keeps_arguments:
        return None
    for term in (term for term in claim.type.terms if not term.is_plural):
        cls = _BUILTINS.get(term.kind or "")
        if cls and (refusal := refusal_of(program, function, name, cls)):
            # "float" may mean any number, and "list" any sequence.
            is_loose = len(claim.type.terms) == 1 and cls in (int, float, list, tuple)
            doubts = [NAMES_THE_VALUE] * claim.admits_refusal + [LOOSE_TYPE] * is_loose
            return f"the code refuses any {cls.__name__}", refusal, doubts
    return None


def _against_default(subject: Subject, claim: TypeClaim, parameter: Declaration) -> _Problem:
    kinds = claim.type.kinds
    if None in kinds or claim.reading == "prose" or claim.type.vague:
        return None
    default = default_of(subject.program, parameter)
    if not default or default.name or default.marks_absence or default.value is NOT_CONSTANT:
        return None
    value = default.value
    is_number = type(value) in (int, float)
    # False, "" and () say "none". "auto" and -1 leave the choice to the code.
    if not (value or is_number) or str(value).lower() in ("auto", "-1"):
        return None
    # A number stands for an array that is full of it, and a string for a list of one.
    if (is_number and "array" in kinds) or (
        isinstance(value, str) and kinds & {"list", "tuple", "set"}
    ):
        return None
    if can_agree(subject.program, subject.author, claim.type, (default.instance,), loose=True):
        return None
    # An entry that explains the odd value has only left it out of the type.
    is_odd = isinstance(value, bool) or value == 0 or kinds & {"list", "tuple", "set"}
    is_explained = (is_odd and claim.speaks_of(value)) or f"'{value}'" in claim.words.replace(
        '"', "'"
    )
    doubt = NAMES_THE_VALUE if is_explained else SPECIAL_DEFAULT
    return f"its default is {value!r}", default.evidence, [doubt]


def _against_needs(subject: Subject, claim: TypeClaim, parameter: Declaration) -> _Problem:
    function, documented = parameter.function, claim.type
    if not function or documented.vague or documented.choices or claim.reading == "prose":
        return None
    terms = [term for term in documented.terms if term.kind != "none"]
    if any(term.is_plural or term.kind not in (*_BUILTINS, "bool") for term in terms):
        return None
    classes = [_BUILTINS.get(term.kind or "", bool) for term in terms]
    for need in needs_of(subject.program, function, parameter.name):
        if not any(need.is_met_by(cls) for cls in classes):
            return f"the code {need.words}", need.evidence, [LOOSE_TYPE]
    return None


RULE = Rule(
    name="wrong-type",
    summary="The documented type of a parameter cannot agree with the code.",
    explanation=(
        "Aliases and subclasses agree, any collection agrees with any other, and a loose or "
        'unknown word such as "array-like" agrees with everything. A finding is a type that the '
        "annotation rules out, or that an `isinstance` test refuses. A suspicion is a class of "
        "its own beside a builtin, which may be converted; a default of another type; or a "
        "builtin that cannot do what the body does with it, such as a `list` whose `.items()` is "
        "called."
    ),
    check=with_signature(compare),
    kinds=("function", "class"),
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
