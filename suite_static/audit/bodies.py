"""The job that lists what each body of a file does, calls and says of itself."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, cast

from msgspec import Struct

from suite_static.analyzer.audit_results import When
from suite_static.analyzer.semantics.capabilities import Capability
from suite_static.analyzer.semantics.conditions import conjuncts
from suite_static.analyzer.semantics.effects import handed_over, own_effects
from suite_static.analyzer.semantics.naming import is_private
from suite_static.analyzer.semantics.scopes import Function, Module, Scope
from suite_static.analyzer.semantics.values import FunctionValue
from suite_static.analyzer.syntax.nodes import Node, walk
from suite_static.audit.build_hooks import runs_at_install
from suite_static.audit.expectations import expected_capabilities
from suite_static.output.wording import quoted

if TYPE_CHECKING:
    from suite_static.resolvers.project import Project

BodyKey = tuple[str, int]
"""A file, and the line of a `def`. A module's own statements have 0, or -1 under `__main__`."""

_MAIN = {"__name__", "__main__"}


class Action(Struct, array_like=True, frozen=True):
    """One line's use of a capability."""

    capability: Capability
    what: str
    line: int
    code: str
    strings: tuple[str, ...]
    """Those in the call, by which `--diff` knows it again."""
    is_decoded: bool


class Body(Struct, array_like=True, eq=False):
    """A function, or the statements of a module and its classes."""

    key: BodyKey
    qualname: str
    full_name: str
    when: When
    is_public: bool
    is_test: bool
    summary: str
    expected: list[Capability]
    actions: list[Action] = []
    calls: list[tuple[BodyKey, int]] = []
    """Each callee in the project, with the line of the call."""
    unresolved: list[int] = []


def bodies_in(project: Project, module: Module, _: None) -> list[Body]:
    is_hook = runs_at_install(project, module)
    when: When = "script" if module.name.rpartition(".")[2] == "__main__" else "import"
    at_import = _body(project, module, 0, "install" if is_hook else when)
    as_script = at_import if is_hook else _body(project, module, -1, "script")
    bodies: dict[Scope, Body] = {module: at_import}
    for found in module.definitions:
        if isinstance(found, Function):
            bodies[found] = _body(project, found, found.line, "install" if is_hook else "call")
        else:
            bodies[found] = bodies[found.parent]
    for scope, body in bodies.items():
        project.start_afresh()
        guarded = {*_under_main_guard(scope)} if body is at_import else set()
        for effect in own_effects(project, scope):
            node, code = effect.node, quoted(module.lines[effect.node.line - 1])
            strings = tuple(quoted(part.text) for part in walk(node) if part.op in ("str", "bytes"))
            kind = cast("Capability", effect.kind)
            action = Action(kind, effect.what, node.line, code, strings, effect.is_decoded)
            (as_script if node in guarded else body).actions.append(action)
        for call in _calls(scope):
            _add_call(project, scope, call, as_script if call in guarded else body)
    return list(dict.fromkeys([*bodies.values(), as_script]))


def _body(project: Project, scope: Module | Function, line: int, when: When) -> Body:
    module, docstring = scope.module, scope.facts.docstring
    return Body(
        (module.path, line),
        scope.qualname if isinstance(scope, Function) else "",
        scope.full_name,
        when,
        is_public=_is_public(scope),
        is_test=project.is_test(module),
        summary=quoted(docstring.text.strip().partition("\n")[0]) if docstring else "",
        expected=expected_capabilities(scope),
    )


def _is_public(scope: Scope) -> bool:
    if isinstance(scope, Module):
        return True
    return not is_private(scope.name) and not isinstance(scope.parent, Function)


def _calls(scope: Scope) -> Iterator[Node]:
    """Yield a body's calls, with one for each decorator that it applies by name."""
    yield from (site.node for site in scope.flow.calls)
    for inner in (found for found in scope.module.decorated if found.parent is scope):
        bare = (node for node in inner.facts.decorators if node.op != "call")
        yield from (Node("call", node.line, "", (node,)) for node in bare)


def _add_call(project: Project, scope: Scope, call: Node, body: Body) -> None:
    callees = project.callees(scope, call)
    for value in (*callees.functions, *handed_over(project, scope, call)):
        if isinstance(value, FunctionValue):
            body.calls.append(((value.function.module.path, value.function.line), call.line))
    # Of a module that is chosen at run time, only the class is known.
    if callees.unresolved or any(f.name.startswith("types.ModuleType.") for f in callees.foreign):
        body.unresolved.append(call.line)


def _under_main_guard(scope: Scope) -> Iterator[Node]:
    """Yield all that is under `if __name__ == "__main__"`."""
    for node in walk(scope.body):
        if node.op == "if" and any(
            holds and test.text == "==" and {c.text for c in test.children} == _MAIN
            for test, holds in conjuncts(node.test, True)
        ):
            yield from walk(node.body)
