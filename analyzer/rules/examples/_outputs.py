"""Doctests whose output is not what their code gives."""

from collections.abc import Iterator

from suite_static.analyzer.docstrings import Example
from suite_static.analyzer.docstrings.prose.examples import shown_error, shows_value
from suite_static.analyzer.docstrings.prose.words import split_words
from suite_static.analyzer.rules.rule import Contradiction, Subject
from suite_static.analyzer.semantics.api_uses import Misuse, values_of
from suite_static.analyzer.semantics.constants import literal
from suite_static.analyzer.semantics.decorators import wrapping_of
from suite_static.analyzer.semantics.evaluation import first_statement
from suite_static.analyzer.semantics.members import heading_of, holder_of
from suite_static.analyzer.semantics.roles import is_stub
from suite_static.analyzer.semantics.scopes import Class, Function
from suite_static.analyzer.semantics.scripts import Script
from suite_static.analyzer.semantics.signatures import bind
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.values import ClassValue, Foreign, FunctionValue, Instance
from suite_static.analyzer.syntax.nodes import Node

_DATA = ("int", "float", "str", "bytes", "bool", "list", "tuple", "dict", "set")


def uncalled_methods(subject: Subject, script: Script) -> Iterator[Misuse]:
    """Find a doctest that reads a method and shows the value that calling it would give."""
    for example, node in script.shown_results():
        if node.op == "attr" and shows_value(example) and node.text not in script.stored_attributes:
            callee = _only_function(subject, script, node)
            if callee and callee.function.owner and not callee.function.facts.decorators:
                message = f"`{node.text}` read as an attribute, but it is a method"
                yield Misuse(message, node.text, node.line, heading_of(callee.function))


def called_properties(subject: Subject, script: Script) -> Iterator[Misuse]:
    program = subject.program
    for node in (site.node.callee for site in script.module.flow.calls):
        if node.op != "attr" or node.text in script.stored_attributes:
            continue
        owners = values_of(program, script.module, node.value)
        cls = holder_of(program, owners[0]) if len(owners) == 1 else None
        if not isinstance(cls, Class) or not isinstance(owners[0], Instance):
            continue
        family = (base for base in program.ancestors(cls) if isinstance(base, Class))
        holder = next((base for base in family if node.text in base.flow.bindings), cls)
        getter = next(
            (d for d in holder.module.named.get(node.text, ()) if d.parent is holder), None
        )
        if not isinstance(getter, Function) or getter.decorator_names != ("property",):
            continue
        if _gives_data(subject, getter) and not program.overrides(getter):
            message = f"a call of `{node.text}`, which is a property"
            yield Misuse(message, node.text, node.line, heading_of(getter))


def _gives_data(subject: Subject, getter: Function) -> bool:
    results = subject.program.result_of(FunctionValue(getter))
    operations = {site.node.value.op for site in getter.flow.returns}
    is_computed = bool(operations) and operations <= {"binary", "compare"}
    return is_computed or all(isinstance(r, Instance) and r.cls in _DATA for r in results)


def wrong_outcomes(subject: Subject, script: Script) -> Iterator[Contradiction]:
    """Compare a doctest's output with the `raise` that its arguments certainly reach."""
    program = subject.program
    for example, call in script.shown_results():
        callee = _only_function(subject, script, call.callee) if call.op == "call" else None
        if callee is None or not callee.function.flow.raises or is_stub(callee.function):
            continue
        function, bound = callee.function, bind(call.arguments, callee)
        if function.is_async or function.flow.yields or bound.is_open or not bound.fits:
            continue
        given = {p.name: p.default for p in function.parameters if p.default} | bound.arguments
        # `literal` gives a set as a list, which `isinstance` would tell apart.
        values = {name: literal(node) for name, node in given.items() if node.op != "set"}
        raised = first_statement(function.body, values)
        if raised is None or raised.op != "raise":
            continue
        wrapping = wrapping_of(program, function)
        if wrapping.keeps_arguments and wrapping.keeps_exceptions and wrapping.keeps_result:
            yield from _compared(subject, example, function, raised)


def _compared(
    subject: Subject, example: Example, function: Function, raised: Node
) -> Iterator[Contradiction]:
    match subject.program.infer(function, raised.value.callee):
        case [ClassValue(cls)]:
            actual = cls.name
        case [Foreign(name)] if subject.program.is_class(name):
            actual = subject.program.canonical_name(name).rpartition(".")[2]
        case _:
            return
    shown, arguments = shown_error(example), raised.value.arguments
    text = arguments[0].text if [node.op for node in arguments] == ["str"] else ""
    if shown and subject.program.canonical_name(shown.name) != actual:
        problem = f"that expects {shown.name}, but this call raises {actual}"
    elif shown and _differ(shown.message, text):
        problem = f"with another message than that of the {actual} it raises"
    elif shows_value(example):
        problem = f"with a result, but this call raises {actual}"
    else:
        return
    line = shown.line if shown else example.output_line
    yield subject.contradiction(
        f"has an example {problem}", actual, line, Evidence(function, raised.line)
    )


def _differ(first: str, second: str) -> bool:
    """Tell whether two messages differ by more than punctuation or a cut."""
    first, second = "".join(split_words(first)), "".join(split_words(second))
    return first not in second and second not in first


def _only_function(subject: Subject, script: Script, node: Node) -> FunctionValue | None:
    match values_of(subject.program, script.module, node):
        case [FunctionValue(function) as callee] if not function.module.host:
            is_overridden = isinstance(callee.receiver, Instance) and subject.program.overrides(
                function
            )
            return None if is_overridden else callee
    return None
