"""Type into a project's long files through the real language server. It needs Linux's /proc."""

import gc
import random
import re
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path

import libcst
from measure import family, resident_bytes

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
from support.editor import Editor

_LONG = 1000
_EDITS_PER_FILE = 12
_SOAK_EDITS = 1000
_FAULT = '''
def added{0}(size=5):
    """:param size: Defaults to 3."""
    return size
'''


@dataclass
class Edits:
    files: int = 0
    seconds: list[float] = field(default_factory=list)
    """For each edit, the CPU time of the server and its worker until the diagnostics came."""
    ratios: list[float] = field(default_factory=list)
    """The same, over a bare parse of the file."""
    resident: tuple[int, int] = (0, 0)
    """The most memory held in the first and in the last fifth of a long run of edits."""


def time_edits(command: Path, root: Path, cache: str) -> Edits:
    texts = {path: path.read_text() for path in sorted(root.rglob("*.py"))}
    long = {path: text for path, text in texts.items() if text.count("\n") >= _LONG}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    server = subprocess.Popen([command, "server", "--cache-dir", cache], **pipes)
    try:
        editor, edits, rng = Editor(server.stdout, server.stdin), Edits(len(long)), random.Random(0)
        editor.start(root)
        for path, text in long.items():
            editor.open(path).diagnostics(path)
            parses = []
            for number in range(_EDITS_PER_FILE):
                parses.append(_parse_seconds(text))
                edited, before = _edited(text, number, rng), _cpu_seconds(server.pid)
                found = editor.edit(path, edited).rules(path)
                after = _cpu_seconds(server.pid)
                if edited.endswith("return size\n") and "wrong-default" not in found:
                    sys.exit(f"the server missed the fault that was typed into {path}")
                edits.seconds.append(sum(now - before.get(pid, 0) for pid, now in after.items()))
            parse = statistics.median(parses)
            edits.ratios += [seconds / parse for seconds in edits.seconds[-_EDITS_PER_FILE:]]
            editor.close(path).diagnostics(path)
        path, sizes = min(long, key=lambda path: len(long[path])), []
        editor.open(path).diagnostics(path)
        for number in range(_SOAK_EDITS):
            editor.edit(path, _edited(long[path], number, rng)).diagnostics(path)
            sizes += [resident_bytes(server.pid)] if number % 10 == 0 else []
        edits.resident = max(sizes[: len(sizes) // 5]), max(sizes[-len(sizes) // 5 :])
    finally:
        server.kill()
        server.wait()
    return edits


def _edited(text: str, number: int, rng: random.Random) -> str:
    """In turn: reword a docstring, add a statement, rename a function, add a faulty function."""
    pattern, addition = [
        (r'\):\n +"""', f"Now {number}. "),
        (r"(?m)^ +(?=return \w)", f"step = {number}; "),
        (r"(?m)^ *def ", f"new{number}_"),
        (r"\Z", _FAULT.format(number)),
    ][number % 4]
    at = rng.choice([found.end() for found in re.finditer(pattern, text)] or [None])
    return f"# {number}\n{text}" if at is None else text[:at] + addition + text[at:]


def _parse_seconds(text: str) -> float:
    gc.collect()
    started = time.thread_time()
    libcst.parse_module(text)
    return time.thread_time() - started


def _cpu_seconds(server: int) -> dict[int, float]:
    # This is the clock that `clock_getcpuclockid` gives. /proc counts only in hundredths.
    return {pid: time.clock_gettime(~pid << 3 | 2) for pid in family(server)}
