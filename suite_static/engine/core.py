"""The engine: files in, one job result for each out."""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar

from msgspec.msgpack import Encoder
from msgspec.structs import replace

from suite_static.analyzer.results import FileError
from suite_static.analyzer.syntax.facts import UnreadableFile
from suite_static.engine import jobs
from suite_static.engine.discovery import Discovery, TreeExcludes, discover
from suite_static.engine.disk_cache import DiskCache, cache_folder, key_of
from suite_static.engine.edits import Changed, changed_since
from suite_static.engine.environments import holds_packages
from suite_static.engine.facts_cache import FactsCache
from suite_static.engine.installation import results_version
from suite_static.engine.known_answers import KnownAnswers
from suite_static.engine.limits import Limits
from suite_static.engine.pool import Pool
from suite_static.engine.projects import Projects
from suite_static.engine.protocol import Failure, Task, TaskResult
from suite_static.engine.roots import project_root
from suite_static.engine.sources import SourceFile, absolute_path, display_path
from suite_static.engine.stored_results import StoredResults
from suite_static.resolvers.workspace.files import is_within
from suite_static.resolvers.workspace.reads import notes_in

if TYPE_CHECKING:
    from suite_static.analyzer.semantics.scopes import Module
    from suite_static.options import Options
    from suite_static.resolvers.project import Project

A = TypeVar("A")
R = TypeVar("R")
Progress = Callable[[int, int], None]
"""Called with the steps done and the steps in all."""

_DEFAULT_JOBS = 4
# Less source than this does not repay what another worker spends on imports and on its index.
_BYTES_PER_WORKER = 750_000
_encode = Encoder(order="deterministic").encode


