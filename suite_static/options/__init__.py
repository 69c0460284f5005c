"""Everything that a caller can choose about a scan.

A field of `Options` is the whole declaration: the flag, its help, its variable and its validation
all come from it. `ScanOptions` repeats the names only because type checkers need them spelled out.
"""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from suite_static.errors import UsageError, did_you_mean
from suite_static.options.kinds import (
    NAME,
    PATH,
    RULES,
    STRINGS,
    SWITCH,
    TEXT,
    Flag,
    number,
    one_of,
    whole_number,
)

FAIL_ON = ("proved", "suspected")
_EFFORTS = ("none", "minimal", "low", "medium", "high", "xhigh", "max")


@dataclass(frozen=True, kw_only=True)
class Options:
    """The `scan` flags by their Python names. Build one with `make_options`, which validates."""

    only: Annotated[
        tuple[str, ...],
        Flag("selection", STRINGS, "check only this, such as Deck.deal or 'Deck.*'", "QUALNAME"),
    ] = ()
    select: Annotated[
        tuple[str, ...] | None,
        Flag("selection", RULES, "turn on just these: names, or all, default or model", "RULES"),
    ] = None
    ignore: Annotated[tuple[str, ...], Flag("selection", RULES, "turn off these", "RULES")] = ()
    fail_on: Annotated[
        Literal["proved", "suspected"] | None,
        Flag("selection", one_of(*FAIL_ON), "with suspected, suspicions are findings (proved)"),
    ] = None
    exclude: Annotated[
        tuple[str, ...],
        Flag("selection", STRINGS, "leave out these paths, written as in .gitignore", "PATTERN"),
    ] = ()
    force_exclude: Annotated[
        bool, Flag("selection", SWITCH, "apply excludes to named files too")
    ] = False
    diff: Annotated[
        str | None,
        Flag("selection", TEXT, "check what changed since this, and what depends on it", "GIT_REF"),
    ] = None
    new_only: Annotated[
        bool, Flag("selection", SWITCH, "with --diff, hide the findings that GIT_REF already had")
    ] = False
    dependents: Annotated[
        bool, Flag("selection", SWITCH, "add what the uncommitted change breaks in other files")
    ] = False
    shard: Annotated[
        str | None, Flag("selection", TEXT, "check part I of N; `merge` joins the parts", "I/N")
    ] = None

    baseline: Annotated[
        Path | None, Flag("upkeep", PATH, "report only findings that this file does not list")
    ] = None
    write_baseline: Annotated[
        Path | None, Flag("upkeep", PATH, "record the present findings as known")
    ] = None
    fix: Annotated[
        bool, Flag("upkeep", SWITCH, "repair docstrings where there is exactly one way to")
    ] = False
    unsafe_fixes: Annotated[
        bool, Flag("upkeep", SWITCH, "include repairs where the code may be the wrong side")
    ] = False
    fix_only: Annotated[
        tuple[str, ...],
        Flag("upkeep", STRINGS, "repair just this finding, safe or not", "FINGERPRINT"),
    ] = ()
    show_unused_suppressions: Annotated[
        bool, Flag("upkeep", SWITCH, "list the ignore comments that hide nothing")
    ] = False

    model: Annotated[
        str | None,
        Flag("model", NAME, "at openai, anthropic, ollama or openrouter", "PROVIDER/NAME", True),
    ] = None
    base_url: Annotated[
        str | None, Flag("model", NAME, "the model's endpoint", "URL", variable=True)
    ] = None

    verdict: Annotated[
        Literal["json", "pass-fail"],
        Flag("prompt", one_of("json", "pass-fail"), "the reply format to ask for"),
    ] = "json"
    max_depth: Annotated[
        int, Flag("prompt", whole_number(0), "levels of dependencies to follow", variable=True)
    ] = 2
    max_prompt_tokens: Annotated[int, Flag("prompt", whole_number(1), "one prompt's size")] = 4000

    max_output_tokens: Annotated[
        int, Flag("judging", whole_number(1), "one reply's size, with reasoning", variable=True)
    ] = 4096
    effort: Annotated[
        str | None,
        Flag("judging", one_of(*_EFFORTS), "how much the model reasons", "LEVEL", variable=True),
    ] = None
    temperature: Annotated[
        float | None,
        Flag("judging", number("a number from 0 to 2", 2), "how much replies vary", "T", True),
    ] = None
    votes: Annotated[int, Flag("judging", whole_number(1), "verdicts for each function")] = 1
    concurrency: Annotated[int, Flag("judging", whole_number(1), "requests in flight")] = 8
    limit: Annotated[
        int | None, Flag("judging", whole_number(0), "judge only this many, the riskiest first")
    ] = None
    max_cost: Annotated[
        float | None, Flag("judging", number("US dollars"), "stop before spending more", "USD")
    ] = None
    judge_failed: Annotated[
        bool, Flag("judging", SWITCH, "also send the functions that a static check failed")
    ] = False
    judge_functions_only: Annotated[
        bool, Flag("judging", SWITCH, "send no class, page or override that inherits its docstring")
    ] = False
    export_requests: Annotated[
        Path | None, Flag("judging", PATH, "write the requests as the provider's batch file")
    ] = None
    import_answers: Annotated[
        Path | None, Flag("judging", PATH, "read the provider's batch results")
    ] = None
    write_tests: Annotated[
        Path | None, Flag("judging", PATH, "add a pytest test for each of a model's findings")
    ] = None
    suggestions: Annotated[
        bool, Flag("report", SWITCH, "list the corner cases that a model thinks worth a unit test")
    ] = False

    untrusted: Annotated[
        bool,
        Flag("engine", SWITCH, "ignore the tree's settings, ignore files and suppression comments"),
    ] = False
    jobs: Annotated[
        int | None, Flag("engine", whole_number(1), "worker processes (as needed, up to 4)")
    ] = None
    no_cache: Annotated[bool, Flag("engine", SWITCH, "neither read nor write the cache")] = False
    cache_dir: Annotated[
        Path | None, Flag("engine", PATH, "in place of your user cache folder", "DIR", True)
    ] = None
    site_packages: Annotated[
        Path | None,
        Flag("engine", PATH, "the environment or folder whose packages are read, as text", "DIR"),
    ] = None
    verbose: Annotated[
        bool, Flag("engine", SWITCH, "say where resolving a call failed or gave up")
    ] = False


