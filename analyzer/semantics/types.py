"""What class a documented type means, and whether it can agree with a value. In doubt, it can."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING

from suite_static.analyzer.docstrings import DocType, TypeTerm, parse_docstring, read_type
from suite_static.analyzer.semantics.flow import Site
from suite_static.analyzer.semantics.roles import is_protocol
from suite_static.analyzer.semantics.scopes import Class, Function, Scope
from suite_static.analyzer.semantics.values import (
    ARRAYS,
    CALLABLE,
    GENERATOR,
    ITERATOR,
    NONE,
    UNKNOWN,
    ClassRef,
    ClassValue,
    Foreign,
    FunctionValue,
    Instance,
    Value,
    Values,
    is_certain,
    union,
)
from suite_static.analyzer.syntax.nodes import Node
from suite_static.analyzer.syntax.type_strings import parse_type_string

if TYPE_CHECKING:
    from suite_static.analyzer.semantics.program import Program

_ITERABLE, _MAPPING = "collections.abc.Iterable", "collections.abc.Mapping"
_NUMBERS = ("float", "int", "numbers.Number", "decimal.Decimal")
_CLASSES: dict[str, tuple[str, ...]] = {
    "str": ("str", "collections.UserString"),
    "string": ("str", "bytes", "collections.UserString"),
    "bytes": ("bytes", "bytearray", "memoryview"),
    "int": ("int", "numbers.Integral"),
    "float": _NUMBERS,
    "number": (*_NUMBERS, "complex"),
    "bool": ("bool",),
    "list": ("list", "collections.UserList"),
    "tuple": ("tuple",),
    "dict": ("dict", _MAPPING),
    "set": ("set", "collections.abc.Set"),
    "array": ("list", "tuple", "range", "array.array", "bytearray", *ARRAYS),
    "iterator": (ITERATOR, "collections.abc.AsyncIterator"),
    "iterable": (_ITERABLE, "collections.abc.AsyncIterable", *ARRAYS),
    "callable": (CALLABLE, "type", "functools.partial"),
    "none": ("None",),
}
"""For each kind of `TypeTerm`, the classes that it covers."""
_SPECIAL_METHODS = {
    kind: methods
    for kinds, methods in {
        "list tuple set array iterable": ("__iter__", "__getitem__", "__aiter__"),
        "dict": ("__getitem__", "keys"),
        "iterator": ("__next__", "__iter__", "__anext__", "__aiter__"),
        "callable": ("__call__",),
        "int float number": ("__int__", "__index__", "__float__"),
    }.items()
    for kind in kinds.split()
}
"""With one of these, a class of the project passes for that kind."""
_PROTOCOLS = {"iterator": "__next__", "iterable": "__iter__", "callable": "__call__"}
_COLLECTIONS = ("list", "tuple", "set", "array", "iterator", "iterable")
_SCALARS = ("int", "float", "number", "bool")
_STRUCTURAL = ("TypedDict", "Interface", "?")
_USUAL_ALIASES = {"np": "numpy", "pd": "pandas", "xr": "xarray"}
_LIBRARIES = {*_USUAL_ALIASES, *_USUAL_ALIASES.values()}
_USUAL_CLASSES = {
    name.rpartition(".")[2]: name
    for name in (
        *("numpy.ndarray", "pandas.DataFrame", "pandas.Series", "pathlib.Path", "uuid.UUID"),
        *("datetime.datetime", "datetime.timedelta", "decimal.Decimal", "io.BytesIO"),
        *("collections.OrderedDict", "collections.defaultdict", "collections.deque"),
    )
}
"""What a bare name means in a docstring whose module does not import it."""


def find_class(program: Program, scope: Scope, name: str) -> ClassRef | None:
    """Find the class that a docstring names: in scope, by its full name, or nearby."""
    for found in _meanings(program, scope, name):
        classes = {_as_class(program, value) for value in found}
        if len(classes) == 1 and None not in classes:
            return classes.pop()
        # A function or a module may share a class's name, but an alias or a variable hides it.
        if found and not all(isinstance(value, Foreign | FunctionValue) for value in found):
            return None
    return None


def is_unknown_name(program: Program, name: str) -> bool:
    """Tell whether a name is in no code of the project, nor in the standard library."""
    return not program.occurs(name, "code") and not program.occurs(name, "stdlib")


def _meanings(program: Program, scope: Scope, name: str) -> Iterator[Values]:
    module, (first, dot, rest) = scope.module, name.partition(".")
    last = name.rpartition(".")[2]
    yield program.lookup(scope, name)
    if last.lstrip("_")[:1].isupper() or dot:
        package = module.name
        while package := package.rpartition(".")[0]:
            yield tuple(v for v in program.imported(module, f"{package}.{name}") if _is_own(v))
    if dot:
        found = program.imported(module, f"{_USUAL_ALIASES.get(first, first)}.{rest}")
        if all(map(_is_own, found)) or first in _LIBRARIES or not program.defines(last):
            yield found
    if not last.islower():
        yield tuple(map(ClassValue, program.classes_named(module, last)))
    if name in _USUAL_CLASSES:
        yield (Foreign(_USUAL_CLASSES[name]),)


def _is_own(value: Value) -> bool:
    return isinstance(value, ClassValue)


def _as_class(program: Program, value: Value) -> ClassRef | None:
    if not isinstance(value, Foreign):
        return value.cls if isinstance(value, ClassValue) else None
    name = _array_class(value.name) or program.canonical_name(value.name)
    is_class = name in ARRAYS or program.is_class(name)
    is_spelled_as_one = "." in name and class_name(name)[:1].isupper()
    return name if is_class or (is_class is None and is_spelled_as_one) else None


def _array_class(name: str) -> str | None:
    """Give an array's class its short name, whichever of its package's modules defines it."""
    short = f"{name.partition('.')[0]}.{class_name(name)}".replace("NDArray", "ndarray")
    return short if short in ARRAYS else None


def resolve_type(program: Program, scope: Scope, documented: DocType) -> Values:
    """List the values that a documented type stands for."""
    if documented.vague or documented.ambiguous:
        return UNKNOWN
    terms = _terms(documented)
    return union(_resolve_term(program, scope, term) for term in terms) or UNKNOWN


def _resolve_term(program: Program, scope: Scope, term: TypeTerm) -> Values:
    if term.is_plural or term.kind in ("number", "array", "iterable", "callable"):
        return UNKNOWN
    is_word = term.kind and not _is_shadowed(program, scope, term)
    cls = _CLASSES[term.kind][0] if term.kind and is_word else find_class(program, scope, term.name)
    if cls is None or cls == "object":
        return UNKNOWN
    items = tuple(resolve_type(program, scope, argument) for argument in term.arguments)
    if term.length:
        return (Instance(cls, items or (UNKNOWN,) * term.length, fixed=True),)
    return (Instance(cls, items if len(items) == (2 if cls == "dict" else 1) else ()),)


def documented_parameter(program: Program, function: Function, name: str) -> Values:
    """Give the values that a function's docstring allows for a parameter; none if it is unclear."""
    entries = (entry for text in function.docstrings for entry in parse_docstring(text).parameters)
    written = next((entry.type.text for entry in entries if entry.name == name), "")
    documented = read_type(written)
    # A function of numbers mostly takes arrays of them too, and one of lists any collection.
    if not written or documented.kinds & {"float", "int", "bool", "list", "tuple", "string"}:
        return ()
    values = resolve_type(program, function, documented)
    return values if is_certain(values) and values != (NONE,) else ()


