"""Follow a body's tests for one argument, to find whether it is sure to be refused."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from suite_static.analyzer.semantics.constants import NOT_CONSTANT, literal, written_as
from suite_static.analyzer.semantics.evaluation import evaluate, truth
from suite_static.analyzer.semantics.parameters import sure_callees, uses_of
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Class, Function, Scope
from suite_static.analyzer.semantics.signatures import bind
from suite_static.analyzer.semantics.summaries import Evidence, summary
from suite_static.analyzer.semantics.values import ClassValue, Foreign
from suite_static.analyzer.syntax.nodes import Node, dotted, is_none, walk

Argument = str | type | None
"""A string, None, or any instance of a builtin class."""

_CONDITIONAL = ("ternary", "bool", "lambda", "comprehension")
_COMPOUND = ("if", "for", "while", "try", "match", "with")
_ABSTRACT = ("collections.abc.", "numbers.", "typing.")
_NO_REFUSAL: Evidence | None = None
_Outcome = Evidence | Literal["lost"] | None
"""None means that the body goes on. It is "lost" once it may have accepted the argument."""


@summary(in_cycle=_NO_REFUSAL, unknown=_NO_REFUSAL)
def refusal_of(
    program: Program, function: Function, name: str, argument: Argument
) -> Evidence | None:
    """Find the line, here or in a callee, that raises whenever `name` is given this argument."""
    outcome = _Run(program, function, {name}, argument).block(function.body)
    return outcome if isinstance(outcome, Evidence) else None


def is_tested_for(scope: Scope, value: str) -> bool:
    """Tell whether a comparison or a `case` of the body holds this string."""
    return value in _tested_strings(scope.body)


def compared_strings(program: Program, function: Function, name: str) -> dict[str, Evidence]:
    """Locate the strings that a parameter is compared with, if that is all that is done with it."""
    tests = [(use.holder, use.node) for use in uses_of(program, function, name)]
    # `"linear" in method` looks for a part of the value.
    if any(
        test.op != "compare" or read.text != name or ("in" in test.text and test.value is not read)
        for test, read in tests
    ):
        return {}
    strings = (item for test, _ in tests for item in _tested_strings(test).items())
    return {text: Evidence(function, node.line) for text, node in strings}


def _tested_strings(root: Node) -> dict[str, Node]:
    tests = (node for node in walk(root) if node.op in ("compare", "pattern"))
    return {node.text: node for test in tests for node in walk(test) if node.op == "str"}


@dataclass
class _Run:
    program: Program
    function: Function
    names: set[str]
    """The names and attributes that hold the argument."""
    argument: Argument
    has_branched: bool = False
    """The argument has settled a test."""

    def holds(self, node: Node) -> bool:
        """Tell whether an expression gives the argument as it is, as `mode.lower()` may."""
        if node.op == "call" and node.callee.op == "attr" and isinstance(self.argument, str):
            return self.holds(node.callee.value) and evaluate(node, self.known) == self.argument
        return dotted(node) in self.names

    def block(self, block: Node) -> _Outcome:
        return next(filter(None, map(self.statement, block.children)), None)

    def statement(self, node: Node) -> _Outcome:
        if node.op == "if" and (holds := self.truth(node.test)) is not None:
            self.has_branched = True
            return self.block(node.body if holds else node.orelse)
        if node.op == "match" and self.holds(node.value):
            return self.match(node)
        if node.op == "assert" and self.truth(node.test) is False:
            return Evidence(self.function, node.line)
        if node.op == "raise":
            return Evidence(self.function, node.line) if self.has_branched else "lost"
        if node.op in _COMPOUND:
            return "lost" if self.may_take(node) else None
        if refusal := next(filter(None, map(self.use, _always_evaluated(node))), None):
            return refusal
        is_copy = node.op == "assign" and self.holds(node.value)
        for target in _targets(node):
            if is_copy and target in node.children and (name := dotted(target)):
                self.names.add(name)
            elif self.holds(target):
                return "lost"
        return "lost" if node.op == "return" else None

    def match(self, node: Node) -> _Outcome:
        for pattern, guard, body in (case.children for case in node.children[1:]):
            options = pattern.children if pattern.text == "or" else (pattern,)
            values = [literal(o.value) if o.text == "value" else NOT_CONSTANT for o in options]
            if guard.op != "empty" or isinstance(self.argument, type):
                return "lost"
            if pattern.op == "capture" or self.argument in values:
                self.has_branched = True
                return self.block(body)
            if NOT_CONSTANT in values:
                return "lost"
        return None

    def may_take(self, statement: Node) -> bool:
        """Tell whether a statement that we cannot follow may rebind the argument or act on it."""
        nodes = list(walk(statement))
        if any(self.holds(target) for node in nodes for target in _targets(node)):
            return True
        concerns_it = self.has_branched or any(map(self.holds, nodes))
        return concerns_it and any(node.op == "return" for node in nodes)

    def use(self, node: Node) -> Evidence | None:
        if node.op == "index" and self.holds(node.children[1]):
            keys = self.known(node.value)
            is_missing = (
                isinstance(keys, dict)
                and isinstance(self.argument, str)
                and self.argument not in keys
            )
            return Evidence(self.function, node.line) if is_missing else None
        given = next(filter(self.holds, node.passed), None)
        callees = sure_callees(self.program, self.function, node) if given else ()
        if given is None or len(callees) != 1:
            return None
        callee, name = callees[0].function, bind(node.arguments, callees[0]).parameter_for(given)
        found = refusal_of(self.program, callee, name, self.argument) if name else None
        if found is None or callee.flow.yields or self.program.overrides(callee):
            return None
        return found.through(callee)

    def truth(self, test: Node) -> bool | None:
        """Settle a test, but only by the argument: a constant may be a setting."""
        return truth(test, self.known) if any(map(self.holds, walk(test))) else None

    def known(self, node: Node) -> object:
        is_class = isinstance(self.argument, type)
        if dotted(node) in self.names:
            return NOT_CONSTANT if is_class else self.argument
        if node.op == "compare" and self.holds(node.value) and is_none(node.children[1]):
            return (self.argument is None) == (node.text in ("is", "=="))
        if node.arguments and self.holds(node.arguments[0]):
            if dotted(node.callee) == "isinstance" and len(node.arguments) == 2:
                answer = self.is_instance(node.arguments[1])
                return NOT_CONSTANT if answer is None else answer
            if dotted(node.callee) == "callable":
                return False
        listed = node.callee.value if node.op == "call" and node.callee.text == "keys" else node
        written = written_as(self.program, self.function, listed)
        if written.op != "dict":
            return (
                literal(written)
                if written.children or written.op in ("str", "number")
                else NOT_CONSTANT
            )
        keys = [literal(pair.value) for pair in written.children]
        return (
            dict.fromkeys(keys) if keys and all(isinstance(k, str) for k in keys) else NOT_CONSTANT
        )

    def is_instance(self, classes: Node) -> bool | None:
        if classes.op == "tuple" or (classes.op == "binary" and classes.text == "|"):
            answers = [self.is_instance(child) for child in classes.children]
            return True in answers or (None if None in answers else False)
        own = self.argument if isinstance(self.argument, type) else type(self.argument)
        match self.program.infer(self.function, classes):
            case (ClassValue(cls),):
                # A metaclass or a protocol can claim any object.
                is_plain = all(
                    isinstance(ancestor, Class)
                    and all(b.op != "keyword" for b in ancestor.facts.bases)
                    for ancestor in self.program.ancestors(cls)
                )
                return False if is_plain else None
            case (Foreign(name),) if self.program.is_class(name):
                name = self.program.canonical_name(name)
                if name == "object" or name in self.program.ancestors(own.__name__):
                    return True
                is_concrete = "." not in name or self.program.stdlib_has(name)
                return False if is_concrete and not name.startswith(_ABSTRACT) else None
        return None


def _targets(node: Node) -> list[Node]:
    if node.op not in ("assign", "annotated", "augmented", "walrus", "for"):
        return []
    written = node.children[1:] if node.op == "assign" else node.children[:1]
    return [p for t in written for p in (walk(t) if t.op in ("tuple", "list") else [t])]


def _always_evaluated(statement: Node) -> Iterator[Node]:
    pending = [statement.value if statement.op == "assign" else statement]
    while pending:
        node = pending.pop()
        yield node
        if node.op not in _CONDITIONAL:
            pending += node.children
