"""Doctests whose outcome is not what the function's opening checks make of their arguments."""

import ast
import operator
import re
from collections.abc import Callable, Iterator
from typing import Any

from suite_static.analyzer.rules._example_calls import refers_to
from suite_static.analyzer.rules._example_code import Examples
from suite_static.analyzer.rules._example_syntax import Snippet, last_name
from suite_static.analyzer.rules._parameters import passed_parameters, unusual_decorators
from suite_static.analyzer.rules._types import KNOWN_CLASSES
from suite_static.analyzer.rules.rule import Contradiction
from suite_static.analyzer.semantics.constants import NOT_CONSTANT, literal, parse_literal
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.semantics.values import ClassValue, Foreign
from suite_static.analyzer.syntax.nodes import Node, dotted

_ERROR_LINE = re.compile(r"(?:\w+\.)*([A-Z]\w*)(?::\s*(.*))?")
_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "is": operator.is_,
    "is not": operator.is_not,
    "in": lambda item, holder: item in holder,
    "not in": lambda item, holder: item not in holder,
}
_Arguments = dict[str, object]


def wrong_errors(examples: Examples, snippet: Snippet) -> Iterator[Contradiction]:
    function, example = examples.function, snippet.example
    if not example.output or f"{function.name}(" not in snippet.source:
        return
    if (
        unusual_decorators(function)
        or not function.body.children
        or function.body.children[0].op != "if"
    ):
        return
    call = snippet.expression
    if not isinstance(call, ast.Call) or last_name(call.func) != function.name:
        return
    raised = _first_raise(function.body, _arguments(call, function, example.source))
    if not raised or raised.op != "raise" or not raised.children:
        return
    if function.is_async or function.flow.yields:
        return
    made = raised.children[0]
    actual = _class_name(examples, made.children[0] if made.op == "call" else made)
    if actual and refers_to(examples, call.func, function):
        place, problem = _disagreement(snippet, actual, made)
        if problem:
            line = min(example.output_line + place, function.facts.end_line)
            yield Contradiction(problem, actual, line, raised.line)


def _disagreement(snippet: Snippet, actual: str, made: Node) -> tuple[int, str | None]:
    """Say on which line of its output a doctest departs from the exception, and how."""
    output = snippet.example.output
    has_traceback = output[0].startswith("Traceback")
    for place, text in enumerate(output):
        shown = _ERROR_LINE.fullmatch(text)
        if not shown or not (has_traceback or shown[1].endswith(("Error", "Exception"))):
            continue
        if shown[1] != actual:
            return place, f"has an example that expects {shown[1]}, but this call raises {actual}"
        message = (
            made.children[1].text if [child.op for child in made.children[1:]] == ["str"] else ""
        )
        expected = " ".join([shown[2] or "", *output[place + 1 :]])
        if "IGNORE_EXCEPTION_DETAIL" in snippet.example.source or not _differs(expected, message):
            return place, None
        return place, f"has an example with another message than that of the {actual} it raises"
    if has_traceback or re.search(r"(?i)error|exception|raise|\.\.\.", " ".join(output)):
        return 0, None
    return 0, f"has an example with a result, but this call raises {actual}"


def _differs(expected: str, message: str) -> bool:
    """Tell whether two messages differ by more than punctuation or a cut."""
    first, second = (re.sub(r"\W", "", text).lower() for text in (expected, message))
    return "..." not in expected and first not in second and second not in first


def _class_name(examples: Examples, node: Node) -> str | None:
    values = examples.program.infer(examples.function, node)
    value = values[0] if len(values) == 1 else None
    if isinstance(value, ClassValue):
        return value.cls.name
    is_builtin = isinstance(value, Foreign) and re.fullmatch(r"[A-Z]\w+", value.name)
    return value.name if is_builtin and isinstance(value, Foreign) else None


def _arguments(call: ast.Call, function: Function, source: str) -> _Arguments:
    if any(isinstance(a, ast.Starred) for a in call.args) or not all(k.arg for k in call.keywords):
        return {}
    parameters = passed_parameters(function)
    by_place = [each.name for each in parameters if each.kind.startswith("positional")]
    given = [*zip(by_place, call.args, strict=False), *((k.arg, k.value) for k in call.keywords)]
    values = {each.name: literal(each.default) for each in parameters if each.default}
    for name, node in given:
        values[name or ""] = parse_literal(ast.get_source_segment(source, node) or "")
    return values


def _first_raise(block: Node, arguments: _Arguments) -> Node | None:
    """Follow the tests that the arguments settle, to the first statement of any other kind."""
    for statement in block.children:
        truth = (
            _evaluate(statement.children[0], arguments) if statement.op == "if" else NOT_CONSTANT
        )
        if truth is NOT_CONSTANT:
            return statement
        if reached := _first_raise(statement.children[1 if truth else 2], arguments):
            return reached
    return None


def _evaluate(node: Node, arguments: _Arguments) -> object:
    if node.op == "name":
        return arguments.get(node.text, NOT_CONSTANT)
    if node.op == "call":
        return _builtin_call(node, arguments)
    if node.op == "bool":
        left = _evaluate(node.children[0], arguments)
        is_settled = left is NOT_CONSTANT or bool(left) == (node.text == "or")
        return left if is_settled else _evaluate(node.children[1], arguments)
    if node.op != "compare" and (node.op, node.text) != ("unary", "not"):
        return literal(node)
    operands = [_evaluate(child, arguments) for child in node.children]
    if any(each is NOT_CONSTANT for each in operands):
        return NOT_CONSTANT
    if node.op == "unary":
        return not operands[0]
    try:
        steps = zip(node.text.split(","), operands, operands[1:], strict=False)
        return all(_COMPARISONS[sign](left, right) for sign, left, right in steps)
    except (TypeError, KeyError, ValueError):
        return NOT_CONSTANT


def _builtin_call(call: Node, arguments: _Arguments) -> object:
    name = dotted(call.children[0])
    value = _evaluate(call.children[1], arguments) if len(call.children) > 1 else NOT_CONSTANT
    if name == "len" and isinstance(value, str | bytes | list | tuple | dict | set):
        return len(value)
    if name == "isinstance" and len(call.children) == 3 and value is not NOT_CONSTANT:
        listed = call.children[2].children if call.children[2].op == "tuple" else call.children[2:]
        names = [dotted(each) or "" for each in listed]
        if all(each in KNOWN_CLASSES for each in names):
            return isinstance(value, tuple(KNOWN_CLASSES[each] for each in names))
    return NOT_CONSTANT
