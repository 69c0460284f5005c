"""What can take a name that is not in a signature: `**kwargs`, a decorator, a relative."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from suite_static.analyzer.semantics.attributes import assignments
from suite_static.analyzer.semantics.declarations import Declaration, declared
from suite_static.analyzer.semantics.parameters import (
    Use,
    is_used,
    parents_in,
    sure_callees,
    uses_of,
)
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.roles import is_stub
from suite_static.analyzer.semantics.scopes import Class, Function, names_in, strings_in
from suite_static.analyzer.semantics.signatures import signature_of
from suite_static.analyzer.semantics.summaries import summary
from suite_static.analyzer.syntax.nodes import EMPTY, dotted, walk

_LOOK_UPS = ("get", "pop", "setdefault")
_NAMES_FOR_THE_REST = ("args", "kw", "kws", "kwd", "kwds", "kwarg", "kwargs", "kargs", "keywords")
_NAMES_FOR_OPTIONS = (*_NAMES_FOR_THE_REST[1:], "opts", "options", "params", "settings", "config")


class KeywordUse(Struct, frozen=True):
    kind: Literal["taken", "refused", "unknown"]
    declaration: Declaration | None = None
    """The parameter or the `get` that takes it."""


_UNKNOWN = KeywordUse("unknown")


@summary(in_cycle=frozenset[KeywordUse](), unknown=frozenset([_UNKNOWN]))
def keyword_uses(program: Program, function: Function, name: str) -> frozenset[KeywordUse]:
    """List what becomes of a keyword argument. With no uses, it is accepted and dropped."""
    signature = signature_of(function)
    if parameter := declared(signature, name):
        return frozenset([KeywordUse("taken", parameter)])
    keywords = signature.starred("kwargs")
    if keywords is None:
        return frozenset([KeywordUse("refused")])
    uses = uses_of(program, function, keywords.name)
    if not uses and is_used(program, function, keywords.name):
        return frozenset([_UNKNOWN])  # The body reads its names as data.
    return frozenset(found for use in uses for found in _follow(program, function, use, name))


def _follow(program: Program, function: Function, use: Use, name: str) -> list[KeywordUse]:
    holder = use.holder
    if use.kind == "unpacked":
        if any(given.op == "keyword" and given.text == name for given in holder.arguments):
            return [KeywordUse("refused")]  # The callee would get it twice.
        named = sure_callees(program, function, holder)
        callees = [callee.function for callee in named]
        callees += [other for one in named for other in program.overrides_at(function, holder, one)]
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
    taken = Declaration(name, function, key.line, default=next(iter(default), None))
    return [KeywordUse("taken", taken)] * (key.text == name)


def is_name_for_rest(name: str) -> bool:
    return name.rpartition("_")[2] in _NAMES_FOR_THE_REST


def is_name_for_options(name: str) -> bool:
    return name.rpartition("_")[2] in _NAMES_FOR_OPTIONS


def means_other_code(program: Program, function: Function, name: str) -> bool:
    """Tell whether the project has a name as anything but a parameter of a function nearby."""
    module = function.module
    if name in names_in(function) or name in module.flow.bindings or program.defines(name):
        return True
    is_nearby = any(p.name == name for other in module.functions for p in other.parameters)
    return program.occurs(name, "stored" if is_nearby else "code")


def is_unpacked(function: Function, name: str) -> bool:
    """Tell whether the body unpacks an argument into a name."""
    unpacked = (binding.node for binding in function.flow.bindings.get(name, ()) if binding.path)
    return not {*map(dotted, unpacked)}.isdisjoint(p.name for p in function.parameters)


def is_taken_inside(function: Function, name: str) -> bool:
    """Tell whether a function or a lambda that the body makes takes this name."""
    inner = {parameter.name for made in function.nested for parameter in made.facts.parameters}
    inner.update(*map(strings_in, function.nested))
    return name in inner or any(n.op == "param" and n.text == name for n in walk(function.body))


def is_descriptor(program: Program, cls: Class) -> bool:
    return any("__set__" in base.flow.bindings for base in program.own_ancestors(cls))


def is_for_method(program: Program, cls: Class, name: str) -> bool:
    """Tell whether a name is a parameter of what a class is there to run.

    That is `__call__` or an abstract method, or any method if the class writes no constructor.
    """
    is_own = "__init__" in cls.flow.bindings
    return any(
        any(parameter.name == name for parameter in method.parameters)
        and (method.name == "__call__" or is_stub(method) or not is_own)
        for method in _methods(program, cls)
    )


def is_for_class(program: Program, cls: Class, name: str) -> bool:
    """Tell whether a name may be an attribute, an alias or a keyword of a method or a subclass."""
    family, methods = program.own_ancestors(cls), _methods(program, cls)
    is_own = "__init__" in cls.flow.bindings
    calls = (signature_of(method) for method in methods if method.name == "__call__")
    if is_for_method(program, cls, name) or any(call.starred("kwargs") for call in calls):
        return True
    if any(name in base.flow.bindings for base in family):
        return True
    # The name of an alias is a string in a field, a validator or a decorator.
    roots = [*cls.facts.decorators, *(base.body for base in family)]
    roots += (method.body for method in methods if method.facts.decorators and not is_own)
    if any(n.text == name and n.op in ("str", "keyword") for root in roots for n in walk(root)):
        return True
    made = (b for scope, b in assignments(cls, name) if scope.name == "__init__")
    return any(binding.node.op != "name" for binding in made) or any(
        parameter.name == name
        for heir in program.subclasses(cls)
        for method in heir.module.named.get("__init__", ())
        for parameter in (method.facts.parameters if method.parent is heir else ())
    )


def _methods(program: Program, cls: Class) -> list[Function]:
    return [f for base in program.own_ancestors(cls) for f in base.methods]