FLAGS: dict[str, Flag] = {
    name: annotation.__metadata__[0] for name, annotation in Options.__annotations__.items()
}
OPTION_NAMES = frozenset(FLAGS)
ENVIRONMENT = {name: f"SUITE_STATIC_{name.upper()}" for name in FLAGS if FLAGS[name].variable}


def flag_of(name: str) -> str:
    """Spell an option as the command line does."""
    return "--" + name.replace("_", "-")


def make_options(chosen: Mapping[str, Any], fallback: Mapping[str, Any] | None = None) -> Options:
    """Validate the caller's choices, which win over the environment, which wins over `fallback`."""
    values = dict(fallback or {})
    for name, variable in ENVIRONMENT.items():
        if chosen.get(name) is None and (text := os.environ.get(variable, "").strip()):
            values[name] = _converted(name, text, variable, from_text=True)
    for name, value in chosen.items():
        if name not in OPTION_NAMES:
            raise UsageError(f"unknown option {name}.{did_you_mean(name, OPTION_NAMES)}")
        if value is not None:
            values[name] = _converted(name, value, flag_of(name))
    if values.get("fix_only"):
        values |= {"fix": True, "unsafe_fixes": True}
    options = Options(**values)
    if options.new_only and options.diff is None:
        raise UsageError("--new-only needs --diff, which names the commit to compare with")
    if options.shard is not None:
        parse_shard(options.shard)
    if options.site_packages and not options.site_packages.is_dir():
        raise UsageError(f"--site-packages: {options.site_packages} is not a folder")
    return options


def parse_shard(text: str) -> tuple[int, int]:
    """Read "I/N" as the shard's number, counted from 1, and the number of shards."""
    index, _, count = text.partition("/")
    if not (index.isdecimal() and count.isdecimal() and 1 <= int(index) <= int(count)):
        raise UsageError(f"--shard takes I/N with I from 1 to N, such as 1/4, not {text!r}")
    return int(index), int(count)


def _converted(name: str, value: object, label: str, from_text: bool = False) -> Any:
    kind = FLAGS[name].kind
    try:
        return kind.convert(value, from_text)
    except (TypeError, ValueError):
        raise UsageError(f"{label} takes {kind.description}, not {value!r}") from None
