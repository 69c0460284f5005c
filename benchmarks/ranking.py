"""How many real faults are found statically, or lie in the first fifth of a package's questions.

    ranking.py code-bugs.jsonl mismatches.jsonl

A wheel has no git history, so that lead is not measured. No prompt is built.
"""

import contextlib
import json
import sys
from collections import Counter, defaultdict
from pathlib import Path

from score import release, rows

from suite_static import pipeline
from suite_static.engine import Engine
from suite_static.judging.ranking import rank
from suite_static.judging.rows import candidates_of
from suite_static.judging.topics import Topic, topics_of
from suite_static.options import make_options


def survey(folder: Path) -> tuple[set[tuple[str, str]], list[Topic]]:
    """Give what the static checks fail, and the topics of the rest."""
    with contextlib.chdir(folder), Engine(make_options({"jobs": 1})) as engine:
        results = pipeline.check(pipeline.select(engine, ["."])).rows
        failed = {(row.result.path, row.result.qualname) for row in results if row.result.findings}
        others = candidates_of([row for row in results if not row.result.findings], False)
        return failed, topics_of(engine, list(others.values()))


def main(files: list[str]) -> None:
    by_release = defaultdict(list)
    for file in files:
        for row in rows(file):
            by_release[row["package"], row["version"]].append((Path(file).stem, row))
    counts: dict[str, Counter] = defaultdict(Counter)
    for name, faults in by_release.items():
        failed, topics = survey(release(*name))
        orders = {
            "ranked": rank(topics, {}),
            "by length": sorted(topics, key=lambda t: t.extent.code[0] - t.extent.code[1]),
        }
        for label, row in faults:
            place = row["path"], row["qualname"]
            counts[label].update(["rows", *["found statically"] * (place in failed)])
            for order, ordered in orders.items():
                first = ordered[: -(-len(ordered) // 5)]
                early = {(topic.result.path, topic.result.qualname) for topic in first}
                counts[label][f"static or in the first fifth, {order}"] += place in failed | early
    print(json.dumps(counts, indent=1))


if __name__ == "__main__":
    main(sys.argv[1:])
