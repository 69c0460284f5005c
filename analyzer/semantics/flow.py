"""What a body does: where each name's value comes from, and what it calls, returns and raises."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from suite_static.analyzer.syntax.facts import Parameter
from suite_static.analyzer.syntax.nodes import Node

BindingKind = Literal[
    "parameter", "assign", "augmented", "each", "with", "except", "import", "from", "def",
    "narrowed", "loop", "other",
]  # fmt: skip
STARRED = -(2**31)
"""In `Binding.path`, the `*rest` of an unpacking."""
CHANGING_METHODS = frozenset({
    "append", "extend", "insert", "add", "update", "setdefault", "pop", "popitem", "remove",
    "discard", "clear",
})  # fmt: skip


class Binding(Struct, eq=False):
    """One way in which a name gets a value.

    `node` is the assigned value, the `augmented` statement, the iterable of an `each`, the
    manager of a `with`, the type of an `except`, the `import`, `from`, `def` or `class`
    statement, or the test that `narrowed` the `earlier` bindings by being `holds`.
    """

    kind: BindingKind
    name: str
    node: Node
    path: tuple[int, ...] = ()
    """Where the name stands in an unpacking: (1, 0) for `b` in `a, (b, c) = node`."""
    annotation: Node | None = None
    parameter: Parameter | None = None
    imported: str = ""
    earlier: tuple[Binding, ...] = ()
    holds: bool = True
    is_async: bool = False


class Enclosure(Struct, eq=False):
    """One of the constructs around a site.

    For `if`, `node` is a test that is `holds` here. `after` is the same for an earlier `if` whose
    other branch left. For `try` (its body only) and `finally` it is the `try` statement. For the
    rest it is the handler, loop, `with`, case, lambda or comprehension itself.
    """

    kind: Literal[
        "if", "after", "try", "handler", "finally", "loop", "with", "case", "lambda",
        "comprehension",
    ]  # fmt: skip
    node: Node
    holds: bool
    outer: Enclosure | None


class Site(Struct, eq=False):
    """A call, return, raise or yield, with its surroundings."""

    node: Node
    inside: Enclosure | None

    def enclosures(self) -> Iterator[Enclosure]:
        """Yield what surrounds the site, innermost first."""
        enclosure = self.inside
        while enclosure is not None:
            yield enclosure
            enclosure = enclosure.outer


@dataclass
class Flow:
    """One scope's own doings. Lambdas and comprehensions count; nested definitions do not."""

    calls: list[Site] = field(default_factory=list)
    returns: list[Site] = field(default_factory=list)
    raises: list[Site] = field(default_factory=list)
    yields: list[Site] = field(default_factory=list)
    falls_off_end: bool = True
    """Judged by syntax alone: a call that never returns does not count as leaving."""
    reads: dict[str, list[Node]] = field(default_factory=dict)
    """Every `name` node that is read, by name."""
    attributes: list[Node] = field(default_factory=list)
    """Every `attr` node that is read."""
    stores: list[tuple[Node, Binding]] = field(default_factory=list)
    """Every `attr` or `index` node that is assigned to, with what it is given."""
    bindings: dict[str, list[Binding]] = field(default_factory=dict)
    """Every binding of each of the scope's names. Star imports are under "*"."""
    final: dict[str, tuple[Binding, ...]] = field(default_factory=dict)
    """The bindings that can be in force when the body ends."""
    outer_names: set[str] = field(default_factory=set)
    """Names declared `global` or `nonlocal`."""
    in_force: dict[Node, tuple[Binding, ...]] = field(default_factory=dict)

    def mentions(self, names: Iterable[str]) -> bool:
        """Tell whether the body reads one of some names, bare or as an attribute."""
        return not {*self.reads, *(node.text for node in self.attributes)}.isdisjoint(names)

    def changed_in_place(self) -> list[Node]:
        """List the expressions that are given an item, or whose changing methods are read."""
        changed = [target.value for target, _ in self.stores if target.op == "index"]
        return changed + [node.value for node in self.attributes if node.text in CHANGING_METHODS]

    def reaching(self, read: Node) -> list[Binding]:
        """List the assignments whose value a `name` node can hold; none if it is not local."""
        found = origins(self.in_force.get(read, ()))
        return found or (self.bindings.get(read.text, []) if read.op == "name" else [])


def origins(bindings: Iterable[Binding]) -> list[Binding]:
    """Look through narrowings and loop heads to the bindings that give a value."""
    pending = [*bindings]
    seen = set(pending)
    for binding in pending:
        fresh = [earlier for earlier in binding.earlier if earlier not in seen]
        seen.update(fresh)
        pending += fresh
    return [binding for binding in pending if binding.kind not in ("narrowed", "loop")]
