"""Decide whether a documented type can agree with what the code has. In doubt, it can."""

import collections
import datetime
import numbers
import pathlib
from collections import abc
from collections.abc import Iterator
from dataclasses import dataclass

from suite_static.analyzer.docstrings import DocType, TypeTerm
from suite_static.analyzer.rules._parameters import has_word
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Class, Scope
from suite_static.analyzer.semantics.values import (
    ClassRef,
    ClassValue,
    FunctionValue,
    Instance,
    Value,
    Values,
    is_certain,
)
from suite_static.analyzer.syntax.nodes import Node, walk

_ABSTRACT = (
    "Iterable Iterator Generator Sequence MutableSequence Mapping MutableMapping Set MutableSet "
    "Collection Callable AsyncIterable AsyncIterator AsyncGenerator Awaitable Coroutine KeysView "
    "ValuesView ItemsView"
)
_BUILTINS = (str, bytes, bytearray, int, float, complex, bool, list, tuple, dict, set, frozenset)
_LIBRARY = (
    *(collections.OrderedDict, collections.defaultdict, collections.Counter, collections.deque),
    *(datetime.datetime, datetime.date, datetime.timedelta, numbers.Integral, numbers.Real),
)
KNOWN_CLASSES: dict[str, type] = {
    **{cls.__name__: cls for cls in (*_BUILTINS, range)},
    **{f"{cls.__module__}.{cls.__name__}": cls for cls in _LIBRARY},
    **{f"collections.abc.{name}": getattr(abc, name) for name in _ABSTRACT.split()},
    **dict.fromkeys(("map", "filter", "zip", "enumerate", "reversed"), abc.Iterator),
    "pathlib.Path": pathlib.Path,
    "None": type(None),
}
"""The classes from outside a project whose relations we know."""

_MEANINGS: dict[str, tuple[type, ...]] = {
    "str unicode": (str,),
    "string": (str, bytes),
    "bytes bytestring bytearray": (bytes, bytearray),
    "int integer": (int,),
    "float double": (float, int),
    "number numeric": (numbers.Number,),
    "bool boolean": (bool,),
    "list": (list,),
    "tuple": (tuple,),
    "dict dictionary mapping": (abc.Mapping,),
    "set frozenset": (abc.Set,),
    "iterator generator": (abc.Iterator, abc.AsyncIterator),
    "iterable sequence": (abc.Iterable, abc.AsyncIterable),
    "callable function": (abc.Callable,),  # type: ignore[dict-item]
    "none nonetype": (type(None),),
}
_WORDS = {word: classes for words, classes in _MEANINGS.items() for word in words.split()}
_SPECIAL_METHODS = {
    "list tuple set frozenset iterable sequence": ("__iter__", "__getitem__", "__aiter__"),
    "dict dictionary mapping": ("__getitem__", "keys"),
    "iterator generator": ("__next__", "__iter__", "__anext__", "__aiter__"),
    "callable function": ("__call__",),
    "int integer float double number numeric": ("__int__", "__index__", "__float__"),
}
_DUCKS = {word: names for words, names in _SPECIAL_METHODS.items() for word in words.split()}
_COLLECTIONS = ("list", "tuple", "set", "frozenset", "iterator", "generator")
_HARMLESS_BASES = ("abc.ABC", "typing.Generic", "object")


def builtin_word(term: TypeTerm) -> str | None:
    """Give "list" for `list`, `List`, `typing.List` or "lists"; None for a word we don't know."""
    word = term.name.removeprefix("typing.").removeprefix("collections.abc.").lower()
    return next((each for each in (word, word.removesuffix("s")) if each in _WORDS), None)


def class_name(cls: ClassRef) -> str:
    return cls.name if isinstance(cls, Class) else cls.rpartition(".")[2]


def describe(values: Values) -> str:
    """Name the classes of `values` for a message: "int or None"."""
    names = (class_name(each.cls) if isinstance(each, Instance) else "callable" for each in values)
    return " or ".join(dict.fromkeys(names))


def with_items(values: Values) -> str:
    """Do as `describe` does, with the items where any are known: "tuple[str, ?]"."""
    only = values[0]
    if len(values) > 1 or not isinstance(only, Instance):
        return describe(values)
    if not any(map(is_certain, only.items)):
        return f"a tuple of {len(only.items)}" if only.fixed else describe(values)
    items = (describe(each) if is_certain(each) else "?" for each in only.items)
    return f"{describe(values)}[{', '.join(items)}]"


def shown(documented: DocType) -> str:
    """Write a documented type for a message."""
    return " or ".join([*map(_shown_term, documented.terms), *documented.choices])


def _shown_term(term: TypeTerm) -> str:
    if term.arguments and not any(each.vague for each in term.arguments):
        return f"{term.name}[{', '.join(map(shown, term.arguments))}]"
    return f"a tuple of {term.length}" if term.length else term.name


def share_a_name(documented: DocType, annotation: Node) -> bool:
    """Settle the usual case, where both say the same, without reading any other file."""
    written = " ".join(node.text for node in walk(annotation)).lower()

    def names(each: DocType) -> Iterator[str]:
        for term in each.terms:
            yield builtin_word(term) or term.name.rpartition(".")[2].lower()
            for argument in term.arguments:
                yield from names(argument)

    return all(has_word(written, name) for name in names(documented) if name != "none")


