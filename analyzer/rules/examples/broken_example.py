"""An example that could not work as shown."""

from collections.abc import Iterator

from suite_static.analyzer.docstrings import Example
from suite_static.analyzer.docstrings.prose.examples import (
    is_abridged,
    is_placeholder,
    is_shown_as_wrong,
)
from suite_static.analyzer.rules.examples import _names, _outputs
from suite_static.analyzer.rules.rule import Contradiction, Rule, Silence, Subject
from suite_static.analyzer.semantics.api_uses import Misuse, misuses
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.semantics.scripts import Script, read_script

_FINDERS = (
    _names.foreign_imports,
    _names.undefined_callees,
    _names.mistaken_variables,
    _outputs.uncalled_methods,
    _outputs.called_properties,
)
# Other syntax errors are what prose, Python 2 or a shell's commands give.
_SLIPS = ("never closed", "unmatched", "does not match", "unterminated", "follows keyword")


def check(subject: Subject) -> Iterator[Contradiction | Silence]:
    examples = subject.parsed.examples
    if not examples or subject.is_inherited or _is_checked_elsewhere(subject):
        return
    script = read_script(subject.program, subject.source, examples)
    yield from _syntax_errors(subject, script)
    found = [*_outputs.wrong_outcomes(subject, script)]
    faults = [*misuses(subject.program, script)]
    faults += [fault for finder in _FINDERS for fault in finder(subject, script)]
    for fault in sorted(faults, key=lambda fault: fault.line):
        if place := script.place_of(fault.line):
            if excuse := _excuse(subject, script, place[0], fault):
                yield Silence(fault.name, f"line {place[1]} shows {fault.message}, but {excuse}")
            else:
                verb = "has" if fault.message.startswith("an example") else "shows"
                message = f"{verb} {fault.message}"
                found.append(_finding(subject, message, fault.name, place[1], fault))
    # A docstring usually repeats a mistake all through. In a page, a comment may hide just one.
    first = {finding.message: finding for finding in reversed(found)}
    yield from found if subject.kind == "page" else first.values()
    if not (found or faults or script.unparsed):
        yield Silence("examples", "agrees: all that could be resolved fits the project's code")


def _is_checked_elsewhere(subject: Subject) -> bool:
    """An overload shows the whole function, and a constructor answers for its class's text."""
    owner = subject.owner
    if subject.kind == "class":
        methods = (f for f in owner.module.documented if f.parent is owner)
        return any(owner.facts.docstring in method.docstrings for method in methods)
    return isinstance(owner, Function) and owner.is_overload


def _excuse(subject: Subject, script: Script, example: Example, fault: Misuse) -> str:
    if is_shown_as_wrong(example):
        return "it may be wrong on purpose"
    if is_placeholder(fault.words or fault.name):
        return "that stands for the reader's own name"
    if (call := fault.short_call) and example.kind != "doctest":
        is_borrowed = call.callee.op == "name" and fault.name not in script.bound_names
        is_foreign = is_borrowed and fault.name not in subject.source.named
        equations = (node for node in script.module.body.children if node.op == "compare")
        if not call.arguments or is_foreign or any(call in node.children for node in equations):
            return "that may be a mention or a formula, and no call"
    return ""


def _syntax_errors(subject: Subject, script: Script) -> Iterator[Contradiction | Silence]:
    for example, error in script.unparsed.items():
        line = example.lines[min(error.line or 1, len(example.lines)) - 1]
        is_slip = example.kind == "doctest" and any(slip in error.message for slip in _SLIPS)
        is_wrapped = "unterminated" in error.message and len(example.lines) > 1
        if is_slip and not (is_wrapped or is_abridged(example) or is_shown_as_wrong(example)):
            cause = error.message.partition(" (detected")[0].partition(" on line")[0]
            yield _finding(subject, f"has an example with a {cause}", "syntax", line)
        else:
            yield Silence("syntax", f"line {line} does not parse, and may be pseudo-code")


def _finding(
    subject: Subject, message: str, about: str, line: int, fault: Misuse | None = None
) -> Contradiction:
    evidence = (fault and fault.evidence) or subject.heading(line)
    words = fault.words if fault else ""
    return subject.contradiction(message, about, line, evidence, words=words, wrong_side="docs")


RULE = Rule(
    name="broken-example",
    summary="An example in the documentation could not work as shown.",
    explanation=(
        "Doctests and code blocks are parsed, never run, and names carry from each to the next. "
        "Reported are an import, attribute or call that does not fit the project's code, a method "
        "read as an attribute or a property called, a doctest with an unclosed bracket or string, "
        "an undefined name where the example plainly meant another, and an expected exception "
        "that is not the one raised for the arguments shown. Errors shown on purpose, pseudo-code "
        "and names that a doctest set-up may supply are left alone."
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
