"""Guess the class of an object from the names that are used on it."""

from __future__ import annotations

import builtins
import collections
import datetime
import io
import pathlib
import re
from collections.abc import Iterable

from msgspec import Struct

from suite_static.analyzer.nodes import Node, dotted
from suite_static.analyzer.scopes import Class, Function, Module, Scope
from suite_static.resolvers.hierarchy import Hierarchy, own_methods
from suite_static.resolvers.modules import Modules

_EVERYDAY_TYPES = (
    dict, list, set, str, bytes, int, float, type, collections.deque, io.StringIO, re.Match,
    re.Pattern, datetime.datetime, pathlib.Path,
)  # fmt: skip
_OTHER_EVERYDAY_NAMES = """
    send recv connect bind listen accept shutdown acquire release wait notify set put empty start
    stop run cancel done result execute executemany fetchone fetchall commit rollback cursor debug
    info warning error exception critical log load loads dump dumps save parse value data size
    shape all any sum min max mean digest hexdigest kill terminate poll next
"""
_EVERYDAY = frozenset(_OTHER_EVERYDAY_NAMES.split()).union(*map(dir, _EVERYDAY_TYPES))
"""Names that the standard library's objects have too, so that alone they suggest nothing."""

_WORDS = re.compile(r"[A-Z]+(?![a-z])|[A-Za-z][a-z]*")


class _Family(Struct):
    """The classes that define a method and descend from one class that does."""

    methods: list[Function]
    names: frozenset[str]
    words: frozenset[str]


class Guesser:
    def __init__(self, modules: Modules, hierarchy: Hierarchy) -> None:
        self._modules = modules
        self._hierarchy = hierarchy
        self._remember = modules.workspace.remember

    def guess(self, scope: Scope, node: Node, needs_evidence: bool) -> list[Function]:
        """List the methods that an `attr` node on an unknown object most likely means."""
        name, receiver = node.text, node.kids[0]
        if name.startswith("__") or not self._modules.workspace.definers(name):
            return []
        written = dotted(receiver)
        here = {a.text for a in scope.flow.attributes if written and dotted(a.kids[0]) == written}
        around = self._used_in(scope.module).get(written or "", set())
        words = _words([receiver.text])
        needs_evidence = needs_evidence or name in _EVERYDAY
        ranked: dict[tuple[int, bool, bool], list[_Family]] = {}
        key = ("families", name, self._modules.is_test(scope.module.path))
        for family in self._remember(key, lambda: self._families(name, scope.module)):
            methods = [each for each in family.methods if _is_visible(each, scope)]
            if not methods or len(here - family.names) * 4 > len(here):
                continue
            telling = len((here & family.names) - _EVERYDAY - {name})
            usual = len((around & family.names) - _EVERYDAY - {name}) >= 2
            usual = usual and len(around - family.names) * 4 <= len(around)
            rank = (telling, not words.isdisjoint(family.words), usual)
            if any(rank) or not needs_evidence:
                ranked.setdefault(rank, []).append(_Family(methods, family.names, family.words))
        best = ranked[max(ranked)] if ranked else []
        return (
            [m for family in best for m in family.methods]
            if len(best) == 1 or (best and any(max(ranked)) and len(best) <= 2)
            else []
        )

    def _used_in(self, module: Module) -> dict[str, set[str]]:
        def find() -> dict[str, set[str]]:
            used: dict[str, set[str]] = {}
            for function in module.functions:
                for node in function.flow.attributes:
                    if written := dotted(node.kids[0]):
                        used.setdefault(written, set()).add(node.text)
            return used

        return self._remember(("used", module), find)

    def _families(self, name: str, asker: Module) -> list[_Family]:
        groups: dict[Class, list[Class]] = {}
        for path in self._modules.workspace.definers(name):
            module = self._modules.at(path) if self._modules.seen_from(asker, path) else None
            owners = (f.owner for f in (module.functions if module else ()) if f.name == name)
            for owner in dict.fromkeys(filter(None, owners)):
                definers = [cls for cls in self._line(owner) if name in cls.flow.bindings]
                groups.setdefault(definers[-1] if definers else owner, []).append(owner)
        return [self._family(root, classes, name) for root, classes in groups.items()]

    def _family(self, root: Class, classes: list[Class], name: str) -> _Family:
        related = [*classes, *self._hierarchy.subclasses(root)]
        names: set[str] = {*dir(object)}
        for cls in {each for member in related for each in self._hierarchy.ancestors(member)}:
            if isinstance(cls, Class):
                names.update(cls.flow.bindings, self._hierarchy.writers(cls))
            else:
                names.update(dir(getattr(builtins, cls, dict if "Mapping" in cls else object)))
        methods = [method for cls in classes for method in own_methods(cls, name)]
        return _Family(methods, frozenset(names), _words(cls.name for cls in (root, *classes)))

    def _line(self, cls: Class) -> list[Class]:
        return [each for each in self._hierarchy.ancestors(cls) if isinstance(each, Class)]


def _words(names: Iterable[str]) -> frozenset[str]:
    """Take the last word of each name, which says what kind of thing it is."""
    return frozenset(word.lower() for name in names for word in _WORDS.findall(name)[-1:])


def _is_visible(method: Function, scope: Scope) -> bool:
    """Leave out the classes that another module's functions keep to themselves."""
    is_local = method.owner is not None and isinstance(method.owner.parent, Function)
    return method.module is scope.module or not is_local
