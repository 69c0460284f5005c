"""The constructor that runs when a class is called: written, inherited or generated."""

from __future__ import annotations

from collections.abc import Iterator

from suite_static.analyzer.semantics.constants import literal
from suite_static.analyzer.semantics.naming import CONSTRUCTORS
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Class, Function, Scope
from suite_static.analyzer.semantics.signatures import Call, Signature, signature_of
from suite_static.analyzer.semantics.values import ClassRef, ClassValue, Foreign, FunctionValue
from suite_static.analyzer.syntax.facts import Parameter
from suite_static.analyzer.syntax.nodes import EMPTY, walk

_FIELD_DECORATORS = {
    "dataclasses": ("dataclass",),
    "pydantic": ("dataclass",),
    "attr": ("s", "attrs", "define", "frozen", "mutable", "dataclass"),
    "attrs": ("define", "frozen", "mutable"),
}
_FIELD_BASES = {
    "typing": ("NamedTuple", "TypedDict"),
    "typing_extensions": ("NamedTuple", "TypedDict"),
    "pydantic": ("BaseModel", "GenericModel"),
    "msgspec": ("Struct",),
}
"""Both by library, so that it need not be installed."""
_EMPTY_BASES = ("abc.ABC", "typing.Generic", "typing.Protocol")
_UNANNOTATED_FIELDS = ("ib", "attrib", "field")
_NO_FIELDS = ("ClassVar", "KW_ONLY")


def constructor_of(program: Program, cls: Class) -> Signature | None:
    """Give what a call of the class fills in. None if code that we cannot see decides that."""
    order = program.ancestors(cls)
    family = [base for base in order if isinstance(base, Class)]
    if any(_is_called_specially(program, base) for base in family):
        return None
    for place, base in enumerate(order):
        if isinstance(base, str):
            if _is_among(base, _FIELD_BASES):
                # Bases further on may add fields of their own.
                is_seen = all(_is_plain(program, later) for later in order[place:])
                return _generated(cls, family) if is_seen else None
            if base not in _EMPTY_BASES:
                return None
        elif written := _written(base):
            return signature_of(written)
        elif base.flow.bindings.keys() & CONSTRUCTORS:
            return None
        elif fields := tuple_fields(base):
            return Signature(fields, base)
        elif _generates(program, base):
            if not all(_is_plain(program, later) for later in order[place:]):
                return None
            return _generated(
                cls, [b for b in family[family.index(base) :] if _has_fields(program, b)]
            )
        elif base.facts.decorators and any(fields_of(base)):
            return None  # A decorator that we do not know may make a dataclass.
    return None


def fields_of(cls: Class) -> Iterator[Parameter]:
    """List what a class body declares as fields. A default may still be a `field(...)` call."""
    for name, bindings in cls.flow.bindings.items():
        binding = bindings[-1]
        annotation = next((b.annotation for b in bindings if b.annotation), None)
        value = binding.node if binding.kind == "assign" and not binding.path else None
        if annotation:
            is_field = not any(part.text in _NO_FIELDS for part in walk(annotation))
        else:
            is_field = bool(
                value and value.op == "call" and value.callee.text in _UNANNOTATED_FIELDS
            )
        if is_field:
            yield Parameter(
                name, "positional", (annotation or binding.node).line, annotation, value
            )


def tuple_fields(cls: Class) -> tuple[Parameter, ...]:
    """List the fields of a class whose one base is `namedtuple("Point", "x y")`."""
    base, *others = cls.facts.bases or (EMPTY,)
    made = cls.module.flow.bindings.get(base.text, []) if base.op == "name" else []
    base = made[0].node if len(made) == 1 else base
    if others or base.op != "call" or base.callee.text != "namedtuple" or not base.arguments[1:]:
        return ()
    names = literal(base.arguments[1])
    names = names.replace(",", " ").split() if isinstance(names, str) else names
    if not isinstance(names, list | tuple):
        return ()
    # Defaults may be set afterwards, so each field has one that is unknown.
    return tuple(Parameter(str(name), "positional", base.line, None, EMPTY) for name in names)


def _generated(cls: Class, family: list[Class]) -> Signature:
    fields: dict[str, Parameter] = {}
    homes: dict[str, Scope] = {}
    for base in reversed(family):
        for field in fields_of(base):
            fields[field.name], homes[field.name] = field, base
    return Signature(tuple(fields.values()), cls, None, homes)


def _written(cls: Class) -> Function | None:
    for name in CONSTRUCTORS:
        bodies = [m for m in cls.methods if m.name == name and not m.is_overload]
        if bodies:
            return bodies[0] if len(bodies) == 1 else None
    return None


def _has_fields(program: Program, cls: Class) -> bool:
    return bool(cls.facts.decorators) or _generates(program, cls)


def _generates(program: Program, cls: Class) -> bool:
    """Tell whether a decorator, a base or a metaclass gives the class an `__init__` of fields."""
    for decorator in cls.facts.decorators:
        switch = Call(cls, decorator.arguments).keyword("init")
        for value in () if switch else program.infer(cls.parent, decorator.callee):
            if isinstance(value, Foreign) and _is_among(value.name, _FIELD_DECORATORS):
                return True
            if isinstance(value, FunctionValue) and _is_transform(value.function):
                return True
    bases = [base for base in program.ancestors(cls)[1:] if isinstance(base, Class)]
    makers = [*bases, *(meta for base in bases for meta in _metaclasses(program, base))]
    return any(isinstance(maker, Class) and _is_transform(maker) for maker in makers)


def _is_transform(definition: Class | Function) -> bool:
    variants = definition.module.named[definition.name]  # It may stand on any one overload.
    return any("dataclass_transform" in variant.decorator_names for variant in variants)


def _metaclasses(program: Program, cls: Class) -> Iterator[ClassRef]:
    written = Call(cls, cls.facts.bases).keyword("metaclass")
    for value in program.infer(cls.parent, written) if written else ():
        if isinstance(value, ClassValue):
            yield from program.ancestors(value.cls)
        else:
            yield value.name if isinstance(value, Foreign) else "?"


def _is_called_specially(program: Program, cls: Class) -> bool:
    return any(
        "__call__" in meta.flow.bindings
        if isinstance(meta, Class)
        else meta not in ("type", "abc.ABCMeta")
        for meta in _metaclasses(program, cls)
    )


def _is_plain(program: Program, base: ClassRef) -> bool:
    """Tell whether a base can have no fields that we cannot see."""
    if isinstance(base, Class):
        return True
    library = base.partition(".")[0]
    return library in _FIELD_BASES or (
        base != "?" and ("." not in base or bool(program.stdlib_has(library)))
    )


def _is_among(name: str, table: dict[str, tuple[str, ...]]) -> bool:
    return name.rpartition(".")[2] in table.get(name.partition(".")[0], ())
