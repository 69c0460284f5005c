"""Reasons to doubt a fault in an example, which lie in the code around it."""

from collections.abc import Iterator

from suite_static.analyzer.claims.examples import is_abridged
from suite_static.analyzer.claims.words import is_misspelling
from suite_static.analyzer.docstrings import Example
from suite_static.analyzer.doubts import Doubt
from suite_static.analyzer.doubts.references import (
    ABRIDGED,
    CHOSEN_CLASS,
    OTHER_LIBRARY,
    PSEUDO_CODE,
)
from suite_static.analyzer.semantics.members import suggest
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.returns import exits_of
from suite_static.analyzer.semantics.scopes import Scope
from suite_static.analyzer.semantics.scripts import Script
from suite_static.analyzer.semantics.signatures import positional_arguments
from suite_static.analyzer.semantics.values import ClassValue
from suite_static.analyzer.syntax.nodes import Node, walk


def doubts_about(
    program: Program, script: Script, scope: Scope, node: Node, is_short: bool = False
) -> tuple[Doubt, ...]:
    """Weigh a faulty call or attribute. A short call only leaves an argument out."""
    doubts = []
    places = (script.place_of(found.line) for found in script.sources_of(scope, node))
    examples = [place[0] for place in places if place]
    if len({example.tab for example in examples} - {""}) > 1:
        doubts.append(OTHER_LIBRARY)
    if node.callee.op == "attr":
        makers = [*script.sources_of(scope, node.callee.value)][:2]
        is_chosen = any(_chooses_class(program, scope, maker) for maker in makers)
        if is_chosen and not _is_slip(program, scope, node.callee):
            doubts.append(CHOSEN_CLASS)
    if examples and examples[0].kind != "doctest":
        # `[shop.plugins]` and `* shop.Cart` parse, but are a section's title and a list's item.
        statements = (found for found in scope.body.children if found.op in ("list", "star"))
        doubts += [PSEUDO_CODE] * any(node in walk(found) for found in statements)
        doubts += _of_a_short_call(script, examples[0], node) if is_short else ()
    return tuple(doubts)


def _of_a_short_call(script: Script, example: Example, call: Node) -> Iterator[Doubt]:
    name, host = call.callee.text, script.module.host or script.module
    is_known = call.callee.op != "name" or name in script.bound_names or name in host.named
    equations = (found for found in script.module.body.children if found.op == "compare")
    is_formula = any(call in equation.children for equation in equations)
    is_remark = f"{name} (" in example.source
    if is_formula or is_remark or not (call.arguments and is_known):
        yield PSEUDO_CODE
    elif is_abridged(example) or not positional_arguments(call.arguments):
        yield ABRIDGED  # A call with only keywords is often there to show off an option.


def _chooses_class(program: Program, scope: Scope, node: Node, depth: int = 3) -> bool:
    """Tell whether a call gives an instance of a class that is looked up as the code runs."""
    call = node.awaited
    if call.op != "call" or not depth:
        return False
    for callee in program.callees(scope, call).functions:
        function, local = callee.function, callee.function.flow.in_force
        for exit in exits_of(function):
            maker = exit.node.callee
            if maker is not exit.node and (maker.op in ("call", "index") or maker in local):
                # `Query[Row]()` and a class method's `cls()` name their class.
                named = program.infer(function, maker.value if maker.op == "index" else maker)
                is_named = all(isinstance(value, ClassValue) for value in named)
                if not (is_named and (maker.op == "index" or maker.text == "cls")):
                    return True
            elif _chooses_class(program, function, exit.node, depth - 1):
                return True
    return False


def _is_slip(program: Program, scope: Scope, attribute: Node) -> bool:
    meant = (suggest(program, v, attribute.text) for v in program.infer(scope, attribute.value))
    return any(found and is_misspelling(attribute.text, found.name) for found in meant)
