"""Everything that a caller can choose about a scan."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from math import isfinite
from pathlib import Path
from typing import Any, Literal

from suite_static.errors import UsageError, did_you_mean


@dataclass(frozen=True, kw_only=True)
class Options:
    """The `scan` flags by their Python names. Build one with `make_options`, which validates."""

    model: str | None = None
    base_url: str | None = None
    verdict: Literal["json", "pass-fail"] = "json"
    max_depth: int = 2
    max_prompt_tokens: int = 4000
    votes: int = 1
    concurrency: int = 8
    max_cost: float | None = None
    judge_failed: bool = False
    export_requests: Path | None = None
    import_answers: Path | None = None

    only: tuple[str, ...] = ()
    select: tuple[str, ...] | None = None
    ignore: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    force_exclude: bool = False
    diff: str | None = None
    shard: str | None = None
    baseline: Path | None = None
    write_baseline: Path | None = None
    untrusted: bool = False
    fix: bool = False
    unsafe_fixes: bool = False
    show_unused_suppressions: bool = False

    jobs: int | None = None
    no_cache: bool = False
    cache_dir: Path | None = None
    site_packages: Path | None = None


OPTION_NAMES = frozenset(field.name for field in fields(Options))
ENVIRONMENT = {
    "model": "SUITE_STATIC_MODEL",
    "base_url": "SUITE_STATIC_BASE_URL",
    "max_depth": "SUITE_STATIC_MAX_DEPTH",
    "cache_dir": "SUITE_STATIC_CACHE_DIR",
}
_LEAST = {"max_depth": 0, "max_prompt_tokens": 1, "votes": 1, "concurrency": 1, "jobs": 1}
_TYPES = {field.name: field.type for field in fields(Options)}


def make_options(chosen: Mapping[str, Any], fallback: Mapping[str, Any] | None = None) -> Options:
    """Validate the caller's choices, which win over the environment, which wins over `fallback`."""
    values = dict(fallback or {})
    for name, variable in ENVIRONMENT.items():
        if chosen.get(name) is None and (text := os.environ.get(variable, "").strip()):
            value = int(text) if name in _LEAST and text.isdecimal() else text
            values[name] = _checked(name, value, variable)
    for name, value in chosen.items():
        if name not in OPTION_NAMES:
            raise UsageError(f"unknown option {name}.{did_you_mean(name, OPTION_NAMES)}")
        if value is not None:
            values[name] = _checked(name, value, "--" + name.replace("_", "-"))
    options = Options(**values)
    if options.site_packages and not options.site_packages.is_dir():
        raise UsageError(f"--site-packages: {options.site_packages} is not a folder")
    return options


def parse_shard(text: str) -> tuple[int, int]:
    """Read "I/N" as the shard's number, counted from 1, and the number of shards."""
    index, _, count = text.partition("/")
    if not (index.isdecimal() and count.isdecimal() and 1 <= int(index) <= int(count)):
        raise UsageError(f"--shard takes I/N with I from 1 to N, such as 1/4, not {text!r}")
    return int(index), int(count)


def _checked(name: str, value: Any, label: str) -> Any:
    def expect(fits: bool, wanted: str) -> None:
        if not fits:
            raise UsageError(f"{label} takes {wanted}, not {value!r}")

    kind = _TYPES[name]
    if name in _LEAST:
        least = _LEAST[name]
        expect(type(value) is int and value >= least, f"a whole number from {least} up")
    elif name == "max_cost":
        expect(type(value) in (int, float) and isfinite(value) and value >= 0, "US dollars")
    elif name == "verdict":
        expect(value in ("json", "pass-fail"), "json or pass-fail")
    elif kind is bool:
        expect(isinstance(value, bool), "True or False")
    elif kind == Path | None:
        expect(isinstance(value, str | os.PathLike), "a path")
        return Path(os.path.expanduser(value))
    elif kind == str | None:
        expect(isinstance(value, str), "a string")
        if name in ("model", "base_url"):
            return value.strip() or None  # "" turns off what the environment names
        if name == "shard":
            parse_shard(value)
    elif kind in (tuple[str, ...], tuple[str, ...] | None):
        words = tuple(value) if isinstance(value, Iterable) and type(value) is not str else (value,)
        expect(all(isinstance(word, str) for word in words), "a list of strings")
        if name in ("select", "ignore"):
            return tuple(part for word in words for part in word.replace(",", " ").split())
        return words
    return value
