"""Follow a name that a text links to, as Sphinx would, to a definition or to where it breaks."""

from __future__ import annotations

import builtins
import sys
from collections.abc import Iterator

from msgspec import Struct

from suite_static.analyzer.semantics.members import (
    holder_of,
    is_built,
    is_open_package,
    lacks,
    members,
)
from suite_static.analyzer.semantics.program import Occurrence, Program
from suite_static.analyzer.semantics.scopes import Class, Module, Scope
from suite_static.analyzer.semantics.values import (
    ClassValue,
    Foreign,
    Instance,
    ModuleValue,
    Unknown,
    Value,
)

_MOST_NAMESAKES = 8


class Gap(Struct, frozen=True):
    """The part of a dotted name that one of the project's modules or classes does not show."""

    owner: Value
    name: str
    is_certain: bool
    """False if it may be inherited from a library or made at run time, or if the name may have
    meant another owner altogether."""


def find_gap(
    program: Program, scope: Scope, name: str, module: str = "", is_suffix: bool = False
) -> Gap | None:
    """Find where a dotted name breaks. None if it leads somewhere, or out of the project.

    `module` is where a page looks names up. A suffix, written `.name`, may start anywhere.
    """
    first, *rest = name.split(".")
    if not is_suffix and program.stdlib_has(name):
        return None
    is_own = first[0].isupper() or program.own_package(scope.module, first)
    if not (is_own or is_suffix) and program.occurs(first, "imported"):
        return None  # `requests.Session` is the library's, even beside a module `requests`.
    gaps = []
    for start, is_sure in _starts(program, scope, first, module, is_suffix):
        gap = _follow(program, scope.module, start, rest)
        if gap is None:
            return None
        gaps.append(Gap(gap.owner, gap.name, gap.is_certain and is_sure))
    return max(gaps, key=lambda gap: (rest.index(gap.name), gap.is_certain), default=None)


def is_in_code(program: Program, asker: Module, name: str) -> bool:
    """Tell whether any code has a name. A test keeps it alive only for other tests' texts."""
    how: Occurrence = "code" if program.is_test(asker) else "product"
    return name in asker.named or program.defines(name) or program.occurs(name, how)


def enclosing_class(scope: Scope) -> Class | None:
    while not isinstance(scope, Module | Class):
        scope = scope.parent
    return scope if isinstance(scope, Class) else None


def _starts(
    program: Program, scope: Scope, first: str, module: str, is_suffix: bool
) -> Iterator[tuple[Value, bool]]:
    """Yield what a name's first part may be, nearest first, and whether it can be only that."""
    home = scope.module
    if package := program.own_package(home, first):
        yield from ((value, True) for value in program.imported_module(home, package))
    is_common = first in sys.stdlib_module_names or hasattr(builtins, first)
    visible = program.lookup(scope, first) if not home.is_page else ()
    if module and program.own_package(home, module.partition(".")[0]):
        visible += program.imported(home, f"{module}.{first}")
    for value in visible:
        if first in home.flow.bindings or not isinstance(value, Unknown):
            yield value, isinstance(value, ClassValue) or first in home.flow.bindings
    if first[:1].isupper() or first[:2].istitle():
        classes = [d for d in program.definitions(home, first) if isinstance(d, Class)]
        is_sure = is_suffix or not program.occurs(first, "stdlib")
        if len(classes) > _MOST_NAMESAKES:
            yield Unknown(), True
        yield from ((ClassValue(cls), is_sure) for cls in classes[:_MOST_NAMESAKES])
    elif not (is_common or package) or is_suffix:
        found = program.modules_named(home, first.lstrip("_"))[:_MOST_NAMESAKES]
        yield from ((value, False) for value in found)


def _follow(program: Program, asker: Module, value: Value, names: list[str]) -> Gap | None:
    if not names:
        return None
    holder, (name, *rest) = holder_of(program, value), names
    if isinstance(value, ModuleValue) and rest:
        # A package may bind a submodule's name to something else, and a path goes on all the same.
        below = program.imported_module(asker, f"{value.name}.{name}")
        gaps = [_follow(program, asker, submodule, rest) for submodule in below]
        if gaps and (gaps[0] is None or holder is None or name not in holder.flow.bindings):
            return gaps[0]
    if holder is None:
        below = program.attribute(value, name) if isinstance(value, ModuleValue) else ()
        return _follow(program, asker, below[0], rest) if below else None
    owner = Instance(value.cls) if isinstance(value, ClassValue) else value
    found = program.attribute(owner, name)
    if all(isinstance(v, Unknown | Foreign) for v in found) and name not in members(
        program, holder
    ):
        if any(isinstance(v, Foreign) and program.stdlib_has(v.name) for v in found):
            return None
        return Gap(value, name, _is_absent(program, value, name, is_last=not rest))
    gaps = [_follow(program, asker, member, rest) for member in found]
    return gaps[0] if gaps and all(gaps) else None


def _is_absent(program: Program, owner: Value, name: str, is_last: bool) -> bool:
    package = (
        holder_of(program, owner) if isinstance(owner, ModuleValue) and owner.folders else None
    )
    if isinstance(package, Module) and not is_last and name.islower():
        # What a package hands out as it runs are functions and classes. A module needs a file.
        is_lazy = "__getattr__" in package.flow.bindings or "*" in package.flow.bindings
        if not (is_lazy or is_open_package(package) or name in program.submodules(owner)):
            return name[0] != "_" and not is_built(program, package, name)
    return not isinstance(owner, Instance) and lacks(program, owner, name)
