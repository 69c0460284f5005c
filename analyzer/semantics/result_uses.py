"""What an example does with the results of the project's functions, and what its calls raise."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from suite_static.analyzer.claims.examples import shows_value
from suite_static.analyzer.docstrings import Example
from suite_static.analyzer.doubts import Doubt
from suite_static.analyzer.doubts.general import DECORATED
from suite_static.analyzer.doubts.references import ABRIDGED
from suite_static.analyzer.semantics.api_uses import Misuse, values_of
from suite_static.analyzer.semantics.constants import literal
from suite_static.analyzer.semantics.decorators import wrapping_of
from suite_static.analyzer.semantics.evaluation import first_statement
from suite_static.analyzer.semantics.example_doubts import doubts_about
from suite_static.analyzer.semantics.exceptions import UNNAMED, exception_classes
from suite_static.analyzer.semantics.members import heading_of, holder_of
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.returns import exits_of, returns_of
from suite_static.analyzer.semantics.roles import is_stub
from suite_static.analyzer.semantics.scopes import Class, Function, Scope
from suite_static.analyzer.semantics.scripts import Script
from suite_static.analyzer.semantics.signatures import bind, namesakes
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.types import class_name
from suite_static.analyzer.semantics.values import FunctionValue, Instance, Values
from suite_static.analyzer.syntax.nodes import Node, walk

_DATA = ("int", "float", "str", "bytes", "bool", "list", "tuple", "dict", "set")
_NEED_A_VALUE = ("index", "binary", "compare", "fstring", "for", "each", "item", "if", "while")
_OF_A_COROUTINE = ("send", "throw", "close", "cr_", "__")


class Raised(Struct, frozen=True):
    """The `raise` that the arguments of a doctest's call certainly reach."""

    example: Example
    name: str
    message: str
    """Empty unless it is a plain string."""
    evidence: Evidence


def misused_results(program: Program, script: Script) -> Iterator[Misuse]:
    for scope in script.scopes:
        for find in (_uncalled_methods, _called_properties, _unawaited, _mixed_up, _badly_unpacked):
            for node, misuse in find(program, script, scope):
                doubts = doubts_about(program, script, scope, node)
                yield replace(misuse, doubts=misuse.doubts + doubts)


_Found = Iterator[tuple[Node, Misuse]]


def _uncalled_methods(program: Program, script: Script, scope: Scope) -> _Found:
    """Find a doctest that reads a method and shows the value that calling it would give."""
    for example, node in script.shown_results() if scope is script.module else ():
        if node.op == "attr" and shows_value(example):
            callee = _only_function(program, script, scope, node)
            if not callee or not callee.function.owner or callee.function.facts.decorators:
                continue
            if not _is_overridden(program, callee):
                message = f"`{node.text}` read as an attribute, but it is a method"
                yield node, Misuse(message, node.text, node.line, heading_of(callee.function))


def _called_properties(program: Program, script: Script, scope: Scope) -> _Found:
    for node in (site.node.callee for site in scope.flow.calls):
        if node.op != "attr" or node.text in script.stored_attributes:
            continue
        owners = values_of(program, scope, node.value)
        cls = holder_of(program, owners[0]) if len(owners) == 1 else None
        if not isinstance(cls, Class) or not isinstance(owners[0], Instance):
            continue
        # The nearest class that binds the name decides what it is.
        holder = next((c for c in program.own_ancestors(cls) if node.text in c.flow.bindings), cls)
        getter = next((method for method in holder.methods if method.name == node.text), None)
        if not getter or getter.decorator_names != ("property",) or program.overrides(getter):
            continue
        results = program.result_of(FunctionValue(getter))
        is_computed = {site.node.value.op for site in getter.flow.returns} == {"binary"}
        if is_computed or _are_data(results):
            message = f"a call of `{node.text}`, which is a property"
            yield node, Misuse(message, node.text, node.line, heading_of(getter))


