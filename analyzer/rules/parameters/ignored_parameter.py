"""A parameter that is said to have an effect and is never read."""

import re
from collections.abc import Iterator

from suite_static.analyzer.docstrings import ParameterClaim
from suite_static.analyzer.rules._interfaces import may_be_dictated
from suite_static.analyzer.rules._parameters import (
    STARRED,
    documented_parameters,
    has_word,
    inner_scopes,
    passed_parameters,
    source_of,
    starred,
)
from suite_static.analyzer.rules._stubs import is_stub
from suite_static.analyzer.rules.rule import Contradiction, Rule, Subject
from suite_static.analyzer.semantics.constants import NOT_CONSTANT, literal
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.syntax.facts import Parameter
from suite_static.analyzer.syntax.nodes import Node, dotted

_NO_EFFECT = re.compile(
    r"ignor|unused|(?:not|n't|never) (?:\w+ ){0,2}?(?:used?|need|implement|support|appl|requir|rel)"
    r"|no effect|any effect|deprecat|compatib|consisten|reserved|placeholder|dummy|legacy|future"
    r"|no longer|obsolete|no-?op|does nothing|signature|interface|convention|discard|irrelevant"
    r"|subclass|overrid|\bAPI\b|removed|todo|not yet|hard.?(?:set|coded)"
    r"|\bonly \S+ is (?:supported|allowed|accepted)",
    re.I,
)
_EFFECT = re.compile(
    r"\b(?:whether|if (?:true|false|set|given)|how (?:many|much|long|often|far)|used (?:to|for|as)"
    r"|controls|determines|(?:maximum|minimum) number"
    r"|to (?:use|add|apply|include|exclude|keep|skip|wait|return|write|send|set))\b",
    re.I,
)
_A_HOOK = re.compile(
    r"overrid|subclass|\bhook\b|callback|deprecated|\bstub\b|no-?op"
    r"|^\W*(?:this (?:\w+ )?is )?(?:called|handle)",
    re.I,
)
_ADMITTED = re.compile(r"#.{0,200}?(?:unused|ARG00|W0613|U100|not used|ignored)", re.I)
_HANDED_ON = re.compile(r"\b(?:pass(?:ed)?|forward(?:ed)?|sent|given|handed|supplied)\b", re.I)
_SEES_LOCALS = ("locals", "vars", "eval", "exec")
_SEES_FRAMES = ("f_locals", "currentframe", "getargvalues", "eval", "evaluate", "query")


def check(subject: Subject) -> Iterator[Contradiction]:
    function = subject.function
    if not subject.claims.parameters:
        return
    unread = [
        (claim, parameter)
        for claim, parameter in (*documented_parameters(subject), *_documented_rest(subject))
        if _is_unread(function, parameter) and _is_said_to_matter(subject, claim)
    ]
    # To read none of several parameters is the mark of a callback.
    if not unread or 1 < len(unread) == len(passed_parameters(function)) or _is_exempt(subject):
        return
    for claim, parameter in unread:
        if not _promises_effect(subject, claim, parameter):
            continue
        if may_be_dictated(subject.program, function, parameter):
            continue
        stars = {"args": "*", "kwargs": "**"}.get(parameter.kind, "")
        message = f"documents what `{stars}{parameter.name}` does, but never reads it"
        yield Contradiction(message, parameter.name, claim.line, parameter.line)


def _documented_rest(subject: Subject) -> Iterator[tuple[ParameterClaim, Parameter]]:
    """Find the entries that say where `*args` and `**kwargs` go."""
    for kind in STARRED:
        rest = starred(subject.function, kind)
        for claim in subject.claims.parameters if rest else ():
            if rest and claim.name == rest.name and _HANDED_ON.search(claim.description.text):
                yield claim, rest
                break


def _is_unread(function: Function, parameter: Parameter) -> bool:
    flow, name = function.flow, parameter.name
    for read in flow.reads.get(name, ()):
        if any(each.kind == "parameter" for each in flow.reaching(read)):
            return False
    return not name.startswith("_") and not any(
        name in each.flow.reads for each in inner_scopes(function)
    )


def _is_said_to_matter(subject: Subject, claim: ParameterClaim) -> bool:
    if not claim.description or _NO_EFFECT.search(f"{claim.type.text} {claim.description.text}"):
        return False
    if claim.description.text.lower().startswith("see "):
        return False
    claims = subject.claims
    return not any(
        _NO_EFFECT.search(each.text) and (has_word(each.text, claim.name) or "gnored" in each.text)
        for each in (claims.summary, *claims.prose)
    )


def _promises_effect(subject: Subject, claim: ParameterClaim, parameter: Parameter) -> bool:
    """An option promises an effect by being offered. For a required input, it must be stated."""
    annotation = parameter.annotation
    if annotation and annotation.op == "index" and annotation.children[0].text == "Literal":
        return annotation.children[1].op == "tuple"
    if parameter.default is not None or parameter.kind in STARRED:
        return True
    summary = subject.claims.summary.text
    in_summary = subject.function.owner is None and has_word(summary, parameter.name)
    return (
        in_summary
        or f"`{parameter.name}`" in summary
        or bool(_EFFECT.search(claim.description.text))
    )


def _is_exempt(subject: Subject) -> bool:
    function, claims = subject.function, subject.claims
    flow, name = function.flow, function.name
    if name.startswith("__") and name.endswith("__") and name != "__init__":
        return True
    if is_stub(function) or _does_no_work(function):
        return True
    if any(each in flow.reads for each in _SEES_LOCALS):
        return True
    if any(each.text in _SEES_FRAMES for each in flow.attributes):
        return True
    if any(
        _A_HOOK.search(each.text) or each.section == "deprecated"
        for each in (claims.summary, *claims.prose)
    ):
        return True
    return bool(_ADMITTED.search(source_of(function)))


def _does_no_work(function: Function) -> bool:
    never_returns = not function.flow.returns and not function.flow.falls_off_end
    return never_returns or all(map(_does_nothing, function.body.children))


def _does_nothing(statement: Node) -> bool:
    if statement.op == "return":
        return all(
            literal(child) is not NOT_CONSTANT or dotted(child) for child in statement.children
        )
    if statement.op == "call":
        return statement.children[0].text in ("warn", "warning")
    return statement.op in ("pass", "const", "str")


RULE = Rule(
    name="ignored-parameter",
    summary="A parameter is documented as having an effect, but the function never reads it.",
    explanation=(
        "This is usually a bug in the code: a value is hard-coded, or is not passed on. Stubs, "
        "hooks, callbacks, overrides that keep a signature and functions that use `locals()` are "
        'left alone, as is a parameter whose entry says "ignored", "unused" or "deprecated". A '
        "required parameter is reported only if the docstring says what is done with it."
    ),
    check=check,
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
