"""What decorators do to a function, judged by what they resolve to."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from typing import TypeVarTuple

from msgspec.structs import replace

from suite_static.analyzer.semantics.conditions import conditions_at
from suite_static.analyzer.semantics.flow import Site
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Class, Function, Scope
from suite_static.analyzer.semantics.signatures import bind, passed_parameters, signature_of
from suite_static.analyzer.semantics.summaries import summary
from suite_static.analyzer.semantics.values import (
    ClassValue,
    Foreign,
    FunctionValue,
    Instance,
    Value,
    Values,
)
from suite_static.analyzer.semantics.wrappers import OPAQUE, PLAIN, Wrapping, read_wrapper
from suite_static.analyzer.syntax.nodes import Node, dotted, walk

__all__ = [
    "DecoratorReader",
    "Reading",
    "Wrapping",
    "handled_names",
    "may_hide_checks",
    "mentioned_names",
    "wrapping_of",
]

Reading = Callable[["DecoratorReader"], tuple[Wrapping, int]]
"""A question for a reader. With the answer come the steps that it left."""
_Question = TypeVarTuple("_Question")

_REGISTERED = Wrapping(is_registered=True)
# fmt: off
_KNOWN = {
    **dict.fromkeys((
        "staticmethod", "classmethod", "abc", "typing", "typing_extensions", "functools", "reprlib",
        "types.DynamicClassAttribute", "warnings.deprecated", "deprecated", "deprecation",
        "overrides", "numba", "six.wraps", "torch",
    ), PLAIN),
    **dict.fromkeys(("functools.cache", "functools.lru_cache"), Wrapping(reads_arguments=True)),
    # These take code that tells the compiler what to generate, and not the code that runs.
    **dict.fromkeys(("numba.extending", "numba.core.extending"), OPAQUE),
    "numba.extending.register_jitable": PLAIN,
    "contextlib": Wrapping(keeps_result=False),
    # Other implementations stand behind the same name.
    "functools.singledispatch": Wrapping(False, reads_arguments=True, is_registered=True),
    "functools.singledispatchmethod": Wrapping(False, reads_arguments=True, is_registered=True),
}
"""Outside decorators by their dotted name, or their module's. Each kind of property is plain."""
_REGISTERING = frozenset({
    "register", "route", "get", "post", "put", "patch", "delete", "head", "options", "websocket",
    "tool", "resource", "prompt", "command", "group", "option", "argument", "callback", "task",
    "fixture", "hookimpl", "receiver", "connect", "listener", "listens", "subscribe", "event", "on",
    "handler", "errorhandler", "middleware", "filter", "tag", "validator", "export",
})
"""How libraries, whose source we may not have, name a decorator that files a function away."""
# fmt: on
_KEEPING = ("append", "add", "register", "connect")
_SAME_FUNCTION = {"typing.cast": -1, "typing_extensions.cast": -1, "functools.update_wrapper": 0}
_DEEPEST = 8


@summary(in_cycle=OPAQUE, unknown=OPAQUE)
def wrapping_of(program: Program, function: Function | Class) -> Wrapping:
    return program.wrapping(function)


def may_hide_checks(program: Program, function: Function) -> bool:
    """Tell whether one of the project's own decorators could not be followed."""
    wrapping = wrapping_of(program, function)
    return wrapping.is_opaque and wrapping.is_own


def handled_names(program: Program, function: Function) -> set[str]:
    """List the parameters that the decorators may know of themselves, wherever they are used."""
    wrappers = wrapping_of(program, function).wrappers
    names = {node.text for wrapper in wrappers for node in walk(wrapper.body) if node.op == "str"}
    names.update(parameter.name for wrapper in wrappers for parameter in wrapper.parameters)
    return names | {*function.decorator_names}


def mentioned_names(program: Program, function: Function) -> set[str]:
    """List those, and the keywords and strings that the decorators are given here."""
    nodes = (node for root in function.facts.decorators for node in walk(root))
    return handled_names(program, function) | {n.text for n in nodes if n.op in ("str", "keyword")}