def _unawaited(program: Program, script: Script, scope: Scope) -> _Found:
    """Find a call of an `async def` whose coroutine is dropped, or is taken for the result."""
    parents = {child: node for node in walk(scope.body) for child in node.children}
    shown = [node for example, node in script.shown_results() if shows_value(example)]
    for call in (site.node for site in scope.flow.calls):
        parent = parents.get(call)
        if parent is None or parent.op not in ("block", "assign", "attr", "call", *_NEED_A_VALUE):
            continue
        callee = _only_function(program, script, scope, call.callee)
        if callee is None or not callee.function.is_async or not _is_plain(program, callee):
            continue
        uses = [call]
        if parent.op == "assign" and (target := parent.children[1]).op == "name":
            reads = (n for inner in script.scopes for n in inner.flow.reads.get(target.text, ()))
            uses = [n for n in reads if any(b.node is call for b in scope.flow.reaching(n))]
        is_misused = [use in shown or _needs_a_value(use, parents.get(use)) for use in uses]
        # A doctest may show the coroutine itself.
        is_dropped = parent.op == "block" and call not in (n for _, n in script.shown_results())
        if (uses and all(is_misused)) or is_dropped:
            doubts: tuple[Doubt, ...] = ()
            # Outside an `async def`, a writer may skip it, or the library may run the loop itself.
            if not (isinstance(scope, Function) and scope.is_async):
                is_wrapped = program.occurs("iscoroutinefunction", "product")
                doubts = (DECORATED,) * is_wrapped + (ABRIDGED,) * (not all(is_misused))
            name, evidence = call.callee.text, heading_of(callee.function)
            message = f"a call of `{name}` with no `await`, but it is an `async def`"
            yield call, Misuse(message, name, call.callee.line, evidence, doubts=doubts)


def _are_data(values: Values) -> bool:
    return all(isinstance(value, Instance) and value.cls in _DATA for value in values)


def _mixed_up(program: Program, script: Script, scope: Scope) -> _Found:
    """Find an `await` of what is no coroutine, and a generator in the wrong kind of `for`."""
    for node in (node for node in walk(scope.body) if node.op in ("await", "for", "each")):
        call = node.children[node.op != "await"]
        callee = _only_function(program, script, scope, call.callee) if call.op == "call" else None
        if callee is None or callee.function.facts.decorators:
            continue
        function = callee.function
        if function.flow.yields:
            kind = "an async generator" if function.is_async else "a plain generator"
            # A plain generator that is awaited may be a coroutine of the old kind.
            is_wrong = (node.text == "async") != function.is_async
        else:
            kind = "no `async def`"
            results = program.result_of(callee) if node.op == "await" else ()
            is_wrong = bool(results) and _are_data(results) and not function.is_async
        if is_wrong and not namesakes(function) and not _is_overridden(program, callee):
            use = "await" if node.op == "await" else f"{node.text} for".strip()
            message = f"`{use}` on a call of `{function.name}`, which is {kind}"
            yield call, Misuse(message, function.name, call.callee.line, heading_of(function))


def _needs_a_value(node: Node, parent: Node | None) -> bool:
    match parent:
        case Node("attr", text=name):
            return not name.startswith(_OF_A_COROUTINE)
        case Node("call"):
            return parent.callee is node or parent.callee.text in ("print", "len", *_DATA)
        case Node("assign"):
            return parent.children[1].op in ("tuple", "list")
    return parent is not None and parent.op in _NEED_A_VALUE


