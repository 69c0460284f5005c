"""Classes: their bases, their method resolution order, their subclasses and overrides."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

from suite_static.analyzer.semantics.flow import Binding, origins
from suite_static.analyzer.semantics.scopes import Class, Function, Module
from suite_static.analyzer.semantics.values import ClassRef
from suite_static.resolvers.inference.stdlib import Stdlib
from suite_static.resolvers.workspace.index import DEEPEST_INHERITANCE
from suite_static.resolvers.workspace.modules import Modules

UNKNOWN_BASE = "?"
PROTOCOL = "typing.Protocol"
_LARGE_FAMILY = 20
# A pattern that starts with a literal is searched for many times faster.
_WRITTEN = re.compile(
    r"\.(?<=\w\.)(\w++)\s*+"
    r"(?:[:,)\[]|[-+|]?=(?!=)|\.(?:append|add|extend|insert|setdefault|update)\()"
)


class Hierarchy:
    def __init__(
        self, modules: Modules, stdlib: Stdlib, find_bases: Callable[[Class], list[ClassRef]]
    ) -> None:
        self.stdlib = stdlib
        self._modules = modules
        self._remember = modules.workspace.remember
        self._find_bases = find_bases
        self._pending: set[Class] = set()

    def bases(self, cls: ClassRef) -> list[ClassRef]:
        if isinstance(cls, str):
            return []
        if cls in self._pending:
            return [UNKNOWN_BASE]
        self._pending.add(cls)
        try:
            return self._remember(("bases", cls), lambda: self._find_bases(cls))
        finally:
            self._pending.discard(cls)

    def ancestors(self, cls: ClassRef) -> tuple[ClassRef, ...]:
        """List a class's method resolution order, as far as the first classes from outside."""
        if isinstance(cls, str):
            return (cls,)
        if self._pending:  # An order worked out while a base is being resolved may be partial.
            return self._linearize(cls, {}, 0)
        return self._remember(("ancestors", cls), lambda: self._linearize(cls, {}, 0))

    def _linearize(
        self, cls: ClassRef, done: dict[ClassRef, tuple[ClassRef, ...]], depth: int
    ) -> tuple[ClassRef, ...]:
        if cls not in done:
            done[cls] = (cls, UNKNOWN_BASE)
            if depth < DEEPEST_INHERITANCE:
                bases = self.bases(cls)
                orders = [[*self._linearize(base, done, depth + 1)] for base in bases]
                merged = orders[0] if len(orders) == 1 else _merge([*orders, [*bases]])
                done[cls] = tuple(dict.fromkeys([cls, *merged]))
        return done[cls]

    def subclasses(self, cls: Class) -> list[Class]:
        heirs = self._modules.workspace.heirs
        return self._remember(("subclasses", cls), lambda: self._confirmed(cls, heirs(cls.name)))

    def _confirmed(self, cls: Class, heirs: list[tuple[str, str]]) -> list[Class]:
        """Parse what seems to derive from a class, and keep what does."""
        seen = (heir for heir in heirs if self._modules.seen_from(cls.module, heir[0]))
        found = (definition for path, name in seen for definition in self._named(path, name))
        classes = (other for other in found if isinstance(other, Class) and other is not cls)
        return [other for other in classes if cls in self.ancestors(other)]

    def _named(self, path: str, name: str) -> list[Class | Function]:
        module = self._modules.at(path)
        return module.named.get(name, []) if module else []

    def definitions(self, name: str, asker: Module) -> list[Class | Function]:
        """List the project's classes and functions of this name."""
        paths = self._modules.workspace.definers(name)
        seen = (path for path in paths if self._modules.seen_from(asker, path))
        return [found for path in seen for found in self._named(path, name)]

    def definers(self, name: str, asker: Module) -> list[Class]:
        """List the project's classes that have a `def` of this name."""
        found = self.definitions(name, asker)
        owners = (definition.parent for definition in found if isinstance(definition, Function))
        return [*dict.fromkeys(owner for owner in owners if isinstance(owner, Class))]

    def methods(self, cls: ClassRef, name: str) -> list[Function]:
        """List the `def`s that a look-up of `name` on the class ends at."""
        for ancestor in self.ancestors(cls):
            if isinstance(ancestor, Class) and name in ancestor.flow.bindings:
                return own_methods(ancestor, name)
        return []

    def overrides(self, cls: Class, name: str) -> list[Function]:
        """List the other `def`s that the look-up ends at on the class's subclasses."""

        def find() -> list[Function]:
            declared = self.methods(cls, name)
            if declared and self._is_only_definer(declared[0]):
                return []
            found = (m for heir in self._may_override(cls, name) for m in self.methods(heir, name))
            return [definition for definition in dict.fromkeys(found) if definition not in declared]

        return self._remember(("overrides", cls, name), find)

    def _may_override(self, cls: Class, name: str) -> list[Class]:
        """List the subclasses. Of a large family, parse only those that get another such `def`."""
        workspace = self._modules.workspace
        heirs = workspace.heirs(cls.name)
        files = {path for path, _ in heirs}
        if len(files) <= _LARGE_FAMILY or len(files) <= len(workspace.definers(name)):
            return self.subclasses(cls)
        holders = [c for c in self.definers(name, cls.module) if c not in self.ancestors(cls)]
        wanted = {(holder.module.path, holder.name) for holder in holders}
        # A holder's heirs count too, since it may be a mixin.
        wanted.update(heir for holder in holders for heir in workspace.heirs(holder.name))
        return self._confirmed(cls, [heir for heir in heirs if heir in wanted])

    def _is_only_definer(self, method: Function) -> bool:
        module = method.module
        if self._modules.workspace.definers(method.name) != [module.path]:
            return False
        return all(definition.parent is method.parent for definition in module.named[method.name])

    def writers(self, cls: Class, name: str) -> list[Function]:
        """List the class's own methods that seem to assign or fill an attribute."""
        return self._written(cls, cls.module.source_for(f".{name}")).get(name, [])

    def written_names(self, cls: Class) -> Iterable[str]:
        return self._written(cls, cls.module.source)

    def _written(self, cls: Class, source: str) -> dict[str, list[Function]]:
        def find() -> dict[str, list[Function]]:
            table: dict[str, list[Function]] = {}
            lines = self._remember(("lines", cls.module), lambda: source.split("\n"))
            for method in cls.methods:
                if method.receives and method.parameters:
                    text = "\n".join(lines[method.line - 1 : method.facts.end_line])
                    for name in dict.fromkeys(_WRITTEN.findall(text)):
                        table.setdefault(name, []).append(method)
            return table

        return self._remember(("writers", cls), find)


def own_bindings(cls: Class, name: str) -> list[Binding]:
    return origins(cls.flow.final.get(name, ())) or cls.flow.bindings.get(name, [])


def own_methods(cls: Class, name: str) -> list[Function]:
    """List a class's own `def`s of a name: a property's accessors, but not `@overload` stubs."""
    statements = (
        binding.node for binding in cls.flow.bindings.get(name, ()) if binding.kind == "def"
    )
    found = [cls.module.definitions[node.offset] for node in statements]
    methods = [definition for definition in found if isinstance(definition, Function)]
    return [method for method in methods if not method.is_overload] or methods[-1:]


def _merge(orders: list[list[ClassRef]]) -> list[ClassRef]:
    """Merge by C3, taking the first head where the orders conflict."""
    merged = []
    while orders := [order for order in orders if order]:
        heads = (order[0] for order in orders)
        free = (head for head in heads if not any(head in order[1:] for order in orders))
        merged.append(next(free, orders[0][0]))
        orders = [[ancestor for ancestor in order if ancestor != merged[-1]] for order in orders]
    return merged