def can_agree(
    program: Program, scope: Scope, documented: DocType, values: Values, loose: bool = False
) -> bool:
    """Tell whether any of the values can be of the documented type.

    With `loose`, any collection will do for any other, as it mostly does for an argument.
    """
    matcher = Matcher(program, scope, loose)
    return not values or any(matcher.allows(documented, value) for value in values)


@dataclass(frozen=True)
class Matcher:
    program: Program
    scope: Scope
    """Where the documented names are looked up."""
    loose: bool = False

    def allows(self, documented: DocType, value: Value) -> bool:
        if documented.vague or not (documented.terms or documented.choices):
            return True
        if documented.optional and isinstance(value, Instance) and value.cls == "None":
            return True
        terms = [*documented.terms, *map(_term_of_choice, documented.choices)]
        # Plain words first: they are settled without reading another file.
        terms.sort(key=lambda term: builtin_word(term) is None)
        return any(self.fits(term, value) for term in terms)

    def fits(self, term: TypeTerm, value: Value) -> bool:
        word = builtin_word(term)
        if term.name.rpartition(".")[2].lower() in ("any", "object"):
            return True
        if isinstance(value, FunctionValue):
            return word in (None, "callable", "function") or self._is_shadowed(term)
        if not isinstance(value, Instance):
            return True
        if term.name.rpartition(".")[2].lower() == class_name(value.cls).lower():
            return self._items_fit(term, value)
        if self._is_proxy(value.cls):
            return True
        if word is None:
            return self._fits_class(term.name, value.cls)
        if self._fits_word(word, value):
            return self._items_fit(term, value)
        return self._is_shadowed(term)

    def project_class(self, name: str) -> Class | None:
        """Find the class that a docstring names: in scope, or else in a package around it."""
        if not name.rpartition(".")[2].lstrip("_")[:1].isupper():
            return None
        found = self.program.lookup(self.scope, name)
        module, package = self.scope.module, self.scope.module.name
        if not found and "." in name:
            found = self.program.imported(module, name)
        while not found and (package := package.rpartition(".")[0]):
            found = self.program.imported(module, f"{package}.{name}")
        return found[0].cls if len(found) == 1 and isinstance(found[0], ClassValue) else None

    def _is_proxy(self, cls: ClassRef) -> bool:
        """Tell whether a class hands attributes on, and so may stand in for any other."""
        own = (each for each in self.program.ancestors(cls) if isinstance(each, Class))
        return any({"__getattr__", "__getattribute__"} & each.flow.bindings.keys() for each in own)

    def _is_shadowed(self, term: TypeTerm) -> bool:
        """Tell whether a word such as "Function" or "String" is a class of the project's own."""
        return term.name[0].isupper() and self.project_class(term.name) is not None

    def _fits_word(self, word: str, value: Instance) -> bool:
        if isinstance(value.cls, Class):
            bases = self._foreign_bases(value.cls)
            return any(self._fits_word(word, Instance(base)) for base in bases) or any(
                self.program.attribute(value, name) for name in _DUCKS.get(word, ())
            )
        actual = KNOWN_CLASSES.get(value.cls)
        if actual is None:
            return True
        if value.literal and value.literal.op == "number" and word.startswith(("int", "bool")):
            return _is_whole(value.literal.text, largest=1 if word.startswith("bool") else None)
        is_collection = issubclass(actual, abc.Iterable) and not issubclass(actual, str | bytes)
        if self.loose and word in _COLLECTIONS and is_collection:
            return not issubclass(actual, abc.Mapping)
        return any(issubclass(actual, each) or issubclass(each, actual) for each in _WORDS[word])

    def _items_fit(self, term: TypeTerm, value: Instance) -> bool:
        if value.fixed and term.length not in (None, len(value.items)):
            return False
        if value.cls not in ("list", "set", "dict", "tuple") or value.fixed:
            return True
        if len(term.arguments) != len(value.items) or builtin_word(term) != value.cls:
            return True
        return all(
            not items or any(self.allows(argument, item) for item in items)
            for argument, items in zip(term.arguments, value.items, strict=True)
        )

    def _fits_class(self, name: str, actual: ClassRef) -> bool:
        if isinstance(actual, str) and actual not in KNOWN_CLASSES:
            return True
        documented = self.project_class(name)
        if documented is None or self._foreign_bases(documented):
            return True
        if isinstance(actual, str):
            return actual.startswith("collections.abc.")
        if self._foreign_bases(actual):
            return True
        ancestors = self.program.ancestors
        if documented.name in map(class_name, ancestors(actual)) or actual in ancestors(documented):
            return True
        # A class may inherit from both.
        return any(documented in ancestors(each) for each in self.program.subclasses(actual))

    def _foreign_bases(self, cls: Class) -> list[str]:
        bases = self.program.ancestors(cls)
        return [base for base in bases if isinstance(base, str) and base not in _HARMLESS_BASES]


def _term_of_choice(choice: str) -> TypeTerm:
    if choice[0] in "'\"":
        return TypeTerm("string")
    return TypeTerm("bool" if choice in ("True", "False") else "number")


def _is_whole(written: str, largest: int | None) -> bool:
    try:
        number = float(written)
    except ValueError:
        return largest is None  # Hexadecimal and its like.
    return number.is_integer() and (largest is None or number <= largest)
