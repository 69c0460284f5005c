"""Exception classes: which one is raised, caught or expected, and how they are related."""

from __future__ import annotations

import builtins
import sys
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Class, Scope
from suite_static.analyzer.semantics.types import class_name, find_class, is_unknown_name
from suite_static.analyzer.semantics.values import (
    ClassRef,
    ClassValue,
    Foreign,
    Instance,
    ModuleValue,
    Values,
    union,
)
from suite_static.analyzer.syntax.nodes import Node

UNNAMED = "?"
"""Stands for a class that could not be followed."""


def is_builtin_exception(name: str) -> bool:
    found = getattr(builtins, name, None)
    return isinstance(found, type) and issubclass(found, BaseException)


def exception_classes(program: Program, scope: Scope, node: Node) -> list[ClassRef]:
    """List the classes that the operand of a `raise` or an `except` can be."""
    values = program.infer(scope, node)
    if node.op == "call":  # What a library's class makes is unknown, but for being of that class.
        makers = program.infer(scope, node.callee)
        if all(isinstance(maker, Foreign) and _is_a_class(program, maker) for maker in makers):
            values = makers
    return _classes(program, values)


def _is_a_class(program: Program, foreign: Foreign) -> bool:
    known = program.is_class(foreign.name)
    return class_name(foreign.name)[:1].isupper() if known is None else known


def _classes(program: Program, values: Values) -> list[ClassRef]:
    found: list[ClassRef] = []
    for value in values:
        if isinstance(value, Instance) and value.cls == "tuple" and value.items:
            found += _classes(program, union(value.items))
        elif isinstance(value, Foreign):
            found.append(program.canonical_name(value.name))
        elif isinstance(value, ClassValue | Instance) and not value.is_self:
            found += [] if value.cls == "None" else [value.cls]
        else:
            found.append(UNNAMED)
    return [*dict.fromkeys(found)] or [UNNAMED]


def catches(program: Program, scope: Scope, handler: Node, cls: ClassRef) -> bool:
    """Tell whether a handler is sure to catch an exception of a class."""
    if handler.test.op == "empty":
        return True
    above = {*program.ancestors(cls), "BaseException"} - {UNNAMED}
    if not isinstance(cls, str) or not is_builtin_exception(cls):
        above.add("Exception")
    return not above.isdisjoint(exception_classes(program, scope, handler.test))


@dataclass(frozen=True)
class ExpectedException:
    """A class as a text names it. Classes are compared by name, so that a namesake agrees."""

    program: Program
    scope: Scope
    written: str

    @property
    def name(self) -> str:
        return class_name(self.written)

    @cached_property
    def cls(self) -> ClassRef:
        found = find_class(self.program, self.scope, self.written)
        # Python 2 kept the builtin ones in a module of that name.
        is_builtin = self.written == f"exceptions.{self.name}" and is_builtin_exception(self.name)
        return self.name if is_builtin and not isinstance(found, Class) else found or self.written

    @cached_property
    def origin(self) -> Literal["project", "builtin", "stdlib", "library", "unknown"]:
        if isinstance(self.cls, Class):
            return "project"
        if is_builtin_exception(self.cls):
            return "builtin"
        if "." not in self.cls:
            return "project" if self.program.defines(self.cls) else "unknown"
        return "stdlib" if self.cls.partition(".")[0] in sys.stdlib_module_names else "library"

    def is_missing(self) -> bool:
        """Tell whether neither Python nor the project has a class of that name."""
        program, module, path = self.program, self.scope.module, self.written.rpartition(".")[0]
        if is_builtin_exception(self.name) or program.defines(self.name):
            return False
        if not path:
            return self.origin == "unknown" and is_unknown_name(program, self.name)
        # Other distributions may share the top-level name, as in a namespace package.
        if path.partition(".")[0] != module.name.partition(".")[0] or not any(
            isinstance(value, ModuleValue) for value in program.imported(module, path)
        ):
            return False
        return not (program.imported(module, self.written) or program.lookup(self.scope, self.name))

    def includes(self, cls: ClassRef) -> bool:
        """Tell whether a class is certainly this one, or a subclass of it."""
        names = (self.name, class_name(self.cls))
        return class_name(cls) in names or any(
            class_name(ancestor) in names for ancestor in self.program.ancestors(cls)
        )

    def may_include(self, cls: ClassRef) -> bool:
        """Tell whether a class has a base that cannot be read, which may be this one."""
        outside = [base for base in self.program.ancestors(cls) if isinstance(base, str)]
        if UNNAMED in outside:
            return True
        return self.origin != "project" and not all(map(self.program.is_class, outside))

    def may_extend(self, cls: ClassRef) -> bool:
        """Tell whether something that is only known to be a `cls` may be one of these."""
        above = self.program.ancestors(self.cls)
        if cls in above or cls in ("Exception", "BaseException"):
            return True
        return not all(isinstance(base, Class) or self.program.is_class(base) for base in above)