def _badly_unpacked(program: Program, script: Script, scope: Scope) -> _Found:
    """Find a result that is unpacked into a number of names that no `return` gives."""
    for statement in (node for node in walk(scope.body) if node.op in ("assign", "for", "each")):
        value, target = (
            statement.children[:2] if statement.op == "assign" else statement.children[1::-1]
        )
        call = value.awaited
        if target.op not in ("tuple", "list") or any(n.op == "star" for n in target.children):
            continue
        callee = _only_function(program, script, scope, call.callee) if call.op == "call" else None
        name, count = call.callee.text, len(target.children)
        if callee and statement.op != "assign":
            yield from _badly_unpacked_items(program, callee, call, count)
            continue
        if not callee or callee.function.is_async == (call is value):
            continue
        written = (exit.node for exit in exits_of(callee.function))
        if any(node.op == "tuple" and len(node.children) == count for node in written):
            continue
        results = [r for _, r in returns_of(program, callee.function) if not r.is_none]
        values = [value for result in results for value in result.values]
        sizes = {len(v.items) if isinstance(v, Instance) and v.fixed else None for v in values}
        if len(sizes) == 1 and sizes.isdisjoint((None, count)) and _is_plain(program, callee):
            message = f"`{name}` unpacked into {count} names, but it gives {sizes.pop()}"
            yield call, Misuse(message, name, call.callee.line, results[0].evidence)


def _badly_unpacked_items(
    program: Program, callee: FunctionValue, call: Node, count: int
) -> _Found:
    """Compare a loop's names with a generator that writes out a tuple at each `yield`."""
    function = callee.function
    items = [site.node.value for site in function.flow.yields]
    is_written = all(
        site.node.op == "yield"
        and item.op == "tuple"
        and all(n.op != "star" for n in item.children)
        for site, item in zip(function.flow.yields, items, strict=True)
    )
    sizes = {len(item.children) for item in items} if is_written else set()
    is_plain = not function.facts.decorators and not namesakes(function)
    if len(sizes) == 1 and count not in sizes and is_plain and not _is_overridden(program, callee):
        name = function.name
        message = f"the items of `{name}` unpacked into {count} names, but each has {sizes.pop()}"
        yield (
            call,
            Misuse(message, name, call.callee.line, Evidence(function, items[0].line)),
        )


def raised_in_doctests(program: Program, script: Script) -> Iterator[Raised]:
    for example, call in script.shown_results():
        is_call = call.op == "call"
        callee = _only_function(program, script, script.module, call.callee) if is_call else None
        if callee is None or not callee.function.flow.raises or is_stub(callee.function):
            continue
        function, bound = callee.function, bind(call.arguments, callee)
        if function.is_async or bound.is_open or not bound.fits:
            continue
        given = {p.name: p.default for p in function.parameters if p.default} | bound.arguments
        # `literal` gives a set as a list, which `isinstance` would tell apart.
        values = {name: literal(node) for name, node in given.items() if node.op != "set"}
        raised = first_statement(function.body, values)
        if raised is None or raised.op != "raise" or not _is_plain(program, callee):
            continue
        match exception_classes(program, function, raised.value):
            case [cls] if cls != UNNAMED:
                arguments = raised.value.arguments
                message = arguments[0].text if [node.op for node in arguments] == ["str"] else ""
                yield Raised(example, class_name(cls), message, Evidence(function, raised.line))


def _is_plain(program: Program, callee: FunctionValue) -> bool:
    """Tell whether a call runs this very body, and gives just what it returns or raises."""
    if callee.function.flow.yields or namesakes(callee.function) or _is_overridden(program, callee):
        return False
    wrapping = wrapping_of(program, callee.function)
    return wrapping.keeps_arguments and wrapping.keeps_exceptions and wrapping.keeps_result


def _is_overridden(program: Program, callee: FunctionValue) -> bool:
    """Ask this last: it parses the files of the subclasses."""
    return isinstance(callee.receiver, Instance) and bool(program.overrides(callee.function))


def _only_function(
    program: Program, script: Script, scope: Scope, node: Node
) -> FunctionValue | None:
    match () if node.text in script.stored_attributes else values_of(program, scope, node):
        case [FunctionValue(function) as callee] if not function.module.host:
            return callee
    return None
