"""A worker's limits on itself: stack, memory, time, and a life no longer than its parent's."""

import contextlib
import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from typing import IO, NoReturn

from suite_static.engine.limits import MEGABYTE
from suite_static.engine.protocol import OUT_OF_MEMORY

if sys.platform != "win32":
    import fcntl
    import resource

_STACK_BYTES = 250 * MEGABYTE
_RECURSION_LIMIT = 20_000


def run_confined(serve: Callable[[IO[bytes], IO[bytes]], None], lifeline: int) -> NoReturn:
    """Serve the parent's pipes on a big stack, and exit when either side is finished."""
    inbox, outbox = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    sys.setrecursionlimit(_RECURSION_LIMIT)
    # Trees and facts hold no cycles, so frequent collections find nothing and cost a third.
    gc.freeze()
    gc.set_threshold(200_000, 20, 50)
    threading.stack_size(_STACK_BYTES)
    thread = threading.Thread(target=_serve_then_exit, args=(serve, inbox, outbox), daemon=True)
    if sys.platform != "win32":
        _die_with_parent(lifeline)
    thread.start()
    if sys.platform != "win32":
        os.read(lifeline, 1)
    else:
        thread.join()
    os._exit(0)


def _serve_then_exit(
    serve: Callable[[IO[bytes], IO[bytes]], None], inbox: IO[bytes], outbox: IO[bytes]
) -> NoReturn:
    code = 1
    try:
        # What a library prints must not end up among the frames.
        nowhere = os.open(os.devnull, os.O_RDWR)
        for descriptor in (0, 1, 2):
            os.dup2(nowhere, descriptor)
        serve(inbox, outbox)
    except MemoryError:
        code = OUT_OF_MEMORY
    finally:
        os._exit(code)


def _die_with_parent(lifeline: int) -> None:
    if sys.platform == "win32":
        return
    # Dispositions and masks are inherited, and the limits rest on these signals being fatal.
    fatal = (signal.SIGIO, signal.SIGPROF, signal.SIGALRM)
    for number in fatal:
        signal.signal(number, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, fatal)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # On Linux the closing of the lifeline then kills us even while native code holds the GIL.
    with contextlib.suppress(OSError):
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(lifeline, fcntl.F_SETFL, fcntl.fcntl(lifeline, fcntl.F_GETFL) | os.O_ASYNC)


def limit_memory(size: int) -> None:
    """Cap the address space, where the system allows it."""
    if sys.platform != "win32":
        _, hard = resource.getrlimit(resource.RLIMIT_AS)
        with contextlib.suppress(OSError, ValueError):
            soft = size if hard == resource.RLIM_INFINITY else min(size, hard)
            resource.setrlimit(resource.RLIMIT_AS, (soft, hard))


@contextlib.contextmanager
def cpu_limit(seconds: float) -> Iterator[None]:
    """Kill this process if the block takes more CPU time. An enclosing limit is paused."""
    if sys.platform == "win32":
        yield
        return
    outer, _ = signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, outer)


def exit_after(seconds: float) -> None:
    """Kill this process after a time by the clock. Zero cancels that."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_REAL, seconds)


def resident_bytes() -> int:
    if sys.platform == "win32":
        return 0
    try:
        with open("/proc/self/statm", "rb") as file:
            return int(file.read().split()[1]) * resource.getpagesize()
    except OSError:
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        return peak if sys.platform == "darwin" else peak * 1024
