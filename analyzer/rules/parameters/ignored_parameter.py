"""A parameter that is said to have an effect and cannot have one."""

from collections.abc import Iterator

from suite_static.analyzer.claims.roles import OverrideClaim
from suite_static.analyzer.claims.uses import DisclaimerClaim, UseClaim
from suite_static.analyzer.doubts import Doubt
from suite_static.analyzer.doubts.general import DECORATED, FOR_OVERRIDES, STUB
from suite_static.analyzer.doubts.parameters import (
    KEEPS_INTERFACE,
    LEFT_OUT_ON_PURPOSE,
    NO_EFFECT_PROMISED,
)
from suite_static.analyzer.rules.parameters._signatures import with_signature
from suite_static.analyzer.rules.rule import Agreement, Answer, Rule, Subject
from suite_static.analyzer.semantics.decorators import handled_names
from suite_static.analyzer.semantics.interfaces import has_one_value, is_dictated
from suite_static.analyzer.semantics.parameters import dropped_in, is_left_out, is_used, uses_of
from suite_static.analyzer.semantics.roles import is_stub
from suite_static.analyzer.semantics.signatures import STARS, Parameter, Signature


def compare(subject: Subject, signature: Signature) -> Iterator[Answer]:
    function, program = subject.function, subject.program
    parameters = {parameter.name: parameter for parameter in signature.parameters}
    for claim in subject.claims(UseClaim) if parameters else ():
        name = claim.name
        if name not in parameters or (subject.from_class and claim.reading == "prose"):
            continue
        if is_used(program, function, name):
            use = next(iter(uses_of(program, function, name)), "the body reads its names as data")
            yield Agreement(name, str(use))
        else:
            parameter = parameters[name]
            evidence, last_name = dropped_in(program, function, name)
            if evidence.via:
                problem = f"passes it only to `{evidence.via[-1]}`, which ignores `{last_name}`"
            else:
                problem = "never uses it" if name in function.flow.reads else "never reads it"
            message = f"documents what `{STARS.get(parameter.kind, '')}{name}` does, but {problem}"
            doubts = _doubts(subject, signature, claim, parameter)
            yield subject.contradiction(
                message, name, claim, evidence, wrong_side="code", doubts=doubts
            )


def _doubts(
    subject: Subject, signature: Signature, claim: UseClaim, parameter: Parameter
) -> list[Doubt]:
    program, function, name = subject.program, subject.function, parameter.name
    if is_stub(function):
        return [STUB]
    if any(disclaimer.covers(name) for disclaimer in subject.claims(DisclaimerClaim)):
        return [NO_EFFECT_PROMISED]
    if name in handled_names(program, function):
        return [DECORATED]
    if name.startswith("_") or has_one_value(parameter):
        return [KEEPS_INTERFACE]
    # An option promises an effect by being described. For an input, that must be stated.
    is_starred, keywords = parameter.kind in STARS, signature.starred("kwargs")
    is_promised = claim.is_handed_on if is_starred else parameter.default or claim.states_effect
    doubts = [NO_EFFECT_PROMISED] * (not is_promised)
    doubts += [FOR_OVERRIDES] * bool(function.owner and subject.claims(OverrideClaim))
    doubts += [KEEPS_INTERFACE] * is_dictated(program, function, parameter)
    if keywords and not (is_starred or is_used(program, function, keywords.name)):
        doubts.append(LEFT_OUT_ON_PURPOSE)  # It drops any other keyword too.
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
