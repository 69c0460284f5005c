"""Where a live function or class was written: in a file, or in a notebook's cell."""

import inspect
import linecache
import os
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import dedent
from types import CodeType, FunctionType, ModuleType

from suite_static.testing.testers.unwrapping import is_a, methods_of, stored, unwrapped


@dataclass(frozen=True)
class Origin:
    filename: str
    qualname: str
    line: int | None = None
    """A function's first line, or any line of a class."""
    source: str | None = None
    """The text, when no file holds it."""


def origin_of(thing: FunctionType | type) -> Origin | None:
    """Find the source, or give None if there is none."""
    qualname = _qualname(thing).replace(".<locals>", "")
    function = next(iter(_functions_in(thing)), None)
    if function is None:
        path = stored(sys.modules.get(stored(thing, "__module__")), "__file__")
        line = stored(thing, "__dict__").get("__firstlineno__")
        return Origin(path, qualname, line) if _is_source_file(path) else None
    code = function.__code__
    if path := _file_of(function):
        return Origin(path, qualname, code.co_firstlineno)
    if cell := "".join(_cell_of(function)):
        source = "\n".join([cell, *_from_other_cells(thing, function)])
        return Origin(code.co_filename, qualname, code.co_firstlineno, source)
    return None


def _qualname(thing: FunctionType | type) -> str:
    # A decorator can rename a function, but not its code.
    if is_a(thing, FunctionType):
        return thing.__code__.co_qualname
    return str(stored(thing, "__qualname__"))


def _functions_in(thing: object) -> list[FunctionType]:
    if is_a(thing, FunctionType):
        return [thing]
    return methods_of(thing) if is_a(thing, type) else []


def _is_source_file(path: object) -> bool:
    is_text = isinstance(path, str) and not path.endswith((".pyc", ".so", ".pyd", ".ipynb"))
    return is_text and os.path.isfile(str(path))


def _file_of(function: FunctionType) -> str | None:
    compiled, loaded = function.__code__.co_filename, str(function.__globals__.get("__file__"))
    # Frozen and moved modules, and scripts that change folder, are not where they were compiled.
    same = compiled.startswith("<frozen ") or os.path.basename(compiled) == os.path.basename(loaded)
    return next(filter(_is_source_file, [compiled, loaded] if same else [compiled]), None)


def _cell_of(function: FunctionType) -> list[str]:
    code = function.__code__
    # From Python 3.13 the interactive prompt keeps its inputs apart, by code object.
    typed: list[str] = getattr(linecache, "_getlines_from_code", lambda code: [])(code)
    return typed or linecache.getlines(code.co_filename, function.__globals__)


def _from_other_cells(thing: object, function: FunctionType) -> Iterator[str]:
    """Write out the imports and definitions that `thing` uses, as they are bound now."""
    namespace, seen = function.__globals__, set()
    pending = [thing]
    for user in pending:
        for name in _names_used_by(user):
            if name in seen or name not in namespace:
                continue
            seen.add(name)
            value = unwrapped(namespace[name])
            first = next(iter(_functions_in(value)), None)
            if first is None or first.__globals__ is not namespace:
                yield from _import_of(name, value)
                continue
            pending.append(value)
            if first.__code__.co_filename != function.__code__.co_filename:
                yield _definition(value, first)


def _names_used_by(thing: object) -> Iterator[str]:
    if is_a(thing, type):
        yield from (stored(base, "__name__") for base in stored(thing, "__bases__"))
    codes = [function.__code__ for function in _functions_in(thing)]
    for code in codes:
        yield from code.co_names
        codes += [constant for constant in code.co_consts if isinstance(constant, CodeType)]


def _import_of(name: str, value: object) -> Iterator[str]:
    if is_a(value, ModuleType):
        module = own_name = str(stored(value, "__name__"))
        statement = f"import {module}"
    elif is_a(value, FunctionType) or is_a(value, type):
        module, own_name = str(stored(value, "__module__")), str(stored(value, "__name__"))
        statement = f"from {module} import {own_name}"
    else:
        return
    if module != "__main__" and all(map(str.isidentifier, f"{module}.{own_name}".split("."))):
        yield f"{statement} as {name}\n"


def _definition(value: object, first: FunctionType) -> str:
    """Cut a function, or the class around its first method, out of its cell."""
    lines, start = _cell_of(first), first.__code__.co_firstlineno - 1
    if start >= len(lines) or first.__code__.co_name == "<lambda>":
        return ""
    if is_a(value, type):
        while start and not re.match(r"\s*class\s", lines[start]):
            start -= 1
        while start and lines[start - 1].lstrip().startswith("@"):
            start -= 1
    text = dedent("".join(inspect.getblock(lines[start:])))
    return "" if text[:1].isspace() else text
