"""What a function uses in place of an argument that was not given."""

from suite_static.analyzer.semantics.conditions import conjuncts
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Function, Scope
from suite_static.analyzer.semantics.signatures import Call
from suite_static.analyzer.semantics.values import Foreign
from suite_static.analyzer.syntax.nodes import Node, dotted, is_none, walk

# fmt: off
_DECLARATIONS = {
    "fastapi": ("Query", "Path", "Body", "Header", "Cookie", "Form", "File"),
    **dict.fromkeys(("pydantic", "sqlmodel"), ("Field", "PrivateAttr")),
    **dict.fromkeys(("dataclasses", "attrs", "msgspec"), ("field",)),
    "attr": ("field", "ib", "attrib"),
    "typer": ("Option", "Argument"),
}
"""By library, the calls that stand in the place of a default and hold the real one."""
# fmt: on
_ENVIRONMENT = ("os.environ.get", "os.getenv")


def declared_default(program: Program, scope: Scope, node: Node) -> Node | None:
    """Look inside `Field(5)` and its like. None if it leaves the value required or to a factory."""
    for value in program.infer(scope, node.callee) if node.op == "call" else ():
        library, _, name = value.name.partition(".") if isinstance(value, Foreign) else ("", "", "")
        if name.rpartition(".")[2] in _DECLARATIONS.get(library, ()):
            call = Call(scope, node.arguments)
            found = call.keyword("default") or next(iter(call.positional), None)
            is_flag = found and library == "typer" and found.text.startswith("--")
            return None if found is None or found.text == "..." or is_flag else found
    return node


def fallbacks_of(function: Function, name: str) -> list[Node]:
    """List the expressions that replace an empty argument, under its name or as an attribute."""
    flow, found = function.flow, list[Node]()
    kept = [binding.node for binding in flow.bindings[name]]
    kept += [binding.node for target, binding in flow.stores if _is_named(target, name)]
    for node in walk(function.body):
        if node.op == "bool" and node.text == "or" and node in kept:
            found += node.children[1:] if _is_missing(function, name, node.value, False) else ()
        for holds in (True, False) if node.op in ("if", "ternary") else ():
            if _is_missing(function, name, node.test, holds):
                absent, present = node.children[1:] if holds else node.children[:0:-1]
                is_choice = node.op == "ternary" and dotted(present) == name
                found += [absent] if is_choice else _assigned(absent, name)
    return [node.arguments[1] if _reads_environment(node) else node for node in found]


def replacements_of(function: Function, name: str) -> list[Node]:
    """List whatever the body may put in an argument's place, on any condition."""
    flow = function.flow
    given = [binding.node for binding in flow.bindings.get(name, ()) if binding.kind == "assign"]
    given += [binding.node for target, binding in flow.stores if _is_named(target, name)]
    return [
        branch
        for node in given
        for branch in (node.children[-2:] if node.op in ("ternary", "bool") else [node])
    ]


def _is_missing(function: Function, name: str, test: Node, holds: bool) -> bool:
    """Tell whether `test` being `holds` says no more than that the caller gave nothing."""
    (test, holds), *others = conjuncts(test, holds)
    if test.op == "compare" and is_none(test.children[1]):
        test, holds = test.value, holds != (test.text in ("is", "=="))
    sources = function.flow.reaching(test) if dotted(test) == name else []
    return not holds and not others and [binding.kind for binding in sources] == ["parameter"]


def _is_named(target: Node, name: str) -> bool:
    return target.op in ("name", "attr") and target.text.lstrip("_") == name


def _assigned(block: Node, name: str) -> list[Node]:
    """List what a block gives to the name. One under a further condition stands for itself."""
    return [
        node.value if node in block.children else node
        for node in walk(block)
        if node.op == "assign" and any(_is_named(target, name) for target in node.children[1:])
    ]


def _reads_environment(node: Node) -> bool:
    written = dotted(node.callee) if len(node.arguments) == 2 else None
    return bool(written) and any(name in (written, f"os.{written}") for name in _ENVIRONMENT)
