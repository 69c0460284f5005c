"""What an expression can evaluate to.

An answer is a tuple of possibilities. It errs on the wide side, and holds an `Unknown` wherever
something could not be followed, so only an answer without one proves anything.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from suite_static.analyzer.semantics.scopes import Class, Function, Scope
from suite_static.analyzer.syntax.nodes import Node

ClassRef = Class | str
"""A class of the project, or the name of another: "list", "None", "io.BytesIO". Abstract types
go by their `collections.abc` names. "?" stands for a base class that could not be followed."""


class Unknown(Struct, frozen=True):
    why: Literal["opaque", "foreign", "parameter", "typevar"] = "opaque"
    """`foreign` came out of code that we do not model."""
    name: str = ""
    function: Function | None = None
    """For `parameter`, the function whose caller supplies it."""


class Instance(Struct, frozen=True, cache_hash=True):
    cls: ClassRef
    items: tuple[Values, ...] = ()
    """Type arguments: (element,), (key, value), a coroutine's or callable's (result,)."""
    fixed: bool = False
    """A tuple of known length, with one entry of `items` for each place."""
    literal: Node | None = None
    """The literal or display that made it, or the member of a `Literal[...]`."""
    is_self: bool = False


class ClassValue(Struct, frozen=True):
    cls: Class
    is_self: bool = False


class FunctionValue(Struct, frozen=True):
    function: Function
    receiver: Value | None = None
    """What a method was looked up on."""


class ModuleValue(Struct, frozen=True):
    name: str
    file: str | None
    folders: tuple[str, ...]
    """Where its submodules are."""


class Foreign(Struct, frozen=True):
    """A builtin ("len"), or anything outside the project by its imported name ("os.path.join")."""

    name: str
    receiver: Instance | None = None


class Deferred(Struct, frozen=True):
    """An expression that means something only once it is used: a lambda or a type alias."""

    scope: Scope
    node: Node


class Super(Struct, frozen=True):
    after: Class
    receiver: Value


Value = Unknown | Instance | ClassValue | FunctionValue | ModuleValue | Foreign | Deferred | Super
Values = tuple[Value, ...]

UNKNOWN: Values = (Unknown(),)
NONE = Instance("None")
GENERATOR = "collections.abc.Generator"
ASYNC_GENERATOR = "collections.abc.AsyncGenerator"
COROUTINE = "collections.abc.Coroutine"
ITERATOR = "collections.abc.Iterator"
CALLABLE = "collections.abc.Callable"
CONTEXT_MANAGER = "contextlib.AbstractContextManager"
ARRAYS = ("numpy.ndarray", "pandas.DataFrame", "pandas.Series", "torch.Tensor", "xarray.DataArray")
"""Classes that are known to derive from no builtin, whether or not they are installed."""

_MOST_POSSIBILITIES = 64
_MOST_PARTS = 500


def union(answers: Iterable[Values]) -> Values:
    every: Values = ()
    for answer in answers:
        every += answer
    merged = tuple(dict.fromkeys(every)) if len(every) > 1 else every
    if len(merged) > _MOST_POSSIBILITIES:
        merged = tuple(dict.fromkeys(map(without_literal, merged)))
    return merged if len(merged) <= _MOST_POSSIBILITIES else merged[:_MOST_POSSIBILITIES] + UNKNOWN


def bounded(values: Values) -> Values:
    """Forget what containers hold once that is too much, as after `x = (x, x)` in a loop."""
    pending = [*values]
    for value in pending:
        if type(value) is Instance and value.items:
            pending += [part for item in value.items for part in item]
            if len(pending) > _MOST_PARTS:
                return union(
                    [tuple(Instance(v.cls) if isinstance(v, Instance) else v for v in values)]
                )
    return values


def without_literal(value: Value) -> Value:
    return replace(value, literal=None) if isinstance(value, Instance) and value.literal else value


def is_nothing(value: Value) -> bool:
    return isinstance(value, Instance) and value.cls == "None"


def is_certain(values: Values) -> bool:
    """Tell whether an answer lists every possibility."""
    return bool(values) and not any(isinstance(value, Unknown) for value in values)
