"""Why a `raise` or a `return` runs, in terms that a documented condition can be held against."""

from collections.abc import Iterator

from msgspec import Struct

from suite_static.analyzer.claims.conditions import (
    Situation,
    Terms,
    content_words,
    names_outcome,
    terms_of,
)
from suite_static.analyzer.semantics.calls import Frame, companions
from suite_static.analyzer.semantics.conditions import conditions_at, conjuncts
from suite_static.analyzer.semantics.flow import Enclosure, Site
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.raises import PossibleRaise, Raise, raises_of
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.values import ClassRef
from suite_static.analyzer.syntax.nodes import Node, blocks_in, dotted, is_none, walk

SITUATION_OF_CLASS: dict[str, Situation] = {
    **dict.fromkeys(("KeyError", "LookupError", "AttributeError", "FileNotFoundError"), "absent"),
    **dict.fromkeys(("ImportError", "ModuleNotFoundError"), "absent"),
    "FileExistsError": "present",
    "IndexError": "bounds",
    "TypeError": "class",
    "ZeroDivisionError": "zero",
}
_OF_FAILED_CALL: dict[str, Situation] = {
    **dict.fromkeys(("isinstance", "issubclass", "callable"), "class"),
    **dict.fromkeys(("exists", "isfile", "isdir", "is_file", "is_dir", "hasattr"), "absent"),
    **dict.fromkeys(("isclose", "allclose", "array_equal"), "mismatch"),
}


class Reason(Struct, frozen=True):
    """Why a statement runs."""

    test: Terms
    """The nearest test, the tests that a last resort follows, or what a handler catches."""
    whole: Terms
    """Those, with its message, the outer tests and where the tested variables come from."""
    caught: str = ""
    """The class that is named by the handler in which it stands directly."""

    @property
    def is_missing_argument(self) -> bool:
        return self.test.situations - {"empty"} == {"none"}


class ErrorExit(Struct, frozen=True):
    """A `raise` of one known class, or a `return` that stands where a `raise` could."""

    evidence: Evidence
    reason: Reason
    raised: ClassRef = ""
    """Empty for a `return`."""
    returned: str = ""
    """"None", or the optional parameter that is given back."""


def nearby_raises(program: Program, function: Function) -> Iterator[ErrorExit]:
    """Yield those of a function, of its direct callees and of an inner function that it returns."""
    returned = {site.node.value.text for site in function.flow.returns}
    inner = (found for found in companions(program, function) if found.name in returned)
    nearby = raises_of(program, function, deepest=1)
    nearby += [raised for found in inner for raised in raises_of(program, found, deepest=0)]
    for raised in nearby:
        if raised.is_exact and len(raised.classes) == 1 and not _is_managed(program, raised):
            reason = reason_for(raised.frame.function, raised.site)
            yield ErrorExit(raised.evidence, reason, raised.classes[0])


def _is_managed(program: Program, raised: Raise) -> bool:
    """Tell whether a `with` whose manager is made by unknown code may change the exception."""
    withs = (around.node for around in raised.site.enclosures() if around.kind == "with")
    managers = (item.value for statement in withs for item in statement.children[:-1])
    function = raised.frame.function
    return any(m.op == "call" and program.callees(function, m).unresolved for m in managers)


def early_returns(function: Function) -> Iterator[ErrorExit]:
    """Yield each `return` that gives up: with None, or with a default that was not asked for."""
    optional = {parameter.name for parameter in function.parameters if parameter.default}
    # In a generator, `return` only says that no more items come.
    for site in () if function.flow.yields else function.flow.returns:
        value = site.node.value
        tested = {dotted(node) for found in conditions_at(site) for node in walk(found.test)}
        is_default = dotted(value) in optional - tested
        has_worked = not all(
            node.op == "call" or (node.op == "assign" and node.children[-1].op == "name")
            for node in _statements_before(function, site)
        )
        if (value.op == "empty" or is_none(value) or is_default) and not has_worked:
            evidence = Frame(function).evidence(site.node.line)
            yield ErrorExit(evidence, reason_for(function, site), "", value.text or "None")


def terms_at(place: PossibleRaise) -> Terms:
    """Give what a `raise` is for, with the words of the first call on the way to it."""
    called = terms_of_code(*(step.operation.node for _, step in place.frame.calls[:1]))
    raised = place.statement
    return reason_for(place.frame.function, raised.site).whole | called if raised else called


