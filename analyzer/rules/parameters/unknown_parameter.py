"""A documented parameter that the function does not take."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from suite_static.analyzer.docstrings import NamedEntry, read_type
from suite_static.analyzer.docstrings.prose.parameters import (
    fits,
    is_label,
    is_misspelled,
    mentions,
    speaks_of,
    why_no_parameter,
)
from suite_static.analyzer.docstrings.prose.words import resembles
from suite_static.analyzer.rules.parameters._entries import Verdict, is_class_text, on_functions
from suite_static.analyzer.rules.rule import Fix, Rule, Silence, Subject
from suite_static.analyzer.semantics.keywords import (
    is_name_for_options,
    is_name_for_rest,
    keyword_uses,
    names_in,
    other_taker,
)
from suite_static.analyzer.semantics.roles import is_stub
from suite_static.analyzer.semantics.signatures import STARS, Signature
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.types import can_agree
from suite_static.analyzer.syntax.facts import Parameter

_MOST_STRAYS = 50
_FEW = 2


def compare(subject: Subject, signature: Signature) -> Iterator[Verdict]:
    function, parsed = signature.function, subject.parsed
    if function and function.accessor == "getter":
        return
    if not parsed.parameters:
        yield from _in_prose(subject, signature)
        return
    real = {p.name.lstrip("_") for p in (function.parameters if function else signature.parameters)}
    documented = {entry.name.lstrip("_") for entry in parsed.parameters}
    strays = [
        entry
        for entry in parsed.parameters
        if entry.name.lstrip("_") not in real and not is_label(entry)
        # In ":param size int:" the name is right, and only stands before its type.
        if entry.type.text not in real - documented
    ][:_MOST_STRAYS]
    spare = [
        p
        for p in signature.parameters
        if p.name.lstrip("_") not in documented and p.kind not in STARS
    ]
    taken = (entry.name for entry in parsed.parameters if entry.name.lstrip("_") in real)
    yield from (Silence(name, "agrees: it is in the signature") for name in taken)
    for entry in strays:
        meant = _meant(subject, signature, entry, spare)
        if reason := _excuse(subject, signature, entry, meant, spare):
            yield Silence(entry.name, reason)
        else:
            has_rival = meant and any(
                resembles(e.name, meant.name) for e in strays if e is not entry
            )
            fix = None if has_rival else _fix(subject, signature, entry, meant, spare)
            yield _finding(subject, signature, entry.stars + entry.name, entry.line, meant, fix)


def _in_prose(subject: Subject, signature: Signature) -> Iterator[Verdict]:
    """Find "the `colour` argument" where there is only a `color`, which is never mentioned."""
    function = signature.function
    if function is None or any(parameter.kind in STARS for parameter in signature.parameters):
        return
    found = list(mentions(subject.parsed)) if signature.parameters else []
    spare = [p for p in signature.parameters if all(m.name != p.name for m in found)]
    for mention in found:
        likely = [parameter for parameter in spare if resembles(mention.name, parameter.name)]
        if mention.is_called_parameter and len(likely) == 1 and not signature.named(mention.name):
            if reason := other_taker(subject.program, function, mention.name, likely[0].name):
                yield Silence(mention.name, reason)
            elif mention.name not in names_in(function):
                yield _finding(subject, signature, mention.name, mention.line, likely[0], None)


def _finding(
    subject: Subject,
    signature: Signature,
    written: str,
    line: int,
    meant: Parameter | None,
    fix: Fix | None,
) -> Verdict:
    message = f"documents a parameter `{written}` that it does not take"
    home = signature.function or subject.owner
    evidence = Evidence(home, getattr(home, "line", line))
    if meant:
        message += f"; did you mean `{meant.name}`?"
        evidence = Evidence(signature.scope_of(meant), meant.line)
    return subject.contradiction(
        message, written.lstrip("*"), line, evidence, wrong_side="docs", fix=fix
    )


def _meant(
    subject: Subject, signature: Signature, entry: NamedEntry, spare: list[Parameter]
) -> Parameter | None:
    """Find the undocumented parameter that has a like name, or else stands in the entry's place."""
    similar = [parameter for parameter in spare if resembles(entry.name, parameter.name)]
    if similar or entry.stars:
        return similar[0] if len(similar) == 1 and not entry.stars else None
    written = [other.name for other in subject.parsed.parameters]
    real = [parameter.name for parameter in signature.parameters]
    place = subject.parsed.parameters.index(entry)
    for _, start, end, first, last in SequenceMatcher(None, written, real, False).get_opcodes():
        # After the last entry, any number of parameters may go undocumented.
        is_even = end - start == last - first or (end == len(written) and end - start == 1)
        if start <= place < end and is_even and first < last:
            parameter = signature.parameters[first + place - start]
            return parameter if parameter in spare else None
    return None


