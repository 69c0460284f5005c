"""Which argument binds to which parameter."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct

from suite_static.analyzer.semantics.scopes import Function, Scope
from suite_static.analyzer.semantics.values import ClassValue, FunctionValue
from suite_static.analyzer.syntax.facts import Parameter as Parameter
from suite_static.analyzer.syntax.nodes import Node

STARS = {"args": "*", "kwargs": "**"}


class Signature(Struct, frozen=True):
    """What a caller fills in: the parameters of a `def`, or the fields of a generated one."""

    parameters: tuple[Parameter, ...]
    scope: Scope
    """Where the defaults and annotations are written."""
    function: Function | None = None
    """The body that receives the arguments, if one is written."""
    inherited: dict[str, Scope] = {}
    """The same as `scope`, for fields that are written in a base class."""

    def named(self, name: str) -> Parameter | None:
        """Find a parameter other than `*args` and `**kwargs`."""
        return next((p for p in self.parameters if p.name == name and p.kind not in STARS), None)

    def starred(self, kind: str) -> Parameter | None:
        return next((parameter for parameter in self.parameters if parameter.kind == kind), None)

    def scope_of(self, parameter: Parameter) -> Scope:
        return self.inherited.get(parameter.name, self.scope)


class Bound(Struct, frozen=True):
    """A call's arguments, matched with a signature."""

    arguments: dict[str, Node]
    """The value given for each named parameter."""
    collected: tuple[Node, ...]
    """The values and `keyword` nodes that go into `*args` and `**kwargs`."""
    unknown_keywords: tuple[Node, ...]
    repeated: tuple[Node, ...]
    """Keywords for a parameter that is already filled by position."""
    surplus: tuple[Node, ...]
    missing: tuple[Parameter, ...]
    """Required parameters that not even an unpacked argument can fill."""
    is_open: bool
    """The call unpacks `*` or `**`, and so may fill more than `arguments`."""

    @property
    def fits(self) -> bool:
        return not (self.unknown_keywords or self.repeated or self.surplus or self.missing)

    def parameter_for(self, value: Node) -> str | None:
        return next((name for name, given in self.arguments.items() if given is value), None)


class Call(Struct, frozen=True):
    """A call's arguments, with the scope in which they are written."""

    scope: Scope
    arguments: tuple[Node, ...]

    @property
    def positional(self) -> list[Node]:
        return positional_arguments(self.arguments)

    def keyword(self, name: str) -> Node | None:
        return next((a.value for a in self.arguments if a.op == "keyword" and a.text == name), None)

    def argument_for(self, callee: FunctionValue, parameter: str) -> Node | None:
        return bind(self.arguments, callee).arguments.get(parameter)


def passed_parameters(function: Function) -> tuple[Parameter, ...]:
    """List the parameters that a caller fills, which leaves out `self` and `cls`."""
    parameters = function.parameters
    has_receiver = function.receives and parameters and parameters[0].kind not in STARS
    return parameters[1:] if has_receiver else parameters


def signature_of(callee: Function | FunctionValue) -> Signature:
    """Give a function's signature. A method read from its class is still to be given `self`."""
    if isinstance(callee, Function):
        return Signature(passed_parameters(callee), callee.parent, callee)
    function, receiver = callee.function, callee.receiver
    if receiver is None or (isinstance(receiver, ClassValue) and function.receives != "class"):
        return Signature(function.parameters, function.parent, function)
    has_receiver = function.owner is None and function.parameters  # Assigned in a class body.
    parameters = function.parameters[1:] if has_receiver else passed_parameters(function)
    return Signature(parameters, function.parent, function)


def namesakes(function: Function) -> list[Function]:
    """List the other `def`s of this name in its scope: overloads, or one for each platform."""
    return [
        other
        for other in function.module.named[function.name]
        if isinstance(other, Function) and other.parent is function.parent and other is not function
    ]


def overloads(function: Function) -> list[Function]:
    return [other for other in namesakes(function) if other.is_overload]


def positional_arguments(arguments: Sequence[Node]) -> list[Node]:
    """List the arguments whose place is known, which are those before any `*args`."""
    end = next((at for at, a in enumerate(arguments) if a.op in ("keyword", "star")), None)
    return list(arguments[:end])


def bind(arguments: Sequence[Node], callee: FunctionValue | Signature) -> Bound:
    """Match the arguments of a `call` node as Python would."""
    signature = callee if isinstance(callee, Signature) else signature_of(callee)
    places = [p.name for p in signature.parameters if p.kind.startswith("positional")]
    positional = positional_arguments(arguments)
    given = dict(zip(places, positional, strict=False))
    collected, unknown, repeated, surplus = (list[Node]() for _ in range(4))
    (collected if signature.starred("args") else surplus).extend(positional[len(places) :])
    for keyword in (argument for argument in arguments if argument.op == "keyword"):
        parameter = signature.named(keyword.text)
        if parameter is None or parameter.kind == "positional_only":
            (collected if signature.starred("kwargs") else unknown).append(keyword)
        elif parameter.name in given:
            repeated.append(keyword)
        else:
            given[parameter.name] = keyword.value
    unpacked = {argument.text for argument in arguments if argument.op == "star"}
    missing = [
        parameter
        for parameter in signature.parameters
        if parameter.default is None and parameter.kind not in STARS and parameter.name not in given
        if not ("*" in unpacked and parameter.kind != "keyword_only")
        if not ("**" in unpacked and parameter.kind != "positional_only")
    ]
    return Bound(
        given, (*collected,), (*unknown,), (*repeated,), (*surplus,), (*missing,), bool(unpacked)
    )
