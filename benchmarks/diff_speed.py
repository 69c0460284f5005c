"""Measure `--diff` after an edit to one function, with the cache that a full scan left."""

import argparse
import ast
import json
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import Run, measure
from score import release
from speed import COMMAND, checked, show

PACKAGES = {
    "django": ("Django", "5.1.4"),
    "sklearn": ("scikit-learn", "1.6.1"),
    "transformers": ("transformers", "4.57.1"),
}


class Checkout:
    """A package in a repository of its own, with one cache."""

    def __init__(self, package: str, scratch: Path) -> None:
        name, version = PACKAGES[package]
        self.title = f"{name} {version}"
        self.root, self.cache = scratch / "tree", scratch / "cache"
        shutil.copytree(release(name, version) / package, self.root / package)
        identity = ("-c", "user.name=Bench", "-c", "user.email=bench@example.invalid")
        for words in (("init",), ("add", "."), (*identity, "commit", "--no-gpg-sign", "-m", "All")):
            subprocess.run(["git", *words], cwd=self.root, check=True, capture_output=True)

    def scan(self, *flags: str) -> Run:
        command = [COMMAND, "scan", "--format", "json", "--cache-dir", self.cache, *flags]
        return checked(measure(command, self.root), 0, 1)

    def random_edits(self, count: int) -> list[tuple[Path, ast.FunctionDef]]:
        """Draw from all the documented functions outside tests, each as likely as the next."""
        functions = [
            (path, node)
            for path in sorted(self.root.rglob("*.py"))
            if "tests" not in path.parts
            for node in ast.walk(ast.parse(path.read_bytes()))
            if isinstance(node, ast.FunctionDef) and ast.get_docstring(node)
        ]
        return random.Random(0).sample(functions, count)

    def after_editing(self, path: Path, function: ast.FunctionDef, *flags: str) -> Run:
        """Add a statement to a function, scan, and put back both the file and the cache."""
        source, kept = path.read_bytes(), self.cache.with_name("kept")
        shutil.copytree(self.cache, kept)
        lines, docstring = source.splitlines(keepends=True), function.body[0]
        lines.insert(docstring.end_lineno or 0, b" " * docstring.col_offset + b"print(1)\n")
        path.write_bytes(b"".join(lines))
        run = self.scan(*flags)
        path.write_bytes(source)
        shutil.rmtree(self.cache)
        kept.rename(self.cache)
        reasons = [entry["selected_by"] for entry in json.loads(run.output)["functions"]]
        if flags and "it changed" not in reasons:
            sys.exit(f"--diff missed the edit to {function.name} in {path}")
        return run


def against_a_cold_scan(checkout: Checkout, edits: int) -> None:
    cold = checkout.scan()
    show(f"{checkout.title}: cold scan", cold.cpu, "")
    runs = [
        checkout.after_editing(*edit, "--diff", "HEAD") for edit in checkout.random_edits(edits)
    ]
    times = sorted(run.cpu for run in runs)
    for label, seconds in (("median", statistics.median(times)), ("slowest", times[-1])):
        share, work = seconds / cold.cpu, f"`--diff`, {label} of {edits} edits"
        show(f"{checkout.title}: {work}", seconds, f"{share:.2f} cold", "≤ 0.15", share <= 0.15)


def against_a_rescan(checkout: Checkout) -> None:
    show(f"{checkout.title}: cold scan", checkout.scan().cpu, "")
    [edit] = checkout.random_edits(1)
    rescan, diff = checkout.after_editing(*edit), checkout.after_editing(*edit, "--diff", "HEAD")
    show(f"{checkout.title}: rescan after an edit", rescan.cpu, "")
    ratio, peak = diff.cpu / rescan.cpu, diff.peak_bytes / 1e9
    figure, met = f"{ratio:.2f} rescans, {peak:.2f} GB", ratio <= 2 and peak < 1
    show(f"{checkout.title}: `--diff`", diff.cpu, figure, "≤ 2, < 1 GB", met)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--packages", nargs="+", choices=PACKAGES, default=list(PACKAGES))
    parser.add_argument("--edits", type=int, default=9, help="how many to draw")
    chosen = parser.parse_args()
    print("| work | CPU seconds | figure | target | |\n|---|---|---|---|---|")
    for package in chosen.packages:
        with tempfile.TemporaryDirectory() as scratch:
            checkout = Checkout(package, Path(scratch))
            if package == "transformers":
                against_a_rescan(checkout)
            else:
                against_a_cold_scan(checkout, chosen.edits)


if __name__ == "__main__":
    main()
