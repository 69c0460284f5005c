"""How well a documented condition describes the reason for which a line runs."""

from collections.abc import Iterator

from suite_static.analyzer.docstrings.prose.exceptions import gist, telling_words
from suite_static.analyzer.docstrings.prose.vocabulary import mentions
from suite_static.analyzer.semantics.conditions import conjuncts
from suite_static.analyzer.semantics.flow import Site
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.syntax.nodes import Node, is_none, walk

_ENOUGH_WORDS = 7
"""A longer condition goes on to explain itself, which the code does not."""
_OF_HANDLER = {
    **dict.fromkeys(("KeyError", "FileNotFoundError", "AttributeError"), "<absent>"),
    **dict.fromkeys(("ImportError", "ModuleNotFoundError"), "<absent>"),
    "IndexError": "<bounds>",
}
_OF_FAILED_CALL = {
    **dict.fromkeys(("isinstance", "issubclass", "callable"), "<class>"),
    **dict.fromkeys(("exists", "isfile", "isdir", "is_file", "is_dir", "hasattr"), "<absent>"),
}


def situations(words: set[str]) -> set[str]:
    return {word for word in words if word.startswith("<")}


def in_common(said: set[str], reason: set[str]) -> set[str]:
    """Give the words of a condition that the code has too, if only cut short or run together."""
    return {word for word in said if mentions(reason, word)}


def likeness(said: set[str], reason: set[str]) -> float:
    """Give the share of a condition's gist that the code has too, from 0 to 1."""
    shared = in_common(said, reason)
    is_other_situation = situations(said) and situations(reason) and not situations(shared)
    if not shared or (is_other_situation and len(shared) < 3):
        return 0
    return min(1, len(shared) / min(len(said), _ENOUGH_WORDS))


def reason_for(function: Function, site: Site) -> set[str]:
    """Give the gist of the tests that lead to a `raise` or `return`, and of its message."""
    reason = {word for argument in site.node.value.arguments for word in _gist(function, argument)}
    if any(node.op == "call" and node.callee.text == "type" for node in walk(site.node.value)):
        reason.add("<class>")
    guards = [around for around in site.enclosures() if around.kind in ("if", "handler", "after")]
    nearest = [around for around in guards if around.kind != "after"] or guards
    for around in nearest:
        if around.kind == "handler":
            caught = {node.text for node in walk(around.node.test)}
            reason |= {mark for name, mark in _OF_HANDLER.items() if name in caught}
            attempt = next(node for node in walk(function.body) if around.node in node.handlers)
            words = words_of(around.node.test, attempt.body)
            reason |= words - situations(words)
        else:
            reason |= _gist(function, around.node)
            if around is nearest[0] or around.kind == "after":
                reason |= {*_situations_in(function, around.node, around.holds)}
    blocks = (node for node in walk(function.body) if node.op == "block")
    block = next(block for block in blocks if site.node in block.children)
    return reason if block is function.body else reason | words_of(*block.children[-3:-1])


def _gist(function: Function, root: Node) -> set[str]:
    """Gather the words of an expression, and of what its local variables were given."""
    reaching = (function.flow.reaching(node) for node in walk(root) if node.op == "name")
    given = [found[0].node for found in reaching if len(found) == 1 and found[0].kind == "assign"]
    return words_of(root, *given)


def words_of(*roots: Node) -> set[str]:
    nodes = [node for root in roots for node in walk(root)]
    names = (node.text for node in nodes if node.op in ("name", "attr", "number"))
    texts = (node.text for node in nodes if node.op == "str")
    return gist(" ".join(texts)) | telling_words(" ".join(names))


def _situations_in(function: Function, whole: Node, truth: bool) -> Iterator[str]:
    for test, holds in conjuncts(whole, truth):
        if test.op == "bool":
            for child in test.children:
                yield from _situations_in(function, child, holds)
        elif test.op == "compare":
            yield from _situations_in_comparison(function, test, holds)
        elif not holds and test.op == "call":
            yield from filter(None, [_OF_FAILED_CALL.get(test.callee.text)])
        elif not holds:
            yield from ("<empty>", "<none>", "<absent>")


def _situations_in_comparison(function: Function, test: Node, holds: bool) -> Iterator[str]:
    left, right = test.children[0], test.children[-1]
    is_zero = right.op == "number" and right.text in ("0", "0.0")
    if test.text == ("not in" if holds else "in"):
        yield "<absent>"
    elif is_none(right) and test.text == ("is" if holds else "is not"):
        # An argument that is None was not given; any other None was looked for and not found.
        given = function.flow.reaching(left) if left.op == "name" else []
        is_argument = bool(given) and all(binding.kind == "parameter" for binding in given)
        yield from ("<none>",) if is_argument else ("<none>", "<absent>")
    elif is_zero and test.text == ("==" if holds else "!="):
        yield "<empty>" if left.callee.text == "len" else "<zero>"
    elif test.text[0] in "<>":
        yield from ("<negative>", "<bounds>") if is_zero else ("<bounds>",)
