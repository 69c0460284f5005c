"""What a call to a builtin, to the standard library or to an installed package gives back."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct

from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.semantics.signatures import (
    Bound,
    Call,
    Signature,
    bind,
    passed_parameters,
)
from suite_static.analyzer.semantics.values import (
    COROUTINE,
    ITERATOR,
    UNKNOWN,
    Foreign,
    Instance,
    Unknown,
    Values,
    union,
)
from suite_static.analyzer.syntax.facts import Parameter
from suite_static.analyzer.syntax.nodes import EMPTY, Node
from suite_static.resolvers.inference import containers
from suite_static.resolvers.inference.annotations import class_of, variables_in
from suite_static.resolvers.inference.arrays import array_result
from suite_static.resolvers.inference.overloads import Fit, Match, agreed
from suite_static.resolvers.inference.stdlib import ITERABLE, Member

if TYPE_CHECKING:
    from suite_static.resolvers.inference.core import Inference

PARTIAL = "functools.partial"
"""The class of a partial application, whose one item is the function."""

_IDENTITY = "(identity)"
_STAND_INS = (
    _IDENTITY, "staticmethod", "classmethod", "functools.update_wrapper", "functools.cache",
    "weakref.proxy",
)  # fmt: skip
"""These give an object that runs their first argument, which a stub's type would hide."""


class Arguments(Struct, frozen=True):
    """A call's arguments, each evaluated only if the result depends on it."""

    nodes: Sequence[Node]
    evaluate: Callable[[Node], Values]


_ANY_ARGUMENTS = Arguments([Node("star", 0, "*"), Node("star", 0, "**")], lambda _: UNKNOWN)


def operands(*values: Values) -> Arguments:
    """Make the arguments of a call that is not written, such as an operator's."""
    given = {Node("empty", 0): operand for operand in values}
    return Arguments([*given], given.__getitem__)


def foreign_result(inference: Inference, callee: Foreign, call: Call | None) -> Values:
    if (
        call
        and not callee.receiver
        and (found := _by_value(inference, callee.name, call)) is not None
    ):
        return found
    arguments = (
        Arguments(call.arguments, partial(inference.expression, call.scope))
        if call
        else _ANY_ARGUMENTS
    )
    if (found := stub_result(inference, callee, arguments)) is not None:
        return found or UNKNOWN
    if not inference.thorough and (found := array_result(callee.name)):
        return found
    is_readable = inference.thorough and inference.symbols.modules.is_third_party(callee.name)
    if is_readable and (loaded := inference.load(callee)):
        return union(inference.result(value, call) for value in loaded)
    short = callee.name.rpartition(".")[2]
    looks_like_class = not callee.receiver and short[:1].isupper() and not short.isupper()
    return (Instance(callee.name),) if looks_like_class else UNKNOWN


def _by_value(inference: Inference, name: str, call: Call) -> Values | None:
    """Evaluate the calls whose result depends on a value in a way that no type can say."""

    def given(place: int) -> Values:
        nodes = call.positional[place : place + 1]
        return inference.expression(call.scope, nodes[0]) if nodes else UNKNOWN

    count = len(call.positional)
    match name:
        case "functools.lru_cache" if count and not any(isinstance(v, Instance) for v in given(0)):
            return given(0)
        case "functools.wraps" | "functools.lru_cache":
            return (Foreign(_IDENTITY),)
        case "typing.cast" if count == 2:
            callables = tuple(v for v in given(1) if not isinstance(v, Instance | Unknown))
            return union([inference.annotation(call.scope, call.arguments[0]), callables])
        case "functools.partial" | "functools.partialmethod":
            return (Instance(PARTIAL, (given(0),)),)
        case "property" | "functools.cached_property":
            return (Instance("property", tuple(map(given, range(min(count, 3) or 1)))),)
        case "type":
            return union(map(class_of, given(0))) if len(call.arguments) == 1 else UNKNOWN
        case "getattr" if count > 1 and (text := _text(inference, call, call.arguments[1])):
            found = (inference.attribute(value, text) or UNKNOWN for value in given(0))
            return union([*found, *map(given, range(2, count))])
        case "__import__" | "importlib.__import__" | "importlib.import_module" if count:
            text = _text(inference, call, call.arguments[0])
            has_names = count > 3 or any(given.text == "fromlist" for given in call.arguments)
            if name.endswith("__") and not has_names:
                text = text.partition(".")[0]
            module = text and inference.symbols.modules.named(call.scope.module, text)
            return (module,) if module else None
        case "iter" if count == 1:  # The stub gives whatever `__iter__` does, so often nothing.
            return (Instance(ITERATOR, (inference.elements(given(0)),)),)
        case "super":
            return UNKNOWN
    return given(0) if name in _STAND_INS else None


