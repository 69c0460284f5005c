"""Print the accuracy figures of docs/figures.md. `suite-static` must be on PATH.

accuracy.py [calls] [mismatches] [edits] [precision]
"""

import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import drift
import score

HERE = Path(__file__).parent
EDITED = {
    "tuned on": "rich==13.9.4 falcon==3.1.3 pvlib==0.11.1 google-auth==2.23.0",
    "not tuned on": "google-api-core==2.46.2 pyjanitor==0.32.60 openfermion==1.8.1 "
    "torchgeo==0.6.2 cvxpy==1.10.0 sentence-transformers==6.3.0",
}


def run(folder: Path, *words: str) -> Any:
    done = subprocess.run(["suite-static", *words], cwd=folder, capture_output=True, text=True)
    if not done.stdout:
        sys.exit(f"{folder.name}: exit {done.returncode}: {done.stderr[-300:]}")
    return json.loads(done.stdout)


def calls() -> None:
    print("Call graph, against calls that really happened")
    for truth in sorted((HERE / "calls").glob("*.jsonl")):
        graph = run(score.release(*truth.stem.rsplit("-", 1)), "graph", ".", "--show-how")
        for label, left_out in (("with guesses", None), ("without", "guess")):
            kept = {
                caller: [callee for callee, how in edges.items() if how != left_out]
                for caller, edges in graph.items()
            }
            with tempfile.TemporaryDirectory() as scratch:
                file = Path(scratch, "graph.json")
                file.write_text(json.dumps(kept))
                print(f"  {truth.stem:16} {label:13}", score.calls(str(truth), str(file)))
        tiers = Counter(how for edges in graph.values() for how in edges.values())
        shares = (
            f"{how} {tiers[how] / tiers.total():.1%}"
            for how in ("index", "override", "jedi", "guess")
        )
        print(f"  {truth.stem:16} {tiers.total()} edges:", ", ".join(shares))


def mismatches() -> None:
    print("Real mismatches, with no model")
    for rows in sorted(HERE.glob("mismatches*.jsonl")):
        print(f"  {rows.name}", json.dumps(score.mismatches(str(rows))))


def edits() -> None:
    for label, releases in EDITED.items():
        print(f"Seeded edits that are noticed, in packages that the rules were {label}")
        for kind, (noticed, made) in drift.drift(releases.split()).items():
            print(f"  {kind:18} {noticed / made:6.1%}  {noticed} of {made}")


def precision() -> None:
    """Scan the held-out releases, and count their findings by the labels on file."""
    rows = score.rows(str(HERE / "findings.jsonl"))
    labels = {(row["release"], row["path"], row["doc_line"], row["rule"]): row for row in rows}
    counts: dict[str, Counter[str]] = {"all": Counter()}
    for release in (HERE / "held_out.txt").read_text().split():
        report = run(score.release(*release.rsplit("-", 1)), "scan", ".", "--format", "json")
        for function in (*report["functions"], *report["documents"]):
            for finding in function["findings"]:
                row = labels.get((release, function["path"], finding["doc_line"], finding["rule"]))
                label = "unlabelled" if row is None else "true" if row["true"] else "false"
                for name in (finding["rule"], "all"):
                    counts.setdefault(name, Counter())[label] += 1
    print("Findings on held-out releases (model-labelled)")
    for name, count in sorted(counts.items()):
        share = count["true"] / max(1, count["true"] + count["false"])
        shown = ", ".join(f"{count[label]} {label}" for label in ("true", "false", "unlabelled"))
        print(f"  {name:22} {share:6.1%}  {shown}")


if __name__ == "__main__":
    steps = {step.__name__: step for step in (calls, mismatches, edits, precision)}
    if not steps.keys() >= {*sys.argv[1:]}:
        sys.exit(__doc__)
    for name in sys.argv[1:] or steps:
        steps[name]()
