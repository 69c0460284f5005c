"""What containers hold: displays, subscripts, iteration, unpacking and later additions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from suite_static.analyzer.semantics.flow import STARRED
from suite_static.analyzer.semantics.scopes import Class, Scope
from suite_static.analyzer.semantics.values import (
    FOREIGN_UNKNOWN,
    GENERATOR,
    UNKNOWN,
    ClassValue,
    Deferred,
    Foreign,
    Instance,
    Value,
    Values,
    union,
)
from suite_static.analyzer.syntax.nodes import Node, dotted
from suite_static.resolvers.inference.known_types import ITERABLES, MAPPINGS

if TYPE_CHECKING:
    from suite_static.resolvers.inference.core import Inference

_MOST_ENTRIES = 200
_LONGEST_FIXED = 16
_GROWABLE = ("list", "set", "collections.deque", *MAPPINGS)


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
    return inference.elements(spread), union(_item(inference, each, entry) for each in spread)


def subscript(inference: Inference, scope: Scope, node: Node) -> Values:
    owners, key = inference.expression(scope, node.children[0]), node.children[1]
    if any(isinstance(each, ClassValue | Foreign | Deferred) for each in owners):
        return (Deferred(scope, node), *UNKNOWN)
    return union(_item(inference, owner, key) for owner in owners)


def _item(inference: Inference, owner: Value, key: Node) -> Values:
    if not isinstance(owner, Instance):
        return lost(owner)
    if owner.cls == "None":
        return ()
    if isinstance(owner.cls, Class):
        plain = as_builtin(inference, owner, "__getitem__")
        return _item(inference, plain, key) if plain else inference.special(owner, "__getitem__")
    if key.op == "slice" or owner.cls == "str":
        keeps_kind = owner.cls in ("str", "bytes", "list", "tuple")
        items = (union(owner.items),) if owner.items else ()
        return (Instance(owner.cls, items),) if keeps_kind or items else UNKNOWN
    if owner.cls in MAPPINGS:
        return argument(owner, 1)
    if owner.fixed and key.op == "number" and key.text.isdecimal() and len(key.text) < 3:
        return argument(owner, int(key.text))
    # An index that is not written as a number may be a slice object.
    return elements(inference, owner)


def elements(inference: Inference, value: Value) -> Values:
    """Evaluate what iterating over a value gives."""
    if not isinstance(value, Instance):
        is_class = isinstance(value, ClassValue)  # Only an enumeration's class is iterable.
        return (Instance(value.cls),) if is_class and isinstance(value, ClassValue) else lost(value)
    if isinstance(value.cls, Class):
        return inference.once(("elements", value), lambda: _own_elements(inference, value))
    if value.cls in ("str", "bytes", "range"):
        return (Instance("str" if value.cls == "str" else "int"),)
    if value.fixed:
        return union(value.items)
    if value.cls == "None":
        return ()
    if value.cls in ITERABLES or value.cls in MAPPINGS:
        return argument(value, 0)
    return FOREIGN_UNKNOWN if value.items else UNKNOWN


def _own_elements(inference: Inference, value: Instance) -> Values:
    if plain := as_builtin(inference, value, "__iter__"):
        return elements(inference, plain)
    return union(
        inference.special(each, "__next__", "__anext__")
        if isinstance(each, Instance) and isinstance(each.cls, Class)
        else elements(inference, each)
        for each in inference.special(value, "__iter__", "__aiter__")
    )


def as_builtin(inference: Inference, value: Instance, method: str) -> Instance | None:
    """View an instance as the container that it inherits `method` from, with type arguments."""
    if inference.hierarchy.methods(value.cls, method):
        return None
    for cls in inference.hierarchy.ancestors(value.cls):
        for base in cls.facts.bases if isinstance(cls, Class) else ():
            if isinstance(cls, Class) and base.op == "index":
                for each in inference.annotation(cls.parent, base):
                    if isinstance(each, Instance) and (
                        each.cls in ITERABLES or each.cls in MAPPINGS
                    ):
                        return each
    return None


def unpacked(inference: Inference, values: Values, path: Sequence[int]) -> Values:
    """Follow a target's place in an unpacking."""
    for place in path:
        if place == STARRED:
            return (Instance("list", (inference.elements(values),)),)
        values = union(_at(inference, each, place) for each in values)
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
    if not any(isinstance(each, Instance) and each.cls in _GROWABLE for each in values):
        return values
    added = [each for scope in scopes for each in _additions(inference, scope, name)]
    if not added:
        return values
    keys, items = (union(pair[side] for pair in added) for side in (0, 1))

    def grown(value: Value) -> Value:
        if not isinstance(value, Instance) or value.cls not in _GROWABLE:
            return value
        extra = (keys, items) if value.cls in MAPPINGS else (items,)
        old = value.items if len(value.items) == len(extra) else [UNKNOWN] * len(extra)
        return Instance(value.cls, tuple(map(union, zip(old, extra, strict=True))))

    return tuple(map(grown, values))


def _additions(inference: Inference, scope: Scope, name: str) -> Iterator[tuple[Values, Values]]:
    for target, binding in scope.flow.stores:
        if target.op == "index" and dotted(target.children[0]) == name:
            yield inference.expression(scope, target.children[1]), inference.binding(scope, binding)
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


def lost(value: Value) -> Values:
    """Say that we cannot follow a value further, keeping whether jedi might."""
    return FOREIGN_UNKNOWN if value in FOREIGN_UNKNOWN else UNKNOWN
