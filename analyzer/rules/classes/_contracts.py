"""An override with no docstring, against the one that it inherits.

Only what a caller of the base would feel counts. An override may ignore a parameter, rename one
that is passed by position, and never raise a documented exception.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import cast

from msgspec import structs

from suite_static.analyzer.claims.contracts import ContractClaim
from suite_static.analyzer.claims.parameters import ParameterClaim
from suite_static.analyzer.doubts.general import FOR_OTHER_CODE, STUB
from suite_static.analyzer.doubts.parameters import OWN_VARIANT
from suite_static.analyzer.rules.parameters import wrong_default
from suite_static.analyzer.rules.returns import (
    no_return_value,
    wrong_return_tuple,
    wrong_return_type,
)
from suite_static.analyzer.rules.rule import Answer, Contradiction, Extension, Subject
from suite_static.analyzer.semantics.decorators import wrapping_of
from suite_static.analyzer.semantics.naming import is_private
from suite_static.analyzer.semantics.returns import has_results
from suite_static.analyzer.semantics.roles import is_stub
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.semantics.signatures import signature_of
from suite_static.analyzer.semantics.summaries import Evidence

_Check = Callable[[Subject], Iterable[Answer]]


def _as_contract(check: _Check) -> _Check:
    def check_override(subject: Subject) -> Iterator[Answer]:
        base = cast("Function", subject.author)
        entries = [line for claim in subject.claims(ContractClaim) for line in claim.lines]
        # A private method with a body of its own promises nothing to the callers of another class.
        if (is_private(base.name) or not entries) and not is_stub(base):
            return
        for found in check(replace(subject, kind="function")):
            if not isinstance(found, Contradiction):
                yield found
                continue
            at_base = check(replace(subject, kind="function", owner=base))
            # What the base breaks too is reported there.
            is_for_base = any(
                isinstance(other, Contradiction) and other.outcome != "silence"
                for other in at_base
                if other.subject == found.subject
            ) or not (found.doc_line in entries or is_stub(base))
            doubts = [STUB] * is_stub(subject.function) + [FOR_OTHER_CODE] * is_for_base
            doubts += [OWN_VARIANT] * (not is_stub(base))
            # The text may be right for the base, so no repair of it is offered.
            yield structs.replace(
                found,
                message=f"inherits the docstring of `{base.qualname}`, which {found.message}",
                fix=None,
                wrong_side="unclear",
                doubts=(*found.doubts, *doubts),
            )

    return check_override


def _check_defaults(subject: Subject) -> Iterable[Answer]:
    return wrong_default.compare(subject, signature_of(subject.function))


def _check_parameters(subject: Subject) -> Iterator[Answer]:
    """Find the documented parameters of the base that the override cannot be given at all."""
    function, base = subject.function, subject.author
    own = signature_of(function)
    if not isinstance(base, Function) or own.starred("kwargs"):
        return
    promised = signature_of(base)
    places = [p for p in own.parameters if p.kind.startswith("positional")]
    refused = [
        claim
        for claim in subject.claims(ParameterClaim)
        if (parameter := promised.named(claim.name)) and not own.named(claim.name)
        if parameter.kind == "keyword_only"
        or not (own.starred("args") or promised.parameters.index(parameter) < len(places))
    ]
    if refused and wrapping_of(subject.program, function).keeps_arguments:
        names = ", ".join(f"`{claim.name}`" for claim in refused)
        what = f"the parameters {names}" if refused[1:] else f"a parameter {names}"
        message, first = f"documents {what} that the override does not take", refused[0]
        yield subject.contradiction(message, first.name, first, Evidence(function, function.line))


def _check_no_result(subject: Subject) -> Iterable[Answer]:
    # Following every override's `return super().f()` would cost more than it finds.
    return () if has_results(subject.function) else no_return_value.check(subject)


_INHERITED = (
    "An override with no docstring is held to the one that it inherits. That gives a finding if "
    "the base is a stub, and otherwise a suspicion."
)

EXTENSIONS = (
    Extension(
        "no-return-value",
        ("override",),
        _as_contract(_check_no_result),
        _INHERITED,
        should_fail=(
            '''
class Lights:
    def switch_off(self, room):
        """Darken a room.

        Returns:
            int: How many rooms are still lit.
        """
        raise NotImplementedError

class Lamps(Lights):
    def switch_off(self, room):
        print("off:", room)
''',
        ),
    ),
    Extension(
        "wrong-return-type", ("override",), _as_contract(wrong_return_type.check), _INHERITED
    ),
    Extension(
        "wrong-return-tuple", ("override",), _as_contract(wrong_return_tuple.check), _INHERITED
    ),
    Extension("wrong-default", ("override",), _as_contract(_check_defaults), _INHERITED),
    Extension(
        "unknown-parameter",
        ("override",),
        _as_contract(_check_parameters),
        "An override with no docstring must take what the inherited one documents, by name or by "
        "position.",
    ),
)