@dataclass
class DecoratorReader:
    """It takes single questions in place of a `Program`, so that inference can use it too."""

    infer: Callable[[Scope, Node], Values]
    attribute: Callable[[Value, str], Values]
    load: Callable[[Foreign], Values]
    remember: Callable[[tuple[Hashable, ...], Reading], tuple[Wrapping, int]] | None
    """Has a fresh reader answer a question, once for the whole project."""
    steps_left: int = 200

    def wrapping(self, function: Function | Class, depth: int = _DEEPEST) -> Wrapping:
        decorators = function.facts.decorators
        return sum((self._decorator(function.parent, node, depth) for node in decorators), PLAIN)

    def _decorator(self, scope: Scope, node: Node, depth: int) -> Wrapping:
        """Judge an expression whose value is called with the function."""
        if node.op == "attr" and node.text in ("getter", "setter", "deleter"):
            return PLAIN
        if node.op == "lambda":
            return PLAIN if [dotted(node.value)] == [p.text for p in node.children[1:]] else OPAQUE
        self.steps_left -= 1
        values = self.infer(scope, node.callee) if min(depth, self.steps_left) > 0 else ()
        if values == (Foreign("functools.partial"),) and node.arguments:
            return self._decorator(scope, node.arguments[0], depth - 1)
        return replace(
            _together(self._value(value, node, depth - 1) for value in values),
            is_own=any(isinstance(value, FunctionValue | ClassValue) for value in values),
            is_instance=node.op != "call" and any(type(value) is ClassValue for value in values),
        )

    def _once(
        self, read: Callable[[DecoratorReader, *_Question], Wrapping], *question: *_Question
    ) -> Wrapping:
        """Read a decorator's own code, which is the same wherever it is used."""

        def reading(reader: DecoratorReader) -> tuple[Wrapping, int]:
            reader.steps_left = self.steps_left
            return read(reader, *question), reader.steps_left

        key = (read, *question, self.steps_left)
        found, self.steps_left = self.remember(key, reading) if self.remember else reading(self)
        return found

    def _value(self, value: Value, node: Node, depth: int) -> Wrapping:
        is_called = node.op == "call"
        match value:
            case FunctionValue(function) if is_called:
                return self._once(DecoratorReader._factory, function, depth)
            case FunctionValue(function):
                if taken := signature_of(value).parameters:
                    return self._once(DecoratorReader._applied, function, taken[0].name, depth)
                return OPAQUE
            case ClassValue(cls) if not is_called:
                return self._once(DecoratorReader._wrapper_class, cls)
            case ClassValue(cls) | Instance(Class() as cls):
                methods = self.attribute(Instance(cls), "__call__")
                called = node if is_called and isinstance(value, Instance) else node.callee
                return _together(self._value(m, called, depth - 1) for m in methods if depth > 0)
            case Foreign(name):
                if known := _known(name):
                    return known
                if _registers(name) and not name.startswith(("unittest.", "mock.")):
                    return _REGISTERED
                loaded = (found for found in self.load(value) if not isinstance(found, Foreign))
                return _together(self._value(found, node, depth) for found in loaded)
        # The method of an object that we cannot follow, as in `app.route`.
        return _REGISTERED if node.callee.op == "attr" and _registers(node.callee.text) else OPAQUE

    def _factory(self, factory: Function, depth: int) -> Wrapping:
        """Judge the decorators that a function makes."""
        # One that also works without brackets has a path on which it is given the function.
        first = next((parameter.name for parameter in passed_parameters(factory)), "")
        sites = factory.flow.returns
        sites = [site for site in sites if _lacks_function(site, first)] or sites
        made = [node for site in sites for node in _sources(factory, site.node.value)]
        plain = [node for node in made if [*map(dotted, node.arguments)] != [first]]
        return _together(self._decorator(factory, node, depth) for node in plain or made)

    def _applied(self, decorator: Function, name: str, depth: int) -> Wrapping:
        """Judge what a decorator gives back when its parameter `name` is the function."""
        flow = decorator.flow
        self.steps_left -= 1
        if flow.falls_off_end or flow.yields or min(depth, self.steps_left) <= 0:
            return OPAQUE
        results = (
            self._result(decorator, name, node, depth - 1)
            for site in flow.returns
            if not _lacks_function(site, name)
            for node in _sources(decorator, site.node.value)
        )
        kept = [binding.node for target, binding in flow.stores if target.op == "index"]
        kept += [a for s in flow.calls if s.node.callee.text in _KEEPING for a in s.node.arguments]
        # A tag on the function is there for a framework to find.
        tags = (t for t, _ in flow.stores if t.op == "attr" and not t.text.startswith("__"))
        kept += [tag.value for tag in tags]
        return _together(results) + Wrapping(is_registered=name in map(dotted, kept))

    def _result(self, decorator: Function, name: str, node: Node, depth: int) -> Wrapping:
        if dotted(node) == name:
            return PLAIN
        if node.op == "name":
            wrappers = (v.function for v in self.infer(decorator, node) if type(v) is FunctionValue)
            return _together(read_wrapper(w, [name]) + self.wrapping(w, depth) for w in wrappers)
        given = node.passed
        callee = (
            next(iter(self.infer(decorator, node.callee)), None) if given and depth > 0 else None
        )
        if callee is None or callee == Foreign("functools.partial"):
            return OPAQUE
        if isinstance(callee, Foreign) and callee.name in _SAME_FUNCTION:
            inner, outer = given[_SAME_FUNCTION[callee.name]], PLAIN
        elif isinstance(callee, FunctionValue) and node.callee.op != "call":
            inner = next((value for value in given if dotted(value) == name), given[0])
            receiver = bind(node.arguments, callee).parameter_for(inner)
            outer = self._applied(callee.function, receiver, depth) if receiver else OPAQUE
        else:
            inner, outer = given[0], self._decorator(decorator, node.callee, depth)
        parts = _sources(decorator, inner)
        return outer + _together(self._result(decorator, name, part, depth - 1) for part in parts)

    def _wrapper_class(self, cls: Class) -> Wrapping:
        """Judge a class whose instance takes the function's place, as a cached property does."""
        makers, calls, getters = (
            [m.function for m in self.attribute(Instance(cls), name) if type(m) is FunctionValue]
            for name in ("__init__", "__call__", "__get__")
        )
        originals = {"self.fget"} | {
            dotted(target) or ""
            for maker in makers
            for target, binding in maker.flow.stores
            if binding.node.text in [parameter.name for parameter in maker.parameters[1:2]]
        }
        if calls := [method for method in calls if method.flow.calls]:
            return _together(read_wrapper(method, originals) for method in calls)
        inherited = self.attribute(Instance(cls), "__get__")
        is_property = any(isinstance(m, Foreign) and _known(m.name) for m in inherited)
        reads = (site.node.callee for getter in getters for site in getter.flow.calls)
        return PLAIN if is_property or any(dotted(node) in originals for node in reads) else OPAQUE