def can_agree(
    program: Program, scope: Scope, documented: DocType, values: Values, loose: bool = False
) -> bool:
    """Tell whether any of the values can be of a type that is documented in `scope`.

    `loose` is for arguments: any collection will do for another, and any number for another.
    """
    comparison = _Comparison(program, scope, loose)
    return not values or any(comparison.allows(documented, value) for value in values)


def same_words(documented: DocType, annotation: Node) -> bool:
    """Settle the usual case, where both say the same, without reading any other file."""
    said, written = _words(documented), _written_words(annotation)
    is_sized = any(term.length for term in documented.terms)
    return said == written or (said == written[:1] and not is_sized)


def _words(documented: DocType) -> list[str]:
    terms = (term for term in documented.terms if term.kind != "none")
    return [w for t in terms for w in (t.kind or t.last_name, *chain(*map(_words, t.arguments)))]


def _written_words(node: Node) -> list[str]:
    node = parse_type_string(node.text) if node.op == "str" else node
    if node.op not in ("name", "attr"):
        return [word for child in node.children for word in _written_words(child)]
    return [] if node.text in ("Optional", "Union") else [TypeTerm(node.text).kind or node.text]


def class_name(cls: ClassRef) -> str:
    return cls.name if isinstance(cls, Class) else cls.rpartition(".")[2]


def describe(values: Values) -> str:
    """Name the classes of `values` with any known items: "list[str] or None"."""
    return " or ".join(dict.fromkeys(map(_describe, values)))


def spelled(values: Values) -> str:
    """Do the same for a finding, whose reader knows unknown items as `Any`."""
    return describe(values).replace("?", "Any")


