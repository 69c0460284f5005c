"""A parameter that is said to have an effect and cannot have one."""

from collections.abc import Iterator

from msgspec.structs import replace

from suite_static.analyzer.docstrings.prose.parameters import (
    disclaimer,
    is_handed_on,
    is_label,
    line_naming,
    mentions,
    states_effect,
    why_no_parameter,
)
from suite_static.analyzer.docstrings.prose.roles import invites_overriding
from suite_static.analyzer.rules.parameters._entries import Verdict, entries, on_functions
from suite_static.analyzer.rules.rule import Rule, Silence, Subject
from suite_static.analyzer.semantics.decorators import handled_names
from suite_static.analyzer.semantics.interfaces import why_dictated
from suite_static.analyzer.semantics.keywords import is_name_for_rest, keyword_uses
from suite_static.analyzer.semantics.parameters import dropped_in, is_used, left_out_at, uses_of
from suite_static.analyzer.semantics.roles import is_stub
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.semantics.signatures import STARS, Signature
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.syntax.facts import Parameter
from suite_static.analyzer.syntax.nodes import EMPTY, is_none


def compare(subject: Subject, signature: Signature) -> Iterator[Verdict]:
    function, program = signature.function, subject.program
    if function is None:
        return
    if keywords := signature.starred("kwargs"):
        yield from _keywords(subject, signature, function, keywords)
    for parameter, line, is_promised in _described(subject, signature):
        name = parameter.name
        if is_used(program, function, name):
            use = next(iter(uses_of(program, function, name)), "the body reads its names as data")
            yield Silence(name, f"agrees: {use}")
        elif reason := _excuse(subject, function, parameter, is_promised):
            yield Silence(name, reason)
        else:
            evidence, last_name = dropped_in(program, function, name)
            if evidence.via:
                problem = f"passes it only to `{evidence.via[-1]}`, which ignores `{last_name}`"
            else:
                problem = "never uses it" if name in function.flow.reads else "never reads it"
            message = f"documents what `{STARS.get(parameter.kind, '')}{name}` does, but {problem}"
            yield subject.contradiction(message, name, line, evidence, wrong_side="code")


def _keywords(
    subject: Subject, signature: Signature, function: Function, keywords: Parameter
) -> Iterator[Verdict]:
    """Check the entries that only `**kwargs` can take, where the body picks out each key."""
    listed = subject.parsed.parameters
    if {p.name for p in signature.parameters if p.kind not in STARS} - {e.name for e in listed}:
        return  # An odd entry may be the old name of an undocumented parameter.
    for entry in (entry for entry in listed if not entry.stars and entry.section != "unheaded"):
        name = entry.name
        if name in function.flow.bindings or is_name_for_rest(name) or is_label(entry):
            continue
        inner = (f for f in function.nested if isinstance(f, Function))
        if any(parameter.name == name for f in inner for parameter in f.parameters):
            yield Silence(name, "a function that it makes takes it")
        elif signature.starred("args") or keyword_uses(subject.program, function, name):
            yield Silence(name, "agrees: it may be taken")
        elif reason := why_no_parameter(subject.parsed, entry) or _excuse(
            subject,
            function,
            replace(keywords, name=name),
            states_effect(subject.parsed, entry, True),
        ):
            yield Silence(name, reason)
        else:
            message = f"documents what `{name}` does, but never takes it from `**{keywords.name}`"
            yield subject.contradiction(
                message, name, entry.line, Evidence(function, keywords.line)
            )


def _described(subject: Subject, signature: Signature) -> Iterator[tuple[Parameter, int, bool]]:
    """Yield the parameters that the text describes: where, and whether it promises an effect."""
    parsed, function = subject.parsed, subject.function
    for entry, parameter in entries(subject, signature):
        yield parameter, entry.line, states_effect(parsed, entry, bool(parameter.default))
    listed = {entry.name: entry for entry in parsed.parameters}
    has_unlisted = any(parameter.name not in listed for parameter in signature.parameters)
    named = [*mentions(parsed)] if has_unlisted else []
    marked = {mention.name: mention.line for mention in reversed(named)}
    for parameter in signature.parameters:
        if parameter.kind in STARS and (rest := listed.get(parameter.name)):
            yield parameter, rest.line, is_handed_on(rest)
        elif parameter.name not in listed and not subject.from_class:
            # A plain word may be a coincidence, which only a call with a place for it rules out.
            name = parameter.name
            is_unread = name not in function.flow.reads and not subject.program.overridden(function)
            if line := marked.get(name) or (is_unread and line_naming(parsed, name)):
                said = (m for m in named if parameter.default or not m.is_remark)
                is_promised = any(mention.name == name for mention in said)
                yield parameter, line, is_promised and parameter.kind not in STARS


def _excuse(
    subject: Subject, function: Function, parameter: Parameter, is_promised: bool
) -> str | None:
    """Say why it is no fault that a parameter goes unused."""
    program, name, annotation = subject.program, parameter.name, parameter.annotation or EMPTY
    denial = disclaimer(subject.parsed, name)
    if denial and denial.extent == "always":
        return f"agrees: {denial}"
    if name.startswith("_") or is_stub(function):
        return "the code shows that it is not meant to be used"
    is_one = annotation.value.text == "Literal" and annotation.children[1].op != "tuple"
    if is_one or is_none(annotation):
        return "it has only one possible value"
    if name in handled_names(program, function):
        return "a decorator may use it"
    if left_out_at(program, function, name):
        return None  # Whoever chose the signature, a call has a place for it.
    if denial:
        return str(denial)
    if not is_promised:
        return "the text says what it is, not what is done with it"
    if function.owner and invites_overriding(subject.parsed):
        return "the text speaks for overrides"
    return why_dictated(program, function, parameter)


RULE = Rule(
    name="ignored-parameter",
    summary="A parameter is documented as having an effect, but the function never uses it.",
    explanation=(
        "This is usually a bug in the code: a value is hard-coded, or is not passed on. To give a "
        "parameter a fallback, or to pass it to a function that ignores it, is no use. Stubs, "
        "callbacks and overrides that keep a signature are left alone, unless one of their calls "
        "has a place for the parameter and leaves it out. So is a parameter that the text calls "
        '"ignored", "unused" or "deprecated", or that the body discards with `del`. A required '
        "parameter is reported only if the docstring says what is done with it."
    ),
    check=on_functions(compare),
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
