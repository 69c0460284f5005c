"""Follow a module's names through imports and re-exports to where they are bound."""

from __future__ import annotations

import re
import typing
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from suite_static.analyzer.semantics.flow import Binding, origins
from suite_static.analyzer.semantics.scopes import Module, Scope
from suite_static.analyzer.semantics.values import Foreign, ModuleValue, Unknown
from suite_static.analyzer.syntax.nodes import Node, walk
from suite_static.resolvers.workspace.modules import Modules
from suite_static.resolvers.workspace.outline import fills_globals, without_prose

Symbol = tuple[Scope, Binding] | ModuleValue | Foreign | Unknown
_Seen = set[tuple[str | None, str]]
_LONGEST_CHAIN = 2000
_MOST_STARS_TO_WALK = 16
_ANYTHING, _UNSURE = "*", "?"


class _Star(Struct, frozen=True):
    line: int
    source: ModuleValue | Foreign | None
    words: frozenset[str]
    """All that it could bind. "*" if that may be anything, "?" if any name may be `Unknown`."""
    submodules: frozenset[str] = frozenset()

    def may_give(self, name: str, is_unsure: bool) -> bool:
        """Tell whether to look here. One `Unknown` says as much as several."""
        words = self.words
        return name in words or _ANYTHING in words or (_UNSURE in words and not is_unsure)


class Symbols:
    def __init__(self, modules: Modules) -> None:
        self.modules = modules
        self._remember = modules.workspace.remember

    def in_module(self, module: Module, name: str) -> list[Symbol]:
        """Look up a global name."""
        return self._remember(("global", module, name), lambda: self._bound(module, name, set()))

    def on_module(self, module: ModuleValue, name: str) -> list[Symbol]:
        """Look up an attribute of a module: a global, a submodule or a lazy export."""
        return self._remember(("member", module, name), lambda: self._member(module, name, set()))

    def through(self, scope: Scope, binding: Binding) -> list[Symbol]:
        """Follow an `import` or `from` binding."""
        return self._remember((scope, binding), lambda: self._followed(scope, binding, set()))

    def _followed(self, scope: Scope, binding: Binding, seen: _Seen) -> list[Symbol]:
        if binding.kind == "import":
            return [self.modules.named(scope.module, binding.imported) or Unknown()]
        if binding.kind != "from":
            return [(scope, binding)]
        return self._from(scope.module, binding.node.text, binding.imported, seen)

    def _from(self, importer: Module, source: str, name: str, seen: _Seen) -> list[Symbol]:
        module = self.modules.named(importer, source)
        if isinstance(module, Foreign):
            return [foreign_member(module, name)]
        return (module and self._member(module, name, seen)) or [Unknown()]

    def _member(self, value: ModuleValue, name: str, seen: _Seen) -> list[Symbol]:
        submodule = self.modules.submodule(value, name)
        below: list[Symbol] = [submodule] if submodule else []
        if (value.file, name) in seen or len(seen) > _LONGEST_CHAIN:
            return below
        if submodule and value.file and not self._may_bind(value.file, name):
            return below
        module = self.modules.at(value.file) if value.file else None
        if module is None:
            return below or ([Unknown()] if value.file else [])
        found = self._bound(module, name, seen)
        if any(not isinstance(symbol, Unknown) for symbol in found):
            return found
        found = below or self._lazy(module, name, seen) or found
        compiled = not found and self.modules.workspace.has_compiled(name, value.folders)
        return [Unknown()] if compiled else found

    def _bound(self, module: Module, name: str, seen: _Seen) -> list[Symbol]:
        seen.add((module.path, name))
        flow = module.flow
        bindings = origins(flow.final.get(name, ())) or flow.bindings.get(name, [])
        last_line = max((binding.node.line for binding in bindings), default=0)
        doubts: list[Symbol] = []
        for star in self._stars(module) if "*" in flow.bindings else ():
            if star.line > last_line and star.may_give(name, is_unsure=bool(doubts)):
                found = self._starred(module, star, name, seen)
                if any(not isinstance(symbol, Unknown) for symbol in found):
                    return found
                doubts = doubts or found
        followed = [
            symbol for binding in bindings for symbol in self._followed(module, binding, seen)
        ]
        return followed + self._assigned_in_functions(module, name) or doubts

    def _stars(self, module: Module) -> list[_Star]:
        """List a module's star imports, the last one first."""

        def find() -> list[_Star]:
            stars = self._own_stars(module)
            # Or each name would be looked for in every module of a package of packages.
            is_wide = sum(_ANYTHING in star.words for star in stars) > _MOST_STARS_TO_WALK
            return [replace(s, words=self._all_words(s)) for s in stars] if is_wide else stars

        return self._remember(("stars", module), find)

    def _own_stars(self, module: Module) -> list[_Star]:
        bindings = reversed(module.flow.bindings.get("*", ()))
        return [self._star(module, binding.node) for binding in bindings]

    def _all_words(self, first: _Star) -> frozenset[str]:
        """Spell out a star import's "*", by following the star imports behind it."""
        words, stars, seen = set[str](), [first], set()
        for star in stars:
            path = star.source.file if isinstance(star.source, ModuleValue) else None
            if _ANYTHING not in star.words:
                words |= star.words
            elif not path or not (module := self.modules.at(path)):
                words.add(_UNSURE)
            elif "__getattr__" in module.flow.bindings:
                return first.words
            elif path not in seen:
                seen.add(path)
                names = {*module.flow.bindings, *_global_declarations(module), *star.submodules}
                words |= names - {_ANYTHING} | ({_UNSURE} if _is_dynamic(module) else set())
                stars += self._own_stars(module)
        return frozenset(words)

    def _star(self, importer: Module, node: Node) -> _Star:
        value, workspace = self.modules.named(importer, node.text), self.modules.workspace
        if value == Foreign("typing"):
            return _Star(node.line, value, frozenset(typing.__all__))
        if isinstance(value, Foreign):
            top, *parts = value.name.split(".")
            value = self.modules.below(self.modules.installed(top), parts)
        if value is None or value.file is None:
            return _Star(node.line, None, frozenset("*" if value is None else ()))
        below = frozenset(name for at in value.folders for name in workspace.module_names(at))
        return _Star(node.line, value, workspace.starred_words(value.file), below)

    def _starred(self, importer: Module, star: _Star, name: str, seen: _Seen) -> list[Symbol]:
        value = star.source
        if isinstance(value, Foreign):
            return [foreign_member(value, name)]
        if value is None or value.file is None:
            return [Unknown()]
        if (value.file, name) in seen:
            return []
        if (module := self.modules.at(value.file)) is None:
            return [Unknown()]
        listed = self._remember(("exports", module), lambda: _exported_names(module))
        if name.startswith("_") if listed is None else name not in listed:
            return []
        if module.origin != importer.origin and name in module.flow.bindings:
            return [Foreign(f"{module.name}.{name}")]
        if name not in star.submodules and name[:2] != "__":
            # Or each name would be looked for, and recorded, in each package on its way.
            value = replace(value, folders=())
        return self._member(value, name, seen)

    def _may_bind(self, path: str, name: str) -> bool:
        words = self.modules.workspace.top_level_words(path)
        return name in words or "*" in words

    def _assigned_in_functions(self, module: Module, name: str) -> list[Symbol]:
        declared = self._remember(("declared", module), lambda: _global_declarations(module))
        return [
            (function, binding)
            for line in declared.get(name, ())
            for function in module.functions
            if function.spans(line) and name in function.flow.outer_names
            for binding in function.flow.bindings.get(name, ())
        ]

    def _lazy(self, module: Module, name: str, seen: _Seen) -> list[Symbol]:
        """Find what a module's `__getattr__` hands out: in its stub, its imports or a table."""
        if "__getattr__" not in module.flow.bindings:
            dynamic = self._remember(("dynamic", module), lambda: _is_dynamic(module))
            return [Unknown()] if dynamic else []
        stub = self.modules.stub_of(module)
        hooks = [function for function in module.functions if function.qualname == "__getattr__"]
        scopes: list[Scope] = [*hooks, stub] if stub else [*hooks]
        for scope in scopes:
            for binding in scope.flow.bindings.get(name, ()):
                if binding.kind in ("import", "from"):
                    return self._followed(scope, binding, seen)
        for body in (module.body, *(hook.body for hook in hooks)):
            for source, member in _table_entries(body, name):
                found = self._from(module, source, member, seen)
                if isinstance(found[0], tuple):
                    return found
        return [Unknown()]


