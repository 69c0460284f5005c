"""What a function uses in place of an argument that was not given."""

from msgspec import Struct

from suite_static.analyzer.semantics.conditions import conjuncts
from suite_static.analyzer.semantics.constants import constant, literal
from suite_static.analyzer.semantics.declarations import Declaration
from suite_static.analyzer.semantics.parameters import uses_of
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Function, Scope
from suite_static.analyzer.semantics.signatures import Call
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.values import Foreign, Instance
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
_COMPUTING = ("default_factory", "factory", "init", "**")
_MARKERS = ("warn", "deprecated", "legacy", "default", "null", "unset")
_ENVIRONMENT = ("os.environ.get", "os.getenv")


class Default(Struct, frozen=True):
    value: object
    """`NOT_CONSTANT` if it cannot be worked out."""
    name: str
    """The dotted name by which it is written, if any."""
    evidence: Evidence

    @property
    def instance(self) -> Instance:
        """The value as inference gives it, to compare with a type."""
        spelled = str(self.value).lstrip("-")
        is_number = type(self.value) in (int, float)
        node = Node("number" if is_number else "const", self.evidence.line, spelled)
        return Instance(type(self.value).__name__, literal=node)

    @property
    def marks_absence(self) -> bool:
        """It only shows that no argument was given, as "<default>" does."""
        return isinstance(self.value, str) and self.value.lower().strip("<>_") in _MARKERS


def default_of(program: Program, declaration: Declaration) -> Default | None:
    """Give what is used when no value is given. None if one is required."""
    scope, node = declaration.scope, declaration.default
    node = node and _inside_field(program, scope, node)
    return _default(program, scope, node) if node else None


def fallback_of(program: Program, function: Function, name: str) -> Default | None:
    """Give what the body puts in the place of an empty argument, if that is always the same."""
    found = _fallbacks(function, name)
    return _default(program, function, found[0]) if len(found) == 1 else None


def replacements_of(program: Program, function: Function, name: str) -> list[object]:
    """List whatever the body may put in an argument's place, on any condition."""
    flow = function.flow
    given = [binding.node for binding in flow.bindings.get(name, ()) if binding.kind == "assign"]
    given += [binding.node for target, binding in flow.stores if _is_named(target, name)]
    return [
        constant(program, function, branch)
        for node in given
        for branch in (node.children[-2:] if node.op in ("ternary", "bool") else [node])
    ]


def is_special_value(program: Program, function: Function, name: str, value: object) -> bool:
    """Tell whether the body tests for a value that it replaces, or that may mean "none"."""
    tests = (use.holder for use in uses_of(program, function, name) if use.holder.op == "compare")
    is_tested = any(literal(node) == value for test in tests for node in test.children)
    is_marker = type(value) is int and value in (0, -1)
    return is_tested and (is_marker or len(function.flow.bindings[name]) > 1)


def _default(program: Program, scope: Scope, node: Node) -> Default:
    return Default(constant(program, scope, node), dotted(node) or "", Evidence(scope, node.line))


def _inside_field(program: Program, scope: Scope, node: Node) -> Node | None:
    """Look inside `Field(5)` and its like. None if it leaves the value required."""
    for value in program.infer(scope, node.callee) if node.op == "call" else ():
        library, _, name = value.name.partition(".") if isinstance(value, Foreign) else ("", "", "")
        if name.rpartition(".")[2] in _DECLARATIONS.get(library, ()):
            call = Call(scope, node.arguments)
            found = call.keyword("default") or next(iter(call.positional), None)
            if found and not (library == "typer" and found.text.startswith("--")):
                return None if found.text == "..." else found
            # attrs can give a field its default by a decorator.
            is_computed = any(given.text in _COMPUTING for given in node.arguments)
            return node if is_computed or library.startswith("attr") else None
    return node


def _fallbacks(function: Function, name: str) -> list[Node]:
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
