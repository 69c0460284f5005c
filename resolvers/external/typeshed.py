"""Find the standard library's names in the typeshed stubs that jedi ships.

A stub is parsed one top-level statement at a time, since a scan needs little of each. The scanned
code may be meant for any version and platform, so every branch of an `if` counts.
"""

from __future__ import annotations

import os
import re
from collections import Counter
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from suite_static.analyzer.semantics.flow import Binding
from suite_static.analyzer.semantics.scopes import Class, Module, Scope
from suite_static.resolvers.workspace.modules import FactsLoader

Declaration = tuple[Scope, Binding]
Symbol = Declaration | str
"""A string is a module's name."""

_STATEMENT = re.compile(r"(?m)^(?:@.*\n(?:[ )].*\n)*)*\w.*\n(?:(?:[ )\]#].*|el(?:se|if)\b.*|)\n)*")
_LONG_STRING = re.compile(r'(?s)""".*?"""')
_DEFINITION = re.compile(r"(?m)^(?:async def|def|class) (\w+)")
_LINE_START = re.compile(r"(?m)^ *(?:async def |def |class )?(\w+)")
_IMPORTED = re.compile(r"\bimport (\([^)]*\)|.*)")
_METHOD = re.compile(r" def (\w+)\(\s*(?:self|cls)")
_SEVERAL = 2
_parsed: dict[tuple[str, str], Module] = {}


class Typeshed:
    def __init__(self, load_facts: FactsLoader) -> None:
        self._load_facts = load_facts
        self._found: dict[tuple[str, str, bool], list[Symbol]] = {}

    def in_module(self, module: str, name: str) -> list[Symbol]:
        """Look up a name that a stub uses."""
        return self._bound(module, name, False) or self.on_module("builtins", name)

    def on_module(self, module: str, name: str) -> list[Symbol]:
        """Look up what a module exports, or a submodule."""
        below = f"{module}.{name}"
        return self._bound(module, name, True) or ([below] if has_stub(below) else [])

    def _bound(self, module: str, name: str, exported: bool) -> list[Symbol]:
        key = module, name, exported
        if key not in self._found:
            self._found[key] = []  # Stubs import each other in circles.
            self._found[key] = self._named(module, name, exported) or self._starred(module, name)
        return self._found[key]

    def _named(self, module: str, name: str, exported: bool) -> list[Symbol]:
        found: list[Symbol] = []
        for scope, binding in self._declarations(module, name):
            if binding.kind not in ("import", "from"):
                found.append((scope, binding))
            elif exported and not _is_exported(module, binding):
                continue
            elif binding.kind == "import":
                found.append(binding.imported)
            else:
                found += self.on_module(_absolute(module, binding.node.text), binding.imported)
        return found

    def _starred(self, module: str, name: str) -> list[Symbol]:
        stars = () if name.startswith("_") else self._declarations(module, "*")
        sources = (_absolute(module, star.node.text) for _, star in stars)
        return next(filter(None, (self._bound(source, name, True) for source in sources)), [])

    def _declarations(self, module: str, name: str) -> list[Declaration]:
        parts = [self._parse(module, text) for text in _statements(module).get(name, ())]
        return [(part, binding) for part in parts for binding in part.flow.bindings.get(name, ())]

    def _parse(self, module: str, text: str) -> Module:
        if (module, text) not in _parsed:
            path = _path(module) or ""
            _parsed[module, text] = Module(
                module, path, self._load_facts(path, text), text, "stdlib"
            )
        return _parsed[module, text]


def has_stub(module: str) -> bool:
    return _path(module) is not None


def is_everyday(name: str) -> bool:
    """Tell whether a builtin, or several of the library's modules, have an attribute so named."""
    return name in _everyday_names()


def defines_anywhere(name: str) -> bool:
    """Tell whether any module of the library has a class, function or method so named."""
    return name in _all_names()


@cache
def _all_names() -> frozenset[str]:
    texts = (path.read_text(encoding="utf-8") for path in Path(_folder()).rglob("*.pyi"))
    return frozenset(name for text in texts for name in re.findall(r"(?:def|class) (\w+)", text))


@cache
def _everyday_names() -> frozenset[str]:
    counts: Counter[str] = Counter()
    for path in Path(_folder()).rglob("*.pyi"):
        names = {*_METHOD.findall(path.read_text(encoding="utf-8"))}
        counts.update(dict.fromkeys(names, _SEVERAL if path.stem == "builtins" else 1))
    return frozenset(name for name, count in counts.items() if count >= _SEVERAL)


def declared_class(symbol: Symbol) -> Class | None:
    if isinstance(symbol, str) or symbol[1].node.op != "class":
        return None
    found = symbol[0].module.definitions[symbol[1].node.offset]
    return found if isinstance(found, Class) else None


@cache
def _folder() -> str:
    # Importing jedi would cost more than most scans spend on its stubs.
    spec = find_spec("jedi")
    return os.path.join(os.path.dirname(str(spec and spec.origin)), "third_party/typeshed/stdlib")


@cache
def _path(module: str) -> str | None:
    stem = _folder()
    for part in module.split("."):
        if part not in _entries(stem) and f"{part}.pyi" not in _entries(stem):
            return None
        stem = os.path.join(stem, part)
    return os.path.join(stem, "__init__.pyi") if _entries(stem) else f"{stem}.pyi"


@cache
def _entries(folder: str) -> frozenset[str]:
    return frozenset(os.listdir(folder) if os.path.isdir(folder) else ())


@cache
def _statements(module: str) -> dict[str, list[str]]:
    """Map each name to the top-level statements that may bind it."""
    path = _path(module)
    table: dict[str, list[str]] = {}
    source = Path(path).read_text(encoding="utf-8") if path else ""
    for text in _STATEMENT.findall(_LONG_STRING.sub('""', source)):
        names = _DEFINITION.findall(text) or [
            *_LINE_START.findall(text),
            *re.findall(r"\w+|\*", " ".join(_IMPORTED.findall(text))),
        ]
        for name in dict.fromkeys(names):
            table.setdefault(name, []).append(text)
    return table


def _is_exported(module: str, binding: Binding) -> bool:
    """A stub hands on an import only if it says `as`, or lists the name in `__all__`."""
    aliases = binding.node.children
    renames = aliases if binding.kind == "import" else (n for a in aliases for n in a.children)
    return any(name.text == binding.name for name in renames) or any(
        f'"{binding.name}"' in text for text in _statements(module).get("__all__", ())
    )


def _absolute(importer: str, source: str) -> str:
    relative = source.lstrip(".")
    level = len(source) - len(relative)
    if not level:
        return source
    parts = importer.split(".")
    is_package = (_path(importer) or "").endswith("__init__.pyi")
    return ".".join([*parts[: len(parts) - level + is_package], relative]).rstrip(".")
