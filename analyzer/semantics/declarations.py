"""One form for all that is declared to take a value: a parameter, a field, an option."""

from msgspec import Struct

from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Function, Scope
from suite_static.analyzer.semantics.signatures import Signature
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.values import Instance, Values, is_nothing
from suite_static.analyzer.syntax.nodes import Node


class Declaration(Struct, frozen=True):
    name: str
    scope: Scope
    """Where the annotation and the default are written."""
    line: int
    annotation: Node | None = None
    default: Node | None = None
    function: Function | None = None
    """The body that receives the value, if one is written."""

    @property
    def evidence(self) -> Evidence:
        return Evidence(self.scope, self.line)


def declared(signature: Signature, name: str) -> Declaration | None:
    """Find a parameter other than `*args` and `**kwargs`."""
    if (found := signature.named(name)) is None:
        return None
    scope = signature.scope_of(found)
    return Declaration(name, scope, found.line, found.annotation, found.default, signature.function)


def annotated_values(program: Program, declaration: Declaration) -> Values:
    """List what the annotation allows, apart from None. Empty if there is no annotation."""
    node = declaration.annotation
    values = program.annotation(declaration.scope, node) if node else ()
    return tuple(value for value in values if not is_nothing(value))


def literal_choices(program: Program, declaration: Declaration) -> list[str]:
    """List the strings of a `Literal` annotation. Empty if it allows anything else."""
    values = annotated_values(program, declaration)
    nodes = [value.literal for value in values if isinstance(value, Instance)]
    strings = [node.text for node in nodes if node and node.op == "str"]
    return strings if len(strings) == len(values) else []
