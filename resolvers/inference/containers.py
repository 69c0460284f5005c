"""What containers hold: displays, subscripts, iteration, unpacking and later additions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from suite_static.analyzer.semantics.flow import STARRED
from suite_static.analyzer.semantics.scopes import Class, Scope
from suite_static.analyzer.semantics.values import (
    GENERATOR,
    UNKNOWN,
    ClassValue,
    Deferred,
    Foreign,
    Instance,
    Unknown,
    Value,
    Values,
    union,
)
from suite_static.analyzer.syntax.nodes import Node, dotted
from suite_static.resolvers.inference.annotations import class_solutions, generic_bases, solved
from suite_static.resolvers.inference.arrays import NDARRAY
from suite_static.resolvers.inference.stdlib import ITERABLE, MAPPING, SEQUENCE, Member

if TYPE_CHECKING:
    from suite_static.resolvers.inference.core import Inference

_MOST_ENTRIES = 200
_LONGEST_FIXED = 16
_ASYNC_ITERABLE = "collections.abc.AsyncIterable"
_MUTABLE = ("collections.abc.MutableSequence", "collections.abc.MutableSet", MAPPING)


def display(inference: Inference, scope: Scope, node: Node) -> Instance:
    """Evaluate a list, set, tuple or dict, written out or as a comprehension."""
    is_written_out = node.op != "comprehension"
    kind = node.op if is_written_out else GENERATOR if node.text == "generator" else node.text
    entries = node.children[:_MOST_ENTRIES] if is_written_out else node.children[-1:]
    rest = UNKNOWN if len(node.children) > _MOST_ENTRIES else ()
    literal = node if is_written_out else None
    if kind == "dict":
        pairs = [_pair(inference, scope, entry) for entry in entries]
        sides = tuple(union([*(pair[side] for pair in pairs), rest]) for side in (0, 1))
        return Instance(kind, sides, literal=literal)
    items = [
        inference.elements(inference.expression(scope, entry.children[0]))
        if entry.op == "star"
        else inference.expression(scope, entry)
        for entry in entries
    ]
    if kind == "tuple" and len(items) <= _LONGEST_FIXED and all(e.op != "star" for e in entries):
        return Instance(kind, tuple(items), fixed=True, literal=literal)
    return Instance(kind, (union([*items, rest]),), literal=literal)


def _pair(inference: Inference, scope: Scope, entry: Node) -> Sequence[Values]:
    if entry.op == "pair":
        return [inference.expression(scope, child) for child in entry.children]
    spread = inference.expression(scope, entry.children[0])
    return inference.elements(spread), union(
        _item(inference, scope, owner, entry) for owner in inference.objects(spread)
    )


def subscript(inference: Inference, scope: Scope, node: Node) -> Values:
    written, key = inference.expression(scope, node.children[0]), node.children[1]
    if written == (Foreign("sys.modules"),) and key.op == "str" and key.text:
        return (inference.symbols.modules.named(scope.module, key.text) or Unknown(),)
    owners = inference.objects(written)
    if any(isinstance(owner, ClassValue | Foreign | Deferred) for owner in owners):
        return (Deferred(scope, node), *UNKNOWN)
    return union(_item(inference, scope, owner, key) for owner in owners)


def _item(inference: Inference, scope: Scope, owner: Value, key: Node) -> Values:
    if not isinstance(owner, Instance):
        return UNKNOWN
    if owner.cls == "None":
        return ()
    if inference.hierarchy.methods(owner.cls, "__getitem__"):
        return inference.special(owner, "__getitem__")
    if owner.cls == NDARRAY.cls:
        is_sliced = any(part.op == "slice" for part in (key, *key.children))
        return (
            (NDARRAY,) if is_sliced or inference.expression(scope, key) == (NDARRAY,) else UNKNOWN
        )
    if key.op == "slice":
        return inference.operate(owner, "__getitem__", (Instance("slice"),)) or UNKNOWN
    if mapping := viewed_as(inference, owner, MAPPING):
        return argument(mapping, 1)
    if owner.fixed and key.op == "number" and key.text.isdecimal() and len(key.text) < 3:
        return argument(owner, int(key.text))
    if viewed_as(inference, owner, SEQUENCE):
        return elements(inference, owner)
    return inference.operate(owner, "__getitem__", inference.expression(scope, key)) or UNKNOWN


def elements(inference: Inference, value: Value) -> Values:
    """Evaluate what iterating over a value gives."""
    if not isinstance(value, Instance):
        is_class = isinstance(value, ClassValue)  # Only an enumeration's class is iterable.
        return (Instance(value.cls),) if is_class and isinstance(value, ClassValue) else UNKNOWN
    if value.fixed:
        return union(value.items)
    if value.cls == "None":
        return ()
    if isinstance(value.cls, str) and (view := viewed_as(inference, value, ITERABLE)):
        return argument(view, 0)
    return inference.once(("elements", value), lambda: _own_elements(inference, value))


def _own_elements(inference: Inference, value: Instance) -> Values:
    return union(
        argument(view, 0)
        if isinstance(iterator, Instance)
        and isinstance(iterator.cls, str)
        and (
            view := viewed_as(inference, iterator, ITERABLE)
            or viewed_as(inference, iterator, _ASYNC_ITERABLE)
        )
        else inference.special(iterator, "__next__", "__anext__")
        for iterator in inference.special(value, "__iter__", "__aiter__")
    )


def viewed_as(inference: Inference, value: Value, base: str) -> Instance | None:
    """View an object as a base class from the stubs, with that class's type arguments."""
    if not isinstance(value, Instance):
        return None
    if isinstance(value.cls, str):
        return inference.stdlib.viewed_as(value, base)
    order = inference.hierarchy.ancestors(value.cls)
    plain = [Instance(cls) for cls in order if isinstance(cls, str)]
    if not any(base in inference.stdlib.lineage(str(other.cls)) for other in plain):
        return None
    written = (b for cls in order if isinstance(cls, Class) for b in generic_bases(inference, cls))
    view = next(filter(None, (inference.stdlib.viewed_as(b, base) for b in (*written, *plain))))
    solutions = class_solutions(inference, value)
    return Instance(base, tuple(solved(item, solutions) for item in view.items))


