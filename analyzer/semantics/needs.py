"""What a body needs of an argument: its attributes, its keys, and that it can be looped over."""

from msgspec import Struct

from suite_static.analyzer.semantics.decorators import wrapping_of
from suite_static.analyzer.semantics.parameters import Use, parents_in, uses_of
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.syntax.nodes import EMPTY, Node, dotted, walk

_TYPE_TESTS = ("isinstance", "hasattr", "type", "callable", "getattr")
_BUILTIN_NEEDS = {
    "len": ("__len__", "takes its `len`"),
    "range": ("__index__", "gives it to `range`"),
    **dict.fromkeys(("enumerate", "zip", "sorted"), ("__iter__", "loops over it")),
}


class Need(Struct, frozen=True):
    attribute: str
    """What the argument's class must have, such as `items` or `__iter__`."""
    words: str
    """What the code does, such as "loops over it"."""
    evidence: Evidence

    def is_met_by(self, cls: type) -> bool:
        # Code that still serves Python 2 decodes a `str`, and calls `iteritems`.
        is_old = self.attribute in ("decode", "encode", "has_key") or self.attribute[:4] == "iter"
        return is_old or hasattr(cls, self.attribute)


def needs_of(program: Program, function: Function, name: str) -> list[Need]:
    """List what the body does with an argument, if it never asks what kind of object that is."""
    uses = _direct_uses(program, function, name)
    found = [(use, need) for use in uses if (need := _need(use))]
    if not found or tests_class(program, function, name):
        return []
    parents = parents_in(program, function)
    return [
        Need(*need, Evidence(function, use.node.line))
        for use, need in found
        if not _is_guarded(use.node, parents)
    ]


def tests_class(program: Program, function: Function, name: str) -> bool:
    """Tell whether the body asks what an argument is, as `isinstance` and `is_array` do."""
    called = (use.holder.callee.text for use in uses_of(program, function, name))
    return any(c in _TYPE_TESTS or c.lstrip("_").startswith("is") for c in called)


def required_keys(program: Program, function: Function, name: str) -> dict[str, Evidence]:
    """Locate the keys that are read as `name["key"]`, and neither set nor tested for."""
    stored = {target for target, _ in function.flow.stores}
    keys = {
        use.holder.children[1]: use.node.line
        for use in _direct_uses(program, function, name)
        if use.holder.op == "index" and use.holder.value is use.node and use.holder not in stored
        if not _is_guarded(use.node, parents_in(program, function))
    }
    others = {node.text for node in walk(function.body) if node.op == "str" and node not in keys}
    return {
        key.text: Evidence(function, line)
        for key, line in reversed(keys.items())
        if key.op == "str" and key.text not in others
    }


def _direct_uses(program: Program, function: Function, name: str) -> list[Use]:
    """List the reads that can give nothing but the caller's own object."""
    uses = [
        use
        for use in uses_of(program, function, name)
        if use.node.text == name and all(b.parameter for b in function.flow.reaching(use.node))
    ]
    return uses if uses and wrapping_of(program, function).keeps_arguments else []


def _need(use: Use) -> tuple[str, str] | None:
    holder = use.holder
    if holder.op == "attr":
        return holder.text, f"uses its `.{holder.text}`"
    if holder.op == "index" and holder.value is use.node:
        return "__getitem__", "indexes it"
    if holder.op in ("for", "each") and holder.children[1] is use.node:
        return None if holder.text else ("__iter__", "loops over it")
    is_first = holder.arguments[:1] == (use.node,)
    return _BUILTIN_NEEDS.get(dotted(holder.callee) or "") if is_first else None


def _is_guarded(node: Node, parents: dict[Node, Node]) -> bool:
    while node is not EMPTY and not node.handlers:
        node = parents.get(node, EMPTY)
    return node is not EMPTY
