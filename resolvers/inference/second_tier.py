"""When to ask jedi about a call that the index could not follow, and what its answer means.

jedi's answer counts only if an annotation or a stub backs it, and most unresolved calls are made
on an unannotated parameter, where there can be none.
"""

from __future__ import annotations

import re

from suite_static.analyzer.semantics.flow import Binding
from suite_static.analyzer.semantics.scopes import Function, Module, Scope
from suite_static.analyzer.semantics.values import (
    ClassValue,
    Foreign,
    FunctionValue,
    Instance,
    ModuleValue,
    Super,
    Unknown,
    Value,
    Values,
    is_nothing,
    union,
)
from suite_static.analyzer.syntax.nodes import Node
from suite_static.resolvers.inference import attributes, containers
from suite_static.resolvers.inference.core import Inference

_TYPE_COMMENT = re.compile(r"# *type: *+(?!ignore)")


def ask_jedi(inference: Inference, module: Module, callee: Node) -> Values:
    modules = inference.symbols.modules

    def ask() -> Values:
        from suite_static.resolvers.external.jedi_tier import JediError, find_definitions

        try:
            return find_definitions(modules, module, callee)
        except JediError as error:
            modules.workspace.note(f"jedi failed on `{callee.text}` in line {callee.line}: {error}")
            return ()

    answers = modules.workspace.remember(("jedi", module, callee), ask)
    return union(_in_project(inference, module, value) for value in answers)


def _in_project(inference: Inference, importer: Module, value: Value) -> Values:
    """Go from a stub that describes the project to the project's own definition."""
    first, *rest = value.name.split(".") if isinstance(value, Foreign) else [""]
    top = inference.symbols.modules.named(importer, first) if rest else None
    if not isinstance(top, ModuleValue):
        return (value,)
    found: Values = (top,)
    for name in rest:
        owners = (Instance(v.cls) if isinstance(v, ClassValue) else v for v in found)
        found = union(inference.attribute(owner, name) for owner in owners)
    return found


def may_be_declared(inference: Inference, scope: Scope, callee: Node) -> bool:
    """Trace a callee back to where its value comes from, and look for a declaration there.

    For the rules, only one that the index does not read counts: a type comment, a stub or an
    installed package. A second reading of the others was measured to give them nothing.
    """
    seen: set[Node | Binding] = set()
    modules, rereads = inference.symbols.modules, inference.thorough

    def is_typed(scope: Scope, annotation: Node | None) -> bool:
        says_much = annotation is not None and annotation.text not in ("Any", "object")
        return says_much and (rereads or scope.module.origin == "third-party")

    def has_unread_types(scope: Scope) -> bool:
        """Look for what only jedi reads: type comments, and a stub beside the module."""
        comments = scope.comments_with("type:") if isinstance(scope, Function) else ()
        is_stubbed = modules.stub_of(scope.module) is not None
        return is_stubbed or any(map(_TYPE_COMMENT.match, comments))

    def of_binding(scope: Scope, binding: Binding) -> bool:
        if is_typed(scope, binding.annotation) or has_unread_types(scope):
            return True
        if binding.kind in ("assign", "each", "with"):
            return of_node(scope, binding.node)
        return rereads and binding.kind not in ("parameter", "other", "augmented")

    def of_node(scope: Scope, node: Node) -> bool:
        if node in seen:
            return False
        seen.add(node)
        match node.op:
            case "name":
                while isinstance(scope, Function) and not scope.flow.reaching(node):
                    scope = scope.parent
                bindings = scope.flow.reaching(node)
                return any(of_binding(scope, b) for b in bindings) if bindings else rereads
            case "attr":
                return of_attribute(scope, node)
            case "call":
                return of_result(scope, node)
            case "index" | "await":
                return of_node(scope, node.children[0])
            case "ternary" | "bool" | "binary":
                return any(of_node(scope, child) for child in node.children[-2:])
        return False

    def of_attribute(scope: Scope, node: Node) -> bool:
        owners = [v for v in inference.expression(scope, node.children[0]) if not is_nothing(v)]
        for owner in owners:
            if isinstance(owner, Instance | ClassValue) and not isinstance(owner.cls, str):
                classes = inference.hierarchy.ancestors(owner.cls)
                own = [cls for cls in classes if not isinstance(cls, str)]
                getters = inference.hierarchy.methods(owner.cls, node.text)
                sources = attributes.assignments(inference, own, node.text, True)
                if any(is_typed(getter, getter.facts.returns) for getter in getters) or any(
                    binding.kind != "def" and of_binding(home, binding) for home, binding in sources
                ):
                    return True
            elif not isinstance(owner, Unknown | FunctionValue) and not is_fully_read(owner):
                return True
        return any(isinstance(v, Unknown) for v in owners) and of_node(scope, node.children[0])

    def is_fully_read(owner: Value) -> bool:
        """Tell whether the index has read all the classes that jedi would search."""
        if not rereads:
            return not has_unread_source(owner)
        if isinstance(owner, Super):
            family = inference.hierarchy.ancestors(owner.after)
            return all(cls == "object" or not isinstance(cls, str) for cls in family)
        return isinstance(owner, Instance) and "." not in str(owner.cls)

    def has_unread_source(owner: Value) -> bool:
        if isinstance(owner, ModuleValue):
            module = modules.at(owner.file) if owner.file else None
            return bool(module and modules.stub_of(module))
        name = owner.name if isinstance(owner, Foreign) else str(getattr(owner, "cls", ""))
        return name.startswith("django.") or modules.is_third_party(name)

    def of_result(scope: Scope, call: Node) -> bool:
        return any(of_callee(scope, call, v) for v in inference.expression(scope, call.callee))

    def of_callee(scope: Scope, call: Node, callee: Value) -> bool:
        if isinstance(callee, FunctionValue):
            function = callee.function
            return is_typed(function, function.facts.returns) or has_unread_types(function)
        if not isinstance(callee, Foreign):
            return isinstance(callee, Unknown) and of_node(scope, call.callee)
        if modules.is_third_party(callee.name):
            loaded = inference.load(callee)
            return not loaded or any(of_callee(scope, call, value) for value in loaded)
        # The index has read the same stub, so jedi can add only an overload or an argument's type.
        functions = containers.stub_member(inference, callee).functions
        is_overloaded = len(functions) > 1 and functions[0].module.name != "builtins"
        return (rereads and is_overloaded) or bool(
            functions and any(of_node(scope, n) for n in call.arguments[:1])
        )

    return callee.op in ("name", "attr") and bool(callee.line) and of_node(scope, callee)
