"""Scan the pinned corpus, and print what changed since a saved run, by outcome and by label.

    corpus.py --save before             on the old code
    corpus.py --against before          on the new code
    corpus.py --against before --select wrong-default --known

The corpus is the wheels of `held_out.txt` and the commits of `repositories.txt`. They are
downloaded when first needed, and nothing in them is installed or run.
"""

import argparse
import contextlib
import json
import os
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from unittest.mock import patch

import score

import suite_static

HERE = Path(__file__).parent
HOME = Path(os.environ.get("EVAL_CORPUS", Path(tempfile.gettempdir(), "eval-corpus")))
Row = dict[str, Any]
"""A finding or a suspicion as JSON has it, with `release`, `path`, `qualname` and `outcome`."""


def members(prefixes: Sequence[str] = ()) -> Iterator[Path]:
    """Give the folder of each release and repository whose name starts with one of these."""
    wanted = tuple(prefixes) or ("",)
    for name in (HERE / "held_out.txt").read_text().split():
        if name.startswith(wanted):
            yield score.release(*name.rsplit("-", 1))
    yield from checked_out(HERE / "repositories.txt", wanted)


def checked_out(pins: Path, wanted: tuple[str, ...] = ("",)) -> Iterator[Path]:
    for pin in pins.read_text().split():
        url, commit = pin.split("@")
        if f"{url.rpartition('/')[2]}-{commit}".startswith(wanted):
            yield checkout(url, commit)


def checkout(url: str, commit: str, back: int = 0) -> Path:
    """Give the tree of a commit, or of the one that many steps before it."""
    name = f"{url.rpartition('/')[2]}-{commit[:7]}"
    folder = HOME / "repos" / (f"{name}-back-{back}" if back else name)
    if folder.exists():
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        tree = Path(scratch, "tree")
        tree.mkdir()
        git = ["git", "--git-dir", f"{scratch}/git", "--work-tree", str(tree)]
        fetch = ["fetch", f"--depth={back + 1}", url, commit]
        for words in (["init"], fetch, ["checkout", f"{commit}~{back}"]):
            subprocess.run([*git, *words, "--quiet"], check=True)
        return tree.rename(folder)


@contextlib.contextmanager
def inside(folder: Path) -> Iterator[dict[str, Any]]:
    """Enter a member, and give the options with which every machine gets the same results."""
    packages = HOME / "no-packages"
    packages.mkdir(parents=True, exist_ok=True)
    # Each edit to a rule outdates all results, and storing them would push the parses out.
    with (
        contextlib.chdir(folder),
        patch("suite_static.engine.stored_results.StoredResults.put"),
        patch("suite_static.engine.stored_results.StoredResults.keep_texts"),
        patch("suite_static.engine.known_answers.KnownAnswers.save"),
    ):
        yield {"cache_dir": HOME / "cache", "site_packages": packages, "jobs": 1}


def scanned(folder: Path, paths: Sequence[str], rules: Sequence[str]) -> list[Row]:
    with inside(folder) as options:
        report = suite_static.scan(paths, select=rules or "all", **options)
    for result in (result for result in report.results if result.status == "error"):
        print(f"error: {folder / result.path}:{result.line}: {result.reason}")
    for error in report.errors:
        print(f"error: {folder / error.path}: {error.message}")
    return [
        row | {"release": folder.name} for row in score.reported(report.model_dump(mode="json"))
    ]


def _place(row: Row) -> tuple[Any, ...]:
    return row["release"], row["path"], row["doc_line"], row["rule"]


def _identity(row: Row) -> tuple[Any, ...]:
    return row["release"], row["path"], row["qualname"], row["fingerprint"]


LABELS = {
    _place(row): "true" if row["true"] else "false"
    for row in score.rows(str(HERE / "findings.jsonl"))
}


def label_of(row: Row) -> str:
    return LABELS.get(_place(row), "unlabelled")


def changes(old: list[Row], new: list[Row]) -> Iterator[tuple[str, str, str, Row]]:
    """Pair the rows of two runs, and give each one's label, old outcome and new outcome."""
    old, new = list(old), list(new)
    for key in (lambda row: (_place(row), _identity(row)), _identity, _place):
        waiting = defaultdict(list)
        for row in new:
            waiting[key(row)].append(row)
        unpaired = []
        for row in old:
            if waiting[key(row)]:
                now = waiting[key(row)].pop(0)
                yield label_of(row), row["outcome"], now["outcome"], now
            else:
                unpaired.append(row)
        old, new = unpaired, [row for rows in waiting.values() for row in rows]
    yield from ((label_of(row), row["outcome"], "nothing", row) for row in old)
    yield from ((label_of(row), "nothing", row["outcome"], row) for row in new)


def compare(old: list[Row], new: list[Row], folders: dict[str, Path], most: int) -> None:
    groups = defaultdict(list)
    for label, before, after, row in changes(old, new):
        groups[f"{label}: {before} -> {after}", before != after or label == "false"].append(row)
    for (title, is_news), rows in sorted(groups.items()):
        if is_news and most:
            print(f"\n== {title}")
            for row in rows[:most]:
                file = folders[row["release"]] / (row["doc_path"] or row["path"])
                doubt = f", but {row['doubt']}" if row.get("doubt") else ""
                print(f"{file}:{row['doc_line']}: {row['rule']}: {row['message']}{doubt}")
    print()
    for (title, _), rows in sorted(groups.items()):
        by_rule = Counter(row["rule"] for row in rows).most_common()
        print(f"{title:36} {len(rows):4}  ", ", ".join(f"{rule} {n}" for rule, n in by_rule))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("names", nargs="*", help="only the members whose names start so")
    parser.add_argument("--select", default="", metavar="RULES", help="only these rules")
    parser.add_argument("--save", metavar="RUN", help="keep the results under this name")
    parser.add_argument("--against", metavar="RUN", help="compare them with that run's")
    parser.add_argument("--load", metavar="RUN", help="take a saved run in place of a scan")
    parser.add_argument("--known", action="store_true", help="only files where it found any")
    parser.add_argument("--show", type=int, default=25, metavar="N", help="rows of each change")
    args = parser.parse_args()
    rules = args.select.replace(",", " ").split()
    folders = {folder.name: folder for folder in members(args.names)}

    def saved(run: str) -> list[Row]:
        rows = score.rows(str(HOME / f"{run}.jsonl"))
        return [r for r in rows if r["release"] in folders and r["rule"] in (rules or [r["rule"]])]

    old = saved(args.against) if args.against else []
    new = saved(args.load) if args.load else []
    for name, folder in () if args.load else folders.items():
        known = sorted({row["path"] for row in old if row["release"] == name})
        if known or not args.known:
            new += scanned(folder, known if args.known else ["."], rules)
    if args.save:
        (HOME / f"{args.save}.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in new))
    compare(old, new, folders, args.show)


if __name__ == "__main__":
    main()
