"""The resolvers' front: one project, answering the rules' questions and giving the call graph."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from copy import copy
from functools import partial
from typing import TypeVar

from suite_static.analyzer.semantics.program import Callees, Occurrence
from suite_static.analyzer.semantics.scopes import Class, Function, Module, Scope
from suite_static.analyzer.semantics.signatures import Call
from suite_static.analyzer.semantics.summaries import Memo
from suite_static.analyzer.semantics.types import documented_parameter
from suite_static.analyzer.semantics.values import (
    UNKNOWN,
    ClassRef,
    ClassValue,
    Deferred,
    Foreign,
    FunctionValue,
    ModuleValue,
    Unknown,
    Value,
    Values,
    union,
)
from suite_static.analyzer.semantics.wrappers import Wrapping
from suite_static.analyzer.syntax.facts import UnreadableFile
from suite_static.analyzer.syntax.nodes import Node
from suite_static.resolvers.external.typeshed import Typeshed, defines_anywhere
from suite_static.resolvers.graph import dispatch
from suite_static.resolvers.graph.constants import Span, assigned_spans, find_constants
from suite_static.resolvers.graph.edges import Dependencies, find_dependencies
from suite_static.resolvers.graph.guessing import Guesser
from suite_static.resolvers.inference.calling import decorator_reader
from suite_static.resolvers.inference.core import Inference
from suite_static.resolvers.inference.hierarchy import UNKNOWN_BASE, Hierarchy, own_methods
from suite_static.resolvers.inference.implicit_calls import implicit_callees
from suite_static.resolvers.inference.outside import Outside
from suite_static.resolvers.inference.second_tier import ask_jedi, may_be_declared
from suite_static.resolvers.inference.stdlib import Stdlib
from suite_static.resolvers.inference.symbols import Symbols
from suite_static.resolvers.inference.targets import Target, targets
from suite_static.resolvers.workspace.modules import FactsLoader, Modules
from suite_static.resolvers.workspace.snapshot import Workspace

_T = TypeVar("_T")


class Project:
    """A `Program`. It recurses deeply and runs jedi: use it in a worker."""

    def __init__(self, workspace: Workspace, load_facts: FactsLoader) -> None:
        self.workspace = workspace
        self.use_jedi = True
        self._modules = Modules(workspace, load_facts)
        self._symbols = Symbols(self._modules)
        self._stdlib = Stdlib(Typeshed(load_facts))
        self._hierarchy = Hierarchy(self._modules, self._stdlib, self._find_bases)
        self._outside = Outside(self._symbols, self._hierarchy)
        self._guesser = Guesser(self._modules, self._hierarchy)
        self.start_afresh()

    def open(self, path: str) -> Module:
        """Start work on a file, or raise `UnreadableFile`."""
        self.start_afresh()
        module = self._modules.load(path)
        if isinstance(module, UnreadableFile):
            raise UnreadableFile(module.message, module.line)
        return module

    @property
    def unreadable(self) -> dict[str, UnreadableFile]:
        return self._modules.unreadable()

    def dependencies(self, scope: Scope, *, index_only: bool = False) -> Dependencies:
        """Find what a function, class body or module calls."""
        ask = (lambda *_: ()) if index_only else self._ask_jedi
        return self.workspace.remember(
            ("dependencies", scope, self.use_jedi, index_only),
            lambda: find_dependencies(self._new_round(thorough=True), self._guesser, ask, scope),
        )

    def dependencies_at(self, scope: Scope, wanted: Callable[[Node], bool]) -> Dependencies:
        """Find what only some of a scope's expressions call."""
        inference = self._new_round(thorough=True)
        return find_dependencies(inference, self._guesser, self._ask_jedi, scope, wanted)

    def constants(self, function: Function) -> list[Span]:
        """Find the assignments of the module constants and attributes that a function reads."""
        return find_constants(self._new_round(), function)

    def assignments(self, module: Module, name: str) -> list[Span]:
        """Find where a module's variable is assigned, through any imports."""
        return assigned_spans(self._symbols.in_module(module, name))

    def remember(self, compute: Callable[..., _T], *arguments: Hashable) -> _T:
        def afresh() -> _T:
            # What was inferred before would not ask its questions of the workspace again.
            view = copy(self)
            view.start_afresh()
            return compute(view, *arguments)

        return self.workspace.remember((compute, self.use_jedi, *arguments), afresh)

    def start_afresh(self) -> None:
        self._inference = self._new_round()
        self.memo = Memo()
        self._documented: Project | None = None

    def module_at(self, path: str, is_needed: bool = True) -> Module | None:
        return self._modules.at(path, is_needed)

    def infer(self, scope: Scope, node: Node) -> Values:
        return self._inference.expression(scope, node) or UNKNOWN

    def annotation(self, scope: Scope, node: Node) -> Values:
        return self._inference.annotation(scope, node) or UNKNOWN

    def lookup(self, scope: Scope, name: str) -> Values:
        first, *rest = name.split(".")
        return self._along(self._inference.name(scope, first), rest)

    def imported(self, importer: Module, name: str) -> Values:
        first, *rest = name.split(".")
        top = self._modules.named(importer, first) if first else None
        return self._along((top,) if top else UNKNOWN, rest)

    def attribute(self, value: Value, name: str) -> Values:
        return self._inference.attribute(value, name)

    def result_of(self, callee: Value) -> Values:
        return self._inference.result(callee) or UNKNOWN

    def wrapping(self, function: Function | Class) -> Wrapping:
        return decorator_reader(self._inference, for_rules=True).wrapping(function)

    def callees(self, scope: Scope, call: Node) -> Callees:
        is_call = call.op == "call"
        inference = self._inference
        values = (
            self.infer(scope, call.children[0])
            if is_call
            else implicit_callees(inference, scope, call)
        )
        found = targets(inference, values)
        return _as_callees(found or [Unknown()] * is_call)

    def callees_with_jedi(self, scope: Scope, call: Node) -> Callees:
        known = self.callees(scope, call)
        # Where the index sees a part of the answer, jedi finds that part and misses the rest too.
        if known.functions or known.foreign or call.op != "call":
            return known
        callee = self._sole_callee(scope, call)
        found = targets(self._inference, callee)
        return _as_callees(found) if found else known

    def infer_with_jedi(self, scope: Scope, node: Node) -> Values:
        known = self.infer(scope, node)
        if node.op != "call" or not _is_blank(known + self.infer(scope, node.callee)):
            return known
        call = Call(scope, node.arguments)
        return (
            union(self._inference.result(v, call) for v in self._sole_callee(scope, node)) or known
        )

    def declared_type(self, foreign: Foreign) -> Values:
        return self._stdlib.variable(foreign.name) or UNKNOWN

    def canonical_name(self, name: str) -> str:
        return self._outside.canonical_name(name)

    def is_class(self, name: str) -> bool | None:
        return self._outside.is_class(name)

    def stdlib_has(self, name: str) -> bool | None:
        return self._outside.stdlib_has(name)

    def load(self, foreign: Foreign) -> Values:
        return self._inference.load(foreign)

    def ancestors(self, cls: ClassRef) -> tuple[ClassRef, ...]:
        return self._outside.ancestors(cls)

    def own_ancestors(self, cls: ClassRef) -> list[Class]:
        return [base for base in self.ancestors(cls) if isinstance(base, Class)]

    def subclasses(self, cls: Class) -> list[Class]:
        return self._hierarchy.subclasses(cls)

    def overrides(self, method: Function) -> list[Function]:
        return self._hierarchy.overrides(method.owner, method.name) if method.owner else []

    def overrides_at(self, scope: Scope, call: Node, callee: FunctionValue) -> list[Function]:
        return dispatch.overrides(self._inference, scope, call.callee, callee)

    def is_test(self, module: Module) -> bool:
        return self._modules.is_test(module.path)

    def overridden(self, method: Function) -> list[Function]:
        above = self._hierarchy.ancestors(method.owner)[1:] if method.owner else ()
        return [m for cls in above if isinstance(cls, Class) for m in own_methods(cls, method.name)]

    def methods_named(self, asker: Module, name: str) -> list[Function]:
        return [m for cls in self._hierarchy.definers(name, asker) for m in own_methods(cls, name)]

    def classes_named(self, asker: Module, name: str) -> list[Class]:
        return [cls for cls in self._hierarchy.definitions(name, asker) if isinstance(cls, Class)]

    def as_documented(self) -> Project:
        if self._documented is None:
            view = self._documented = copy(self)
            view.start_afresh()
            view._documented = view
            view._inference.documented = partial(documented_parameter, self)
        return self._documented

    def defines(self, name: str) -> bool:
        return bool(self.workspace.definers(name)) and self.workspace.occurs(name, "defined")

    def definitions(self, asker: Module, name: str) -> list[Class | Function]:
        return self._hierarchy.definitions(name, asker)

    def names_like(self, name: str) -> list[str]:
        return self.workspace.names_like(name)

    def occurs(self, name: str, how: Occurrence) -> bool:
        return defines_anywhere(name) if how == "stdlib" else self.workspace.occurs(name, how)

    def own_package(self, asker: Module, name: str) -> str | None:
        return self._modules.own_package(asker.host or asker, name)

    def modules_named(self, asker: Module, name: str) -> Values:
        names = map(self.workspace.module_name, self.workspace.module_files(name))
        return union(self.imported_module(asker, dotted) for dotted in names)

    def imported_module(self, importer: Module, name: str) -> Values:
        module = self._modules.named(importer, name)
        return (module,) if module else ()

    def submodules(self, package: Value) -> list[str]:
        folders = package.folders if isinstance(package, ModuleValue) else ()
        return [name for folder in folders for name in self.workspace.module_names(folder)]

    def parse(self, host: Module, source: str, sees_host: bool = True) -> Module:
        return self._modules.beside(host, source, sees_host)

    def _along(self, values: Values, names: list[str]) -> Values:
        for name in names:
            values = union(self.attribute(value, name) for value in values)
        return values

    def _new_round(self, thorough: bool = False) -> Inference:
        return Inference(self._symbols, self._hierarchy, thorough, outermost=True)

    def _ask_jedi(self, inference: Inference, scope: Scope, callee: Node) -> Values:
        is_file = scope.module.origin == "project" and not scope.module.host
        if not (self.use_jedi and is_file and may_be_declared(inference, scope, callee)):
            return ()
        return ask_jedi(inference, scope.module, callee)

    def _sole_callee(self, scope: Scope, call: Node) -> Values:
        """Keep jedi's answer only if it is sure enough to prove a finding."""
        found = self._ask_jedi(self._inference, scope, call.callee)
        # Where overloads leave doubt, as between str and bytes, jedi takes some of them.
        is_text = any(
            isinstance(v, Foreign) and v.name.startswith(("str.", "bytes.")) for v in found
        )
        return found if len(found) == 1 and not is_text else ()

    def _find_bases(self, cls: Class) -> list[ClassRef]:
        inference = Inference(self._symbols, self._hierarchy)
        found: list[ClassRef] = []
        for base in (node for node in cls.facts.bases if node.op != "keyword"):
            values = inference.expression(
                cls.parent, base.children[0] if base.op == "index" else base
            )
            found += [_as_base(inference, value) for value in values or UNKNOWN]
        return [base for base in dict.fromkeys(found) if base is not cls and base != "object"]


def _is_blank(values: Values) -> bool:
    return all(isinstance(value, Unknown) for value in values)


def _as_callees(found: list[Target]) -> Callees:
    return Callees(
        tuple(target for target in found if isinstance(target, FunctionValue)),
        tuple(target for target in found if isinstance(target, Foreign)),
        any(isinstance(target, Unknown) for target in found),
    )


def _as_base(inference: Inference, value: Value) -> ClassRef:
    if isinstance(value, Deferred) and value.node.op == "index":
        value = (inference.expression(value.scope, value.node.children[0]) or UNKNOWN)[0]
    if isinstance(value, ClassValue):
        return value.cls
    name = inference.canonical(value.name) if isinstance(value, Foreign) else UNKNOWN_BASE
    return UNKNOWN_BASE if name == "typing.Any" else name
