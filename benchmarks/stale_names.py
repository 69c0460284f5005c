"""Count the commits that mend a stale name in a page, and whose parent a scan flags for it.

    stale_names.py [ROWS]

A row has `repository`, `commit`, `page`, `kind`, and the `old` and `new` name. It counts only if a
finding or a suspicion on that page is about that name.
"""

import re
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

import corpus
import score

import suite_static

_PART = re.compile(r"[\w-]+(?:\.\w{1,5}$)?")


def stale_parts(row: corpus.Row) -> set[str]:
    """A report may name only the part that is wrong, such as `tills` in `shop.tills.Reader`."""
    parts = _PART.findall if row["kind"] == "file" else re.compile(r"[\w-]+").findall
    return {*parts(row["old"])} - {*parts(row["new"])} or {row["old"]}


def is_about(report: corpus.Row, part: str) -> bool:
    named = re.findall(r"`([^`]+)`", re.split(r"; did you mean|, though ", report["message"])[0])
    has_part = re.compile(rf"(?<![\w-]){re.escape(part)}(?![\w-])").search
    return bool(has_part(report["doc_text"] or "")) and any(map(has_part, named))


def outcome(row: corpus.Row) -> str:
    try:
        folder = corpus.checkout(row["repository"], row["commit"], back=1)
    except subprocess.CalledProcessError:
        return "not fetched"
    # A checkout is known by this folder, and an old one may have no manifest.
    (folder / ".git").mkdir(exist_ok=True)
    # Without `force_exclude`, a page with nothing to check is a usage error.
    with corpus.inside(folder) as options:
        report = suite_static.scan([row["page"]], force_exclude=True, **options)
    return min(
        (
            found["outcome"]
            for found in score.reported(report.model_dump(mode="json"))
            if any(is_about(found, part) for part in stale_parts(row))
        ),
        default="missed",
    )


def main(path: str = str(Path(__file__).with_name("stale-names.jsonl"))) -> None:
    counts = defaultdict[str, Counter[str]](Counter)
    for row in score.rows(path):
        result = outcome(row)
        for kind in ("all", row["kind"]):
            counts[kind][result] += 1
        if result not in ("finding", "suspicion"):
            print(f"  {result}: {row['repository']} {row['page']} {row['old']}", file=sys.stderr)
    print("Mended names whose parent commit is flagged (and proved)")
    for kind, count in sorted(counts.items()):
        flagged, total = count["finding"] + count["suspicion"], count.total()
        print(f"  {kind:9} {flagged:3} of {total:3}: {flagged / total:6.1%} ({count['finding']})")


if __name__ == "__main__":
    main(*sys.argv[1:])
