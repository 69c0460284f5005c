"""A parameter that is said to have an effect and cannot have one."""

from collections.abc import Iterator

from msgspec.structs import replace

from suite_static.analyzer.claims.parameters import ParameterClaim
from suite_static.analyzer.claims.roles import OverrideClaim
from suite_static.analyzer.claims.uses import DisclaimerClaim, UseClaim
from suite_static.analyzer.doubts import Doubt
from suite_static.analyzer.doubts.general import DECORATED, FOR_OVERRIDES, STUB
from suite_static.analyzer.doubts.parameters import (
    DROPS_KEYWORDS,
    KEEPS_INTERFACE,
    LEFT_OUT_ON_PURPOSE,
    MAY_BE_IDLE,
    NO_PARAMETER_MEANT,
    ONLY_DESCRIBED,
)
from suite_static.analyzer.rules.parameters._signatures import with_signature
from suite_static.analyzer.rules.rule import Agreement, Answer, Rule, Subject
from suite_static.analyzer.semantics.decorators import handled_names
from suite_static.analyzer.semantics.interfaces import has_one_value, is_dictated
from suite_static.analyzer.semantics.keywords import is_name_for_rest, is_taken_inside, keyword_uses
from suite_static.analyzer.semantics.parameters import dropped_in, is_left_out, is_used, uses_of
from suite_static.analyzer.semantics.roles import is_stub
from suite_static.analyzer.semantics.signatures import STARS, Parameter, Signature, signature_of
from suite_static.analyzer.semantics.summaries import Evidence


def compare(subject: Subject, signature: Signature) -> Iterator[Answer]:
    function, program = subject.function, subject.program
    parameters = {parameter.name: parameter for parameter in signature.parameters}
    for claim in subject.claims(UseClaim) if parameters else ():
        name = claim.name
        if name not in parameters:
            yield from _keyword(subject, signature, claim)
        elif is_used(program, function, name):
            use = next(iter(uses_of(program, function, name)), "the body reads its names as data")
            yield Agreement(name, str(use))
        elif not (subject.from_class and claim.reading == "prose"):
            evidence, last_name = dropped_in(program, function, name)
            if evidence.via:
                problem = f"passes it only to `{evidence.via[-1]}`, which ignores `{last_name}`"
            else:
                problem = "never uses it" if name in function.flow.reads else "never reads it"
            yield _unused(subject, claim, parameters[name], problem, evidence)


def _keyword(subject: Subject, signature: Signature, claim: UseClaim) -> Iterator[Answer]:
    """Check an entry that only `**kwargs` can take, where the body picks out each key."""
    function, name, keywords = subject.function, claim.name, signature.starred("kwargs")
    if not keywords or signature.starred("args") or claim.reading == "prose":
        return
    entries = {e.name: e for e in subject.claims(ParameterClaim) if e.reading == "structured"}
    entry = entries.get(name)
    if not entry or entry.stars or name in function.flow.bindings or is_name_for_rest(name):
        return
    if keyword_uses(subject.program, function, name):
        yield Agreement(name, f"`**{keywords.name}` may take it")
        return
    # An odd entry may be the old name of a parameter that has none.
    has_gap = any(p.name not in entries for p in signature.parameters if p is not keywords)
    is_other = has_gap or entry.may_be_other or is_taken_inside(function, name)
    problem, evidence = (
        f"never takes it from `**{keywords.name}`",
        Evidence(function, keywords.line),
    )
    option = replace(keywords, name=name)
    yield _unused(subject, claim, option, problem, evidence, *[NO_PARAMETER_MEANT] * is_other)


