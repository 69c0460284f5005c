"""Find the signature that a text describes."""

from collections.abc import Callable, Iterable

from suite_static.analyzer.claims.parameters import ParameterClaim
from suite_static.analyzer.doubts.general import MADE_AT_RUN_TIME
from suite_static.analyzer.rules.rule import Answer, Subject, Unsettled
from suite_static.analyzer.semantics.constructors import constructor_of
from suite_static.analyzer.semantics.scopes import Class
from suite_static.analyzer.semantics.signatures import Signature, signature_of


def with_signature(
    compare: Callable[[Subject, Signature], Iterable[Answer]],
) -> Callable[[Subject], Iterable[Answer]]:
    """Make a rule's `check` of a comparison with a function's signature or a constructor's."""

    def check(subject: Subject) -> Iterable[Answer]:
        cls = subject.owner
        if not isinstance(cls, Class):
            function = subject.function
            return () if function.is_overload else compare(subject, signature_of(function))
        # A written `__init__` has its class's docstring as a subject of its own.
        if "__init__" in cls.flow.bindings or all(
            claim.reading == "prose" for claim in subject.claims(ParameterClaim)
        ):
            return ()
        if signature := constructor_of(subject.program, cls):
            return compare(subject, signature)
        return [Unsettled(cls.name, MADE_AT_RUN_TIME)]

    return check
