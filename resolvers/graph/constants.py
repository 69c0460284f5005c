"""The assignments behind the constants and attributes that a function reads."""

from suite_static.analyzer.semantics.flow import Binding
from suite_static.analyzer.semantics.scopes import Class, Function, Module, Scope
from suite_static.analyzer.semantics.values import ClassValue, Instance, ModuleValue
from suite_static.analyzer.syntax.nodes import Node, walk
from suite_static.resolvers.inference.attributes import assignments
from suite_static.resolvers.inference.core import Inference
from suite_static.resolvers.inference.symbols import Symbol

Span = tuple[Module, int, int]
"""A module, with the first and the last line of a statement in it."""

_MOST_ASSIGNMENTS = 2


def find_constants(inference: Inference, function: Function) -> list[Span]:
    flow, found = function.flow, list[Symbol]()
    # A default is evaluated where the function is defined, which may be a class body.
    given = filter(None, (parameter.default for parameter in function.parameters))
    defaults = [node for default in given for node in walk(default)]
    for name in (node.text for node in defaults if node.op == "name"):
        if function.owner and name in function.owner.flow.bindings:
            found += [*assignments(inference, [function.owner], name, False)][:_MOST_ASSIGNMENTS]
        else:
            found += inference.symbols.in_module(function.module, name)[:_MOST_ASSIGNMENTS]
    for name in flow.reads:
        if name not in flow.bindings or name in flow.outer_names:
            found += inference.symbols.in_module(function.module, name)[:_MOST_ASSIGNMENTS]
    attributes = [(function.parent, node) for node in defaults if node.op == "attr"]
    for scope, node in (*attributes, *((function, node) for node in flow.attributes)):
        for owner in inference.expression(scope, node.children[0]):
            if isinstance(owner, ModuleValue):
                found += inference.symbols.on_module(owner, node.text)[:_MOST_ASSIGNMENTS]
            elif isinstance(owner, Instance | ClassValue):
                order = inference.hierarchy.ancestors(owner.cls)
                classes = [ancestor for ancestor in order if isinstance(ancestor, Class)]
                sources = assignments(inference, classes, node.text, isinstance(owner, Instance))
                found += [source for source in sources if source[0] is not function][
                    :_MOST_ASSIGNMENTS
                ]
    return assigned_spans(found)


def assigned_spans(found: list[Symbol]) -> list[Span]:
    assigned = [
        source
        for source in found
        if isinstance(source, tuple) and source[1].kind in ("assign", "other")
    ]
    spans = (statement_span(scope, binding) for scope, binding in assigned)
    return [*dict.fromkeys(span for span in spans if span)]


def statement_span(scope: Scope, binding: Binding) -> Span | None:
    for statement in walk(scope.body):
        if statement.op in ("assign", "annotated") and binding.node in (
            statement,
            *statement.children,
        ):
            return span_of(scope.module, statement)
    return None


def span_of(module: Module, statement: Node) -> Span:
    lines = module.lines
    first, last = statement.line, max(node.line for node in walk(statement))
    strings = (n for n in walk(statement) if n.op == "str" and n.line == last)
    last += sum(
        n.text.count("\n") for n in strings if '"""' in lines[last - 1] or "'''" in lines[last - 1]
    )
    while last < len(lines) and lines[last].lstrip().startswith((")", "]", "}")):
        last += 1
    return module, first, min(last, len(lines))
