"""Turn a callable, or "FILE::QUALNAME", into definitions in a parsed file."""

import os
from contextlib import suppress
from dataclasses import dataclass, replace
from types import FunctionType

from suite_static.analyzer.results import FileError
from suite_static.engine import Engine
from suite_static.errors import PathNotFoundError, UsageError, did_you_mean
from suite_static.testing.testers.jobs import Described, Listed, Wish, describe, list_definitions
from suite_static.testing.testers.origins import Origin, origin_of
from suite_static.testing.testers.unwrapping import held_by, is_a, stored, unwrapped
from suite_static.workflow.selection import Selection, select_paths, select_source

# Code with no file is treated as lying in the working directory, whose modules it can import.
_NO_FILE = "__notebook__.py"
_MOST_SILENT_WRAPPERS = 8


@dataclass(frozen=True)
class Found:
    selection: Selection
    listed: list[Listed]
    """Every definition in the file."""
    chosen: list[Listed]
    """Several only for a name that is defined again, as a property's is by its setter."""
    filename: str

    @property
    def label(self) -> str:
        return f"{self.selection.targets[0].file.display}::{self.chosen[0].qualname}"

    def described(self, engine: Engine, wish: Wish) -> Described:
        file = self.selection.targets[0].file
        [(_, described)] = engine.map(describe, [(file, wish)])
        if isinstance(described, FileError):
            raise _unreadable(described)
        pending = [described]
        for each in pending:
            each.source_file = self.filename if each.source_file == file.path else each.source_file
            pending += each.dependencies
        return described


def find(engine: Engine, target: object) -> Found:
    """Find the source of a callable, or of the definitions that a string names.

    Raises:
        UsageError: There is no such source, or it cannot be read.
    """
    if is_a(target, str):
        return _by_name(engine, target)
    return _by_object(engine, target, _MOST_SILENT_WRAPPERS)


def _by_name(engine: Engine, target: str) -> Found:
    path, _, qualname = target.partition("::")
    if not path or not qualname:
        raise UsageError(f"write FILE::QUALNAME, such as cards.py::Deck.deal, not {target!r}")
    if not os.path.isfile(path):
        raise PathNotFoundError(f"no such file: {path} (looked from {os.getcwd()})")
    qualname = qualname.replace("::", ".").replace(".<locals>", "")
    found = _read(engine, Origin(os.path.abspath(path), qualname))
    if not found.chosen:
        names = [each.qualname for each in found.listed]
        inner = next((name for name in names if name.endswith(f".{qualname}")), None)
        hint = f" Did you mean {inner}?" if inner else did_you_mean(qualname, names)
        raise UsageError(f"{path} has no function or class {qualname}.{hint}")
    documented = [each for each in found.chosen if each.is_documented]
    return replace(found, chosen=documented or found.chosen[-1:])


def _by_object(engine: Engine, target: object, layers: int) -> Found:
    thing = unwrapped(target)
    if not (is_a(thing, FunctionType) or is_a(thing, type)):
        inner = _only_decorated(_each_found(engine, list(held_by(thing).values()), layers))
        if call := _python_call(thing):
            return inner or _by_object(engine, call, layers)
        if inner and stored(thing, "__get__"):
            return inner
        raise _no_source(thing)
    origin = origin_of(thing)
    if origin is None:
        raise _no_source(thing)
    found = _read(engine, origin)
    chosen = [each for each in found.chosen if origin.line and each.holds(origin.line)]
    found = replace(found, chosen=chosen or (found.chosen if len(found.chosen) == 1 else []))
    if is_a(thing, FunctionType) and (inner := _silently_wrapped(engine, thing, found, layers)):
        return inner
    if origin.qualname.endswith("<lambda>"):
        raise UsageError(f"the lambda at {origin.filename}:{origin.line} has no docstring: use def")
    if not found.chosen:
        raise UsageError(
            f"no source for {origin.qualname}: {origin.filename} has no single definition of it. "
            "It was generated, or the file has changed since it was imported"
        )
    return found


def _silently_wrapped(
    engine: Engine, wrapper: FunctionType, found: Found, layers: int
) -> Found | None:
    """Find the function behind a decorator that did not use `functools.wraps`."""
    line = wrapper.__code__.co_firstlineno
    around = [each for each in found.listed if each.holds(line) and each not in found.chosen]
    arguments = {name for each in around for name in each.parameters}
    held = [value for name, value in held_by(wrapper).items() if name in arguments]
    candidates = _each_found(engine, held, layers)
    if decorated := _only_decorated(candidates):
        return decorated
    is_documented = any(each.is_documented for each in found.chosen)
    return candidates[0] if len(candidates) == 1 and not is_documented else None


def _each_found(engine: Engine, held: list[object], layers: int) -> list[Found]:
    found = []
    for value in map(unwrapped, held if layers else ()):
        if is_a(value, FunctionType) or (not is_a(value, type) and _python_call(value)):
            with suppress(UsageError):
                found.append(_by_object(engine, value, layers - 1))
    return found


def _only_decorated(candidates: list[Found]) -> Found | None:
    decorated = {each.label: each for each in candidates if each.chosen[0].is_decorated}
    return decorated.popitem()[1] if len(decorated) == 1 else None


def _python_call(instance: object) -> FunctionType | None:
    call = unwrapped(stored(instance, "__call__"))
    return call if is_a(call, FunctionType) else None


def _read(engine: Engine, origin: Origin) -> Found:
    if origin.source is None:
        selection = select_paths(engine, [origin.filename], lambda done, total: None)
    else:
        [target] = select_source(engine, origin.source, _NO_FILE).targets
        selection = Selection([replace(target, file=replace(target.file, display=origin.filename))])
    if not selection.targets:
        raise _unreadable(selection.errors[0])
    [(_, listed)] = engine.map(list_definitions, [(selection.targets[0].file, None)])
    if isinstance(listed, FileError):
        raise _unreadable(listed)
    named = [each for each in listed if each.qualname == origin.qualname]
    return Found(selection, listed, named, origin.filename)


def _unreadable(error: FileError) -> UsageError:
    return UsageError(f"{error.path}{f':{error.line}' if error.line else ''}: {error.message}")


def _no_source(thing: object) -> UsageError:
    if not callable(thing):
        kind = stored(type(thing), "__name__")
        return UsageError(f'expected a function, a class or "FILE::QUALNAME", not {kind}')
    names = stored(thing, "__qualname__"), stored(type(thing), "__name__")
    name = next(each for each in names if type(each) is str)
    return UsageError(
        f"no source for {name}: it is built in, compiled, generated, or typed where no text is kept"
    )
