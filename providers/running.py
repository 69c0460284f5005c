"""Run a coroutine from ordinary code, also where an event loop is already running."""

import asyncio
import contextlib
import contextvars
import threading
from collections.abc import Coroutine
from typing import Any, TypeVar

__tracebackhide__ = True  # A failing test shows its own line, not this plumbing.

T = TypeVar("T")

_POLL_SECONDS = 0.1  # On Windows, Ctrl-C cannot interrupt a wait that has no time-out.
_CLEAN_UP_SECONDS = 2.0


def run_sync(coroutine: Coroutine[Any, Any, T]) -> T:
    """Run the coroutine on a loop and thread of its own, and return its result.

    Ctrl-C cancels it, gives it a moment to clean up, and is raised again. The caller's own loop
    and signal handlers are left alone.
    """
    loop = asyncio.new_event_loop()
    task = loop.create_task(coroutine, context=contextvars.copy_context())
    finished = threading.Event()
    threading.Thread(target=_drive, args=(loop, task, finished), daemon=True).start()
    try:
        while not finished.wait(_POLL_SECONDS):
            pass
    except BaseException:
        with contextlib.suppress(RuntimeError):  # The loop has just closed.
            loop.call_soon_threadsafe(task.cancel)
        finished.wait(_CLEAN_UP_SECONDS)
        raise
    return task.result()


def _drive(
    loop: asyncio.AbstractEventLoop, task: asyncio.Task[Any], finished: threading.Event
) -> None:
    try:
        # The task keeps its own exception for the caller.
        with contextlib.suppress(BaseException):
            loop.run_until_complete(task)
        if strays := asyncio.all_tasks(loop):
            for stray in strays:
                stray.cancel()
            loop.run_until_complete(asyncio.gather(*strays, return_exceptions=True))
        loop.run_until_complete(loop.shutdown_asyncgens())
    finally:
        loop.close()
        finished.set()
