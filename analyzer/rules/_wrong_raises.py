"""Find the `raise` that answers to a documented condition with another exception."""

from suite_static.analyzer.rules._escapes import Search
from suite_static.analyzer.rules._exceptions import (
    UNNAMED,
    Wanted,
    builtin_exception,
    classes_in,
    is_swallowed,
    may_raise_it,
)
from suite_static.analyzer.rules._parameters import has_word
from suite_static.analyzer.rules._raise_claims import Promised, promised_exceptions
from suite_static.analyzer.rules._raise_sites import (
    Raise,
    ideas_in_code,
    ideas_in_words,
    is_written_as,
    own_raises,
    raises_in_callees,
)
from suite_static.analyzer.rules._stubs import is_stub
from suite_static.analyzer.rules._types import class_name
from suite_static.analyzer.rules._words import stems
from suite_static.analyzer.rules._wrappers import keeps_exceptions, own_decorators
from suite_static.analyzer.rules.rule import Subject
from suite_static.analyzer.semantics.flow import Enclosure

_MOST_CALLS = 8
_VAGUE = stems("invalid valid bad wrong incorrect unsupported supported occurs fails")
_NOT_AN_ANSWER = ("NotImplementedError", "AssertionError", "StopIteration")


def wrong_raise(subject: Subject, promised: Promised) -> tuple[Raise, str] | None:
    """Give the statement, with the name of what it raises."""
    function, program = subject.function, subject.program
    wanted = Wanted(program, function, promised.name)
    said = ideas_in_words(promised.condition)
    own = own_raises(function)
    if misspelled := _misspelled(subject, wanted, own):
        return misspelled
    near = _candidates(subject, own, promised)
    best = max(near, key=lambda each: len(said & ideas_in_code(each)), default=None)
    if best is None or is_written_as(best.site, promised.short_name) or is_stub(function):
        return None
    shared = said & ideas_in_code(best)
    if not (shared or len(near) == 1):
        return None
    name = _other_class(subject, wanted, best)
    if name is None or not keeps_exceptions(program, function):
        return None
    if right := [each for each in own if _is_right(wanted, each)]:
        return (best, name) if _is_swapped(said, best, right) else None
    if _is_documented_too(subject, name, best):
        return None
    return (best, name) if _stands_in_for(wanted, said, best, len(near) == 1) else None


def _misspelled(subject: Subject, wanted: Wanted, own: list[Raise]) -> tuple[Raise, str] | None:
    """Find `raise KeyError` under a documented `KeyErorr`, a name that stands for nothing."""
    written, function, program = wanted.written, subject.function, subject.program
    if "." in written or builtin_exception(written):
        return None
    for each in own:
        operands = (
            child.children[0] if child.op == "call" else child
            for child in each.site.node.children[:1]
        )
        name = next(operands, each.site.node).text
        if name[:1].isupper() and _is_a_slip(written, name):
            is_known = program.defines(written) or program.lookup(function, written)
            return None if is_known or has_word(subject.claims.text, name) else (each, name)
    return None


def _is_a_slip(written: str, name: str) -> bool:
    """Tell whether one letter was lost or added, or some were swapped, after the first."""
    shorter, longer = sorted((written, name), key=len)
    if written == name or written[0] != name[0]:
        return False
    return sorted(written) == sorted(name) or any(
        longer[:at] + longer[at + 1 :] == shorter and longer[at].islower()
        for at in range(len(longer))
    )


def _stands_in_for(wanted: Wanted, said: set[str], best: Raise, is_only_one: bool) -> bool:
    """Tell whether a statement is what the docstring means by an exception that it lacks."""
    function, shared = wanted.function, said & ideas_in_code(best)
    short_name = wanted.written.rpartition(".")[2]
    is_local_habit = best.calls and f"raise {short_name}" in function.module.source
    is_alike = _is_same_condition(said, best) or _is_the_verdict(said, best)
    is_same = is_alike and (_marks(shared) or not is_local_habit)
    if is_same and not _has_rival(wanted, said, shared):
        return True
    # With no other source for the documented exception, a faint likeness is enough.
    is_incidental = short_name == "TypeError" and "<class>" not in said and bool(shared)
    search = Search(wanted, counts_syntax=not (is_incidental and is_only_one))
    is_near = len(shared) * (4 if is_only_one else 2) >= len(said - _VAGUE)
    return is_near and (bool(shared) or is_only_one) and not search.escapes(function)


