"""What a name from outside the project is, by the stubs or by an installed package's text."""

from __future__ import annotations

from suite_static.analyzer.semantics.scopes import Class
from suite_static.analyzer.semantics.values import (
    CALLABLE,
    ClassRef,
    ClassValue,
    Foreign,
    FunctionValue,
    ModuleValue,
    Unknown,
    Values,
)
from suite_static.resolvers.external.typeshed import has_stub
from suite_static.resolvers.inference.core import Inference
from suite_static.resolvers.inference.hierarchy import Hierarchy
from suite_static.resolvers.inference.symbols import Symbols
from suite_static.resolvers.workspace.index import DEEPEST_INHERITANCE


class Outside:
    def __init__(self, symbols: Symbols, hierarchy: Hierarchy) -> None:
        self._symbols = symbols
        self._hierarchy = hierarchy
        self._stdlib = hierarchy.stdlib
        self._remember = symbols.modules.workspace.remember

    def canonical_name(self, name: str) -> str:
        installed = self._installed_class(name)
        return installed.full_name if installed else self._stdlib.canonical(name)

    def is_class(self, name: str) -> bool | None:
        name = self._stdlib.canonical(name)
        if name == CALLABLE or self._stdlib.stub_class(name) or self._installed_class(name):
            return True
        if self._stdlib.find(name).symbols:
            return False
        found = self._source(name)
        is_other = found and all(isinstance(value, FunctionValue | ModuleValue) for value in found)
        return False if is_other else None

    def stdlib_has(self, name: str) -> bool | None:
        stdlib = self._stdlib
        owner, _, last = name.rpartition(".")
        if stdlib.find(name).symbols:
            return True
        if not owner or not has_stub(name.partition(".")[0]):
            return None
        if not (has_owner := self.stdlib_has(owner)):
            return has_owner
        # The stubs leave out much that is private or undocumented.
        if self._is_in_source(owner, last):
            return True
        is_closed = has_stub(owner) or (stdlib.stub_class(owner) and not hasattr(type, last))
        is_open = last.startswith("_") or stdlib.find(f"{owner}.__getattr__").symbols
        return False if is_closed and not is_open else None

    def ancestors(self, cls: ClassRef) -> tuple[ClassRef, ...]:
        """List a class's ancestors, going on through the classes outside the project."""

        def find() -> tuple[ClassRef, ...]:
            order = self._expanded(cls, DEEPEST_INHERITANCE)
            return tuple(reversed(dict.fromkeys(reversed(order))))  # A shared base comes last.

        return self._remember(("all ancestors", cls), find)

    def _expanded(self, cls: ClassRef, depth: int) -> list[ClassRef]:
        if isinstance(cls, Class):
            order = self._hierarchy.ancestors(cls)
            parts = ([a] if isinstance(a, Class) else self._expanded(a, depth - 1) for a in order)
            return [ancestor for part in parts for ancestor in part]
        if depth > 0 and (installed := self._installed_class(cls)):
            found = self._expanded(installed, depth)
            return [base.full_name if isinstance(base, Class) else base for base in found]
        return [*self._stdlib.lineage(self._stdlib.canonical(cls))]

    def _is_in_source(self, owner: str, name: str) -> bool:
        modules = self._symbols.modules
        top, *parts = owner.split(".")
        module = modules.below(modules.installed(top), parts)
        found = self._symbols.on_module(module, name) if module else self._source(f"{owner}.{name}")
        return any(not isinstance(symbol, Unknown) for symbol in found)

    def _installed_class(self, name: str) -> Class | None:
        found = self._source(name) if self._symbols.modules.is_third_party(name) else ()
        return found[0].cls if len(found) == 1 and isinstance(found[0], ClassValue) else None

    def _source(self, name: str) -> Values:
        return self._remember(
            ("source", name), lambda: Inference(self._symbols, self._hierarchy).load(Foreign(name))
        )
