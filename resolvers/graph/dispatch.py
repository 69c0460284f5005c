"""The other methods that can run in the place of the one that a call names."""

from suite_static.analyzer.semantics.naming import INITIALISERS
from suite_static.analyzer.semantics.scopes import Class, Function, Scope
from suite_static.analyzer.semantics.values import ClassValue, FunctionValue, Instance, Super, Value
from suite_static.analyzer.syntax.nodes import Node
from suite_static.resolvers.inference.core import Inference
from suite_static.resolvers.inference.hierarchy import PROTOCOL, Hierarchy


def overrides(
    inference: Inference, scope: Scope, node: Node, target: FunctionValue
) -> list[Function]:
    """List the overrides of the method that `node` evaluates to."""
    function, receiver = target.function, target.receiver
    cls = receiver.cls if isinstance(receiver, Instance | ClassValue) else function.owner
    if receiver is None or not isinstance(cls, Class) or cls.module.origin != "project":
        return []
    for owner in inference.expression(scope, node.children[0]) if node.op == "attr" else ():
        if isinstance(owner, Super):
            return in_subclasses(inference.hierarchy, owner, function.name)
    if _names_the_class(scope, node, target):
        return []
    found = inference.hierarchy.overrides(cls, function.name)
    return [candidate for candidate in found if candidate.accessor == function.accessor]


def _names_the_class(scope: Scope, node: Node, target: FunctionValue) -> bool:
    """Tell `Deck()` and `Deck.deal`, which mean that very class, from what may be a subclass."""
    receiver = target.receiver
    if isinstance(receiver, Instance | ClassValue) and receiver.is_self:
        return False
    if isinstance(receiver, ClassValue):
        node = node.children[0] if node.op == "attr" else node
    elif target.function.name not in INITIALISERS:
        return False
    return all(binding.kind != "parameter" for binding in scope.flow.reaching(node))


def in_subclasses(hierarchy: Hierarchy, owner: Value, name: str) -> list[Function]:
    """List what a look-up on `owner` finds when it is really one of the subclasses."""
    if isinstance(owner, Instance | ClassValue) and isinstance(owner.cls, Class):
        return hierarchy.overrides(owner.cls, name)
    if not isinstance(owner, Super):
        return []
    # In a mixin, `super()` leads to whatever follows it in a subclass's order.
    found = []
    for cls in (cls for cls in hierarchy.subclasses(owner.after) if len(cls.facts.bases) > 1):
        order = hierarchy.ancestors(cls)
        later = order[order.index(owner.after) + 1 :]
        holders = [
            ancestor
            for ancestor in later
            if isinstance(ancestor, Class) and name in ancestor.flow.bindings
        ]
        found += hierarchy.methods(holders[0], name) if holders else []
    return found


def implementations(hierarchy: Hierarchy, method: Function) -> list[Function]:
    """For a protocol's method, list those of the classes that have all of the protocol's."""
    protocol = method.owner
    if protocol is None or protocol.module.origin != "project" or method.name.startswith("__"):
        return []
    if PROTOCOL not in hierarchy.bases(protocol):
        return []
    wanted = [name for name in protocol.flow.bindings if hierarchy.methods(protocol, name)]
    return [
        candidate
        for cls in hierarchy.definers(method.name, protocol.module)
        if PROTOCOL not in hierarchy.bases(cls)
        if all(hierarchy.methods(cls, name) for name in wanted)
        for candidate in hierarchy.methods(cls, method.name)
        if candidate.accessor == method.accessor
    ]
