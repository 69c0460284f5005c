"""Measure speed and memory against baselines taken in the same run.

P is the CPU time of a bare `libcst.parse_module` of the same files, without start-up and imports.
Our times are CPU seconds of all processes, start-up included. Every run's output is checked.
"""

import argparse
import ast
import json
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from editing import time_edits
from measure import Run, measure
from score import COMMAND, release

HERE = Path(__file__).resolve().parent
PEERS = ("pydoclint", "ruff")
PER_PACKAGE = ("cold", "jobs", "warm", "diff", "hook", "file", "editor", "peers", "graph")
LARGE = ("cold", "warm", "diff")
# The release, the style of its docstrings, and what is measured on it.
PACKAGES = {
    "django": ("Django", "5.1.4", "google", PER_PACKAGE),
    "networkx": ("networkx", "3.4.2", "numpy", PER_PACKAGE),
    "sklearn": ("scikit-learn", "1.6.1", "numpy", (*LARGE, "peers")),
    "rich": ("rich", "13.9.4", "google", ("graph",)),
    "transformers": ("transformers", "4.57.1", "google", LARGE),
    "homeassistant": ("homeassistant", "2024.3.3", "google", LARGE),
    "google": ("google-cloud-aiplatform", "1.71.1", "google", LARGE),
}
# A module of ordinary size with ordinary imports.
ORDINARY = {"django": "contrib/auth/backends.py", "networkx": "algorithms/clique.py"}
_DOCUMENTED = re.compile(r'(?m)^ *def \w+\([^\n]*:\n +"""')
PARSE_ALL = """
import pathlib, sys, time, libcst
sources = [path.read_bytes() for path in pathlib.Path(sys.argv[1]).rglob("*.py")]
started = time.process_time()
for source in sources:
    libcst.parse_module(source)
print(time.process_time() - started)
"""
ANALYZE_FILE = """
import sys, suite_static
report = suite_static.analyze_file(sys.argv[1], cache_dir=sys.argv[2])
assert report.functions and not report.errors
"""


def show(work: str, seconds: float | None, figure: str, target: str = "", met: bool = True) -> None:
    time = "" if seconds is None else f"{seconds:.2f}"
    verdict = ("met" if met else "MISSED") if target else ""
    print(f"| {work} | {time} | {figure} | {target} | {verdict} |", flush=True)


def checked(run: Run, *codes: int) -> Run:
    if run.code not in codes or "Traceback (most recent call last)" in run.messages:
        sys.exit(f"a measured command failed with {run.code}:\n{run.messages[-2000:]}")
    return run