def _unused(
    subject: Subject,
    claim: UseClaim,
    parameter: Parameter,
    problem: str,
    evidence: Evidence,
    *doubts: Doubt,
) -> Answer:
    name = claim.name
    for disclaimer in subject.claims(DisclaimerClaim):
        if disclaimer.covers(name):
            return Agreement(name, f'it has no effect, as the text says: "{disclaimer.sentence}"')
    stars = STARS.get(parameter.kind, "") * (parameter in subject.function.parameters)
    message = f"documents what `{stars}{name}` does, but {problem}"
    # An option promises an effect by being described. For an input, that must be stated.
    is_option = bool(parameter.default) or parameter.kind in STARS
    is_promised = claim.is_handed_on if stars else is_option or claim.states_effect
    found = [*doubts, *_doubts(subject, parameter, is_promised)]
    return subject.contradiction(message, name, claim, evidence, wrong_side="code", doubts=found)


def _doubts(subject: Subject, parameter: Parameter, is_promised: bool) -> list[Doubt]:
    program, function, name = subject.program, subject.function, parameter.name
    if is_stub(function):
        return [STUB]
    if name in handled_names(program, function):
        return [DECORATED]
    if name.startswith("_") or has_one_value(parameter):
        return [KEEPS_INTERFACE]
    reasons = {
        MAY_BE_IDLE: any(claim.may_cover(name) for claim in subject.claims(DisclaimerClaim)),
        ONLY_DESCRIBED: not is_promised,
        FOR_OVERRIDES: function.owner and subject.claims(OverrideClaim),
        KEEPS_INTERFACE: is_dictated(program, function, parameter),
    }
    doubts = [doubt for doubt, holds in reasons.items() if holds]
    keywords = signature_of(function).starred("kwargs")
    drops_all = (
        keywords and parameter.kind not in STARS and not is_used(program, function, keywords.name)
    )
    if drops_all and not doubts and not is_left_out(program, function, name):
        return [DROPS_KEYWORDS]
    # Whoever chose the signature, a call that has a place for the parameter is a sign of a slip.
    return [LEFT_OUT_ON_PURPOSE] if doubts and is_left_out(program, function, name) else doubts


RULE = Rule(
    name="ignored-parameter",
    summary="A parameter is documented as having an effect, but the function never uses it.",
    explanation=(
        "This is usually a bug in the code: a value is hard-coded, or is not passed on. To give a "
        "parameter a fallback, or to pass it to a function that ignores it, is no use. A finding "
        "is an option that has an entry, or a required parameter whose entry says what is done "
        "with it. One that only a sentence names is a suspicion. Stubs, callbacks and overrides "
        "that keep a signature are left alone, but are a suspicion if one of their calls has a "
        'place for the parameter and leaves it out. A parameter that the text calls "ignored" or '
        '"deprecated", or that the body discards with `del`, is not reported.'
    ),
    check=with_signature(compare),
    should_fail=(
        '''
def render(rows, separator=", "):
    """Join the rows.

    Args:
        rows: What to join.
        separator: Goes between the rows.
    """
    return ", ".join(rows)
''',
        '''
import json

def save(data, file, **options):
    """Write the data.

    Parameters
    ----------
    **options
        Passed on to `json.dump`.
    """
    json.dump(data, file)
''',
        '''
def price(net, tax):
    """Work out the price.

    :param net: The price before tax.
    :param tax: The rate to add.
    """
    return round(net * 1.2, 2)
''',
        '''
class Store:
    def save(self, item, force=False):
        print(item, force)

class Log(Store):
    def save(self, item, force=False):
        """Write the item.

        :param force: Write even if it is there already.
        """
        super().save(item)
''',
    ),
    should_pass=(
        '''
def fit(samples, labels=None):
    """Find the mean.

    Args:
        samples: The data.
        labels: Ignored.
    """
    return sum(samples) / len(samples)
''',
        '''
class Store:
    def save(self, item, force=False):
        print(item, force)

class Log(Store):
    def save(self, item, force=False):
        """Write the item.

        :param force: Write even if it is there already.
        """
        print(item)
''',
        '''
def greet(name):
    """Make a greeting.

    :param name: Whom to greet.
    """
    return "Hello {name}".format(**locals())
''',
    ),
)