def _text(inference: Inference, call: Call, node: Node) -> str:
    """Give the string that an argument always is, or "" if it is computed."""
    if node.op == "binary" and node.text == "+":
        parts = [_text(inference, call, child) for child in node.children]
        return "".join(parts) if all(parts) else ""
    match inference.expression(call.scope, node):
        case (Instance(literal=Node(op="str", text=text)),):
            return text
    return ""


def stub_result(inference: Inference, callee: Foreign, arguments: Arguments) -> Values | None:
    """Evaluate a call by the stubs. None if they lack the callee; empty if they refuse the call."""
    stdlib = inference.stdlib
    if callee.receiver is None and stdlib.stub_class(name := stdlib.canonical(callee.name)):
        return _constructed(inference, name, arguments)
    member = containers.stub_member(inference, callee)
    if not member.functions:
        return None
    solutions = stdlib.receiver_solutions(member, callee.receiver)
    declared = {function: _declared_result(inference, function) for function in member.functions}
    results = {*declared.values()}
    if len(results) == 1 and not any(variables_in(*results)) and not callee.name.endswith("__"):
        return stdlib.finished(results.pop(), {})
    answers = [
        stdlib.finished(declared[function], found)
        for function, found in _applicable(inference, member, arguments, solutions)
    ]
    return agreed(answers) if answers else ()


def _declared_result(inference: Inference, function: Function) -> Values:
    returns = function.facts.returns
    values = inference.stdlib.annotation(function.parent, returns) if returns else UNKNOWN
    return (Instance(COROUTINE, (values,)),) if function.is_async else values


def _constructed(inference: Inference, name: str, arguments: Arguments) -> Values:
    stdlib = inference.stdlib
    general = stdlib.lineage(name)[name]
    if not general.items:
        return (Instance(name),)
    if not arguments.nodes and ITERABLE in stdlib.lineage(name):
        return (Instance(name, ((),) * len(general.items)),)
    maker = "__init__" if stdlib.members(name, "__init__") else "__new__"
    member = stdlib.member(Instance(name), maker)
    answers = []
    for function, solutions in _applicable(inference, member, arguments, {}, makes=True):
        # An overload names its type arguments on `self`, or as the result of `__new__`.
        written = (
            function.facts.returns if maker == "__new__" else function.parameters[0].annotation
        )
        declared = stdlib.annotation(function.parent, written) if written else ()
        is_own = any(isinstance(value, Instance) and value.cls == name for value in declared)
        answers.append(stdlib.finished(declared if is_own else (general,), solutions))
    return agreed(answers) if answers else (Instance(name),)


def _applicable(
    inference: Inference,
    member: Member,
    arguments: Arguments,
    solutions: dict[str, Values],
    makes: bool = False,
) -> Iterator[tuple[Function, dict[str, Values]]]:
    """Yield the overloads that may take the arguments, and that no earlier one would take first."""
    stdlib, doubts = inference.stdlib, list[set[tuple[Node, Values]]]()
    for function in member.functions:
        has_receiver = function.receives == "class" or (function.receives and member.is_bound)
        parameters = passed_parameters(function) if has_receiver else function.parameters
        signature = Signature(parameters, function.parent)
        bound = bind(arguments.nodes, signature)
        if not bound.fits:
            continue
        match = Match(inference, function, solutions)
        fits: dict[tuple[Node, Values], Fit] = {}
        own = function.parameters[0].annotation if has_receiver and not makes else None
        if own and member.receiver and function.receives == "instance":
            declared = stdlib.annotation(function.parent, own)
            fits[EMPTY, declared] = match.fit(declared, (member.receiver,))
        for parameter, node in _pairs(signature, bound):
            if parameter.annotation and all(fits.values()):
                declared = stdlib.annotation(function.parent, parameter.annotation)
                given = arguments.evaluate(node) if node and declared != UNKNOWN else UNKNOWN
                fits[node or parameter.annotation, declared] = match.fit(declared, given)
        if all(fits.values()) and not any(earlier <= fits.keys() for earlier in doubts):
            yield function, match.solutions
            if not function.is_overload:  # The rest are for other versions or platforms.
                return
            if not bound.is_open:
                doubts.append({pair for pair, fit in fits.items() if fit is Fit.MAYBE})


def _pairs(signature: Signature, bound: Bound) -> Iterator[tuple[Parameter, Node | None]]:
    """Pair each parameter with its arguments, and with None if an unpacking may fill it."""
    for parameter in signature.parameters:
        if node := bound.arguments.get(parameter.name):
            yield parameter, node
            continue
        for node in bound.collected:
            if parameter.kind == ("kwargs" if node.op == "keyword" else "args"):
                yield parameter, node.value if node.op == "keyword" else node
        if bound.is_open:
            yield parameter, None
