"""Whether a decorated function still gives its own result."""

from __future__ import annotations

from typing import TYPE_CHECKING

from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.semantics.values import FunctionValue, Unknown, Value
from suite_static.analyzer.syntax.nodes import Node

if TYPE_CHECKING:
    from suite_static.resolvers.inference.core import Inference

_HARMLESS = frozenset({
    "property", "cached_property", "getter", "setter", "deleter", "staticmethod", "classmethod",
    "abstractmethod", "abstractproperty", "overload", "override", "final", "no_type_check",
    "deprecated", "cache", "lru_cache", "wraps",
})  # fmt: skip


def is_transparent(inference: Inference, function: Function) -> bool:
    """Tell whether each decorator gives back the function, or a wrapper that returns its result."""
    for name, node in zip(function.decorator_names, function.facts.decorators, strict=True):
        if name not in _HARMLESS:
            decorators = inference.expression(function.parent, node)
            if not decorators or not all(_passes_on(inference, each) for each in decorators):
                return False
    return True


def _passes_on(inference: Inference, decorator: Value) -> bool:
    if not isinstance(decorator, FunctionValue):
        return False
    outer = decorator.function

    def is_original(value: Value) -> bool:
        return isinstance(value, Unknown) and value.function is outer

    def calls_original(wrapper: Function, node: Node) -> bool:
        if node.op == "await" and wrapper.is_async:
            node = node.children[0]
        if node.op == "name":
            sources = [each.node for each in wrapper.flow.reaching(node)]
            return bool(sources) and all(
                n.op != "name" and calls_original(wrapper, n) for n in sources
            )
        return node.op == "call" and any(
            map(is_original, inference.expression(wrapper, node.children[0]))
        )

    def is_faithful(node: Node) -> bool:
        values = inference.expression(outer, node)
        wrappers = [each.function for each in values if isinstance(each, FunctionValue)]
        if not wrappers:
            return any(map(is_original, values))
        return all(
            _always_returns(each)
            and all(calls_original(each, s.node.children[0]) for s in each.flow.returns)
            for each in wrappers
        )

    return _always_returns(outer) and all(
        is_faithful(s.node.children[0]) for s in outer.flow.returns
    )


def _always_returns(function: Function) -> bool:
    flow = function.flow
    has_values = bool(flow.returns) and all(site.node.children for site in flow.returns)
    return has_values and not flow.falls_off_end and not flow.yields
