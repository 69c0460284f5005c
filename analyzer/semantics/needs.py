"""What the code shows an argument to be: what a body does with it, and what callers pass."""

import builtins
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from suite_static.analyzer.semantics.attributes import assignments
from suite_static.analyzer.semantics.constants import literal
from suite_static.analyzer.semantics.decorators import wrapping_of
from suite_static.analyzer.semantics.parameters import Use, parents_in, sure_callees, uses_of
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.semantics.signatures import Call, bind
from suite_static.analyzer.semantics.summaries import Evidence, summary
from suite_static.analyzer.semantics.types import describe
from suite_static.analyzer.semantics.values import Instance, Values
from suite_static.analyzer.syntax.nodes import EMPTY, Node, dotted, walk

_TYPE_TESTS = ("isinstance", "hasattr", "type", "callable", "getattr")
_PLAIN = {"str", "bytes", "list", "dict"}
_BUILTIN_NEEDS = {
    "len": ("takes its `len`", "__len__"),
    "range": ("gives it to `range`", "__index__"),
    **dict.fromkeys(("enumerate", "zip", "sorted"), ("loops over it", "__iter__")),
}


class Need(Struct, frozen=True):
    """Either an attribute that the argument must have, or values of which it is one."""

    evidence: Evidence
    words: str
    """What the code does, such as "loops over it"."""
    attribute: str = ""
    values: Values = ()
    strings: tuple[str, ...] = ()
    """What it is compared with."""
    is_always: bool = True
    """Every call gets there."""

    def is_met_by(self, cls: type) -> bool:
        # Code that still serves Python 2 decodes a `str`, and calls `iteritems`.
        is_old = self.attribute in ("decode", "encode", "has_key") or self.attribute[:4] == "iter"
        return is_old or not self.attribute or self.attribute in dir(cls)


@summary(in_cycle=(), unknown=())
def needs_of(program: Program, function: Function, name: str) -> tuple[Need, ...]:
    """List what a body and its callees do with an argument whose class they never ask for."""
    is_asked = any(_asks_class(use.holder) for use in uses_of(program, function, name))
    uses = [] if is_asked else _direct_uses(program, function, name)
    return tuple(need for use in uses for need in _needs_at(program, function, use.node))


def _needs_at(program: Program, function: Function, read: Node) -> Iterator[Need]:
    path = _path(program, function, read)
    is_always = all(site.node.line >= read.line for site in function.flow.returns) and not any(
        outer.op in ("if", "ternary", "bool", "match") and outer.test is not inner
        for inner, outer in pairwise(path)
    )
    if path[1:] and not _is_guarded(path):
        holder = path[2] if path[1].op == "keyword" else path[1]
        for need in _needs_in(program, function, read, holder):
            yield need if is_always else replace(need, is_always=False)


def _needs_in(program: Program, function: Function, read: Node, holder: Node) -> Iterator[Need]:
    here, is_first = Evidence(function, read.line), holder.value is read
    if holder.op == "attr":
        yield Need(here, f"uses its `.{holder.text}`", holder.text)
    elif holder.op == "index" and is_first:
        yield Need(here, "indexes it", "__getitem__")
    elif holder.op in ("for", "each") and holder.children[1] is read and not holder.text:
        yield Need(here, "loops over it", "__iter__")
    elif holder.op == "call" and is_first:
        yield Need(here, "calls it", "__call__")
    elif holder.arguments[:1] == (read,) and (known := dotted(holder.callee)) in _BUILTIN_NEEDS:
        yield Need(here, *_BUILTIN_NEEDS[known])
    elif holder.op == "compare" and is_first:
        other = holder.children[1]
        options = other.children if "in" in holder.text else (other,)
        if options and all(option.op == "str" and option.text for option in options):
            words, strings = f"compares it with {options[0].text!r}", [o.text for o in options]
            yield Need(here, words, "", (Instance("str"),), tuple(map(str.lower, strings)))
    elif holder.op == "call":
        yield from _in_callee(program, function, read, holder)
    elif holder.op == "assign" and is_first and read.op == "name":
        yield from _in_methods(program, function, holder.children[1])


