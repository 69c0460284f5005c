"""What can take a name that is not in a signature: `**kwargs`, a decorator, a relative."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from suite_static.analyzer.semantics.decorators import mentioned_names, wrapping_of
from suite_static.analyzer.semantics.interfaces import is_made_elsewhere
from suite_static.analyzer.semantics.parameters import Use, parents_in, sure_callees, uses_of
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Class, Function, Scope
from suite_static.analyzer.semantics.signatures import namesakes, signature_of
from suite_static.analyzer.semantics.summaries import summary
from suite_static.analyzer.syntax.nodes import EMPTY, Node, dotted, walk

_LOOK_UPS = ("get", "pop", "setdefault")
_NAMES_FOR_THE_REST = ("args", "kw", "kws", "kwd", "kwds", "kwarg", "kwargs", "kargs", "keywords")
_NAMES_FOR_OPTIONS = (*_NAMES_FOR_THE_REST[1:], "opts", "options", "params", "settings", "config")


class KeywordUse(Struct, frozen=True):
    kind: Literal["taken", "refused", "unknown"]
    scope: Scope | None = None
    default: Node | None = None
    """What stands in for it where it is taken, as written in `scope`."""


_UNKNOWN = KeywordUse("unknown")


@summary(in_cycle=frozenset[KeywordUse](), unknown=frozenset([_UNKNOWN]))
def keyword_uses(program: Program, function: Function, name: str) -> frozenset[KeywordUse]:
    """List what becomes of a keyword argument. With no uses, it is accepted and dropped."""
    signature = signature_of(function)
    if parameter := signature.named(name):
        return frozenset([KeywordUse("taken", function.parent, parameter.default)])
    keywords = signature.starred("kwargs")
    if keywords is None:
        return frozenset([KeywordUse("refused")])
    uses = uses_of(program, function, keywords.name)
    return frozenset(found for use in uses for found in _follow(program, function, use, name))


def _follow(program: Program, function: Function, use: Use, name: str) -> list[KeywordUse]:
    holder = use.holder
    if use.kind == "unpacked":
        if any(given.op == "keyword" and given.text == name for given in holder.arguments):
            return [KeywordUse("refused")]  # The callee would get it twice.
        callees = [callee.function for callee in sure_callees(program, function, holder)]
        callees += [override for callee in callees for override in program.overrides(callee)]
        # A callee that drops it may be a default which code outside the project replaces.
        found = [keyword_uses(program, callee, name) or (_UNKNOWN,) for callee in callees]
        return [use for uses in found for use in uses] or [_UNKNOWN]
    if holder.op == "attr" and holder.text in _LOOK_UPS:
        key, *default = parents_in(program, function).get(holder, EMPTY).arguments or (EMPTY,)
    elif holder.op == "index" and holder.value is use.node:
        key, default = holder.children[1], []
    elif holder.op == "compare" and holder.text in ("in", "not in"):
        key, default = holder.children[0], []
    else:
        return [_UNKNOWN]
    if key.op != "str":
        return [_UNKNOWN]
    return [KeywordUse("taken", function, next(iter(default), None))] * (key.text == name)


def is_name_for_rest(name: str) -> bool:
    return name.rpartition("_")[2] in _NAMES_FOR_THE_REST


def is_name_for_options(name: str) -> bool:
    return name.rpartition("_")[2] in _NAMES_FOR_OPTIONS


def names_in(function: Function) -> set[str]:
    """List the names, attributes, keywords and strings of a body."""
    return {node.text for node in walk(function.body)}


def other_taker(
    program: Program, owner: Scope, name: str, meant: str | None, for_class: bool = False
) -> str | None:
    """Say what else a documented name may belong to. `meant` is a parameter in its place."""
    cls = owner.owner if isinstance(owner, Function) and for_class else owner
    if isinstance(cls, Class) and (
        _is_descriptor(program, cls) or (not meant and _is_for_class(program, cls, name))
    ):
        return "it may be for an attribute, or for another method of the class"
    if not isinstance(owner, Function):
        return None
    if not wrapping_of(program, owner).keeps_arguments:
        mentioned = mentioned_names(program, owner)
        # An alias names both the old parameter and the new one.
        if not meant or {name, meant} <= mentioned or _wrapper_takes(program, owner, name):
            return "a decorator may take it"
    for relative in (*namesakes(owner), *(() if meant else owner.nested)):
        if any(parameter.name == name for parameter in relative.facts.parameters):
            return f"`{relative.qualname}` on line {relative.line} takes it"
    if not meant and any(n.op in ("str", "param") and n.text == name for n in walk(owner.body)):
        return "the body has it as a key, or as the parameter of a lambda"
    unpacked = (binding.node for binding in owner.flow.bindings.get(name, ()) if binding.path)
    if {*map(dotted, unpacked)} & {parameter.name for parameter in owner.parameters}:
        return "an argument is unpacked into it"
    return None


def _wrapper_takes(program: Program, function: Function, name: str) -> bool:
    wrappers = wrapping_of(program, function).wrappers
    return any(name in wrapper.flow.bindings or name in names_in(wrapper) for wrapper in wrappers)


def _is_descriptor(program: Program, cls: Class) -> bool:
    return any(
        isinstance(c, Class) and "__set__" in c.flow.bindings for c in program.ancestors(cls)
    )


def _is_for_class(program: Program, cls: Class, name: str) -> bool:
    family = [ancestor for ancestor in program.ancestors(cls) if isinstance(ancestor, Class)]
    if is_made_elsewhere(program, cls):
        return True
    if name in cls.flow.bindings or any(
        n.text == name for d in cls.facts.decorators for n in walk(d)
    ):
        return True
    methods = [(c, "__call__") for c in family] + [(c, "__init__") for c in program.subclasses(cls)]
    takes_it = (
        parameter.name == name or (parameter.kind == "kwargs" and method_name == "__call__")
        for holder, method_name in methods
        for method in holder.module.named.get(method_name, ())
        for parameter in (method.facts.parameters if method.parent is holder else ())
    )
    makers = (f for f in cls.module.named.get("__init__", ()) if f.parent is cls)
    stores = (store for maker in makers for store in maker.flow.stores)
    return any(takes_it) or any(t.text == name and b.node.op != "name" for t, b in stores)
