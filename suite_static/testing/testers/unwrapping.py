"""Look inside a callable without running any of its code.

`isinstance`, `getattr` and `repr` can all call an object's own methods, so none is used on one.
"""

import functools
from collections.abc import Mapping
from contextlib import suppress
from types import FunctionType, GetSetDescriptorType, MemberDescriptorType, MethodType
from typing import Any, TypeGuard, TypeVar

T = TypeVar("T")

_HOLDERS: dict[type, str] = {
    MethodType: "__func__",
    staticmethod: "__func__",
    classmethod: "__func__",
    property: "fget",
    functools.cached_property: "func",
    functools.partial: "func",
    functools.partialmethod: "func",
    functools.singledispatchmethod: "func",
}
_MOST_LAYERS = 100


def is_a(thing: object, kind: type[T]) -> TypeGuard[T]:
    return issubclass(type(thing), kind)


def stored(thing: object, name: str) -> Any:
    """Read an attribute from a dictionary or a slot, or give None. No property is evaluated.

    Of a class, it reads only what every class has, such as `__qualname__` and `__dict__`.
    """
    if is_a(thing, type):
        return _slot(vars(type).get(name), thing)
    # `inspect.getattr_static` would call a metaclass's `__getattribute__` on Python 3.11.
    tables = [stored(cls, "__dict__") for cls in stored(type(thing), "__mro__")]
    own = _slot(next((table["__dict__"] for table in tables if "__dict__" in table), None), thing)
    if type(own) is dict and name in own:
        return own[name]
    found = next((table[name] for table in tables if name in table), None)
    return _slot(found, thing) if _is_slot(found) else found


def _is_slot(descriptor: object) -> bool:
    return is_a(descriptor, MemberDescriptorType) or is_a(descriptor, GetSetDescriptorType)


def _slot(descriptor: Any, thing: object) -> Any:
    with suppress(AttributeError, TypeError, ValueError):
        return descriptor.__get__(thing) if _is_slot(descriptor) else None
    return None


def unwrapped(thing: object) -> object:
    """Take off each layer that says what it wraps."""
    for _ in range(_MOST_LAYERS):
        name = next((name for kind, name in _HOLDERS.items() if is_a(thing, kind)), "__wrapped__")
        inner = stored(thing, name)
        if inner is None or (name == "__wrapped__" and is_a(inner, property)):
            break
        thing = inner
    return thing


def held_by(thing: object) -> dict[str, object]:
    """Give a function's closure, or an instance's attributes: a silent wrapper hides there."""
    if not is_a(thing, FunctionType):
        attributes = stored(thing, "__dict__")
        return dict(attributes) if type(attributes) is dict else {}
    held = {}
    for name, cell in zip(thing.__code__.co_freevars, thing.__closure__ or (), strict=True):
        with suppress(ValueError):  # not assigned yet
            held[name] = cell.cell_contents
    return held


def methods_of(cls: type) -> list[FunctionType]:
    """List the functions that are written in the class's own body."""
    members: Mapping[str, object] = stored(cls, "__dict__")
    prefix = f"{stored(cls, '__qualname__')}."
    return [
        member
        for member in map(unwrapped, list(members.values()))
        if is_a(member, FunctionType) and member.__code__.co_qualname.startswith(prefix)
    ]
