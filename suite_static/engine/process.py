"""Start, talk to and stop one worker process."""

import atexit
import contextlib
import os
import signal
import subprocess
import sys
import threading
import time
from typing import IO, cast

from msgspec.msgpack import Decoder

from suite_static.engine import protocol
from suite_static.engine.installation import package_folders, site_folders
from suite_static.errors import SuiteStaticError

# No keys, and nothing that names a Python or an import path.
_INHERITED = (
    "LANG",
    "LC_ALL",
    "LC_CTYPE",
    "LD_LIBRARY_PATH",
    "DYLD_LIBRARY_PATH",
    "HOME",
    "USERPROFILE",
    "SYSTEMROOT",
    "TMPDIR",
    "TEMP",
)
_SPARE_SECONDS = 30
_decode_message = Decoder(protocol.FromWorker).decode


class WorkerDied(Exception):
    """The pipe to a worker broke."""


class WorkerProcess:
    def __init__(self) -> None:
        # The worker exits when our end of the lifeline closes, however this process ends.
        theirs, ours = os.pipe()
        self._lifeline = os.fdopen(ours, "wb", buffering=0)
        try:
            self._process = _launch(theirs)
        except OSError as error:
            self._lifeline.close()
            raise SuiteStaticError(f"cannot start a worker process: {error}") from error
        finally:
            os.close(theirs)
        self._outbox = cast(IO[bytes], self._process.stdin)
        self._inbox = cast(IO[bytes], self._process.stdout)
        self._stderr = cast(IO[bytes], self._process.stderr)
        self._waiting_since: float | None = None
        self._timed_out = False
        self.session: protocol.Session | None = None
        self.revisions: dict[tuple[str, str], int] = {}
        """Those of the session's that it has been told of."""
        self.told: dict[str, tuple[object, int]] = {}
        """By root, a list of answers, and how much of it the worker has been sent."""

    @property
    def has_exited(self) -> bool:
        return self._process.poll() is not None

    def send(self, message: protocol.Message) -> None:
        try:
            protocol.write_frame(self._outbox, message)
        except (OSError, ValueError) as error:
            raise WorkerDied from error

    def ask(self, message: protocol.Message) -> protocol.Message:
        self.send(message)
        return self.receive()

    def receive(self) -> protocol.Message:
        self._waiting_since = time.monotonic()
        try:
            message: protocol.Message = _decode_message(protocol.read_frame(self._inbox))
        except (EOFError, OSError, ValueError) as error:
            raise WorkerDied from error
        finally:
            self._waiting_since = None
        return message

    def kill_if_silent(self, seconds: float) -> None:
        since = self._waiting_since
        if since is not None and time.monotonic() - since > seconds:
            self._timed_out = True
            self.kill()

    def kill(self) -> None:
        """End the process. Any thread may call this."""
        self._process.kill()
        self._process.wait()

    def close(self) -> None:
        self.kill()
        for pipe in (self._outbox, self._inbox, self._stderr, self._lifeline):
            with contextlib.suppress(OSError):
                pipe.close()

    def cause_of_death(self) -> str:
        """Say what happened to a worker whose pipe broke, as a verb phrase."""
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(5)
        code = self._process.returncode or 0
        name = {-known.value: known.name for known in signal.Signals}.get(code, f"exit code {code}")
        if self._timed_out or name == "SIGPROF":
            return "ran past the time limit"
        # Rust aborts when an allocation fails.
        if code == protocol.OUT_OF_MEMORY or name == "SIGABRT":
            return "ran out of memory"
        return f"crashed ({name})"

    def last_words(self) -> str:
        """Return the last line that a worker printed while it failed to start."""
        cause = self.cause_of_death()
        self.kill()
        lines = self._stderr.read().decode(errors="replace").strip().splitlines()
        return lines[-1] if lines else f"it {cause}"


def _launch(lifeline: int) -> subprocess.Popen[bytes]:
    flags = ["-I", "-S", "-X", f"utf8={sys.flags.utf8_mode}"]
    if sys.dont_write_bytecode:
        flags.append("-B")
    if sys.pycache_prefix:
        flags += ["-X", f"pycache_prefix={os.path.abspath(sys.pycache_prefix)}"]
    here = os.path.dirname(os.path.abspath(__file__))
    script = os.path.join(here, "bootstrap.py")
    packages = [f"{name}={folder}" for name, folder in package_folders().items()]
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    return subprocess.Popen(
        [sys.executable, *flags, script, str(lifeline), *packages, "--", *site_folders()],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        cwd=os.path.abspath(os.sep),
        # One arena: glibc's others reserve address space, and grow by slow `mprotect` calls.
        env={**environment, "MALLOC_ARENA_MAX": "1"},
        pass_fds=() if sys.platform == "win32" else (lifeline,),
        # Ctrl-C reaches the parent alone, which then stops its workers.
        start_new_session=True,
    )


class _Spare:
    """One idle worker kept for a short while, so that a series of small calls starts only one."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._lock = threading.Lock()
        self._worker: WorkerProcess | None = None

    def take(self) -> WorkerProcess | None:
        with self._lock:
            worker, self._worker = self._worker, None
        return worker

    def keep(self, worker: WorkerProcess) -> None:
        with contextlib.suppress(WorkerDied):
            worker.send(protocol.Rest(_SPARE_SECONDS))
        with self._lock:
            previous, self._worker = self._worker, worker
        if previous:
            previous.close()

    def dismiss(self) -> None:
        if worker := self.take():
            worker.close()


spare = _Spare()
atexit.register(spare.dismiss)
if sys.platform != "win32":
    os.register_at_fork(after_in_child=spare.forget)