def _in_callee(program: Program, function: Function, read: Node, call: Node) -> Iterator[Need]:
    callees = sure_callees(program, function, call)
    name = bind(call.arguments, callees[0]).parameter_for(read) if len(callees) == 1 else None
    for need in needs_of(program, callees[0].function, name) if name else ():
        yield replace(need, evidence=need.evidence.through(callees[0].function))


def _in_methods(program: Program, function: Function, target: Node) -> Iterator[Need]:
    """Follow `self.size = size` to the methods that read it, if nothing else sets that."""
    owner, written = function.owner, f"self.{target.text}"
    if not owner or dotted(target) != written or [*assignments(owner, target.text)][1:]:
        return
    reads = [(m, n) for m in owner.methods for n in m.flow.attributes if dotted(n) == written]
    if not any(_asks_class(parents_in(program, m).get(read, EMPTY)) for m, read in reads):
        found = (need for method, read in reads for need in _needs_at(program, method, read))
        yield from (replace(need, is_always=False) for need in found)


def passed_by_callers(program: Program, function: Function, name: str) -> list[Need]:
    """List the builtin values that the calls in a function's own module give a parameter."""
    found = []
    for caller, call in _calls_nearby(program, function):
        for callee in sure_callees(program, caller, call):
            node = Call(caller, call.arguments).argument_for(callee, name)
            values = program.infer(caller, node) if node and callee.function is function else ()
            classes = {value.cls if isinstance(value, Instance) else "" for value in values}
            # An empty value may stand for none.
            if node and classes and classes <= _PLAIN and literal(node):
                values = tuple(Instance(cls) for cls in sorted(_PLAIN & classes))
                words = f"passes {describe(values)} for it"
                found.append(Need(Evidence(caller, node.line), words, values=values))
    return found


@summary(in_cycle=(), unknown=())
def _calls_nearby(program: Program, function: Function) -> list[tuple[Function, Node]]:
    module = function.module
    name = function.owner.name if function.owner and function.name == "__init__" else function.name
    lines = [at for at, _ in module.lines_with(f"{name}(") if at != function.line]
    return [
        (caller, site.node)
        for caller in (module.functions if lines else ())
        if any(map(caller.spans, lines))
        for site in caller.flow.calls
        if site.node.callee.text == name
    ]


def tests_class(program: Program, function: Function, name: str) -> bool:
    """Tell whether the body asks what an argument is, as `isinstance` and `is None` do."""
    holders = (use.holder for use in uses_of(program, function, name))
    return any(_asks_class(holder) or holder.text in ("is", "is not") for holder in holders)


def _asks_class(holder: Node) -> bool:
    name = holder.callee.text
    return name in _TYPE_TESTS or (holder.op != "compare" and name.lstrip("_").startswith("is"))


def required_keys(program: Program, function: Function, name: str) -> dict[str, Evidence]:
    """Locate the keys that are read as `name["key"]`, and neither set nor tested for."""
    stored = {target for target, _ in function.flow.stores}
    keys = {
        use.holder.children[1]: use.node.line
        for use in _direct_uses(program, function, name)
        if use.holder.op == "index" and use.holder.value is use.node and use.holder not in stored
        if not _is_guarded(_path(program, function, use.node))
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


def _path(program: Program, function: Function, node: Node) -> list[Node]:
    """List a node and all that is around it, innermost first."""
    parents, path = parents_in(program, function), [node]
    while path[-1] in parents:
        path.append(parents[path[-1]])
    return path


def _is_guarded(path: list[Node]) -> bool:
    """Tell whether a handler may catch the builtin error that a wrong argument causes."""
    caught = (handler.test for node in path for handler in node.handlers)
    return any(test.op != "name" or hasattr(builtins, test.text) for test in caught)
