"""Find modules by name and load their facts, each once."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from suite_static.analyzer.semantics.scopes import Module, Origin
from suite_static.analyzer.semantics.values import Foreign, ModuleValue
from suite_static.analyzer.syntax.facts import ModuleFacts, UnreadableFile
from suite_static.analyzer.syntax.formats import (
    code_of_path_file,
    is_notebook,
    is_page,
    is_path_file,
    is_project_file,
)
from suite_static.analyzer.syntax.notebooks import Cell, read_notebook
from suite_static.analyzer.syntax.pages import page_facts
from suite_static.resolvers.workspace.files import is_test, is_within
from suite_static.resolvers.workspace.layout import STDLIB
from suite_static.resolvers.workspace.outline import without_bodies
from suite_static.resolvers.workspace.snapshot import Workspace
from suite_static.resolvers.workspace.templates import UNRENDERED, is_unrendered

FactsLoader = Callable[[str, str], ModuleFacts]
_SAME_AS = {"typing_extensions": "typing", "__builtin__": "builtins"}
_LONGEST_NICKNAME = 5
_UNPUBLISHED = frozenset({
    "t", "test", "tests", "doc", "docs", "docs_src", "example", "examples", "samples", "demo",
    "demos", "tutorial", "benchmarks", "scripts", "tools", "fixtures",
})  # fmt: skip
# `test-data`, `testdata`, `integration_tests`, `example_project`
_SAMPLES = re.compile(r"^(?:test|example|sample|demo|fixture)|[-_](?:tests?|examples?|fixtures)$")
_USERS_NAMES = frozenset({"setup", "conftest", "tasks", "manage", "main", "settings", "config"})


class Modules:
    def __init__(self, workspace: Workspace, load_facts: FactsLoader) -> None:
        self.workspace = workspace
        self._failed: set[str] = set()
        self._load_facts = load_facts

    def at(self, path: str, is_needed: bool = True) -> Module | None:
        module = self.load(path, is_needed)
        return module if isinstance(module, Module) else None

    def load(self, path: str, is_needed: bool = True) -> Module | UnreadableFile:
        found = self.workspace.remember(("module", path), lambda: self._load(path), _take_apart)
        if is_needed and isinstance(found, UnreadableFile):
            self._failed.add(path)
        return found

    def unreadable(self) -> dict[str, UnreadableFile]:
        """List the files that gave no facts, among those read since `Workspace.take_reads`."""
        read = {path: self.load(path) for path in sorted(self.workspace.read_among(self._failed))}
        return {path: found for path, found in read.items() if isinstance(found, UnreadableFile)}

    def _load(self, path: str) -> Module | UnreadableFile:
        name, origin = self._identify(path)
        try:
            return self._module(name, path, origin)
        except UnreadableFile as problem:
            if is_unrendered(self.workspace, path, problem):
                return Module(name, path, self._load_facts(path, UNRENDERED), UNRENDERED, origin)
            return UnreadableFile(problem.message, problem.line)

    def _module(self, name: str, path: str, origin: Origin) -> Module:
        if origin == "project" and path.endswith((".py", ".pyi")):
            source, on_read = self.workspace.source_in_parts(path)
            module = Module(name, path, self._load_facts(path, source), source)
            module.on_read = on_read
            return module
        if is_notebook(path):
            source, cells = read_notebook(self.workspace.read(path))
        else:
            source, cells = self.workspace.source(path), ()
        if is_path_file(path):
            source = code_of_path_file(source)
        if is_page(path) or is_project_file(path):
            return Module(name, path, page_facts(source), source, origin)
        module = Module(name, path, self._facts(path, source, origin), source, origin)
        module.cells = tuple(self._excused(path, cell) for cell in cells)
        return module

    def _excused(self, path: str, cell: Cell) -> Cell:
        if cell.problem and is_unrendered(self.workspace, path, UnreadableFile(cell.problem)):
            return replace(cell, problem="")
        return cell

    def _facts(self, path: str, source: str, origin: Origin) -> ModuleFacts:
        if origin == "stdlib":
            # Only its signatures and docstrings are used, and they are a fifth of the parse.
            with suppress(UnreadableFile):
                return self._load_facts(path, without_bodies(source))
        return self._load_facts(path, source)

    def beside(self, host: Module, source: str, sees_host: bool) -> Module:
        """Load source that is in no file, as a neighbour of `host`."""
        path = f"{host.path}#examples"
        module = Module(host.name, path, self._load_facts(path, source), source)
        module.host, module.sees_host = host, sees_host
        return module

    def own_package(self, asker: Module, name: str) -> str | None:
        """Tell the project's own packages from its scripts and samples, whose names users reuse."""
        own = asker.name.partition(".")[0]
        if name == own and not asker.is_page:
            return name
        if len(name) <= _LONGEST_NICKNAME:
            match self.workspace.nicknamed(name):
                case [meant] if self._is_published(asker, meant.partition(".")[0]):
                    # A submodule often stands in for a library, or has a name that readers use.
                    is_shared = name in sys.stdlib_module_names or name in meant.split(".")
                    if "." not in meant or not is_shared:
                        return meant
        return name if self._is_published(asker, name) else None

    def _is_published(self, asker: Module, name: str) -> bool:
        if not name or name in _USERS_NAMES or name in sys.stdlib_module_names:
            return False
        file, _ = self.workspace.find_in_project(name, os.path.dirname(asker.path)) or (None, ())
        folders = os.path.relpath(file, self.workspace.root).split(os.sep)[:-1] if file else ()
        is_sample = any(_SAMPLES.search(f) for f in folders if f.replace("-", "_") != name)
        # What lies inside another package, as a new project's skeleton does, is that one's data.
        above = (os.path.join(self.workspace.root, *folders[:n]) for n in range(1, len(folders)))
        is_sample = is_sample or any(
            self.workspace.has_file("__init__.py", folder) for folder in above
        )
        return bool(file) and _UNPUBLISHED.isdisjoint(folders) and not is_sample

    def stub_of(self, module: Module) -> Module | None:
        folder, file = os.path.split(module.path)
        has_stub = self.workspace.has_file(f"{file}i", folder)
        return self.at(f"{module.path}i") if has_stub else None

    def is_test(self, path: str) -> bool:
        return is_test(self.workspace.root, path)

    def seen_from(self, module: Module, path: str) -> bool:
        """Tell whether a file's subclasses and calls bear on a module. A test's bear on tests."""
        return not self.is_test(path) or self.is_test(module.path)

    def named(self, importer: Module, name: str) -> ModuleValue | Foreign | None:
        """Follow the module part of an import, which may start with dots."""
        relative = name.lstrip(".")
        parts = relative.split(".") if relative else []
        package: ModuleValue | Foreign | None
        if level := len(name) - len(relative):
            package = self._package_above(importer, level)
        else:
            package = self._top_level(importer, parts.pop(0))
        if isinstance(package, Foreign):
            return Foreign(".".join([package.name, *parts]))
        return self.below(package, parts)

    def below(self, package: ModuleValue | None, parts: list[str]) -> ModuleValue | None:
        for part in parts:
            package = package and self.submodule(package, part)
        return package

    def submodule(self, package: ModuleValue, name: str) -> ModuleValue | None:
        found = self.workspace.find(name, package.folders) if package.folders else None
        return ModuleValue(f"{package.name}.{name}".lstrip("."), *found) if found else None

    def installed(self, name: str) -> ModuleValue | None:
        """Find a top-level module of the standard library or of site-packages."""
        folders = [STDLIB] if name in sys.stdlib_module_names else self.workspace.site_packages
        found = self.workspace.find(name, folders) if folders else None
        return ModuleValue(name, *found) if found else None

    def is_third_party(self, name: str) -> bool:
        top, dot, _ = name.partition(".")
        return bool(dot) and top not in sys.stdlib_module_names and bool(self.installed(top))

    def _top_level(self, importer: Module, name: str) -> ModuleValue | Foreign:
        if importer.origin == "project":
            if found := self.workspace.find_in_project(name, os.path.dirname(importer.path)):
                return ModuleValue(name, *found)
        elif importer.name.partition(".")[0] == name and (own := self.installed(name)):
            return own
        return Foreign(_SAME_AS.get(name, name))

    def _package_above(self, importer: Module, level: int) -> ModuleValue | None:
        folder = importer.path
        for _ in range(level):
            folder = os.path.dirname(folder)
        if importer.origin == "project" and not is_within(folder, self.workspace.root):
            return None
        is_package = os.path.basename(importer.path).startswith("__init__.py")
        parts = importer.name.split(".")
        name = ".".join(parts[: max(0, len(parts) - level + is_package)])
        own = self.workspace.find("__init__", [folder])
        if own is None and name and (top := self._top_level(importer, parts[0])):
            # A namespace package may have portions under other roots.
            shared = self.named(importer, name) if isinstance(top, ModuleValue) else None
            if isinstance(shared, ModuleValue) and folder in shared.folders:
                return shared
        return ModuleValue(name, own[0] if own else None, (folder,))

    def _identify(self, path: str) -> tuple[str, Origin]:
        root = self.workspace.root
        homes: list[tuple[str, Origin]] = [
            (root, "project"),
            (STDLIB, "stdlib"),
            *((folder, "third-party") for folder in self.workspace.site_packages),
        ]
        around = [home for home in homes if is_within(path, home[0])] or homes[:1]
        folder, origin = max(around, key=lambda home: len(home[0]))
        if is_page(path):
            return os.path.splitext(os.path.relpath(path, root))[0].replace(os.sep, "/"), "project"
        if origin == "project":
            return self.workspace.module_name(path), origin
        stem = os.path.splitext(os.path.relpath(path, folder))[0]
        return stem.replace(os.sep, ".").removesuffix(".__init__"), origin


def _take_apart(module: Module | UnreadableFile) -> None:
    """Free an outdated module at once. Its cycles would wait for a slow, full collection."""
    for scope in (*module.definitions, module) if isinstance(module, Module) else ():
        vars(scope).clear()
