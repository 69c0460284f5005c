"""Guess the class of an object from the names that are used on it."""

from __future__ import annotations

import re
from typing import NamedTuple

from msgspec import Struct

from suite_static.analyzer.semantics.scopes import Class, Function, Module, Scope
from suite_static.analyzer.syntax.nodes import Node, dotted
from suite_static.resolvers.external.typeshed import is_everyday
from suite_static.resolvers.inference.hierarchy import Hierarchy, own_methods
from suite_static.resolvers.workspace.modules import Modules

_WORDS = re.compile(r"[A-Z]+(?![a-z])|[A-Za-z][a-z]*")


class _Family(Struct):
    """The classes that define a method, under the first class that does."""

    root: Class
    methods: list[Function]
    names: frozenset[str]
    """Every attribute that the classes, their bases or their subclasses have."""


class _Evidence(NamedTuple):
    """What speaks for a family, strongest first."""

    named_after_root: bool
    other_uses: int
    """The family's own attributes that the function also uses on the object."""
    named_after_member: bool
    usual: bool
    """Elsewhere in the module, objects of this name are used like the family's."""


class Guesser:
    def __init__(self, modules: Modules, hierarchy: Hierarchy) -> None:
        self._modules = modules
        self._hierarchy = hierarchy
        self._remember = modules.workspace.remember
        self._stdlib = hierarchy.stdlib

    def guess(self, scope: Scope, node: Node, needs_evidence: bool) -> list[Function]:
        """List the methods that an `attr` node on an unknown object most likely means."""
        name = node.text
        if name.startswith("__"):
            return []
        key = ("families", name, self._modules.is_test(scope.module.path))
        ranked: dict[_Evidence, list[list[Function]]] = {}
        for family in self._remember(key, lambda: self._families(name, scope.module)):
            methods = [method for method in family.methods if _is_visible(method, scope)]
            evidence = self._evidence(scope, node, family) if methods else None
            if evidence is None or not (any(evidence) or not (needs_evidence or is_everyday(name))):
                continue
            if not methods[0].accessor or self._is_likely_property(family, evidence):
                ranked.setdefault(evidence, []).append(methods)
        if not ranked:
            return []
        best = max(ranked)
        is_clear = len(ranked[best]) <= (2 if any(best) else 1)
        return [method for methods in ranked[best] for method in methods] if is_clear else []

    def _evidence(self, scope: Scope, node: Node, family: _Family) -> _Evidence | None:
        """Weigh a family, or rule it out because it lacks too much of what is used."""
        receiver, written = node.children[0], dotted(node.children[0])
        uses = (
            use for use in scope.flow.attributes if written and dotted(use.children[0]) == written
        )
        here, around = (
            {use.text for use in uses},
            self._used_in(scope.module).get(written or "", set()),
        )

        def fits(used: set[str]) -> bool:
            return len(used - family.names) * 4 <= len(used)

        def telling(used: set[str]) -> int:
            return sum(not is_everyday(name) for name in (used & family.names) - {node.text})

        kind = _kind(receiver.text)
        owners = {_kind(method.parent.name) for method in family.methods}
        usual = fits(around) and telling(around) >= 2
        evidence = _Evidence(kind == _kind(family.root.name), telling(here), kind in owners, usual)
        return evidence if fits(here) else None

    def _is_likely_property(self, family: _Family, evidence: _Evidence) -> bool:
        """Where other classes hold plain data under a property's name, ask for more."""
        if not self._modules.workspace.has_data_attribute(family.methods[0].name):
            return True
        is_base = len(self._line(family.root)) == 1
        return is_base and (
            evidence.named_after_root or (evidence.usual and evidence.other_uses > 1)
        )

    def _used_in(self, module: Module) -> dict[str, set[str]]:
        def find() -> dict[str, set[str]]:
            used: dict[str, set[str]] = {}
            for function in module.functions:
                for node in function.flow.attributes:
                    if written := dotted(node.children[0]):
                        used.setdefault(written, set()).add(node.text)
            return used

        return self._remember(("used", module), find)

    def _families(self, name: str, asker: Module) -> list[_Family]:
        groups: dict[Class, list[Class]] = {}
        for owner in self._hierarchy.definers(name, asker):
            definers = [cls for cls in self._line(owner) if name in cls.flow.bindings]
            groups.setdefault(definers[-1] if definers else owner, []).append(owner)
        return [self._family(root, classes, name) for root, classes in groups.items()]

    def _family(self, root: Class, classes: list[Class], name: str) -> _Family:
        related = [*classes, *self._hierarchy.subclasses(root)]
        names: set[str] = {*dir(object)}
        for cls in {
            ancestor for member in related for ancestor in self._hierarchy.ancestors(member)
        }:
            if isinstance(cls, Class):
                names.update(cls.flow.bindings, self._hierarchy.written_names(cls))
            else:
                names.update(self._stdlib.attribute_names(cls))
        methods = [method for cls in classes for method in own_methods(cls, name)]
        return _Family(root, methods, frozenset(names))

    def _line(self, cls: Class) -> list[Class]:
        return [
            ancestor for ancestor in self._hierarchy.ancestors(cls) if isinstance(ancestor, Class)
        ]


def _kind(name: str) -> str:
    """Take a name's last word, which says what kind of thing it is."""
    return "".join(_WORDS.findall(name)[-1:]).lower()


def _is_visible(method: Function, scope: Scope) -> bool:
    """Leave out the classes that another module's functions keep to themselves."""
    is_local = method.owner is not None and isinstance(method.owner.parent, Function)
    return method.module is scope.module or not is_local
