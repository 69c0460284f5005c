"""The worker's side: parse files and run jobs. It writes nothing but its pipe."""

from __future__ import annotations

import gc
import os
from collections.abc import Callable
from functools import partial
from hashlib import blake2b
from typing import IO, cast

from msgspec.msgpack import Decoder, encode

from suite_static.analyzer.syntax.extraction.decoding import decode_source
from suite_static.analyzer.syntax.facts import ModuleFacts, UnreadableFile
from suite_static.analyzer.syntax.formats import is_notebook, is_page
from suite_static.engine import confinement, jobs, protocol
from suite_static.engine.limits import scaled
from suite_static.engine.protocol import Failure, Parsed, Session, Task, TaskResult
from suite_static.resolvers.project import Project
from suite_static.resolvers.workspace.reads import Bundles
from suite_static.resolvers.workspace.snapshot import Workspace

_EDITS_PER_FULL_COLLECTION = 200
_decode_message = Decoder(protocol.ToWorker).decode
_decode_facts = Decoder(ModuleFacts).decode


class _Parent:
    def __init__(self, inbox: IO[bytes], outbox: IO[bytes]) -> None:
        self._inbox = inbox
        self.send = partial(protocol.write_frame, outbox)

    def receive(self) -> protocol.Message:
        try:
            message: protocol.Message = _decode_message(protocol.read_frame(self._inbox))
        except EOFError:
            os._exit(0)
        return message

    def ask(self, message: protocol.Message) -> protocol.Message:
        self.send(message)
        return self.receive()


def serve(inbox: IO[bytes], outbox: IO[bytes]) -> None:
    parent = _Parent(inbox, outbox)
    runner: _TaskRunner | None = None
    while True:
        message = parent.receive()
        if isinstance(message, Session):
            confinement.exit_after(0)
            confinement.limit_memory(message.limits.memory_bytes)
            runner = _TaskRunner(parent, message)
            parent.send(protocol.Ready())
        elif isinstance(message, protocol.Rest):
            confinement.exit_after(message.seconds)
            runner = None
        elif isinstance(message, protocol.Edit) and runner:
            runner.edit(message)
        elif isinstance(message, protocol.Known) and runner:
            runner.learn(message)
        elif isinstance(message, Task) and runner:
            parent.send(runner.perform(message))
            runner.tidy()