def foreign_member(owner: Foreign, name: str) -> Foreign:
    return Foreign(name if owner.name == "builtins" else f"{owner.name}.{name}")


def _exported_names(module: Module) -> frozenset[str] | None:
    """Read `__all__`. None if there is none, or if it is computed."""
    flow = module.flow
    parts = [
        binding.node.children[1] if binding.kind == "augmented" else binding.node
        for binding in flow.bindings.get("__all__", ())
    ]
    for site in flow.calls:
        callee, *arguments = site.node.children
        if callee.op == "attr" and callee.children[0].text == "__all__":
            parts += arguments
    nodes = [node for part in parts for node in walk(part)]
    if not nodes or any(node.op not in ("str", "list", "tuple", "binary") for node in nodes):
        return None
    names = frozenset(node.text for node in nodes if node.op == "str")
    # An `@export` decorator fills an empty list as the module runs.
    return names or (None if module.source_for("__all__").count("__all__") > 1 else names)


def _is_dynamic(module: Module) -> bool:
    signs = ("globals()", "locals()", "vars()", "sys.modules[", "exec(")
    if not any(sign in module.source_for(sign) for sign in signs):
        return False
    pattern = r"globals\(\)|\n(?:locals|vars)\(\)|sys\.modules\[|\bexec\("
    source = "\n" + module.source
    is_written = re.search(pattern, source) and re.search(pattern, without_prose(source))
    return bool(is_written) or fills_globals(module.source)


def _global_declarations(module: Module) -> dict[str, list[int]]:
    declared: dict[str, list[int]] = {}
    for number, line in module.lines_with("global "):
        if line[0].isspace() and line.lstrip().startswith("global "):
            for name in re.findall(r"\w+", line)[1:]:
                declared.setdefault(name, []).append(number)
    return declared


def _table_entries(body: Node, name: str) -> Iterator[tuple[str, str]]:
    """Yield each (module, member) that a table entry or a branch which mentions `name` can mean."""
    for entry in walk(body):
        if entry.op in ("pair", "if"):
            texts = [n.text for part in entry.children[:2] for n in walk(part) if n.op == "str"]
            for text in texts if name in texts else ():
                if re.fullmatch(r"[\w.:]+", text):
                    source, _, member = text.replace(":", ".").rpartition(".")
                    for dots in ("", "."):
                        yield dots + text.partition(":")[0], name
                        if source:
                            yield dots + source, member
