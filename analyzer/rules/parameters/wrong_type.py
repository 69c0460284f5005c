"""A documented type of a parameter that the code rules out."""

from collections.abc import Iterator

from suite_static.analyzer.claims.entry_types import TypeClaim
from suite_static.analyzer.claims.words import has_word, split_words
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
from suite_static.analyzer.semantics.needs import needs_of, passed_by_callers, tests_class
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.refusals import refusal_of
from suite_static.analyzer.semantics.scopes import Scope
from suite_static.analyzer.semantics.signatures import Signature
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.types import can_agree, find_class, same_words, spelled
from suite_static.analyzer.semantics.values import CALLABLE, Instance, Values, is_certain

_BUILTINS = {cls.__name__: cls for cls in (str, bytes, int, float, bool, list, tuple, dict)}
_BUILTINS["string"] = str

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
    if not is_certain(given) or _allows(subject, claim, given):
        return None
    if _takes_others(program, author, claim, given):
        return None
    # In English, an object of the class `Pots` is "a list of pots".
    if claim.reading == "prose" and _is_named_for_items(claim, spelled(given)):
        return None
    default = default_of(program, parameter)
    is_marker = default and default.marks_absence
    doubts = [STANDS_IN] * may_stand_in(claim, given) + [NAMES_THE_VALUE] * bool(is_marker)
    return f"it is annotated as {spelled(given)}", parameter.evidence, doubts


def _is_named_for_items(claim: TypeClaim, name: str) -> bool:
    words = claim.entry.description.text.lower()
    return name.endswith("s") and has_word(words.partition(" of ")[2], split_words(name)[-1])


def may_stand_in(claim: TypeClaim, given: Values) -> bool:
    """Tell whether just one side is a class of its own, such as a URL beside a `str`."""
    is_plain = all(isinstance(v, Instance) and str(v.cls) in (*_BUILTINS, "set") for v in given)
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
    is_one_word = claim.reading == "prose" and len(claim.type.terms) == 1
    if is_one_word or not can_end or not wrapping_of(program, function).keeps_arguments:
        return None
    for term in (term for term in claim.type.terms if not term.is_plural):
        cls = _BUILTINS.get(term.kind or "")
        if cls and cls is not bool and (refusal := refusal_of(program, function, name, cls)):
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
    if _allows(subject, claim, (default.instance,)):
        return None
    # An entry that explains the odd value has only left it out of the type.
    is_odd = isinstance(value, bool) or value == 0 or kinds & {"list", "tuple", "set"}
    is_explained = (is_odd and claim.speaks_of(value)) or f"'{value}'" in claim.words.replace(
        '"', "'"
    )
    # 1e6 and infinity may stand for an integer, and a fraction cannot.
    is_fraction = isinstance(value, float) and value % 1 > 0 and kinds - {"none"} == {"int"}
    doubts = [NAMES_THE_VALUE] if is_explained else [SPECIAL_DEFAULT] * (not is_fraction)
    return f"its default is {value!r}", default.evidence, doubts


def _against_needs(subject: Subject, claim: TypeClaim, parameter: Declaration) -> _Problem:
    program, function, documented = subject.program, parameter.function, claim.type
    terms = [term for term in documented.terms if term.kind != "none"]
    if not function or documented.vague or documented.choices or any(t.is_plural for t in terms):
        return None
    classes = {term: _BUILTINS.get(term.kind or "") for term in terms}
    needs = needs_of(program, function, claim.name) if any(classes.values()) else ()
    # One string beside another type is a special value, such as "all".
    is_choice = len({string for need in needs for string in need.strings}) > 1
    for need in needs:
        unfit = [term for term, cls in classes.items() if cls and not need.is_met_by(cls)]
        # In English, an array or an object of the project is "a list" too.
        if claim.reading == "prose" and not any(map(need.is_met_by, _BUILTINS.values())):
            continue
        if unfit == [*classes] or (is_choice and not _allows(subject, claim, need.values)):
            return f"the code {need.words}", need.evidence, [LOOSE_TYPE]
        if unfit and need.is_always and not unfit[0].arguments and not documented.ambiguous:
            return f"the code {need.words}, which fails for {unfit[0]}", need.evidence, [LOOSE_TYPE]
    is_plain = terms and all(classes.values()) and not parameter.annotation
    passed = passed_by_callers(program, function, claim.name) if is_plain else []
    if passed and not any(_allows(subject, claim, need.values) for need in passed):
        return f"the code {passed[0].words}", passed[0].evidence, [LOOSE_TYPE]
    return None


def _allows(subject: Subject, claim: TypeClaim, values: Values) -> bool:
    return can_agree(subject.program, subject.author, claim.type, values, loose=True)


RULE = Rule(
    name="wrong-type",
    summary="The documented type of a parameter cannot agree with the code.",
    explanation=(
        "Aliases and subclasses agree, any collection agrees with any other, and a loose or "
        'unknown word such as "array-like" agrees with everything. A finding is a type that the '
        "annotation rules out, that an `isinstance` test refuses, or an `int` whose default is a "
        'fraction. A suspicion is a type that is read from a phrase such as "a list of"; a class '
        "of its own beside a builtin, which may be converted; a default of another type; a builtin "
        "that cannot do what the body, a callee or another method does with it, such as a `list` "
        "whose `.items()` is called; or one that no call in the same module passes."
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
