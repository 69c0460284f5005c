"""The library: the same scan as the command's, with nothing printed and no exit."""

from __future__ import annotations

import logging
import os
import threading
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypedDict, Unpack

from suite_static.errors import UsageError
from suite_static.startup import shielded_imports

if TYPE_CHECKING:
    from suite_static.analyzer.results import Report
    from suite_static.engine import Engine

StrPath = str | os.PathLike[str]

_log = logging.getLogger("suite_static")
_log.addHandler(logging.NullHandler())


class ScanOptions(TypedDict, total=False):
    """The flags of `suite-static scan`, as keywords. None means "not chosen"."""

    model: str | None
    base_url: str | None
    verdict: Literal["json", "pass-fail"] | None
    max_depth: int | None
    max_prompt_tokens: int | None
    max_output_tokens: int | None
    effort: str | None
    temperature: float | None
    votes: int | None
    concurrency: int | None
    limit: int | None
    max_cost: float | None
    judge_failed: bool
    judge_functions_only: bool
    export_requests: StrPath | None
    import_answers: StrPath | None
    write_tests: StrPath | None
    suggestions: bool
    only: str | Iterable[str] | None
    select: str | Iterable[str] | None
    ignore: str | Iterable[str] | None
    fail_on: Literal["proved", "suspected"] | None
    exclude: str | Iterable[str] | None
    force_exclude: bool
    new_only: bool
    dependents: bool
    diff: str | None
    shard: str | None
    baseline: StrPath | None
    write_baseline: StrPath | None
    untrusted: bool
    fix: bool
    unsafe_fixes: bool
    fix_only: str | Iterable[str] | None
    show_unused_suppressions: bool
    jobs: int | None
    no_cache: bool
    cache_dir: StrPath | None
    site_packages: StrPath | None
    verbose: bool


def scan(*paths: StrPath | Iterable[StrPath], **options: Unpack[ScanOptions]) -> Report:
    """Check every documented function under the paths.

    Raises:
        FileNotFoundError: A path does not exist.
        UsageError: An option or a setting is wrong, or the paths hold no Python file.
    """
    return _Call(_flattened(paths), options).run()


def analyze_file(path: StrPath, **options: Unpack[ScanOptions]) -> Report:
    """Check one file, following its calls across its project.

    A file that cannot be read or parsed is reported in `errors`.

    Raises:
        FileNotFoundError: The path does not exist.
        UsageError: An option or a setting is wrong, or the path is a folder.
    """
    return _Call(_one_file(path), options).run()


def analyze_source(
    source: str | bytes, path: StrPath | None = None, **options: Unpack[ScanOptions]
) -> Report:
    """Check code that is held in memory.

    Args:
        source: A whole module.
        path: The file to treat it as, which need not exist. Its project gives the settings and
            the dependencies. Without one, the code stands alone.
        **options: As for `scan`, but for those that need files: `diff`, `shard` and `fix`.
    """
    return _source_call(source, path, options).run()


async def scan_async(*paths: StrPath | Iterable[StrPath], **options: Unpack[ScanOptions]) -> Report:
    """Do what `scan` does without blocking the event loop."""
    return await _Call(_flattened(paths), options).run_in_thread()


async def analyze_file_async(path: StrPath, **options: Unpack[ScanOptions]) -> Report:
    """Do what `analyze_file` does without blocking the event loop."""
    return await _Call(_one_file(path), options).run_in_thread()


async def analyze_source_async(
    source: str | bytes, path: StrPath | None = None, **options: Unpack[ScanOptions]
) -> Report:
    """Do what `analyze_source` does without blocking the event loop."""
    return await _source_call(source, path, options).run_in_thread()


class _Abandoned(Exception):
    """Ends a scan whose caller has stopped waiting."""


class _Call:
    def __init__(
        self, paths: Sequence[StrPath], chosen: Mapping[str, Any], source: str | bytes | None = None
    ) -> None:
        self._paths, self._chosen, self._source = paths, chosen, source
        self._engine: Engine | None = None
        self._abandoned = threading.Event()

    def run(self) -> Report:
        with shielded_imports():
            from suite_static import pipeline
            from suite_static.engine import Engine
            from suite_static.workflow.settings import options_for

            with Engine(options_for(self._paths, self._chosen)) as self._engine:
                work = pipeline.select(
                    self._engine, self._paths, self._stop_if_abandoned, self._source
                )
                report = pipeline.run(work)
        for notice in work.notices:
            _log.warning("%s", notice)
        return report

    async def run_in_thread(self) -> Report:
        with shielded_imports():  # the first use of an executor imports `queue`
            import asyncio

            running = asyncio.get_running_loop().run_in_executor(None, self.run)
        try:
            return await running
        except asyncio.CancelledError:
            # A thread cannot be cancelled, and would go on parsing and paying.
            self._abandoned.set()
            if self._engine:
                self._engine.close()
            raise

    def _stop_if_abandoned(self, stage: str, done: int, total: int) -> None:
        if self._abandoned.is_set():
            raise _Abandoned


def _flattened(given: Iterable[object]) -> list[StrPath]:
    paths: list[StrPath] = []
    for other in given:
        is_many = isinstance(other, Iterable) and not isinstance(other, str | bytes | os.PathLike)
        for path in other if isinstance(other, Iterable) and is_many else [other]:
            if not isinstance(path, str | os.PathLike):
                raise UsageError(f"a path is a string or a Path, not {path!r}")
            paths.append(os.fspath(path))
    if not paths:
        raise UsageError("name at least one path to scan")
    return paths


def _one_file(path: StrPath) -> list[StrPath]:
    paths = _flattened([[path]])
    if os.path.isdir(path):
        raise UsageError(f"{os.fspath(path)} is a folder: use scan()")
    return paths


def _source_call(source: str | bytes, path: StrPath | None, options: ScanOptions) -> _Call:
    if not isinstance(source, str | bytes):
        raise UsageError(f"source is text or bytes, not {type(source).__name__}")
    for name in ("diff", "shard", "fix"):
        if options.get(name):
            raise UsageError(f"{name} needs files on disk: use scan() or analyze_file()")
    return _Call([] if path is None else _one_file(path), options, source)
