"""An example that could not work as shown."""

from collections.abc import Iterator
from posixpath import dirname

from msgspec.structs import replace

from suite_static.analyzer.claims import Claim
from suite_static.analyzer.claims.examples import (
    ExampleClaim,
    is_abridged,
    is_placeholder,
    is_shown_as_wrong,
    shown_error,
    shows_value,
    speaks_of_failure,
)
from suite_static.analyzer.claims.history import is_plan
from suite_static.analyzer.claims.words import split_words
from suite_static.analyzer.doubts import Doubt
from suite_static.analyzer.doubts.general import LOOSE_PROSE
from suite_static.analyzer.doubts.references import (
    ABRIDGED,
    NOT_PYTHON,
    PLACEHOLDER,
    SHOWN_AS_WRONG,
)
from suite_static.analyzer.rules.rule import Agreement, Answer, Contradiction, Rule, Subject
from suite_static.analyzer.semantics.api_uses import misuses
from suite_static.analyzer.semantics.example_callbacks import unfit_callbacks
from suite_static.analyzer.semantics.result_uses import misused_results, raised_in_doctests
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.semantics.scripts import Script, read_script
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.undefined_names import mistaken_names

# Other syntax errors are what prose, Python 2 or a shell's commands give.
_SLIPS = ("never closed", "unmatched", "does not match", "unterminated", "follows keyword")


def check(subject: Subject) -> Iterator[Answer]:
    claims = subject.claims(ExampleClaim)
    if not claims or subject.is_inherited or _is_checked_elsewhere(subject):
        return
    script = read_script(subject.program, subject.source, [claim.example for claim in claims])
    found = [
        *_syntax_errors(subject, script),
        *_missing_prompt(subject, claims),
        *_wrong_outcomes(subject, script),
        *_misuses(subject, script, claims),
    ]
    # A docstring usually repeats a mistake all through. In a page, a comment may hide just one.
    first = {(other.message, other.outcome): other for other in reversed(found)}
    yield from found if subject.kind == "page" else first.values()
    if not found:
        yield Agreement("examples", "all that could be resolved fits the project's code")


def _is_checked_elsewhere(subject: Subject) -> bool:
    """An overload shows the whole function, and a constructor answers for its class's text."""
    owner = subject.owner
    if subject.kind == "class":
        methods = (f for f in owner.module.documented if f.parent is owner)
        return any(owner.facts.docstring in method.docstrings for method in methods)
    return isinstance(owner, Function) and owner.is_overload


def _misuses(
    subject: Subject, script: Script, claims: list[ExampleClaim]
) -> Iterator[Contradiction]:
    program = subject.program
    faults = [*misuses(program, script), *misused_results(program, script)]
    faults += [*mistaken_names(program, subject.owner, script), *unfit_callbacks(program, script)]
    for fault in sorted(faults, key=lambda fault: fault.line):
        if place := script.place_of(fault.line):
            claim = next(claim for claim in claims if claim.example is place[0])
            doubts = [SHOWN_AS_WRONG] * is_shown_as_wrong(claim.example)
            doubts += [PLACEHOLDER] * is_placeholder(fault.words or fault.name) + [*fault.doubts]
            is_loose = speaks_of_failure(claim.example) or is_plan(dirname(subject.source.name))
            doubts += [LOOSE_PROSE] * is_loose
            verb = "has" if fault.message.startswith("an example") else "shows"
            at = replace(claim, line=place[1], words=fault.words)
            yield _broken(
                subject, f"{verb} {fault.message}", fault.name, at, fault.evidence, doubts
            )


def _syntax_errors(subject: Subject, script: Script) -> Iterator[Contradiction]:
    for claim in subject.claims(ExampleClaim) if script.unparsed else ():
        example = claim.example
        if error := script.unparsed.get(example):
            is_slip = example.kind == "doctest" and any(slip in error.message for slip in _SLIPS)
            is_wrapped = "unterminated" in error.message and len(example.lines) > 1
            is_cut = example.source.endswith(",") and bool(example.output)
            doubts = [NOT_PYTHON] * (not is_slip or is_wrapped or is_cut or is_abridged(example))
            doubts += [SHOWN_AS_WRONG] * (not doubts and is_shown_as_wrong(example))
            cause = error.message.partition(" (detected")[0].partition(" on line")[0]
            if "unterminated" in cause and "\\" in example.source and subject.kind != "page":
                cause += "; a backslash is lost unless the docstring is raw"
            at = replace(claim, line=example.lines[min(error.line or 1, len(example.lines)) - 1])
            yield _broken(subject, f"has an example with a {cause}", "syntax", at, None, doubts)


