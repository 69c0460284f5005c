"""Spread tasks over workers, and see that a worker's death costs one file at most."""

import contextlib
import threading
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from queue import Empty, SimpleQueue

from msgspec.structs import replace

from suite_static.engine import protocol
from suite_static.engine.facts_cache import FactsCache
from suite_static.engine.process import WorkerDied, WorkerProcess, spare
from suite_static.engine.protocol import Failure, Parsed, Session, Task, TaskResult
from suite_static.errors import SuiteStaticError
from suite_static.resolvers.workspace.reads import Answers

_WATCH_SECONDS = 0.25
_Queue = deque[tuple[int, Task]]


class _ParserDied(Exception):
    """The source that killed the worker is now marked, so the task can be tried again."""


class Pool:
    """Each worker is driven by a thread, which lives for one call of `run`."""

    def __init__(self, facts: FactsCache, list_files: Callable[[str], list[str]]) -> None:
        self._facts = facts
        self._list_files = list_files
        self._slots: list[_WorkerSlot] = []

    def run(
        self,
        session: Session,
        tasks: Sequence[Task],
        width: int,
        on_outcome: Callable[[int, TaskResult], None],
        known: Mapping[str, list[Answers]] = {},
    ) -> None:
        """Run the tasks on `width` workers.

        Args:
            on_outcome: Called in this thread.
            known: By root, the answers that workers are told. The lists may grow meanwhile.
        """
        while len(self._slots) < width:
            self._slots.append(_WorkerSlot(self._facts, self._list_files))
        slots = self._slots[:width]
        # Neighbouring files need the same others, so each worker gets a stretch of them.
        queues: list[_Queue] = [deque() for _ in slots]
        for place, task in enumerate(tasks):
            queues[place * width // len(tasks)].append((place, task))
        finished: SimpleQueue[tuple[int, TaskResult] | BaseException] = SimpleQueue()
        threads = [
            threading.Thread(
                target=slot.drain,
                args=(session, known, _taken_from(own, queues), finished.put),
                daemon=True,
            )
            for slot, own in zip(slots, queues, strict=True)
        ]
        try:
            for thread in threads:
                thread.start()
            for _ in tasks:
                on_outcome(*_next_outcome(finished, slots, session.limits.silent_seconds))
        except BaseException:
            self.abort()
            self._slots = []
            raise
        finally:
            for thread in threads:
                if thread.is_alive():
                    thread.join(1)

    def abort(self) -> None:
        """Kill every worker. Any thread may call this."""
        for slot in self._slots:
            slot.abort()

    def close(self) -> None:
        slots, self._slots = self._slots, []
        for slot in slots:
            slot.release()


def _taken_from(own: _Queue, queues: list[_Queue]) -> Iterator[tuple[int, Task]]:
    """Yield a worker's own tasks, and then those at the far end of the longest queue."""
    while any(queues):
        with contextlib.suppress(IndexError):  # Another worker was quicker.
            yield own.popleft() if own else max(queues, key=len).pop()


def _next_outcome(
    finished: SimpleQueue[tuple[int, TaskResult] | BaseException],
    slots: list["_WorkerSlot"],
    silent_seconds: float,
) -> tuple[int, TaskResult]:
    while True:
        try:
            item = finished.get(timeout=_WATCH_SECONDS)
        except Empty:
            for worker in filter(None, (slot.worker for slot in slots)):
                worker.kill_if_silent(silent_seconds)
            continue
        if isinstance(item, BaseException):
            raise item
        return item


def _send_edits(worker: WorkerProcess, session: Session) -> None:
    for (root, path), revision in session.revisions.items() - worker.revisions.items():
        worker.send(protocol.Edit(root, path, session.overlays.get(root, {}).get(path)))
        worker.revisions[root, path] = revision


def _send_answers(worker: WorkerProcess, root: str, known: list[Answers]) -> None:
    source, count = worker.told.get(root, (known, 0))
    count = count if source is known else 0
    if fresh := known[count:]:
        worker.send(protocol.Known(root, fresh))
        worker.told[root] = known, count + len(fresh)


class _WorkerSlot:
    """A place for one worker, refilled when it dies or wears out."""

    def __init__(self, facts: FactsCache, list_files: Callable[[str], list[str]]) -> None:
        self._facts = facts
        self._list_files = list_files
        self._lock = threading.Lock()
        self._aborted = False
        self._busy = False
        self.worker: WorkerProcess | None = None

    def drain(
        self,
        session: Session,
        known: Mapping[str, list[Answers]],
        pending: Iterator[tuple[int, Task]],
        report: Callable[[tuple[int, TaskResult] | BaseException], None],
    ) -> None:
        self._busy = True
        try:
            for place, task in pending:
                report((place, self._perform(session, task, known.get(task.root, []))))
        except BaseException as error:
            self._discard()
            report(error)
        finally:
            self._busy = False
            if self._aborted:
                self._discard()

    def abort(self) -> None:
        with self._lock:
            self._aborted = True
            if self.worker:
                self.worker.kill()
        if not self._busy:
            self._discard()

    def release(self) -> None:
        if self._busy or self._aborted:
            self.abort()
        elif worker := self._detach():
            spare.keep(worker)

    def _detach(self) -> WorkerProcess | None:
        with self._lock:
            worker, self.worker = self.worker, None
        return worker

    def _discard(self) -> None:
        if worker := self._detach():
            worker.close()

    def _perform(self, session: Session, task: Task, known: list[Answers]) -> TaskResult:
        caveat = ""
        while True:
            worker = self._ready_worker(session)
            try:
                _send_edits(worker, session)
                _send_answers(worker, task.root, known)
                done = self._converse(worker, task)
            except _ParserDied:
                self._discard()
            except WorkerDied:
                self._refuse_if_aborted()
                cause = worker.cause_of_death()
                self._discard()
                if not task.use_jedi:
                    return TaskResult(failure=Failure(f"the analysis {cause}"))
                task = replace(task, use_jedi=False)
                caveat = f"the analysis {cause}, and was run again without jedi"
            else:
                if done.worn_out:
                    self._discard()
                return replace(done.outcome, caveat=caveat) if caveat else done.outcome

    def _ready_worker(self, session: Session) -> WorkerProcess:
        if self.worker and self.worker.has_exited:
            self._discard()  # It was killed between tasks, which is not the next task's fault.
        while self.worker is None or self.worker.session is not session:
            with self._lock:
                self._refuse_if_aborted()
                worker = self.worker = self.worker or spare.take() or WorkerProcess()
            try:
                worker.ask(session)
            except WorkerDied:
                self._refuse_if_aborted()
                if worker.session is None:
                    message = f"cannot start a worker process: {worker.last_words()}"
                    raise SuiteStaticError(message) from None
                self._discard()  # It had been idle for too long.
            worker.session, worker.revisions, worker.told = session, dict(session.revisions), {}
        return self.worker

    def _refuse_if_aborted(self) -> None:
        if self._aborted:
            raise SuiteStaticError("the run was stopped")

    def _converse(self, worker: WorkerProcess, task: Task) -> protocol.Done:
        message = worker.ask(task)
        while not isinstance(message, protocol.Done):
            if isinstance(message, protocol.NeedFiles):
                worker.send(protocol.Files(self._list_files(message.root)))
            elif isinstance(message, protocol.NeedFacts):
                self._supply_facts(worker, message)
            elif isinstance(message, protocol.NeedShared):
                worker.send(protocol.Shared(message.digest, self._facts.shared(message.digest)))
            elif isinstance(message, protocol.Shared) and message.data is not None:
                self._facts.share(message.digest, message.data)
            message = worker.receive()
        return message

    def _supply_facts(self, worker: WorkerProcess, need: protocol.NeedFacts) -> None:
        parsed_here = died = False

        def parse() -> Parsed:
            nonlocal parsed_here, died
            parsed_here = True
            with contextlib.suppress(WorkerDied):
                answer = worker.ask(protocol.Parse())
                if isinstance(answer, Parsed):
                    return answer
            self._refuse_if_aborted()
            died = True
            return Parsed(failure=Failure(f"the parser {worker.cause_of_death()}"), lasting=False)

        fetch = self._facts.fetch_draft if need.is_draft else self._facts.fetch
        parsed = fetch(need.digest, parse)
        if died:
            raise _ParserDied
        if not parsed_here:
            worker.send(parsed)
