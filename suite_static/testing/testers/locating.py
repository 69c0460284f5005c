"""Turn a callable, or "FILE::QUALNAME", into definitions in a parsed file."""

import os
from contextlib import suppress
from dataclasses import dataclass, replace
from types import FunctionType

from suite_static.analyzer.results import FileError
from suite_static.engine import Engine
from suite_static.errors import PathNotFoundError, UsageError, did_you_mean
from suite_static.testing.definitions import (
    DescribeRequest,
    Description,
    ListedDefinition,
    describe,
    list_definitions,
)
from suite_static.testing.testers.origins import Origin, origin_of
from suite_static.testing.testers.unwrapping import held_by, is_a, stored, unwrapped
from suite_static.workflow.selection import Selection, select_paths, select_source

# Code with no file is treated as lying in the working directory, whose modules it can import.
_NO_FILE = "__notebook__.py"
_MOST_SILENT_WRAPPERS = 8


@dataclass(frozen=True)
class Target:
    selection: Selection
    listed: list[ListedDefinition]
    """Every definition in the file."""
    chosen: list[ListedDefinition]
    """Several only for a name that is defined again, as a property's is by its setter."""
    filename: str

    @property
    def label(self) -> str:
        return f"{self.selection.targets[0].file.display}::{self.chosen[0].qualname}"

    def described(self, engine: Engine, request: DescribeRequest) -> Description:
        file = self.selection.targets[0].file
        [(_, described)] = engine.map(describe, [(file, request)])
        if isinstance(described, FileError):
            raise _unreadable(described)
        pending = [described]
        for part in pending:
            part.source_file = self.filename if part.source_file == file.path else part.source_file
            pending += part.dependencies
        return described


def find(engine: Engine, target: object) -> Target:
    """Find the source of a callable, or of the definitions that a string names.

    Raises:
        UsageError: There is no such source, or it cannot be read.
    """
    if is_a(target, str):
        return _by_name(engine, target)
    return _by_object(engine, target, _MOST_SILENT_WRAPPERS)


def _by_name(engine: Engine, target: str) -> Target:
    path, _, qualname = target.partition("::")
    if not path or not qualname:
        raise UsageError(f"write FILE::QUALNAME, such as cards.py::Deck.deal, not {target!r}")
    if not os.path.isfile(path):
        raise PathNotFoundError(f"no such file: {path} (looked from {os.getcwd()})")
    qualname = qualname.replace("::", ".").replace(".<locals>", "")
    found = _read(engine, Origin(os.path.abspath(path), qualname))
    if not found.chosen:
        names = [definition.qualname for definition in found.listed]
        inner = next((name for name in names if name.endswith(f".{qualname}")), None)
        hint = f" Did you mean {inner}?" if inner else did_you_mean(qualname, names)
        raise UsageError(f"{path} has no function or class {qualname}.{hint}")
    documented = [definition for definition in found.chosen if definition.is_documented]
    return replace(found, chosen=documented or found.chosen[-1:])


def _by_object(engine: Engine, target: object, layers: int) -> Target:
    thing = unwrapped(target)
    if not (is_a(thing, FunctionType) or is_a(thing, type)):
        inner = _only_decorated(_targets_among(engine, list(held_by(thing).values()), layers))
        if call := _python_call(thing):
            return inner or _by_object(engine, call, layers)
        if inner and stored(thing, "__get__"):
            return inner
        raise _no_source(thing)
    origin = origin_of(thing)
    if origin is None:
        raise _no_source(thing)
    found = _read(engine, origin)
    chosen = [
        definition for definition in found.chosen if origin.line and definition.holds(origin.line)
    ]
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
    engine: Engine, wrapper: FunctionType, found: Target, layers: int
) -> Target | None:
    """Find the function behind a decorator that did not use `functools.wraps`."""
    line = wrapper.__code__.co_firstlineno
    around = [
        definition
        for definition in found.listed
        if definition.holds(line) and definition not in found.chosen
    ]
    arguments = {name for definition in around for name in definition.parameters}
    held = [value for name, value in held_by(wrapper).items() if name in arguments]
    candidates = _targets_among(engine, held, layers)
    if decorated := _only_decorated(candidates):
        return decorated
    is_documented = any(definition.is_documented for definition in found.chosen)
    return candidates[0] if len(candidates) == 1 and not is_documented else None


def _targets_among(engine: Engine, held: list[object], layers: int) -> list[Target]:
    found = []
    for value in map(unwrapped, held if layers else ()):
        if is_a(value, FunctionType) or (not is_a(value, type) and _python_call(value)):
            with suppress(UsageError):
                found.append(_by_object(engine, value, layers - 1))
    return found


def _only_decorated(candidates: list[Target]) -> Target | None:
    decorated = {target.label: target for target in candidates if target.chosen[0].is_decorated}
    return decorated.popitem()[1] if len(decorated) == 1 else None


def _python_call(instance: object) -> FunctionType | None:
    call = unwrapped(stored(instance, "__call__"))
    return call if is_a(call, FunctionType) else None


def _read(engine: Engine, origin: Origin) -> Target:
    if origin.source is None:
        selection = select_paths(engine, [origin.filename])
    else:
        [target] = select_source(engine, origin.source, _NO_FILE).targets
        selection = Selection([replace(target, file=replace(target.file, display=origin.filename))])
    if not selection.targets:
        raise _unreadable(selection.errors[0])
    [(_, listed)] = engine.map(list_definitions, [(selection.targets[0].file, None)])
    if isinstance(listed, FileError):
        raise _unreadable(listed)
    named = [definition for definition in listed if definition.qualname == origin.qualname]
    return Target(selection, listed, named, origin.filename)


def _unreadable(error: FileError) -> UsageError:
    return UsageError(f"{error.path}{f':{error.line}' if error.line else ''}: {error.message}")


def _no_source(thing: object) -> UsageError:
    if not callable(thing):
        kind = stored(type(thing), "__name__")
        return UsageError(f'expected a function, a class or "FILE::QUALNAME", not {kind}')
    names = stored(thing, "__qualname__"), stored(type(thing), "__name__")
    name = next(name for name in names if type(name) is str)
    return UsageError(
        f"no source for {name}: it is built in, compiled, generated, or typed where no text is kept"
    )