class _TaskRunner:
    """The projects of one session."""

    def __init__(self, parent: _Parent, session: Session) -> None:
        self._parent = parent
        self._session = session
        self._workspaces: dict[str, Workspace] = {}
        self._projects: dict[str, Project] = {}
        self._met_passing_fault = False
        self._tasks_done = self._young_bytes = self._recent_edits = 0

    def edit(self, edit: protocol.Edit) -> None:
        overlays = self._session.overlays.setdefault(edit.root, {})
        if edit.data is None:
            overlays.pop(edit.path, None)
        else:
            overlays[edit.path] = edit.data
        if edit.root in self._workspaces:
            self._workspaces[edit.root].edit(edit.path, edit.data)
        self._recent_edits += 1

    def learn(self, known: protocol.Known) -> None:
        for answers in known.batches:
            self._workspace(known.root).tell(answers)

    def tidy(self) -> None:
        """Collect garbage while an editor is not waiting. Piled up, it would cause long pauses."""
        if self._session.is_live:
            is_due = self._recent_edits >= _EDITS_PER_FULL_COLLECTION
            self._recent_edits = 0 if is_due else self._recent_edits
            gc.collect(2 if is_due else 0)

    def perform(self, task: Task) -> protocol.Done:
        limits = self._session.limits
        workspace = self._workspace(task.root)
        workspace.take_reads()
        try:
            with confinement.cpu_limit(scaled(limits.job_seconds, len(workspace.read(task.path)))):
                outcome = self._run(task, task.job) if task.job else self._parse_only(task)
        except UnreadableFile as error:
            outcome = TaskResult(failure=Failure(error.message, error.line))
        except MemoryError:
            raise
        except Exception as error:
            outcome = TaskResult(failure=_failure_from(error))
            self._projects.pop(task.root, None)  # It may have been left half-way.
        return protocol.Done(outcome, worn_out=self._is_worn_out())

    def _is_worn_out(self) -> bool:
        """What a young worker holds, its successor would only load again."""
        limits, resident = self._session.limits, confinement.resident_bytes()
        self._tasks_done += 1
        if self._tasks_done < limits.least_tasks:
            self._young_bytes = resident
            return resident > limits.memory_bytes // 2
        return resident > max(limits.retire_bytes, self._young_bytes + limits.retire_bytes * 3 // 4)

    def _parse_only(self, task: Task) -> TaskResult:
        if not (is_page(task.path) or is_notebook(task.path)):
            self._parsed(decode_source(self._workspace(task.root).read(task.path)))
        return TaskResult()

    def _run(self, task: Task, name: protocol.JobName) -> TaskResult:
        job = jobs.load(name)
        project = self._project(task.root)
        project.use_jedi = task.use_jedi

        def run() -> tuple[bytes, Failure | None]:
            try:
                module = project.open(task.path)
            except UnreadableFile as error:
                return b"", Failure(error.message, error.line)
            argument = jobs.argument_decoder(job).decode(task.argument)
            return encode(job(project, module, argument)), None

        if self._session.is_live:
            return TaskResult(*project.workspace.remember(("result", encode(task)), run))
        result, failure = run()
        unreadable = {
            path: Failure(error.message, error.line)
            for path, error in project.unreadable.items()
            if failure is None
        }
        # A project remembers failures, so any that it reports may be an earlier crash.
        passing = self._met_passing_fault and bool(failure or unreadable)
        bundles: Bundles = {}
        reads, answers = project.workspace.take_reads(bundles), project.workspace.take_answers()
        lasting = task.use_jedi and not passing
        return TaskResult(
            result, failure, reads, unreadable, lasting, bundles=bundles, answers=answers
        )

    def _workspace(self, root: str) -> Workspace:
        if root not in self._workspaces:
            installed, in_tree = self._session.site_packages, self._session.in_tree.get(root, ())
            files = partial(self._files, root)
            workspace = Workspace(root, files, installed, in_tree, store=self._shared)
            for path in self._session.allowed.get(root, ()):
                workspace.allow(path)
            for path, data in self._session.overlays.get(root, {}).items():
                workspace.overlay(path, data)
            self._workspaces[root] = workspace
        return self._workspaces[root]

    def _project(self, root: str) -> Project:
        if root not in self._projects:
            self._projects[root] = Project(self._workspace(root), self._load_facts)
        return self._projects[root]

    def _files(self, root: str) -> list[str]:
        return cast(protocol.Files, self._parent.ask(protocol.NeedFiles(root))).paths

    def _shared(self, digest: str, make: Callable[[], bytes]) -> bytes:
        data = cast(protocol.Shared, self._parent.ask(protocol.NeedShared(digest))).data
        if data is None:
            data = make()
            if not self._session.is_live:
                self._parent.send(protocol.Shared(digest, data))
        return data

    def _load_facts(self, path: str, source: str) -> ModuleFacts:
        host = path.partition("#examples")[0]
        is_given = any(host in overlays for overlays in self._session.overlays.values())
        parsed = self._parsed(source, is_draft=is_given and self._session.is_live)
        if parsed.failure:
            self._met_passing_fault |= not parsed.lasting
            raise UnreadableFile(parsed.failure.message, parsed.failure.line)
        return _decode_facts(parsed.facts)

    def _parsed(self, source: str, is_draft: bool = False) -> Parsed:
        digest = blake2b(source.encode(errors="surrogatepass"), digest_size=20).hexdigest()
        answer = self._parent.ask(protocol.NeedFacts(digest, is_draft))
        if not isinstance(answer, Parsed):
            seconds = scaled(self._session.limits.parse_seconds, len(source))
            answer = _parse(source, seconds, is_draft)
            self._parent.send(answer)
        return answer


def _parse(source: str, seconds: float, is_draft: bool) -> Parsed:
    gc.disable()
    try:
        from suite_static.analyzer.syntax.extraction.definitions import extract_facts
        from suite_static.analyzer.syntax.extraction.drafts import parse_draft

        with confinement.cpu_limit(seconds):
            return Parsed(encode(extract_facts(source, parse_draft if is_draft else None)))
    except UnreadableFile as error:
        return Parsed(failure=Failure(error.message, error.line))
    except MemoryError:
        raise
    except BaseException as error:  # A panic in libcst's Rust code is no `Exception`.
        return Parsed(failure=_failure_from(error), lasting=False)
    finally:
        gc.enable()


def _failure_from(error: BaseException) -> Failure:
    if isinstance(error, RecursionError):
        return Failure("the code is nested too deeply to analyse")
    where = ""
    trace = error.__traceback__
    while trace:
        where = f"{os.path.basename(trace.tb_frame.f_code.co_filename)}:{trace.tb_lineno}"
        trace = trace.tb_next
    detail = str(error)[:300].encode(errors="backslashreplace").decode()
    return Failure(f"internal error at {where}: {type(error).__name__}: {detail}")
