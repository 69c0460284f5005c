"""A callback that is not called with the documented number of arguments."""

from collections.abc import Iterator

from suite_static.analyzer.claims.callbacks import CallbackClaim, arguments
from suite_static.analyzer.rules.parameters._signatures import with_signature
from suite_static.analyzer.rules.rule import Agreement, Answer, Rule, Subject
from suite_static.analyzer.semantics.callbacks import callback_calls
from suite_static.analyzer.semantics.signatures import Signature


def compare(subject: Subject, signature: Signature) -> Iterator[Answer]:
    claims = [claim for claim in subject.claims(CallbackClaim) if signature.named(claim.name)]
    for claim in claims:
        name, calls = claim.name, callback_calls(subject.program, subject.function, claim.name)
        # An entry may offer several forms, of which the code picks one.
        offered = {other.count for other in claims if other.name == name}
        counts = [call.count for call in calls if call.count is not None]
        if not calls or len(counts) < len(calls):
            continue
        if offered.intersection(counts):
            yield Agreement(name, f"it is called with {arguments(min(offered & {*counts}))}")
        else:
            message = f"gives `{name}` {arguments(claim.count)}, but it is called with {counts[0]}"
            yield subject.contradiction(message, name, claim, calls[0].evidence)


RULE = Rule(
    name="wrong-callback",
    summary="A callback is not called with the documented number of arguments.",
    explanation=(
        "Calls in the body count, as do those in callees and through an attribute that keeps the "
        "callback. None of them may have the documented number. A type such as "
        '`Callable[[str, int], bool]` gives a finding. Words such as "takes two arguments" give a '
        "suspicion."
    ),
    check=with_signature(compare),
    should_fail=(
        '''
def select(rows, keep):
    """Choose some rows.

    Args:
        keep (Callable[[Row, int], bool]): Is given a row and its place.
    """
    return [row for row in rows if keep(row)]
''',
    ),
    should_pass=(
        '''
def select(rows, keep):
    """Choose some rows.

    Args:
        keep: A function that takes two arguments, a row and its place.
    """
    return [row for place, row in enumerate(rows) if keep(row, place)]
''',
    ),
)
