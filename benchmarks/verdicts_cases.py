"""The functions that the benchmarks put before a model, and how each is scanned."""

import json
import random
from dataclasses import dataclass
from pathlib import Path

from score import release

import suite_static

HERE = Path(__file__).parent
LABELLED = [HERE / "code-bugs.jsonl", HERE / "mismatches.jsonl"]


@dataclass(frozen=True)
class Case:
    root: str
    path: str
    qualname: str
    line: int
    family: str
    """Shared by every version of one function."""
    group: str = "unlabelled"
    """The set and the label, such as "code-bugs: faulty"."""
    side: str = ""
    """What the maintainers changed."""
    requirement: str = ""
    fixed_requirement: str = ""

    @property
    def place(self) -> str:
        return f"{Path(self.root).name}/{self.path}:{self.line}::{self.qualname}"

    @property
    def choices(self) -> dict:
        """Options that send this function alone, even if a check fails it."""
        return {"only": self.qualname, "judge_failed": True, "jobs": 1}

    def scan(self, **options) -> tuple[suite_static.FunctionResult, suite_static.Report]:
        report = suite_static.scan(Path(self.root, self.path), **self.choices | options)
        return min(report.functions, key=lambda result: abs(result.line - self.line)), report


def labelled(path: Path) -> list[Case]:
    """Each faulty function, and its fixed version where that is known to be clean."""
    cases = []
    for row in map(json.loads, path.read_text().splitlines()):
        package, qualname = row["package"], row["qualname"]
        side = "docs" if row["side"] == "doc" else row["side"]
        for prefix, label in (("", "faulty"), ("fixed_", "fixed")):
            if label == "faulty" or row["fixed_clean"]:
                versions = row[f"{prefix}version"], row["fixed_version"]
                root = str(release(package, versions[0]))
                place = root, row[f"{prefix}path"], qualname, row[f"{prefix}line"]
                labels = f"{package}:{qualname}", f"{path.stem}: {label}", side
                cases.append(Case(*place, *labels, *(f"{package}=={v}" for v in versions)))
    return cases


def folder(root: str) -> list[Case]:
    results = suite_static.scan(root, model="").functions
    paths = (Path(result.path).resolve().relative_to(root) for result in results)
    return [
        Case(root, str(path), result.qualname, result.line, f"{path}:{result.line}")
        for path, result in zip(paths, results, strict=True)
    ]


def sample(package: str, version: str, count: int, seed: int) -> list[Case]:
    cases = folder(str(release(package, version).resolve()))
    return random.Random(seed).sample(cases, min(count, len(cases)))
