"""What a wrapper does to the calls of the function that it wraps."""

from __future__ import annotations

from collections.abc import Collection

from msgspec import Struct

from suite_static.analyzer.semantics.flow import Enclosure
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.semantics.signatures import STARS, passed_parameters
from suite_static.analyzer.syntax.nodes import Node, dotted, walk

_LOOK_UPS = (("attr", "get"), ("attr", "pop"))


class Wrapping(Struct, frozen=True):
    """What a function's decorators do to it, taken together."""

    keeps_result: bool = True
    keeps_arguments: bool = True
    """The body gets just what the caller gave."""
    keeps_exceptions: bool = True
    """What the body raises reaches the caller. The `wrappers` may raise more."""
    wrappers: tuple[Function, ...] = ()
    """The functions that run around the body, so that their raises and effects count."""
    is_opaque: bool = False
    """A decorator could not be followed, and may do anything."""
    reads_arguments: bool = False
    """Something other than the body may act on arguments that it does not name."""
    is_registered: bool = False
    """A framework or a dispatcher calls it, and so may choose its parameters."""
    is_own: bool = False
    """A decorator is a function or a class of the project."""
    is_instance: bool = False
    """A decorator is a class of the project, whose instance takes the function's place."""

    def __add__(self, other: Wrapping) -> Wrapping:
        return Wrapping(
            self.keeps_result and other.keeps_result,
            self.keeps_arguments and other.keeps_arguments,
            self.keeps_exceptions and other.keeps_exceptions,
            tuple(dict.fromkeys(self.wrappers + other.wrappers)),
            self.is_opaque or other.is_opaque,
            self.reads_arguments or other.reads_arguments,
            self.is_registered or other.is_registered,
            self.is_own or other.is_own,
            self.is_instance or other.is_instance,
        )


PLAIN = Wrapping()
OPAQUE = Wrapping(False, False, False, is_opaque=True, reads_arguments=True)


def read_wrapper(wrapper: Function, originals: Collection[str]) -> Wrapping:
    """Judge a wrapper that knows the wrapped function by one of the dotted names `originals`."""
    flow = wrapper.flow
    sites = [site for site in flow.calls if dotted(site.node.callee) in originals]
    calls = [site.node for site in sites]
    if not calls or any(around.kind == "lambda" for site in sites for around in site.enclosures()):
        return OPAQUE + Wrapping(wrappers=(wrapper,))
    return Wrapping(
        keeps_result=_gives_result_of(wrapper, calls),
        keeps_arguments=all(_passes_all_on(wrapper, call) for call in calls),
        keeps_exceptions=not any(_may_catch(around) for s in sites for around in s.enclosures()),
        wrappers=(wrapper,),
        reads_arguments=_reads_all(wrapper, calls),
    )


def _reads_all(wrapper: Function, calls: list[Node]) -> bool:
    """Tell whether a wrapper does more with `*args` and `**kwargs` than pick and count."""
    picked = {argument.value for call in calls for argument in call.arguments}
    for node in walk(wrapper.body):
        is_look_up = node.op in ("index", "compare") or (node.op, node.text) in _LOOK_UPS
        picked.update(node.children if is_look_up or node.callee.text == "len" else ())
    rest = (parameter.name for parameter in wrapper.parameters if parameter.kind in STARS)
    return any(read not in picked for name in rest for read in wrapper.flow.reads.get(name, ()))


def _gives_result_of(wrapper: Function, calls: list[Node]) -> bool:
    flow = wrapper.flow

    def is_result(node: Node, depth: int = 3) -> bool:
        if node.op == ("await" if wrapper.is_async else "yield_from"):
            return node.value in calls
        if node.op == "name":
            sources = [None if binding.path else binding.node for binding in flow.reaching(node)]
        else:  # A cache gives back what an earlier call put there.
            place = dotted(node.value)
            sources = [
                b.node for target, b in flow.stores if place and dotted(target.value) == place
            ]
        if sources and depth and node.op in ("name", "index", "attr"):
            return all(source is not None and is_result(source, depth - 1) for source in sources)
        return node in calls and not wrapper.is_async

    if flow.yields:
        return all(is_result(site.node) for site in flow.yields)
    results = [site.node.value for site in flow.returns]
    return bool(results) and not flow.falls_off_end and all(map(is_result, results))


def _passes_all_on(wrapper: Function, call: Node) -> bool:
    flow = wrapper.flow
    own = [STARS.get(p.kind, "") + p.name for p in passed_parameters(wrapper)]
    given = [
        (a.text if a.op == "star" else "")
        + (dotted(a.value if a.op in ("star", "keyword") else a) or "")
        for a in call.arguments
    ]
    changed = flow.changed_in_place()
    changed += [node.value.value for node in walk(wrapper.body) if node.op == "delete"]
    # A helper that is handed the keywords whole may rename them.
    changed += [a for site in flow.calls for a in site.node.arguments if f"**{a.text}" in own]
    names = [name.lstrip("*") for name in own]
    return (
        given == own
        and all(len(flow.bindings[name]) == 1 for name in names)
        and not any(node.op == "name" and node.text in names for node in changed)
    )


def _may_catch(around: Enclosure) -> bool:
    if around.kind == "with":  # A lock is held; a manager made on the spot may translate errors.
        return any(item.value.op == "call" for item in around.node.children[:-1])
    last = (h.body.children[-1] for h in around.node.handlers) if around.kind == "try" else ()
    return any(statement.op != "raise" or statement.children for statement in last)
