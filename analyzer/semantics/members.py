"""Which attributes a module, a class or an instance has, and which it certainly lacks."""

import re
from collections.abc import Iterator
from os.path import basename, dirname

from msgspec import Struct

from suite_static.analyzer.claims.words import closest, is_capitalised, likeliest
from suite_static.analyzer.doubts import Doubt
from suite_static.analyzer.doubts.general import MADE_AT_RUN_TIME, OPEN_OWNER
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Class, Function, Module, Scope, strings_in
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.values import (
    ClassValue,
    Foreign,
    FunctionValue,
    Instance,
    ModuleValue,
    Value,
)
from suite_static.analyzer.syntax.nodes import dotted, walk

FILLING = frozenset({"setattr", "__setattr__", "__dict__", "vars", "locals"})


class Suggestion(Struct, frozen=True):
    name: str
    """A member of the same owner, or the full dotted name of something elsewhere."""
    evidence: Evidence


def holder_of(program: Program, value: Value) -> Module | Class | None:
    """Give the project's module or class in which a value's attributes are defined."""
    holder: Module | Class | None = None
    if isinstance(value, ModuleValue) and value.file:
        holder = program.module_at(value.file)
    elif isinstance(value, Instance | ClassValue) and isinstance(value.cls, Class):
        holder = value.cls
    return holder if holder and holder.module.origin == "project" else None


def lacks(program: Program, value: Value, name: str, *, as_written: bool = False) -> bool:
    """Tell whether nothing can give a value this attribute: no base, subclass or other code.

    `as_written` leaves aside what a class may set by a computed name.
    """
    if name.startswith("__"):
        return False
    if isinstance(value, ModuleValue):
        module = None if program.attribute(value, name) else holder_of(program, value)
        return isinstance(module, Module) and not _may_gain(program, module, name)
    cls = holder_of(program, value)
    if not isinstance(cls, Class) or _has(program, cls, name):
        return False
    family = program.own_ancestors(cls)
    if not as_written and any(_is_filled(program, base) for base in family):
        return False
    if program.occurs(name, "stored"):
        return False
    # A name that the code never mentions is in no subclass, which saves parsing them.
    if not program.occurs(name, "code"):
        return True
    is_listed = any(name in strings_in(base) for base in family)
    return not is_listed and not any(_has(program, heir, name) for heir in program.subclasses(cls))


def is_open_package(module: Module) -> bool:
    """Tell whether a package changes its `__path__`, so that it may have modules elsewhere."""
    flow = module.flow
    is_extended = any(node.value.text == "__path__" for node in flow.attributes)
    is_declared = any(site.node.callee.text == "declare_namespace" for site in flow.calls)
    return is_extended or is_declared or "__path__" in flow.bindings


def members(program: Program, holder: Module | Class) -> dict[str, Evidence]:
    """Locate the names that a module binds, or that a class and its bases bind or assign."""
    found: dict[str, Evidence] = {}
    family = [holder] if isinstance(holder, Module) else program.ancestors(holder)
    for scope in (scope for scope in family if not isinstance(scope, str)):
        for name, bindings in scope.flow.bindings.items():
            found.setdefault(name, Evidence(scope, bindings[-1].node.line))
        for method in _without_pickling(scope.methods) if isinstance(scope, Class) else ():
            for target in method.own_attributes:
                found.setdefault(target.text, Evidence(method, target.line))
    return found


def suggest(program: Program, owner: Value, name: str, last: str = "") -> Suggestion | None:
    """Find what a missing attribute has become. `last` ends the whole dotted name."""
    holder = holder_of(program, owner)
    if holder is None:
        return None
    known = dict.fromkeys(program.submodules(owner), heading_of(holder)) | members(program, holder)
    alike = [other for other in known if is_capitalised(other) == is_capitalised(name)]
    meant = closest(name, alike)
    # A class that is elsewhere under the very name is likelier than a neighbour with a like one.
    if isinstance(holder, Module) and (not meant or (is_capitalised(name) and last in ("", name))):
        moved = program.definitions(holder, last or name)
        methods = [d for d in moved if isinstance(d.parent, Class) and last not in ("", name)]
        inside = [method for method in methods if method.parent.name == name]
        moved = inside or [found for found in moved if found.parent is found.module] or methods
        if len(moved) == 1:
            return Suggestion(moved[0].full_name, heading_of(moved[0]))
    meant = meant or likeliest(name, alike)
    if meant:
        return Suggestion(meant, known[meant])
    return _star_imported(program, owner, name) if "*" in known else None


