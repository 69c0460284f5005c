"""Find out whether a function is sure to refuse an argument, by following its tests."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from suite_static.analyzer.rules._parameters import receiving_parameter, unusual_decorators
from suite_static.analyzer.rules._types import KNOWN_CLASSES
from suite_static.analyzer.semantics.constants import NOT_CONSTANT, literal, written_as
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.semantics.values import ClassValue, Foreign, Value
from suite_static.analyzer.syntax.nodes import Node, dotted, is_none, walk

_CONDITIONAL = ("ternary", "bool", "lambda", "comprehension")
_COMPOUND = ("if", "for", "while", "try", "match")


class Refusal(Struct, frozen=True):
    function: Function
    line: int
    via: tuple[str, ...] = ()


_Outcome = Refusal | Literal["lost"] | None
"""None means that the body goes on. It is "lost" once it may have accepted the argument."""


def refusal(
    program: Program, function: Function, name: str, argument: str | type, depth: int = 0
) -> Refusal | None:
    """Try a string, or any instance of a builtin class, following calls `depth` deep."""
    outcome = _Probe(program, function, {name}, argument, depth).block(function.body)
    return outcome if isinstance(outcome, Refusal) else None


@dataclass
class _Probe:
    program: Program
    function: Function
    names: set[str]
    """The names and attributes that hold the argument."""
    argument: str | type
    depth: int
    tests: list[Node] = field(default_factory=list)
    """Those that the argument has settled so far."""

    def holds(self, node: Node) -> bool:
        return dotted(node) in self.names

    def block(self, block: Node) -> _Outcome:
        return next(filter(None, map(self.statement, block.children)), None)

    def statement(self, node: Node) -> _Outcome:
        if node.op == "if" and (truth := self.truth(node.children[0])) is not None:
            self.tests.append(node.children[0])
            return self.block(node.children[1 if truth else 2])
        if node.op == "match" and self.holds(node.children[0]):
            return self.match(node)
        if node.op == "assert" and self.truth(node.children[0]) is False:
            return Refusal(self.function, node.line)
        if node.op == "raise":
            return Refusal(self.function, node.line) if self.tests else "lost"
        if node.op in _COMPOUND or node.op == "with":
            return "lost" if self.may_take(node) else None
        return self.simple(node)

    def match(self, node: Node) -> _Outcome:
        for case in node.children[1:]:
            pattern, guard, body = case.children
            options = pattern.children if pattern.text == "or" else (pattern,)
            values = [
                literal(each.children[0])
                for each in options
                if each.text == "value" and each.children
            ]
            is_plain = len(values) == len(options) and NOT_CONSTANT not in values
            if guard.op != "empty" or not isinstance(self.argument, str):
                return "lost"
            if pattern.op == "capture" or (is_plain and self.argument in values):
                self.tests.append(node)
                return self.block(body)
            if not is_plain:
                return "lost"
        return None

    def may_take(self, node: Node) -> bool:
        """Tell whether a statement that we cannot follow may rebind the argument or act on it."""
        inside = list(walk(node))
        if any(self.holds(target) for each in inside for target in _targets(each)):
            return True
        concerns_it = bool(self.tests) or any(map(self.holds, inside))
        return concerns_it and any(each.op == "return" for each in inside)

    def simple(self, node: Node) -> _Outcome:
        if refused := next(filter(None, map(self.use, _always_evaluated(node))), None):
            return refused
        if node.op == "return":
            return "lost"
        keeps = node.op == "assign" and self.is_unchanged(node.children[0])
        for target in _targets(node):
            if keeps and target in node.children and (name := dotted(target)):
                self.names.add(name)
            elif self.holds(target):
                return "lost"
        return None

    def is_unchanged(self, node: Node) -> bool:
        if node.op == "call" and len(node.children) == 1 and node.children[0].text == "lower":
            is_lower = isinstance(self.argument, str) and self.argument.islower()
            return (
                is_lower
                and node.children[0].op == "attr"
                and self.holds(node.children[0].children[0])
            )
        return self.holds(node)

    def use(self, node: Node) -> Refusal | None:
        if node.op == "index" and self.holds(node.children[1]) and isinstance(self.argument, str):
            is_missing = self.is_among(node.children[0], ("dict",)) is False
            return Refusal(self.function, node.line) if is_missing else None
        if node.op != "call" or not self.depth or not dotted(node.children[0]):
            return None
        values = (each.children[0] if each.op == "keyword" else each for each in node.children[1:])
        given = next(filter(self.holds, values), None)
        return self.in_callee(node, given) if given else None

    def in_callee(self, call: Node, given: Node) -> Refusal | None:
        callees = self.program.callees(self.function, call)
        if callees.unresolved or callees.foreign or len(callees.functions) != 1:
            return None
        callee, receiver = callees.functions[0].function, callees.functions[0].receiver
        bound = receiver is not None and not isinstance(receiver, ClassValue)
        name = receiving_parameter(call, given, callee, bound or callee.receives == "class")
        if name is None or unusual_decorators(callee):
            return None
        found = refusal(self.program, callee, name, self.argument, self.depth - 1)
        if found is None or callee.flow.yields or self.program.overrides(callee):
            return None
        return Refusal(found.function, found.line, (callee.full_name, *found.via))

    def truth(self, test: Node) -> bool | None:
        if test.op == "unary" and test.text == "not":
            return _negated(self.truth(test.children[0]))
        if test.op == "bool":
            sides, settling = [self.truth(child) for child in test.children], test.text == "or"
            return settling if settling in sides else None if None in sides else not settling
        if test.op == "compare" and self.is_unchanged(test.children[0]):
            truth = self.comparison(test.text, test.children[1])
            return _negated(truth) if test.text in ("!=", "not in", "is not") else truth
        if test.op == "call" and len(test.children) > 1 and self.holds(test.children[1]):
            if dotted(test.children[0]) == "isinstance" and len(test.children) == 3:
                return self.is_instance(test.children[2])
            return False if dotted(test.children[0]) == "callable" else None
        return bool(self.argument) if self.holds(test) and isinstance(self.argument, str) else None

    def comparison(self, operator: str, other: Node) -> bool | None:
        """Evaluate the operator's positive form."""
        if operator in ("is", "is not"):
            return False if is_none(other) else None
        if not isinstance(self.argument, str):
            return None
        if operator in ("in", "not in"):
            return self.is_among(other, ("tuple", "list", "set", "dict"))
        value = literal(written_as(self.program, self.function, other))
        is_known = operator in ("==", "!=") and value is not NOT_CONSTANT
        return value == self.argument if is_known else None

    def is_among(self, node: Node, displays: tuple[str, ...]) -> bool | None:
        display = written_as(self.program, self.function, node)
        if display.op not in displays or not display.children:
            return None
        members = [
            literal(child.children[0] if child.op == "pair" else child)
            for child in display.children
        ]
        return self.argument in members or (None if NOT_CONSTANT in members else False)

    def is_instance(self, classes: Node) -> bool | None:
        if classes.op == "tuple" or (classes.op == "binary" and classes.text == "|"):
            answers = [self.is_instance(child) for child in classes.children]
            return True in answers or (None if None in answers else False)
        values = self.program.infer(self.function, classes)
        return self.is_of(values[0]) if len(values) == 1 else None

    def is_of(self, cls: Value) -> bool | None:
        if isinstance(cls, ClassValue):
            ancestors = self.program.ancestors(cls.cls)
            # A metaclass or a protocol can claim any object.
            is_plain = not any(isinstance(each, str) for each in ancestors) and not any(
                base.op == "keyword" for base in cls.cls.facts.bases
            )
            return False if is_plain else None
        if isinstance(cls, Foreign) and cls.name in KNOWN_CLASSES:
            own = self.argument if isinstance(self.argument, type) else str
            return issubclass(own, KNOWN_CLASSES[cls.name])
        return False if isinstance(cls, Foreign) and cls.name == "os.PathLike" else None


def _negated(truth: bool | None) -> bool | None:
    return None if truth is None else not truth


def _targets(node: Node) -> list[Node]:
    if node.op == "assign":
        written = node.children[1:]
    elif node.op in ("annotated", "augmented", "walrus", "for"):
        written = node.children[:1]
    else:
        return []
    return [
        part
        for each in written
        for part in (walk(each) if each.op in ("tuple", "list") else [each])
    ]


def _always_evaluated(statement: Node) -> Iterator[Node]:
    pending = list(statement.children[:1]) if statement.op == "assign" else [statement]
    while pending:
        node = pending.pop()
        yield node
        if node.op not in _CONDITIONAL:
            pending += node.children
