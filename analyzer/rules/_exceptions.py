"""Exception classes: which one a docstring means, and how others are related to it."""

from __future__ import annotations

import builtins
from dataclasses import dataclass
from functools import cached_property

from suite_static.analyzer.rules._types import Matcher, class_name
from suite_static.analyzer.semantics.flow import Site
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Class, Function, Scope
from suite_static.analyzer.semantics.values import (
    ClassRef,
    ClassValue,
    Foreign,
    FunctionValue,
    Instance,
    ModuleValue,
    Value,
    union,
)
from suite_static.analyzer.syntax.nodes import Node

UNNAMED = "?"
"""Stands for a class that could not be followed."""

_HARMLESS_BASES = ("abc.ABC", "typing.Generic")


def builtin_exception(name: str) -> type[BaseException] | None:
    found = getattr(builtins, name, None)
    return found if isinstance(found, type) and issubclass(found, BaseException) else None


def classes_in(program: Program, scope: Scope, node: Node) -> list[ClassRef]:
    """List the classes that the operand of a `raise` or an `except` can be."""
    return [*dict.fromkeys(map(_class_of, _flattened(program.infer(scope, node))))]


def _flattened(values: tuple[Value, ...]) -> tuple[Value, ...]:
    return union(
        _flattened(union(each.items))
        if isinstance(each, Instance) and each.cls == "tuple" and each.items
        else (each,)
        for each in values
    )


def _class_of(value: Value) -> ClassRef:
    if isinstance(value, ClassValue | Instance) and isinstance(value.cls, Class):
        return UNNAMED if value.is_self else value.cls
    name = value.name if isinstance(value, Foreign) else getattr(value, "cls", UNNAMED)
    real = builtin_exception(name)
    return real.__name__ if real else name


@dataclass(frozen=True)
class Wanted:
    """A documented exception. Classes are compared by name, so that a namesake agrees."""

    program: Program
    function: Function
    written: str

    @cached_property
    def cls(self) -> ClassRef | None:
        """None for a class from outside the project, or one that could not be found."""
        short = self.written.rpartition(".")[2]
        own = Matcher(self.program, self.function).project_class(self.written)
        real = builtin_exception(short) if short == self.written else None
        if own or not real:
            return own
        is_builtin = self.program.lookup(self.function, short) == (Foreign(short),)
        return real.__name__ if is_builtin else None

    @cached_property
    def names(self) -> frozenset[str]:
        """Its name as documented, and any that the name is an alias for."""
        short = self.written.rpartition(".")[2]
        found = union(self.program.lookup(self.function, name) for name in (self.written, short))
        real = [each for each in (self.cls, *map(_class_of, found)) if each and each != UNNAMED]
        return frozenset({short, *map(class_name, real)})

    def is_missing(self) -> bool:
        """Tell whether the name points into the project, at a class that is not there."""
        module, (path, _, short) = self.function.module, self.written.rpartition(".")
        if not path or path.partition(".")[0] != module.name.partition(".")[0]:
            return False
        program = self.program
        if builtin_exception(short) or program.defines(short):
            return False
        # Other distributions may share the top-level name, as in a namespace package.
        if not any(isinstance(each, ModuleValue) for each in program.imported(module, path)):
            return False
        return not (program.imported(module, self.written) or program.lookup(self.function, short))

    def is_named_by(self, cls: ClassRef) -> bool:
        """Tell whether a class is certainly this one, or a subclass of it."""
        return class_name(cls) in self.names or any(
            class_name(each) in self.names for each in self.program.ancestors(cls)
        )

    def may_include(self, cls: ClassRef) -> bool:
        """Tell whether `except <this>` may catch an exception of exactly that class."""
        if self.is_named_by(cls):
            return True
        outside = [each for each in self.program.ancestors(cls) if isinstance(each, str)]
        if isinstance(self.cls, Class):
            return UNNAMED in outside
        return not all(builtin_exception(each) or each in _HARMLESS_BASES for each in outside)

    def is_caught_by(self, cls: ClassRef) -> bool:
        """Tell whether `except <cls>` certainly catches this."""
        above = self.program.ancestors(self.cls) if self.cls else ()
        return cls in above or class_name(cls) in self.names

    def overlaps(self, cls: ClassRef) -> bool:
        """Tell whether an exception that is of `cls`, or of any subclass, may be this one."""
        if self.may_include(cls) or self.is_caught_by(cls) or self.cls is None:
            return True
        above = self.program.ancestors(self.cls)
        return any(isinstance(each, str) and not builtin_exception(each) for each in above)


def swallows(wanted: Wanted, function: Function, statement: Node) -> bool:
    """Tell whether a `try` stops the exception. What its handler raises is judged apart."""
    return any(
        handler.children[0].op == "empty"
        or any(map(wanted.is_caught_by, classes_in(wanted.program, function, handler.children[0])))
        for handler in statement.children[1:-2]
    )


def is_swallowed(wanted: Wanted, function: Function, site: Site) -> bool:
    tries = (each.node for each in site.enclosures() if each.kind == "try")
    return any(swallows(wanted, function, each) for each in tries)


def may_raise_it(wanted: Wanted, function: Function, site: Site) -> bool:
    """Tell whether a `raise` statement may raise the wanted exception."""
    program, operand = wanted.program, site.node.children[:1]
    if not operand:
        handler = next((each.node for each in site.enclosures() if each.kind == "handler"), None)
        if handler is None or handler.children[0].op == "empty":
            return True
        return any(map(wanted.overlaps, classes_in(program, function, handler.children[0])))
    is_exact = _names_its_class(program, function, operand[0])
    related = wanted.may_include if is_exact else wanted.overlaps
    return any(map(related, classes_in(program, function, operand[0])))


def _names_its_class(program: Program, function: Function, operand: Node) -> bool:
    """Tell a new exception from one that was caught or annotated, which may be of a subclass."""
    made_by = program.infer(function, operand.children[0] if operand.op == "call" else operand)
    return not any(
        isinstance(each, Instance)
        or (isinstance(each, FunctionValue) and each.function.facts.returns)
        for each in made_by
    )