def _missing_prompt(subject: Subject, claims: list[ExampleClaim]) -> Iterator[Contradiction]:
    """Report the first line that lacks its prompt: a text that has one usually has many."""
    bare = (claim for claim in claims if claim.example.unprompted)
    if claim := min(bare, key=lambda claim: claim.is_wrapped, default=None):
        doctests = [other.example for other in claims if other.example.kind == "doctest"]
        has_dots = any(len(other.lines) > 1 and not other.unprompted for other in doctests)
        is_for_ipython = any(other.source.startswith(("%", "!")) for other in doctests)
        if is_for_ipython or not any(other.output for other in doctests):
            doubts = [NOT_PYTHON]
        elif claim.is_wrapped:
            doubts = [ABRIDGED if has_dots else NOT_PYTHON]
        else:
            doubts = [ABRIDGED] * (subject.kind == "page" and not has_dots)
        message = "has a doctest line with no `>>>` or `...`, which doctest takes for output"
        at = replace(claim, line=claim.example.unprompted)
        yield _broken(subject, message, "prompt", at, None, doubts)


def _wrong_outcomes(subject: Subject, script: Script) -> Iterator[Contradiction]:
    """Compare a doctest's output with the `raise` that its arguments certainly reach."""
    for raised in raised_in_doctests(subject.program, script):
        shown = shown_error(raised.example)
        if shown and subject.program.canonical_name(shown.name) != raised.name:
            problem = f"that expects {shown.name}, but this call raises {raised.name}"
        elif shown and _differ(shown.message, raised.message):
            problem = f"with another message than that of the {raised.name} it raises"
        elif shows_value(raised.example):
            problem = f"with a result, but this call raises {raised.name}"
        else:
            continue
        at = Claim(line=shown.line if shown else raised.example.output_line)
        yield subject.contradiction(f"has an example {problem}", raised.name, at, raised.evidence)


def _differ(first: str, second: str) -> bool:
    """Tell whether two messages differ by more than punctuation or a cut."""
    first, second = "".join(split_words(first)), "".join(split_words(second))
    return first not in second and second not in first


def _broken(
    subject: Subject,
    message: str,
    about: str,
    claim: Claim,
    evidence: Evidence | None,
    doubts: list[Doubt],
) -> Contradiction:
    evidence = evidence or subject.heading(claim.line)
    return subject.contradiction(message, about, claim, evidence, wrong_side="docs", doubts=doubts)


RULE = Rule(
    name="broken-example",
    summary="An example in the documentation could not work as shown.",
    explanation=(
        "Doctests and code blocks are parsed, never run, and names carry from each to the next. "
        "A finding is an import, attribute, call or callback that does not fit the project's "
        "code, a coroutine used as its result, a result unpacked into the wrong number of names, "
        "a doctest with an unclosed bracket or a missing prompt, or an exception other than the "
        "one shown. It is a suspicion if the example may be abridged, or if we had to guess what "
        "an undefined name stands for. Errors shown on purpose and pseudo-code are left alone."
    ),
    check=check,
    kinds=("function", "class", "module", "attribute", "page"),
    should_fail=(
        '''
def shorten(text, width=70):
    """Cut the text short.

    >>> shorten("a long story", limit=6)
    'a long'
    """
    return text[:width]
''',
        '''
class Deck:
    def size(self):
        """Count the cards.

        >>> Deck().size
        52
        """
        return 52
''',
        '''
def root(number):
    """Take the square root.

    >>> root(-1)
    Traceback (most recent call last):
    TypeError: negative number
    """
    if number < 0:
        raise ValueError("negative number")
    return number**0.5
''',
    ),
    should_pass=(
        '''
def shorten(text, width=70):
    """Cut the text short.

    >>> shorten(story, width=6)
    'a long'
    >>> shorten()
    Traceback (most recent call last):
    TypeError: shorten() missing 1 required positional argument: 'text'
    """
    return text[:width]
''',
    ),
)