class Bench:
    """The measurements on a scratch copy of one package."""

    def __init__(self, package: str, scratch: Path, repeat: int, edits: int) -> None:
        name, version, self.style, self.rows = PACKAGES[package]
        self.is_large = self.rows == LARGE
        self.package, self.scratch, self.edits = package, scratch, edits
        self.repeat = 1 if self.is_large else repeat
        self.title = f"{name} {version}"
        self.root = scratch / "tree"
        shutil.copytree(release(name, version) / package, self.root / package)
        # Git's upkeep would run in the background, and move files under the measurements.
        settings = ("user.name=Bench", "user.email=bench@example.invalid", "gc.auto=0")
        git = ["git", *(word for setting in settings for word in ("-c", setting))]
        for words in (("init",), ("add", "."), ("commit", "--no-gpg-sign", "-m", "All")):
            subprocess.run([*git, *words], cwd=self.root, check=True, capture_output=True)

    def median(self, run: Callable[[], Run]) -> Run:
        return sorted((run() for _ in range(self.repeat)), key=lambda r: r.cpu)[self.repeat // 2]

    def fresh_cache(self) -> str:
        return tempfile.mkdtemp(dir=self.scratch)

    def scan(self, path: Path, cache: str | None = None, *flags: str) -> Run:
        flags = ("--format", "json", "--cache-dir", cache or self.fresh_cache(), *flags)
        run = checked(measure([COMMAND, "scan", path, *flags], self.root), 0, 1)
        report = json.loads(run.output)
        if not report["functions"] or report["errors"]:
            sys.exit(f"the scan of {path} is incomplete: {report['errors']}")
        return run

    @cached_property
    def p(self) -> float:
        command = [sys.executable, "-c", PARSE_ALL, str(self.root)]
        times = [float(checked(measure(command), 0).output) for _ in range(self.repeat)]
        show(f"{self.title}: bare parse", statistics.median(times), "1 P")
        return statistics.median(times)

    @cached_property
    def cold(self) -> Run:
        """Scan with an empty cache, which is then left in `cache`."""

        def scan() -> Run:
            self.cache = self.fresh_cache()
            return self.scan(self.root, self.cache)

        return self.median(scan)

    def in_p(self, work: str, run: Run, limit: float | None = None) -> None:
        ratio = run.cpu / self.p
        target = f"≤ {limit} P" if limit else ""
        show(
            f"{self.title}: {work}",
            run.cpu,
            f"{ratio:.{2 if ratio > 0.2 else 3}f} P",
            target,
            ratio <= (limit or 0),
        )

    def show_peak(self, work: str, runs: list[Run]) -> None:
        peak = max(run.peak_bytes for run in runs) / 1e9
        show(f"{self.title}: {work}, largest process", None, f"{peak:.2f} GB", "< 1 GB", peak < 1)

    def row_cold(self) -> None:
        self.in_p("cold scan", self.cold, 2 if self.is_large else 1.6)
        self.show_peak("cold scan", [self.cold])

    def seconds_per_line(self) -> float:
        return self.cold.cpu / sum(p.read_bytes().count(b"\n") for p in self.root.rglob("*.py"))

    def row_jobs(self) -> None:
        one = self.median(lambda: self.scan(self.root, None, "--jobs", "1"))
        two = self.median(lambda: self.scan(self.root, None, "--jobs", "2"))
        if one.output != two.output:
            sys.exit("the report depends on --jobs")
        gain = one.wall / two.wall
        show(f"{self.title}: two jobs, by the clock", None, f"{gain:.2f}x", "≥ 1.8x", gain >= 1.8)

    def row_warm(self) -> None:
        first = self.cold
        again = self.median(lambda: self.scan(self.root, self.cache))
        if again.output != first.output:
            sys.exit("the cached report differs")
        self.in_p("the same scan again", again, 0.05)

    def row_diff(self) -> None:
        cold = self.cold.cpu
        runs = sorted(map(self.diff_after, self.files_to_edit()), key=lambda run: run.cpu)
        median = runs[len(runs) // 2]
        for label, run, limit in (("median", median, 0.02), ("slowest", runs[-1], 0.12)):
            target = f"≤ {limit}" if self.is_large or label == "slowest" else ""
            work, share = f"{self.title}: `--diff`, {label}", run.cpu / cold
            show(work, run.cpu, f"{share:.3f} of a cold scan", target, share <= limit)
        self.show_peak("`--diff`", runs)

    def files_to_edit(self) -> list[Path]:
        """Give files drawn at random and, for a fifth of the edits, the most imported ones."""
        texts = {path: path.read_text() for path in sorted(self.root.rglob("*.py"))}
        files = [p for p in texts if "tests" not in p.parts and _DOCUMENTED.search(texts[p])]
        imports = Counter[Path]()
        for path, text in texts.items():
            for dots, name in set(re.findall(r"(?m)^from (\.*+)([\w.]*) import", text)):
                stem = (path.parents[len(dots) - 1] if dots else self.root) / name.replace(".", "/")
                imports.update([stem.with_suffix(".py"), stem / "__init__.py"])
        most = sorted(files, key=imports.__getitem__, reverse=True)[: max(1, self.edits // 5)]
        return random.Random(0).sample(files, self.edits - len(most)) + most

    @contextmanager
    def edited(self, path: Path) -> Iterator[str]:
        """Add a statement to a documented function, and give a copy of the full cache."""
        source, cache = path.read_bytes(), self.fresh_cache()
        shutil.copytree(self.cache, cache, copy_function=os.link, dirs_exist_ok=True)
        functions = [node for node in ast.walk(ast.parse(source)) if type(node) is ast.FunctionDef]
        function = random.Random(0).choice([*filter(ast.get_docstring, functions)])
        lines, docstring = source.splitlines(keepends=True), function.body[0]
        lines.insert(docstring.end_lineno or 0, b" " * docstring.col_offset + b"print(1)\n")
        path.write_bytes(b"".join(lines))
        yield cache
        path.write_bytes(source)
        shutil.rmtree(cache)

    def diff_after(self, path: Path) -> Run:
        with self.edited(path) as cache:
            run = self.scan(self.root, cache, "--diff", "HEAD")
        if '"it changed"' not in run.output:
            sys.exit(f"--diff missed the edit to {path}")
        return run

    def row_hook(self) -> None:
        if self.package == "django" and self.cold:
            runs = sorted(map(self.hook_after, self.files_to_edit()), key=lambda run: run.cpu)
            for label, run in (("median", runs[len(runs) // 2]), ("slowest", runs[-1])):
                self.in_p(f"the hook, {label} of {len(runs)} edits", run, 0.2)

    def hook_after(self, path: Path) -> Run:
        with self.edited(path) as cache:
            script = 'echo "{}" | "$0" hook claude --cache-dir "$1"'
            run = checked(measure(["sh", "-c", script, COMMAND, cache], self.root), 0)
        if "suite-static checked" not in run.output:
            sys.exit(f"the hook missed the edit to {path}: {run.output}")
        return run

    def row_file(self) -> None:
        ordinary = self.root / self.package / ORDINARY[self.package]
        self.in_p("cold scan of one file", self.median(lambda: self.scan(ordinary)), 0.5)
        script = [sys.executable, "-c", ANALYZE_FILE, str(ordinary)]
        run = self.median(lambda: checked(measure([*script, self.fresh_cache()]), 0))
        self.in_p("cold `analyze_file`", run, 0.5)

    def row_editor(self) -> None:
        if self.package != "django":
            return
        edits = time_edits(COMMAND, self.root, self.fresh_cache())
        work = f"{self.title}: an edit to its diagnostics, in {edits.files} long files"
        for name, rank in (("median", 50), ("95th percentile", 95)):
            seconds, ratio = (
                statistics.quantiles(values, n=100)[rank - 1]
                for values in (edits.seconds, edits.ratios)
            )
            target = "≤ 2x" if rank == 95 else ""
            show(f"{work}, {name}", seconds, f"{ratio:.2f}x the file's parse", target, ratio <= 2)
        first, last = (size / 1e6 for size in edits.resident)
        figure, is_flat = f"{first:.0f} MB, then {last:.0f} MB", last <= 1.1 * first
        show(f"{self.title}: the server, over 1,000 edits", None, figure, "≤ 1.1x", is_flat)

    def row_graph(self) -> None:
        # The baseline passes over folders named `tests`, so neither side is given any.
        tree = self.scratch / "graph"
        shutil.copytree(self.root, tree, ignore=shutil.ignore_patterns("tests"))
        command = [str(COMMAND), "graph", str(tree), "--format", "adjacency", "--cache-dir"]
        ours = self.median(lambda: checked(measure([*command, self.fresh_cache()]), 0))
        plain = checked(measure([sys.executable, HERE / "plain_graph.py", tree]), 0)
        if not all(any(json.loads(run.output).values()) for run in (ours, plain)):
            sys.exit("a graph has no edges")
        gain = plain.cpu / ours.cpu
        self.in_p("baseline graph", plain)
        show(f"{self.title}: cold graph", ours.cpu, f"{gain:.1f}x faster", "≥ 5x", gain >= 5)

    def row_peers(self) -> None:
        tools = peer_environment()
        arguments = {
            "pydoclint": ["--style", self.style, "--quiet"],
            "ruff": ["check", "--isolated", "--no-cache", "--preview", "--select", "DOC"],
        }
        for peer in PEERS:
            run = checked(measure([tools / peer, *arguments[peer], self.package], self.root), 0, 1)
            # A peer that crashes at start-up looks fast and clean.
            if not re.search(r"DOC\d{3}|is not documented in docstring", run.output + run.messages):
                sys.exit(f"{peer} reported nothing:\n{run.messages[-2000:]}")
            version = re.findall(r"\d[\d.]+", measure([tools / peer, "--version"]).output)[0]
            self.in_p(f"{peer} {version}", run)


def peer_environment() -> Path:
    """Install the peers apart: pydoclint's docstring parser overwrites one that we depend on."""
    tools = HERE.parent / "build" / "peers" / "bin"
    if not all((tools / peer).exists() for peer in PEERS):
        subprocess.run([sys.executable, "-m", "venv", tools.parent], check=True)
        subprocess.run([tools / "python", "-m", "pip", "install", "-qq", *PEERS], check=True)
    return tools


def measure_start_up() -> None:
    def cpu(*command: str | Path) -> float:
        return statistics.median(checked(measure(command), 0).cpu for _ in range(21))

    empty = cpu(sys.executable, "-c", "")
    for flag in ("--version", "--help"):
        seconds = cpu(COMMAND, flag)
        ratio = seconds / empty
        show(f"`{flag}`", seconds, f"{ratio:.1f}x an empty Python", "≤ 5x", ratio <= 5)


def main() -> None:
    rows = ["start", *PER_PACKAGE]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", nargs="+", choices=rows, default=rows)
    parser.add_argument("--packages", nargs="+", choices=PACKAGES, default=list(PACKAGES))
    parser.add_argument("--repeat", type=int, default=3, help="runs to take the median of")
    parser.add_argument(
        "--edits", type=int, default=20, help="how many to time `--diff` and the hook on"
    )
    chosen = parser.parse_args()
    print("| work | CPU seconds | figure | target | |\n|---|---|---|---|---|")
    if "start" in chosen.rows:
        measure_start_up()
    per_line: dict[bool, dict[str, float]] = {True: {}, False: {}}
    for package in chosen.packages:
        if wanted := [row for row in PACKAGES[package][3] if row in chosen.rows]:
            with tempfile.TemporaryDirectory() as scratch:
                bench = Bench(package, Path(scratch), chosen.repeat, chosen.edits)
                for row in wanted:
                    getattr(bench, f"row_{row}")()
                if "cold" in wanted:
                    per_line[bench.is_large][bench.title] = bench.seconds_per_line()
    for title, seconds in per_line[True].items() if per_line[False] else ():
        ratio = seconds / statistics.median(per_line[False].values())
        work = f"{title}: cost for each line, over the smaller projects' median"
        show(work, None, f"{ratio:.2f}x", "≤ 1.3x", ratio <= 1.3)


if __name__ == "__main__":
    main()
