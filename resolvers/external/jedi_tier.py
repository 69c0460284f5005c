"""Ask jedi about a call that our index leaves unresolved.

jedi reports what it found and not what it lost on the way, so it is kept from reading results out
of function bodies and docstrings. What remains rests on an annotation, a stub or an assignment.

Left alone, jedi imports compiled modules and `gi`, starts the interpreter that `VIRTUAL_ENV`
names, unpickles a cache and opens any file. `_confine` replaces the three functions through which
it finds, reads and imports, for the whole process, so this module is for workers only.
"""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import jedi
import parso.cache
import parso.utils
from jedi.file_io import KnownContentFileIO
from jedi.inference import InferenceState, compiled, docstrings
from jedi.inference.base_value import NO_VALUES
from jedi.inference.compiled.subprocess import functions
from jedi.inference.value.function import BaseFunctionExecutionContext
from jedi.plugins import stdlib

from suite_static.analyzer.semantics.scopes import Class, Function, Module
from suite_static.analyzer.semantics.values import (
    ClassValue,
    Foreign,
    FunctionValue,
    Instance,
    Values,
    union,
)
from suite_static.analyzer.syntax.extraction.decoding import decode_source
from suite_static.analyzer.syntax.facts import UnreadableFile
from suite_static.analyzer.syntax.nodes import Node
from suite_static.resolvers.workspace.files import is_within
from suite_static.resolvers.workspace.modules import Modules

_OWN_STUBS = os.path.dirname(jedi.__file__)
_LARGEST_SOURCE = 500_000
_MOST_MODULES = 40
"""For one question. Behind star imports, jedi would read a whole package each time."""
_asking: list[tuple[Modules, Module]] = []


class JediError(Exception):
    """jedi broke down on a question, or read too much."""


def find_definitions(modules: Modules, module: Module, callee: Node) -> Values:
    """List the functions and classes that jedi takes a `name` or an `attr` node to mean.

    What a stub declares is given as `Foreign`, even if the stub describes the project.

    Raises:
        JediError: jedi raises on a few sites in every hundred.
    """
    column = _column(module, callee)
    if column is None:
        return ()
    _confine()
    root = modules.workspace.root
    _asking.append((modules, module))
    try:
        # A new Script each time: one that is reused loses answers once its counters fill.
        script = jedi.Script(
            module.source,
            path=module.path,
            project=jedi.Project(root, sys_path=[_import_root(module)], smart_sys_path=False),
            environment=jedi.InterpreterEnvironment(),
        )
        names = script.infer(callee.line, column, prefer_stubs=True)
        places = {
            (str(name.module_path), name.line, name.full_name or "")
            for name in names
            if name.line and name.type in ("function", "class")
        }
    except (MemoryError, JediError):
        raise
    except Exception as error:
        raise JediError(type(error).__name__) from error
    finally:
        _asking.pop()
        parso.cache.parser_cache.clear()
    return union(_defined_at(modules, *place) for place in sorted(places))


def _column(module: Module, callee: Node) -> int | None:
    if callee.op == "attr":
        return callee.offset + 1
    found = re.search(rf"(?<![\w.]){re.escape(callee.text)}\(", module.lines[callee.line - 1])
    return found.start() + 1 if found else None


def _defined_at(modules: Modules, path: str, line: int, name: str) -> Values:
    if not path.endswith(".py"):
        is_form = not name or name in ("typing.Any", "typing.TypeVar")
        return () if is_form else (Foreign(name.removeprefix("builtins.")),)
    home = modules.at(path)
    return tuple(
        ClassValue(found) if isinstance(found, Class) else FunctionValue(found, _receiver(found))
        for found in (home.definitions if home else ())
        if found.line == line
    )


def _receiver(function: Function) -> Instance | None:
    return Instance(function.owner) if function.owner else None


def _import_root(module: Module) -> str:
    levels = module.name.count(".") + module.path.endswith("__init__.py")
    parents = Path(module.path).parents
    return str(parents[min(levels, len(parents) - 1)])


@cache
def _confine() -> None:
    jedi.settings.auto_import_modules = []
    jedi.settings.dynamic_params = False
    jedi.settings.dynamic_params_for_other_modules = False
    jedi.settings.fast_parser = False
    functions.get_module_info = _find_module
    InferenceState.parse_and_get_code = _parse
    docstrings.infer_param = docstrings.infer_return_types = lambda *_: NO_VALUES
    BaseFunctionExecutionContext.get_return_values = _annotated_result
    # Of several names that `getattr` may be given, jedi takes one at random.
    stdlib._implemented["builtins"]["getattr"] = lambda *_, **__: NO_VALUES
    load_compiled = compiled.load_module

    def load_only_built_in(state: Any, dotted_name: str, **keywords: Any) -> Any:
        is_safe = dotted_name in sys.builtin_module_names
        return load_compiled(state, dotted_name, **keywords) if is_safe else None

    compiled.load_module = load_only_built_in


def _annotated_result(execution: Any, check_yields: bool = False) -> Any:
    is_declared = not check_yields and execution.tree_node.type != "lambdef"
    return execution.infer_annotations() if is_declared else NO_VALUES


def _find_module(
    _state: Any, *, string: str, full_name: str, path: Sequence[Any] | None = None, **_: Any
) -> tuple[Any, bool | None]:
    modules, importer = _asking[-1]
    workspace = modules.workspace
    if full_name in sys.builtin_module_names:
        return None, False
    if path is None:
        found = workspace.find_in_project(string, os.path.dirname(importer.path))
        # The standard library is left to its stubs, which say more and parse faster.
        if found is None and string not in sys.stdlib_module_names:
            found = workspace.find(string, workspace.site_packages)
    else:
        found = workspace.find(string, [*map(str, path)])
    if found is None:
        return None, None
    file, folders = found
    if file is None:
        return functions.ImplicitNSInfo(full_name, [*folders]), True
    try:
        return KnownContentFileIO(file, _read(file)), bool(folders)
    except OSError:
        return None, None


def _read(path: str) -> str:
    if is_within(path, _OWN_STUBS):
        return _read_stub(path)
    modules = _asking[-1][0]
    try:
        source = decode_source(modules.workspace.read(path))
    except UnreadableFile as problem:
        raise FileNotFoundError(path) from problem
    if len(source) > _LARGEST_SOURCE:
        raise FileNotFoundError(path)
    return source


@cache
def _read_stub(path: str) -> str:
    return Path(path).read_text(encoding="utf-8")


def _parse(
    state: Any,
    code: str | None = None,
    path: Any = None,
    use_latest_grammar: bool = False,
    file_io: Any = None,
    **_: Any,
) -> tuple[Any, str]:
    path = path or (file_io and file_io.path)
    source = _read(str(path)) if code is None else code
    grammar = state.latest_grammar if use_latest_grammar else state.grammar
    if len(state.module_cache._name_cache) > _MOST_MODULES:
        raise JediError(f"it needs more than {_MOST_MODULES} modules")
    latest = _latest(grammar, str(path))
    if source not in latest:
        latest.clear()
        lines = parso.utils.split_lines(source, keepends=True)
        item: Any = parso.cache._NodeCacheItem
        latest[source] = item(grammar.parse(source), lines)
    entry = latest[source]
    if path:  # jedi looks a module's lines up here.
        parso.cache.parser_cache.setdefault(grammar._hashed, {})[Path(path)] = entry
    return entry.node, source


@lru_cache(maxsize=150)
def _latest(grammar: Any, path: str) -> dict[str, Any]:
    """Hold the tree of one text for each file, so that an editor's drafts do not pile up."""
    return {}
