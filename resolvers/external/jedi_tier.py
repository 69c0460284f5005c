"""Ask jedi about what our index loses: objects that pass through generics and typeshed's stubs.

Left alone, jedi imports compiled modules and `gi`, starts the interpreter that `VIRTUAL_ENV`
names, unpickles a cache and opens any file. `_confine` replaces the three functions through which
it finds, reads and imports, for the whole process, so this module is for workers only.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import jedi
import parso.cache
import parso.utils
from jedi.file_io import KnownContentFileIO
from jedi.inference import InferenceState, compiled
from jedi.inference.compiled.subprocess import functions

from suite_static.analyzer.semantics.scopes import Function, Module
from suite_static.analyzer.syntax.extraction.decoding import decode_source
from suite_static.analyzer.syntax.facts import UnreadableFile
from suite_static.analyzer.syntax.nodes import Node
from suite_static.resolvers.workspace.files import is_within
from suite_static.resolvers.workspace.modules import Modules

_OWN_STUBS = os.path.dirname(jedi.__file__)
_LARGEST_SOURCE = 500_000
_asking: list[tuple[Modules, Module]] = []


def find_definitions(modules: Modules, module: Module, attribute: Node) -> list[Function]:
    """List the project's functions that jedi takes an `attr` node to mean."""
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
        names = script.goto(attribute.line, attribute.offset, follow_imports=True)
        places = sorted({(str(each.module_path), each.line) for each in names if each.line})
    except Exception:  # jedi raises on a few sites in every hundred.
        return []
    finally:
        _asking.pop()
        parso.cache.parser_cache.clear()
    homes = [(modules.at(path), line) for path, line in places if _is_ours(path, root)]
    return [f for home, line in homes if home for f in home.functions if f.line == line]


def _is_ours(path: str, root: str) -> bool:
    return path.endswith(".py") and is_within(path, root) and not is_within(path, _OWN_STUBS)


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
    load_compiled = compiled.load_module

    def load_only_built_in(state: Any, dotted_name: str, **keywords: Any) -> Any:
        is_safe = dotted_name in sys.builtin_module_names
        return load_compiled(state, dotted_name, **keywords) if is_safe else None

    compiled.load_module = load_only_built_in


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
        found = workspace.find(string, [str(each) for each in path])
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
    entry = _parsed(grammar, source)
    if path:  # jedi looks a module's lines up here.
        parso.cache.parser_cache.setdefault(grammar._hashed, {})[Path(path)] = entry
    return entry.node, source


@lru_cache(maxsize=150)
def _parsed(grammar: Any, source: str) -> Any:
    entry: Any = parso.cache._NodeCacheItem
    return entry(grammar.parse(source), parso.utils.split_lines(source, keepends=True))
