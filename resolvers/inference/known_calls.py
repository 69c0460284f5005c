"""What a call to a builtin, to the standard library or to an installed package gives back."""

from __future__ import annotations

import builtins
from typing import TYPE_CHECKING

from suite_static.analyzer.semantics.signatures import Call
from suite_static.analyzer.semantics.values import (
    CONTEXT_MANAGER,
    FOREIGN_UNKNOWN,
    ITERATOR,
    NONE,
    UNKNOWN,
    Foreign,
    Instance,
    Unknown,
    Values,
    union,
)
from suite_static.analyzer.syntax.nodes import Node
from suite_static.resolvers.inference.annotations import class_of
from suite_static.resolvers.inference.containers import argument
from suite_static.resolvers.inference.known_types import ITERABLES, MAPPINGS, RESULTS, canonical

if TYPE_CHECKING:
    from suite_static.resolvers.inference.core import Inference

PARTIAL = "functools.partial"
"""The class of a partial application, whose one item is the function."""

_IDENTITY = "(identity)"
_GIVE_FIRST = (
    _IDENTITY, "staticmethod", "classmethod", "copy.copy", "copy.deepcopy", "dataclasses.replace",
    "functools.update_wrapper", "functools.cache", "weakref.proxy",
)  # fmt: skip
_COLLECTIONS = ("list", "set", "frozenset", "tuple", "collections.deque")
_ITERATE_FIRST = ("iter", "reversed", "itertools.islice", "itertools.cycle")
_ITERATE_LAST = ("filter", "itertools.takewhile", "itertools.dropwhile", "itertools.filterfalse")
_GENERIC_MODULES = frozenset({
    "asyncio", "bisect", "collections", "concurrent", "contextlib", "contextvars", "copy",
    "dataclasses", "dict", "functools", "heapq", "itertools", "list", "multiprocessing", "operator",
    "queue", "random", "statistics", "typing", "weakref",
})  # fmt: skip
"""Where an object of the project can go in and come out again, which jedi may be able to follow."""
_INT: Values = (Instance("int"),)
_STR: Values = (Instance("str"),)


def foreign_result(inference: Inference, callee: Foreign, call: Call | None) -> Values:
    name, receiver = canonical(callee.name), callee.receiver
    home, _, short = name.rpartition(".")
    if (kind := RESULTS.get(name)) and home != "itertools":
        return (Instance(kind),)
    is_generic = not home or home.partition(".")[0] in _GENERIC_MODULES
    given = (
        [inference.expression(call.scope, node) for node in call.positional]
        if call and is_generic
        else []
    )
    if receiver:
        found = _method(receiver, short, given)
    else:
        found = _function(inference, name, given, call) if call else None
    if found is not None:
        return found
    if isinstance(getattr(builtins, name, None), type):
        return (Instance(name),)
    is_readable = inference.thorough and inference.symbols.modules.is_third_party(name)
    if is_readable and (loaded := inference.load(callee)):
        return union(inference.result(each, call) for each in loaded)
    if not receiver and short[:1].isupper() and not short.isupper():
        return (Instance(name),)
    inputs = union([*given, (receiver,) if receiver else ()])
    lost = FOREIGN_UNKNOWN if is_generic and _holds_project_object(inputs) else UNKNOWN
    return (Instance(kind, (lost,)),) if kind else lost


def _holds_project_object(values: Values) -> bool:
    return any(
        (not isinstance(each.cls, str) or any(map(_holds_project_object, each.items)))
        if isinstance(each, Instance)
        else each.why == "foreign"
        if isinstance(each, Unknown)
        else not isinstance(each, Foreign)
        for each in values
    )


