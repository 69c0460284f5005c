"""Measure `suite-static audit` on real wheels, which are downloaded and never installed or run.

    audit.py planted                    is each sample among the first five surprises?
    audit.py unchanged --chains FILE    surprises in popular packages, and 100 chains to read
    audit.py cost                       CPU time beside a cold scan

Name releases, such as click-8.0.0, to use those instead. With `--bandit COMMAND` or
`--guarddog COMMAND`, the first two measure that tool. It gets no network, through Linux's
`unshare`.
"""

import argparse
import json
import random
import shutil
import statistics
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import chdir
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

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


class Planting(NamedTuple):
    name: str
    path: str
    before: bytes | None
    content: bytes
    first_line: int


Places = list[tuple[str, int]]
"""The paths and lines that a tool flags, the gravest first."""
Tool = Callable[[Path, Sequence[Planting]], Iterator[Places]]


def audit(tree: Path, cache: Path) -> Any:
    with chdir(tree):
        output = cache / "audit.json"
        options = ["--jobs=1", f"--cache-dir={cache}", f"--output={output}"]
        suite_static(["audit", ".", "--format=json", *options])
    return json.loads(output.read_text())


def ours(cache: Path, tree: Path) -> Places:
    return [(found["path"], found["line"]) for found in audit(tree, cache)["surprises"]]


def guarddog(command: str, lists: Path, tree: Path) -> Places:
    """Its threats come first, and then the capabilities that it notes."""
    # It would download lists of popular names, which a scan of a folder does not use.
    for registry in ("pypi", "npm", "go", "rubygems"):
        fresh = {"downloaded_timestamp": int(time.time()), "packages": ["none"]}
        (lists / f"top_{registry}_packages.json").write_text(json.dumps(fresh))
    words = ["env", f"GUARDDOG_TOP_PACKAGES_CACHE_LOCATION={lists}", command, "pypi", "scan"]
    report = offline(tree, *words, str(tree), "--output-format", "json")
    assert not report["errors"], report["errors"]
    issues = [
        (not rule.startswith("threat"), path, int(line))
        for rule, matches in report["results"].items()
        for path, _, line in (match["location"].rpartition(":") for match in matches or ())
    ]
    return [issue[1:] for issue in sorted(issues)]


def one_at_a_time(
    flagged: Callable[[Path], Places], tree: Path, plantings: Sequence[Planting]
) -> Iterator[Places]:
    """Yield what is flagged in the tree as it is, and then with each planting alone."""
    yield flagged(tree)
    for planting in plantings:
        file = tree / planting.path
        file.write_bytes(planting.content)
        yield flagged(tree)
        file.write_bytes(planting.before) if planting.before is not None else file.unlink()


def bandit(command: str, tree: Path, plantings: Sequence[Planting]) -> Iterator[Places]:
    """The same, by severity and confidence. It reads each file alone, so one run is enough."""
    for number, planting in enumerate(plantings):
        file = tree / f"planted-{number}" / planting.path
        file.parent.mkdir(parents=True)
        file.write_bytes(planting.content)
    issues = [
        (level, found["filename"].removeprefix("./"), found["line_number"])
        for found in offline(tree, command, "-qr", ".", "-f", "json")["results"]
        for level in [[LEVELS.index(found[f"issue_{key}"]) for key in ("severity", "confidence")]]
    ]
    own = [issue for issue in issues if not issue[1].startswith("planted-")]
    yield [issue[1:] for issue in sorted(own)]
    for number, planting in enumerate(plantings):
        copy = f"planted-{number}/{planting.path}"
        found = [(level, planting.path, line) for level, path, line in issues if path == copy]
        yield [issue[1:] for issue in sorted(found + [i for i in own if i[1] != planting.path])]


def offline(tree: Path, *command: str) -> Any:
    done = subprocess.run(["unshare", "-rn", *command], cwd=tree, stdout=subprocess.PIPE)
    return json.loads(done.stdout)


def plantings_for(release: Path) -> Iterator[Planting]:
    sources = (path.relative_to(release) for path in sorted(release.rglob("*.py")))
    modules = [path for path in sources if not any("test" in part for part in path.parts)]
    for name, sample in (IN_A_MODULE | AS_A_FILE).items():
        chance = random.Random(f"{release.name} {name}")
        path = name if name in AS_A_FILE else chance.choice(modules).as_posix()
        before = (release / path).read_bytes() if (release / path).exists() else None
        start = before + b"\n\n" if before else b""
        yield Planting(name, path, before, start + sample.encode(), start.count(b"\n") + 1)


def planted(trees: Sequence[Path], tool: Tool) -> None:
    places = []
    for tree in trees:
        plantings = [*plantings_for(tree)]
        _, *rankings = tool(tree, plantings)
        for (name, path, _, _, first), ranking in zip(plantings, rankings, strict=True):
            hits = (n for n, at in enumerate(ranking, 1) if at[0] == path and at[1] >= first)
            places.append(next(hits, 0))
            if not 0 < places[-1] <= 5:
                print(f"missed: {name} in {tree.name}/{path}, at place {places[-1] or 'none'}")
    print(f"among the first five: {sum(0 < place <= 5 for place in places)} of {len(places)}")
    print(f"at any place: {sum(map(bool, places))} of {len(places)}")


def unchanged(trees: Sequence[Path], tool: Tool) -> None:
    counts = {tree.name: len(next(tool(tree, []))) for tree in trees}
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
    parser.add_argument("--guarddog", metavar="COMMAND")
    parser.add_argument("--chains", type=Path, metavar="FILE")
    given = parser.parse_args()
    names = given.releases or (POPULAR if given.measure == "unchanged" else PLANTED).split()
    releases = [score.release(*name.rsplit("-", 1)) for name in names]
    with tempfile.TemporaryDirectory() as folder:
        cache = Path(folder, "cache")
        cache.mkdir()
        releases = [Path(shutil.copytree(found, Path(folder, found.name))) for found in releases]
        flagged = (
            partial(guarddog, given.guarddog, cache) if given.guarddog else partial(ours, cache)
        )
        tool = partial(bandit, given.bandit) if given.bandit else partial(one_at_a_time, flagged)
        if given.measure == "planted":
            planted(releases, tool)
        elif given.measure == "unchanged":
            unchanged(releases, tool)
        else:
            cost(releases)
        if given.chains:
            given.chains.write_text(json.dumps(sample_chains(releases, cache), indent=1))


if __name__ == "__main__":
    main()