def _candidates(subject: Subject, own: list[Raise], promised: Promised) -> list[Raise]:
    """List the statements to compare. Callees cost other files, so only a thin function's count."""
    function = subject.function
    is_thin = len(function.flow.calls) <= _MOST_CALLS and not own_decorators(function)
    if not is_thin or any(is_written_as(each.site, promised.short_name) for each in own):
        return own
    return [*own, *raises_in_callees(subject.program, function, deepest=1)]


def _is_same_condition(said: set[str], found: Raise) -> bool:
    ideas = ideas_in_code(found)
    shared = said & ideas
    if _marks(said) and _marks(ideas) and not _marks(shared):
        return False
    if len(shared) < 2 or ("<class>" in ideas and not said & {"<class>", "typ"}):
        return False
    # A message shares the function's own vocabulary, so words alone have to match nearly in full.
    return len(shared) >= len(said - _VAGUE) * (0.65 if _marks(shared) else 0.8)


def _is_the_verdict(said: set[str], found: Raise) -> bool:
    """Tell whether a function leads up to its only `raise`, which half matches the condition."""
    function = found.function
    is_last = found.site.node.line >= function.body.children[-1].line
    is_only_one = not found.calls and len(function.flow.raises) == 1
    return is_last and is_only_one and len(said & ideas_in_code(found)) >= max(2, len(said) / 2)


def _marks(ideas: set[str]) -> set[str]:
    return {each for each in ideas if each.startswith("<")}


def _is_right(wanted: Wanted, found: Raise) -> bool:
    return may_raise_it(wanted, found.function, found.site) and not is_swallowed(
        wanted, found.function, found.site
    )


def _other_class(subject: Subject, wanted: Wanted, found: Raise) -> str | None:
    """Name what a statement raises, if that is certain, not the wanted one, and never caught."""
    operand, sites = found.site.node.children[:1], [found.site, *(site for _, site in found.calls)]
    if not operand or may_raise_it(wanted, found.function, found.site):
        return None
    if any(_may_intercept(each) for site in sites for each in site.enclosures()):
        return None
    if found.calls and (own_decorators(found.function) or found.function.flow.yields):
        return None
    cls, *others = classes_in(subject.program, found.function, operand[0])
    if others or cls == UNNAMED or cls in _NOT_AN_ANSWER:
        return None
    if found.calls and subject.program.overrides(found.function):
        return None
    return class_name(cls)


def _may_intercept(around: Enclosure) -> bool:
    """Tell whether an exception may be caught or translated on its way out. A lock does neither."""
    if around.kind == "with":
        managers = (item.children[0] for item in around.node.children[:-1])
        return any(each.op == "call" and each.children[0].text != "open" for each in managers)
    return around.kind == "lambda" or (around.kind == "try" and len(around.node.children) > 3)


def _is_documented_too(subject: Subject, name: str, found: Raise) -> bool:
    """Tell whether the docstring accounts for the statement elsewhere."""
    return has_word(subject.claims.text, name) or any(
        _is_right(Wanted(subject.program, subject.function, each.name), found)
        for each in promised_exceptions(subject.claims)
    )


def _is_swapped(said: set[str], best: Raise, right: list[Raise]) -> bool:
    """Tell whether the condition is plainly that of `best`, and of none of the right statements."""
    marks = _marks(said)
    ideas = ideas_in_code(best)
    if not marks or not marks <= ideas or len(said & ideas) * 3 < len(said) * 2:
        return False
    # A right statement whose reason cannot be read may well be the documented one.
    others = [ideas_in_code(each) for each in right]
    return all(each.site.node.children for each in right) and all(
        _marks(each) and not marks & each and len(said & each) < len(said & ideas)
        for each in others
    )


def _has_rival(wanted: Wanted, said: set[str], shared: set[str]) -> bool:
    """Tell whether a callee may raise the documented exception for that reason."""
    return any(
        (said & ideas_in_code(each) or not _marks(shared)) and _is_right(wanted, each)
        for each in raises_in_callees(wanted.program, wanted.function, deepest=3)
    )