def _function(inference: Inference, name: str, given: list[Values], call: Call) -> Values | None:
    first = given[0] if given else UNKNOWN
    if name in ("functools.wraps", "functools.lru_cache"):
        wraps_now = (
            name.endswith("cache")
            and given
            and not isinstance(first[0] if first else None, Instance)
        )
        return first if wraps_now else (Foreign(_IDENTITY),)
    if name in _GIVE_FIRST:
        return first
    if name in _COLLECTIONS or name == "sorted":
        items = inference.elements(first) if call.arguments else ()
        return (Instance("list" if name == "sorted" else name, (items,)),)
    if name in _ITERATE_FIRST or name in _ITERATE_LAST:
        source = given[-1] if given and name in _ITERATE_LAST else first
        return (Instance(ITERATOR, (inference.elements(source),)),)
    match name:
        case "dict" | "collections.OrderedDict":
            copied = (v.items for v in first if isinstance(v, Instance) and v.cls in MAPPINGS)
            named = [each.children[0] for each in call.arguments if each.op == "keyword"]
            values = union(inference.expression(call.scope, node) for node in named)
            is_whole = len(named) == len(call.arguments)
            whole = (_STR if named else (), values)
            return (Instance(name, whole if is_whole else next(copied, (UNKNOWN, UNKNOWN))),)
        case "collections.defaultdict":
            return (Instance(name, ((), union(inference.result(each) for each in first))),)
        case "typing.cast" if len(given) == 2:
            callables = tuple(each for each in given[1] if not isinstance(each, Instance | Unknown))
            return union([inference.annotation(call.scope, call.arguments[0]), callables])
        case "functools.partial" | "functools.partialmethod":
            return (Instance(PARTIAL, (first,)),)
        case "property" | "functools.cached_property":
            return (Instance("property", tuple(given[:3]) or (UNKNOWN,)),)
        case "contextlib.closing" | "contextlib.nullcontext":
            return (Instance(CONTEXT_MANAGER, (first,)),)
        case "type":
            return union(map(class_of, first)) if len(call.arguments) == 1 else UNKNOWN
        case "getattr" if len(given) > 1 and call.arguments[1].op == "str":
            wanted = call.arguments[1].text
            return union([*(inference.attribute(v, wanted) or UNKNOWN for v in first), *given[2:]])
        case "getattr":
            return union([UNKNOWN, *given[2:]])
        case "super" | "eval":
            return UNKNOWN
        case "next":
            return union([inference.elements(first), *given[1:]])
        case "min" | "max":
            default = UNKNOWN if call.keyword("default") else ()
            return union(given if len(given) > 1 else [inference.elements(first), default])
        case "map":
            return (Instance(ITERATOR, (union(inference.result(each) for each in first),)),)
        case "enumerate":
            return _iterator_of_tuples([_INT, inference.elements(first)])
        case "zip" if len(given) == len([each for each in call.arguments if each.op != "keyword"]):
            return _iterator_of_tuples([inference.elements(each) for each in given])
        case "zip":
            return (Instance(ITERATOR),)
        case "itertools.zip_longest" if len(given) == len(call.arguments):
            return _iterator_of_tuples([(*inference.elements(each), NONE) for each in given])
        case "itertools.chain":
            return (Instance(ITERATOR, (inference.elements(union(given) or UNKNOWN),)),)
        case "itertools.chain.from_iterable":
            return (Instance(ITERATOR, (inference.elements(inference.elements(first)),)),)
        case "open" | "io.open":
            return _opened(call.keyword("mode") or next(iter(call.positional[1:]), None), call)
    return None


def _opened(mode: Node | None, call: Call) -> Values:
    if (mode and mode.op != "str") or any(each.op == "star" for each in call.arguments):
        return (Instance("io.IOBase"),)
    return (Instance("io.BufferedIOBase" if mode and "b" in mode.text else "io.TextIOWrapper"),)


def _iterator_of_tuples(places: list[Values]) -> Values:
    return (Instance(ITERATOR, ((Instance("tuple", tuple(places), fixed=True),),)),)


def _method(receiver: Instance, name: str, given: list[Values]) -> Values | None:
    if receiver.cls == "str" and name in ("split", "rsplit", "splitlines"):
        return (Instance("list", (_STR,)),)
    if receiver.cls not in MAPPINGS and receiver.cls not in ITERABLES:
        return None
    if name == "copy":
        return (Instance(receiver.cls, receiver.items),)
    if receiver.cls in ITERABLES:
        return argument(receiver, 0) if name in ("pop", "popleft", "__next__") else None
    keys, values = argument(receiver, 0), argument(receiver, 1)
    pair: Values = (Instance("tuple", (keys, values), fixed=True),)
    match name:
        case "get":
            return union([values, given[1] if len(given) > 1 else (NONE,)])
        case "pop" | "setdefault":
            return union([values, *given[1:]])
        case "popitem":
            return pair
        case "keys" | "values" | "items":
            item = {"keys": keys, "values": values, "items": pair}[name]
            return (Instance(f"collections.abc.{name.title()}View", (item,)),)
    return None
