"""Where the commands write: results to stdout or a file, everything else to stderr."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from time import monotonic

from suite_static.errors import UsageError
from suite_static.workflow.files import check_writable, write_file

_SECONDS_BEFORE_A_BAR = 0.4


def write_output(text: str, destination: Path | None = None) -> None:
    """Write a command's result to a file, or to stdout for None or "-"."""
    text += "\n" if text and not text.endswith("\n") else ""
    if is_stdout(destination):
        _write_stdout(text)
    elif destination:
        write_file(destination, text.encode("utf-8", "backslashreplace"))


def check_output(destination: Path | None) -> None:
    """Refuse, before the work is done, a destination that is sure to fail."""
    if destination and not is_stdout(destination):
        check_writable(destination)


def is_stdout(destination: Path | None) -> bool:
    return destination is None or str(destination) == "-"


def wants_colour(destination: Path | None = None) -> bool:
    """Say whether the output is a terminal whose user has not turned colour off."""
    if not is_stdout(destination) or os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or _is_terminal(sys.stdout)


def tell(message: str) -> None:
    """Print a warning or an error on stderr, with control characters made visible."""
    from suite_static.output.text_safety import visible

    if sys.stderr:
        with suppress(OSError):
            print("suite-static:", "\n".join(map(visible, message.split("\n"))), file=sys.stderr)


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Yield a callback for (stage, done, total) that draws a bar, on a terminal only."""
    due = monotonic() + _SECONDS_BEFORE_A_BAR if _is_terminal(sys.stderr) else float("inf")
    draw: Callable[[str, int, int], None] | None = None

    def advance(stage: str, done: int, total: int) -> None:
        nonlocal draw
        if draw is None and done < total and monotonic() > due:
            draw = _start_bar(cleanup)
        if draw:
            draw(stage, done, total)

    with ExitStack() as cleanup:
        yield advance


def _start_bar(cleanup: ExitStack) -> Callable[[str, int, int], None]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = "{task.description}", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), "left"
    bar = cleanup.enter_context(Progress(*columns, console=Console(stderr=True), transient=True))
    task = bar.add_task("")

    def draw(stage: str, done: int, total: int) -> None:
        if bar.finished:  # The pace of one stage says nothing about the next.
            bar.reset(task)
        bar.update(task, description=stage, completed=done, total=total)

    return draw


def _is_terminal(stream: object) -> bool:
    isatty = getattr(stream, "isatty", None)
    return bool(isatty and isatty()) and os.environ.get("TERM") != "dumb"


def _write_stdout(text: str) -> None:
    if sys.stdout is None:
        return
    try:
        # Reports are UTF-8 whatever the locale; only a terminal has an encoding to respect.
        if hasattr(sys.stdout, "buffer") and not sys.stdout.isatty():
            sys.stdout.flush()
            sys.stdout.buffer.write(text.encode("utf-8", "backslashreplace"))
        else:
            encoding = sys.stdout.encoding or "utf-8"
            sys.stdout.write(text.encode(encoding, "backslashreplace").decode(encoding))
        sys.stdout.flush()
    except OSError as error:
        # Python flushes stdout again as it exits, which would fail a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # a reader such as `head` has seen enough
            raise UsageError(f"cannot write the output: {error.strerror}") from error