def _star_imported(program: Program, owner: Value, name: str) -> Suggestion | None:
    meant = likeliest(name, program.names_like(name))
    match program.attribute(owner, meant) if meant else ():
        case [ClassValue(cls)]:
            return Suggestion(cls.name, heading_of(cls))
        case [FunctionValue(function)]:
            return Suggestion(function.name, heading_of(function))
    return None


def heading_of(scope: Scope) -> Evidence:
    """Give the line that stands for a scope: its `def` or `class`, or a module's first code."""
    if not isinstance(scope, Module):
        return Evidence(scope, scope.line)
    listed = [binding.node for binding in scope.flow.bindings.get("__all__", ())]
    return Evidence(scope, next((node.line for node in (*listed, *scope.body.children)), 1))


def _has(program: Program, cls: Class, name: str) -> bool:
    return any(
        not isinstance(found, Foreign) or program.stdlib_has(found.name) is not False
        for found in program.attribute(Instance(cls), name)
    )


def _may_gain(program: Program, module: Module, name: str) -> bool:
    if is_open_package(module):
        return True
    has_stub = program.workspace.has_file(f"{basename(module.path)}i", dirname(module.path))
    stub = program.module_at(f"{module.path}i") if has_stub else None
    if stub and name in stub.flow.bindings:
        return True
    if basename(module.path) == "__init__.py" and is_built(program, module, name):
        return True
    stored = f"{module.name.rpartition('.')[2]}.{name} = "
    if name in strings_in(module) or program.occurs(stored, "text"):
        return True
    # A call whose result is dropped may add it to the module that it is told of, or called from.
    calls = [statement for statement in module.body.children if statement.op == "call"]
    is_told = any("__name__" in map(dotted, call.passed) for call in calls)
    return is_told or (bool(calls) and program.occurs("f_globals", "product"))


def is_built(program: Program, package: Module, name: str) -> bool:
    """Tell whether the package's own code imports a module that is not there.

    A build writes it then, or another distribution brings it.
    """
    top, tail = package.name.partition(".")[0], f"{package.name.rpartition('.')[2]}.{name}"
    # Separate patterns, since one that starts with a literal is searched for many times faster.
    patterns = [rf"{word} [\w.]*\b{tail}\b" for word in ("from", "import")]
    patterns.append(rf"from \.+{name}\b")
    paths = (path for one in patterns for path in program.workspace.matching(one, "product"))
    importers = (m for m in map(program.module_at, paths) if m and m.name.startswith(f"{top}."))
    return any(f".{tail}." in f".{found}." for m in importers for found in _imported_modules(m))


def _imported_modules(module: Module) -> Iterator[str]:
    """Yield the full name of each module that is imported outside functions."""
    package = module.name.split(".")[: None if basename(module.path) == "__init__.py" else -1]
    for node in (node for node in walk(module.body) if node.op in ("from", "import")):
        dots = len(node.text) - len(name := node.text.lstrip("."))
        yield ".".join([*package[: len(package) + 1 - dots], name]) if dots else name


def doubts_of_module(program: Program, package: Value, name: str, last: str) -> tuple[Doubt, ...]:
    """Doubt that a module is missing from a subpackage, where another distribution may put it."""
    is_subpackage = isinstance(package, ModuleValue) and package.folders and "." in package.name
    if not is_subpackage or not name.islower() or suggest(program, package, name, last):
        return ()
    return (OPEN_OWNER,) if program.submodules(package) else (MADE_AT_RUN_TIME,)


def any_class_has(program: Program, asker: Module, name: str) -> bool:
    """Tell whether a method or an attribute of some class of the project has this name."""
    return bool(program.methods_named(asker, name)) or program.occurs(f"self.{name} = ", "text")


def _is_filled(program: Program, cls: Class) -> bool:
    """Tell whether a class gives out other objects, or gets attributes by computed names."""
    module = cls.module
    calls = (s.node for s in module.flow.calls if cls.name in map(dotted, s.node.arguments))
    takers = (
        callee.function for call in calls for callee in program.callees(module, call).functions
    )
    scopes: list[Scope] = [cls, *_without_pickling(cls.methods_with(*FILLING)), *takers]
    is_patched = "setattr" in module.flow.reads or program.occurs(f"setattr({cls.name},", "text")
    fills = any(scope.flow.mentions(FILLING) for scope in scopes)
    # `type(name, bases, members)` makes a subclass that no source shows.
    is_patched |= any(re.search(r"\btype\([^()]*,", line) for _, line in module.lines_with("type("))
    return is_patched or "__new__" in cls.flow.bindings or fills


def _without_pickling(methods: list[Function]) -> list[Function]:
    return [method for method in methods if not method.name.endswith("state__")]