class Engine:
    """Runs jobs on a snapshot of the disk: a file is read once, however long the engine lives."""

    def __init__(self, options: Options, limits: Limits | None = None) -> None:
        self.options = options
        self._projects = Projects(options, limits or Limits())
        self._started = time.time()
        self._lock = threading.RLock()
        self._disk = DiskCache(None)
        self._pool: Pool | None = None
        self._dependency_errors: dict[str, FileError] = {}
        self._reported: set[str] = set()
        self._notes: set[str] = set()
        self._is_base = False
        self._known: dict[str, tuple[object, KnownAnswers]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop the workers. From another thread, this makes a running `map` raise."""
        if self._pool:
            self._pool.close()

    @property
    def cache_folder(self) -> Path | None:
        """Where to keep things between runs. The default is not used inside a scanned folder."""
        folder = cache_folder(self.options)
        if folder and self.options.cache_dir is None:
            real = os.path.realpath(folder)
            if any(is_within(real, named) for named in self._projects.named):
                return None
        return folder

    @property
    def errors(self) -> list[FileError]:
        """The unreadable dependencies met so far that neither `discover` nor `map` gave back."""
        errors = sorted(self._dependency_errors.items())
        return [error for path, error in errors if path not in self._reported]

    @property
    def notices(self) -> list[str]:
        """Sentences for the user: a useless `--site-packages`, retries, and give-ups."""
        chosen = self.options.site_packages
        is_idle = chosen and not any(map(holds_packages, self._projects.session.site_packages))
        warnings = [f"--site-packages: {chosen} holds no packages"] if is_idle else []
        return warnings + sorted(self._notes)

    def discover(
        self,
        paths: Iterable[str | os.PathLike[str]],
        *,
        tree_excludes: TreeExcludes | None = None,
        suffixes: tuple[str, ...] = (".py",),
    ) -> Discovery:
        """Find the files under the paths, heeding the options `exclude` and `untrusted`.

        Raises:
            FileNotFoundError: If a path does not exist.
        """
        found = discover(
            paths,
            exclude=self.options.exclude,
            untrusted=self.options.untrusted,
            tree_excludes=tree_excludes,
            suffixes=suffixes,
        )
        with self._lock:
            self._projects.add_discovery(found)
            self._reported.update(error.path for error in found.errors)
        return found

    def add_source(
        self, path: str | os.PathLike[str], source: str | bytes, root: str | None = None
    ) -> SourceFile:
        """Make `source` the content of a file, which need not exist, for this engine."""
        absolute = absolute_path(path)
        file = SourceFile(absolute, display_path(absolute), root or project_root(absolute))
        if isinstance(source, str):
            # The mark says UTF-8, whatever a `coding:` line claims for text already decoded.
            source = source.removeprefix("\ufeff").encode("utf-8-sig", errors="surrogatepass")
        with self._lock:
            self._projects.add_overlay(file, source)
        return file

    def at_version(self, files: Mapping[str, bytes | None]) -> Engine:
        """Make an engine that sees these contents instead, and no file where one is None."""
        other = Engine(self.options)
        with self._lock:
            other._projects = self._projects.at_version(files)
        other._is_base = not self._is_base
        return other

    @contextmanager
    def unreported(self) -> Iterator[None]:
        """Forget the errors and notices of the jobs in the block, which only look around."""
        kept = dict(self._dependency_errors), set(self._reported), set(self._notes)
        try:
            yield
        finally:
            self._dependency_errors, self._reported, self._notes = kept

    def project_files(self, root: str) -> list[SourceFile]:
        """List the files in which a project's names are looked for."""
        with self._lock:
            return [
                SourceFile(path, display_path(path), root) for path in self._projects.files(root)
            ]

    def read(self, file: SourceFile) -> bytes:
        """Return a file's content, within the project's limits on links and size."""
        with self._lock:
            return self._projects.workspace(file.root).read(file.path)

    def module_name(self, file: SourceFile) -> str:
        with self._lock:
            return self._projects.workspace(file.root).module_name(file.path)

    def map(
        self,
        job: Callable[[Project, Module, A], R],
        items: Iterable[tuple[SourceFile, A]],
        on_progress: Progress = lambda done, total: None,
        *,
        by_definition: bool = False,
    ) -> list[tuple[SourceFile, R | FileError]]:
        """Run a job on each file with its argument, and return the results in the same order.

        With `by_definition`, a stored result outlives edits to the functions that it did not read.
        That suits a job which gives no line number of another file without reading its `lines`.
        """
        name = jobs.name_of(job)
        wanted = list(items)
        tasks = [Task(file.root, file.path, name, _encode(argument)) for file, argument in wanted]
        with self._lock:
            outcomes = self._outcomes(tasks, on_progress, by_definition)
            return [
                (file, self._unpack(job, file, outcome))
                for (file, _), outcome in zip(wanted, outcomes, strict=True)
            ]

    def _open_pool(self) -> Pool:
        if self._pool is None:
            self._disk = DiskCache(self.cache_folder)
            self._pool = Pool(FactsCache(self._disk), self._projects.files)
        return self._pool

    def _compare(self, root: str, path: str, old: bytes) -> Changed:
        with self.unreported():
            [(_, changed)] = self.map(changed_since, [(SourceFile(path, path, root), old)])
        return changed if isinstance(changed, Changed) else Changed(outline=True)

    def _outcomes(
        self, tasks: list[Task], on_progress: Progress, by_definition: bool
    ) -> list[TaskResult]:
        pool = self._open_pool()
        keys = [self._key(task) for task in tasks]
        known = {root: self._known_in(root) for root in {task.root for task in tasks}}
        stored = {
            root: StoredResults(
                self._disk,
                known[root],
                self._is_base,
                partial(self._compare, root) if by_definition else None,
            )
            for root in known
        }
        outcomes = {
            place: self._without_reads(outcome)
            for place, task in enumerate(tasks)
            if (outcome := stored[task.root].get(keys[place]))
        }
        missing = [place for place in range(len(tasks)) if place not in outcomes]
        sizes = {(tasks[at].root, tasks[at].path): len(self._content(tasks[at])) for at in missing}
        width = self._width(list(sizes.values()))
        # Parsing first keeps workers from queueing for the same dependencies.
        parses = [Task(*file) for file in sizes] if width > 1 else []
        work = [tasks[place] for place in missing]
        # Progress goes by bytes, so that the time left can be told from it.
        total = sum(1 + sizes[step.root, step.path] for step in (*parses, *work))
        done = float(len(outcomes))

        def advance(step: Task) -> None:
            nonlocal done
            done += (1 + sizes[step.root, step.path]) * len(work) / total
            on_progress(round(done), len(tasks))

        def record(step: int, outcome: TaskResult) -> None:
            place, root = missing[step], work[step].root
            known[root].add(outcome.answers)
            stored[root].put(keys[place], outcome)
            outcomes[place] = self._without_reads(outcome)
            advance(work[step])

        on_progress(len(outcomes), len(tasks))
        session = self._projects.session
        pool.run(session, parses, width, lambda step, _: advance(parses[step]))
        told = {root: known[root].for_workers() for root in {task.root for task in work}}
        pool.run(session, work, width, record, told)
        for root in known:
            if self._disk.is_on and not session.overlays.get(root):
                stored[root].keep_texts()
                known[root].save()
        return [outcomes[place] for place in range(len(tasks))]

    def _content(self, task: Task) -> bytes:
        try:
            return self._projects.workspace(task.root).read(task.path)
        except UnreadableFile:
            return b""

    def _key(self, task: Task) -> str:
        outside_code = Path(task.job.file).read_bytes() if task.job and task.job.file else b""
        workspace = self._projects.workspace(task.root)
        return key_of(
            "result",
            results_version(),
            outside_code,
            _encode(task),
            workspace.digest(task.path),
            *workspace.site_packages,
        )

    def _known_in(self, root: str) -> KnownAnswers:
        workspace = self._projects.workspace(root)
        version = workspace, self._projects.session.revisions.copy()
        if root not in self._known or self._known[root][0] != version:
            self._known[root] = version, KnownAnswers(self._disk, workspace, self._started)
        return self._known[root][1]

    def _without_reads(self, outcome: TaskResult) -> TaskResult:
        """In a large project, the reads of all the results together would fill the memory."""
        reads = outcome.reads if self.options.verbose else {}
        return replace(outcome, reads=reads, bundles={}, answers={})

    def _width(self, sizes: Sequence[int]) -> int:
        if self.options.jobs:
            return min(self.options.jobs, len(sizes))
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        # After a change the files are parsed already, so far less of the work can be shared out.
        is_change = self.options.diff is not None or self.options.dependents
        share = _BYTES_PER_WORKER * (4 if is_change else 1)
        return min(cores or 1, _DEFAULT_JOBS, len(sizes), 1 + sum(sizes) // share)

    def _unpack(
        self, job: Callable[..., R], file: SourceFile, outcome: TaskResult
    ) -> R | FileError:
        if self.options.verbose:
            self._notes.update(f"{file.display}: {note}" for note in notes_in(outcome.reads))
        for path, failure in outcome.unreadable.items():
            if self._projects.answers_for(file.root, path):
                error = _file_error(display_path(path), failure)
                self._dependency_errors[error.path] = error
        if outcome.caveat:
            self._notes.add(f"{file.display}: {outcome.caveat}")
        if outcome.failure:
            self._reported.add(file.display)
            return _file_error(file.display, outcome.failure)
        result: R = jobs.result_decoder(job).decode(outcome.result)
        return result


def _file_error(display: str, failure: Failure) -> FileError:
    return FileError(path=display, line=failure.line, message=failure.message)
