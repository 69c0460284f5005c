"""What the rules on results share: the claims that bind a body, and how they are compared."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from suite_static.analyzer.claims import Claim
from suite_static.analyzer.claims.results import ResultClaim
from suite_static.analyzer.claims.roles import OverrideClaim
from suite_static.analyzer.doubts import Doubt
from suite_static.analyzer.doubts.general import DECORATED, FOR_OVERRIDES
from suite_static.analyzer.doubts.results import ESTIMATED_TYPE, NONE_ALLOWED, UNREAD_DECORATOR
from suite_static.analyzer.rules.rule import Answer, Contradiction, Side, Subject
from suite_static.analyzer.semantics.decorators import wrapping_of
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.returns import Result, may_be_replaced, passes_on
from suite_static.analyzer.semantics.roles import is_trivial, speaks_for_overrides
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.types import can_agree, class_name
from suite_static.analyzer.semantics.values import (
    CALLABLE,
    GENERATOR,
    FunctionValue,
    Instance,
    Value,
    Values,
    is_certain,
    is_nothing,
)

ABOUT = "return"
"""The baseline subject of every finding about a result."""
_FUTURES = ("Coroutine", "Future", "Task", "Deferred")


def result_claims(subject: Subject) -> list[ResultClaim]:
    # A constructor's "Returns" is about the class, and a setter repeats its getter's docstring.
    function = subject.function
    is_about_another = function.name == "__init__" or function.accessor in ("setter", "deleter")
    found = [] if is_about_another or function.is_overload else subject.claims(ResultClaim)
    # Some describe what calling a coroutine function gives, not what awaiting it does.
    return [] if function.is_async and any(c.is_deferred for c in found) else found


def contradiction(
    subject: Subject,
    message: str,
    claim: Claim,
    evidence: Evidence,
    doubts: Iterable[Doubt] = (),
    wrong_side: Side = "unclear",
) -> Contradiction:
    """Contradict a claim, allowing that callers may not get what the body gives."""
    function = subject.function
    wrapping = wrapping_of(subject.program, function)
    if not wrapping.keeps_result:
        # A generator is decorated to be driven, and a constant to be turned into something else.
        is_converted = wrapping.is_instance or function.flow.yields or is_trivial(function)
        may_keep = wrapping.is_opaque and not is_converted
        doubts = [*doubts, UNREAD_DECORATOR if may_keep else DECORATED]
    return subject.contradiction(
        message, ABOUT, claim, evidence, doubts=doubts, wrong_side=wrong_side
    )


def subclass_doubts(subject: Subject, results: Iterable[Result] = ()) -> list[Doubt]:
    """Ask whether a subclass replaces this body, or a method that gives one of the results."""
    program, function = subject.program, subject.function
    is_hook = function.owner and is_trivial(function) and subject.claims(OverrideClaim)
    is_base = is_hook or speaks_for_overrides(program, function)
    return [FOR_OVERRIDES] if is_base or any(may_be_replaced(program, r) for r in results) else []


def with_estimates(subject: Subject, compare: Callable[[Program], Answer | None]) -> Answer | None:
    """Compare with estimates for what is unknown, and doubt a contradiction that needs them."""
    found = compare(subject.program.as_documented())
    if not isinstance(found, Contradiction):
        return found
    if isinstance(sure := compare(subject.program), Contradiction):
        return found if sure.code_line == found.code_line else sure
    return replace(found, doubts=(*found.doubts, ESTIMATED_TYPE))


def none_doubts(subject: Subject) -> list[Doubt]:
    """Look for a hint that some paths may give None."""
    claims = result_claims(subject)
    is_allowed = any(c.allows_none or c.is_conditional or c.has_other_cases for c in claims)
    if is_allowed or not any(claim.promises_value for claim in claims):
        return [NONE_ALLOWED]
    return [FOR_OVERRIDES] if subject.function.owner and subject.claims(OverrideClaim) else []


def agreement(subject: Subject, claim: ResultClaim, values: Values) -> bool | None:
    """Tell whether any value but None can be the documented one. None if that is not known."""
    given = tuple(value for value in values if not is_nothing(value))
    if not claim.is_checkable or not is_certain(given):
        return None
    # A base's caller hardly feels one collection in place of another, or one number.
    return any(_is_close_enough(subject, claim, value) for value in given) or can_agree(
        subject.program, subject.author, claim.accepted, given, loose=subject.is_inherited
    )


def _is_close_enough(subject: Subject, claim: ResultClaim, value: Value) -> bool:
    # A factory's docstring often describes what the function that it makes returns.
    if not isinstance(value, Instance) or value.cls in (CALLABLE, "functools.partial"):
        return True
    # So does the text about a future's value, or about a generator's items.
    is_container = claim.type.kinds & {"list", "dict", "set", "tuple"}
    if class_name(value.cls) in _FUTURES or (value.cls == GENERATOR and not is_container):
        return True
    said = claim.type.kinds if claim.form != "type" else set()
    if isinstance(value.cls, str):
        # In English, a service's reply is "a list of" what one of its fields lists.
        is_reply = class_name(value.cls) in ("dict", "Mapping") and not value.literal
        return is_reply and "list" in said and passes_on(subject.function)
    # "A list", "the number" and "whether" fit a class of the project too.
    is_english = bool(said - {None, "dict", "array"})
    is_record = bool(claim.places) and all(place.name for place in claim.places)
    # The text may be about what awaiting it gives, or what `meter.channel[0]` is.
    is_indexed = subject.function.accessor and claim.type.kinds == {None}
    uses = ("__await__", "__getitem__") if is_indexed else ("__await__",)
    methods = (method for name in uses for method in subject.program.attribute(value, name))
    return is_english or is_record or any(isinstance(m, FunctionValue) for m in methods)
