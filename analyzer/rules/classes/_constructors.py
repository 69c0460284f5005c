"""The parameters in a class's docstring, against a constructor that is inherited or generated."""

from collections.abc import Callable, Iterable

from suite_static.analyzer.rules.parameters import (
    unknown_parameter,
    wrong_choice,
    wrong_default,
    wrong_type,
)
from suite_static.analyzer.rules.parameters._entries import Verdict
from suite_static.analyzer.rules.rule import Extension, Silence, Subject
from suite_static.analyzer.semantics.attributes import assignments
from suite_static.analyzer.semantics.constructors import constructor_of
from suite_static.analyzer.semantics.scopes import Class
from suite_static.analyzer.semantics.signatures import Signature
from suite_static.analyzer.syntax.nodes import walk


def _on_constructor(
    compare: Callable[[Subject, Signature], Iterable[Verdict]],
) -> Callable[[Subject], Iterable[Verdict]]:
    def check(subject: Subject) -> Iterable[Verdict]:
        cls, program, entries = subject.owner, subject.program, subject.parsed.parameters
        # A written `__init__` has its class's docstring as a subject of its own.
        if not entries or not isinstance(cls, Class) or "__init__" in cls.flow.bindings:
            return
        signature = constructor_of(program, cls)
        if signature is None:
            yield Silence(cls.name, "its constructor is made by code that could not be followed")
            return
        family = [base for base in program.ancestors(cls) if isinstance(base, Class)]
        for verdict in compare(subject, signature):
            name = verdict.subject
            if not isinstance(verdict, Silence) and (
                why := _excuse(subject, family, signature, name)
            ):
                yield Silence(name, why)
            else:
                yield verdict

    return check


def _excuse(subject: Subject, family: list[Class], signature: Signature, name: str) -> str | None:
    """Say how the class may give a name a meaning that its constructor does not show."""
    constructor = signature.function
    if parameter := signature.named(name):
        home = constructor.parent if constructor else signature.scope_of(parameter)
        for base in family:
            for scope, _ in assignments(base, name):
                is_later = scope.name.endswith("post_init__")
                if is_later or (base is not home and scope is base and base is family[0]):
                    return f"`{base.name}` gives it another value"
        return None
    strays = {entry.name for entry in subject.parsed.parameters if not signature.named(entry.name)}
    for base in family:
        methods = [method for method in base.module.functions if method.parent is base]
        # One such entry shows that the list is not of the constructor alone.
        wanted = strays if base is family[0] and constructor else {name}
        if any(
            parameter.name in wanted or (method.name, parameter.kind) == ("__call__", "kwargs")
            for method in methods
            for parameter in method.parameters
        ):
            return f"the entries may be for a method of `{base.name}`"
        if name in base.flow.bindings:
            return f"it is an attribute of `{base.name}`"
        bodies = (base.body, *(method.body for method in methods if method.facts.decorators))
        if any(n.op == "str" and n.text == name for body in bodies for n in walk(body)):
            return f"`{base.name}` may take it as an alias"
    return None


EXTENSIONS = (
    Extension(
        "unknown-parameter",
        ("class",),
        _on_constructor(unknown_parameter.compare),
        "A class's docstring is compared with the constructor that really runs: its own, an "
        "inherited one, or one made of fields by dataclasses, attrs, pydantic, msgspec, "
        "`NamedTuple`, `TypedDict` or `dataclass_transform`.",
        should_fail=(
            '''
from dataclasses import dataclass

@dataclass
class Tyre:
    """A tyre.

    Args:
        maker: Who made it.
    """

    brand: str
''',
        ),
    ),
    Extension("wrong-default", ("class",), _on_constructor(wrong_default.compare)),
    Extension("wrong-type", ("class",), _on_constructor(wrong_type.compare)),
    Extension("wrong-choice", ("class",), _on_constructor(wrong_choice.compare)),
)
