"""Find the `raise` statements behind a function, and match them with a documented condition."""

from __future__ import annotations

import re
from collections.abc import Iterator

from msgspec import Struct

from suite_static.analyzer.rules._exceptions import builtin_exception
from suite_static.analyzer.rules._returned import Evidence
from suite_static.analyzer.rules._words import stems, stems_in_code
from suite_static.analyzer.semantics.flow import Site
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.syntax.nodes import Node, is_none, walk

_MOST_FUNCTIONS = 30
_EMPTY_WORDS = stems(
    "a an the if when is are was be been being not no nor of to in on at by for from with and or "
    "that this it its as any some all one does do did has have had can cannot could will would "
    "must should may there than then which given provided passed specified raise raises raised "
    "error exception self cls got s t r d f value argument parameter input isinstance len format"
)
_IS_GIVEN = re.compile(r"\b(?:is|are|be) (?:set|supplied)\b")
_IDEAS = {
    "<negative>": r"negative|(?:less than|below) (?:0|zero)|not positive|< ?0",
    "<zero>": r"\b(?:is|are|by|equals?) (?:0|zero)\b",
    "<empty>": r"\bempty\b|\bblank\b|\bno (?:items|elements)|there are no\b",
    "<none>": r"\bis none\b",
    "<absent>": r"not (?:be )?(?:found|exist|present|in\b|registered|known)|n't exist"
    r"|missing|unknown|no such|absent",
    "<class>": r"\bnot (?:an?|of) (?:\w+ )?(?:type|instance|int|str|list|dict|number|tuple|float)"
    r"|wrong type",
    "<bounds>": r"out of (?:range|bounds)|outside|exceeds?|too (?:large|long|big|small|short)"
    r"|(?:greater|larger|less|more|smaller) than",
}


class Raise(Struct, frozen=True):
    function: Function
    site: Site
    calls: tuple[tuple[Function, Site], ...]
    """The calls that lead here from the documented function, each with its caller."""

    @property
    def evidence(self) -> Evidence:
        callees = [*(caller for caller, _ in self.calls), self.function][1:]
        return Evidence(self.function, self.site.node.line, tuple(c.full_name for c in callees))


def own_raises(function: Function) -> list[Raise]:
    return [Raise(function, site, ()) for site in function.flow.raises]


def is_written_as(site: Site, name: str) -> bool:
    """Tell whether a `raise` statement spells out the name of a class."""
    operands = (each.children[0] if each.op == "call" else each for each in site.node.children[:1])
    return any(each.text == name for each in operands)


def raises_in_callees(program: Program, function: Function, deepest: int) -> Iterator[Raise]:
    """Yield the `raise` statements of the functions that are called, the nearest first."""
    pending: list[tuple[Function, tuple[tuple[Function, Site], ...]]] = [(function, ())]
    seen = {function}
    for caller, path in pending:
        for site in caller.flow.calls if len(path) < deepest else ():
            for callee in (each.function for each in program.callees(caller, site.node).functions):
                if callee not in seen and len(seen) < _MOST_FUNCTIONS:
                    seen.add(callee)
                    calls = (*path, (caller, site))
                    pending.append((callee, calls))
                    yield from (Raise(callee, each, calls) for each in callee.flow.raises)


def ideas_in_words(text: str) -> set[str]:
    """Reduce a condition to its telling words, and to marks such as "<empty>"."""
    ideas = {idea for idea, pattern in _IDEAS.items() if re.search(pattern, text, re.I)}
    return ideas | (stems(_IS_GIVEN.sub("", text)) - _EMPTY_WORDS)


def ideas_in_code(found: Raise) -> set[str]:
    """Do the same for a `raise`: for its message, and for the test that leads to it."""
    arguments = [*_message_parts(found)]
    texts = (node.text for each in arguments for node in walk(each) if node.op == "str")
    ideas = ideas_in_words(" ".join(texts)[:1000]) | stems_in_code(arguments)
    around = next((each for each in found.site.enclosures() if each.kind != "after"), None)
    if around and around.kind == "if":
        ideas |= stems_in_code([around.node]) | {*_ideas_in_test(around.node, around.holds)}
        # A None that the caller did not pass is a look-up that found nothing.
        tested = around.node.children[0].text if around.node.children else ""
        if "<none>" in ideas and all(each.name != tested for each in found.function.parameters):
            ideas.add("<absent>")
    elif around and around.kind == "handler":
        caught = {node.text for node in walk(around.node.children[0])}
        ideas |= {"<absent>"} if caught & {"KeyError", "FileNotFoundError"} else set()
    return ideas - _EMPTY_WORDS


def _message_parts(found: Raise) -> Iterator[Node]:
    """Yield what an exception is built from: a class with a telling name, and its arguments."""
    for operand in found.site.node.children[:1]:
        made_by, *arguments = operand.children if operand.op == "call" else (operand,)
        if not builtin_exception(made_by.text):
            yield Node("name", made_by.line, made_by.text)
        for each in arguments:
            sources = found.function.flow.reaching(each) if each.op == "name" else []
            is_message = len(sources) == 1 and sources[0].node.op in ("str", "fstring")
            yield sources[0].node if is_message else each


def _ideas_in_test(test: Node, holds: bool) -> Iterator[str]:
    if test.op == "bool":
        for child in test.children:
            yield from _ideas_in_test(child, holds)
    elif test.op == "unary" and test.text == "not":
        yield from _ideas_in_test(test.children[0], not holds)
    elif test.op == "compare":
        yield from _ideas_in_comparison(test, holds)
    elif not holds and test.op == "call":
        yield from {"isinstance": ["<class>"], "exists": ["<absent>"]}.get(
            test.children[0].text, ()
        )
    elif not holds:
        yield "<empty>"


def _ideas_in_comparison(test: Node, holds: bool) -> Iterator[str]:
    left, right = test.children[0], test.children[-1]
    is_zero = right.op == "number" and right.text in ("0", "0.0")
    if test.text == ("not in" if holds else "in"):
        yield "<absent>"
    elif is_none(right) and test.text == ("is" if holds else "is not"):
        yield "<none>"
    elif is_zero and test.text == ("==" if holds else "!="):
        yield "<empty>" if left.op == "call" and left.children[0].text == "len" else "<zero>"
    elif is_zero and test.text in (("<", "<=") if holds else (">", ">=")):
        yield "<negative>"
    elif test.text[0] in "<>":
        yield "<bounds>"
