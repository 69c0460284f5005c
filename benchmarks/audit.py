"""Measure `suite-static audit` on real wheels, which are downloaded and never installed or run.

    audit.py planted                    is each sample among the first five surprises?
    audit.py unchanged --chains FILE    surprises in popular packages, and 100 chains to read
    audit.py cost                       CPU time beside a cold scan

Name releases, such as click-8.0.0, to use those instead. With `--bandit COMMAND`, the first two
measure Bandit, whose issues are ranked by severity and then confidence.
"""

import argparse
import json
import random
import shutil
import statistics
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import chdir, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import score
from audit_samples import AS_A_FILE, IN_A_MODULE
from measure import measure

from suite_static.cli import main as suite_static

PLANTED = """tinydb-4.3.0 sqlparse-0.4.1 marshmallow-3.5.0 pexpect-4.2.0 structlog-19.1.0
    spotipy-2.16.1 mido-1.2.0 cheroot-6.3.3 pyudev-0.24.5 markdown-3.0.1"""
POPULAR = """attrs-23.2.0 idna-3.7 urllib3-2.2.1 packaging-24.0 six-1.16.0 certifi-2024.2.2
    charset-normalizer-3.3.2 typing-extensions-4.11.0 platformdirs-4.2.1 filelock-3.14.0
    pluggy-1.5.0 tomli-2.0.1 pyjwt-2.8.0 cachetools-5.3.3 colorama-0.4.6 tqdm-4.66.4 flask-3.0.3
    itsdangerous-2.2.0 httpx-0.27.0 h11-0.14.0 python-dotenv-1.0.1 jmespath-1.0.1 rsa-4.9
    s3transfer-0.10.1 importlib-metadata-7.1.0 tabulate-0.9.0 tenacity-8.3.0 decorator-5.1.1
    wheel-0.43.0 starlette-0.37.2"""
LEVELS = ("HIGH", "MEDIUM", "LOW", "UNDEFINED")
Ranking = Callable[[Path, str], list[tuple[str, int]]]
"""From a tree and the file that was just changed, if any, to the places flagged, gravest first."""


def audit(tree: Path, cache: Path) -> Any:
    with chdir(tree):
        output = cache / "audit.json"
        options = ["--jobs=1", f"--cache-dir={cache}", f"--output={output}"]
        suite_static(["audit", ".", "--format=json", *options])
    return json.loads(output.read_text())


def surprises(cache: Path, tree: Path, changed: str) -> list[tuple[str, int]]:
    return [(found["path"], found["line"]) for found in audit(tree, cache)["surprises"]]


def bandit(command: str, known: dict[Path, Any], tree: Path, changed: str) -> list[tuple[str, int]]:
    """Bandit reads each file alone, so only the changed one is read again."""

    def issues(path: str) -> Any:
        done = subprocess.run([command, "-qr", path, "-f", "json"], cwd=tree, capture_output=True)
        return json.loads(done.stdout)["results"]

    if not changed:
        known[tree] = issues(".")
    found = [issue for issue in known[tree] if issue["filename"] != f"./{changed}"]
    found += issues(f"./{changed}") if changed.endswith(".py") else []
    found.sort(key=lambda issue: (issue["filename"].lstrip("./"), issue["line_number"]))
    found.sort(
        key=lambda i: [LEVELS.index(i[f"issue_{key}"]) for key in ("severity", "confidence")]
    )
    return [(issue["filename"].lstrip("./"), issue["line_number"]) for issue in found]


@contextmanager
def plant(file: Path, sample: str) -> Iterator[int]:
    """Add a sample to a file for a while, and give its first line."""
    before = file.read_bytes() if file.exists() else None
    start = (before or b"") + b"\n\n" * bool(before)
    file.write_bytes(start + sample.encode())
    yield start.count(b"\n") + 1
    file.unlink() if before is None else file.write_bytes(before)


def planted(releases: Sequence[Path], ranking: Ranking, scratch: Path) -> None:
    places: dict[str, list[int]] = {name: [] for name in (*IN_A_MODULE, *AS_A_FILE)}
    for release in releases:
        tree = Path(shutil.copytree(release, scratch / release.name))
        ranking(tree, "")
        sources = (path.relative_to(tree) for path in sorted(tree.rglob("*.py")))
        modules = [path for path in sources if not any("test" in part for part in path.parts)]
        for name, sample in (IN_A_MODULE | AS_A_FILE).items():
            chance = random.Random(f"{release.name} {name}")
            path = name if name in AS_A_FILE else chance.choice(modules).as_posix()
            with plant(tree / path, sample) as first:
                ranked = enumerate(ranking(tree, path), 1)
                place = next((n for n, at in ranked if at[0] == path and at[1] >= first), 0)
            places[name].append(place)
            if not 0 < place <= 5:
                print(f"missed: {name} in {release.name}/{path}, at place {place or 'none'}")
    every = [place for found in places.values() for place in found]
    print(f"among the first five: {sum(0 < place <= 5 for place in every)} of {len(every)}")
    print(f"at any place: {sum(map(bool, every))} of {len(every)}")


def unchanged(releases: Sequence[Path], ranking: Ranking) -> None:
    counts = {release.name: len(ranking(release, "")) for release in releases}
    print(Counter(counts).most_common())
    print(f"median: {statistics.median(counts.values())}; in all: {sum(counts.values())}")


def sample_chains(releases: Sequence[Path], cache: Path) -> list[Any]:
    """Draw from the surprises and the capabilities together, each distinct chain once."""
    chains = {
        (release.name, found["path"], found["line"], found["qualname"], *found["via"]): found
        | {"release": release.name}
        for release in releases
        for report in [audit(release, cache)]
        for found in (*report["capabilities"], *report["surprises"])
    }
    print(f"chains: {len(chains)}")
    return random.Random(0).sample([*chains.values()], min(100, len(chains)))


def cost(releases: Sequence[Path]) -> None:
    totals: Counter[str] = Counter()
    for release in releases:
        seconds = {}
        for command in ("scan", "audit"):
            with tempfile.TemporaryDirectory() as cache:
                words = [command, ".", "--untrusted", "--jobs=1", f"--cache-dir={cache}"]
                seconds[command] = measure([score.COMMAND, *words], release).cpu
        totals.update(seconds)
        print(
            f"{release.name}: {seconds['audit'] / seconds['scan']:.2f} of {seconds['scan']:.1f} s"
        )
    print(f"in all: {totals['audit'] / totals['scan']:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=("planted", "unchanged", "cost"))
    parser.add_argument("releases", nargs="*")
    parser.add_argument("--bandit", metavar="COMMAND")
    parser.add_argument("--chains", type=Path, metavar="FILE")
    given = parser.parse_args()
    names = given.releases or (POPULAR if given.measure == "unchanged" else PLANTED).split()
    releases = [score.release(*name.rsplit("-", 1)) for name in names]
    with tempfile.TemporaryDirectory() as folder:
        cache = Path(folder, "cache")
        cache.mkdir()
        ranking = partial(bandit, given.bandit, {}) if given.bandit else partial(surprises, cache)
        if given.measure == "planted":
            planted(releases, ranking, Path(folder))
        elif given.measure == "unchanged":
            unchanged(releases, ranking)
        else:
            cost(releases)
        if given.chains:
            given.chains.write_text(json.dumps(sample_chains(releases, cache), indent=1))


if __name__ == "__main__":
    main()
