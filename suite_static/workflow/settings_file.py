"""Read and validate `[tool.suite-static]`."""

import json
import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from suite_static.engine.patterns import Patterns
from suite_static.errors import UsageError, did_you_mean
from suite_static.options import ENVIRONMENT, FAIL_ON, OPTION_NAMES
from suite_static.workflow.rule_choice import check_names

KEYS = (
    "select",
    "ignore",
    "per-file-selects",
    "per-file-ignores",
    "exclude",
    "max-depth",
    "baseline",
    "fail-on",
)
_TABLE = "suite-static"
_LARGEST_FILE = 5_000_000
_FLAGS = {name.replace("_", "-") for name in OPTION_NAMES} | {"format", "output"}

PerFile = tuple[tuple[Patterns, tuple[str, ...]], ...]


@dataclass(frozen=True, eq=False)
class ProjectSettings:
    """What one `pyproject.toml` chooses for the files below it."""

    folder: str = ""
    select: tuple[str, ...] | None = None
    ignore: tuple[str, ...] = ()
    per_file_selects: PerFile = ()
    per_file_ignores: PerFile = ()
    exclude: tuple[str, ...] = ()
    max_depth: int | None = None
    baseline: Path | None = None
    fail_on: str = "proved"


def read_settings(folder: str, texts: Mapping[str, bytes | None] = {}) -> ProjectSettings | None:
    """Read the folder's `pyproject.toml`, from `texts` if it is there. None if it has no table."""
    path = os.path.join(folder, "pyproject.toml")
    try:
        data = texts[path] if path in texts else _content(Path(path))
        table = _read_table(data) if data else None
        return None if table is None else _validated(table, folder)
    except UsageError as error:
        raise UsageError(f"{path}: {error}") from error


def _content(path: Path) -> bytes | None:
    try:
        if not os.path.isfile(path) or not path.resolve().is_relative_to(path.parent.resolve()):
            return None  # a link out of the project is never read
        with path.open("rb") as stream:
            return stream.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise UsageError(f"cannot be read: {error.strerror}") from error


def _read_table(data: bytes) -> object:
    encoding = json.detect_encoding(data)  # tells the UTF encodings apart, with or without a BOM
    rough = data.decode(encoding, "replace").lower().replace("_", "-")
    if _TABLE not in rough:
        return None  # whatever is wrong with this file is not our business
    if len(data) > _LARGEST_FILE:
        raise UsageError("is larger than 5 MB")
    tools = _parse(data, encoding).get("tool")
    for name in tools if isinstance(tools, dict) else ():
        if name != _TABLE and name.lower().replace("_", "-") == _TABLE:
            raise UsageError(f"unknown table [tool.{name}]. Did you mean [tool.{_TABLE}]?")
    return tools.get(_TABLE) if isinstance(tools, dict) else None


def _parse(data: bytes, encoding: str) -> dict[str, Any]:
    try:
        return tomllib.loads(data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n"))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UsageError(f"line {line} is not UTF-8, which TOML requires") from error
    except (ValueError, RecursionError) as error:
        raise UsageError(f"not valid TOML: {error}") from error


def _validated(table: object, folder: str) -> ProjectSettings:
    if not isinstance(table, dict):
        raise UsageError(f"[tool.{_TABLE}] must be a table")
    for key in table:
        if key not in KEYS:
            raise UsageError(_why_not(key))
    depth = table.get("max-depth")
    if depth is not None and (type(depth) is not int or depth < 0):
        raise UsageError(f"max-depth takes a whole number from 0 up, not {depth!r}")
    if (fail_on := table.get("fail-on", "proved")) not in FAIL_ON:
        raise UsageError(f"fail-on takes {' or '.join(FAIL_ON)}, not {fail_on!r}")
    return ProjectSettings(
        folder=folder,
        select=_rules(table["select"], "select") if "select" in table else None,
        ignore=_rules(table.get("ignore", []), "ignore"),
        per_file_selects=_per_file(table, "per-file-selects", folder),
        per_file_ignores=_per_file(table, "per-file-ignores", folder),
        exclude=tuple(map(_portable, _strings(table.get("exclude", []), "exclude"))),
        max_depth=depth,
        fail_on=fail_on,
        baseline=_baseline(table["baseline"], folder) if "baseline" in table else None,
    )


def _baseline(name: object, folder: str) -> Path:
    if not isinstance(name, str) or not name or not name.isprintable():
        raise UsageError(f'baseline takes the name of a file, such as "known.json", not {name!r}')
    path = Path(os.path.realpath(os.path.join(folder, name.replace("\\", "/"))))
    if not path.is_relative_to(folder) or (os.path.exists(path) and not path.is_file()):
        raise UsageError(f"baseline must be a file inside the project, and {name!r} is not")
    return path


def _why_not(key: str) -> str:
    name = key.lower().replace("_", "-")
    refusal = f"{key} cannot be set in [tool.{_TABLE}], which belongs to the scanned tree."
    if name in _FLAGS and name not in KEYS:
        variable = ENVIRONMENT.get(name.replace("-", "_"))
        return f"{refusal} Pass --{name}{f' or set {variable}' if variable else ''} instead."
    if name.endswith(("key", "token")):
        return f"{refusal} Set the provider's variable, such as OPENAI_API_KEY, instead."
    if name in ("endpoint", "provider"):
        return f"{refusal} Pass --model and --base-url instead."
    hint = did_you_mean(name, KEYS) or f" The keys are {', '.join(KEYS)}."
    return f"unknown key {key!r} in [tool.{_TABLE}].{hint}"


def _strings(value: object, key: str) -> tuple[str, ...]:
    words = [value] if isinstance(value, str) else value
    if not (isinstance(words, list) and all(isinstance(word, str) for word in words)):
        raise UsageError(f"{key} takes a list of strings, not {value!r}")
    return tuple(word.strip() for word in words)


def _rules(value: object, key: str) -> tuple[str, ...]:
    names = _strings(value, key)
    check_names(names, key)
    return names


def _per_file(table: dict[str, Any], key: str, folder: str) -> PerFile:
    choices = table.get(key, {})
    if not isinstance(choices, dict):
        raise UsageError(f'{key} takes a table, such as {{"tests/" = ["wrong-default"]}}')
    return tuple(
        (Patterns(folder, [_portable(pattern)]), _rules(names, f'{key}."{pattern}"'))
        for pattern, names in choices.items()
    )


def _portable(pattern: str) -> str:
    """Accept a leading "./", and the backslashes of Windows paths."""
    pattern = re.sub(r"\\(?=[\w.*]|$)", "/", pattern)
    return pattern[1:] if pattern.startswith("./") else pattern