def reason_for(function: Function, site: Site) -> Reason:
    guards = [around for around in site.enclosures() if around.kind in ("if", "handler")]
    is_last_resort = not guards
    guards = guards or [around for around in site.enclosures() if around.kind == "after"]
    is_else = bool(guards) and not guards[0].holds
    test = context = Terms()
    for guard in guards:
        if guard is guards[0] or is_last_resort or (is_else and not guard.holds):
            test |= _terms_of_guard(function, guard)
        else:
            context |= Terms(_terms_of_guard(function, guard).words)
        if guard.kind != "handler":
            context |= Terms(terms_of_code(*_assigned(function, guard.node)).words)
    if is_last_resort and (guards or any(node.op == "for" for node in function.body.children)):
        test |= _situation("absent")
    caught = guards[0].node.test.text if guards and guards[0].kind == "handler" else ""
    return Reason(test, test | context | _message(function, site), caught)


def terms_of_code(*roots: Node) -> Terms:
    nodes = [node for root in roots for node in walk(root)]
    named = (node for node in nodes if node.op in ("name", "attr", "number"))
    names = (node.text for node in named if (node.op, node.text) != ("attr", "format"))
    return terms_of(" ".join(n.text for n in nodes if n.op == "str")) | Terms(content_words(names))


def _statements_before(function: Function, site: Site) -> tuple[Node, ...]:
    """List what a branch does before it leaves. The function's own body is no branch."""
    blocks = blocks_in(function.body)
    block = next(block for block in blocks if site.node in block.children)
    return () if block is function.body else block.children[:-1]


def _message(function: Function, site: Site) -> Terms:
    given = site.node.value.arguments
    logged = [part for node in _statements_before(function, site)[-2:] for part in node.arguments]
    found = terms_of_code(
        *given, *logged, *(n for part in given for n in _assigned(function, part))
    )
    names_class = any(n.op == "call" and n.callee.text == "type" for n in walk(site.node.value))
    return found | _situation("class") if names_class else found


def _assigned(function: Function, root: Node) -> list[Node]:
    reaching = (function.flow.reaching(node) for node in walk(root) if node.op == "name")
    return [found[0].node for found in reaching if len(found) == 1 and found[0].kind == "assign"]


def _situation(*situations: Situation) -> Terms:
    return Terms(situations=frozenset(situations))


def _terms_of_guard(function: Function, guard: Enclosure) -> Terms:
    if guard.kind != "handler":
        situations = [*_situations_in(function, guard.node, guard.holds)]
        if any(names_outcome(node.text) for node in walk(guard.node)):
            situations.append("failure")
        return Terms(terms_of_code(guard.node).words, frozenset(situations))
    attempt = next(node for node in walk(function.body) if guard.node in node.handlers)
    caught = (SITUATION_OF_CLASS.get(node.text) for node in walk(guard.node.test))
    words = terms_of_code(guard.node.test, attempt.body).words
    return Terms(words) | _situation("failure", *filter(None, caught))


def _situations_in(function: Function, whole: Node, truth: bool) -> Iterator[Situation]:
    for test, holds in conjuncts(whole, truth):
        if test.op == "bool":
            for child in test.children:
                yield from _situations_in(function, child, holds)
        elif test.op == "compare":
            yield from _situations_in_comparison(function, test, holds)
        elif test.callee.text in ("any", "all") and test.children[-1].op == "comprehension":
            yield from _situations_in(function, test.children[-1].children[-1], holds)
        elif not holds and test.op == "call":
            yield from filter(None, [_OF_FAILED_CALL.get(test.callee.text)])
        elif not holds:
            yield from ("empty", *_situations_of_none(function, test))


def _situations_of_none(function: Function, value: Node) -> tuple[Situation, ...]:
    """An argument that is None was not given; any other None was looked for and not found."""
    given = function.flow.reaching(value) if value.op == "name" else []
    is_argument = bool(given) and all(binding.kind == "parameter" for binding in given)
    return ("none",) if is_argument else ("none", "absent")


def _situations_in_comparison(function: Function, test: Node, holds: bool) -> Iterator[Situation]:
    left, right = test.children[0], test.children[-1]
    is_zero = right.op == "number" and right.text in ("0", "0.0")
    if test.text in ("in", "not in"):
        yield "present" if holds == (test.text == "in") else "absent"
    elif is_none(right) and test.text == ("is" if holds else "is not"):
        yield from _situations_of_none(function, left)
    elif is_none(right):
        yield "present"
    elif is_zero and test.text == ("==" if holds else "!="):
        yield from ("zero", "empty") if "size" in terms_of_code(left).words else ("zero",)
    elif test.text == ("!=" if holds else "==") and right.op != "str":
        yield "mismatch"
    elif test.text[0] in "<>":
        yield from ("negative", "bounds") if is_zero else ("bounds",)
