"""Why a `raise` or a `return` runs, as a gist that a documented condition can be held against."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from suite_static.analyzer.docstrings.prose.conditions import (
    Gist,
    Situation,
    gist,
    names_outcome,
    telling_words,
)
from suite_static.analyzer.semantics.conditions import conjuncts
from suite_static.analyzer.semantics.flow import Enclosure, Site
from suite_static.analyzer.semantics.raises import block_of
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.syntax.nodes import Node, is_none, walk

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


@dataclass(frozen=True)
class Reason:
    function: Function
    site: Site
    test: Gist
    """The nearest test, the tests that a last resort follows, or what a handler catches."""
    message: Gist
    context: Gist
    """The outer tests, and where the tested variables come from."""

    @cached_property
    def usual(self) -> frozenset[str]:
        """Words that several other statements have too, so that they single out no line."""
        others = (node for node in self.function.body.children if self.site.node not in walk(node))
        counts = Counter(word for node in others for word in gist_of_code(node).words)
        return frozenset(word for word, count in counts.items() if count > 1)

    @cached_property
    def whole(self) -> Gist:
        return self.test | self.message | self.context


def reason_for(function: Function, site: Site) -> Reason:
    guards = [around for around in site.enclosures() if around.kind in ("if", "handler")]
    is_last_resort = not guards
    guards = guards or [around for around in site.enclosures() if around.kind == "after"]
    is_else = bool(guards) and not guards[0].holds
    test = context = Gist()
    for guard in guards:
        if guard is guards[0] or is_last_resort or (is_else and not guard.holds):
            test |= _gist_of_guard(function, guard)
        else:
            context |= Gist(_gist_of_guard(function, guard).words)
        if guard.kind != "handler":
            context |= Gist(gist_of_code(*_assigned(function, guard.node)).words)
    if is_last_resort and (guards or any(node.op == "for" for node in function.body.children)):
        test |= _situation("absent")
    return Reason(function, site, test, _message(function, site), context)


def gist_of_code(*roots: Node) -> Gist:
    nodes = [node for root in roots for node in walk(root)]
    named = (node for node in nodes if node.op in ("name", "attr", "number"))
    names = (node.text for node in named if (node.op, node.text) != ("attr", "format"))
    return gist(" ".join(n.text for n in nodes if n.op == "str")) | Gist(telling_words(names))


def statements_before(function: Function, site: Site) -> tuple[Node, ...]:
    """List what a branch does before it leaves. The function's own body is no branch."""
    block = block_of(function, site)
    return () if block is function.body else block.children[:-1]


def _message(function: Function, site: Site) -> Gist:
    given = site.node.value.arguments
    logged = [part for node in statements_before(function, site)[-2:] for part in node.arguments]
    found = gist_of_code(*given, *logged, *(n for part in given for n in _assigned(function, part)))
    names_class = any(n.op == "call" and n.callee.text == "type" for n in walk(site.node.value))
    return found | _situation("class") if names_class else found


def _assigned(function: Function, root: Node) -> list[Node]:
    reaching = (function.flow.reaching(node) for node in walk(root) if node.op == "name")
    return [found[0].node for found in reaching if len(found) == 1 and found[0].kind == "assign"]


def _situation(*situations: Situation) -> Gist:
    return Gist(situations=frozenset(situations))


def _gist_of_guard(function: Function, guard: Enclosure) -> Gist:
    if guard.kind != "handler":
        situations = [*_situations_in(function, guard.node, guard.holds)]
        if any(names_outcome(node.text) for node in walk(guard.node)):
            situations.append("failure")
        return Gist(gist_of_code(guard.node).words, frozenset(situations))
    attempt = next(node for node in walk(function.body) if guard.node in node.handlers)
    caught = (SITUATION_OF_CLASS.get(node.text) for node in walk(guard.node.test))
    words = gist_of_code(guard.node.test, attempt.body).words
    return Gist(words) | _situation("failure", *filter(None, caught))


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
        yield from ("zero", "empty") if "size" in gist_of_code(left).words else ("zero",)
    elif test.text == ("!=" if holds else "==") and right.op != "str":
        yield "mismatch"
    elif test.text[0] in "<>":
        yield from ("negative", "bounds") if is_zero else ("bounds",)
