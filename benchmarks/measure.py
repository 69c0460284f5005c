"""Run a command, and measure it together with every process that it starts."""

import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Run:
    cpu: float
    wall: float
    peak_bytes: int
    """The most that any one process held, as Linux counts it."""
    code: int
    output: str
    messages: str


def measure(command: Sequence[str | Path], cwd: Path | None = None) -> Run:
    environment = {k: v for k, v in os.environ.items() if not k.startswith("SUITE_STATIC_")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package has its bytecode.
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as messages:
        started = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=cwd, stdout=output, stderr=messages, env=environment
        )
        # The usage of a process includes that of the children that it waited for.
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        messages.seek(0)
        cpu, peak = usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024
        return Run(cpu, wall, peak, process.returncode, output.read(), messages.read())


def resident_bytes(top: int) -> int:
    return sum(int(fields[21]) for fields in family(top).values()) * os.sysconf("SC_PAGE_SIZE")


def family(top: int) -> dict[int, list[str]]:
    """Give the status fields of a process and its children, by process id."""
    found = {}
    for process in Path("/proc").glob("[0-9]*"):
        try:
            fields = (process / "stat").read_text().rpartition(")")[2].split()
        except OSError:
            continue
        if fields and top in (pid := int(process.name), int(fields[1])):
            found[pid] = fields
    return found