def _together(possibilities: Iterator[Wrapping]) -> Wrapping:
    return sum(possibilities, next(possibilities, OPAQUE))


def _known(name: str) -> Wrapping | None:
    parts = name.split(".")
    prefixes = (".".join(parts[:length]) for length in range(len(parts), 0, -1))
    other = PLAIN if name.lower().endswith("property") else None
    return next((_KNOWN[prefix] for prefix in prefixes if prefix in _KNOWN), other)


def _registers(name: str) -> bool:
    words = name.rpartition(".")[2].lower().split("_")
    return words[0] in _REGISTERING or words[-1] in _REGISTERING


def _sources(function: Function, node: Node) -> list[Node]:
    """Look through a conditional expression, and through a local name to what was assigned."""
    if node.op == "ternary":
        return [source for branch in node.children[1:] for source in _sources(function, branch)]
    bindings = function.flow.reaching(node) if node.op == "name" else []
    return [binding.node if binding.kind == "assign" else node for binding in bindings] or [node]


def _lacks_function(site: Site, name: str) -> bool:
    """Tell whether a decorator gets here only when it was called with options, not a function."""
    for test, holds in ((condition.test, condition.holds) for condition in conditions_at(site)):
        written = [dotted(part) or part.text for part in test.children] or [test.text]
        if written in ([name], ["callable", name], ["isinstance", name, "str"], [name, "None"]):
            return holds == (test.text in ("is", "==") or written[0] == "isinstance")
    return False