def _describe(value: Value) -> str:
    if not isinstance(value, Instance):
        return "something unknown" if not is_certain((value,)) else "a callable"
    if not any(map(is_certain, value.items)):
        return f"a tuple of {len(value.items)}" if value.fixed else class_name(value.cls)
    items = (describe(item) if is_certain(item) else "?" for item in value.items)
    return f"{class_name(value.cls)}[{', '.join(items)}]"


def _terms(documented: DocType) -> list[TypeTerm]:
    """List the alternatives, plain words first: those are settled without reading another file."""
    literals = (
        "string" if choice[0] in "'\"" else "bool" if choice in ("True", "False") else "number"
        for choice in documented.choices
    )
    return sorted([*documented.terms, *map(TypeTerm, literals)], key=lambda term: not term.kind)


def _is_shadowed(program: Program, scope: Scope, term: TypeTerm) -> bool:
    """Tell whether a word such as "Function" or "String" is a class of the project's own."""
    return term.name[0].isupper() and isinstance(find_class(program, scope, term.name), Class)


@dataclass(frozen=True)
class _Comparison:
    program: Program
    scope: Scope
    loose: bool

    def allows(self, documented: DocType, value: Value) -> bool:
        terms = _terms(documented)
        if documented.vague or not terms:
            return True
        if isinstance(value, FunctionValue):
            return any(term.kind in (None, "callable") or self._is_shadowed(term) for term in terms)
        if not isinstance(value, Instance):
            return True
        if value.cls == "None":
            return documented.optional or any(term.kind in (None, "none") for term in terms)
        return any(self._fits(term, value) for term in terms) or self._is_proxy(value.cls)

    def _fits(self, term: TypeTerm, value: Instance) -> bool:
        if term.last_name.lower() in ("any", "object"):
            return True
        if term.last_name.lower() == class_name(value.cls).lower():
            return self._items_fit(term, value)
        if term.kind is None:
            cls = find_class(self.program, self.scope, term.name)
            return cls is None or self._may_be_instance(value, cls, term.last_name)
        if self._is_of_kind(value, term.kind):
            return self._items_fit(term, value)
        return self._is_shadowed(term)

    def _is_shadowed(self, term: TypeTerm) -> bool:
        return _is_shadowed(self.program, self.scope, term)

    def _is_of_kind(self, value: Instance, kind: str) -> bool:
        ancestors = self._ancestors(value.cls)
        if value.literal and value.literal.op == "number" and kind in ("int", "bool"):
            return _is_whole(value.literal.text, largest=1 if kind == "bool" else None)
        if any(cls in ancestors for cls in _CLASSES[kind]) or self._hides_bases(value.cls):
            return True
        if any(cls in ARRAYS for cls in ancestors):
            # An array stands in for each of its numbers, and a table is indexed like a mapping.
            is_table = value.cls != "numpy.ndarray" and kind == "dict"
            return kind in _SCALARS or is_table or (self.loose and kind in _COLLECTIONS)
        if self.loose and kind in _SCALARS and any(cls in ancestors for cls in _NUMBERS):
            return kind != "bool" or "int" in ancestors
        if self.loose and kind in _COLLECTIONS[:-1] and self._is_of_kind(value, "iterable"):
            return not any(cls in ancestors for cls in ("str", "bytes", _MAPPING))
        if isinstance(value.cls, Class):
            methods = _SPECIAL_METHODS.get(kind, ())
            if any(self.program.attribute(value, name) for name in methods):
                return True
        elif kind in _PROTOCOLS and self.program.stdlib_has(f"{value.cls}.{_PROTOCOLS[kind]}"):
            return True
        # What is declared as an `Iterable` may well be a list.
        narrower = () if value.literal else _CLASSES[kind]
        return self._is_structural(value.cls) or any(
            value.cls in self._ancestors(cls) for cls in narrower if cls != "bool"
        )

    def _may_be_instance(self, value: Instance, documented: ClassRef, written: str) -> bool:
        actual, ancestors = value.cls, self._ancestors(value.cls)
        names = {class_name(cls) for cls in ancestors}
        if class_name(documented) in names or actual in self._ancestors(documented):
            return True
        if self._is_structural(documented) or self._is_structural(actual):
            return True
        if isinstance(documented, str):
            return self._may_be_outside_class(value, documented)
        if isinstance(actual, str):
            is_abstract = actual.startswith("collections.abc.") and (
                actual != GENERATOR or self._is_of_kind(Instance(documented), "iterator")
            )
            # A base that cannot be read may be the collection that an argument is declared as.
            may_derive = self.loose and actual in _COLLECTIONS and self._hides_bases(documented)
            is_open = is_abstract or may_derive or self._hides_bases(actual)
            return is_open or _is_namespace(documented)
        # `AsyncFile` is named after `File`, and stands in for it.
        if any(name in actual.name or actual.name in name for name in (documented.name, written)):
            return True
        # A class may inherit from both.
        heirs = self.program.subclasses(actual)
        return "?" in ancestors or any(documented in self._ancestors(heir) for heir in heirs)

    def _may_be_outside_class(self, value: Instance, documented: str) -> bool:
        if self._hides_bases(value.cls):
            return True
        if documented in ARRAYS:
            is_wider = class_name(value.cls) in ("Iterable", "Collection", "Sequence")
            is_scalar = value.cls in ("float", "int") and not documented.startswith("pandas.")
            kinds = ["float", "iterable"] if self.loose else []
            return is_wider or is_scalar or any(self._is_of_kind(value, kind) for kind in kinds)
        if not self.program.is_class(documented):
            # Unread, it may be an alias, or stand for whatever can be converted to it.
            return self.loose or isinstance(value.cls, Class) or value.cls not in _CLASSES
        kinds = [kind for kind, classes in _CLASSES.items() if documented in classes]
        is_stream = any(str(cls).startswith("io.") for cls in self._ancestors(documented))
        is_abstract = documented.startswith("collections.abc.")
        return is_stream or (is_abstract and any(self._is_of_kind(value, k) for k in kinds))

    def _items_fit(self, term: TypeTerm, value: Instance) -> bool:
        if value.fixed and term.kind == "tuple" and term.length:
            if term.length != len(value.items):
                return self.loose and not term.arguments
            pairs = [*zip(term.arguments, value.items, strict=False)]
        elif isinstance(value.cls, Class) or value.cls in ARRAYS or term.length:
            pairs = []
        elif term.kind == "dict" and len(term.arguments) == len(value.items) == 2:
            pairs = [*zip(term.arguments, value.items, strict=True)]
        elif term.kind in _COLLECTIONS and len(term.arguments) == 1:
            is_plain = value.fixed or len(value.items) == 1
            pairs = [(term.arguments[0], union(value.items))] if is_plain else []
        else:
            pairs = []
        return all(self._allows_any(documented, items) for documented, items in pairs)

    def _allows_any(self, documented: DocType, items: Values) -> bool:
        # None holds a place until the real item comes.
        given = [item for item in items if not (isinstance(item, Instance) and item.cls == "None")]
        return not given or any(self.allows(documented, item) for item in given)

    def _ancestors(self, cls: ClassRef) -> tuple[ClassRef, ...]:
        found = self.program.ancestors(cls)
        return tuple((isinstance(base, str) and _array_class(base)) or base for base in found)

    def _hides_bases(self, cls: ClassRef) -> bool:
        """Tell whether a class is, or derives from, one that cannot be read."""
        outside = (base for base in self._ancestors(cls) if isinstance(base, str))
        return any(base not in ARRAYS and not self.program.is_class(base) for base in outside)

    def _is_structural(self, cls: ClassRef) -> bool:
        """Tell whether a class has instances that do not derive from it."""
        if isinstance(cls, str):
            name = class_name(cls)
            is_loose = name.endswith(("Like", "Hashable", "Sized", "Container", "ContextManager"))
            return is_loose or cls == "object" or cls.startswith(("typing.", "numbers."))
        return is_protocol(cls) or any(class_name(b) in _STRUCTURAL for b in self._ancestors(cls))

    def _is_proxy(self, cls: ClassRef) -> bool:
        """Tell whether a class hands attributes on to another object, and so stands in for it."""
        methods = (method for base in self.program.own_ancestors(cls) for method in base.methods)
        return any(
            not method.flow.returns or any(map(_reads_another, method.flow.calls))
            for method in methods
            if method.name in ("__getattr__", "__getattribute__")
        )


def _reads_another(site: Site) -> bool:
    is_lookup = "getattr" in site.node.callee.text
    return is_lookup and any(given.text != "self" for given in site.node.arguments[:1])


def _is_namespace(cls: Class) -> bool:
    """Tell whether a class only lists constants, so that its name stands for any of them."""
    bindings = [binding for found in cls.flow.bindings.values() for binding in found]
    is_listed = [binding.kind == "assign" and binding.name.isupper() for binding in bindings]
    return sum(is_listed) * 2 > len(is_listed)


def _is_whole(written: str, largest: int | None) -> bool:
    try:
        number = float(written)
    except ValueError:
        return largest is None  # Hexadecimal and its like.
    return number.is_integer() and (largest is None or number <= largest)
