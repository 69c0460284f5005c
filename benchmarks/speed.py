"""Measure speed and memory against baselines taken in the same run.

P is the CPU time of a bare `libcst.parse_module` of the same files, without start-up and imports.
Our times are CPU seconds of all processes, start-up included. Every run's output is checked.
"""

import argparse
import json
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from editing import time_edits
from measure import Run, measure
from score import release

HERE = Path(__file__).resolve().parent
COMMAND = Path(sys.executable).with_name("suite-static")
PEERS = ("pydoclint", "ruff")
PACKAGES = {
    "django": ("Django", "5.1.4", "google"),
    "networkx": ("networkx", "3.4.2", "numpy"),
    "rich": ("rich", "13.9.4", "google"),
}
# A module that little else imports, and one of ordinary size with ordinary imports.
LEAF_AND_ORDINARY = {
    "django": ("contrib/humanize/templatetags/humanize.py", "contrib/auth/backends.py"),
    "networkx": ("algorithms/richclub.py", "algorithms/clique.py"),
    "rich": ("bar.py", "panel.py"),
}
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

    def __init__(self, package: str, scratch: Path, repeat: int) -> None:
        name, version, self.style = PACKAGES[package]
        self.package, self.scratch, self.repeat = package, scratch, repeat
        self.title = f"{name} {version}"
        self.root = scratch / "tree"
        shutil.copytree(release(name, version) / package, self.root / package)
        self.leaf, self.ordinary = (self.root / package / at for at in LEAF_AND_ORDINARY[package])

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
        return self.median(lambda: self.scan(self.root))

    def target(self, text: str) -> str:
        """Only the graph has a target on a small tree, where start-up outweighs the rest."""
        return "" if self.package == "rich" else text

    def in_p(self, work: str, run: Run, limit: float | None = None) -> None:
        ratio = run.cpu / self.p
        target = self.target(f"≤ {limit} P") if limit else ""
        show(f"{self.title}: {work}", run.cpu, f"{ratio:.2f} P", target, ratio <= (limit or 0))

    def row_cold(self) -> None:
        self.in_p("cold scan", self.cold, 2 if self.package == "django" else 3)
        if peak := self.cold.peak_bytes / 1e9:
            show(f"{self.title}: peak memory", None, f"{peak:.2f} GB", "< 1 GB", peak < 1)

    def row_jobs(self) -> None:
        one = self.median(lambda: self.scan(self.root, None, "--jobs", "1"))
        two = self.median(lambda: self.scan(self.root, None, "--jobs", "2"))
        if one.output != two.output:
            sys.exit("the report depends on --jobs")
        gain = one.wall / two.wall
        target = self.target("≥ 1.6x")
        show(f"{self.title}: two jobs, by the clock", None, f"{gain:.2f}x", target, gain >= 1.6)

    def row_warm(self) -> None:
        cache = self.fresh_cache()
        first = self.scan(self.root, cache)
        again = self.median(lambda: self.scan(self.root, cache))
        if again.output != first.output:
            sys.exit("the cached report differs")
        self.in_p("the same scan again", again, 0.1 if self.package == "django" else 0.2)

        def edit_and_scan() -> Run:
            source = self.leaf.read_text()
            added = f"added_{len(source)}"
            self.leaf.write_text(f'{source}\n\ndef {added}():\n    """Do nothing."""\n')
            run = self.scan(self.root, cache)
            if added not in run.output:
                sys.exit("the scan missed the edit")
            return run

        self.in_p("after editing one leaf file", self.median(edit_and_scan), 0.3)

    def row_file(self) -> None:
        self.in_p("cold scan of one file", self.median(lambda: self.scan(self.ordinary)), 0.5)
        script = [sys.executable, "-c", ANALYZE_FILE, str(self.ordinary)]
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

    def row_growth(self) -> None:
        large = self.scratch / "large"
        for copy in (f"{self.package}{number}" for number in range(10)):
            for path in (self.root / self.package).rglob("*.py"):
                target = large / copy / path.relative_to(self.root / self.package)
                target.parent.mkdir(parents=True, exist_ok=True)
                source = re.sub(rf"\b{self.package}\b", copy, path.read_text())
                # No two copies of a file are alike, or one parse would serve them all.
                target.write_text(f"{source}\n# {copy}\n")
        run = self.scan(large)
        growth = run.cpu / self.cold.cpu
        figure = f"{growth:.1f}x, {run.peak_bytes / 1e9:.2f} GB"
        show(f"{self.title}: ten times the size", run.cpu, figure, "≤ 12x", growth <= 12)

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
    per_package = ["cold", "jobs", "warm", "file", "editor", "peers", "graph", "growth"]
    rows = ["start", *per_package]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--rows", nargs="+", choices=rows, default=rows, help="graph and growth take minutes"
    )
    parser.add_argument("--packages", nargs="+", choices=PACKAGES, default=list(PACKAGES))
    parser.add_argument("--repeat", type=int, default=3, help="runs to take the median of")
    chosen = parser.parse_args()
    print("| work | CPU seconds | figure | target | |\n|---|---|---|---|---|")
    if "start" in chosen.rows:
        measure_start_up()
    for package in chosen.packages if set(chosen.rows) & set(per_package) else ():
        with tempfile.TemporaryDirectory() as scratch:
            bench = Bench(package, Path(scratch), chosen.repeat)
            for row in filter(chosen.rows.__contains__, per_package):
                getattr(bench, f"row_{row}")()


if __name__ == "__main__":
    main()