def _excuse(
    subject: Subject,
    signature: Signature,
    entry: NamedEntry,
    meant: Parameter | None,
    spare: list[Parameter],
) -> str | None:
    """Say how a caller could still pass the name, or why the entry may be for something else."""
    name, function, program = entry.name, signature.function, subject.program
    rest, keywords = signature.starred("args"), signature.starred("kwargs")
    is_alike = meant is not None and resembles(name, meant.name)
    if entry.section == "unheaded" and meant is None:
        return "it has no heading, and stands in no parameter's place"
    if entry.stars or is_name_for_rest(name):
        if rest or keywords or (entry.stars and len(spare) > _FEW):
            return "the entry stands for all the other arguments"
        if entry.stars and function and function.owner and is_stub(function):
            return "the entry stands for what implementations add"
    elif rest and entry.section != "keywords" and meant is None:
        return f"`*{rest.name}` may take it"
    elif keywords and function:
        if resembles(name, keywords.name) or speaks_of(entry, "keyword"):
            return f"the entry may describe `**{keywords.name}`"
        kinds = {use.kind for use in keyword_uses(program, function, name)}
        # In the last place, an entry may as well be for the first of the keywords.
        is_for_another = meant and (
            is_misspelled(name, meant.name) or _fills_only_gap(subject, signature, meant)
        )
        if "taken" in kinds or (
            kinds != {"refused"} and (entry.section == "keywords" or not is_for_another)
        ):
            return f"`**{keywords.name}` may take it"
    bag = next((parameter for parameter in spare if is_name_for_options(parameter.name)), None)
    has_more = len(subject.parsed.parameters) > len(signature.parameters)
    if bag and not is_alike and has_more and _may_be_mapping(subject, signature, bag):
        return f"it may be a key of `{bag.name}`"
    listed = [other.name for other in subject.parsed.parameters if other.section == "keywords"]
    if entry.section == "keywords" and len(listed) > 1 and not any(map(signature.named, listed)):
        typed = (p for p in signature.parameters if p.annotation and not p.default)
        if bag := next((p for p in typed if _may_be_mapping(subject, signature, p)), None):
            return f"it may be a key of `{bag.name}`"
    if meant is None or not (is_alike or len(spare) == 1):
        if reason := why_no_parameter(subject.parsed, entry):
            return reason
        if is_class_text(subject) and (name.endswith("_") or _lists_fields(subject, signature)):
            return "the entry may be for an attribute"
    return other_taker(
        program,
        function or subject.owner,
        name,
        meant.name if meant else None,
        is_class_text(subject),
    )


def _lists_fields(subject: Subject, signature: Signature) -> bool:
    """Tell whether a class that takes no arguments has its attributes documented as parameters."""
    declared = subject.author.flow.bindings
    return not signature.parameters and any(e.name in declared for e in subject.parsed.parameters)


def _may_be_mapping(subject: Subject, signature: Signature, parameter: Parameter) -> bool:
    program, annotation = subject.program, parameter.annotation
    allowed = program.annotation(signature.scope_of(parameter), annotation) if annotation else ()
    return not allowed or can_agree(program, subject.author, read_type("mapping"), allowed)


def _fills_only_gap(subject: Subject, signature: Signature, meant: Parameter) -> bool:
    """Tell whether the entries repeat the signature, but for one that is not the last."""
    written = {entry.name for entry in subject.parsed.parameters}
    real = [parameter.name for parameter in signature.parameters[:-1]]
    strays = written - {parameter.name for parameter in signature.parameters}
    return len(strays) == 1 and {*real} - written == {meant.name} and meant.name != real[-1]


def _fix(
    subject: Subject,
    signature: Signature,
    entry: NamedEntry,
    meant: Parameter | None,
    spare: list[Parameter],
) -> Fix | None:
    lines = {*entry.type.lines, *entry.description.lines}
    if meant is None:
        if entry.shared or any(resembles(entry.name, parameter.name) for parameter in spare):
            return None
        lines.update(range(entry.line, max(entry.description.lines, default=entry.line)))
        return Fix(entry.name, None, safe=False, other_lines=tuple(sorted(lines - {entry.line})))
    program, scope = subject.program, signature.scope_of(meant)
    allowed = program.annotation(scope, meant.annotation) if meant.annotation else ()
    documented = read_type(entry.type.text)
    is_safe = fits(entry, meant.name) and can_agree(
        program, subject.author, documented, allowed, loose=True
    )
    # An entry that speaks of something else needs rewriting, which a new name would hide.
    if not is_safe and not is_misspelled(entry.name, meant.name):
        return None
    return Fix(entry.name, meant.name, is_safe, other_lines=(*{entry.type.line} - {0, entry.line},))


RULE = Rule(
    name="unknown-parameter",
    summary="The docstring describes a parameter that the function does not take.",
    explanation=(
        "A caller who trusts the docstring gets a TypeError. `**kwargs` is followed into callees, "
        "and the name is reported only if all of them refuse it, or if its entry is plainly meant "
        "for a parameter that has none. Names that `*args`, a decorator, "
        "an overload or a returned function may take are left alone. Where one real parameter is "
        "the likely meaning, the finding names it. To rename the entry is a safe fix only if its "
        "words and its type fit that parameter. To delete the entry of one that is gone is unsafe. "
        "Entries with no heading count if at least half of them name real parameters."
    ),
    check=on_functions(compare),
    should_fail=(
        '''
def connect(host, timeout=10):
    """Open a connection.

    Args:
        hostname (str): Where to connect.
        timeout (int): How long to wait.
    """
    return host, timeout
''',
        '''
def _send(url, retries=0):
    return url, retries

def fetch(url, **options):
    """Fetch a page.

    :param url: The address.
    :param timeout: How long to wait.
    """
    return _send(url, **options)
''',
        '''
class Grid:
    """A grid of cells.

    Parameters
    ----------
    rows, columns : int
        Its size.
    """

    def __init__(self, rows):
        self.rows = rows
''',
    ),
    should_pass=(
        '''
def _send(url, timeout=0):
    return url, timeout

def fetch(url, **options):
    """Fetch a page.

    :param url: The address.
    :param timeout: How long to wait.
    """
    return _send(url, **options)
''',
        '''
def double(number):
    """Double a number.

    Parameters
    ----------
    number : int
        Any number.
    Returns
    -------
    int
        Twice as much.
    """
    return number * 2
''',
        '''
def retried(function):
    def wrapper(*args, attempts=3, **kwargs):
        return [function(*args, **kwargs) for _ in range(attempts)]
    return wrapper

@retried
def ping(host):
    """Ping a host.

    Args:
        host: Which one.
        attempts: How often to try.
    """
    print(host)
''',
    ),
)