def stub_member(inference: Inference, foreign: Foreign) -> Member:
    """Find the stubs' declaration of a function, or of a member of the object that it is on."""
    if foreign.receiver is None:
        return inference.stdlib.find(foreign.name)
    holder, _, name = foreign.name.rpartition(".")
    view = viewed_as(inference, foreign.receiver, holder)
    return inference.stdlib.member(view or Instance(holder), name)


def unpacked(inference: Inference, values: Values, path: Sequence[int]) -> Values:
    """Follow a target's place in an unpacking."""
    for place in path:
        if place == STARRED:
            return (Instance("list", (inference.elements(values),)),)
        values = union(_at(inference, value, place) for value in values)
    return values


def _at(inference: Inference, value: Value, place: int) -> Values:
    if isinstance(value, Instance) and value.fixed:
        return value.items[place] if -len(value.items) <= place < len(value.items) else ()
    if isinstance(value, Instance) and isinstance(value.cls, Class):
        fields = [name for name, (first, *_) in value.cls.flow.bindings.items() if first.annotation]
        if "typing.NamedTuple" in inference.hierarchy.ancestors(value.cls):
            return (
                inference.attribute(value, fields[place]) if 0 <= place < len(fields) else UNKNOWN
            )
    return elements(inference, value)


def with_additions(
    inference: Inference, values: Values, name: str, scopes: Sequence[Scope]
) -> Values:
    """Add to the containers among `values` what `scopes` put into the variable called `name`."""

    def kinds(value: Value) -> set[str]:
        cls = value.cls if isinstance(value, Instance) else None
        return inference.stdlib.lineage(cls).keys() & _MUTABLE if isinstance(cls, str) else set()

    if not any(map(kinds, values)):
        return values
    added = [addition for scope in scopes for addition in _additions(inference, scope, name)]
    if not added:
        return values
    keys, items = (union(pair[side] for pair in added) for side in (0, 1))

    def grown(value: Value) -> Value:
        if not isinstance(value, Instance) or not kinds(value):
            return value
        count = len(inference.stdlib.type_variables(str(value.cls)))
        extra = ((keys, items) if MAPPING in kinds(value) else (items,))[:count]
        old = value.items if len(value.items) == len(extra) else [UNKNOWN] * len(extra)
        return Instance(value.cls, tuple(map(union, zip(old, extra, strict=True))))

    return tuple(map(grown, values))


def _additions(inference: Inference, scope: Scope, name: str) -> Iterator[tuple[Values, Values]]:
    for target, binding in scope.flow.stores:
        if target.op == "index" and dotted(target.children[0]) == name:
            key, given = target.children[1], inference.binding(scope, binding)
            items = inference.elements(given) if key.op == "slice" else given
            yield inference.expression(scope, key), items
    for site in scope.flow.calls:
        callee, last = site.node.children[0], site.node.children[-1]
        if callee.op != "attr" or last is callee:
            continue
        adds_one = callee.text in ("append", "appendleft", "add", "insert", "setdefault")
        if (adds_one or callee.text in ("extend", "update")) and dotted(callee.children[0]) == name:
            given = inference.expression(scope, last)
            many = inference.elements(given) if callee.text == "extend" else UNKNOWN
            yield UNKNOWN, given if adds_one else many


def argument(value: Instance, place: int) -> Values:
    """Take one of a value's type arguments."""
    return (value.items[place] if place < len(value.items) else ()) or UNKNOWN
