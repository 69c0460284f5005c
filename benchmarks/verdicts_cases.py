"""The functions that benchmarks/verdicts.py puts before a model, and how each is scanned."""

import json
import os
import random
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Case:
    root: str
    path: str
    qualname: str
    line: int
    family: str
    """Shared by every version of one function."""
    label: str = "unlabelled"
    kind: str = ""


def scan(root: str, *arguments: str) -> list[dict]:
    command = [sys.executable, "-P", "-m", "suite_static", "scan", *arguments]
    environment = {k: v for k, v in os.environ.items() if k != "SUITE_STATIC_MODEL"}
    command += ["--untrusted", "--format", "json"]
    done = subprocess.run(command, cwd=root, env=environment, capture_output=True, text=True)
    if not done.stdout:
        sys.exit(f"{root}: no report, exit {done.returncode}: {done.stderr[-500:]}")
    return json.loads(done.stdout)["functions"]


def scan_case(case: Case, *arguments: str) -> dict | None:
    """Scan one function, sending it even if a check fails it. None if it is not reported."""
    functions = scan(case.root, case.path, "--only", case.qualname, "--judge-failed", *arguments)
    named = [each for each in functions if each["qualname"] == case.qualname]
    return min(named, key=lambda each: abs(each["line"] - case.line), default=None)


def mismatches(path: Path) -> list[Case]:
    """Each faulty function, and its fixed version where that is known to be clean."""
    cases = []
    for row in map(json.loads, path.read_text().splitlines()):
        family = f"{row['package']}:{row['qualname']}"
        for prefix, label in (("", "faulty"), ("fixed_", "fixed")):
            if label == "faulty" or row["fixed_clean"]:
                root = release(row["package"], row[f"{prefix}version"])
                place = row[f"{prefix}path"], row["qualname"], row[f"{prefix}line"]
                cases.append(Case(root, *place, family, label, row["kind"]))
    return cases


def folder(root: str) -> list[Case]:
    return [
        Case(root, each["path"], each["qualname"], each["line"], f"{each['path']}:{each['line']}")
        for each in scan(root, ".")
    ]


def sample(package: str, version: str, count: int, seed: int) -> list[Case]:
    cases = folder(release(package, version))
    return random.Random(seed).sample(cases, min(count, len(cases)))


def release(package: str, version: str) -> str:
    command = [sys.executable, str(HERE / "score.py"), "release", package, version]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()
